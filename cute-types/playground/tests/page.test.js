// Drives the built page in Chromium, through each of its jobs.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { chromium } from "playwright-core";

const SITE = new URL("../../../target/playground/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const MMA = "SM80_16x8x16_F32F16F16F32_TN";

const server = createServer(async (request, response) => {
  const name = basename(request.url) || "index.html";
  const body = await readFile(new URL(name, SITE)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, {
    "content-type": TYPES[extname(name)] ?? "application/octet-stream",
  });
  response.end(body);
});
let browser, origin, page, complaints;

before(async () => {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "put chromium on the PATH, or name it in CHROMIUM");
  browser = await chromium.launch({ executablePath });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  origin = `http://127.0.0.1:${server.address().port}`;
});

after(async () => {
  await browser?.close();
  server.close();
});

afterEach(async () => {
  await page.context().close();
  assert.deepEqual(complaints, []);
});

async function open(view = "", fields = {}, options = {}) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(60_000);
  page = await context.newPage();
  complaints = [];
  context.on("request", (request) => request.url().includes(origin) || complaints.push(request.url()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(`${origin}/#${view}?${new URLSearchParams(fields)}`);
  await settled();
}

const settled = () => page.waitForSelector("body[aria-busy=false]");
const shown = (selector) => page.locator(`form:not([hidden]) ${selector}`);
const text = async (selector) => (await page.locator(selector).allTextContents()).join("\n");
const readout = async () => (await shown(".readout").textContent()).trim();
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

async function type(name, value) {
  await shown(`[name=${name}]`).fill(value);
  await settled();
}

async function follow(link) {
  const changed = page.evaluate(
    () => new Promise((resolve) => addEventListener("hashchange", () => resolve())),
  );
  await link.click();
  await changed;
  await settled();
}

/** Goes to a cell of a grid by keyboard, and returns what the page tells of it. */
async function cell(grid, row, column) {
  await page.keyboard.press("Shift");
  await shown(".scroller").nth(grid).focus();
  for (let step = 0; step < row + column; step++)
    await page.keyboard.press(step < row ? "ArrowDown" : "ArrowRight");
  return readout();
}

test("it evaluates, draws and explains named lines as one types", async () => {
  await open();
  await type("sheet", "A = (10,2):(16,4)\n// a remark\nauto B = make_layout(\n  (3,4), (1,5));\n");
  await page.keyboard.type("composition(A, B)");
  await settled();
  assert.match(await text("#results [aria-pressed=true]"), /= \(3,\(2,2\)\):\(16,\(80,4\)\)$/);
  assert.match(await text("#steps"), /composition\(\(10,2\):\(16,4\), \(3,4\):\(1,5\)\)/);
  assert.equal(await cell(0, 1, 3), "coordinate (1,(1,1)) offset 100 bank 4 thread 1");

  await page.locator("#results button").first().click();
  await settled();
  assert.equal(await text("#layout-picture strong"), "(10,2):(16,4)");
});

test("a name may be one of the notation's words", async () => {
  const sheet = "K = 16\nE = f16\nW = Swizzle<3,3,3>\nA = W o (128,K):(64,1)\numma_desc(A, E, K)";
  await open("layouts", { sheet });
  await follow(page.getByRole("link", { name: "Decode it" }));
  assert.match(await text("#decoded h2"), /0x4000404000010000 read as UMMA/);
});

test("pointing at a cell tells its coordinate, offset, bank and thread", async () => {
  const sheet = `Mma = tiled_mma(${MMA})\nSw<3,3,3> o (16,64):(64,1)`;
  await open("layouts", { sheet, element: "f16", threads: "Mma" });
  // In the PTX ISA, lane 4·row + column/2 holds an accumulator.
  assert.equal(await cell(1, 1, 3), "coordinate (1,3) offset 75 bank 5 thread 5");

  await type("sheet", `Mma = tiled_mma(${MMA})\npartition_C(Mma, (16,8):(8,1), 5)`);
  assert.match(await cell(0, 1, 0), /offset 11 bank 5/);

  await type("threads", "(2,2):(2,1)");
  await type("sheet", "(2,2):(1,8)");
  const canvas = shown("canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.hover({ position: { x: width - 10, y: height - 10 } });
  assert.equal(await readout(), "coordinate (1,1) offset 9 bank 4 thread 3");
});

test("every example answers, and only the one that should is refused", async () => {
  await open();
  for (const [view, list] of [
    ["Layouts", "#layout-examples a"],
    ["Descriptors", "#descriptor-examples a"],
  ]) {
    await page.getByRole("link", { name: view }).click();
    for (const example of await page.locator(list).all()) {
      await follow(example);
      const name = await example.textContent();
      assert.equal(await shown(".error").count(), Number(name.includes("C++")), name);
      if (view === "Layouts") assert.equal(await shown(".stale").count(), Number(name.includes("C++")), name);
    }
  }
});

test("atoms are searched and drawn", async () => {
  await open("atoms");
  assert.equal(await cell(2, 9, 3), "coordinate (9,3) thread 5 value 3");
  await type("search", "ldmatrix x4");
  await page.locator("#atom-list button", { hasText: "SM75_U32x4_LDSM_N" }).click();
  await settled();
  assert.deepEqual(await shown("figcaption").allTextContents(), ["source", "destination"]);
  await type("search", "no such thing");
  assert.match(await text("#atom-list .error"), /^error: /);
});

test("a descriptor shows its bit fields and what differs", async () => {
  await open("descriptors", { number: "0x4000402000010000", element: "f16" });
  assert.equal(BigInt(`0b${(await text(".run")).replaceAll("\n", "")}`), 0x4000402000010000n);
  await type("tile", "Sw<3,3,3> o (128,16):(64,1)");
  assert.equal(await page.locator(".run.differs").getAttribute("title"), "stride byte offset");
  assert.match(await text("#decoded"), /differs from the intended 0x4000404000010000/);
});

test("suggestions come with Rust to copy, and can be drawn", async () => {
  await open("tiles", { shape: "(128,32)", threads: "128" });
  await page.locator("#tile-list button").first().click();
  assert.equal(
    await clipboard(),
    "type Smem = layout!(tile_to_shape(Sw<2,3,3> o 0 o (8,32):(32,1), (128,32)));",
  );
  await page.locator("#warp-list button").first().click();
  assert.equal(await clipboard(), `type Mma = tiled_mma!(${MMA}, (2,2,1):(2,1,0));`);

  await follow(page.locator("#tile-list a").first());
  const download = page.waitForEvent("download");
  await shown("button:text('Save SVG')").click();
  assert.match(await readFile(await (await download).path(), "utf8"), /^<svg.*Sw&lt;2,3,3&gt;/s);
});

test("a tcgen05 atom gets its tiles, which are drawn in tensor memory", async () => {
  await open("tiles", { block: "(64,16,64)", atom: "SM100_MMA_F16BF16_SS<f16,f16,f32,64,16,K,K>" });
  assert.match(await text("#warp-list strong"), /16 columns of tensor memory, so allocate 32/);
  await follow(page.locator("#warp-list .card", { hasText: "type Accumulator" }).getByRole("link"));
  assert.equal(await cell(0, 33, 2), "coordinate (33,2) element (17,2) elements 1");
});

test("a compiler's error is rewritten", async () => {
  await open("errors");
  assert.match(await text("#rewritten"), /from ‘\(128,\?\):\(1,128\)’ to/);
});

test("a link reproduces a question", async () => {
  await open();
  const sheet = "T = (4,6):(6,1) # 100% & more?\nzipped_divide(T, [2,3])";
  await type("sheet", sheet);
  await shown("[name=colour]").selectOption("bank");
  await page.getByRole("button", { name: "Copy link" }).click();
  await settled();
  const [link, before] = [await clipboard(), await shown(".stage").innerText()];

  await page.goto("about:blank");
  await page.goto(link);
  await settled();
  assert.equal(await shown("[name=sheet]").inputValue(), sheet);
  assert.equal(await shown(".stage").innerText(), before);
});

test("text from a link stays text", async () => {
  const markup = `"><img src=x onerror=alert(1)><script>alert(1)</script>`;
  await open();
  for (const form of await page.locator("form").all()) {
    const view = await form.getAttribute("id");
    const names = await form.locator("[name]").evaluateAll((fields) => fields.map((field) => field.name));
    await page.goto(`${origin}/#${view}?${new URLSearchParams(names.map((name) => [name, markup]))}`);
    await page.reload();
    await settled();
    assert.match(await form.innerText(), /img src=x|`"`/, view);
    assert.equal(await page.locator("main img, main script").count(), 0, view);
  }
});

test("bad and oversized input is refused, and the engine lives on", async () => {
  await open();
  const doubling = Array.from({ length: 60 }, (_, index) => `T${index + 1} = (T${index},T${index})`);
  for (const [sheet, message] of [
    ["coalesce((4,8):(1 4))", /expected `,` or `\)`, found `4`/],
    ["(1024,1024)", /1048576 elements, and the limit is 65536/],
    ["(".repeat(5000), /limit of 8 levels/],
    ["1".repeat(70_000), /65536/],
    ["4:1\n".repeat(1000), /at most 200/],
    [["T0 = 1", ...doubling].join("\n"), /has no value/],
  ]) {
    await type("sheet", sheet);
    assert.match(await text("#layouts .error"), message);
  }
  await type("sheet", "(256,256)");
  assert.equal(await cell(0, 1, 1), "coordinate (1,1) offset 257 bank 1 thread 1");
});

test("an engine that dies is replaced", async () => {
  await open("errors");
  // The page asks for the names of its functions last.
  await page.locator("#functions button").first().waitFor({ state: "attached" });
  await page.workers()[0].evaluate(() => {
    self.TextEncoder = undefined;
  });
  await type("output", "cute::C<1>");
  assert.match(await text("#rewritten"), /the engine failed/);
  await type("output", "cute::C<2>");
  assert.equal(await text("#rewritten"), "2");
});

test("it fits a phone, in light and in dark", async () => {
  await open("", {}, { viewport: { width: 360, height: 700 }, hasTouch: true });
  const brightness = () =>
    shown("canvas")
      .first()
      .evaluate((canvas) => canvas.getContext("2d").getImageData(17, 22, 1, 1).data[1]);
  assert.ok((await brightness()) > 150);
  await shown("canvas").first().tap();
  assert.match(await readout(), /^coordinate /);
  // The change need not reach the page by its next frame. A list made now hears of it after the page's own.
  await page.evaluate(() => {
    window.scheme = matchMedia("(prefers-color-scheme: dark)");
    window.scheme.onchange = () => (window.isDark = true);
  });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForFunction(() => window.isDark);
  assert.ok((await brightness()) < 100);

  for (const tab of await page.locator("nav a:not([aria-current])").elementHandles()) {
    await follow(tab);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
  await page.goto(`${origin}/#layouts?sheet=(64,64)`);
  await page.reload();
  await settled();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
