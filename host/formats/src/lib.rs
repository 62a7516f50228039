//! Text to card model and back: scripts, classic records, rules text and deck lists.
