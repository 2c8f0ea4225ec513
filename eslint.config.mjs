import js from "@eslint/js";

export default [
  { ignores: ["site/public/", "public/", "dist/", ".tools/", "**/testdata/"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      // The scripts are joined into one scope, which only tsc sees whole.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Text from pages and providers must stay text." },
        { property: "insertAdjacentHTML", message: "Text from pages and providers must stay text." },
      ],
    },
  },
];
