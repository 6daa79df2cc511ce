// Run from the top of the project: the patterns start there.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names are text, never markup.",
        })),
      ],
    },
  },
  { files: ["frontends/web/page/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["frontends/web/page/browser_check.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script", globals: { JSON: "readonly" } },
    rules: { "no-var": "off", "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
