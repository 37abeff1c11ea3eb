// A view's `render(params)` gives its title, intro and body. `filters` are the keys that narrow it.
const VIEWS = {
  overview: overviewView,
  grid: gridView,
  findings: findingsView,
  divergence: divergenceView,
  indices: indicesView,
  epsilon: epsilonView,
  releases: releasesView,
  cases: casesView,
  about: aboutView,
  finding: findingView,
  case: caseView,
};

let latestRequest = 0;
let shownPlace = null;

function notFound(noun, name) {
  const links = h("a", { href: linkTo("overview") }, "Go to the overview");
  return {
    title: `No such ${noun}`,
    body: nothing([`This report has no ${noun} `, h("code", name), ". ", links]),
  };
}

async function show() {
  const request = ++latestRequest;
  const { view: name, params } = currentAddress();
  const view = Object.hasOwn(VIEWS, name) ? VIEWS[name] : { render: () => notFound("view", name) };
  const applied = [...params].filter(
    ([key]) => view.filters?.includes(key) || !casesView.filters.includes(key),
  );
  byId("view").setAttribute("aria-busy", "true");
  await new Promise((resume) => setTimeout(resume)); // keys that are already waiting go first
  if (request !== latestRequest) return;
  const { title, intro, body } = await view.render(new URLSearchParams(applied));
  if (request !== latestRequest) return;

  const focused = document.activeElement.id;
  document.title = `${title} · Gather conformance`;
  showTabs(view.under ?? name);
  updateFilterBar(view.filters, params);
  refill(
    byId("heading"),
    h("h1", { id: "title", tabindex: -1, class: view.under && "long" }, breakable(title)),
    intro && h("p.intro", intro),
  );
  refill(byId("view"), body);
  byId("view").setAttribute("aria-busy", "false");

  const place = [name, params.get("id"), params.get("page") ?? "1"].join(" ");
  if (shownPlace !== null && place !== shownPlace && !byId("filters").contains(document.activeElement)) {
    byId("title").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (focused) {
    byId(focused)?.focus({ preventScroll: true });
  }
  shownPlace = place;
}

function showTabs(current) {
  const tabs = Object.entries(VIEWS).filter(([, view]) => view.tab && (view.isAvailable?.() ?? true));
  const link = ([name, view]) =>
    h("a", { href: linkWithFilters(name), "aria-current": name === current && "page" }, view.tab);
  refill(byId("tabs"), tabs.map(link));
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

await loadReport();
buildFilterBar();
byId("theme").addEventListener("click", switchTheme);
byId("skip").addEventListener("click", (event) => {
  event.preventDefault();
  byId("title").focus();
});
addEventListener("hashchange", show);
await show();
