// The pieces that views are made of.

import { linkTo, linkToCase, linkToChanged, linkToFinding } from "report/shared/address.js";
import { differInCases, facetOf, report, tally, targetKey, verdictsIn } from "report/shared/data.js";
import { byId, furnish, h, svg } from "report/shared/dom.js";
import { capitalized, counted, grouped } from "report/shared/text.js";

/** @import { Run, Verdict } from "report/page_data.js" */
/** @import { Column, Counts, Finding } from "report/shared/data.js" */
/** @import { Content } from "report/shared/dom.js" */

const PAGE_LENGTH = 50;

/** @param {string} name */
export const icon = (name) =>
  svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
/** @param {string} text */
export const unseen = (text) => h("span.unseen", text);
/** @param {string} text @param {string} [kind] */
export const tag = (text, kind) => h("span.tag", { class: kind }, text);
/** @param {Content} text */
export const nothing = (text) => h("p.nothing", text);
export const untested = () => h("td.untested", h("span", "untested"));
/** @param {string} title @param {Content[]} content */
export const section = (title, ...content) => h("section", h("h2", title), content);
/** @param {Column} column */
export const warnings = (column) => column.warnings.map((warning) => h("p.caution", warning));
/** @param {number} row */
export const caseLink = (row) => h("a.id", { href: linkToCase(row) }, breakable(report.cases[row]));
/** @param {number} row */
export const caseHeading = (row) => h("th", { scope: "row" }, caseLink(row), h("small", facetOf("op", row)));
// Options, as pairs of a value and its label.
/** @param {string[]} values */
export const labelledAsIs = (values) => values.map((value) => [value, value]);

