/**
 * @template T
 * @typedef {{ get(): T, set(chosen: T): void }} Preference
 */

/**
 * Keeps a setting of this browser. Where storage is forbidden, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} [storage]
 * @returns {Preference<T>}
 */
export function preference(name, fallback, storage = "localStorage") {
  const key = `tapete-${name}`;
  let value = fallback;
  try {
    value = JSON.parse(window[storage].getItem(key) ?? "null") ?? fallback;
  } catch {
    // The fallback stands.
  }
  return {
    get: () => value,
    set(chosen) {
      value = chosen;
      try {
        window[storage].setItem(key, JSON.stringify(chosen));
      } catch {
        // It is still kept in `value`.
      }
    },
  };
}
