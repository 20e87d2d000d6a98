import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(globalIgnores([".venv/", "handout/", "slides/"]), {
  files: ["nbcore/**/*.js"],
  extends: [js.configs.recommended],
  languageOptions: { sourceType: "script", globals: { ...globals.browser, Reveal: "readonly", RevealNotes: "readonly" } },
  rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
});
