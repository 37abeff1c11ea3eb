// A tensor's values as a table, and a picture of where an answer's elements came from.

import { required } from "report/shared/data.js";
import { h, svg } from "report/shared/dom.js";
import { icon, scroller, tag, unseen } from "report/shared/parts.js";
import {
  outputText,
  positionText,
  sameType,
  sizeOf,
  typeText,
  valuesOf,
  valueText,
} from "report/shared/text.js";

/** @import { CaseDetails, Tensor } from "report/page_data.js" */

const LONGEST_TENSOR_ROW = 8;
const MOST_PICTURED = 10;
const [FROM_FILL, FROM_NOWHERE] = [-1, -2];

// The flat positions at which two tensors of one type differ.
/** @param {Tensor} first @param {Tensor} second */
export function differences(first, second) {
  if (!sameType(first, second)) return [];
  const others = valuesOf(second);
  return valuesOf(first).flatMap((value, position) => (value === others[position] ? [] : [position]));
}

/** @param {string} name @param {Tensor} tensor @param {number[]} marked @param {string} kind */
export function tensorFigure(name, tensor, marked = [], kind = "wrong") {
  const values = valuesOf(tensor);
  const dynamic = tensor.unknown_rank
    ? tag("unknown rank")
    : Boolean(tensor.dynamic?.length) && tag("dynamic");
  const remarks = [tensor.constant && tag("constant"), dynamic];
  const caption = h("figcaption", h("b", name), h("code", typeText(tensor)), remarks);
  if (!values.length) {
    return h("figure.tensor", caption, h("p.meta", sizeOf(tensor.shape) ? "Too large to show." : "Empty."));
  }
  const cell = (/** @type {number} */ position) => {
    const isMarked = marked.includes(position);
    const text = valueText(values[position], tensor.dtype);
    const attributes = { class: isMarked && kind, title: positionText(position, tensor.shape) };
    return h("td", attributes, isMarked && kind === "wrong" && [icon("diverged"), unseen("wrong: ")], text);
  };
  // A last axis of 1 would make a tall, thin table.
  const rowLength = tensor.shape.findLast((size) => size > 1) ?? 1;
  const lines = [];
  for (let start = 0; start < values.length; ) {
    const end = Math.min(start + LONGEST_TENSOR_ROW, start - (start % rowLength) + rowLength);
    const heading = h("th", { scope: "row" }, positionText(start, tensor.shape));
    const cells = Array.from({ length: end - start }, (_, offset) => cell(start + offset));
    lines.push(h("tr", values.length > end - start || start ? heading : null, cells));
    start = end;
  }
  return h("figure.tensor", caption, scroller(`Values of ${name}`, h("table", lines)));
}

// Names an element of the inputs, as in "data[1,2]".
/** @param {CaseDetails["inputs"]} inputs @param {number} source */
function sourceName(inputs, source) {
  if (source === FROM_FILL) return "fill";
  if (source === FROM_NOWHERE) return "unknown";
  for (const { name, shape } of inputs) {
    if (source < sizeOf(shape)) return name + (shape.length ? positionText(source, shape) : "");
    source -= sizeOf(shape);
  }
  return "unknown";
}

// Sources on the left, the output on the right, and a line for each element's journey.
/** @param {CaseDetails} details @param {number[]} [actualSources] */
export function sourcePicture(details, actualSources) {
  if (details.expected.kind !== "answer") return null;
  const { sources, shape, data = [] } = details.expected;
  if (!sources?.length) return null;
  const actual = actualSources ?? sources;
  const firstWrong = sources.findIndex((source, position) => source !== actual[position]);
  const start = Math.max(0, Math.min(firstWrong - 2, sources.length - MOST_PICTURED));
  const outputs = [...sources.keys()].slice(start, start + MOST_PICTURED);
  const used = [...new Set(outputs.flatMap((position) => [sources[position], actual[position]]))];
  used.sort((a, b) => Number(a < 0) - Number(b < 0) || Math.abs(a) - Math.abs(b));
  const inputs = data.map((name) => required(details.inputs.find((input) => input.name === name)));
  const sourceText = (/** @type {number} */ source) => sourceName(inputs, source);
  const outputName = (/** @type {number} */ position) => outputText(position, shape);

  const [pitch, gap] = [28, 130];
  const widthFor = (/** @type {string[]} */ texts) =>
    16 + 7.3 * Math.max(...texts.map((text) => text.length));
  const [left, right] = [widthFor(used.map(sourceText)), widthFor(outputs.map(outputName))];
  const [width, height] = [left + gap + right + 2, pitch * Math.max(used.length, outputs.length)];
  /** @param {number[]} items @param {number} item */
  const middle = (items, item) => height / 2 + pitch * (items.indexOf(item) - (items.length - 1) / 2);
  /**
   * @param {number} x @param {number} y @param {number} boxWidth
   * @param {string} text @param {string | false} [kind]
   */
  const box = (x, y, boxWidth, text, kind) =>
    svg(
      "g.box",
      { class: kind },
      svg("rect", { x: x + 1, y: y - 11, width: boxWidth, height: 22, rx: 4 }),
      svg("text", { x: x + 1 + boxWidth / 2, y: y + 4 }, text),
    );
  /** @param {number} source @param {number} position @param {string} kind */
  const wire = (source, position, kind) => {
    const [from, to, bend] = [middle(used, source), middle(outputs, position), left + gap / 2];
    const d = `M${left + 1} ${from}C${bend} ${from} ${bend} ${to} ${left + gap + 1} ${to}`;
    return svg("path.wire", { class: kind, d });
  };
  const wrong = outputs.filter((position) => sources[position] !== actual[position]);
  const sentence = (/** @type {number} */ position) =>
    `${outputName(position)} should come from ${sourceText(sources[position])}` +
    (wrong.includes(position) ? ` but came from ${sourceText(actual[position])}.` : ".");
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": outputs.map(sentence).join(" ") },
    outputs.map((position) =>
      wire(sources[position], position, wrong.includes(position) ? "missed" : "right"),
    ),
    wrong.map((position) => wire(actual[position], position, "taken")),
    used.map((source) => box(0, middle(used, source), left, sourceText(source))),
    outputs.map((each) =>
      box(left + gap, middle(outputs, each), right, outputName(each), wrong.includes(each) && "wrong"),
    ),
  );
  /** @param {string} kind @param {string} text */
  const key = (kind, text) =>
    h("span", svg("svg", { width: 26, height: 8 }, svg("path.wire", { class: kind, d: "M0 4h26" })), text);
  const keys = [key("missed", "should have come from"), key("taken", "came from")];
  const extent =
    outputs.length < sources.length && h("span.meta", `${outputs.length} of ${sources.length} elements`);
  const title = wrong.length ? "Where the elements came from" : "Where the elements come from";
  return h(
    "figure.picture",
    h("figcaption", h("b", title), extent),
    drawing,
    wrong.length > 0 && h("p.legend", keys, wrong.length < outputs.length && key("right", "right")),
  );
}
