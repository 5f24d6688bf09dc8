// Keeps the form's fields in step with each other. The server has the last word on all of them.

import "../house_rules/rule-choice.js";
import { keepChoices } from "../site/choices.js";

const form = document.getElementById("new-table");
const { seats, bots, short, turn_seconds: clock } = form.elements;
const level = form.querySelector("[name=level]")?.closest(".field");

const usualClock = clock.value;
let clockWasChosen = new URL(location).searchParams.has("turn_seconds");

function fitBots() {
  const most = Number(seats.value) - 1;
  for (const option of bots.options) option.disabled = option.hidden = Number(option.value) > most;
  if (Number(bots.value) > most) bots.value = most;
  if (level) level.hidden = bots.value === "0";
}

// The shortest match leaves no length to choose.
function fitLength() {
  for (const name of short?.dataset.overrides.split(" ") ?? []) {
    const field = form.elements[`option_${name}`];
    field.disabled = field.closest(".field").hidden = short.checked;
  }
}

// Bots do not mind waiting; other people do.
function suggestClock() {
  const onlyBots = Number(bots.value) === Number(seats.value) - 1;
  if (!clockWasChosen) clock.value = onlyBots ? "" : usualClock;
}

form.addEventListener("change", ({ target }) => {
  clockWasChosen ||= target === clock;
  fitBots();
  fitLength();
  if (target === seats || target === bots) suggestClock();
});
fitBots();
fitLength();
keepChoices(form);
