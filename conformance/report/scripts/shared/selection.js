// Which cases, targets and results the filters in the address select.

import { facetOf, report, targetKey } from "report/shared/data.js";
import { byId } from "report/shared/dom.js";

/** @import { Column, Outcome } from "report/shared/data.js" */

// ops/features.py names them. They stand apart from the index, which isn't unpacked yet.
/** @type {{ values: Record<string, string>, flags: Record<string, string> }} */
const FEATURE_LABELS = JSON.parse(byId("feature-labels").textContent);
export const CASE_FILTERS = { op: "Op", ...FEATURE_LABELS.values, expected: "Oracle says", tier: "Tier" };
// These are "yes" or "no".
export const LAYOUT_FILTERS = FEATURE_LABELS.flags;
// These have no control of their own: links set them.
const LINKED_CASE_FILTERS = {
  result_dtype: "Result type",
  negative_contract: "Contract for a negative index",
  out_of_range_contract: "Contract for an index out of range",
};
export const LINKED_RESULT_FILTERS = {
  cause: "Cause",
  negative: "Negative index",
  out_of_range: "Index out of range",
  change: "Since the release before",
};
/** @type {Record<string, string>} */
export const FACET_LABELS = { ...CASE_FILTERS, ...LAYOUT_FILTERS, ...LINKED_CASE_FILTERS };
const FACET_KEYS = Object.keys(FACET_LABELS);
const SEARCHED_FACETS = ["op", "dtype", "index_dtype", "description"];
const RESULT_KEYS = /** @type {(keyof Outcome)[]} */ ([
  "verdict",
  "route",
  ...Object.keys(LINKED_RESULT_FILTERS),
]);
export const ALL_FILTERS = ["q", "target", "finding", ...RESULT_KEYS, ...FACET_KEYS];
const VIEW_FILTERS = new Map([
  ["grid", ["q", "target", "route", ...FACET_KEYS]],
  ["findings", ["q", "target", "verdict", "route", ...FACET_KEYS]],
  ["divergence", ["q", "target", "route", ...FACET_KEYS]],
  ["indices", ["q", "target", ...FACET_KEYS]],
  ["epsilon", ["q", "target", "route", ...FACET_KEYS]],
  ["cases", ALL_FILTERS],
]);
/** @type {string[] | undefined} */
let lowerCaseIds;

/** @param {string} view */
export const filtersOf = (view) => VIEW_FILTERS.get(view) ?? [];

/** @param {URLSearchParams} params */
export function selectedColumns(params) {
  const keys = params.getAll("target");
  if (!keys.length) return report.leads;
  return report.columns.filter((column) => keys.includes(column.key) || keys.includes(targetKey(column)));
}

/** @param {URLSearchParams} params */
export const searchWords = (params) => (params.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);

// A word may stand in a case's id, in one of its facets, or in the cause that one of the columns gives.
/** @param {string} word @param {Column[]} columns */
export function wordTest(word, columns) {
  lowerCaseIds ??= report.cases.map((id) => id.toLowerCase());
  const ids = lowerCaseIds;
  const has = (/** @type {string | null | undefined} */ text) => text?.toLowerCase().includes(word) ?? false;
  const lookups = SEARCHED_FACETS.filter((key) => report.facets[key]).map((key) => {
    const { codes, values } = report.facets[key];
    return { codes, start: 0, matches: values.map(has) };
  });
  const { codes, values } = report.outcomes;
  const matches = values.map((outcome) => has(outcome?.cause));
  lookups.push(
    ...columns.map((column) => ({ codes, start: column.position * report.cases.length, matches })),
  );
  const useful = lookups.filter((each) => each.matches.includes(true));
  return (/** @type {number} */ row) =>
    ids[row].includes(word) || useful.some((each) => each.matches[each.codes[each.start + row]]);
}

/** @param {number[]} rows @param {URLSearchParams} params */
export function withFacets(rows, params) {
  for (const key of FACET_KEYS.filter((key) => params.has(key))) {
    const wanted = params.getAll(key).filter(Boolean);
    rows = rows.filter((row) => wanted.includes(facetOf(key, row)));
  }
  return rows;
}

/** @param {URLSearchParams} params @param {number[]} rows */
export function selectedRows(params, rows = report.rows) {
  const tests = searchWords(params).map((word) => wordTest(word, selectedColumns(params)));
  return tests.reduce((kept, test) => kept.filter(test), withFacets(rows, params));
}

/** @param {URLSearchParams} params @returns {(outcome: Outcome | null) => boolean} */
export function resultTest(params) {
  const failing = report.verdicts.filter((term) => term.fails).map((term) => term.name);
  const conditions = RESULT_KEYS.filter((key) => params.has(key)).map((key) => {
    /** @type {unknown[]} */
    const wanted = params.getAll(key);
    if (key === "verdict" && wanted.includes("failing")) wanted.push(...failing);
    return { key, wanted };
  });
  return (outcome) =>
    outcome !== null && conditions.every(({ key, wanted }) => wanted.includes(outcome[key]));
}
