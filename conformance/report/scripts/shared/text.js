// Numbers, words and commands as text.

const grouped = new Intl.NumberFormat("en-US").format;
const counted = (count, noun, plural = `${noun}s`) => `${grouped(count)} ${count === 1 ? noun : plural}`;
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const typeText = (tensor) => `${tensor.dtype}[${tensor.shape.join(",")}]`;
const valuesOf = (tensor) => (tensor.values ? tensor.values.split(" ") : []);
const sizeOf = (shape) => shape.reduce((product, size) => product * size, 1);
const sameType = (first, second) => typeText(first) === typeText(second);

// Lets a long id break at its separators.
const breakable = (text, separators = /(?<=[/,:])|(?=\[)/) =>
  text.split(separators).flatMap((part) => [part, h("wbr")]);

function positionText(flat, shape) {
  const position = [];
  for (const size of [...shape].reverse()) {
    position.unshift(flat % size);
    flat = Math.floor(flat / size);
  }
  return `[${position.join(",")}]`;
}

// Floats are stored as doubles. This is the shortest text that names the same float32.
function valueText(text, dtype) {
  const value = Number(text);
  if (!dtype.includes("float") || dtype === "float64" || !value || !Number.isFinite(value)) return text;
  for (let digits = 1; digits <= 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) !== value) continue;
    if (Math.abs(value) >= 1e16) return shorter.toExponential();
    return Number.isInteger(shorter) ? shorter.toFixed(1) : String(shorter);
  }
  return text;
}

function errorText(value) {
  if (value === "inf") return "∞";
  const rounded = Number(value.toPrecision(3));
  return rounded && (rounded < 1e-3 || rounded >= 1e6) ? rounded.toExponential() : String(rounded);
}

function toleranceText(tolerance) {
  const parts = Object.entries(tolerance).map(([key, value]) => `${key}=${errorText(value)}`);
  return parts.join(", ") || "exact";
}

function shellWord(word) {
  return /^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
