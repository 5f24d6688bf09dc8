// Keeps the form's fields in step with each other. The server has the last word on all of them.

import "../house_rules/rule-choice.js";
import { keepChoices } from "../site/choices.js";
import { byId, closest, find, findAll, required } from "../site/dom.js";

const form = byId("new-table", HTMLFormElement);
const [seats, bots, clock] = ["seats", "bots", "turn_seconds"].map((name) =>
  find(form, `[name=${name}]`, HTMLSelectElement),
);
const short = findAll(form, "[name=short]", HTMLInputElement).at(0);
const level = closest(form.querySelector("[name=level]"), ".field");

const usualClock = clock.value;
let clockWasChosen = new URL(location.href).searchParams.has("turn_seconds");

function fitBots() {
  const most = Number(seats.value) - 1;
  for (const option of bots.options) option.disabled = option.hidden = Number(option.value) > most;
  if (Number(bots.value) > most) bots.value = String(most);
  if (level) level.hidden = bots.value === "0";
}

// The shortest match leaves no length to choose.
function fitLength() {
  if (!short) return;
  for (const name of required(short.dataset.overrides).split(" ")) {
    const field = find(form, `[name=option_${name}]`);
    field.toggleAttribute("disabled", short.checked);
    required(closest(field, ".field")).hidden = short.checked;
  }
}

// Bots do not mind waiting; other people do.
function suggestClock() {
  const onlyBots = Number(bots.value) === Number(seats.value) - 1;
  if (!clockWasChosen) clock.value = onlyBots ? "" : usualClock;
}

// They are taken out, since Safari shows options that are only hidden.
function foldClocks() {
  const more = byId("more-clocks");
  const all = [...clock.children].map((each) => each.cloneNode(true));
  const usual = [clock.value, ...required(more.dataset.usual).split(" ")];
  for (const option of [...clock.options]) if (!usual.includes(option.value)) option.remove();
  for (const group of findAll(clock, "optgroup:not(:has(option))")) group.remove();
  more.hidden = false;
  more.addEventListener("click", () => {
    const { value } = clock;
    clock.replaceChildren(...all);
    [clock.value, more.hidden] = [value, true];
    clock.focus();
  });
}

form.addEventListener("change", ({ target }) => {
  clockWasChosen ||= target === clock;
  fitBots();
  fitLength();
  if (target === seats || target === bots) suggestClock();
});
fitBots();
fitLength();
foldClocks();
keepChoices(form);