// Lets a long id break at its separators.
/** @param {string} text @param {RegExp} separators */
export const breakable = (text, separators = /(?<=[/,:])|(?=\[)/) =>
  text.split(separators).flatMap((part) => [part, h("wbr")]);

/** @param {string} noun @param {string} name */
export function notFound(noun, name) {
  const links = h("a", { href: linkTo("overview") }, "Go to the overview");
  return {
    title: `No such ${noun}`,
    body: nothing([`This report has no ${noun} `, h("code", name), ". ", links]),
  };
}

/** @param {Verdict} verdict @param {Content} text */
export function mark(verdict, text = report.terms[verdict].label) {
  return h("span.mark", { class: verdict, title: report.terms[verdict].meaning }, icon(verdict), text);
}

/** @param {Counts} counts */
export const countMarks = (counts) =>
  verdictsIn(counts).map((name) =>
    mark(name, [h("b", grouped(counts[name])), ` ${report.terms[name].label}`]),
  );
/** @param {Verdict} verdict @param {number} count */
export const shortMark = (verdict, count) =>
  mark(verdict, [grouped(count), unseen(` ${report.terms[verdict].label} `)]);

/** @param {Counts} counts */
export function bar(counts) {
  const part = (/** @type {Verdict} */ verdict) =>
    h("span", { class: verdict, style: `flex-grow: ${counts[verdict]}` });
  return h("span.bar", { "aria-hidden": "true" }, verdictsIn(counts).map(part));
}

/** @param {Set<Verdict>} verdicts */
export function legend(verdicts) {
  const marks = report.verdicts.filter((term) => verdicts.has(term.name)).map((term) => mark(term.name));
  return h("p.legend", marks);
}

/** @param {string} label @param {Content} content */
export const scroller = (label, content) =>
  h("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, content);

/**
 * Each heading is text or a cell. `body` is rows, or tbody elements.
 * @param {string} kind @param {string} label
 * @param {(string | HTMLElement)[]} headings @param {HTMLElement[]} body
 */
export function table(kind, label, headings, body) {
  const cells = headings.map((each) => (each instanceof Node ? each : h("th", { scope: "col" }, each)));
  const bodies = body.at(0)?.tagName === "TBODY" ? body : h("tbody", body);
  const element = h("table", { class: kind }, h("thead", h("tr", cells)), bodies);
  // On a phone some tables become lists, in which each cell names its column.
  const names = cells.map((cell) => cell.dataset.label ?? cell.textContent);
  for (const row of element.querySelectorAll("tr")) {
    for (const cell of row.querySelectorAll("td")) {
      cell.dataset.label = names.at(cell.cellIndex - row.cells.length);
    }
  }
  return h("div.card", scroller(label, element));
}

/** @param {Run} run */
export const selectionText = (run) => `${run.tier} tier, ${counted(run.cases, "case")}`;

/** @param {Column[]} columns @param {(column: Column) => string} name */
export function columnHeadings(columns, name = (column) => column.family) {
  const mixed = differInCases(columns);
  return columns.map((column) => {
    const release = name(column) !== column.release && h("small", column.release);
    const selection = mixed && h("small", counted(column.run.cases, "case"));
    const attributes = { scope: "col", "data-label": column.label };
    return h("th.target", attributes, breakable(name(column)), release, selection);
  });
}

/** @param {Column[]} columns */
export function selectionCaution(columns) {
  const text = "These targets ran different selections of cases, so their counts can't be compared.";
  return differInCases(columns) && h("p.caution", text);
}

/** @param {string} label @param {string} key @param {string[][]} options @param {string} current */
export function segments(label, key, options, current) {
  const links = options.map(([value, text], position) => {
    const href = linkToChanged({ [key]: position ? value : null });
    return h("a", { href, id: `${key}-${value}`, "aria-current": value === current && "true" }, text);
  });
  return h("div.segments", { role: "group", "aria-label": label }, links);
}

// The items on the address's page, and the links to the others.
/** @type {<Item>(items: Item[], params: URLSearchParams) => [Item[], Content]} */
export function paged(items, params) {
  const last = Math.max(1, Math.ceil(items.length / PAGE_LENGTH));
  const page = Math.min(last, Math.max(1, parseInt(params.get("page") ?? "", 10) || 1));
  /** @param {number} to @param {string} text */
  const step = (to, text) =>
    to < 1 || to > last ? h("span") : h("a.button", { href: linkToChanged({ page: String(to) }) }, text);
  const position = h("span", `Page ${grouped(page)} of ${grouped(last)}`);
  const links = [step(page - 1, "Previous"), position, step(page + 1, "Next")];
  const pager = h("nav.pager", { "aria-label": "Pages" }, links);
  return [items.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH), last > 1 && pager];
}

/** @param {string} text @param {Content[]} beside */
export function countLine(text, ...beside) {
  announce(text);
  return h("div.count-line", h("strong.count", text), beside);
}

/** @param {string} text */
function announce(text) {
  byId("announcement").textContent = text;
}

/** @param {string} name @param {string} text */
function copyButton(name, text) {
  const button = h("button.copy", { type: "button", "aria-label": `Copy ${name}` }, "Copy");
  button.addEventListener("click", async () => {
    const copied = await copy(text);
    button.textContent = copied ? "Copied" : "Couldn't copy";
    announce(button.textContent);
    button.focus();
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  return button;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard API.
    const area = furnish(document.createElement("textarea"), ["unseen"], [text]);
    document.body.append(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    return copied;
  }
}

/** @param {string} name @param {string} text @param {{ wrap?: boolean, shown?: Content }} options */
export function codeBlock(name, text, { wrap = false, shown = text } = {}) {
  const code = h("pre", { class: wrap && "wrap", tabindex: 0 }, h("code", shown));
  return h("div.code", h("div.code-title", h("span", capitalized(name)), copyButton(name, text)), code);
}

/** @type {Record<string, [text: string, kind?: string]>} */
const STATUS_TAGS = {
  new: ["new", "bad"],
  fixed: ["fixed", "good"],
  changed: ["changed since"],
  untested: ["not run since"],
};

/** @param {Finding} finding */
export function findingTags(finding) {
  return [
    STATUS_TAGS[finding.status] && tag(...STATUS_TAGS[finding.status]),
    finding.note?.known_limitation && tag("known limitation"),
    finding.repeats === false && tag("didn't repeat"),
  ];
}

/** @param {Finding[]} findings */
export function findingList(findings) {
  const item = (/** @type {Finding} */ finding) =>
    h(
      "li",
      h("span.badge", { class: finding.verdict }, icon(finding.verdict)),
      h(
        "div",
        h("div", h("a", { href: linkToFinding(finding) }, finding.title), " ", findingTags(finding)),
        h(
          "p.meta",
          h("b", finding.columns[0].label),
          h("span", report.terms[finding.verdict].label),
          h("span", counted(finding.rows.length, "case")),
        ),
      ),
    );
  return h("ul.findings.card", findings.map(item));
}

/** @param {Finding} finding @param {Column} column */
export function findingInRelease(finding, column) {
  const counts = tally(column, finding.rowsOfAnyRelease);
  if (!counts.total) return untested();
  const href = linkTo("cases", { finding: finding.id, target: targetKey(column) });
  const link = h("a", { href }, h("span.marks", countMarks(counts)));
  return h("td.tinted", { class: verdictsIn(counts)[0] }, link);
}
