//! The boards to come, one for each class that swapping suits and plain jokers gives.

use crate::cards::spot::Spot;
use std::ops::Range;
use wildpoker_eval::CardSet;
use wildpoker_eval::combinations::combinations;
use wildpoker_game::symmetry::Symmetry;

/// Classes of more boards than this are estimated, since to count them would take a while.
const MOST_COUNTED: f64 = 2e6;

/// The board on one street.
pub struct Board {
    /// The cards turned since the spot began, in order; and the same as a set.
    pub turned: Vec<u8>,
    pub cards: CardSet,
    /// How many times cards have been turned.
    pub depth: usize,
    /// The chance of the last of them, or of any in their class, given both seats' hands.
    pub chance: f32,
    /// The swaps that change nothing so far.
    pub symmetry: Symmetry,
    pub children: Range<usize>,
}

impl Spot {
    /// Every board, street by street. The first has no card turned.
    pub(crate) fn boards(&self) -> Vec<Board> {
        let (cards, symmetry) = (CardSet::EMPTY, self.symmetry.clone());
        let first =
            Board { turned: Vec::new(), cards, depth: 0, chance: 1.0, symmetry, children: 0..0 };
        let (mut boards, mut next) = (vec![first], 0);
        while let Some(parent) = boards.get(next).filter(|it| it.depth < self.street_sizes.len()) {
            let classes = parent
                .symmetry
                .classes(self.unseen - parent.cards, self.street_sizes[parent.depth]);
            let children = classes.iter().map(|class| Board {
                turned: parent.turned.iter().copied().chain(class.hand.codes()).collect(),
                cards: parent.cards | class.hand,
                depth: parent.depth + 1,
                chance: class.size as f32 / self.ways_to_turn(parent.depth) as f32,
                symmetry: after(&parent.symmetry, class.hand),
                children: 0..0,
            });
            let children: Vec<_> = children.collect();
            boards[next].children = boards.len()..boards.len() + children.len();
            boards.extend(children);
            next += 1;
        }
        boards
    }

    /// The cards turned on each board, in the order in which `Game::new` takes their branches.
    pub fn list_boards(&self) -> Vec<Vec<u8>> {
        self.boards().into_iter().map(|board| board.turned).collect()
    }

    /// How many boards each street has. If they are very many, it is the least that there can be.
    pub(crate) fn count_boards(&self) -> Vec<f64> {
        let mut counts = vec![0.0; self.street_sizes.len() + 1];
        count(&Symmetry::none(), self.unseen, &self.street_sizes, &mut counts);
        let swaps = swaps(&self.symmetry) as f64;
        if counts[self.street_sizes.len()] / swaps > MOST_COUNTED {
            return counts.iter().map(|count| (count / swaps).ceil()).collect();
        }
        counts.fill(0.0);
        count(&self.symmetry, self.unseen, &self.street_sizes, &mut counts);
        counts
    }
}

/// How many swaps a symmetry has, with the one that swaps nothing.
pub fn swaps(symmetry: &Symmetry) -> usize {
    symmetry.orders.len() * (1..=symmetry.alike.len()).product::<usize>()
}

fn after(symmetry: &Symmetry, turned: CardSet) -> Symmetry {
    Symmetry { alike: symmetry.alike - turned, ..symmetry.clone() }.preserving(turned)
}

/// Adds a board, and those that follow it, to the `counts` of its street and the later ones.
fn count(symmetry: &Symmetry, deck: CardSet, street_sizes: &[usize], counts: &mut [f64]) {
    counts[0] += 1.0;
    if swaps(symmetry) == 1 {
        let (mut boards, mut cards) = (1.0, deck.len());
        for (count, &turn) in counts[1..].iter_mut().zip(street_sizes) {
            boards *= combinations(cards, turn) as f64;
            cards -= turn;
            *count += boards;
        }
    } else if let Some((&turn, later)) = street_sizes.split_first() {
        for class in symmetry.classes(deck, turn) {
            count(&after(symmetry, class.hand), deck - class.hand, later, &mut counts[1..]);
        }
    }
}
