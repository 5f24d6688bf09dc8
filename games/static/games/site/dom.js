// Building and updating elements. Text always goes in as text.

const SVG = "http://www.w3.org/2000/svg";
const drawnFrom = new WeakMap();
const keyOf = new WeakMap();

export const byId = (id) => document.getElementById(id);

/** `html("p.note", {id}, ...children)`. The attributes may be left out. */
export function html(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return furnish(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return furnish(document.createElementNS(SVG, tag), classes, rest);
}

/** Sets attributes, and removes those that are null or undefined. */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

export function setText(element, text) {
  if (element.textContent === text) return;
  // Rewriting a lone text node spares the browser a new one to style.
  const { firstChild, lastChild } = element;
  if (text && firstChild === lastChild && firstChild instanceof Text) firstChild.data = text;
  else element.textContent = text;
}

/** Refills `element` only when `data` differs from last time, so that nothing flickers. */
export function refill(element, data, build) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  element.replaceChildren(...present([build()]));
}

/** One child an item. A child whose key stays is never taken out, so it keeps the focus. */
export function reconcile(parent, items, { key, create, update }) {
  const old = new Map([...parent.children].map((child) => [keyOf.get(child), child]));
  const keys = items.map(key);
  for (const [name, child] of old) if (!keys.includes(name)) child.remove();
  items.forEach((item, index) => {
    const child = old.get(keys[index]) ?? create(item, index);
    keyOf.set(child, keys[index]);
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
    update?.(child, item, index);
  });
}

export function loadStyles(href) {
  return new Promise((onload, onerror) => {
    document.head.append(html("link", { rel: "stylesheet", href, onload, onerror }));
  });
}

function furnish(element, classes, rest) {
  if (classes.length) element.classList.add(...classes);
  if (rest[0]?.constructor === Object) setAttributes(element, rest.shift());
  element.append(...present(rest));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
