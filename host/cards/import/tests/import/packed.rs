//! Card data in each of the forms that MTGJSON packs it in.

use hotcast_import::FileKind;
use hotcast_import::card_data::CardData;
use std::io::{Cursor, Write};

fn set(name: &str) -> String {
    format!(
        r#"{{"data":{{"cards":[{{"name":"{name}","layout":"normal","type":"Instant","text":"Scry 1."}}]}}}}"#
    )
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut out = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    out.write_all(bytes).unwrap();
    out.finish().unwrap()
}

fn bz2(bytes: &[u8]) -> Vec<u8> {
    let mut out = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    out.write_all(bytes).unwrap();
    out.finish().unwrap()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut out = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        out.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        out.write_all(text.as_bytes()).unwrap();
    }
    out.finish().unwrap().into_inner()
}

fn names(bytes: &[u8]) -> Result<Vec<String>, String> {
    let data = CardData::from_reader("set".as_ref(), bytes).map_err(|fault| fault.to_string())?;
    Ok(data.cards.into_iter().map(|card| card.name).collect())
}

#[test]
fn each_packing_is_read_and_refused_when_cut_short() {
    let text = set("Moor Fire");
    let packed =
        [("xz", xz(text.as_bytes())), ("bz2", bz2(text.as_bytes())), ("zip", zipped(&[("A.json", &text)]))];
    for (extension, bytes) in packed {
        assert_eq!(FileKind::of(format!("A.json.{extension}").as_ref(), ""), FileKind::CardData);
        assert_eq!(names(&bytes).unwrap(), ["Moor Fire"]);
        assert!(names(&bytes[..bytes.len() - 30]).unwrap_err().contains("can't read"), "{extension}");
    }
}

#[test]
fn a_zip_file_gives_the_cards_of_all_its_sets() {
    let (first, second) = (set("Moor Fire"), set("Moor Mist"));
    let files = [
        ("Meta.json", "{\"data\":{}}"),
        ("A.json", &first),
        ("__MACOSX/._A.json", "\0"),
        ("B.json", &second),
    ];
    assert_eq!(names(&zipped(&files)).unwrap(), ["Moor Fire", "Moor Mist"]);
    assert!(names(&zipped(&[("A.json", &first), ("B.json", "{")])).unwrap_err().contains("in B.json"));
    assert!(names(&zipped(&[("notes.txt", "hello")])).unwrap_err().contains("no JSON file"));
}

#[test]
fn what_unpacks_to_far_more_than_cards_could_is_refused() {
    let blanks = bz2(&[b' '; 1 << 20]).repeat(20);
    assert!(names(&blanks).unwrap_err().contains("500 times its size"));
}
