// Builds elements. Strings become text nodes, and are never read as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">>} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => typeof child === "string" || child instanceof Node);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Replaces an element's children. If one of its buttons had the focus, the one in its place gets it.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  element.replaceChildren(...present(children));
  buttons()[focused]?.focus({ preventScroll: true });
}

/**
 * @param {() => void} onclick
 * @param {Child[]} children
 */
export function button(onclick, ...children) {
  return make("button", { type: "button", onclick }, ...children);
}

/**
 * A button in a list, of which one is chosen.
 * @param {boolean} isChosen
 * @param {() => void} onclick
 * @param {Child[]} children
 */
export function choice(isChosen, onclick, ...children) {
  return Object.assign(button(onclick, ...children), { className: "choice", ariaPressed: String(isChosen) });
}

/**
 * @param {HTMLElement} pressed
 * @param {string} text
 */
export async function copy(pressed, text) {
  const label = (pressed.dataset.label ??= pressed.textContent ?? "");
  try {
    await navigator.clipboard.writeText(text);
    pressed.textContent = "Copied";
    setTimeout(() => (pressed.textContent = label), 1200);
  } catch {
    // Only a secure origin has a clipboard.
    prompt("Copy this:", text);
  }
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyButton(label, text) {
  const pressed = button(() => copy(pressed, text), label);
  return pressed;
}

/**
 * A refusal as `cute` prints it. The lines that point at a column must not wrap.
 * @param {string} text
 */
export function refusal(text) {
  const [message = "", ...excerpt] = text.trimEnd().split(/\n {5}\| /);
  const pointer = excerpt.length > 0 && make("span", { className: "caret" }, excerpt.join("\n"));
  return make("pre", { className: "error", role: "alert" }, message.replace(/\n {7}/g, "\n"), pointer);
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", {}, heading)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  return make("div", { className: "table" }, make("table", {}, head, ...body));
}

/** @param {Child[]} children */
export function stack(...children) {
  return make("div", { className: "stack" }, ...children);
}

/** @param {Child[]} children */
export function faint(...children) {
  return make("p", { className: "faint" }, ...children);
}
