// The part of a form that chooses house rules.

const form = document.querySelector(".house-rules").closest("form");

function nameUsualChoice(list, words, repeat) {
  const [usual, ...others] = list.options;
  usual.textContent = words;
  if (list.value === repeat) list.value = "";
  for (const option of others) option.disabled = option.hidden = option.value === repeat;
}

function showUsualValues() {
  for (const { dataset, value } of form.querySelectorAll("[data-usual-for]")) {
    const field = document.getElementById(dataset.usualFor);
    if (field.options) nameUsualChoice(field, value, dataset.repeat);
    else field.placeholder = value;
  }
  document.getElementById("rules-link").href = document.getElementById("rules-address").value;
}

// "Our own rules" start from the set that was chosen before.
function followRuleSet({ dataset, labels }) {
  form.querySelector(".chosen-rules").textContent = labels[0].querySelector("b").textContent;
  if (!dataset.fields) return;
  const values = JSON.parse(dataset.fields);
  for (const field of form.querySelectorAll("[name^=option_]")) field.value = values[field.name] ?? "";
}

form.addEventListener("change", ({ target }) => target.name === "rules" && followRuleSet(target));
form.addEventListener("htmx:afterSwap", showUsualValues);
followRuleSet(form.querySelector("[name=rules]:checked") ?? form.elements.rules[0]);
showUsualValues();
