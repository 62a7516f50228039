// What Firefox runs: whole games by clicking, and whatever depends on how a browser treats keys, focus and layout.

import './suites/games.js';
import './suites/table.js';
import './suites/haste.js';
import './suites/crowds.js';
