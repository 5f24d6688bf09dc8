// The players who are ticked stay ticked through a search, a Follow or a refused challenge.

document.querySelector("main").addEventListener("formdata", ({ target, formData }) => {
  const ticked = [...document.querySelectorAll("[name=invite]:checked")].map(({ value }) => value);
  const back = new URL(location);
  back.searchParams.delete("invite");
  const carrier = target.method === "get" ? formData : back.searchParams;
  for (const name of ticked) carrier.append("invite", name);
  if (target.method === "post") formData.set("next", back.pathname + back.search);
}, { capture: true });
