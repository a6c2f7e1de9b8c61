// A compiler's error, with its types in the notation.

import { Form } from "./address.js";
import { byId, fill, make, refusal } from "./dom.js";
import { ask } from "./engine.js";

export const form = new Form("errors");

export async function update() {
  /** @type {import("./engine.js").Reply<string>} */
  const { answer, error } = await ask({ rewrite: form.get("output") });
  fill(byId("rewritten"), error === undefined ? make("pre", { className: "card" }, answer) : refusal(error));
}
