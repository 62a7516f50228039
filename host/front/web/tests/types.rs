//! The page's types are those of the server.

const UPDATE: &str = "UPDATE_DOCS=1 cargo test -p hotcast-web --test types";

#[test]
fn the_page_has_the_current_types() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/js/types.d.ts");
    let current = format!(
        "// The requests and replies of the JSON API, for the type checker. The browser never loads this file.\n\
         // Made from the Rust types by `{UPDATE}`.\n\n{}",
        hotcast_web::typescript()
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == current, "page/js/types.d.ts is out of date; run `{UPDATE}`");
}
