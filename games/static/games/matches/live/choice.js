import { html } from "../../site/dom.js";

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
