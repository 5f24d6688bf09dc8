// Calls to the JSON API as the signed-in player.

import { capitalised } from "./text.js";

/** A refusal by the site, or `code` "offline" when no answer came. `message` can be shown. */
class ApiError extends Error {
  constructor(code, message) {
    super(capitalised(message));
    this.code = code;
  }

  /** Whether the same request may succeed later. Without an answer it may also have counted. */
  get retryable() {
    return this.code === "offline" || this.code === "unavailable";
  }
}

const PATIENCE_MS = 20000;

// The cookie comes first: signing in again in another tab replaces the token.
function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return cookie?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
}

/** `path` is relative to /api/v1. Resolves to the answer's JSON, or to null when it has none. */
export async function request(method, path, body) {
  let response, answer;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    answer = isJson && response.status !== 204 ? await response.json() : null;
  } catch {
    throw new ApiError("offline", gettext("The site cannot be reached. Check your connection."));
  }
  if (response.ok) return answer;
  const { code, message } = answer?.error ?? {
    code: "unavailable",
    message: gettext("Something went wrong on our side. Try again."),
  };
  throw new ApiError(code, message);
}

export const get = (path) => request("GET", path);
export const post = (path, body = {}) => request("POST", path, body);
export const put = (path, body = {}) => request("PUT", path, body);
export const del = (path) => request("DELETE", path);
