// Words, numbers and moments in the reader's language and time zone.

import { findAll } from "./dom.js";

export const language = () => document.documentElement.lang || "en";

/** @param {string} template @param {Record<string, string | number>} values */
export const fill = (template, values) => interpolate(template, values, true);

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language()).format(items);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toLocaleUpperCase(language()) + text.slice(1);

/** @param {number} number */
export const numeral = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : numeral(number));

const { lang, dataset } = document.documentElement;
// A style such as "medium" cannot be combined with the name of a zone.
/** @type {Intl.DateTimeFormatOptions} */
const WITH_ZONE = { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

/**
 * Writes "1 Feb 2027, 13:00", in the account's time zone, or else the device's.
 * @param {string} moment
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export function formatMoment(moment, style = { dateStyle: "medium", timeStyle: "short" }) {
  try {
    return new Date(moment).toLocaleString(lang, { ...style, timeZone: dataset.timeZone });
  } catch {
    return new Date(moment).toLocaleString(lang, style); // a zone that this browser does not know
  }
}

/**
 * Writes "3 days", "3 hr 59 min" or "12 min". The smaller unit is rounded, so a fresh turn shows its
 * whole length. In the last hour it is rounded down, so as to promise no time too much.
 * @param {number} seconds
 */
export function formatTimeLeft(seconds) {
  /** @param {number} count @param {string} unit */
  const amount = (count, unit) =>
    new Intl.NumberFormat(lang, { style: "unit", unit, unitDisplay: "short" }).format(count);
  if (seconds < 3600) return amount(Math.floor(seconds / 60), "minute");
  const [[unit, length], [smallerUnit, step]] = UNITS.slice(seconds >= 86400 ? 0 : 1);
  const rounded = Math.round(seconds / step) * step;
  const rest = (rounded % length) / step;
  const whole = amount(Math.floor(rounded / length), unit);
  return rest ? `${whole} ${amount(rest, smallerUnit)}` : whole;
}

/**
 * Writes "in 3 hr 20 min" or "2 days ago".
 * @param {string} moment
 */
function formatRelative(moment) {
  const seconds = (Date.parse(moment) - Date.now()) / 1000;
  if (seconds >= 60) return fill(gettext("in %(time)s"), { time: formatTimeLeft(seconds) });
  const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= 2 * each) ?? ["second", 1];
  const words = new Intl.RelativeTimeFormat(lang, { numeric: length === 1 ? "auto" : "always" });
  return words.format(Math.trunc(seconds / length), unit);
}

/** Rewrites every `<time data-local>`. */
export function showLocalTimes() {
  for (const time of findAll(document, "time[data-local]", HTMLTimeElement)) {
    const exact = formatMoment(time.dateTime, time.dataset.local === "zoned" ? WITH_ZONE : undefined);
    time.title = exact;
    time.textContent = time.dataset.local === "relative" ? formatRelative(time.dateTime) : exact;
  }
}
