// Moments in the reader's language and time zone.

const { lang, dataset } = document.documentElement;
export const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

/** "1 Feb 2027, 13:00", in the account's time zone, or else the device's. */
export function formatMoment(moment, style = { dateStyle: "medium", timeStyle: "short" }) {
  try {
    return new Date(moment).toLocaleString(lang, { ...style, timeZone: dataset.timeZone });
  } catch {
    return new Date(moment).toLocaleString(lang, style); // a zone that this browser does not know
  }
}

/** "in 3 hours", "2 days ago". Rounds toward now, so that it never promises too much time. */
function formatRelative(moment) {
  const seconds = (new Date(moment) - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= 2 * each) ?? ["second", 1];
  const words = new Intl.RelativeTimeFormat(lang, { numeric: length === 1 ? "auto" : "always" });
  return words.format(Math.trunc(seconds / length), unit);
}

/** Rewrites every `<time data-local>`. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const exact = formatMoment(time.dateTime);
    time.title = exact;
    time.textContent = time.dataset.local === "relative" ? formatRelative(time.dateTime) : exact;
  }
}
