// Says that a record is too large before it is sent, rather than after.

const form = document.getElementById("upload");
const { file, text } = form.elements;
const { mostBytes, mostPasted, tooLarge, tooLongToPaste } = form.dataset;

file.addEventListener("change", () => {
  file.setCustomValidity(file.files[0]?.size > Number(mostBytes) ? tooLarge : "");
  file.reportValidity();
});

text.addEventListener("input", () => {
  const size = new Blob([text.value]).size;
  text.setCustomValidity(size > Number(mostPasted) ? tooLongToPaste : "");
});
