// A position's own address: ?at=SEQ&as=SIGHT.

import { findAll } from "../site/dom.js";

const SETTLE_MS = 400; // browsers refuse more than a few changes of address a second

export function readAddress() {
  const query = new URLSearchParams(location.search);
  const at = query.get("at") ?? "";
  return { seq: /^\d{1,9}$/.test(at) ? Number(at) : 0, sight: query.get("as") };
}

/** @param {number} seq @param {string | null} sight */
export function addressOf(seq, sight) {
  const query = new URLSearchParams({ at: String(seq), ...(sight === null ? {} : { as: sight }) });
  return new URL(`?${query}`, location.href).href;
}

let wanted = "";
let resting = false;

/** @param {string} address */
export function showAddress(address) {
  wanted = address;
  leadBackTo(new URL(address));
  if (resting || address === location.href) return;
  history.replaceState(null, "", address);
  resting = true;
  setTimeout(() => {
    resting = false;
    showAddress(wanted);
  }, SETTLE_MS);
}

/**
 * The links to sign in and up were written for the position that the page opened at.
 * @param {URL} address
 */
function leadBackTo({ pathname, search }) {
  for (const link of findAll(document, 'a[href*="?next="]', HTMLAnchorElement)) {
    link.search = String(new URLSearchParams({ next: pathname + search }));
  }
}
