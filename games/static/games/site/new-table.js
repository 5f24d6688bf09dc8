// Keeps the form's fields in step with each other. The server has the last word on all of them.

import "./confirm.js";
import "./rule-choice.js";

const form = document.getElementById("new-table");
const { seats, bots, short, turn_seconds: clock } = form.elements;
const level = form.querySelector("[name=level]")?.closest(".field");

const usualClock = clock.value;
let clockWasChosen = new URL(location).searchParams.has("turn_seconds");
let remembered = choices();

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

function choices() {
  const fields = form.querySelectorAll("select, input:not([type=hidden], [type=radio]), [type=radio]:checked");
  const valueOf = ({ type, checked, value }) => (type !== "checkbox" ? value : checked ? "on" : "off");
  return new Map([...fields].map((field) => [field.name, valueOf(field)]));
}

// The server fills the form from the address. So a reload, the other game's tab, and editing or
// deleting saved rules all come back to what was chosen.
function rememberInAddress() {
  const [address, chosen] = [new URL(location), choices()];
  for (const [name, value] of chosen) {
    const isRule = name.startsWith("option_"); // these also follow the chosen set, with no event
    if (isRule && !value) address.searchParams.delete(name);
    else if (isRule || value !== remembered.get(name)) address.searchParams.set(name, value);
  }
  remembered = chosen;
  history.replaceState(null, "", address);
  for (const tab of document.querySelectorAll("#games a")) {
    const query = new URLSearchParams(address.search);
    query.set("game", new URL(tab.href).searchParams.get("game"));
    tab.search = query;
  }
  const back = `?${new URLSearchParams({ next: address.pathname + address.search })}`;
  for (const link of form.querySelectorAll(".rule-set a")) link.search = back;
  for (const button of form.querySelectorAll(".rule-set button")) {
    button.formAction = new URL(back, button.formAction);
  }
}

form.addEventListener("change", ({ target }) => {
  clockWasChosen ||= target === clock;
  fitBots();
  fitLength();
  if (target === seats || target === bots) suggestClock();
  rememberInAddress();
});
fitBots();
fitLength();
