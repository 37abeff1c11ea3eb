// Building elements. Text only ever enters the page as a text node or an attribute's value.
// All scripts are joined into one module: shared/, then views/, then main.js.

function h(tag, ...content) {
  const [name, ...classes] = tag.split(".");
  return furnish(document.createElement(name), classes, content);
}

function svg(tag, ...content) {
  const [name, ...classes] = tag.split(".");
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", name), classes, content);
}

// Content is nodes, text, lists of them and plain objects of attributes. False, null and "" are left out.
function furnish(element, classes, content) {
  if (classes.length) element.classList.add(...classes);
  for (const item of content.flat(Infinity)) {
    if (item == null || item === false || item === "") continue;
    if (item.constructor === Object) setAttributes(element, item);
    else element.append(item);
  }
  return element;
}

function setAttributes(element, attributes) {
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "class") element.classList.add(value);
    else element.setAttribute(key, value === true ? "" : value);
  }
}

function refill(element, ...content) {
  element.replaceChildren();
  furnish(element, [], content);
}

const byId = (id) => document.getElementById(id);
