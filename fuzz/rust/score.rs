//! Any number is either a score, with words and a category, or refused by both.

#![no_main]

use wildpoker_eval::bulk::categories;
use wildpoker_eval::lanes::{InstructionSet, MAX_WIDTH};
use wildpoker_eval::{NO_CARD, Score};

libfuzzer_sys::fuzz_target!(|number: u32| {
    let score = Score(number);
    for instructions in InstructionSet::available() {
        let mut found = [0; MAX_WIDTH];
        let is_score = categories(&[number; MAX_WIDTH], &mut found, 0, instructions).is_ok();
        assert_eq!(score.describe().is_ok(), is_score);
        if is_score {
            assert!(number < 1 << 31);
            assert_eq!(found[0], score.value().map_or(NO_CARD, |value| value.category as u8));
        }
    }
});
