// Shows the view that the address names. A view's `render(params)` gives its title, intro and body.

import { currentAddress, linkWithFilters } from "report/shared/address.js";
import { loadReport, report } from "report/shared/data.js";
import { byId, h, refill } from "report/shared/dom.js";
import { buildFilterBar, updateFilterBar } from "report/shared/filter_bar.js";
import { breakable, notFound } from "report/shared/parts.js";
import { ALL_FILTERS, filtersOf } from "report/shared/selection.js";
import { aboutView } from "report/views/about.js";
import { casesView, caseView } from "report/views/cases.js";
import { divergenceView } from "report/views/divergence.js";
import { epsilonView } from "report/views/epsilon.js";
import { findingsView, findingView } from "report/views/findings.js";
import { gridView } from "report/views/grid.js";
import { indicesView } from "report/views/indices.js";
import { overviewView } from "report/views/overview.js";
import { releasesView } from "report/views/releases.js";

/** @import { Content } from "report/shared/dom.js" */

/** @typedef {{ title: string, intro?: Content, body: Content }} Rendering */
/** @typedef {(params: URLSearchParams) => Rendering | Promise<Rendering>} Render */
// A view has a tab of its own, or lies under another's.
/** @typedef {{ tab?: string, under?: string, render: Render }} View */

/** @type {Record<string, View>} */
const VIEWS = {
  overview: { tab: "Overview", render: overviewView },
  grid: { tab: "Grid", render: gridView },
  findings: { tab: "Findings", render: findingsView },
  divergence: { tab: "Divergence", render: divergenceView },
  indices: { tab: "Indices", render: indicesView },
  epsilon: { tab: "Epsilon", render: epsilonView },
  releases: { tab: "Releases", render: releasesView },
  cases: { tab: "Cases", render: casesView },
  about: { tab: "About", render: aboutView },
  finding: { under: "findings", render: findingView },
  case: { under: "cases", render: caseView },
};

let latestRequest = 0;
let shownPlace = "";

async function show() {
  const request = ++latestRequest;
  const { view: name, params } = currentAddress();
  /** @type {View} */
  const view = Object.hasOwn(VIEWS, name) ? VIEWS[name] : { render: () => notFound("view", name) };
  const filters = filtersOf(name);
  const applied = [...params].filter(([key]) => filters.includes(key) || !ALL_FILTERS.includes(key));
  byId("view").setAttribute("aria-busy", "true");
  await new Promise((resume) => setTimeout(resume)); // keys that are already waiting go first
  if (request !== latestRequest) return;
  const { title, intro, body } = await view.render(new URLSearchParams(applied));
  if (request !== latestRequest) return;

  const focused = document.activeElement?.id;
  document.title = `${title} · Gather conformance`;
  showTabs(view.under ?? name);
  updateFilterBar(filters, params);
  refill(
    "heading",
    h("h1", { id: "title", tabindex: -1, class: view.under && "long" }, breakable(title)),
    intro && h("p.intro", intro),
  );
  refill("view", body);
  byId("view").setAttribute("aria-busy", "false");

  const place = [name, params.get("id"), params.get("page") ?? "1"].join(" ");
  if (shownPlace && place !== shownPlace && !byId("filters").contains(document.activeElement)) {
    byId("title").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (focused) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
  shownPlace = place;
}

/** @param {string} current */
function showTabs(current) {
  const names = Object.keys(VIEWS).filter((name) => name !== "releases" || report.comparisons.length > 0);
  const link = (/** @type {string} */ name) =>
    h("a", { href: linkWithFilters(name), "aria-current": name === current && "page" }, VIEWS[name].tab);
  refill("tabs", names.filter((name) => VIEWS[name].tab).map(link));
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
