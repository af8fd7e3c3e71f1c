//! The shuffle of a hand that is played, which must hold up when people play for something.

/// Shuffles `cards` by reading `entropy`, a little-endian number, as the digits of a Fisher-Yates
/// shuffle.
pub fn shuffle_by(cards: &mut [u8], entropy: &[u8; 64]) {
    let (words, _) = entropy.as_chunks();
    let mut words: [u32; 16] = std::array::from_fn(|at| u32::from_le_bytes(words[at]));
    let mut left = cards.len();
    while left > 1 {
        // One long division gives as many digits as fit in a word.
        let (mut radix, mut after) = (1_u32, left);
        while let Some(wider) = radix.checked_mul(after as u32).filter(|_| after > 1) {
            (radix, after) = (wider, after - 1);
        }
        let mut digits = divide(&mut words, radix) as usize;
        for count in (after + 1..=left).rev() {
            cards.swap(count - 1, digits % count);
            digits /= count;
        }
        left = after;
    }
}

/// Divides a little-endian number in place, and gives the remainder.
fn divide(words: &mut [u32], divisor: u32) -> u32 {
    words.iter_mut().rev().fold(0, |remainder, word| {
        let dividend = u64::from(remainder) << 32 | u64::from(*word);
        *word = (dividend / u64::from(divisor)) as u32;
        (dividend % u64::from(divisor)) as u32
    })
}
