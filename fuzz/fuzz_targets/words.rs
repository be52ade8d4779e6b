#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| oddsmith_fuzz::words(bytes));
