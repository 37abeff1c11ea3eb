const releasesView = {
  tab: "Releases",
  isAvailable: () => report.comparisons.length > 0,
  render(params) {
    const names = [...report.families].filter(([, family]) => family.length > 1).map(([name]) => name);
    const name = names.find((each) => each === params.get("family")) ?? names[0];
    const family = [...(report.families.get(name) ?? [])].reverse();
    return {
      title: "Releases",
      intro: "What is new, fixed or changed from one release or run of a target to the next.",
      body: names.length
        ? [
            segments(
              "Target",
              "family",
              names.map((each) => [each, each]),
              name,
            ),
            section("What changed", changesTable(family)),
            section("Findings by release", findingsByRelease(family)),
            section("Results by release", resultsByRelease(family)),
          ]
        : nothing(
            "This report has one release of each target. Give conformance report several runs to compare them.",
          ),
    };
  },
};

const releaseHeadings = (family) => columnHeadings(family, (column) => column.release);

function changesTable(family) {
  const line = (comparison) => {
    const [before, after] = [report.columns[comparison.old], report.columns[comparison.new]];
    const byKind = groupBy(report.rows, (row) => outcomeOf(after, row)?.change);
    const cell = (kind) => {
      const rows = byKind.get(kind);
      if (!rows) return h("td.meta-cell", "none");
      const href = linkToChanges(before, after, kind);
      const failing = kind === "fix" ? before : after;
      const causes = [
        ...groupBy(rows, (row) => outcomeOf(failing, row).cause || outcomeOf(failing, row).verdict),
      ];
      causes.sort((a, b) => b[1].length - a[1].length);
      const more = causes.length > 1 && `, and ${counted(causes.length - 1, "other cause")}`;
      const tint = { regression: "diverged", fix: "pass" }[kind];
      return h(
        "td.tinted",
        { class: tint },
        h("a", { href }, h("b", counted(rows.length, "case")), h("small", causes[0][0], more)),
      );
    };
    const added = comparison.added > 0 && `, ${grouped(comparison.added)} only in the newer`;
    const extent = h("small", `${counted(comparison.compared, "case")} in both`, added);
    const heading = h("th", { scope: "row" }, `${before.release} → ${after.release}`, extent);
    return h("tr", heading, ["regression", "fix", "changed"].map(cell));
  };
  const comparisons = report.comparisons
    .filter((each) => family.includes(report.columns[each.new]))
    .reverse();
  return table(
    "changes",
    "Changes between releases",
    ["Step", "Regressions", "Fixes", "Other changes"],
    comparisons.map(line),
  );
}

function findingsByRelease(family) {
  const findings = report.findings.filter((finding) => finding.family === family[0].family);
  if (!findings.length) return nothing("No release has a finding.");
  const isNews = (finding) => finding.status !== "open";
  const line = (finding) =>
    h(
      "tr",
      h(
        "th.wordy",
        { scope: "row" },
        h("a", { href: linkToFinding(finding) }, finding.title),
        " ",
        findingTags(finding),
      ),
      family.map((column) => findingInRelease(finding, column)),
    );
  const lines = findings.sort((a, b) => isNews(b) - isNews(a)).map(line);
  return table("changes", "Findings by release", ["Finding", ...releaseHeadings(family)], lines);
}

// Only the cases that every release ran are counted, so that the columns can be compared.
function resultsByRelease(family) {
  const rows = report.rows.filter((row) => family.every((column) => outcomeOf(column, row)));
  if (!rows.length) return nothing("No case was run on every release.");
  const tallies = family.map((column) => tally(column, rows));
  const line = ({ name }) =>
    tallies.some((counts) => counts[name]) &&
    h(
      "tr",
      h("th", { scope: "row" }, mark(name)),
      tallies.map((counts) => h("td", counts[name] ? grouped(counts[name]) : "–")),
    );
  const headings = family.map((column) => h("th.target", { scope: "col" }, column.release));
  return [
    h("p.meta", `On the ${counted(rows.length, "case")} that every release ran.`),
    table(
      "counts",
      "Results by release",
      ["Verdict", ...headings],
      report.verdicts.map(line).filter(Boolean),
    ),
  ];
}
