//! Unpacking gzip, xz, bzip2 and zip files, unless they are made to be far larger than any card data.

use hotcast_text::{Diagnostic, TextError};
use std::cell::Cell;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

/// The extensions of packed files. What a file is packed with is told from its first bytes.
pub const EXTENSIONS: [&str; 4] = ["gz", "xz", "bz2", "zip"];

/// Card data packs about tenfold.
const MAX_RATIO: u64 = 500;
/// Up to this size, any ratio is harmless.
const SMALL_BYTES: u64 = 16 << 20;
const MAX_UNPACKED_BYTES: u64 = 8 << 30;
/// `xz -9` needs 65 MB.
const MAX_XZ_MEMORY_KB: u32 = 256 << 10;
/// A zip file's index is at its end, so it is held in memory.
const MAX_ZIP_BYTES: u64 = 512 << 20;
const MAX_ZIP_FILES: usize = 20_000;

/// What reads one unpacked file.
type Visit<'a> = dyn FnMut(&mut dyn Read) -> Result<(), Diagnostic> + 'a;

#[derive(Default)]
struct Sizes {
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

struct Packed<'a, R>(R, &'a Sizes);

impl<R: Read> Read for Packed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| self.1.packed.update(|bytes| bytes + *count as u64))
    }
}

struct Unpacked<'a, R>(R, &'a Sizes);

impl<R: Read> Read for Unpacked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, Sizes { packed, unpacked }) = (self.0.read(buffer)?, self.1);
        unpacked.update(|bytes| bytes + count as u64);
        if unpacked.get() > SMALL_BYTES && unpacked.get() / MAX_RATIO > packed.get() {
            return Err(io::Error::other(format!("it unpacks to more than {MAX_RATIO} times its size")));
        }
        if unpacked.get() > MAX_UNPACKED_BYTES {
            return Err(io::Error::other(format!("it unpacks to more than {} GB", MAX_UNPACKED_BYTES >> 30)));
        }
        Ok(count)
    }
}

/// Visits what a stream holds: itself, what it unpacks to, or each JSON file of a zip archive.
/// Messages call the stream `path`.
pub fn each_file(path: &Path, mut source: impl Read, visit: &mut Visit) -> Result<(), Diagnostic> {
    let (sizes, mut magic) = (Sizes::default(), Vec::new());
    source.by_ref().take(6).read_to_end(&mut magic).map_err(|error| TextError::from(error).in_file(path))?;
    let mut source = BufReader::new(Packed(magic.chain(source), &sizes));
    match magic[..] {
        [0x1f, 0x8b, ..] => visit(&mut Unpacked(flate2::bufread::MultiGzDecoder::new(source), &sizes)),
        [0xfd, b'7', b'z', b'X', b'Z', 0] => {
            visit(&mut Unpacked(lzma_rust2::XzReader::new_mem_limit(source, true, MAX_XZ_MEMORY_KB), &sizes))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            visit(&mut Unpacked(bzip2::bufread::MultiBzDecoder::new(source), &sizes))
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => each_zipped(path, source, &sizes, visit),
        _ => visit(&mut source),
    }
}

fn each_zipped(path: &Path, source: impl Read, sizes: &Sizes, visit: &mut Visit) -> Result<(), Diagnostic> {
    let refused = |message: String| Diagnostic::error(path, 0, message);
    let damaged = |error: zip::result::ZipError| refused(format!("can't read the zip file: {error}"));
    let mut bytes = Vec::new();
    source.take(MAX_ZIP_BYTES + 1).read_to_end(&mut bytes).map_err(|error| damaged(error.into()))?;
    if bytes.len() as u64 > MAX_ZIP_BYTES {
        return Err(refused(format!("a zip file is at most {} MB; unpack it first", MAX_ZIP_BYTES >> 20)));
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_ZIP_FILES {
        return Err(refused(format!("a zip file holds at most {MAX_ZIP_FILES} files")));
    }
    let mut has_json = false;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(file.name_raw()).into_owned();
        // macOS adds a hidden twin of each file.
        let is_hidden = name.rsplit('/').next().is_some_and(|last| last.starts_with('.'));
        if !is_hidden && [".json", ".jsonl"].iter().any(|end| name.to_lowercase().ends_with(end)) {
            has_json = true;
            visit(&mut Unpacked(file, sizes)).map_err(|fault| {
                Diagnostic::error(path, fault.line, format!("in {name}: {}", fault.message))
            })?;
        }
    }
    if has_json {
        Ok(())
    } else {
        Err(refused("the zip file holds no JSON file; unpack it first".to_owned()))
    }
}

/// The text of a file that may be packed.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let file = std::fs::File::open(path).map_err(|error| TextError::from(error).in_file(path))?;
    let mut text = None;
    each_file(path, file, &mut |source| {
        if text.is_some() {
            return Err(Diagnostic::error(
                path,
                0,
                "the archive holds several files; unpack the one that you want",
            ));
        }
        text = Some(hotcast_text::read(source).map_err(|error| error.in_file(path))?);
        Ok(())
    })?;
    Ok(text.unwrap_or_default())
}
