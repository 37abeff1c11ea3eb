const casesView = {
  tab: "Cases",
  filters: ["q", "target", "finding", ...RESULT_KEYS, ...FACET_KEYS],
  render(params) {
    const [columns, accepts] = [selectedColumns(params), resultTest(params)];
    // A change belongs to the newer of two releases. The older one is only there to be seen beside it.
    const tested = params.has("change") && columns.length === 2 ? columns.slice(0, 1) : columns;
    const rows = selectedRows(params, rowsOfFinding(params, columns)).filter((row) =>
      tested.some((column) => accepts(outcomeOf(column, row))),
    );
    const [shown, pager] = paged(rows, params);
    const cell = (outcome) => {
      if (!outcome) return untested();
      const cause = columns.length <= 2 && outcome.cause && `, ${outcome.cause}`;
      return h("td", mark(outcome.verdict), h("small", outcome.route, cause));
    };
    const line = (row) =>
      h(
        "tr",
        caseHeading(row),
        columns.map((column) => cell(outcomeOf(column, row))),
      );
    return {
      title: "Cases",
      intro: "Every program with its values, and each target's verdict.",
      body: [
        countLine(counted(rows.length, "case")),
        rows.length
          ? table("cases", "Cases by target", ["Case", ...columnHeadings(columns)], shown.map(line))
          : nothing("No case matches these filters."),
        pager,
      ],
    };
  },
};

const caseHeading = (row) => h("th", { scope: "row" }, caseLink(row), h("small", facetOf("op", row)));

function rowsOfFinding(params, columns) {
  if (!params.has("finding")) return report.rows;
  const finding = findingWithId(params.get("finding"));
  if (!finding) return [];
  return columns.length === 1 && columns[0] === finding.columns[0] ? finding.rows : finding.rowsOfAnyRelease;
}
