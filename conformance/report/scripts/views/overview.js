import { linkTo, linkToChanges } from "report/shared/address.js";
import { report, required, tally, verdictsIn } from "report/shared/data.js";
import { h } from "report/shared/dom.js";
import {
  bar,
  findingList,
  mark,
  nothing,
  section,
  selectionCaution,
  selectionText,
  shortMark,
  table,
  warnings,
} from "report/shared/parts.js";
import { capitalized, counted } from "report/shared/text.js";

/** @import { Change, Route, Verdict } from "report/page_data.js" */
/** @import { Column, Finding } from "report/shared/data.js" */

const MOST_WORST_FINDINGS = 8;

export function overviewView() {
  const current = report.findings.filter((finding) => finding.isCurrent);
  const selections = [...Map.groupBy(report.leads, (column) => column.run.digest).values()];
  selections.sort((a, b) => b[0].run.cases - a[0].run.cases);
  const targets = selections.map((columns) => [
    selections.length > 1 && h("h3.selection", capitalized(selectionText(columns[0].run))),
    targetTable(columns, current),
  ]);
  const all = current.length > 1 ? `All ${counted(current.length, "finding")}` : "All findings";
  const onward = h("p.onward", h("a", { href: linkTo("findings") }, all));
  const worst = current.length
    ? [findingList(current.slice(0, MOST_WORST_FINDINGS)), onward]
    : nothing("No findings: nothing failed.");
  const days = report.runs.map((run) => run.started.slice(0, 10));
  const releases =
    report.columns.length > report.leads.length ? ` in ${counted(report.columns.length, "release")}` : "";
  return {
    title: "Gather and select conformance",
    intro: [
      `${counted(report.cases.length, "case")} on ${counted(report.leads.length, "target")}${releases}, `,
      `each judged against the op's own specification. `,
      h("span.word", `Run on ${days.sort().at(-1)}.`),
    ],
    body: h(
      "div.overview",
      section("Targets", targets, selectionCaution(report.leads), routeNote()),
      section("Worst findings", worst),
    ),
  };
}

/** @param {Column[]} columns @param {Finding[]} findings */
function targetTable(columns, findings) {
  const verdicts = verdictsIn(...report.leads.map((column) => tally(column, report.rows)));
  const headings = ["Route", ...verdicts.map((verdict) => h("th", { scope: "col" }, mark(verdict)))];
  const bodies = columns.map((column) => targetBody(column, verdicts, findings));
  return table("targets", "Results by target", headings, bodies);
}

/** @param {Column} column @param {Verdict[]} verdicts @param {Finding[]} findings */
function targetBody(column, verdicts, findings) {
  const target = column.family;
  const own = findings.filter((finding) => finding.family === target);
  const releases = required(report.families.get(target)).length;
  const routeLine = (/** @type {Route} */ route) => {
    const counts = tally(column, report.rows, (outcome) => outcome.route === route);
    const link = (/** @type {Verdict} */ verdict) =>
      h("a", { href: linkTo("cases", { target, route, verdict }) }, shortMark(verdict, counts[verdict]));
    const cells = verdicts.map((verdict) => h("td", counts[verdict] > 0 && link(verdict)));
    return counts.total > 0 && h("tr", h("th", { scope: "row" }, route), cells);
  };
  const heading = h(
    "th",
    { scope: "rowgroup", colspan: verdicts.length + 1 },
    h(
      "div.target-name",
      h("a.name", { href: linkTo("grid", { target }) }, target),
      h("span.release", column.release),
      releases > 1 && h("a", { href: linkTo("releases", { family: target }) }, counted(releases, "release")),
      own.length > 0 && h("a", { href: linkTo("findings", { target }) }, counted(own.length, "finding")),
      bar(tally(column, report.rows)),
    ),
    h("p", column.statement),
    warnings(column),
    latestChanges(column),
  );
  return h("tbody", h("tr", heading), routeLine("native"), routeLine("lowered"));
}

/** @param {Column} column */
function latestChanges(column) {
  const comparison = report.comparisons.find((each) => each.new === column.position);
  if (!comparison?.compared) return null;
  const before = report.columns[comparison.old];
  /** @param {Change} kind @param {string} noun @param {string} [plural] */
  const link = (kind, noun, plural) => {
    const count = tally(column, report.rows, (outcome) => outcome.change === kind).total;
    return count > 0 && h("a", { href: linkToChanges(before, column, kind) }, counted(count, noun, plural));
  };
  const links = [
    link("regression", "regression"),
    link("fix", "fix", "fixes"),
    link("changed", "other change"),
  ];
  const since = `Since ${before.release}, on ${counted(comparison.compared, "case")} in both:`;
  return h("p.meta.since", h("span", since), links.some(Boolean) ? links : "no change");
}

function routeNote() {
  return h(
    "p.footnote",
    h("b", "Native"),
    ": the target got the op as its own. ",
    h("b", "Lowered"),
    ": it got another dialect's op, rewritten into ops that it has. ",
    h("a.word", { href: linkTo("about") }, "What the verdicts mean"),
  );
}
