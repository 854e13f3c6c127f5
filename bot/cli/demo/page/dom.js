// Making elements, and changing them without a flicker.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Makes `old` like `fresh`, and leaves alone whatever is the same, so that nothing flickers.
 * A changed button is replaced whole: a press that began on one card must not play another.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(holdsOthers(old) && holdsOthers(fresh) && old.nodeName === fresh.nodeName)) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  patchChildren(old, [...fresh.childNodes]);
}

/**
 * @param {Element} parent
 * @param {ChildNode[]} children
 */
export function patchChildren(parent, children) {
  const olds = [...parent.childNodes];
  for (const [index, child] of children.entries()) {
    if (olds[index]) patch(olds[index], child);
    else parent.append(child);
  }
  for (const extra of olds.slice(children.length)) extra.remove();
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
function holdsOthers(node) {
  return ["ARTICLE", "DIV"].includes(node.nodeName);
}
