//! Letting the library write a report where the command's own writers expect an `io::Error`.

use std::io::{self, Write};

/// The result of `work`, unless it failed because `out` did. A closed pipe or a full disk can then be
/// told from a mistake in the input.
pub fn writing<T>(
    out: &mut dyn Write,
    work: impl FnOnce(&mut dyn Write) -> oddsmith::Result<T>,
) -> io::Result<oddsmith::Result<T>> {
    let mut sink = Sink { out, failure: None };
    match (work(&mut sink), sink.failure) {
        (Err(_), Some(cause)) => Err(cause),
        (result, _) => Ok(result),
    }
}

struct Sink<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Sink<'_> {
    fn keep(&mut self, cause: io::Error) -> io::Error {
        self.failure.insert(cause).kind().into()
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|cause| self.keep(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|cause| self.keep(cause))
    }
}
