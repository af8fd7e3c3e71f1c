//! Collecting classes into batches, from which they are loaded into lanes.

use wildpoker_eval::lanes::{Lanes, MAX_WIDTH};
use wildpoker_eval::pool::Sets;

const CAPACITY: usize = 512;
/// A block of such weights, times the units of a pot, cannot overflow `Lanes::dot`. A class of
/// more hands is listed several times.
const MOST_WEIGHT: u64 = 1 << 13;

/// It has room for the lanes past the last class.
type Column = [u16; CAPACITY + MAX_WIDTH];

/// One hand of each of some classes. A class has its weight times `factor` hands.
pub struct ClassBatch {
    suits: [Column; 4],
    weights: Column,
    pub len: usize,
    pub factor: u64,
}

pub type TakeBatch<'a> = &'a mut dyn FnMut(&ClassBatch);

impl ClassBatch {
    /// The hands and the weights from `start`. Lanes past the end have a hand of no weight.
    #[inline(always)]
    pub fn lanes<L: Lanes>(&self, start: usize) -> (Sets<L>, L) {
        (Sets(per_suit!(suit => load(&self.suits[suit], start))), load(&self.weights, start))
    }
}

#[inline(always)]
fn load<L: Lanes>(column: &Column, start: usize) -> L {
    L::load(&column[start..].as_chunks().0[0])
}

pub struct BatchWriter<'a> {
    batch: ClassBatch,
    take: TakeBatch<'a>,
}

impl<'a> BatchWriter<'a> {
    #[inline(always)]
    pub fn new(factor: u64, take: TakeBatch<'a>) -> Self {
        let empty = [0; CAPACITY + MAX_WIDTH];
        Self { batch: ClassBatch { suits: [empty; 4], weights: empty, len: 0, factor }, take }
    }

    /// Adds a hand for each of some items, which fit in a batch, and returns their weights to fill.
    /// `in_suit` gives the cards that an item's hand has in a suit.
    #[inline(always)]
    pub fn push<T: Copy>(&mut self, items: &[T], in_suit: impl Fn(T, usize) -> u16) -> &mut [u16] {
        if self.batch.len + items.len() > CAPACITY {
            self.flush();
        }
        let ClassBatch { suits, weights, len, .. } = &mut self.batch;
        let [clubs, diamonds, hearts, spades] =
            suits.each_mut().map(|it| &mut it[*len..][..items.len()]);
        for (at, &item) in items.iter().enumerate() {
            [clubs[at], diamonds[at], hearts[at], spades[at]] =
                per_suit!(suit => in_suit(item, suit));
        }
        *len += items.len();
        &mut weights[*len - items.len()..*len]
    }

    /// The same for any number of items, whose classes have one weight.
    #[inline(always)]
    pub fn add<T: Copy>(
        &mut self,
        items: &[T],
        mut weight: u64,
        in_suit: impl Fn(T, usize) -> u16,
    ) {
        while weight > 0 {
            let (part, mut left) = (weight.min(MOST_WEIGHT), items);
            while !left.is_empty() {
                let (now, later) =
                    left.split_at(left.len().min(CAPACITY - self.batch.len % CAPACITY));
                self.push(now, &in_suit).fill(part as u16);
                left = later;
            }
            weight -= part;
        }
    }

    pub fn flush(&mut self) {
        let ClassBatch { suits, weights, len, .. } = &mut self.batch;
        for column in suits {
            let first = column[0];
            column[*len..][..MAX_WIDTH].fill(first);
        }
        weights[*len..][..MAX_WIDTH].fill(0);
        (self.take)(&self.batch);
        self.batch.len = 0;
    }
}
