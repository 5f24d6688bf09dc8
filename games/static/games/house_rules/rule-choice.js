// The part of a form that chooses house rules.

import { byId, closest, find, findAll, required } from "../site/dom.js";

const form = required(find(document, ".house-rules").closest("form"));

/** @param {HTMLSelectElement} list @param {string} words @param {string | undefined} repeat */
function nameUsualChoice(list, words, repeat) {
  const [usual, ...others] = list.options;
  usual.textContent = words;
  if (list.value === repeat) list.value = "";
  for (const option of others) option.disabled = option.hidden = option.value === repeat;
}

function showUsualValues() {
  for (const { dataset, value } of findAll(form, "[data-usual-for]", HTMLDataElement)) {
    const field = byId(required(dataset.usualFor));
    if (field instanceof HTMLSelectElement) nameUsualChoice(field, value, dataset.repeat);
    else field.setAttribute("placeholder", value);
  }
  byId("rules-link", HTMLAnchorElement).href = byId("rules-address", HTMLDataElement).value;
}

// "Our own rules" start from the set that was chosen before.
function followRuleSet() {
  const sets = findAll(form, "[name=rules]", HTMLInputElement);
  const { dataset, labels } = sets.find(({ checked }) => checked) ?? sets[0];
  find(form, ".chosen-rules").textContent = find(required(labels)[0], "b").textContent;
  if (!dataset.fields) return;
  /** @type {Record<string, string>} */
  const values = JSON.parse(dataset.fields);
  for (const field of form.querySelectorAll("[name^=option_]")) {
    if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) field.value = values[field.name] ?? "";
  }
}

form.addEventListener("change", ({ target }) => closest(target, "[name=rules]") && followRuleSet());
form.addEventListener("htmx:afterSwap", showUsualValues);
followRuleSet();
showUsualValues();
