import rules from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  rules.configs.recommended,
  {
    files: ["console/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { ignores: ["console/**"], languageOptions: { globals: globals.node } },
];
