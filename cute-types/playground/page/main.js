// Shows the view that the address names, and keeps both up to date as one types.

import { currentAddress, link } from "./address.js";
import * as atoms from "./atoms.js";
import * as descriptors from "./descriptors.js";
import { button, byId, copy, fill, make } from "./dom.js";
import { ask } from "./engine.js";
import * as errors from "./errors.js";
import { DESCRIPTORS, LAYOUTS } from "./examples.js";
import * as layouts from "./layouts.js";
import * as tiles from "./tiles.js";

const VIEWS = [layouts, atoms, descriptors, tiles, errors];
/** Browsers limit how often a page may replace its address. */
const ADDRESS_DELAY = 300;

/** @type {(typeof VIEWS)[number]} */
let view = layouts;
let [isUpdating, isStale, addressTimer] = [false, false, 0];

/** Keys that are pressed during an update are answered together, by one more. */
async function update() {
  isStale = true;
  if (isUpdating) return;
  isUpdating = true;
  document.body.ariaBusy = "true";
  try {
    while (isStale) {
      isStale = false;
      await view.update();
    }
  } finally {
    isUpdating = false;
    document.body.ariaBusy = "false";
  }
}

function writeAddress() {
  clearTimeout(addressTimer);
  history.replaceState(null, "", view.form.address());
}

/** Each tab leads back to its view as it was left. */
function updateTabs() {
  for (const other of VIEWS) {
    const tab = /** @type {HTMLAnchorElement} */ (document.querySelector(`[data-view=${other.form.view}]`));
    Object.assign(tab, { href: other.form.address(), ariaCurrent: other === view ? "page" : null });
    other.form.element.hidden = other !== view;
  }
}

function readAddress() {
  clearTimeout(addressTimer);
  const address = currentAddress();
  view = VIEWS.find((view) => view.form.view === address.view) ?? layouts;
  view.form.restore(address.values);
  updateTabs();
  update();
}

for (const { form } of VIEWS) {
  form.element.addEventListener("submit", (event) => event.preventDefault());
  form.element.addEventListener("input", () => {
    clearTimeout(addressTimer);
    addressTimer = setTimeout(writeAddress, ADDRESS_DELAY);
    updateTabs();
    update();
  });
}
// So that Back returns to what was typed last.
addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && writeAddress());
addEventListener("hashchange", readAddress);
byId("share").onclick = () => {
  writeAddress();
  copy(byId("share"), location.href);
};

fill(
  byId("layout-examples"),
  ...Object.entries(LAYOUTS).map(([name, values]) => link(name, "layouts", values)),
);
fill(
  byId("descriptor-examples"),
  ...Object.entries(DESCRIPTORS).map(([name, values]) => link(name, "descriptors", values)),
);
readAddress();

/** @type {import("./engine.js").Reply<{ functions: string[], elements: string[] }>} */
const { answer: names } = await ask("names");
if (names) {
  fill(byId("elements"), ...names.elements.map((value) => make("option", { value })));
  fill(byId("functions"), ...names.functions.map((name) => button(() => layouts.insertCall(name), name)));
}
