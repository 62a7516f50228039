//! `hotcast lsp` on its standard streams. The server's own tests are in its crate.

use crate::support::{Run, Sandbox};

fn serve(input: &str) -> Run {
    let sandbox = Sandbox::new();
    let input = std::fs::File::open(sandbox.write("input", input).path("input")).unwrap();
    Run::of(sandbox.command(&["lsp", "--stdio"]).stdin(input))
}

#[test]
fn it_ends_as_the_protocol_says() {
    let framed = |json: &str| format!("Content-Length: {}\r\n\r\n{json}", json.len());
    let start = framed(r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#)
        + &framed(r#"{"jsonrpc":"2.0","method":"initialized","params":{}}"#);
    let (shutdown, exit) = (
        framed(r#"{"jsonrpc":"2.0","id":2,"method":"shutdown"}"#),
        framed(r#"{"jsonrpc":"2.0","method":"exit"}"#),
    );
    let run = serve(&format!("{start}{shutdown}{exit}")).exits(0).says(&["\"hoverProvider\":true"]);
    assert!(run.stdout.starts_with("Content-Length: ") && run.stdout.ends_with('}'), "{}", run.stdout);
    serve(&format!("{start}{exit}")).exits(1);
    serve("hello\n").exits(2).says(&["editor"]);
}
