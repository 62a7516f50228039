use crate::editor::Editor;
use serde_json::{Value, json};

const GOLEM: &str = "card Tin Golem\n  cost 2\n  type Artifact Creature - Golem\n  size 2/2\n";

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

#[test]
fn faults_follow_each_edit_in_the_editors_own_positions() {
    let mut editor = Editor::new();
    assert_eq!(editor.open("a b.cards", GOLEM), [""; 0]);
    let typo = format!("{GOLEM}  when dies(self): create(1/1 Elf creature named(\"😀\")); drw(you, 1)\n");
    let fault = "57-60 1 unknown effect `drw`; did you mean `draw`?";
    assert_eq!(editor.edit("a b.cards", &typo), [format!("4:{fault}")]);
    assert_eq!(
        editor.edit("a b.cards", &format!("\u{feff}# A\n\n{typo}").replace('\n', "\r\n")),
        [format!("6:{fault}")]
    );
    assert!(
        editor.edit("a b.cards", &format!("{GOLEM}  spell: draw(you, 1)\n"))[0]
            .starts_with("0:0-14 1 Tin Golem")
    );
    assert!(
        editor.edit("a b.cards", &format!("{GOLEM}{GOLEM}  flying\n"))[0].contains("defined on line 1 too")
    );
    assert_eq!(editor.edit("a b.cards", ""), [""; 0]);
}

#[test]
fn edits_of_ranges_add_up() {
    let mut editor = Editor::new();
    let put = |from: [u32; 2], to: [u32; 2], text: &str| {
        let at = |[line, character]: [u32; 2]| json!({ "line": line, "character": character });
        json!({ "range": { "start": at(from), "end": at(to) }, "text": text })
    };
    editor.open("a.cards", &format!("{}{GOLEM}", GOLEM.replace("Tin", "😀")).replace('\n', "\r\n"));
    let faults = editor
        .change("a.cards", json!([put([9, 0], [9, 0], "  flyng"), put([1, 99], [1, 99], "\r\n  haste")]));
    assert!(matches!(&faults[..], [only] if only.starts_with("9:2-7 1 ")), "{faults:?}");
    let faults = editor.change("a.cards", json!([put([0, 5], [0, 7], "Tin"), put([9, 5], [9, 5], "i")]));
    assert!(matches!(&faults[..], [only] if only.starts_with("5:0-14 2 Tin Golem is defined")), "{faults:?}");
    assert_eq!(editor.change("a.cards", json!([put([0, 0], [5, 0], "")])), [""; 0]);
}

#[test]
fn a_definition_is_checked_and_shared_before_it_is_saved() {
    let mut editor = Editor::new();
    let words = "keyword inner(n)\n  when dies(self): draw(you, n)\n\nkeyword outer\n  inner(1)\n";
    editor.write("cards/words/a.cards", words);
    assert_eq!(editor.open("cards/b.cards", &format!("{GOLEM}  outer\n")), [""; 0]);
    assert_eq!(editor.open("cards/words/a.cards", words), [""; 0]);
    assert!(editor.edit("cards/words/a.cards", &words.replace("draw", "drw"))[0].starts_with("1:19-22 1 "));
    assert!(editor.faults_of("cards/b.cards")[0].contains("drw"));
    editor.edit("cards/words/a.cards", words);
    assert_eq!(editor.faults_of("cards/b.cards"), [""; 0]);
}

#[test]
fn a_native_part_is_a_fault_only_where_no_library_could_have_it() {
    let (mut editor, card) = (Editor::new(), format!("{GOLEM}  hook(\"tin-rust\")\n"));
    editor.write("tin/plugin.toml", "name = 'tin'\nversion = '0.1.0'\nlibrary = 'tin'\n");
    assert!(editor.open("tin/cards/a.cards", &card)[0].starts_with("0:0-14 4 "));
    assert!(editor.open("a.cards", &card)[0].starts_with("0:0-14 1 "));
}

#[test]
fn completion_puts_first_what_fits_there() {
    let mut editor = Editor::new();
    let mut labels = |lines: &str| {
        let list = editor.ask("completion", "a.cards", &format!("keyword tinny\n  flying\n{GOLEM}{lines}"));
        Vec::from_iter(
            list["items"].as_array().unwrap().iter().map(|item| text_of(&item["label"]).to_owned()),
        )
    };
    for (lines, first) in [
        ("  vigi|", "vigilance"),
        ("  tinn|", "tinny"),
        ("  when dies(self): dra|", "draw"),
        ("  when dies(self):\n    if(count(creature) > 1, dra|", "draw"),
        ("  when dra|", "draws"),
        ("  {T}: put(self, gravey|", "graveyard"),
        ("  {T}: create(Treas|", "Treasure"),
        ("  type Sorc|", "Sorcery"),
        ("keyw|", "keyword"),
    ] {
        assert_eq!(labels(lines)[0], first, "{lines}");
    }
    let after_bracket = labels("  {T}: discard(|");
    let has = |label: &str| after_bracket.iter().any(|it| it == label);
    assert!(has("you") && has("random") && has("count:") && !has("destroy"));
    assert_eq!(
        [labels("  flying # dra|"), labels("card Dra|"), labels("  {T}: native(\"dra|")].concat(),
        [""; 0]
    );
}

