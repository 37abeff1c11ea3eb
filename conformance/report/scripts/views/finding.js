const FINDING_FILES = {
  repro: "reproducer",
  spec: "spec of the smallest case",
  issue: "text for an issue tracker",
};

const findingView = {
  under: "findings",
  async render(params) {
    const finding = findingWithId(params.get("id") ?? "");
    if (!finding) return notFound("finding", params.get("id"));
    const [column, row] = [finding.columns[0], finding.example];
    const [details, files] = await Promise.all([detailsOf(row), unpack("files")]);
    const cases = linkTo("cases", { finding: finding.id, target: targetKey(column) });
    const example = h(
      "div.card.padded",
      h("p", caseLink(row), " ", h("span.meta", specPlace(details))),
      details.call !== finding.call && codeBlock("case's program", details.call, { wrap: true }),
      ruleText(row, details),
      inputFigures(details),
      accountBody(details, column, row),
    );
    return {
      title: finding.title,
      intro: h(
        "span.meta",
        mark(finding.verdict),
        h("b", column.label),
        h("a", { href: cases }, counted(finding.rows.length, "case")),
        findingTags(finding),
      ),
      body: h(
        "div.two-columns",
        h("div", section("What happens", whatHappens(finding)), section("An example", example)),
        h(
          "div",
          findingReleases(finding),
          section(
            "To reproduce",
            findingFiles(files[finding.position], rerunCommand(row, details, [column])),
          ),
        ),
      ),
    };
  },
};

function whatHappens(finding) {
  const { note } = finding;
  const noteLink =
    /^https?:\/\//.test(note?.link) && h("a", { href: note.link, rel: "noreferrer" }, note.link);
  const clues = [
    finding.condition && `What sets its cases apart from passing ones: ${finding.condition}.`,
    ...finding.blame,
    finding.repeats !== null && `It ${finding.repeats ? "repeats" : "didn't repeat"} in a fresh process.`,
  ].filter(Boolean);
  return h(
    "div.card.padded",
    (note?.text || noteLink) && h("p.caution", note.text, " ", noteLink),
    codeBlock(finding.shrunk ? "smallest failing program" : "failing program", finding.call, { wrap: true }),
    h("p.detail", finding.detail),
    clues.length > 0 &&
      h(
        "ul.clues",
        clues.map((clue) => h("li", clue)),
      ),
  );
}

function findingFiles(files, rerun) {
  const [first, ...others] = Object.keys(FINDING_FILES).filter((kind) => files[kind]);
  const block = (kind) => codeBlock(FINDING_FILES[kind], files[kind]);
  const folded = (kind) => h("details.folded", h("summary", capitalized(FINDING_FILES[kind])), block(kind));
  return h("div.stack", rerun, first && block(first), others.map(folded));
}

function findingReleases(finding) {
  const family = report.families.get(finding.family);
  if (family.length < 2) return null;
  const line = (column) =>
    h("tr", h("th", { scope: "row" }, column.release), findingInRelease(finding, column));
  return section(
    "By release",
    table("grid", "Its cases by release", ["Release", "Its cases"], family.map(line)),
  );
}

function findingInRelease(finding, column) {
  const counts = tally(column, finding.rowsOfAnyRelease);
  if (!counts.total) return untested();
  const verdicts = verdictsIn(counts);
  const href = linkTo("cases", { finding: finding.id, target: targetKey(column) });
  const marks = h(
    "span.marks",
    verdicts.map((verdict) => countMark(verdict, counts[verdict])),
  );
  return h("td.tinted", { class: verdicts[0] }, h("a", { href }, marks));
}
