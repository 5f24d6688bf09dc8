// Says that a record is too large before it is sent, and selects the line that an error names.

import { byId, find } from "../site/dom.js";

const form = byId("upload");
const file = find(form, "[name=file]", HTMLInputElement);
const text = find(form, "[name=text]", HTMLTextAreaElement);
const { mostBytes, mostPasted, tooLarge = "", tooLongToPaste = "" } = form.dataset;

file.addEventListener("change", () => {
  file.setCustomValidity((file.files?.[0]?.size ?? 0) > Number(mostBytes) ? tooLarge : "");
  file.reportValidity();
});

text.addEventListener("input", () => {
  const size = new Blob([text.value]).size;
  text.setCustomValidity(size > Number(mostPasted) ? tooLongToPaste : "");
});

const lines = text.value.split("\n");
const faulty = Number(form.dataset.faultyLine) - 1;
if (lines[faulty] !== undefined) {
  const start = lines.slice(0, faulty).reduce((sum, line) => sum + line.length + 1, 0);
  text.setSelectionRange(start, start + lines[faulty].length);
  text.focus();
  text.scrollTop = (text.scrollHeight * faulty) / lines.length - text.clientHeight / 2;
}