#[test]
fn hover_gives_a_words_entry_or_the_cards_english() {
    let mut editor = Editor::new();
    let mut hover =
        |text: String| text_of(&editor.ask("hover", "a.cards", &text)["contents"]["value"]).to_owned();
    assert!(hover(format!("{GOLEM}  {{T}}: dr|aw(you, 1)")).starts_with("`draw(who: player or object"));
    assert!(hover(format!("{GOLEM}  bush|ido(1)")).contains("keyword bushido(n)"));
    let english = hover(format!("{}  {{T}}: draw(you, 1)", GOLEM.replace("Tin", "T|in")));
    assert!(english.starts_with("Tin Golem {2}") && english.ends_with("{T}: Draw a card."), "{english}");
}

#[test]
fn a_definition_is_found_in_this_file_beside_it_or_in_the_program() {
    let mut editor = Editor::new();
    editor.write("my words.cards", "# Mine\n\naction tinker\n  draw(you, 1)\n");
    for (line, heading) in
        [("own|", "keyword own"), ("{T}: tin|ker", "action tinker"), ("|bushido(1)", "keyword bushido(n)")]
    {
        let text = format!("{GOLEM}  {line}\nkeyword own\n  flying\n");
        editor.write("a.cards", &text);
        let found = editor.ask("definition", "a.cards", &text);
        let file =
            std::fs::read_to_string(text_of(&found["uri"])["file://".len()..].replace("%20", " ")).unwrap();
        assert_eq!(
            file.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize),
            Some(heading)
        );
    }
    assert_eq!(editor.ask("definition", "a.cards", &format!("{GOLEM}  fly|ing")), Value::Null);
}

#[test]
fn formatting_keeps_comments_and_leaves_what_it_cannot_read() {
    let untidy = "\n# Tin\ncard  Tin Golem \n\tcost   2\n\ttype Artifact\n\t{T} :draw( you,1 ) # a  #note\n\
                  \twhen dies(self):\n\t\tdraw(you, 1)\n# Bad\ncard Bad\n      flyng ,x\n\n\n";
    let tidy = "# Tin\ncard Tin Golem\n  cost 2\n  type Artifact\n  {T}: draw(you, 1)  # a  #note\n\
                \x20 when dies(self):\n    draw(you, 1)\n\n# Bad\ncard Bad\n      flyng ,x\n";
    let mut editor = Editor::new();
    for end in ["\n", "\r\n"] {
        let edits = editor.ask("formatting", "a.cards", &untidy.replace('\n', end));
        assert_eq!(edits[0]["newText"], tidy.replace('\n', end));
        assert_eq!(edits[0]["range"]["end"], json!({ "line": 13, "character": 0 }));
        assert_eq!(editor.ask("formatting", "a.cards", &tidy.replace('\n', end)), json!([]));
    }
}

#[test]
fn the_bundled_definitions_have_no_fault_and_keep_their_meaning_when_formatted() {
    let mut editor = Editor::new();
    let files = hotcast_bundle::BUNDLE.files.iter().filter(|(path, _)| path.starts_with("cards/keywords/"));
    let text: String =
        files.map(|(_, bytes)| str::from_utf8(bytes).unwrap().replace("\n  ", "\n    ") + "\n").collect();
    assert_eq!(editor.open("a.cards", &text), [""; 0]);
    let edits = editor.ask("formatting", "a.cards", &text);
    let tidy = text_of(&edits[0]["newText"]);
    assert_eq!(hotcast_script::parse_keywords(tidy), hotcast_script::parse_keywords(&text));
    assert_eq!(tidy.matches('#').count(), text.matches('#').count());
}

#[test]
fn no_position_in_half_typed_text_and_no_bad_request_stops_the_server() {
    let mut editor = Editor::new();
    let text = "crad é\n card Æ\n\u{a0}type É —\n  )]: [“é😀\\\n    a(b: (, ]# x\rkeyword k(\n  if(";
    editor.open("a.cards", text);
    for (line, character) in (0..9).flat_map(|line| (0..18).map(move |character| (line, character))) {
        let at = json!({ "textDocument": { "uri": editor.uri("a.cards") }, "position": { "line": line, "character": character } });
        for method in ["hover", "definition"] {
            editor.request(&format!("textDocument/{method}"), at.clone()).unwrap();
        }
    }
    editor.tell("textDocument/didChange", json!(7));
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err().code, -32602);
    assert_eq!(editor.request("textDocument/rename", json!({})).unwrap_err().code, -32601);
    assert_eq!(editor.request("shutdown", Value::Null).unwrap(), Value::Null);
}
