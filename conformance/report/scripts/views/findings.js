// The list of findings, and the view of one.

import { linkTo } from "report/shared/address.js";
import {
  detailsOf,
  findingWithId,
  outcomeOf,
  report,
  required,
  targetKey,
  unpack,
} from "report/shared/data.js";
import { h } from "report/shared/dom.js";
import { accountBody, inputFigures, rerunCommand, ruleText, specPlace } from "report/shared/evidence.js";
import {
  caseLink,
  codeBlock,
  countLine,
  findingInRelease,
  findingList,
  findingTags,
  mark,
  notFound,
  nothing,
  section,
  table,
} from "report/shared/parts.js";
import { resultTest, searchWords, selectedColumns, withFacets, wordTest } from "report/shared/selection.js";
import { capitalized, counted } from "report/shared/text.js";

/** @import { FindingFiles } from "report/page_data.js" */
/** @import { Column, Finding } from "report/shared/data.js" */
/** @import { Content } from "report/shared/dom.js" */

/** @param {URLSearchParams} params */
export function findingsView(params) {
  const columns = selectedColumns(params);
  const matching = report.findings.filter(findingTest(params));
  /** @param {Finding} finding @param {Column} column */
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
}

// The search may match a finding's own words, or one of its cases.
/** @param {URLSearchParams} params */
function findingTest(params) {
  const accepts = resultTest(params);
  const words = searchWords(params).map((word) => ({ word, isInCase: wordTest(word, []) }));
  return (/** @type {Finding} */ finding) => {
    const text = [finding.id, finding.title, finding.family, finding.condition].join(" ").toLowerCase();
    const others = words.filter(({ word }) => !text.includes(word));
    return withFacets(finding.rows, params).some(
      (row) => accepts(outcomeOf(finding.columns[0], row)) && others.every(({ isInCase }) => isInCase(row)),
    );
  };
}

/** @param {URLSearchParams} params */
export async function findingView(params) {
  const id = params.get("id") ?? "";
  const finding = findingWithId(id);
  if (!finding) return notFound("finding", id);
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
  const reproduction = findingFiles(files[finding.position], rerunCommand(row, details, [column]));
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
      h("div", findingReleases(finding), section("To reproduce", reproduction)),
    ),
  };
}

/** @param {Finding} finding */
function whatHappens(finding) {
  const { note } = finding;
  const noteLink =
    note && /^https?:\/\//.test(note.link) && h("a", { href: note.link, rel: "noreferrer" }, note.link);
  const clues = [
    finding.condition && `What sets its cases apart from passing ones: ${finding.condition}.`,
    ...finding.blame,
    finding.repeats !== null && `It ${finding.repeats ? "repeats" : "didn't repeat"} in a fresh process.`,
  ];
  const items = clues.filter(Boolean).map((clue) => h("li", clue));
  return h(
    "div.card.padded",
    (note?.text || noteLink) && h("p.caution", note?.text, " ", noteLink),
    codeBlock(finding.shrunk ? "smallest failing program" : "failing program", finding.call, { wrap: true }),
    h("p.detail", finding.detail),
    items.length > 0 && h("ul.clues", items),
  );
}

/** @param {FindingFiles} files @param {Content} rerun */
function findingFiles(files, rerun) {
  const [first, ...others] = [
    { name: "reproducer", text: files.repro },
    { name: "spec of the smallest case", text: files.spec },
    { name: "text for an issue tracker", text: files.issue },
  ].flatMap(({ name, text }) => (text ? [{ name, block: codeBlock(name, text) }] : []));
  const folded = others.map(({ name, block }) => h("details.folded", h("summary", capitalized(name)), block));
  return h("div.stack", rerun, first?.block, folded);
}

/** @param {Finding} finding */
function findingReleases(finding) {
  const family = required(report.families.get(finding.family));
  if (family.length < 2) return null;
  const lines = family.map((column) =>
    h("tr", h("th", { scope: "row" }, column.release), findingInRelease(finding, column)),
  );
  return section("By release", table("grid", "Its cases by release", ["Release", "Its cases"], lines));
}
