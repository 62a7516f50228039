//! MTGJSON's deck files.

use crate::board::Board;
use crate::builder::Builder;
use serde::Deserialize;

#[derive(Deserialize)]
struct File {
    data: List,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct List {
    name: Option<String>,
    commander: Option<Vec<Copies>>,
    main_board: Vec<Copies>,
    side_board: Option<Vec<Copies>>,
}

#[derive(Deserialize)]
struct Copies {
    name: String,
    count: u32,
    /// Which face the record describes, if the card has several.
    side: Option<String>,
}

pub fn is_deck(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Outline {
        #[serde(rename = "data")]
        _data: Boards,
    }
    #[derive(Deserialize)]
    struct Boards {
        #[serde(rename = "mainBoard")]
        _main: serde::de::IgnoredAny,
    }
    text.contains("\"mainBoard\"") && serde_json::from_str::<Outline>(text).is_ok()
}

pub fn read(text: &str, builder: &mut Builder) {
    let list = match serde_json::from_str::<File>(text) {
        Ok(file) => file.data,
        Err(error) => {
            return builder.error(error.line() as u32, format!("this is not an MTGJSON deck file: {error}"));
        }
    };
    builder.title = list.name.as_deref().map(hotcast_text::single_spaced);
    for (board, records) in [
        (Board::Commander, list.commander.unwrap_or_default()),
        (Board::Main, list.main_board),
        (Board::Side, list.side_board.unwrap_or_default()),
    ] {
        let is_front = |record: &Copies| record.side.as_deref().is_none_or(|side| side == "a");
        let fronts: std::collections::HashSet<&str> =
            records.iter().filter(|record| is_front(record)).map(|record| &*record.name).collect();
        for record in records.iter().filter(|record| is_front(record) || !fronts.contains(&*record.name)) {
            builder.add(board, 0, &record.count.to_string(), &record.name);
        }
    }
}
