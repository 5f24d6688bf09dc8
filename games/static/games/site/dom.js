// Finding, building and updating elements. Text always goes in as text.

/** @typedef {Node | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | (() => unknown)>} Attributes */

/**
 * The kind of element that a selector such as "button.small" makes.
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? ElementOf<Tag>
 *   : S extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[S] : HTMLElement} ElementOf
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();
/** @type {WeakMap<Element, unknown>} */
const keyOf = new WeakMap();

/**
 * Returns a value that cannot be missing here, and fails at once if it is.
 * @template T
 * @param {T | null | undefined} value
 */
export function required(value) {
  if (value === null || value === undefined) throw new TypeError("A required value is missing");
  return value;
}

/**
 * Returns an element that the page must have, and fails at once if it is missing or of another kind.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function find(root, selector, kind) {
  return checked(root.querySelector(selector), selector, kind);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export const byId = (id, kind) => find(document, `#${id}`, kind);

/**
 * Lists the elements that match a selector, and fails at once if one is of another kind.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [kind]
 */
export function findAll(root, selector, kind) {
  return Array.from(root.querySelectorAll(selector), (element) => checked(element, selector, kind));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {Element | null} element
 * @param {string} selector
 * @param {new () => T} [kind]
 */
function checked(element, selector, kind) {
  if (element instanceof (kind ?? HTMLElement)) return /** @type {T} */ (element);
  throw new TypeError(`${selector} is no ${(kind ?? HTMLElement).name} of this page`);
}

/**
 * Returns the nearest element around an event's target that matches a selector, if there is one.
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * Builds an element, as in `html("p.note", {id}, ...children)`. The attributes may be left out.
 * @template {string} S
 * @param {S} selector
 * @param {...(Attributes | Child)} rest
 */
export function html(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return /** @type {ElementOf<S>} */ (build(document.createElement(tag), classes, rest));
}

/** @param {string} selector @param {...(Attributes | Child)} rest */
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, rest);
}

/**
 * Sets attributes, and removes those that are null or undefined. A function listens to its event.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent === text) return;
  // Rewriting a lone text node spares the browser a new one to style.
  const { firstChild, lastChild } = element;
  if (text && firstChild === lastChild && firstChild instanceof Text) firstChild.data = text;
  else element.textContent = text;
}

/** @param {Element} element @param {...Child} children */
export function setChildren(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * Refills `element` only when `data` differs from last time, so that nothing flickers.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child} content
 */
export function refill(element, data, content) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  setChildren(element, content());
}

/**
 * Keeps one child for each item. A child whose key stays is never taken out, so it keeps the focus.
 * @template Item
 * @template {Element} E
 * @param {Element} parent
 * @param {Item[]} items
 * @param {object} how
 * @param {(item: Item, index: number) => unknown} how.key
 * @param {(item: Item) => E} how.create
 * @param {(child: E, item: Item, index: number) => void} how.update
 */
export function reconcile(parent, items, { key, create, update }) {
  const children = /** @type {E[]} */ ([...parent.children]);
  const old = new Map(children.map((child) => [keyOf.get(child), child]));
  const keys = items.map(key);
  for (const [name, child] of old) if (!keys.includes(name)) child.remove();
  items.forEach((item, index) => {
    const child = old.get(keys[index]) ?? create(item);
    keyOf.set(child, keys[index]);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    update(child, item, index);
  });
}

/** @param {URL} address @returns {Promise<unknown>} */
export function loadStyles(address) {
  const link = html("link", { rel: "stylesheet", href: address.href });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {string[]} classes
 * @param {(Attributes | Child)[]} parts
 */
function build(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  for (const part of parts) {
    if (areAttributes(part)) setAttributes(element, part);
    else element.append(...nodesOf(part));
  }
  return element;
}

/** @param {Attributes | Child} part @returns {part is Attributes} */
const areAttributes = (part) => part?.constructor === Object;

/**
 * Leaves out what a failed condition gives, as in `count > 0 && html(...)`.
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [String(child)] : [];
}
