// Building elements. Text only ever enters the page as a text node or an attribute's value.

/** @typedef {false | null | undefined} Absent */
/** @typedef {Record<string, string | number | EventListener | Absent>} Attributes */
// No numbers, so that the type check catches a `count && ...` that would show a 0.
/** @typedef {Node | string | Attributes | Absent | ContentList} Content */
/** @typedef {Content[]} ContentList */

// An HTML element, from its name and classes: "td.tinted".
/** @param {string} tag @param {Content[]} content */
export function h(tag, ...content) {
  const [name, ...classes] = tag.split(".");
  return furnish(document.createElement(name), classes, content);
}

/** @param {string} tag @param {Content[]} content */
export function svg(tag, ...content) {
  const [name, ...classes] = tag.split(".");
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", name), classes, content);
}

/** @type {<Kind extends Element>(element: Kind, classes: string[], content: Content[]) => Kind} */
export function furnish(element, classes, content) {
  if (classes.length) element.classList.add(...classes);
  for (const item of content) {
    if (!item) continue;
    if (typeof item === "string" || item instanceof Node) element.append(item);
    else if (Array.isArray(item)) furnish(element, [], item);
    else setAttributes(element, item);
  }
  return element;
}

/** @param {Element} element @param {Attributes} attributes */
function setAttributes(element, attributes) {
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (typeof value === "function") element.addEventListener(key.slice("on".length), value);
    else if (key === "class") element.classList.add(String(value));
    else element.setAttribute(key, String(value));
  }
}

/** @param {string} id @param {Content[]} content */
export function refill(id, ...content) {
  byId(id).replaceChildren();
  furnish(byId(id), [], content);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}
