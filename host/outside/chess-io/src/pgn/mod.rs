//! Chess games in PGN: read, checked move by move by the `chess` plugin, and written back.

mod lexer;
mod lines;
mod tags;
mod writer;

use hotcast_games::CHESS;
use hotcast_plugin_api::Move;
use hotcast_registry::Registry;
use hotcast_text::Diagnostic;
use lexer::{Lexer, Place, Token};
use lines::{BadMovetext, LinePlayer};
use std::path::Path;
use writer::Writer;

const MAX_GAMES: usize = 200_000;
const MAX_TAGS: usize = 2_000_000;
/// Reading stops after this many.
const MAX_FAULTS: usize = 1_000;
/// What other programs call ordinary chess in a `Variant` tag.
const STANDARD: [&str; 6] = ["", "standard", "chess", "classical", "normal", "from position"];

pub struct Pgn {
    pub games: Vec<PgnGame>,
    /// Each names its game.
    pub faults: Vec<Diagnostic>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct PgnGame {
    pub tags: Vec<(String, String)>,
    /// The main line, up to any fault in it.
    pub moves: Vec<Move>,
    /// The position after those.
    pub fen: String,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
    pub ok: bool,
    /// All of the game in standard form, if it is `ok`.
    pub text: String,
}

impl PgnGame {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

impl Pgn {
    /// Fails only if there is nothing to read, or too much.
    pub fn read(path: &Path, text: &str, registry: &Registry) -> Result<Pgn, Diagnostic> {
        let refuse = |message: String| Err(Diagnostic::error(path, 0, message));
        if let Err(unknown) = registry.require_game(CHESS) {
            return refuse(unknown.to_string());
        }
        let pgn = Pgn { games: Vec::new(), faults: Vec::new() };
        let mut reader = Reader { path, registry, pgn, draft: Draft::default() };
        let mut tags = 0;
        for (place, token) in Lexer::new(text) {
            tags += usize::from(matches!(token, Token::Tag(..)));
            if reader.draft.ends_before(&token, place) {
                reader.finish_game();
            }
            if reader.pgn.games.len() >= MAX_GAMES {
                return refuse(format!("the file has more than {MAX_GAMES} games"));
            } else if tags > MAX_TAGS {
                return refuse(format!("the file has more than {MAX_TAGS} tags"));
            } else if reader.pgn.faults.len() >= MAX_FAULTS {
                reader.fault(place, format!("there have been {MAX_FAULTS} faults, so the rest isn't read"));
                break;
            }
            reader.take(token, place);
        }
        reader.finish_game();
        if reader.pgn.games.is_empty() {
            refuse("there is no game in this file".to_owned())
        } else {
            Ok(reader.pgn)
        }
    }

    /// The games in standard form.
    pub fn text(&self) -> String {
        self.games.iter().map(|game| game.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}

/// The game that is being read.
#[derive(Default)]
struct Draft<'t> {
    game: PgnGame,
    /// Comments that come before its tags.
    preamble: Writer,
    movetext: Writer,
    has_comment: bool,
    /// Where its `FEN` and its `Variant` tag stand.
    tag_places: [Place<'t>; 2],
    /// Whether anything but tags and comments has come.
    has_begun: bool,
    /// From then on, unless its starting position is unusable.
    lines: Option<LinePlayer<'t>>,
    has_fault: bool,
}

impl Draft<'_> {
    /// Tags, results and empty lines may each be missing, so any of them can part two games.
    fn ends_before(&self, token: &Token, place: Place) -> bool {
        let is_over = !self.game.result.is_empty();
        match token {
            Token::Tag(name, _) => {
                let repeats = |(first, _): &(String, _)| first == name && place.follows_gap;
                self.has_begun || self.game.tags.first().is_some_and(|tag| self.has_comment || repeats(tag))
            }
            Token::Comment(_) | Token::Remark(_) => is_over && place.follows_gap,
            Token::FirstNumber => {
                is_over || place.follows_gap && self.lines.as_ref().is_some_and(LinePlayer::is_under_way)
            }
            Token::Result(result) => is_over && (place.follows_gap || *result != self.game.result),
            _ => is_over,
        }
    }
}

struct Reader<'t> {
    path: &'t Path,
    registry: &'t Registry,
    pgn: Pgn,
    draft: Draft<'t>,
}

impl<'t> Reader<'t> {
    fn take(&mut self, token: Token<'t>, place: Place<'t>) {
        let draft = &mut self.draft;
        match token {
            Token::Tag(name, value) => {
                draft.preamble.append(std::mem::take(&mut draft.movetext));
                draft.has_comment = false;
                if let Some(index) = ["FEN", "Variant"].iter().position(|it| it.eq_ignore_ascii_case(name)) {
                    draft.tag_places[index] = place;
                }
                draft.game.tags.push((name.to_owned(), value));
            }
            Token::Comment(text) => {
                draft.movetext.comment(text);
                draft.has_comment = true;
            }
            Token::Remark(text) => draft.movetext.remark(text),
            Token::Fault(why) => self.fault(place, why.to_owned()),
            Token::FirstNumber => {}
            _ => {
                if !std::mem::replace(&mut draft.has_begun, true) {
                    self.set_up();
                }
                if let Err(why) = self.play(token, place) {
                    self.fault(place, why.to_string());
                }
            }
        }
    }

