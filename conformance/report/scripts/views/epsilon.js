// All plots share an axis, from one of `decades` to the other. Errors beyond them pile up at its ends.
const ERROR_MEASURES = {
  abs: { label: "Absolute", axis: "Absolute error", bound: "atol", decades: [-12, 4] },
  rel: { label: "Relative", axis: "Relative error", bound: "rtol", decades: [-12, 0] },
  ulp: { label: "ULP", axis: "Error in ULP", bound: "ulp", decades: [0, 12] },
};
// In percent of a plot's width. Zero and infinity have places of their own beside the log scale.
const [ZERO_AT, SCALE_FROM, SCALE_TO, INFINITY_AT] = [3, 13, 87, 97];

const epsilonView = {
  tab: "Epsilon",
  filters: ["q", "target", "route", ...FACET_KEYS],
  render(params) {
    const [columns, rows, accepts] = [selectedColumns(params), selectedRows(params), resultTest(params)];
    const measure = Object.keys(ERROR_MEASURES).find((name) => name === params.get("measure")) ?? "abs";
    const wanted = new Set(rows);
    const points = report.errors
      .filter(({ row, column }) => wanted.has(row) && columns.includes(report.columns[column]))
      .map((point) => ({ ...point, column: report.columns[point.column] }))
      .map((point) => ({ ...point, outcome: outcomeOf(point.column, point.row) }))
      .filter((point) => accepts(point.outcome));
    const tolerated = points.filter((point) => point.outcome.verdict === "tolerated");
    const byDtype = groupBy(rows, (row) => facetOf("result_dtype", row));
    const pointsOf = groupBy(points, (point) => facetOf("result_dtype", point.row));
    const plots = facetValues("result_dtype")
      .filter((dtype) => /float|complex/.test(dtype) && byDtype.has(dtype))
      .sort((a, b) => (pointsOf.get(b)?.length ?? 0) - (pointsOf.get(a)?.length ?? 0))
      .map((dtype) => {
        const exact = new Map(
          columns.map((column) => [column, tally(column, byDtype.get(dtype), accepts).pass]),
        );
        return errorPlot(dtype, pointsOf.get(dtype) ?? [], exact, measure);
      });
    const measures = Object.entries(ERROR_MEASURES).map(([name, { label }]) => [name, label]);
    const keys = h(
      "p.legend",
      h("span", h("span.dot.epsilon"), "beyond its tolerance"),
      h("span", h("span.dot.tolerated"), "passes only thanks to its tolerance"),
      h("span", h("span.allowed"), `allowed by ${ERROR_MEASURES[measure].bound}`),
    );
    return {
      title: "Epsilon",
      intro:
        "These ops only copy, so any error in a float is the target's doing. Each point is a case's largest error.",
      body: [
        countLine(
          `${counted(points.length, "inexact result")}, ${grouped(tolerated.length)} tolerated`,
          keys,
          segments("Measure of error", "measure", measures, measure),
        ),
        plots.length ? h("div.stack", plots) : nothing("None of these cases has a float result."),
        toleratedSection(tolerated, params),
      ],
    };
  },
};

function errorScale(measure) {
  const [low, high] = ERROR_MEASURES[measure].decades;
  const place = (value) => {
    if (value === "inf" || value === 0) return value ? INFINITY_AT : ZERO_AT;
    const share = Math.min(1, Math.max(0, (Math.log10(value) - low) / (high - low)));
    return SCALE_FROM + share * (SCALE_TO - SCALE_FROM);
  };
  const ticks = [
    [ZERO_AT, "0"],
    [INFINITY_AT, "∞"],
  ];
  for (let exponent = low; exponent <= high; exponent += 4) {
    const limit = (exponent === low && low < 0 && "≤") || (exponent === high && "≥") || "";
    ticks.push([place(10 ** exponent), limit + (exponent ? `1e${exponent}` : "1")]);
  }
  return { place, ticks };
}

