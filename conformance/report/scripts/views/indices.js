const INDEX_KINDS = { negative: "Negative", out_of_range: "Out of range" };
const HANDLING_WORDS = { zero: "zeros", other: "something else", hang: "hung", crash: "crashed" };
const DIALECTS = { jax: "JAX", stablehlo: "StableHLO", onnx: "ONNX", openvino: "OpenVINO" };

const indicesView = {
  tab: "Indices",
  filters: ["q", "target", ...FACET_KEYS],
  render(params) {
    const columns = selectedColumns(params);
    const rows = selectedRows(params).filter((row) => columns.some((column) => hasHandling(column, row)));
    const byDialect = groupBy(rows, (row) => facetOf("op", row).split(".")[0]);
    const sections = Object.keys(DIALECTS)
      .filter((dialect) => byDialect.has(dialect))
      .map((dialect) =>
        section(`${DIALECTS[dialect]} ops`, handlingTable(dialect, byDialect.get(dialect), columns)),
      );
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
  },
};

const handlingText = (handling) => HANDLING_WORDS[handling] ?? handling;

function hasHandling(column, row) {
  const outcome = outcomeOf(column, row);
  return Boolean(outcome?.negative || outcome?.out_of_range);
}

function handlingTable(dialect, rows, allColumns) {
  const columns = allColumns.filter((column) => rows.some((row) => hasHandling(column, row)));
  const keys = ["op", "mode", "version", "negative_contract", "out_of_range_contract"];
  const variants = groupBy(rows, (row) => keys.map((key) => facetOf(key, row)).join(" "));
  const body = (name) => {
    const group = variants.get(name);
    const filters = Object.fromEntries(keys.map((key) => [key, facetOf(key, group[0])]));
    const setting = ["mode", "version"].filter((key) => filters[key]).map((key) => `${key} ${filters[key]}`);
    const heading = h("th", { scope: "rowgroup", rowspan: 2 }, h("code", filters.op), h("small", setting));
    const line = ([kind, label], position) =>
      h(
        "tr",
        !position && heading,
        h("th.kind", { scope: "row" }, label),
        h("td.oracle", handlingText(filters[`${kind}_contract`])),
        columns.map((column) => handlingCell(column, group, kind, filters)),
      );
    return h("tbody", Object.entries(INDEX_KINDS).map(line));
  };
  const headings = ["Op", "Index", "Contract", ...columnHeadings(columns)];
  return table(
    "handling",
    `Indices in ${DIALECTS[dialect]} ops`,
    headings,
    [...variants.keys()].sort().map(body),
  );
}

function handlingCell(column, rows, kind, filters) {
  const byHandling = groupBy(rows, (row) => outcomeOf(column, row)?.[kind] ?? null);
  byHandling.delete(null);
  const { unsupported } = tally(column, rows);
  if (!byHandling.size && !unsupported) return untested();
  const contract = filters[`${kind}_contract`];
  const link = ([handling, group]) => {
    // A case may fail through its other indices, so its verdict alone can't convict this handling.
    const counts = tally(column, group);
    const breaks = handling !== contract && verdictsIn(counts).some((verdict) => report.terms[verdict].fails);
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
  };
  const links = [...byHandling].sort((a, b) => b[1].length - a[1].length).map(link);
  return h("td", unsupported && h("div", mark("unsupported")), links);
}
