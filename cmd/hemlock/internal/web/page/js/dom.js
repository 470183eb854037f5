// Builds the page's elements. Text is only ever added as text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */

/**
 * @param {Element} node
 * @param {Attributes} attributes A function is a listener, and "--name" a style variable.
 * @param {(Child | Child[])[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) /** @type {HTMLElement} */ (node).style.setProperty(name, String(value));
    else if (name.startsWith("aria-") && value !== undefined) node.setAttribute(name, String(value));
    else if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...nodes(children));
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => (child || child === 0 ? [child instanceof Node ? child : String(child)] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  furnish(node, attributes, children);
  return node;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  furnish(node, attributes, children);
  return node;
}

/** @param {(string | false | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Replaces an element's children. The keyboard's focus passes to the new control
 * with the same data-key, or else stays on the element itself.
 * @param {HTMLElement} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const held = focused instanceof HTMLElement && parent.contains(focused);
  parent.replaceChildren(...nodes(children));
  if (!held || document.activeElement === focused) return;
  const twin = parent.querySelector(`[data-key="${CSS.escape(focused.dataset.key ?? "")}"]:enabled`);
  const next = focused.isConnected && focused !== parent ? focused : twin ?? parent.querySelector("[data-first]:enabled");
  parent.tabIndex = -1;
  (next instanceof HTMLElement ? next : parent).focus({ preventScroll: true });
}
