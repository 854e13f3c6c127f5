export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Makes `old` like `fresh`, and leaves alone whatever is the same, so that nothing flickers.
// A changed button is replaced whole: a press that began on one card must not play another.
export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || !["ARTICLE", "DIV"].includes(old.nodeName)) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  patchChildren(old, [...fresh.childNodes]);
}

export function patchChildren(parent, children) {
  const olds = [...parent.childNodes];
  children.forEach((child, index) => (olds[index] ? patch(olds[index], child) : parent.append(child)));
  for (const extra of olds.slice(children.length)) extra.remove();
}
