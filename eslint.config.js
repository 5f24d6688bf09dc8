import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import support, { asText } from "./tests/browser/support.js";

// Django's JavaScript catalogue defines these on every page.
const translation = ["gettext", "ngettext", "pgettext", "npgettext", "interpolate"];
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
// Some of the oldest browsers lack these. The scripts ask before they use them.
const askedFirst = ["share", "userActivation", "vibrate", "wakeLock"];
const push = ["Notification", "getNotifications", "permission", "requestPermission", "showNotification"];
// Properties of ours that happen to share a name with something new.
const ourOwnNames = ["number", "when"];
// Without these a page works as well.
const niceties = [
  "-webkit-tap-highlight-color",
  "cursor",
  "overflow-anchor",
  "overflow-clip-margin",
  "resize",
  "text-size-adjust",
  "text-wrap",
];

export default [
  { ignores: [".venv/"] },
  { ...js.configs.recommended, files: ["**/*.js"] },
  {
    files: ["**/*.js"],
    languageOptions: {
      globals: {
        ...globals.browser,
        ...Object.fromEntries(translation.map((name) => [name, "readonly"])),
      },
    },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "What people type must stay text." })),
      ],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["games/static/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { support },
    rules: {
      "support/scripts": ["error", { allow: [...askedFirst, ...push, ...ourOwnNames] }],
    },
  },
  {
    files: ["games/static/**/*.css"],
    language: "css/css",
    plugins: { css, support },
    rules: { "support/styles": ["error", { allow: niceties }] },
  },
  {
    files: ["templates/**/*.html"],
    languageOptions: { parser: asText },
    plugins: { support },
    rules: { "support/markup": ["error", { allow: ["autocapitalize", "autofocus", "fetchpriority"] }] },
  },
];