    fn set_up(&mut self) {
        let (game, [fen, variant]) = (&self.draft.game, self.draft.tag_places);
        if let Some(name) = game.tag("Variant").filter(|name| !STANDARD.contains(&&*name.to_lowercase())) {
            return self.fault(variant, format!("the variant `{name}` is not standard chess"));
        }
        match self.registry.start_game(CHESS, game.tag("FEN").filter(|fen| !fen.is_empty())) {
            Ok(position) => self.draft.lines = Some(LinePlayer::new(position)),
            Err(error) => self.fault(fen, format!("its FEN tag: {error}")),
        }
    }

    fn play(&mut self, token: Token<'t>, place: Place<'t>) -> Result<(), BadMovetext> {
        let Draft { game, movetext, lines, .. } = &mut self.draft;
        match (token, lines) {
            (Token::Result(result), Some(lines)) if lines.open_variation().is_some() => {
                return lines.break_off(BadMovetext::ResultInVariation(result));
            }
            (Token::Result(result), _) if game.result.is_empty() => {
                game.result = result;
                movetext.word(result);
            }
            (Token::Move(text), Some(lines)) => {
                lines.play(text)?.inspect(|(ply, san)| movetext.play(*ply, san));
            }
            (Token::Open, Some(lines)) => lines.open(place).map(|()| movetext.open())?,
            (Token::Close, Some(lines)) => lines.close().map(|()| movetext.close())?,
            (Token::Nag(number), _) => movetext.word(&format!("${number}")),
            _ => {}
        }
        Ok(())
    }

    fn finish_game(&mut self) {
        let draft = &self.draft;
        if !draft.has_begun && !draft.has_fault && draft.game.tags.is_empty() {
            // Comments at the end of the file stay with its last game.
            let comments = std::mem::take(&mut self.draft).movetext.finish();
            if let Some(last) = self.pgn.games.last_mut().filter(|_| !comments.is_empty()) {
                last.text += &format!("\n{comments}");
            }
            return;
        }
        if !draft.has_begun {
            self.set_up();
        }
        if let Some(opened) = self.draft.lines.as_ref().and_then(LinePlayer::open_variation)
            && !self.draft.has_fault
        {
            self.fault(opened, "this variation isn't closed".to_owned());
        }
        let Draft { mut game, preamble, mut movetext, lines, has_fault, .. } =
            std::mem::take(&mut self.draft);
        if game.result.is_empty() {
            game.result = game.tag("Result").and_then(lexer::result).unwrap_or("*");
            movetext.word(game.result);
        }
        (game.moves, game.fen) = lines.map(LinePlayer::finish).unwrap_or_default();
        game.text = writer::game(preamble, &tags::for_export(&game.tags, game.result), movetext);
        self.pgn.games.push(PgnGame { ok: !has_fault, ..game });
    }

    fn fault(&mut self, place: Place, why: String) {
        self.draft.has_fault = true;
        self.pgn.faults.push(place.error(self.path, format!("game {}: {why}", self.pgn.games.len() + 1)));
    }
}
