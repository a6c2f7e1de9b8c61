// A descriptor's bits, its fields, and what they mean.

import { Form, link } from "./address.js";
import { byId, faint, fill, make, refusal, table } from "./dom.js";
import { run } from "./engine.js";

/**
 * @typedef {{ name: string, bits: string, value: number, meaning: string }} Field
 * @typedef {{ assuming: string, result?: string, error?: string, overlaps?: boolean }} Reading
 * @typedef {{ found: Field, intended: Field, harmless: string | null }} Difference
 * @typedef {{ intended: string, part?: string, agrees: boolean, differences: Difference[] }} Comparison
 * @typedef {{ descriptor: string, format: string, fields: Field[], readings: Reading[], comparison?: Comparison }} Decoded
 */

export const form = new Form("descriptors");

export async function update() {
  const options = form.pick("as", "element", "major", "rows", "tile", "kind", "expect");
  /** @type {import("./engine.js").Reply<Decoded>} */
  const { answer, error } = await run("decode", form.get("number"), options);
  if (!answer) return fill(byId("decoded"), refusal(error));
  const { descriptor, format, fields, readings, comparison } = answer;
  const name = [...form.element.querySelectorAll("option")].find((option) => option.value === format)?.text;
  const rows = fields.map((field, index) => [
    tinted(make("span", {}, field.bits), index),
    field.name,
    described(field),
  ]);
  fill(
    byId("decoded"),
    make("h2", {}, make("code", {}, descriptor), ` read as ${name ?? format}`),
    bits(answer),
    comparison && compare(comparison),
    table(["bits", "field", "value"], rows),
    ...readings.map(reading),
  );
}

/** @param {Field} field */
function described({ value, meaning }) {
  return meaning ? `${value} (${meaning})` : String(value);
}

/**
 * @param {HTMLElement} element
 * @param {number} index
 */
function tinted(element, index) {
  element.dataset.hue = "";
  element.style.setProperty("--hue", `hsl(${210 + 137.5 * index} 85% 55%)`);
  return element;
}

/**
 * The bits from the highest down, in a run for each field and for each gap between fields.
 * @param {Decoded} decoded
 */
function bits({ descriptor, fields, comparison }) {
  const width = 4 * (descriptor.length - "0x".length);
  const digits = BigInt(descriptor).toString(2).padStart(width, "0");
  /** @param {number} bit */
  const fieldAt = (bit) =>
    fields.findIndex((field) => {
      const [low = 0, high = low] = field.bits.split("-").map(Number);
      return low <= bit && bit <= high;
    });
  const runs = [];
  for (let high = width - 1, low = high; high >= 0; high = --low) {
    const index = fieldAt(high);
    while (low > 0 && fieldAt(low - 1) === index) low--;
    const name = fields[index]?.name;
    const run = make(
      "span",
      { className: "run", title: name ?? "unused" },
      digits.slice(width - 1 - high, width - low),
    );
    const differs = comparison?.differences.some(({ found, harmless }) => found.name === name && !harmless);
    run.classList.toggle("differs", Boolean(differs));
    runs.push(
      make("span", {}, make("span", { className: "range" }, String(high)), name ? tinted(run, index) : run),
    );
  }
  return make("div", { className: "bits", role: "img", ariaLabel: `In binary, ${digits}` }, ...runs);
}

/** @param {Reading} reading */
function reading({ assuming, result, error, overlaps }) {
  return make(
    "div",
    { className: "card" },
    faint(assuming, overlaps && ", whose elements overlap"),
    result && make("code", {}, link(result, "layouts", { sheet: result })),
    error && make("p", { className: "fault" }, `not legal: ${error}`),
  );
}

/** @param {Comparison} comparison */
function compare({ intended, part, agrees, differences }) {
  const verdict = `It ${agrees ? "agrees with" : "differs from"} the intended ${intended}${part ? ` (${part})` : ""}`;
  const rows = differences.map(({ found, intended, harmless }) => [
    found.name,
    described(found),
    described(intended),
    harmless && `harmless: ${harmless}`,
  ]);
  const heading = make("strong", { className: agrees ? "good" : "fault" }, verdict);
  return make(
    "div",
    { className: "card" },
    heading,
    rows.length > 0 && table(["field", "found", "intended", ""], rows),
  );
}
