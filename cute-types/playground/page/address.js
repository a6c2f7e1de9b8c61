// The state of a view is its form's fields, and the address holds those that differ from the page's own.

import { byId, make } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

export class Form {
  /** @param {string} view */
  constructor(view) {
    this.view = view;
    this.element = byId(view);
    /** @type {Field[]} */
    this.fields = [...this.element.querySelectorAll(/** @type {"input"} */ ("[name]"))];
    this.defaults = new Map(this.fields.map((field) => [field.name, field.value]));
  }

  /** @param {string} name */
  field(name) {
    const field = this.fields.find((field) => field.name === name);
    if (!field) throw new Error(`#${this.view} has no field ${name}`);
    return field;
  }

  /** @param {string} name */
  get(name) {
    return this.field(name).value;
  }

  /** @param {string[]} names */
  pick(...names) {
    return Object.fromEntries(names.map((name) => [name, this.get(name)]));
  }

  /**
   * Changes a field as if it had been typed in.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    this.field(name).value = value;
    this.element.dispatchEvent(new Event("input"));
  }

  /** @param {URLSearchParams} values */
  restore(values) {
    for (const field of this.fields) {
      field.value = values.get(field.name) ?? this.defaults.get(field.name) ?? "";
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
    }
  }

  address() {
    const changed = this.fields.filter((field) => field.value !== this.defaults.get(field.name));
    return address(this.view, Object.fromEntries(changed.map((field) => [field.name, field.value])));
  }
}

/**
 * Brackets are escaped, since chat programs end a link at one.
 * @param {string} view
 * @param {Record<string, string>} values
 */
function address(view, values) {
  const query = new URLSearchParams(values).toString();
  return `#${view}${query && "?"}${query}`;
}

/**
 * @param {string} label
 * @param {string} view
 * @param {Record<string, string>} values
 */
export function link(label, view, values) {
  return make("a", { href: address(view, values) }, label);
}

export function currentAddress() {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view, values: new URLSearchParams(query.join("?")) };
}
