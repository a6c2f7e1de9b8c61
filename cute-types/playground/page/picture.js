// A picture's heading, its grids, and the line that tells of the cell under the pointer.

import { button, copyButton, faint, fill, make, refusal, stack } from "./dom.js";
import { ask } from "./engine.js";
import { dark, Grid } from "./grid.js";

/**
 * @typedef {{ title: string, legend: string, grids: import("./grid.js").GridData[] }} Drawing
 * @typedef {{ question: import("./engine.js").Question, overlay?: object }} Request
 */

export class Picture {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {Grid[]} */
    this.grids = [];
    this.readout = make("div", { className: "readout", role: "status" });
    this.fits = false;
    this.request = "";
    /** Cells that agree in the first of these facts that they have are outlined together. */
    this.relations = ["thread"];
    /** @type {string | undefined} */
    this.relation = undefined;

    let width = 0;
    new ResizeObserver(() => {
      if (element.clientWidth !== width) requestAnimationFrame(() => this.arrange());
      width = element.clientWidth;
    }).observe(element);
    dark.addEventListener("change", () => this.arrange());
  }

  /**
   * @param {Request} request
   * @param {string} relation
   */
  async draw(request, relation) {
    this.relations = [relation, "thread"];
    if (JSON.stringify(request) === this.request) return;
    /** @type {import("./engine.js").Reply<Drawing>} */
    const { answer, error } = await ask({ draw: request });
    if (!answer) return this.suspend(error);
    this.request = JSON.stringify(request);
    this.relation = undefined;
    this.grids = answer.grids.map((data) => new Grid(data, this));
    fill(this.readout, "Point at a cell, or reach a grid with Tab and use the arrow keys.");
    const grids = make("div", { className: "grids" }, ...this.grids.map((grid) => grid.element));
    this.element.className = "";
    fill(this.element, stack(this.heading(answer, request.question), this.readout, grids));
    this.arrange();
  }

  /**
   * Greys the last picture while there is none to draw, so that typing does not make the page jump.
   * @param {string} [error]
   */
  suspend(error) {
    this.request = "";
    this.element.className = "stale";
    const last = this.element.querySelector(":scope > .stack");
    last?.setAttribute("inert", "");
    fill(this.element, error !== undefined && refusal(error), last);
  }

  /**
   * @param {Drawing} drawing
   * @param {import("./engine.js").Question} question
   */
  heading({ title, legend }, question) {
    const fit = button(() => {
      fit.ariaPressed = String((this.fits = !this.fits));
      this.arrange();
    }, "Fit");
    Object.assign(fit, { ariaPressed: String(this.fits), title: "Shrink a large grid to show it whole" });
    const text = make("div", {}, make("strong", { className: "code" }, title), faint(legend));
    return make(
      "div",
      { className: "heading" },
      text,
      fit,
      copyButton("Copy", title),
      button(() => save(question), "Save SVG"),
    );
  }

  arrange() {
    const room = this.element.clientWidth;
    if (room === 0) return;
    for (const grid of this.grids) grid.arrange(room, this.fits, this.grids.length === 1);
    for (const grid of this.grids) grid.paint();
  }

  /**
   * @param {Grid} pointed
   * @param {number} index
   */
  point(pointed, index) {
    const facts = pointed.data.cells[index]?.facts.split(", ") ?? [];
    const related = this.relations.map((name) => facts.find((fact) => fact.startsWith(`${name} `)));
    this.relation = related.find(Boolean);
    const shown = [`coordinate ${pointed.coordinate(index)}`, ...facts].map((fact) => {
      const split = fact.lastIndexOf(" ") + 1;
      return make("span", {}, fact.slice(0, split), make("b", {}, fact.slice(split)), " ");
    });
    fill(this.readout, ...shown);
    for (const grid of this.grids) {
      grid.current = grid === pointed ? index : -1;
      grid.paint();
    }
  }

  /** @param {import("./grid.js").Cell} cell */
  isRelated(cell) {
    return this.relation !== undefined && `, ${cell.facts},`.includes(`, ${this.relation},`);
  }
}

/** @param {import("./engine.js").Question} question */
async function save(question) {
  /** @type {import("./engine.js").Reply<string>} */
  const { answer, error } = await ask({ svg: question });
  if (answer === undefined) return alert(error);
  const href = URL.createObjectURL(new Blob([answer], { type: "image/svg+xml" }));
  make("a", { href, download: "layout.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
