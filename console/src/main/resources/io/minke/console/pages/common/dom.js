// Makes and updates elements. Text only ever becomes text nodes, so nothing here can be markup.

/**
 * @typedef {Node | string | number | null | undefined | false} Leaf
 * @typedef {Leaf | Leaf[] | Leaf[][]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes A function is a handler, such as onclick. False leaves an attribute out.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {<T extends Element>(made: T, attributes: Attributes, children: Child[]) => T} */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Object.assign(made, { [name]: value });
    } else if (value !== false && value !== null && value !== undefined) {
      made.setAttribute(name, value === true ? "" : String(value));
    }
  }
  made.append(...nodesOf(children));
  return made;
}

/** @type {(children: Child[]) => Node[]} */
const nodesOf = (children) =>
  children
    .flat(2)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/**
 * Gives an element these children by changing those that it has, which keeps the focus, the selection and what is
 * scrolled or unfolded. An element with the attribute data-kept is put in as it is.
 *
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const wanted = nodesOf(children);
  wanted.forEach((next, index) => {
    const now = parent.childNodes[index];
    if (!now) {
      parent.append(next);
    } else if (now === next) {
      return;
    } else if (now.nodeName !== next.nodeName || isKept(now) || isKept(next)) {
      now.replaceWith(next);
    } else if (now instanceof Element && next instanceof Element) {
      copyAttributes(next, now);
      patch(now, [...next.childNodes]);
    } else if (now.nodeValue !== next.nodeValue) {
      now.nodeValue = next.nodeValue;
    }
  });
  [...parent.childNodes].slice(wanted.length).forEach((extra) => extra.remove());
}

/** @type {(node: Node) => boolean} */
const isKept = (node) => node instanceof Element && node.hasAttribute("data-kept");

/** @type {(from: Element, to: Element) => void} */
function copyAttributes(from, to) {
  for (const name of new Set([...to.getAttributeNames(), ...from.getAttributeNames()])) {
    const value = from.getAttribute(name);
    if (name === "style") {
      // The page's policy refuses the attribute, and allows the property.
      /** @type {HTMLElement} */ (to).style.cssText = value ?? "";
    } else if (name !== "open" && value !== to.getAttribute(name)) {
      value === null ? to.removeAttribute(name) : to.setAttribute(name, value);
    }
  }
  for (const handler of ["onclick", "onchange"]) {
    Reflect.set(to, handler, Reflect.get(from, handler));
  }
}

/** @type {(name: string, type: string, parts: string[]) => void} */
export function download(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
