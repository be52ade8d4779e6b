//! Telling a file that we wrote, and that nobody has added to, from a user's own work.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use super::{checksum, formats, released};

/// No page, text or chart is longer.
const MOST_BYTES: u64 = 512 << 20;

pub(super) fn is_unedited(file: impl Read + Seek) -> io::Result<bool> {
    let (mut file, mut first) = (BufReader::new(file), Vec::new());
    file.by_ref().take(3).read_to_end(&mut first)?;
    let start = SeekFrom::Start(if first == "\u{feff}".as_bytes() { 3 } else { 0 });

    // JSON and CSV can be larger than memory, so they are read as they come.
    for is_report in [formats::is_json_report, formats::is_csv_report] {
        file.seek(start)?;
        if is_report(&mut file) {
            return Ok(true);
        }
    }
    let mut bytes = Vec::new();
    file.seek(start)?;
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    let Ok(text) = str::from_utf8(&bytes) else { return Ok(false) };
    Ok(checksum::holds(text).unwrap_or_else(|| released::is_chart(text)))
}
