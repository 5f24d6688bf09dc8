// Keeps the form's fields in step with each other. The server has the last word on all of them.

const form = document.getElementById("new-table");
const { seats, bots, turn_seconds: clock } = form.elements;
const level = form.querySelector("[name=level]")?.closest(".field");

const usualClock = clock.value;
let clockWasChosen = false;

function fitBots() {
  const most = Number(seats.value) - 1;
  for (const option of bots.options) option.disabled = option.hidden = Number(option.value) > most;
  if (Number(bots.value) > most) bots.value = most;
  if (level) level.hidden = bots.value === "0";
}

// Bots do not mind waiting; other people do.
function suggestClock() {
  const onlyBots = Number(bots.value) === Number(seats.value) - 1;
  if (!clockWasChosen) clock.value = onlyBots ? "" : usualClock;
}

function showUsualValues() {
  for (const { dataset, value } of form.querySelectorAll("[data-usual-for]")) {
    const field = document.getElementById(dataset.usualFor);
    if (field.options) field.options[0].textContent = value;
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

form.addEventListener("change", ({ target }) => {
  clockWasChosen ||= target === clock;
  fitBots();
  if (target.name === "rules") followRuleSet(target);
  if (target === seats || target === bots) suggestClock();
});
form.addEventListener("htmx:afterSwap", showUsualValues);
followRuleSet(form.querySelector("[name=rules]:checked") ?? form.elements.rules[0]);
fitBots();
showUsualValues();
