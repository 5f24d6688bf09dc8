// A position's own address: ?at=SEQ&as=SIGHT.

const SETTLE_MS = 400; // browsers refuse more than a few changes of address a second

export function readAddress() {
  const query = new URLSearchParams(location.search);
  const at = query.get("at") ?? "";
  return { seq: /^\d{1,9}$/.test(at) ? Number(at) : 0, sight: query.get("as") };
}

export function addressOf(seq, sight) {
  const query = new URLSearchParams({ at: seq, ...(sight === null ? {} : { as: sight }) });
  return new URL(`?${query}`, location.href).href;
}

let wanted = null;
let resting = false;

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

/** The links to sign in and up were written for the position that the page opened at. */
function leadBackTo({ pathname, search }) {
  for (const link of document.querySelectorAll('a[href*="?next="]')) {
    link.search = new URLSearchParams({ next: pathname + search });
  }
}
