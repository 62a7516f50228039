// Run from the root of the repository, with `--config tests/browser/eslint.config.js`.

import js from '@eslint/js';
import globals from 'globals';

const MARKUP = 'Text from users must stay text: build elements with ui/dom.js.';

export default [
  { ignores: ['target', '**/node_modules'] },
  js.configs.recommended,
  {
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-shadow': 'error', 'no-eval': 'error' },
  },
  {
    files: ['host/front/web/page/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe'].map((property) => ({
          property,
          message: MARKUP,
        })),
      ],
    },
  },
  { files: ['tests/browser/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
