// The pieces that views are made of.

const PAGE_LENGTH = 50;

const icon = (name) => svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
const unseen = (text) => h("span.unseen", text);
const tag = (text, kind) => h("span.tag", { class: kind }, text);
const nothing = (text) => h("p.nothing", text);
const untested = () => h("td.untested", h("span", "untested"));
const section = (title, ...content) => h("section", h("h2", title), content);
const caseLink = (row) => h("a.id", { href: linkToCase(row) }, breakable(report.cases[row]));

function mark(verdict, text = report.terms[verdict].label) {
  return h("span.mark", { class: verdict, title: report.terms[verdict].meaning }, icon(verdict), text);
}

const countMark = (verdict, count) =>
  mark(verdict, [h("b", grouped(count)), ` ${report.terms[verdict].label}`]);
const shortMark = (verdict, count) =>
  mark(verdict, [grouped(count), unseen(` ${report.terms[verdict].label} `)]);

function bar(counts) {
  const part = (verdict) => h("span", { class: verdict, style: `flex-grow: ${counts[verdict]}` });
  return h("span.bar", { "aria-hidden": "true" }, verdictsIn(counts).map(part));
}

function legend(verdicts) {
  const present = report.verdicts.filter((term) => verdicts.has(term.name));
  return h(
    "p.legend",
    present.map((term) => mark(term.name)),
  );
}

const scroller = (label, content) =>
  h("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, content);

// Each heading is text or a cell. `body` is rows, or tbody elements.
function table(kind, label, headings, body) {
  const cells = headings.map((each) => (each instanceof Node ? each : h("th", { scope: "col" }, each)));
  const bodies = body[0]?.tagName === "TBODY" ? body : h("tbody", body);
  const element = h("table", { class: kind }, h("thead", h("tr", cells)), bodies);
  // On a phone some tables become lists, in which each cell names its column.
  const names = cells.map((cell) => cell.dataset.label ?? cell.textContent);
  for (const cell of element.querySelectorAll("td")) {
    cell.dataset.label = names.at(cell.cellIndex - cell.parentNode.cells.length);
  }
  return h("div.card", scroller(label, element));
}

const selectionText = (run) => `${run.tier} tier, ${counted(run.cases, "case")}`;

function linkToChanges(before, after, change) {
  return linkTo("cases", { target: [before, after].map(targetKey), change });
}

function columnHeadings(columns, name = (column) => column.family) {
  const mixed = differInCases(columns);
  return columns.map((column) => {
    const release = name(column) !== column.release && h("small", column.release);
    const selection = mixed && h("small", counted(column.run.cases, "case"));
    return h(
      "th.target",
      { scope: "col", "data-label": column.label },
      breakable(name(column)),
      release,
      selection,
    );
  });
}

function selectionCaution(columns) {
  const text = "These targets ran different selections of cases, so their counts can't be compared.";
  return differInCases(columns) && h("p.caution", text);
}

function segments(label, key, options, current) {
  const link = ([value, text], position) => {
    const href = linkToChanged({ [key]: position ? value : null });
    return h("a", { href, id: `${key}-${value}`, "aria-current": value === current && "true" }, text);
  };
  return h("div.segments", { role: "group", "aria-label": label }, options.map(link));
}

// The items on the address's page, and the links to the others.
function paged(items, params) {
  const last = Math.max(1, Math.ceil(items.length / PAGE_LENGTH));
  const page = Math.min(last, Math.max(1, parseInt(params.get("page")) || 1));
  const step = (to, text) =>
    to < 1 || to > last ? h("span") : h("a.button", { href: linkToChanged({ page: to }) }, text);
  const position = h("span", `Page ${grouped(page)} of ${grouped(last)}`);
  const pager = h(
    "nav.pager",
    { "aria-label": "Pages" },
    step(page - 1, "Previous"),
    position,
    step(page + 1, "Next"),
  );
  return [items.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH), last > 1 && pager];
}

function countLine(text, ...beside) {
  announce(text);
  return h("div.count-line", h("strong.count", text), beside);
}

function announce(text) {
  byId("announcement").textContent = text;
}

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

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard API.
    const area = document.body.appendChild(h("textarea.unseen", text));
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    return copied;
  }
}

function codeBlock(name, text, { wrap = false, shown = text } = {}) {
  const code = h("pre", { class: wrap && "wrap", tabindex: 0 }, h("code", shown));
  return h("div.code", h("div.code-title", h("span", capitalized(name)), copyButton(name, text)), code);
}

const STATUS_TAGS = {
  new: ["new", "bad"],
  fixed: ["fixed", "good"],
  changed: ["changed since", null],
  untested: ["not run since", null],
};

function findingTags(finding) {
  return [
    STATUS_TAGS[finding.status] && tag(...STATUS_TAGS[finding.status]),
    finding.note?.known_limitation && tag("known limitation"),
    finding.repeats === false && tag("didn't repeat"),
  ];
}

function findingList(findings) {
  const item = (finding) =>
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
