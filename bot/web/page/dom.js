// Making elements, and changing them without disturbing a finger or the focus.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes False leaves one out.
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * Makes a button. Its `key` says what it does, so that its replacement can take over its focus.
 * @param {string} key
 * @param {string} kind Its classes.
 * @param {(event: MouseEvent) => void} onClick
 * @param {Child[]} children
 */
export function button(key, kind, onClick, ...children) {
  const element = make("button", { type: "button", class: kind, "data-key": key }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Gives an element these children, and leaves in place each that is already the same.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = /** @type {HTMLElement | null} */ (parent.querySelector(":focus"));
  const [olds, news] = [[...parent.childNodes], present(children)];
  news.forEach((child, at) => {
    if (!olds[at]) parent.append(child);
    else if (typeof child === "string" || !olds[at].isEqualNode(child)) olds[at].replaceWith(child);
  });
  for (const extra of olds.slice(news.length)) extra.remove();
  if (focused && !focused.isConnected) {
    all(parent, "[data-key]")
      .find((each) => each.dataset.key === focused.dataset.key)
      ?.focus();
  }
}

/** @param {HTMLElement} element */
export function overflows(element) {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = element;
  return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
}

/**
 * Joins the names whose values hold, for a class attribute.
 * @param {Record<string, unknown>} names
 */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}
