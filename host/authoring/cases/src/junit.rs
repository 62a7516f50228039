//! Results as JUnit XML, which CI servers display.

use crate::coverage::Coverage;
use crate::report::{CaseResult, Verdict};
use hotcast_text::Diagnostic;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;
use std::path::Path;
use std::time::Duration;

/// The name of a report's `<testsuites>`.
const PROGRAM: &str = "hotcast";

/// Whether a file that starts so is a [`Junit`] report.
pub fn is_junit_report(head: &[u8]) -> bool {
    let root = format!("<testsuites name=\"{PROGRAM}\"");
    head.starts_with(b"<?xml") && String::from_utf8_lossy(head).contains(&root)
}

/// A report that is being put together. Whatever fails a run should be in it, or CI shows that run as green.
#[derive(Default)]
pub struct Junit(Vec<Suite>);

#[derive(Default)]
struct Suite {
    name: String,
    properties: Vec<(&'static str, String)>,
    tests: Vec<Test>,
    output: String,
}

#[derive(Default)]
struct Test {
    name: String,
    place: Option<(String, u32)>,
    time: Duration,
    fault: Option<TestFault>,
}

struct TestFault {
    /// `failure` or `error`.
    tag: &'static str,
    summary: String,
    details: String,
}

impl Junit {
    /// A `<testsuite>` for each case file.
    pub fn add_cases(&mut self, results: &[CaseResult]) {
        let test = |result: &CaseResult| {
            let tag = if matches!(result.verdict, Verdict::Malformed(_)) { "error" } else { "failure" };
            let fault = result.summary().zip(result.details());
            Test {
                name: result.name.clone(),
                place: place(&result.path, result.line),
                time: result.time,
                fault: fault.map(|(summary, details)| TestFault { tag, summary, details }),
            }
        };
        for file in results.chunk_by(|first, second| first.path == second.path) {
            self.add(&file[0].path.to_string_lossy(), file.iter().map(test));
        }
    }

    /// An error for each fault in a file, and each plugin that didn't load.
    pub fn add_faults(&mut self, faults: &[Diagnostic]) {
        let test = |fault: &Diagnostic| Test {
            name: format!("{}:{}", fault.path.display(), fault.line),
            place: place(&fault.path, fault.line),
            fault: Some(TestFault {
                tag: "error",
                summary: fault.message.clone(),
                details: fault.to_string(),
            }),
            ..Test::default()
        };
        self.add("loading", faults.iter().map(test));
    }

    /// Named checks, each with what went wrong, if anything did.
    pub fn add_checks(&mut self, suite: &str, checks: impl IntoIterator<Item = (String, Option<String>)>) {
        self.add(suite, checks.into_iter().map(|(name, wrong)| check(name, wrong)));
    }

    /// The figures and gaps as properties and output. With a `least` percentage, reaching it is a test.
    pub fn add_coverage(&mut self, coverage: &Coverage, least: Option<f64>) {
        if coverage.total == 0 {
            return;
        }
        let gaps: Vec<String> = coverage.gaps.iter().map(ToString::to_string).collect();
        let mut properties = vec![
            ("coverage.percent", coverage.percent().to_string()),
            ("coverage.covered", coverage.covered.to_string()),
            ("coverage.total", coverage.total.to_string()),
        ];
        properties.extend(gaps.iter().map(|gap| ("coverage.gap", gap.clone())));
        let gaps: String = gaps.iter().map(|gap| format!("\nnot exercised: {gap}")).collect();
        let wrong = coverage.shortfall(least).map(|shortfall| shortfall + &gaps);
        self.0.push(Suite {
            name: format!("coverage of {}", coverage.plugin),
            properties,
            tests: Vec::from_iter(least.map(|least| check(format!("coverage is at least {least}%"), wrong))),
            output: format!("{coverage}{gaps}"),
        });
    }

