// What a case asks and what targets did with it, for the views of a case and of a finding.

const CONTRACT_WORDS = {
  wrapped: "wraps",
  clamped: "is clamped",
  filled: "gives the fill value",
  zero: "gives zeros",
  refused: "must be refused",
  undefined: "is undefined",
};

const specPlace = (details) => details.file && h("code", `${details.file}:${details.line}`);

function rerunCommand(row, details, columns) {
  const spec = details.bundled || !details.file ? [] : [details.file.replace(/^-/, "./-")];
  const tier = facetOf("tier", row) === "full" ? ["--tier", "full"] : [];
  const targets = [...new Set(columns.map((column) => column.target))].flatMap((target) => [
    "--target",
    target,
  ]);
  const words = ["conformance", "run", ...spec, ...tier, "--case", details.id, ...targets].map(shellWord);
  const shown = words.flatMap((word) => [" ", h("span.word", word)]).slice(1);
  return codeBlock("rerun command", words.join(" "), { wrap: true, shown });
}

function ruleText(row, { expected }) {
  if (expected.kind !== "answer") {
    const outcome = expected.kind === "reject" ? "The program must be refused." : "The result is undefined.";
    return h(
      "p",
      h("b", outcome),
      " It breaks the rule ",
      h("code", expected.rule),
      `: ${expected.text} (${expected.how}).`,
    );
  }
  const [negative, outside] = ["negative_contract", "out_of_range_contract"].map(
    (key) => CONTRACT_WORDS[facetOf(key, row)],
  );
  const indices =
    negative === outside
      ? ` A negative or out-of-range index ${outside}.`
      : ` A negative index ${negative}, and one out of range ${outside}.`;
  const copies = [h("code", facetOf("op", row)), " copies elements unchanged."];
  return h("p", h("b", "The program is valid. "), copies, negative && indices);
}

const inputFigures = (details) =>
  h(
    "div.figures",
    details.inputs.map((input) => tensorFigure(input.name, input)),
  );

// What one target did.
function accountBody(details, column, row) {
  const account = accountOf(details, column);
  const { expected } = details;
  const wrong = differences(expected, account.actual);
  const { verdict } = outcomeOf(column, row);
  const kind = verdict === "tolerated" ? "marked" : "wrong";
  // A plain refusal's detail only repeats the message below it.
  const isPlainRefusal = account.stage && !["not_applicable", "diverged"].includes(verdict);
  const detail = isPlainRefusal ? `It refused to ${account.stage} the program.` : account.detail;
  return [
    detail && h("p.detail", detail),
    account.also_fits && h("p.meta", `These causes fit as well: ${account.also_fits.join("; ")}.`),
    account.note && h("p.meta", `Note: ${account.note}`),
    account.actual &&
      h(
        "div.figures",
        expected.kind === "answer" && tensorFigure("Expected", expected, wrong, "marked"),
        tensorFigure("Actual", account.actual, wrong, kind),
        account.sources && sourcePicture(details, account.sources),
      ),
    account.message && codeBlock("runtime's message", account.message, { wrap: true }),
  ];
}
