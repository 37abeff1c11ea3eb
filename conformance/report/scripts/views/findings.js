const findingsView = {
  tab: "Findings",
  filters: ["q", "target", "verdict", "route", ...FACET_KEYS],
  render(params) {
    const columns = selectedColumns(params);
    const matching = report.findings.filter(findingTest(params));
    const hasIt = (finding, column) =>
      finding.columns.includes(column) || (finding.isCurrent && targetKey(column) === finding.family);
    const present = matching.filter((finding) => columns.some((column) => hasIt(finding, column)));
    const families = columns.map((column) => column.family);
    const elsewhere = matching.filter(
      (finding) => !present.includes(finding) && families.includes(finding.family),
    );
    const none = report.findings.length ? "No finding matches these filters." : "Nothing failed.";
    return {
      title: "Findings",
      intro: "Failing results, grouped by cause, the worst first. Fix from the top.",
      body: [
        countLine(counted(present.length, "finding")),
        present.length ? findingList(present) : nothing(none),
        elsewhere.length > 0 && section("Only in other releases", findingList(elsewhere)),
      ],
    };
  },
};

// The search may match a finding's own words, or one of its cases.
function findingTest(params) {
  const accepts = resultTest(params);
  const words = searchWords(params).map((word) => ({ word, isInCase: wordTest(word, []) }));
  return (finding) => {
    const text = [finding.id, finding.title, finding.family, finding.condition].join(" ").toLowerCase();
    const others = words.filter(({ word }) => !text.includes(word));
    return withFacets(finding.rows, params).some(
      (row) => accepts(outcomeOf(finding.columns[0], row)) && others.every(({ isInCase }) => isInCase(row)),
    );
  };
}

// The part of an id after "--" depends on which cases ran, so a link from another report may differ there.
function findingWithId(id) {
  const stem = (text) => text.split("--")[0];
  return (
    report.findings.find((each) => each.id === id) ??
    report.findings.find((each) => stem(each.id) === stem(id))
  );
}
