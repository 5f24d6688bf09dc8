// Keeps a form's choices in the page's address, from which the server fills it. So a reload, the
// other game's tab, and editing or deleting saved rules all come back to what was chosen.

import { findAll } from "./dom.js";

/**
 * Call it after the form's own listeners are added, since they may change other fields.
 * @param {HTMLFormElement} form
 */
export function keepChoices(form) {
  let remembered = choicesIn(form);
  form.addEventListener("change", () => {
    const [address, chosen] = [new URL(location.href), choicesIn(form)];
    for (const [name, value] of chosen) {
      const isRule = name.startsWith("option_"); // these also follow the chosen set, with no event
      if (isRule && !value) address.searchParams.delete(name);
      else if (isRule || value !== remembered.get(name)) address.searchParams.set(name, value);
    }
    remembered = chosen;
    history.replaceState(null, "", address);
    leadBackTo(address, form);
  });
}

/** @param {HTMLFormElement} form */
function choicesIn(form) {
  const inputs = findAll(form, "input:not([type=hidden], [type=radio]), [type=radio]:checked", HTMLInputElement);
  const fields = [...findAll(form, "select", HTMLSelectElement), ...inputs];
  return new Map(fields.map((field) => [field.name, valueOf(field)]));
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function valueOf(field) {
  if (field.type !== "checkbox") return field.value;
  return field.matches(":checked") ? "on" : "off";
}

/** @param {URL} address @param {HTMLFormElement} form */
function leadBackTo(address, form) {
  for (const tab of findAll(document, "#games a", HTMLAnchorElement)) {
    const query = new URLSearchParams(address.search);
    query.set("game", new URL(tab.href).searchParams.get("game") ?? "");
    tab.search = String(query);
  }
  const back = `?${new URLSearchParams({ next: address.pathname + address.search })}`;
  for (const link of findAll(form, ".rule-set a", HTMLAnchorElement)) link.search = back;
  for (const button of findAll(form, ".rule-set button", HTMLButtonElement)) {
    button.formAction = new URL(back, button.formAction).href;
  }
}
