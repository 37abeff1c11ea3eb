const aboutView = {
  tab: "About",
  render() {
    const pairs = (record) =>
      Object.entries(record).map(([key, value]) => h("div", `${key} `, h("code", String(value))));
    const target = (column) =>
      h(
        "tr",
        h("th", { scope: "row" }, column.family, h("small", column.release)),
        h("td", pairs(column.versions)),
        h(
          "td",
          pairs(column.settings),
          column.warnings.map((warning) => h("p.caution", warning)),
        ),
        h("td", `Run ${report.runs.indexOf(column.run) + 1}`),
      );
    const run = (each, position) =>
      h(
        "tr",
        h("th", { scope: "row" }, `Run ${position + 1}`, !each.complete && h("small", "incomplete")),
        h("td", capitalized(selectionText(each))),
        h("td", each.os, h("small", each.cpu)),
        h("td", each.started.replace("T", " ").replace("+00:00", " UTC"), h("small", each.tool)),
      );
    const verdict = (term) =>
      h(
        "tr",
        h("th", { scope: "row" }, mark(term.name)),
        h("td", h("code", term.name)),
        h("td", term.fails ? "yes" : "no"),
        h("td.long", term.meaning),
      );
    return {
      title: "About this report",
      intro:
        "No runtime is the reference. Every answer is held against an oracle written from the op's specification, bit for bit unless a case states a tolerance.",
      body: [
        section(
          "Verdicts",
          table(
            "plain",
            "Verdicts",
            ["Verdict", "Stored as", "Fails a check", "Meaning"],
            report.verdicts.map(verdict),
          ),
        ),
        section(
          "Targets",
          table(
            "plain",
            "Targets",
            ["Target", "Versions", "Settings in effect", "From"],
            report.columns.map(target),
          ),
        ),
        section("Runs", table("plain", "Runs", ["Run", "Cases", "Machine", "Started"], report.runs.map(run))),
      ],
    };
  },
};
