import './suites/games.js';
import './suites/decisions.js';
import './suites/table.js';
import './suites/ai.js';
import './suites/workshop.js';
import './suites/decks.js';
import './suites/display.js';
