// Calls to the JSON API as the signed-in player.

import { capitalised } from "./text.js";

/** @import { ErrorBody } from "./answers.js" */

/** The site has refused, or, with the code "offline", has not answered. `message` can be shown. */
class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(capitalised(message));
    this.code = code;
  }

  /** Says whether the same request may succeed later. Without an answer it may also have counted. */
  get retryable() {
    return this.code === "offline" || this.code === "unavailable";
  }
}

const PATIENCE_MS = 20000;

/**
 * Returns a caught refusal. Any other error is a fault of the page, and is thrown again.
 * @param {unknown} error
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

// The cookie comes first: signing in again in another tab replaces the token.
function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return cookie?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
}

/**
 * `path` is relative to /api/v1. Resolves to the answer's JSON, or to null when it has none.
 * @template [T=unknown]
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {boolean} [keepalive] It goes on after the page has closed.
 * @returns {Promise<T>}
 */
export async function request(method, path, body, keepalive = false) {
  let response, answer;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: body === undefined ? undefined : JSON.stringify(body),
      keepalive,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    answer = isJson && response.status !== 204 ? await response.json() : null;
  } catch {
    throw new ApiError("offline", gettext("The site cannot be reached. Check your connection."));
  }
  if (response.ok) return answer;
  /** @type {ErrorBody["error"]} */
  const { code, message } = answer?.error ?? {
    code: "unavailable",
    message: gettext("Something went wrong on our side. Try again."),
  };
  throw new ApiError(code, message);
}

/**
 * @template [T=unknown]
 * @param {string} path
 * @returns {Promise<T>}
 */
export const get = (path) => request("GET", path);

/**
 * Resolves to null if the request fails, for what a page can do without.
 * @template [T=unknown]
 * @param {string} path
 * @returns {Promise<T | null>}
 */
export const tryToGet = (path) => /** @type {Promise<T>} */ (get(path)).catch(() => null);

/**
 * @template [T=unknown]
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export const post = (path, body = {}) => request("POST", path, body);

/** @param {string} path @param {object} [body] */
export const put = (path, body = {}) => request("PUT", path, body);

/**
 * @template [T=unknown]
 * @param {string} path
 * @returns {Promise<T>}
 */
export const del = (path) => request("DELETE", path);
