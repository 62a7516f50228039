//! Results as JUnit XML, which CI servers display.

use crate::report::{CaseResult, Verdict};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;

/// The name of a report's `<testsuites>`.
const PROGRAM: &str = "hotcast";

/// Whether a file that starts so was written by [`junit_report`].
pub fn is_junit_report(head: &[u8]) -> bool {
    let root = format!("<testsuites name=\"{PROGRAM}\"");
    head.starts_with(b"<?xml") && String::from_utf8_lossy(head).contains(&root)
}

/// A document with one `<testsuite>` for each case file.
pub fn junit_report(results: &[CaseResult]) -> String {
    let mut xml = Vec::new();
    write_report(results, &mut xml).expect("memory can be written to");
    String::from_utf8(xml).expect("it was written from text")
}

fn write_report(results: &[CaseResult], out: impl io::Write) -> io::Result<()> {
    let mut writer = Writer::new_with_indent(out, ' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = totals(PROGRAM, results);
    writer.create_element("testsuites").with_attributes(borrowed(&all)).write_inner_content(|writer| {
        for file in results.chunk_by(|first, second| first.path == second.path) {
            let suite = totals(&file[0].path.to_string_lossy(), file);
            let element = writer.create_element("testsuite").with_attributes(borrowed(&suite));
            element.write_inner_content(|writer| {
                file.iter().try_for_each(|result| write_case(writer, result))
            })?;
        }
        Ok(())
    })?;
    writer.get_mut().write_all(b"\n")
}

fn write_case<W: io::Write>(writer: &mut Writer<W>, result: &CaseResult) -> io::Result<()> {
    let path = printable(&result.path.to_string_lossy());
    let attributes = [
        ("name", printable(&result.name)),
        ("classname", path.clone()),
        ("file", path),
        ("line", result.line.to_string()),
        ("time", format!("{:.6}", result.time.as_secs_f64())),
    ];
    let element = writer.create_element("testcase").with_attributes(borrowed(&attributes));
    let Some((summary, details)) = result.summary().zip(result.details()) else {
        return element.write_empty().map(drop);
    };
    let tag = if matches!(result.verdict, Verdict::Malformed(_)) { "error" } else { "failure" };
    element.write_inner_content(|writer| {
        let fault = writer.create_element(tag).with_attribute(("message", printable(&summary).as_str()));
        fault.write_text_content(BytesText::new(&printable(&details))).map(drop)
    })?;
    Ok(())
}

fn totals(name: &str, results: &[CaseResult]) -> [(&'static str, String); 5] {
    let count =
        |is: fn(&Verdict) -> bool| results.iter().filter(|result| is(&result.verdict)).count().to_string();
    [
        ("name", printable(name)),
        ("tests", results.len().to_string()),
        ("failures", count(|verdict| matches!(verdict, Verdict::Failed(_)))),
        ("errors", count(|verdict| matches!(verdict, Verdict::Malformed(_)))),
        ("time", format!("{:.6}", results.iter().map(|result| result.time.as_secs_f64()).sum::<f64>())),
    ]
}

fn borrowed<'a>(attributes: &'a [(&str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(key, value)| (*key, value.as_str()))
}

/// XML 1.0 can't hold these characters, even escaped.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
