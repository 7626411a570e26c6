// Builds the page. Strings become text nodes, so nothing a user wrote is ever read as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** @param {string} className @param {Child[]} children */
export const box = (className, ...children) => h("div", { className }, ...children);

/** @param {Child[]} children */
export const hint = (...children) => h("p", { className: "hint" }, ...children);

/** @param {string} title @param {Child[]} children */
export const panel = (title, ...children) => h("section", {}, h("h2", {}, title), ...children);

/** @param {Node} picture @param {Child[]} caption */
export const figure = (picture, ...caption) =>
  h("figure", {}, picture, h("figcaption", {}, ...caption));

/** @param {string} name @param {HTMLElement} control */
export const field = (name, control) => h("label", {}, h("span", {}, name), control);

/** @param {[value: string, name: string][]} options @param {string} [chosen] */
export const select = (options, chosen) =>
  h(
    "select",
    {},
    ...options.map(([value, name]) => new Option(name, value, false, value === chosen)),
  );

/** @param {[string, string][]} pairs */
export const facts = (pairs) =>
  h("dl", {}, ...pairs.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));

/** Keeps a right-to-left label from reordering the words around it. @param {string} [label] */
export const labelText = (label) =>
  label === undefined ? h("i", {}, "no label") : h("bdi", {}, label);

/** @param {number} amount @param {string} noun */
export const count = (amount, noun) =>
  `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} fraction */
export const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`;