// `exact` has each column's number of exact results.
function errorPlot(dtype, points, exact, measure) {
  const columns = [...exact.keys()];
  const scale = errorScale(measure);
  const byColumn = groupBy(points, (point) => point.column);
  const strips = columns
    .filter((column) => byColumn.has(column))
    .map((column) => {
      const own = byColumn.get(column);
      const byTolerance = groupBy(own, (point) => toleranceText(point.tolerance));
      const order = [...byTolerance.keys()].sort(
        (a, b) => (b === "exact") - (a === "exact") || a.localeCompare(b),
      );
      const verdict = [...new Set(own.map((point) => point.outcome.verdict))];
      const href = linkWithFilters("cases", { target: targetKey(column), result_dtype: dtype, verdict });
      return [
        h("h3", h("a", { href }, column.label)),
        order.map((key) => errorStrip(byTolerance.get(key), scale, measure)),
      ];
    });
  const axis = h(
    "div.axis",
    scale.ticks.map(([at, text]) => h("span", { style: `left: ${at}%` }, text)),
  );
  const passes = columns
    .filter((column) => exact.get(column))
    .map((column) => h("span", `${column.label} `, h("b", grouped(exact.get(column)))));
  return h(
    "section.card.padded.plot",
    h("h2", h("code", dtype), !strips.length && h("span.meta", "No inexact results")),
    strips.length > 0 &&
      h(
        "div",
        strips,
        h("div.strip", { "aria-hidden": "true" }, h("small", ERROR_MEASURES[measure].axis), axis),
      ),
    passes.length > 0 && h("p.meta", mark("pass", "Exact:"), passes),
  );
}

function errorStrip(points, scale, measure) {
  const { column, tolerance } = points[0];
  const bound = tolerance[ERROR_MEASURES[measure].bound];
  const placeOf = (point) => scale.place(point.error[measure]);
  const piles = groupBy(points, (point) => `${point.outcome.verdict} ${Math.round(placeOf(point))}`);
  const dot = (pile) => {
    const title = `${counted(pile.length, "case")} near ${errorText(pile[0].error[measure])}: ${pile[0].outcome.cause}`;
    const style = `left: ${placeOf(pile[0])}%; --size: ${Math.min(16, 8 + 1.5 * Math.log2(pile.length))}px`;
    return h("a.dot", {
      class: pile[0].outcome.verdict,
      href: linkToCase(pile[0].row),
      tabindex: -1,
      style,
      title,
    });
  };
  const counts = tally(
    column,
    points.map((point) => point.row),
  );
  const errors = points.map((point) => point.error[measure]);
  const largest = errors.includes("inf") ? "inf" : errors.reduce((a, b) => Math.max(a, b));
  const extent = largest ? `up to ${errorText(largest)}` : "a zero's sign";
  return h(
    "div.strip",
    h("code", Object.keys(tolerance).length ? toleranceText(tolerance) : "no tolerance"),
    h(
      "div.track",
      { "aria-hidden": "true" },
      bound > 0 && h("span.allowed", { style: `width: ${scale.place(bound)}%` }),
      scale.ticks.map(([at]) => h("span.tick", { style: `left: ${at}%` })),
      [...piles.values()].map(dot),
    ),
    h(
      "div.marks",
      verdictsIn(counts).map((each) => countMark(each, counts[each])),
      h("small", extent),
    ),
  );
}

function toleratedSection(points, params) {
  const [shown, pager] = paged(points, params);
  const line = ({ row, column, outcome, error, tolerance }) =>
    h(
      "tr",
      caseHeading(row),
      h("td", column.label, h("small", outcome.cause)),
      Object.keys(ERROR_MEASURES).map((measure) => h("td", h("code", errorText(error[measure])))),
      h("td", h("code", toleranceText(tolerance))),
    );
  const headings = [
    "Case",
    "Target",
    ...Object.values(ERROR_MEASURES).map(({ label }) => label),
    "Tolerance",
  ];
  const title = "Passing only thanks to a tolerance";
  const none = nothing("None: every pass here is exact to the bit.");
  return section(title, points.length ? [table("cases", title, headings, shown.map(line)), pager] : none);
}
