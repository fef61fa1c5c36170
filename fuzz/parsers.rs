//! Fuzzes the parser that `PARSER` names. One program serves all, so that it is linked once.
#![no_main]

use std::sync::LazyLock;

static PROPERTY: LazyLock<fn(&[u8]) -> bool> = LazyLock::new(|| {
    let (wanted, known) = (std::env::var("PARSER").unwrap_or_default(), ttt::fuzzing::PARSERS);
    let found = known.iter().find(|(name, _)| *name == wanted);
    let names = Vec::from_iter(known.iter().map(|(name, _)| name));
    found.unwrap_or_else(|| panic!("set PARSER to one of {names:?}")).1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    PROPERTY(input);
});
