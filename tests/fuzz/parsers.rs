#![no_main]

use std::sync::LazyLock;

/// The first bytes that pick the parsers to try. Scripts are slow, and would crowd out the rest.
static ONLY: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("ONLY").ok());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let is_among = |only: &String| input.first().is_some_and(|it| only.as_bytes().contains(it));
    if ONLY.as_ref().is_none_or(is_among) {
        kubeloop::fuzzing::parse(input);
    }
});
