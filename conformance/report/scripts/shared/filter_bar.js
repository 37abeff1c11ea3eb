// The controls above a view. They are built once, so that typing never loses the focus.

const MAIN_FACETS = ["op", "dtype", "index_dtype"];
const filterControls = new Map();

function buildFilterBar() {
  const search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    oninput: (event) => change({ q: event.target.value }, { replace: true }),
  });
  filterControls.set("q", search);
  const verdicts = [["failing", "any failure"], ...report.verdicts.map((term) => [term.name, term.label])];
  const others = Object.keys({ ...CASE_FILTERS, ...LAYOUT_FILTERS }).filter(
    (key) => !MAIN_FACETS.includes(key) && facetValues(key).length,
  );
  const facetChoice = (key) =>
    choice(
      key,
      FACET_LABELS[key],
      facetValues(key).map((value) => [value, value]),
    );
  const more = others.map((key) => h("label", h("span", FACET_LABELS[key]), facetChoice(key)));
  refill(
    byId("filters"),
    h(
      "div.filter-row",
      { role: "search" },
      search,
      menu(h("span", { id: "targets-summary" }), targetChoices()),
      MAIN_FACETS.map(facetChoice),
      choice("verdict", "Verdict", verdicts),
      choice("route", "Route", [
        ["native", "native"],
        ["lowered", "lowered"],
      ]),
      menu("More", h("div.more-filters", more)),
    ),
    h("div.chips", { id: "chips" }),
  );
  document.addEventListener("click", (event) => closeMenus((open) => !open.contains(event.target)));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenus(() => true)[0]?.firstChild.focus();
    if (event.key === "/" && !event.target.matches("input, select") && !byId("filters").hidden) {
      event.preventDefault();
      search.focus();
    }
  });
}

function choice(key, label, options) {
  const select = h(
    "select",
    { "aria-label": label, onchange: (event) => change({ [key]: event.target.value }) },
    h("option", { value: "" }, label),
    options.map(([value, text]) => h("option", { value }, text)),
  );
  filterControls.set(key, select);
  return select;
}

const menu = (summary, content) => h("details.menu", h("summary", summary), h("div.menu-panel", content));

function closeMenus(test) {
  const menus = [...document.querySelectorAll(".menu[open]")].filter(test);
  for (const open of menus) open.open = false;
  return menus;
}

function targetChoices() {
  const onchange = () => {
    const ticked = [...document.querySelectorAll("[name=target]:checked")];
    change({ target: ticked.map((box) => box.value) });
  };
  const box = (column) =>
    h("input", { type: "checkbox", name: "target", value: targetKey(column), onchange });
  return [...report.families].map(([family, columns]) =>
    h(
      "fieldset",
      h("legend", family),
      columns.map((column) => h("label", box(column), column.release || "any")),
    ),
  );
}

function updateFilterBar(keys, params) {
  byId("filters").hidden = !keys;
  if (!keys) return;
  for (const [key, control] of filterControls) {
    const value = params.get(key) ?? "";
    if (control.value !== value) control.value = value;
    if (control.selectedIndex < 0) control.selectedIndex = 0;
    control.hidden = !keys.includes(key);
    control.classList.toggle("in-effect", Boolean(value));
  }
  const columns = selectedColumns(params);
  const targets = columns.map(targetKey);
  for (const box of document.querySelectorAll("[name=target]")) box.checked = targets.includes(box.value);
  const summary = byId("targets-summary");
  const chosen = columns.length === 1 ? columns[0].label : counted(columns.length, "target");
  summary.textContent = params.has("target") ? chosen : "Targets";
  summary.parentNode.classList.toggle("in-effect", params.has("target"));
  refill(byId("chips"), chips(keys, params));
}

// The filters in effect that the row of controls doesn't show.
function chips(keys, params) {
  const labels = { ...FACET_LABELS, ...LINKED_RESULT_FILTERS, verdict: "Verdict", finding: "Finding" };
  const active = keys.filter((key) => params.has(key));
  const isShown = (key) =>
    !labels[key] ||
    ([...MAIN_FACETS, "verdict"].includes(key) &&
      filterControls.get(key).value === params.getAll(key).join());
  const chip = (key) => {
    const text = `${labels[key]}: ${params.getAll(key).join(" or ")}`;
    return h(
      "a.chip",
      { href: linkToChanged({ [key]: null }), "aria-label": `Remove ${text}` },
      text,
      icon("diverged"),
    );
  };
  const cleared = Object.fromEntries(active.map((key) => [key, null]));
  return [
    active.filter((key) => !isShown(key)).map(chip),
    active.length > 0 && h("a", { href: linkToChanged(cleared) }, "Clear filters"),
  ];
}
