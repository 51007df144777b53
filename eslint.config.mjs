import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "site/"] },
  js.configs.recommended,
  { files: ["data/web/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**/*.{js,cjs}"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