    fn add(&mut self, name: &str, tests: impl Iterator<Item = Test>) {
        let suite = Suite { name: name.to_owned(), tests: tests.collect(), ..Suite::default() };
        self.0.extend(Some(suite).filter(|suite| !suite.tests.is_empty()));
    }

    pub fn xml(&self) -> String {
        let mut xml = Vec::new();
        self.write(&mut xml).expect("memory can be written to");
        String::from_utf8(xml).expect("it was written from text")
    }

    fn write(&self, out: impl io::Write) -> io::Result<()> {
        let mut writer = Writer::new_with_indent(out, ' ', 2);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let all = totals(PROGRAM, self.0.iter().flat_map(|suite| &suite.tests));
        writer
            .create_element("testsuites")
            .with_attributes(borrowed(&all))
            .write_inner_content(|writer| self.0.iter().try_for_each(|suite| suite.write(writer)))?;
        writer.get_mut().write_all(b"\n")
    }
}

fn place(path: &Path, line: u32) -> Option<(String, u32)> {
    Some((path.to_string_lossy().into_owned(), line))
}

fn check(name: String, wrong: Option<String>) -> Test {
    let fault = |details: String| TestFault {
        tag: "failure",
        summary: details.lines().next().unwrap_or_default().to_owned(),
        details,
    };
    Test { name, fault: wrong.map(fault), ..Test::default() }
}

impl Suite {
    fn write<W: io::Write>(&self, writer: &mut Writer<W>) -> io::Result<()> {
        let totals = totals(&self.name, self.tests.iter());
        writer.create_element("testsuite").with_attributes(borrowed(&totals)).write_inner_content(
            |writer| {
                if !self.properties.is_empty() {
                    writer.create_element("properties").write_inner_content(|writer| {
                        self.properties.iter().try_for_each(|(name, value)| {
                            let value = printable(value);
                            let attributes = [("name", *name), ("value", value.as_str())];
                            writer
                                .create_element("property")
                                .with_attributes(attributes)
                                .write_empty()
                                .map(drop)
                        })
                    })?;
                }
                self.tests.iter().try_for_each(|test| test.write(&self.name, writer))?;
                if !self.output.is_empty() {
                    writer
                        .create_element("system-out")
                        .write_text_content(BytesText::new(&printable(&self.output)))?;
                }
                Ok(())
            },
        )?;
        Ok(())
    }
}

impl Test {
    fn write<W: io::Write>(&self, suite: &str, writer: &mut Writer<W>) -> io::Result<()> {
        let mut attributes = vec![("name", printable(&self.name)), ("classname", printable(suite))];
        if let Some((path, line)) = &self.place {
            attributes.extend([("file", printable(path)), ("line", line.to_string())]);
        }
        attributes.push(("time", format!("{:.6}", self.time.as_secs_f64())));
        let element = writer.create_element("testcase").with_attributes(borrowed(&attributes));
        let Some(TestFault { tag, summary, details }) = &self.fault else {
            return element.write_empty().map(drop);
        };
        element.write_inner_content(|writer| {
            let fault = writer.create_element(*tag).with_attribute(("message", printable(summary).as_str()));
            fault.write_text_content(BytesText::new(&printable(details))).map(drop)
        })?;
        Ok(())
    }
}

fn totals<'a>(name: &str, tests: impl Iterator<Item = &'a Test> + Clone) -> [(&'static str, String); 5] {
    let count = |tag: &str| {
        tests
            .clone()
            .filter(|test| test.fault.as_ref().is_some_and(|fault| fault.tag == tag))
            .count()
            .to_string()
    };
    [
        ("name", printable(name)),
        ("tests", tests.clone().count().to_string()),
        ("failures", count("failure")),
        ("errors", count("error")),
        ("time", format!("{:.6}", tests.clone().map(|test| test.time).sum::<Duration>().as_secs_f64())),
    ]
}

fn borrowed<'a>(attributes: &'a [(&str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(key, value)| (*key, value.as_str()))
}

/// XML 1.0 can't hold these characters, even escaped.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
