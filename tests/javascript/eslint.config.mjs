// Patterns are relative to the top of the repository, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";
import { unchecked } from "./scripts.mjs";

export default [
  { ignores: [".venv", ...unchecked] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: "module" },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", complexity: ["error", 12] },
  },
  { files: ["rd_widgets/**/*.{js,mjs}"], languageOptions: { globals: globals.browser } },
  { ignores: ["rd_widgets/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
