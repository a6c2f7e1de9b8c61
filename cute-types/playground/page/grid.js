// One grid on a canvas. Only the cells in view are painted, so its size costs nothing.

import { make } from "./dom.js";

/**
 * @typedef {object} Cell
 * @property {string} label
 * @property {string} remark
 * @property {[number, number, number]} colour
 * @property {string} facts Such as "offset 5, bank 2".
 *
 * @typedef {object} GridData
 * @property {string | null} title
 * @property {[number, number]} block
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {string[]} page
 * @property {Cell[]} cells
 *
 * @typedef {object} Viewer
 * @property {(grid: Grid, index: number) => void} point
 * @property {(cell: Cell) => boolean} isRelated
 */

export const dark = matchMedia("(prefers-color-scheme: dark)");

// Lengths in pixels.
const CHARACTER = 7.5;
const HEADER = 18;
const SCROLLBAR = 18;

/** @type {Record<string, [number, number]>} */
const KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  /**
   * @param {GridData} data
   * @param {Viewer} viewer
   */
  constructor(data, viewer) {
    this.data = data;
    this.viewer = viewer;
    this.rows = data.rows.length;
    this.columns = data.columns.length;
    this.margin = String(this.rows - 1).length * CHARACTER + 6;
    this.width = this.height = 1;
    this.hasLabels = true;
    /** The index of the cell that is pointed at, or -1. */
    this.current = -1;

    this.canvas = make("canvas");
    this.extent = make("div", {}, this.canvas);
    const ariaLabel = `${data.title ?? "Grid"}, ${this.rows} by ${this.columns}. The arrow keys move between cells.`;
    this.scroller = make(
      "div",
      { className: "scroller", tabIndex: 0, role: "application", ariaLabel },
      this.extent,
    );
    this.element = make("figure", {}, data.title && make("figcaption", {}, data.title), this.scroller);

    this.scroller.onscroll = () => this.paint();
    this.scroller.onfocus = () =>
      this.current < 0 && this.scroller.matches(":focus-visible") && this.step(0, 0);
    this.canvas.onpointermove = this.canvas.onpointerdown = (event) =>
      this.pointAt(event.offsetX, event.offsetY);
    this.scroller.onkeydown = (event) => {
      const step = KEYS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.step(...step);
    };
  }

  /**
   * @param {number} room The width that it may take.
   * @param {boolean} fits Whether cells shrink, and lose their labels, to show all at once.
   * @param {boolean} isAlone Whether cells may grow.
   */
  arrange(room, fits, isAlone) {
    const longest = this.data.cells.reduce(
      (longest, cell) => Math.max(longest, cell.label.length, cell.remark.length),
      String(this.columns - 1).length,
    );
    const width = Math.ceil(Math.max(longest, 2) * CHARACTER) + 8;
    const height = this.data.cells.some((cell) => cell.remark) ? 32 : 24;
    const across = (room - this.margin - SCROLLBAR) / this.columns;
    const down = (0.72 * innerHeight - HEADER - 2) / this.rows;
    this.hasLabels = !fits || (across >= width && down >= height);
    if (this.hasLabels) {
      const side = Math.floor(Math.min(across, down, isAlone ? 48 : 32));
      [this.width, this.height] = [Math.max(width, side), Math.max(height, side)];
    } else {
      this.width = this.height = Math.max(1, Math.floor(Math.min(across, down)));
    }
    const [wide, high] = [this.margin + this.columns * this.width + 2, HEADER + this.rows * this.height + 2];
    Object.assign(this.extent.style, { width: `${wide}px`, height: `${high}px` });
    this.view = { width: Math.min(wide, room), height: Math.min(high, Math.ceil(0.72 * innerHeight)) };
    Object.assign(this.canvas.style, { width: `${this.view.width}px`, height: `${this.view.height}px` });
    this.canvas.width = this.view.width * devicePixelRatio;
    this.canvas.height = this.view.height * devicePixelRatio;
  }

  /** @param {number} column */
  x(column) {
    return this.margin + column * this.width - this.left;
  }

  /** @param {number} row */
  y(row) {
    return HEADER + row * this.height - this.top;
  }

  // A scroll bar makes the scroller smaller than the canvas, which then moves with the last pixels.
  get left() {
    return Math.min(this.scroller.scrollLeft, this.extent.offsetWidth - this.canvas.offsetWidth);
  }

  get top() {
    return Math.min(this.scroller.scrollTop, this.extent.offsetHeight - this.canvas.offsetHeight);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    const [row, column] = [
      Math.floor((y - this.y(0)) / this.height),
      Math.floor((x - this.x(0)) / this.width),
    ];
    const isInside = x >= this.margin && y >= HEADER && row < this.rows && column < this.columns;
    const index = row * this.columns + column;
    if (isInside && index !== this.current) this.viewer.point(this, index);
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  step(down, across) {
    const from = Math.max(this.current, 0);
    const row = clamp(Math.floor(from / this.columns) + down, 0, this.rows - 1);
    const column = clamp((from % this.columns) + across, 0, this.columns - 1);
    const { scroller, width, height } = this;
    scroller.scrollLeft = clamp(
      scroller.scrollLeft,
      this.margin + (column + 1) * width + 2 - scroller.clientWidth,
      column * width,
    );
    scroller.scrollTop = clamp(
      scroller.scrollTop,
      HEADER + (row + 1) * height + 2 - scroller.clientHeight,
      row * height,
    );
    this.viewer.point(this, row * this.columns + column);
  }

  /** @param {number} index */
  coordinate(index) {
    const { rows, columns, page } = this.data;
    const modes = [rows[Math.floor(index / this.columns)], columns[index % this.columns], ...page].filter(
      Boolean,
    );
    return modes.length > 1 ? `(${modes.join(",")})` : String(modes[0]);
  }

  paint() {
    const pen = this.canvas.getContext("2d");
    if (!pen || !this.view) return;
    const style = getComputedStyle(this.canvas);
    const [ink = "", faint = "", page = "", mono = ""] = ["ink", "faint", "page", "mono"].map((name) =>
      style.getPropertyValue(`--${name}`),
    );
    const { width, height, view } = this;
    const [left, top] = [this.x(0), this.y(0)];
    const rows = inView(HEADER - top, view.height, height, this.rows);
    const columns = inView(this.margin - left, view.width, width, this.columns);
    /** @param {(cell: Cell, x: number, y: number, index: number) => void} visit */
    const eachCell = (visit) => {
      for (const row of rows) {
        for (const column of columns) {
          const index = row * this.columns + column;
          visit(
            /** @type {Cell} */ (this.data.cells[index]),
            left + column * width,
            top + row * height,
            index,
          );
        }
      }
    };

    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, view.width, view.height);
    const gap = width > 5 ? 1 : 0;
    eachCell((cell, x, y) => {
      pen.fillStyle = themed(cell.colour);
      pen.fillRect(x + gap / 2, y + gap / 2, width - gap, height - gap);
    });

    Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: ink });
    if (this.hasLabels) {
      pen.font = `12px ${mono}`;
      eachCell((cell, x, y) =>
        pen.fillText(cell.label, x + width / 2, y + height / 2 + (cell.remark ? -6 : 1)),
      );
      Object.assign(pen, { font: `10px ${mono}`, globalAlpha: 0.8 });
      eachCell((cell, x, y) => pen.fillText(cell.remark, x + width / 2, y + height / 2 + 8));
      pen.globalAlpha = 1;
    }

    const [blockRows, blockColumns] = this.data.block;
    const [right, bottom] = [left + this.columns * width, top + this.rows * height];
    pen.fillStyle = faint;
    for (const row of [...rows.filter((row) => row % blockRows === 0), this.rows]) {
      pen.fillRect(left, top + row * height - 0.5, right - left, 1);
    }
    for (const column of [...columns.filter((column) => column % blockColumns === 0), this.columns]) {
      pen.fillRect(left + column * width - 0.5, top, 1, bottom - top);
    }

    pen.strokeStyle = ink;
    eachCell((cell, x, y, index) => {
      if (index !== this.current && !this.viewer.isRelated(cell)) return;
      pen.lineWidth = index === this.current ? 3 : 1.5;
      pen.strokeRect(x + 1, y + 1, width - 2, height - 2);
    });

    Object.assign(pen, { font: `10px ${mono}`, fillStyle: page });
    pen.fillRect(0, 0, view.width, HEADER - 1);
    pen.fillRect(0, 0, this.margin - 1, view.height);
    pen.fillStyle = faint;
    const spacing = (/** @type {number} */ size) => 2 ** Math.max(0, Math.ceil(Math.log2(22 / size)));
    for (const column of columns.filter((column) => column % spacing(width) === 0)) {
      pen.fillText(String(column), left + (column + 0.5) * width, HEADER / 2);
    }
    pen.textAlign = "right";
    for (const row of rows.filter((row) => row % spacing(height) === 0)) {
      pen.fillText(String(row), this.margin - 5, top + (row + 0.5) * height);
    }
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * The indices, below `count`, of cells of `size` that lie within `length` of `start`.
 * @param {number} start
 * @param {number} length
 * @param {number} size
 * @param {number} count
 */
function inView(start, length, size, count) {
  const first = Math.max(0, Math.floor(start / size));
  return Array.from(
    { length: Math.min(count - first, Math.ceil(length / size) + 1) },
    (_, index) => first + index,
  );
}

/**
 * The tool's colours are light. In the dark their lightness is inverted, and their hue kept.
 * @param {[number, number, number]} colour
 */
function themed(colour) {
  if (!dark.matches) return `rgb(${colour.join()})`;
  const shift = 255 - Math.max(...colour) - Math.min(...colour);
  return `rgb(${colour.map((channel) => 34 + 0.95 * (channel + shift)).join()})`;
}
