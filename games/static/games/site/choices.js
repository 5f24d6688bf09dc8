// Keeps a form's choices in the page's address, from which the server fills it. So a reload, the
// other game's tab, and editing or deleting saved rules all come back to what was chosen.

/** Call it after the form's own listeners are added, since they may change other fields. */
export function keepChoices(form) {
  let remembered = choicesIn(form);
  form.addEventListener("change", () => {
    const [address, chosen] = [new URL(location), choicesIn(form)];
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

function choicesIn(form) {
  const fields = form.querySelectorAll("select, input:not([type=hidden], [type=radio]), [type=radio]:checked");
  const valueOf = ({ type, checked, value }) => (type !== "checkbox" ? value : checked ? "on" : "off");
  return new Map([...fields].map((field) => [field.name, valueOf(field)]));
}

function leadBackTo(address, form) {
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
