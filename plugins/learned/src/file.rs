//! Reading the model files that `hotcast train` writes. `plugins/README.md` has the format.

use crate::inputs;
use crate::model::{BLOCK, Model};
use std::io::Read;
use std::path::Path;

const VERSION: &str = "1";
const MAX_BYTES: u64 = 16 << 20;
const MAX_UNITS: usize = 1024;
/// With numbers no larger, no sum overflows.
const LARGEST: f32 = 1e9;

/// A line, counted from 1, and what is wrong with it.
type Fault = (usize, String);

pub fn read(path: &Path) -> Result<Model, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Err(error) => Err(format!("{}: {error}", path.display())),
        Ok(size) if size as u64 > MAX_BYTES => {
            Err(format!("{}: a model is at most {} MB", path.display(), MAX_BYTES >> 20))
        }
        // A byte order mark, if there is one, decides the encoding.
        Ok(_) => parse(&encoding_rs::UTF_8.decode(&bytes).0)
            .map_err(|(line, why)| format!("{}:{line}: {why}", path.display())),
    }
}

pub fn parse(text: &str) -> Result<Model, Fault> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let mut rows = (1..).zip(text.split(ending)).filter_map(|(line, text)| {
        let mut words = text.split('#').next()?.split_whitespace();
        Some((line, words.next()?, words.collect::<Vec<_>>()))
    });
    let mut last = match rows.next() {
        Some((line, "hotcast-model", words)) if words == [VERSION] => line,
        Some((line, "hotcast-model", words)) => {
            let version = shortened(&words.join(" "));
            return Err((
                line,
                format!("the model's version is `{version}`, and this program reads {VERSION}"),
            ));
        }
        other => {
            let why = format!("this is not a model: it doesn't start with `hotcast-model {VERSION}`");
            return Err((other.map_or(1, |row| row.0), why));
        }
    };
    let units = match rows.next() {
        Some((_, "units", words))
            if let [Ok(units @ ..=MAX_UNITS)] = words.iter().map(|it| it.parse()).collect::<Vec<_>>()[..] =>
        {
            units
        }
        other => {
            let why = format!("expected `units` and a number from 0 to {MAX_UNITS}");
            return Err((other.map_or(last, |row| row.0), why));
        }
    };

    let (mut model, names) = (Model::blank(units), inputs::names().collect::<Vec<_>>());
    let mut seen = Vec::new();
    while let Some((line, name, words)) = rows.next() {
        last = line;
        if seen.contains(&name) {
            return Err((line, format!("`{name}` is given twice")));
        }
        seen.push(name);
        if name == "end" {
            return match (["bias", "output"].into_iter().find(|name| !seen.contains(name)), rows.next()) {
                (Some(missing), _) => Err((line, format!("the model has no `{missing}` line"))),
                (_, Some((line, ..))) => Err((line, "nothing may follow `end`".to_owned())),
                _ => Ok(model),
            };
        }
        let input = names.iter().position(|known| known == name);
        if input.is_none() && !["bias", "output"].contains(&name) {
            let name = shortened(name);
            return Err((
                line,
                format!("there is no feature `{name}`; train the model again with this program"),
            ));
        }
        // Every line but `output` starts with its linear weight.
        let first = usize::from(name != "output");
        let numbers = numbers(name, &words, first + units).map_err(|why| (line, why))?;
        match input {
            Some(input) => model.linear[input] = numbers[0],
            None if name == "bias" => model.bias = numbers[0],
            None => {}
        }
        for (block, numbers) in model.blocks.iter_mut().zip(numbers[first..].chunks(BLOCK)) {
            let row = match input {
                Some(input) => &mut block.weights[input],
                None if name == "bias" => &mut block.bias,
                None => &mut block.output,
            };
            row[..numbers.len()].copy_from_slice(numbers);
        }
    }
    Err((last, "the model is cut short: it has no `end` line".to_owned()))
}

fn numbers(name: &str, words: &[&str], count: usize) -> Result<Vec<f32>, String> {
    if words.len() != count {
        return Err(format!("`{name}` has {} numbers, and should have {count}", words.len()));
    }
    let number = |word: &&str| {
        let number = word.parse().ok().filter(|number: &f32| number.abs() <= LARGEST);
        number
            .ok_or_else(|| format!("`{}` is not a number from -{LARGEST:e} to {LARGEST:e}", shortened(word)))
    };
    words.iter().map(number).collect()
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: &str = "hotcast-model 1\nunits 1 # one\nbias 5 -100\nactive.life 0.5 1\noutput 2\nend\n";

    #[test]
    fn a_model_scores_as_its_file_says() {
        let model = parse(SMALL).unwrap();
        let mut inputs = [0.0; inputs::COUNT];
        for (life, score, slope) in [(50.0, 30.0, 0.5), (300.0, 555.0, 2.5)] {
            inputs[0] = life;
            assert_eq!((model.score(&inputs), model.slopes(&inputs)[0]), (score, slope));
        }
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        for (old, new, line, says) in [
            ("hotcast-model 1", "[deck]", 1, "not a model"),
            ("model 1", "model 2", 1, "version is `2`"),
            ("units 1", "units 99999", 2, "from 0 to 1024"),
            ("5 -100", "5", 3, "has 1 numbers, and should have 2"),
            ("0.5", "NaN", 4, "`NaN` is not a number"),
            ("active.life", "active.luck", 4, "no feature `active.luck`"),
            ("active.life", "bias", 4, "given twice"),
            ("output 2\n", "", 5, "no `output` line"),
            ("end\n", "", 5, "cut short"),
            ("end\n", "end\nother.life 1 1", 7, "nothing may follow"),
        ] {
            let (found, why) = parse(&SMALL.replace(old, new)).err().unwrap();
            assert!(found == line && why.contains(says), "{new}: {found}: {why}");
        }
    }
}
