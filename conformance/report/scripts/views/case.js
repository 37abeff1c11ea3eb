const caseView = {
  under: "cases",
  async render(params) {
    const row = report.cases.indexOf(params.get("id"));
    if (row < 0) return notFound("case", params.get("id"));
    const details = await detailsOf(row);
    const columns = report.columns.filter((column) => outcomeOf(column, row));
    const rank = (column) => report.verdicts.indexOf(report.terms[outcomeOf(column, row).verdict]);
    const alike = groupBy(
      [...columns].sort((a, b) => rank(a) - rank(b)),
      (column) => `${rank(column)} ${details.accountOf[column.position]}`,
    );
    const results = [...alike.values()].map((group) => caseResult(row, details, group));
    const { expected } = details;
    const answer = expected.kind === "answer" && [tensorFigure("output", expected), sourcePicture(details)];
    const leads = columns.filter((column) => report.leads.includes(column));
    const program = h(
      "div.card.padded",
      codeBlock("program", details.call, { wrap: true }),
      inputFigures(details),
      rerunCommand(row, details, leads.length ? leads : columns),
    );
    return {
      title: report.cases[row],
      intro: [facetOf("description", row), " ", specPlace(details)],
      body: h(
        "div.two-columns",
        h(
          "div",
          section("The case", program),
          section(
            "What the oracle says",
            h("div.card.padded", ruleText(row, details), answer && h("div.figures", answer)),
          ),
        ),
        h("div", section("What the targets did", h("div.stack", results))),
      ),
    };
  },
};

// For the targets that did the same thing.
function caseResult(row, details, columns) {
  const outcome = outcomeOf(columns[0], row);
  const findings = report.terms[outcome.verdict].fails
    ? report.findings.filter(
        (finding) =>
          finding.verdict === outcome.verdict &&
          finding.columns.some((column) => columns.includes(column)) &&
          finding.rowsOfAnyRelease.includes(row),
      )
    : [];
  const family = ([name, releases]) =>
    h(
      "li",
      h("b", name),
      ` ${releases.map((column) => column.release).join(", ")} `,
      tag(outcomeOf(releases[0], row).route),
    );
  return h(
    "article.card.padded",
    h("h3", mark(outcome.verdict), outcome.cause && h("span.cause", outcome.cause)),
    h("ul.who", [...groupBy(columns, (column) => column.family)].map(family)),
    accountBody(details, columns[0], row),
    findings.map((finding) =>
      h("p", `Finding on ${finding.family}: `, h("a", { href: linkToFinding(finding) }, finding.title)),
    ),
  );
}
