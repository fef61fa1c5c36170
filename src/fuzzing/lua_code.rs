//! The reading of Lua by which copies are found.

use crate::course::similarity::code::Code;

/// Any text is read, a comment changes nothing, and each passage is a part of the text.
pub fn check(bytes: &[u8]) -> bool {
    let source = format!("\n{}", String::from_utf8_lossy(bytes));
    let commented = format!("-- mine{source}");
    let bots = [vec![source.as_str()], vec![commented.as_str()]];
    let code = Code::new(&bots, &[]);
    let overlaps = code.overlaps(0);
    assert!(overlaps[0] == overlaps[1] && (0.0..=1.0).contains(&overlaps[1]), "{overlaps:?}");
    let [own, other] = code.passages([&bots[0], &bots[1]]);
    assert_eq!(own.len(), other.len());
    for passage in own {
        assert!(source.get(passage.bytes).is_some());
        assert!(passage.counterpart.is_none_or(|it| it < other.len()));
    }
    code.has_own(0)
}
