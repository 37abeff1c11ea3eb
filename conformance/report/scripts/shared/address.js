// The address holds the whole state, as #VIEW?KEY=VALUE&..., so that any view can be linked.

function currentAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: view || "overview", params: new URLSearchParams(query.join("?")) };
}

// A change's value is text, a list of texts, or null to drop the key.
function linkTo(view, changes = {}, base = []) {
  const params = new URLSearchParams(base);
  for (const [key, value] of Object.entries(changes)) {
    params.delete(key);
    for (const each of [value].flat()) if (each != null && each !== "") params.append(key, each);
  }
  const query = String(params).replace(/%(2F|3A|40|2C)/g, decodeURIComponent);
  return `#${view}${query && "?"}${query}`;
}

function linkToChanged(changes) {
  const { view, params } = currentAddress();
  return linkTo(view, { page: null, ...changes }, params);
}

// To another view, with the filters that are in effect here and have a meaning there.
function linkWithFilters(view, changes = {}) {
  const here = currentAddress();
  const applies = (name, key) => Object.hasOwn(VIEWS, name) && VIEWS[name].filters?.includes(key);
  const kept = [...here.params].filter(([key]) => applies(here.view, key) && applies(view, key));
  return linkTo(view, changes, kept);
}

const targetKey = (column) => (report.leads.includes(column) ? column.family : column.key);
const linkToCase = (row) => linkTo("case", { id: report.cases[row] });
const linkToFinding = (finding) => linkTo("finding", { id: finding.id });

function change(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", linkToChanged(changes));
  show();
}
