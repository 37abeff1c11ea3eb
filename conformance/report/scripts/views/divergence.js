import { accountOf, detailsOf, facetOf, outcomeOf, report } from "report/shared/data.js";
import { h } from "report/shared/dom.js";
import {
  caseHeading,
  columnHeadings,
  countLine,
  mark,
  nothing,
  paged,
  segments,
  table,
  untested,
} from "report/shared/parts.js";
import { resultTest, selectedColumns, selectedRows } from "report/shared/selection.js";
import { differences } from "report/shared/tensors.js";
import { counted, grouped, outputText, sameType, typeText, valuesOf, valueText } from "report/shared/text.js";

/** @import { Tensor } from "report/page_data.js" */
/** @import { Column, OutcomeTest } from "report/shared/data.js" */
/** @import { Content } from "report/shared/dom.js" */

/** @type {["defined" | "undefined" | "unsupported", string][]} */
const DIVERGENCE_SCOPES = [
  ["defined", "Defined behaviour"],
  ["undefined", "Undefined behaviour"],
  ["unsupported", "Gaps in support"],
];

/** @param {URLSearchParams} params */
export async function divergenceView(params) {
  const [columns, accepts] = [selectedColumns(params), resultTest(params)];
  const byScope = Map.groupBy(selectedRows(params), (row) => divergenceScope(row, columns, accepts));
  const [scope] = DIVERGENCE_SCOPES.find(([name]) => name === params.get("scope")) ?? DIVERGENCE_SCOPES[0];
  const scopes = DIVERGENCE_SCOPES.map(([name, text]) => [
    name,
    `${text} (${grouped(byScope.get(name)?.length ?? 0)})`,
  ]);
  const rows = byScope.get(scope) ?? [];
  const [shown, pager] = paged(rows, params);
  const lines = await Promise.all(shown.map((row) => divergenceRow(row, columns)));
  const none =
    columns.length < 2 ? "It takes two targets to disagree." : "The targets agree on all of these cases.";
  const headings = ["Case", "Oracle", ...columnHeadings(columns)];
  return {
    title: "Divergence",
    intro:
      "The cases on which targets disagree, at the first element that differs. The oracle says who is right.",
    body: [
      countLine(counted(rows.length, "case"), segments("Kind of disagreement", "scope", scopes, scope)),
      rows.length ? table("cases", "Answers by target", headings, lines) : nothing(none),
      pager,
    ],
  };
}

// Null where the targets agree. One that lacks the op differs from the others only by a gap in support.
/** @param {number} row @param {Column[]} columns @param {OutcomeTest} accepts */
function divergenceScope(row, columns, accepts) {
  let first = null;
  let hasGap = false;
  for (const column of columns) {
    const outcome = outcomeOf(column, row);
    if (!outcome || !accepts(outcome) || outcome.answer === null) continue;
    if (outcome.verdict === "unsupported") hasGap = true;
    else if (first === null) first = outcome.answer;
    else if (first !== outcome.answer)
      return facetOf("expected", row) === "undefined" ? "undefined" : "defined";
  }
  return hasGap && first !== null ? "unsupported" : null;
}

/** @param {number} row @param {Column[]} columns */
async function divergenceRow(row, columns) {
  const details = await detailsOf(row);
  const expected = details.expected.kind === "answer" ? details.expected : null;
  const answers = columns.flatMap((column) => accountOf(details, column).actual ?? []);
  const reference = expected ?? answers[0];
  const differing = answers.flatMap((answer) => differences(reference, answer).slice(0, 1));
  const position = differing.length ? Math.min(...differing) : null;
  const answerText = (/** @type {Tensor} */ tensor) =>
    position !== null && sameType(tensor, reference)
      ? valueText(valuesOf(tensor)[position], tensor.dtype)
      : typeText(tensor);
  const place = position !== null && outputText(position, reference.shape);
  const oracle = expected
    ? h("code", answerText(expected))
    : details.expected.kind === "reject"
      ? "must be refused"
      : "undefined";
  const cell = (/** @type {Column} */ column) => {
    const outcome = outcomeOf(column, row);
    if (!outcome) return untested();
    const account = accountOf(details, column);
    const { verdict } = outcome;
    const answer = account.actual ?? (verdict === "pass" && expected);
    // An answer may go wrong in another element, or be too large to be stored.
    const looksRight = account.actual && expected && answerText(account.actual) === answerText(expected);
    /** @type {Content} */
    let said = verdict === "undefined" ? "died or hung" : outcome.cause;
    if (answer && !looksRight) said = h("code", answerText(answer));
    else if (account.stage) said = "refused";
    const isTinted = report.terms[verdict].fails && verdict !== "unsupported";
    return h(
      isTinted ? "td.tinted" : "td",
      { class: isTinted && verdict, title: account.detail },
      outcome.answer !== null && h("span", said),
      h("small", mark(verdict)),
    );
  };
  return h("tr", caseHeading(row), h("td.oracle", oracle, h("small", place)), columns.map(cell));
}
