// Suggested shared-memory layouts and warp layouts, with their Rust.

import { Form, link } from "./address.js";
import { byId, copyButton, faint, fill, make, refusal, stack } from "./dom.js";
import { run } from "./engine.js";

/**
 * @typedef {{ swizzle: string, expression: string, bytes: number, alignment: number, rust: string }} Tile
 * @typedef {{ layout: string, warp_tile: number[], threads: number, accumulators: number, operand_reads: number }} Warps
 * @typedef {{ remark: string, expression: string | null, rust: string | null, tmem: string | null }} Planned
 * @typedef {{ tiles: Planned[], columns: number, allocation: number | null }} Plan
 */

export const form = new Form("tiles");

export async function update() {
  await Promise.all([tiles(), warps()]);
}

/**
 * @param {string} remark
 * @param {string} rust
 * @param {HTMLElement} draw
 */
function card(remark, rust, draw) {
  const actions = make("div", { className: "chips" }, copyButton("Copy Rust", rust), draw);
  const heading = make("div", { className: "heading" }, faint(remark), actions);
  return make("div", { className: "card stack" }, heading, make("pre", {}, rust));
}

async function tiles() {
  /** @type {import("./engine.js").Reply<{ layouts: Tile[] }>} */
  const { answer, error } = await run("suggest", form.get("shape"), form.pick("element", "major", "for"));
  const describe = (/** @type {Tile} */ { swizzle, expression, bytes, alignment, rust }) => {
    const draw = link("Draw", "layouts", { sheet: `Smem = ${expression}`, ...form.pick("element") });
    return card(`Swizzle: ${swizzle}. ${bytes} bytes, aligned to ${alignment}.`, rust, draw);
  };
  fill(byId("tile-list"), answer ? stack(...answer.layouts.map(describe)) : refusal(error));
}

async function warps() {
  const atom = form.get("atom").trim();
  /** @type {import("./engine.js").Reply<{ group: string, layouts: Warps[], plan?: Plan }>} */
  const { answer, error } = await run("suggest", form.get("block"), form.pick("atom", "threads"));
  const describe = (/** @type {Warps} */ { layout, warp_tile, threads, accumulators, operand_reads }) => {
    const remark = `${threads} threads, with a ${answer?.group} tile of (${warp_tile}). Each holds ${accumulators} of C; all read ${operand_reads} of A and B.`;
    return card(
      remark,
      `type Mma = tiled_mma!(${atom}, ${layout});`,
      link("Draw", "atoms", { atom, warps: layout }),
    );
  };
  if (!answer) return fill(byId("warp-list"), refusal(error));
  fill(byId("warp-list"), stack(...(answer.plan ? planned(answer.plan) : answer.layouts.map(describe))));
}

/** @param {Plan} plan */
function planned({ tiles, columns, allocation }) {
  const cards = tiles.map(({ remark, expression, rust, tmem }) => {
    if (!expression || !rust) return faint(remark);
    return card(
      remark,
      rust,
      link("Draw", "layouts", { sheet: expression, ...(tmem && { colour: "tmem", element: tmem }) }),
    );
  });
  const verdict = allocation ? `so allocate ${allocation}` : "which no allocation holds";
  return [make("strong", {}, `These take ${columns} columns of tensor memory, ${verdict}.`), ...cards];
}
