import { linkToChanges, linkToFinding } from "report/shared/address.js";
import { outcomeOf, report, required, tally, verdictsIn } from "report/shared/data.js";
import { h } from "report/shared/dom.js";
import {
  columnHeadings,
  findingInRelease,
  findingTags,
  labelledAsIs,
  mark,
  nothing,
  section,
  segments,
  table,
} from "report/shared/parts.js";
import { counted, grouped } from "report/shared/text.js";

/** @import { Change } from "report/page_data.js" */
/** @import { Column } from "report/shared/data.js" */

/** @param {URLSearchParams} params */
export function releasesView(params) {
  const names = [...report.families].filter(([, family]) => family.length > 1).map(([name]) => name);
  const name = names.find((each) => each === params.get("family")) ?? names[0];
  const family = [...(report.families.get(name) ?? [])].reverse();
  const none =
    "This report has one release of each target. Give conformance report several runs to compare them.";
  return {
    title: "Releases",
    intro: "What is new, fixed or changed from one release or run of a target to the next.",
    body: names.length
      ? [
          segments("Target", "family", labelledAsIs(names), name),
          section("What changed", changesTable(family)),
          section("Findings by release", findingsByRelease(family)),
          section("Results by release", resultsByRelease(family)),
        ]
      : nothing(none),
  };
}

/** @param {Column[]} family */
function changesTable(family) {
  const comparisons = report.comparisons.filter((each) => family.includes(report.columns[each.new]));
  const lines = comparisons.reverse().map((comparison) => {
    const [before, after] = [report.columns[comparison.old], report.columns[comparison.new]];
    const byKind = Map.groupBy(report.rows, (row) => outcomeOf(after, row)?.change);
    const cell = (/** @type {Change} */ kind) => {
      const rows = byKind.get(kind);
      if (!rows) return h("td.meta-cell", "none");
      const href = linkToChanges(before, after, kind);
      const failing = kind === "fix" ? before : after;
      const outcomes = rows.map((row) => required(outcomeOf(failing, row)));
      const causes = [...Map.groupBy(outcomes, (outcome) => outcome.cause || outcome.verdict)];
      causes.sort((a, b) => b[1].length - a[1].length);
      const more = causes.length > 1 && `, and ${counted(causes.length - 1, "other cause")}`;
      const tint = { regression: "diverged", fix: "pass", changed: null }[kind];
      const link = h("a", { href }, h("b", counted(rows.length, "case")), h("small", causes[0][0], more));
      return h("td.tinted", { class: tint }, link);
    };
    const added = comparison.added > 0 && `, ${grouped(comparison.added)} only in the newer`;
    const extent = h("small", `${counted(comparison.compared, "case")} in both`, added);
    const heading = h("th", { scope: "row" }, `${before.release} → ${after.release}`, extent);
    return h("tr", heading, cell("regression"), cell("fix"), cell("changed"));
  });
  return table(
    "changes",
    "Changes between releases",
    ["Step", "Regressions", "Fixes", "Other changes"],
    lines,
  );
}

/** @param {Column[]} family */
function findingsByRelease(family) {
  const findings = report.findings.filter((finding) => finding.family === family[0].family);
  if (!findings.length) return nothing("No release has a finding.");
  findings.sort((a, b) => Number(a.status === "open") - Number(b.status === "open"));
  const lines = findings.map((finding) => {
    const link = h("a", { href: linkToFinding(finding) }, finding.title);
    const cells = family.map((column) => findingInRelease(finding, column));
    return h("tr", h("th.wordy", { scope: "row" }, link, " ", findingTags(finding)), cells);
  });
  const headings = columnHeadings(family, (column) => column.release);
  return table("changes", "Findings by release", ["Finding", ...headings], lines);
}

// Only the cases that every release ran are counted, so that the columns can be compared.
/** @param {Column[]} family */
function resultsByRelease(family) {
  const rows = report.rows.filter((row) => family.every((column) => outcomeOf(column, row)));
  if (!rows.length) return nothing("No case was run on every release.");
  const tallies = family.map((column) => tally(column, rows));
  const lines = verdictsIn(...tallies).map((verdict) => {
    const cells = tallies.map((counts) => h("td", counts[verdict] ? grouped(counts[verdict]) : "–"));
    return h("tr", h("th", { scope: "row" }, mark(verdict)), cells);
  });
  const headings = family.map((column) => h("th.target", { scope: "col" }, column.release));
  return [
    h("p.meta", `On the ${counted(rows.length, "case")} that every release ran.`),
    table("counts", "Results by release", ["Verdict", ...headings], lines),
  ];
}
