// The catalog of atoms, and the threads of the chosen one.

import { Form } from "./address.js";
import { byId, choice, fill, make, refusal } from "./dom.js";
import { run } from "./engine.js";
import { Picture } from "./picture.js";

/** @typedef {{ instruction: string, pattern: string, example: string }} Family */

/** @type {Record<string, string>} */
const LABELS = { a: "A", b: "B", c: "C", sfa: "SFA", sfb: "SFB", shape: "(M,N,K)", group: "issued by" };

export const form = new Form("atoms");
const picture = new Picture(byId("atom-picture"));

export async function update() {
  await Promise.all([search(), inspect()]);
}

async function search() {
  /** @type {import("./engine.js").Reply<{ families?: Family[], name: string, kind: string }>} */
  const { answer, error } = await run("atoms", form.get("search").trim());
  if (!answer) return fill(byId("atom-list"), refusal(error));
  // A whole name gives that atom, and no list.
  const families = answer.families ?? [
    { instruction: answer.kind, pattern: answer.name, example: answer.name },
  ];
  const entry = (/** @type {Family} */ { instruction, pattern, example }) =>
    choice(
      example === form.get("atom"),
      () => form.set("atom", example),
      pattern,
      make("small", {}, instruction),
    );
  fill(byId("atom-list"), ...families.map(entry));
}

async function inspect() {
  /** @type {import("./engine.js").Reply<Record<string, string>>} */
  const { answer, error } = await run("atoms", form.get("atom"));
  const { name, kind, ...facts } = answer ?? {};
  if (!name) {
    fill(byId("atom-facts"));
    return picture.suspend(
      error ?? "error: several atoms have that in their names; choose one from the list",
    );
  }
  for (const label of form.element.querySelectorAll("label")) {
    if (label.dataset.kind) label.hidden = label.dataset.kind !== kind;
  }
  const rows = Object.entries(facts).flatMap(([key, value]) => [
    make("dt", {}, LABELS[key] ?? key.replaceAll("_", " ")),
    make("dd", {}, value),
  ]);
  fill(byId("atom-facts"), make("dl", { className: "facts card" }, ...rows));
  const options =
    kind === "mma" ? form.pick("warps", "permutation") : form.pick("element", "threads", "values");
  await picture.draw({ question: { operand: name, options } }, "thread");
}
