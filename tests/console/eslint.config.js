import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/eslint.config.js"] },
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked,
  {
    languageOptions: {
      parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname },
    },
    rules: { curly: "error", eqeqeq: "error", "no-undef": "off" }, // tsc knows the globals.
  },
];
