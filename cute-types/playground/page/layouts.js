// The sheet of named lines, and the picture and the steps of the chosen one.

import { Form, link } from "./address.js";
import { byId, choice, fill, make, refusal, stack } from "./dom.js";
import { ask, run } from "./engine.js";
import { Picture } from "./picture.js";

/**
 * @typedef {object} Entry
 * @property {number} line
 * @property {string | null} name
 * @property {string} expression
 * @property {string | null} result
 * @property {string | null} error
 * @property {"offsets" | "threads" | "decode" | null} use_for
 *
 * @typedef {{ step: string, steps?: Step[], result?: string, fails?: string }} Step
 */

export const form = new Form("layouts");
const sheet = /** @type {HTMLTextAreaElement} */ (form.field("sheet"));
const picture = new Picture(byId("layout-picture"));

for (const event of ["input", "keyup", "pointerup"]) {
  sheet.addEventListener(event, () => {
    const line = String(sheet.value.slice(0, sheet.selectionStart).split("\n").length);
    if (line !== form.get("line")) form.set("line", line);
  });
}

/** @param {string} name */
export function insertCall(name) {
  const selected = sheet.value.slice(sheet.selectionStart, sheet.selectionEnd);
  sheet.setRangeText(`${name}(${selected})`, sheet.selectionStart, sheet.selectionEnd, "end");
  sheet.selectionEnd -= 1;
  sheet.focus();
  sheet.dispatchEvent(new Event("input", { bubbles: true }));
}

export async function update() {
  for (const label of form.element.querySelectorAll("label")) {
    if (label.dataset.colour) label.hidden = label.dataset.colour !== form.get("colour");
  }
  /** @type {import("./engine.js").Reply<{ entries: Entry[], threads: Entry }>} */
  const { answer, error } = await ask({ sheet: form.pick("sheet", "threads") });
  if (!answer) {
    fill(byId("results"), refusal(error));
    return picture.suspend();
  }
  const { entries, threads } = answer;
  byId("role").hidden = threads.use_for !== "threads";

  const isDrawn = (/** @type {Entry} */ entry) => entry.use_for === "offsets" || entry.use_for === "threads";
  const line = Number(form.get("line")) || Infinity;
  const above = entries.filter((entry) => entry.line < line);
  const chosen = (line === Infinity && entries.find((entry) => entry.error)) || above.at(-1) || entries[0];
  fill(byId("results"), ...entries.map((entry) => result(entry, entry === chosen)));

  // A number has no picture, so the layout above it stays in view.
  const drawn =
    chosen && !chosen.error && entries.findLast((entry) => entry.line <= chosen.line && isDrawn(entry));
  await Promise.all([explain(chosen), drawn ? draw(drawn, threads) : picture.suspend()]);
}

/**
 * @param {Entry} entry
 * @param {boolean} isChosen
 */
function result({ line, name, expression, result, error }, isChosen) {
  const call = expression.match(/^\w+(?=\()/)?.[0];
  const label = make("span", { className: "faint" }, name ? `${name} = ` : call && `${call}(…) = `);
  const value = result ?? make("span", { className: "fault" }, error?.split("\n")[0]);
  return choice(isChosen, () => form.set("line", String(line + 1)), label, value);
}

/**
 * @param {Entry} entry
 * @param {Entry} threads
 */
function draw({ expression: operand, use_for }, threads) {
  const colour = form.get("colour");
  if (use_for === "threads") return picture.draw({ question: { operand, options: {} } }, "thread");
  /** @type {Record<string, Record<string, string>>} */
  const options = {
    bank: { banks: form.get("element") },
    tile: form.pick("tile"),
    tv: form.pick("tv"),
    tmem: { tmem: form.get("element") },
  };
  const overlay = {
    ...form.pick("element", "role"),
    threads: threads.expression,
    colour_by_thread: colour === "thread",
  };
  return picture.draw({ question: { operand, options: options[colour] ?? {} }, overlay }, colour);
}

/** @param {Entry | undefined} entry */
async function explain(entry) {
  if (!entry) return fill(byId("steps"));
  /** @type {import("./engine.js").Reply<{ steps: Step[] }>} */
  const { answer } = await run("explain", entry.expression);
  const steps = answer?.steps ?? [];
  const decode =
    entry.use_for === "decode" && link("Decode it", "descriptors", { number: entry.result ?? "" });
  const working = steps.length > 0 && make("div", { className: "card code" }, list(steps));
  fill(
    byId("steps"),
    stack(entry.error && refusal(entry.error), decode, working && make("h2", {}, "Steps"), working),
  );
}

/**
 * @param {Step[]} steps
 * @returns {HTMLElement}
 */
function list(steps) {
  const item = (/** @type {Step} */ { step, steps, result, fails }) =>
    make(
      "li",
      { className: steps || result || fails ? "" : "faint" },
      step,
      steps ? list(steps) : " ",
      result && make("b", {}, `= ${result}`),
      fails && make("div", { className: "fault" }, `fails: ${fails}`),
    );
  return make("ul", { className: "steps" }, ...steps.map(item));
}
