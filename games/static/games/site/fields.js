// Buttons and fields for the forms that scripts build.

import { asApiError } from "./api.js";
import { find, html } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @param {string} label @param {() => unknown} onclick @param {string} [look] */
export function button(label, onclick, look = "") {
  return html(`button.button${look}`, { type: "button", onclick }, label);
}

/** @param {string} text @param {...Child} buttons */
export const strip = (text, ...buttons) => html("div.notice.request", html("p", text), html("div.cluster", buttons));

/** Builds a line that says how the last request went. `attempt` runs one, and tells if it worked. */
export function statusLine() {
  const element = html("p.status-line.small", { role: "status" });
  /** @param {string} text @param {boolean} [failed] */
  const say = (text, failed = false) => {
    element.textContent = text;
    element.classList.toggle("failed", failed);
  };
  /** @param {() => Promise<unknown>} request */
  const attempt = async (request) => {
    say("");
    try {
      await request();
      return true;
    } catch (error) {
      say(asApiError(error).message, true);
      return false;
    }
  };
  return { element, say, attempt };
}

/**
 * Builds a field with a button. What was typed is kept until `send` resolves to true.
 * @param {{ label: string, action: string, attributes: Attributes, send(text: string): Promise<boolean> }} options
 */
export function entry({ label, action, attributes, send }) {
  const field = html("input", { "aria-label": label, placeholder: label, autocomplete: "off", ...attributes });
  const form = html("form.entry", field, html("button.button", action));
  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = field.value;
    if (sending || !typed.trim()) return;
    sending = true;
    if ((await send(typed)) && field.value.startsWith(typed)) field.value = field.value.slice(typed.length);
    sending = false;
  });
  return form;
}

/**
 * Builds a radio button with its label. Using its own `field`, if it has one, chooses it.
 * @param {string} name
 * @param {string} value
 * @param {string} label
 * @param {HTMLElement} [field]
 */
export function choice(name, value, label, field) {
  const radio = html("input", { type: "radio", name, value });
  field?.addEventListener("input", () => (radio.checked = true));
  return html("div.choice", html("label.check", radio, label), field);
}

/** @param {HTMLElement} fieldset */
export const chosenIn = (fieldset) => find(fieldset, "[type=radio]:checked", HTMLInputElement).value;

// Not by RadioNodeList, whose `value` Chromium will not set to "".
/** @param {HTMLElement} fieldset @param {string} value */
export function choose(fieldset, value) {
  find(fieldset, `[type=radio][value="${value}"]`, HTMLInputElement).checked = true;
}
