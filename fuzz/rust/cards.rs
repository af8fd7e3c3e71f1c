//! Any text is read as cards that can be written and read again, or refused in harmless words.

#![no_main]

use wildpoker_eval::{card, text};

libfuzzer_sys::fuzz_target!(|given: &str| {
    // The first word serves as somebody's spelling of the joker.
    let jokers = [given.split(' ').next().unwrap_or_default().to_owned()];
    let own = text::Notation { jokers: &jokers, ..Default::default() };
    let _ = (own.respelled(given), own.finds_cards_in(given));
    if let Some(length) = text::plain_length(given.as_bytes()) {
        let (mut codes, mut cards) = (vec![0; length], text::Cards::default());
        if text::read_plain(given.as_bytes(), &mut codes) {
            cards.read(given, &text::Notation::default()).unwrap();
            assert_eq!(codes, cards.codes());
        }
    }
    let with_unknown = text::Notation { unknown: true, ..Default::default() };
    let (mut tried, mut cards) = (text::Cards::default(), text::Cards::default());
    let is_read = cards.read(given, &with_unknown).is_ok();
    assert_eq!(tried.try_read(given.as_bytes()), is_read);
    assert!(!is_read || tried.codes() == cards.codes());
    assert_eq!(text::pieces(given).map(|(_, it)| it).collect::<String>(), given);
    match text::parse(given) {
        Ok(codes) => {
            let names: Vec<_> = codes.iter().copied().map(card::name).collect();
            let is_found = text::Notation::default().finds_cards_in(given);
            assert!(is_found || codes.is_empty() || given.contains('\\'));
            assert_eq!(text::parse(&names.join(" ")).ok(), Some(codes));
        }
        Err(error) => assert!(!error.message.contains(char::is_control)),
    }
});
