//! Counting and sampling deals and hands.

mod census;
mod classes;
mod enumeration;
mod frequencies;
mod places;
mod question;
mod suits;
mod tally;
mod totals;

pub use frequencies::{Count, count_hands};
pub use question::Question;
pub use totals::SeatTally;

/// How many ways there are to choose some of up to 64 cards.
fn combinations(from: usize, count: usize) -> u64 {
    static PASCAL: [[u64; 65]; 65] = {
        let (mut ways, mut index) = ([[0; 65]; 65], 0);
        while index < 65 * 65 {
            let (from, count) = (index / 65, index % 65);
            ways[from][count] = match (from, count) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => ways[from - 1][count - 1] + ways[from - 1][count],
            };
            index += 1;
        }
        ways
    };
    PASCAL[from].get(count).copied().unwrap_or(0)
}

/// The next larger number with as many bits set, for a number that is not 0.
#[inline]
fn next_combination(bits: u64) -> u64 {
    let carried = bits.wrapping_add(bits & bits.wrapping_neg());
    carried | ((bits ^ carried) >> 2).wrapping_shr(bits.trailing_zeros())
}
