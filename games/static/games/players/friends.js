// The players who are ticked stay ticked through a search, a Follow or a refused challenge.

import { byId, findAll } from "../site/dom.js";

byId("content").addEventListener("formdata", ({ target, formData }) => {
  if (!(target instanceof HTMLFormElement)) return;
  const ticked = findAll(document, "[name=invite]:checked", HTMLInputElement).map(({ value }) => value);
  const back = new URL(location.href);
  back.searchParams.delete("invite");
  const carrier = target.method === "get" ? formData : back.searchParams;
  for (const name of ticked) carrier.append("invite", name);
  if (target.method === "post") formData.set("next", back.pathname + back.search);
}, { capture: true });
