import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const ASSEMBLY = 'src/terrain/kernels/assembly/**';
const NOT_PORTABLE = 'The result differs between machines, so peers would disagree about the terrain.';
const INEXACT_MATH = 'random|a?sinh?|a?cosh?|a?tanh?|atan2|exp|expm1|pow|log|log1p|log2|log10|hypot|cbrt';

const BABYLON_ROOT = {
  name: '@babylonjs/core',
  message: 'The root import is four times the download; use deep imports.',
};
const WIRING_ONLY = 'src/page is wiring. Templates and styles live in src/ui.';

export default defineConfig(
  { ignores: ['dist', '.cache', 'src/terrain/kernels/compiled.ts', 'src/formats/export/embedded'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } } },
  {
    files: ['src/**/*.ts'],
    ignores: [ASSEMBLY],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'no-restricted-imports': ['error', BABYLON_ROOT],
    },
  },
  {
    files: ['src/page/**/*.ts', 'src/main.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          paths: [BABYLON_ROOT, { name: 'lit', allowImportNames: ['nothing'], message: WIRING_ONLY }],
          patterns: [{ regex: '^(lit[/-]|@lit/)', message: WIRING_ONLY }],
        },
      ],
    },
  },
  {
    files: ['src/{base,terrain,objects}/**/*.ts'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'crypto', 'window', 'document', 'process'],
      'no-restricted-syntax': [
        'error',
        {
          selector: `MemberExpression[object.name=/^(Native)?Mathf?$/][property.name=/^(${INEXACT_MATH})$/]`,
          message: NOT_PORTABLE,
        },
        { selector: 'MemberExpression[property.name=/^relaxed_/]', message: NOT_PORTABLE },
        { selector: 'BinaryExpression[operator="**"]:not([left.value=2])', message: NOT_PORTABLE },
      ],
    },
  },
  {
    files: ['test/**'],
    // Chai states some assertions as property reads.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
);
