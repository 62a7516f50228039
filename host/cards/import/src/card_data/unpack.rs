//! Unpacking gzip, unless it is made to be far larger than any card data.

use flate2::bufread::MultiGzDecoder;
use std::io::{self, BufReader, Read};

/// Card data packs about tenfold, and the format can't do better than about a thousandfold.
const MAX_RATIO: u64 = 500;
/// Up to this size, any ratio is harmless.
const SMALL_BYTES: u64 = 16 << 20;

pub struct Unpacked<R> {
    /// What is left of the `Take` tells how much has been read.
    decoder: MultiGzDecoder<BufReader<io::Take<R>>>,
    bytes: u64,
}

impl<R: Read> Unpacked<R> {
    pub fn new(packed: R) -> Self {
        Unpacked { decoder: MultiGzDecoder::new(BufReader::new(packed.take(u64::MAX))), bytes: 0 }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer)?;
        self.bytes += count as u64;
        let packed = u64::MAX - self.decoder.get_ref().get_ref().limit();
        if self.bytes > SMALL_BYTES && self.bytes / MAX_RATIO > packed {
            return Err(io::Error::other(format!("it unpacks to more than {MAX_RATIO} times its size")));
        }
        Ok(count)
    }
}
