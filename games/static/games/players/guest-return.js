// A guest's key comes in the link's fragment. It stays there, so that the address still works after
// a reload, or when a chat app hands it on to another browser.

import { byId } from "../site/dom.js";

function takeKey() {
  if (location.hash.length > 1) byId("key", HTMLInputElement).value = location.href;
}

takeKey();
window.addEventListener("hashchange", takeKey);
