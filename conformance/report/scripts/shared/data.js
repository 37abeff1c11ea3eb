// The report's data. A row is a case's position in `report.cases`; a column is one release of one target.

let report;
const unpacked = new Map();

function unpack(name) {
  if (!unpacked.has(name)) {
    const text = atob(byId(`block-${name}`).textContent);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    unpacked.set(name, new Response(stream).json());
  }
  return unpacked.get(name);
}

async function loadReport() {
  report = await unpack("index");
  report.rows = report.cases.map((_, row) => row);
  report.terms = Object.fromEntries(report.verdicts.map((term) => [term.name, term]));
  report.outcomes.values = report.outcomes.values.map((fields) => {
    if (!fields) return null;
    const [verdict, route, cause, answer, negative, out_of_range, change] = fields;
    return { verdict, route, cause, answer, negative, out_of_range, change };
  });
  report.outcomes.frequencies = new Int32Array(report.outcomes.values.length); // tally's scratch space
  report.families = groupBy(report.columns, (column) => column.family); // the newest release first
  report.leads = [...report.families.values()].map((family) => family[0]);
  report.columns.forEach((column, position) => {
    column.position = position;
    column.run = report.runs[column.run];
    column.label = `${column.family} ${column.release}`.trim();
    column.key = `${column.family}@${column.release}`;
  });
  report.findings.forEach((finding, position) => {
    finding.position = position;
    finding.columns = finding.columns.map((column) => report.columns[column]);
    finding.family = finding.columns[0].family;
    finding.isCurrent = ["open", "new"].includes(finding.status);
  });
}

function outcomeOf(column, row) {
  return report.outcomes.values[report.outcomes.codes[column.position * report.cases.length + row]];
}

function facetOf(key, row) {
  const facet = report.facets[key];
  return facet ? facet.values[facet.codes[row]] : null;
}

function facetValues(key) {
  const values = report.facets[key]?.values.slice(1) ?? [];
  const known = key.endsWith("dtype") ? report.dtypes : key === "op" ? report.ops : [];
  const others = values.filter((value) => !known.includes(value));
  others.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return [...known.filter((value) => values.includes(value)), ...others];
}

async function detailsOf(row) {
  const block = await unpack(`cases-${Math.floor(row / report.casesInABlock)}`);
  return block[row % report.casesInABlock];
}

const accountOf = (details, column) => details.accounts[details.accountOf[column.position]] ?? {};

// How many results have each verdict, and each route. A grid does this for millions of results, so the
// loop counts only their codes.
function tally(column, rows, accepts = () => true) {
  const { codes, values, frequencies } = report.outcomes;
  const start = column.position * report.cases.length;
  const found = [];
  for (let i = 0; i < rows.length; i++) {
    const code = codes[start + rows[i]];
    if (frequencies[code]++ === 0) found.push(code);
  }
  const counts = { total: 0, native: 0, lowered: 0 };
  for (const code of found) {
    const [outcome, count] = [values[code], frequencies[code]];
    frequencies[code] = 0;
    if (!outcome || !accepts(outcome)) continue;
    for (const key of ["total", outcome.route, outcome.verdict]) counts[key] = (counts[key] ?? 0) + count;
  }
  return counts;
}

const verdictsIn = (counts) => report.verdicts.map((term) => term.name).filter((name) => counts[name]);
const differInCases = (columns) => new Set(columns.map((column) => column.run.digest)).size > 1;
