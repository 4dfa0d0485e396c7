//! Any records behind a right checksum play, or are an error.

#![no_main]

use std::io::Write;

use flate2::{Compression, Crc, write::DeflateEncoder};
use surefoot_sim::tape::Tape;

fn seal(records: &[u8]) -> std::io::Result<Vec<u8>> {
    let head =
        [&b"SFTAPE\r\n"[..], &1u32.to_le_bytes(), &surefoot::SIMULATION_REVISION.to_le_bytes()].concat();
    let (mut stream, mut sum) = (DeflateEncoder::new(head, Compression::none()), Crc::new());
    stream.write_all(records)?;
    let bytes = stream.finish()?;
    sum.update(&bytes);
    Ok([bytes, sum.sum().to_le_bytes().into()].concat())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for bytes in seal(data).into_iter().chain([data.to_vec()]) {
        let _ = Tape::from_bytes(bytes).and_then(|mut tape| tape.replay(|_| {}));
    }
});
