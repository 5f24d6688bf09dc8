import js from "@eslint/js";
import globals from "globals";

// Django's JavaScript catalogue defines these on every page.
const translation = ["gettext", "ngettext", "pgettext", "npgettext", "interpolate"];
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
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
];
