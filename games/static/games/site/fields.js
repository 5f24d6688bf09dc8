// Buttons and fields for the forms that scripts build.

import { html } from "./dom.js";

export function button(label, onclick, look = "") {
  return html(`button.button${look}`, { type: "button", onclick }, label);
}

/** A line that says how the last request went. `attempt` runs one, and tells if it worked. */
export function statusLine() {
  const element = html("p.status-line.small", { role: "status" });
  const say = (text, failed = false) => {
    element.textContent = text;
    element.classList.toggle("failed", failed);
  };
  const attempt = async (request) => {
    say("");
    try {
      await request();
      return true;
    } catch (error) {
      say(error.message, true);
      return false;
    }
  };
  return { element, say, attempt };
}

/** A field with a button. What was typed is kept until `send` resolves to true. */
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

/** A radio button with its label. Using its own `field`, if it has one, chooses it. */
export function choice(name, value, label, field) {
  const radio = html("input", { type: "radio", name, value });
  field?.addEventListener("input", () => (radio.checked = true));
  return html("div.choice", html("label.check", radio, label), field);
}

export const chosenIn = (fieldset) => fieldset.querySelector("[type=radio]:checked").value;

// Not by RadioNodeList, whose `value` Chromium will not set to "".
export function choose(fieldset, value) {
  fieldset.querySelector(`[type=radio][value="${value}"]`).checked = true;
}
