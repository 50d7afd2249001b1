import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  // The clinic's sample is a fragment of someone's game.
  { files: ["examples/*.js"], languageOptions: { sourceType: "script", globals: { draw: "readonly" } }, rules: { "no-unused-vars": ["error", { vars: "local" }] } },
  { files: ["www/*.js"], languageOptions: { sourceType: "script", globals: { ...globals.browser, BUILD: "readonly", createBindings: "readonly" } } },
  // These run in Node and hand functions to the page.
  { files: ["tests/**/*.js", "bench/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
