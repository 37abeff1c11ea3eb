import { linkWithFilters } from "report/shared/address.js";
import { facetOf, outcomeOf, report, required, tally, targetKey, verdictsIn } from "report/shared/data.js";
import { h } from "report/shared/dom.js";
import {
  columnHeadings,
  countLine,
  mark,
  nothing,
  section,
  table,
  unseen,
  untested,
} from "report/shared/parts.js";
import { selectedColumns, selectedRows } from "report/shared/selection.js";
import { counted } from "report/shared/text.js";

/** @import { Verdict } from "report/page_data.js" */
/** @import { Column } from "report/shared/data.js" */

/** @type {Record<string, string>} */
const HANDLING_WORDS = { zero: "zeros", other: "something else", hang: "hung", crash: "crashed" };
const DIALECTS = { jax: "JAX", stablehlo: "StableHLO", onnx: "ONNX", openvino: "OpenVINO" };

/** @param {URLSearchParams} params */
export function indicesView(params) {
  const columns = selectedColumns(params);
  const rows = selectedRows(params).filter((row) => columns.some((column) => hasHandling(column, row)));
  const byDialect = Map.groupBy(rows, (row) => facetOf("op", row).split(".")[0]);
  const sections = Object.entries(DIALECTS).flatMap(([dialect, name]) => {
    const own = byDialect.get(dialect);
    return own ? [section(`${name} ops`, handlingTable(name, own, columns))] : [];
  });
  const keys = [
    mark("pass", "as the contract says"),
    mark("diverged", "against it"),
    mark("error", "an error"),
    mark("undefined", "undefined"),
  ];
  return {
    title: "Negative and out-of-range indices",
    intro: "What each target really does with them in its own ops, even where the contract is silent.",
    body: [
      countLine(counted(rows.length, "case"), h("p.legend", keys)),
      sections.length ? sections : nothing("None of these cases gives a target's own op such an index."),
    ],
  };
}

/** @param {string} handling */
const handlingText = (handling) => HANDLING_WORDS[handling] ?? handling;

/** @param {Column} column @param {number} row */
function hasHandling(column, row) {
  const outcome = outcomeOf(column, row);
  return Boolean(outcome?.negative || outcome?.out_of_range);
}

/** @param {string} dialect @param {number[]} rows @param {Column[]} allColumns */
function handlingTable(dialect, rows, allColumns) {
  const columns = allColumns.filter((column) => rows.some((row) => hasHandling(column, row)));
  const keys = ["op", "mode", "version", "negative_contract", "out_of_range_contract"];
  const variants = Map.groupBy(rows, (row) => keys.map((key) => facetOf(key, row)).join(" "));
  const bodies = [...variants.keys()].sort().map((name) => {
    const group = required(variants.get(name));
    const filters = Object.fromEntries(keys.map((key) => [key, facetOf(key, group[0])]));
    const setting = ["mode", "version"].filter((key) => filters[key]).map((key) => `${key} ${filters[key]}`);
    const heading = h("th", { scope: "rowgroup", rowspan: 2 }, h("code", filters.op), h("small", setting));
    /** @param {"negative" | "out_of_range"} kind @param {string} label */
    const line = (kind, label) =>
      h(
        "tr",
        kind === "negative" && heading,
        h("th.kind", { scope: "row" }, label),
        h("td.oracle", handlingText(filters[`${kind}_contract`])),
        columns.map((column) => handlingCell(column, group, kind, filters)),
      );
    return h("tbody", line("negative", "Negative"), line("out_of_range", "Out of range"));
  });
  const headings = ["Op", "Index", "Contract", ...columnHeadings(columns)];
  return table("handling", `Indices in ${dialect} ops`, headings, bodies);
}

/**
 * @param {Column} column @param {number[]} rows
 * @param {"negative" | "out_of_range"} kind @param {Record<string, string>} filters
 */
function handlingCell(column, rows, kind, filters) {
  const byHandling = Map.groupBy(rows, (row) => outcomeOf(column, row)?.[kind] ?? "");
  byHandling.delete("");
  const { unsupported } = tally(column, rows);
  if (!byHandling.size && !unsupported) return untested();
  const contract = filters[`${kind}_contract`];
  const commonestFirst = [...byHandling].sort((a, b) => b[1].length - a[1].length);
  const links = commonestFirst.map(([handling, group]) => {
    // A case may fail through its other indices, so its verdict alone can't convict this handling.
    const counts = tally(column, group);
    const breaks = handling !== contract && verdictsIn(counts).some((verdict) => report.terms[verdict].fails);
    /** @type {[Verdict, string]} */
    const [verdict, words] = breaks
      ? [counts.error ? "error" : "diverged", "against the contract"]
      : contract === "undefined" || (handling !== contract && counts.undefined)
        ? ["undefined", "undefined"]
        : ["pass", "as the contract says"];
    return h(
      "a",
      { href: linkWithFilters("cases", { ...filters, [kind]: handling, target: targetKey(column) }) },
      mark(verdict, [h("b", handlingText(handling)), unseen(`, ${words}, `)]),
      h("small", counted(group.length, "case")),
    );
  });
  return h("td", unsupported > 0 && h("div", mark("unsupported")), links);
}
