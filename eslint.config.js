import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { files: ["www/*.js"], languageOptions: { sourceType: "script", globals: { ...globals.browser, BUILD: "readonly", createBindings: "readonly" } } },
  // These run in Node and hand functions to the page.
  { files: ["tests/**/*.js", "bench/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
