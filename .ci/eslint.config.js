import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "**/testdata/"] },
  js.configs.recommended,
  // The engine-neutral part may use nothing but the language itself.
  { ignores: ["bindings/js/src/", "bindings/js/embedded/", "bindings/js/quickjs/", "bindings/js/sobek/"], languageOptions: { globals: globals.node } },
  { files: ["examples/quickjs/*.js"], languageOptions: { globals: { ...globals.worker, niso: "readonly", parentPort: "readonly" } } },
  { files: ["examples/v8/*.js"], languageOptions: { globals: { ...globals.worker, createSharedBuffer: "readonly", gc: "readonly", parentPort: "readonly", print: "readonly" } } },
  { files: ["bench/quickjs*.js"], languageOptions: { globals: globals.worker } },
  { rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
];
