//! Any number is either a score, with words and a category, or refused by both.

#![no_main]

use wildpoker_core::card::NO_CARD;
use wildpoker_core::lanes::{MAX_WIDTH, Path};
use wildpoker_core::score::{Score, categories};

libfuzzer_sys::fuzz_target!(|number: u32| {
    let score = Score(number);
    for path in Path::available() {
        let mut found = [0; MAX_WIDTH];
        let is_score = categories(&[number; MAX_WIDTH], &mut found, 0, path).is_ok();
        assert_eq!(score.describe().is_ok(), is_score);
        if is_score {
            assert!(number < 1 << 31);
            assert_eq!(found[0], score.value().map_or(NO_CARD, |value| value.category as u8));
        }
    }
});
