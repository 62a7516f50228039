// Element builders. Strings always become text nodes, so nothing that a user wrote is read as markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, unknown>} Attributes */

const PROPERTIES = new Set(['value', 'checked', 'selected', 'disabled', 'hidden']);

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes `onx` is a listener, `--x` a CSS variable, and the rest are attributes.
 */
function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith('on')) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (PROPERTIES.has(name)) Reflect.set(element, name, value);
    else if (value !== false || name.startsWith('aria-')) element.setAttribute(name, String(value));
  }
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flat(2).flatMap((child) => {
    if (child === null || child === undefined || child === false) return [];
    return [typeof child === 'number' ? String(child) : child];
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes A string is the class.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  assign(element, typeof attributes === 'string' ? { class: attributes || null } : attributes);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  assign(element, attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's children. The keyboard focus moves to the new child with the same `data-key`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused && parent.contains(focused) ? focused.getAttribute('data-key') : null;
  parent.replaceChildren(...nodes(children));
  const successor = key === null ? null : parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  // Setting a number anew puts the caret after it, so that typing goes on.
  if (successor instanceof HTMLInputElement && successor.type === 'number') {
    const { value } = successor;
    successor.value = '';
    successor.value = value;
  }
}

/**
 * Makes `children` the parent's children, leaving alone those already in place so that they keep focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(' ');
