//! Which rank a seat takes, where a wild rule leaves it a choice.

use super::hands::Showdown;
use crate::plan::MAX_CONTESTS;

impl Showdown<'_, u16> {
    /// For each contest, the first choice that makes a seat's best hand. It ranks that seat anew.
    pub fn best_choices(&mut self, seat: usize) -> [usize; MAX_CONTESTS] {
        if self.plan.rank_choices == 1 {
            return [0; MAX_CONTESTS];
        }
        let (mut scores, mut choices) = ([0; MAX_CONTESTS], [0; MAX_CONTESTS]);
        self.only_seat = Some(seat);
        for choice in 0..self.plan.rank_choices {
            self.batch.choice = Some(choice);
            self.rank();
            for contest in 0..self.plan.contests() {
                let score = self.best_hands[contest][seat].best.to_array()[0];
                if score > scores[contest] {
                    (scores[contest], choices[contest]) = (score, choice);
                }
            }
        }
        self.batch.choice = None;
        choices
    }
}
