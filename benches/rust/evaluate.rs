//! Seven-card hands on every kernel that this CPU has, beside plain evaluators from crates.io.
//!
//! Those get cards of their own type that are made beforehand, and they check nothing.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Instant;
use wildpoker_eval::bulk::{Block, evaluate_rows};
use wildpoker_eval::card::{CardSet, name};
use wildpoker_eval::random::{Deck, deal_rows};
use wildpoker_eval::{Evaluator, InstructionSet, Rows, Rules, Workers};

const ROWS: usize = 200_000;
const ROUNDS: usize = 30;

/// A name, and what ranks all the hands.
type Job<'a> = (String, Box<dyn FnMut() + 'a>);

fn on<T>(instructions: InstructionSet, work: impl FnOnce(&mut Workers) -> T) -> T {
    work(&mut Workers::on_this_thread(instructions))
}

fn ours<'a>(
    instructions: InstructionSet,
    wild: CardSet,
    codes: &'a [u8],
) -> (Vec<u32>, Box<dyn FnMut() + 'a>) {
    let evaluator = Evaluator::new(Rules::default(), wild).unwrap();
    let block = Block { hands: Rows::new(codes, 7, ROWS).unwrap(), ..Block::default() };
    let rank = move |out: &mut [u32]| {
        on(instructions, |workers| evaluate_rows(&evaluator, &block, out, 0, workers)).unwrap();
    };
    let mut out = vec![0; ROWS];
    rank(&mut out);
    let single = |row| evaluator.evaluate(row, &[]).unwrap().unwrap().score().0;
    assert!(
        codes.chunks(7).map(single).eq(out.iter().copied()),
        "{instructions:?} ranks a hand wrongly"
    );
    (out.clone(), Box::new(move || rank(black_box(&mut out))))
}

/// A peer's job, if it puts the hands in the same order as our `scores`.
fn peer<Card: Copy + 'static, Value: Copy + Ord + 'static>(
    title: &str,
    codes: &[u8],
    scores: &[u32],
    read: impl Fn(&str) -> Card,
    rank: impl Fn(&[Card; 7]) -> Value + 'static,
) -> Job<'static> {
    let deck: Vec<Card> = (0..52).map(|code| read(&name(code))).collect();
    let (rows, _) = codes.as_chunks::<7>();
    let hands: Vec<_> = rows.iter().map(|row| row.map(|code| deck[usize::from(code)])).collect();
    let mut values: Vec<Value> = hands.iter().map(&rank).collect();
    let pairs = Vec::from_iter(BTreeSet::from_iter(scores.iter().zip(values.iter().copied())));
    assert!(pairs.is_sorted_by(|one, next| one.0 < next.0 && one.1 < next.1), "{title} differs");
    let job = move || {
        black_box(&mut values).iter_mut().zip(&hands).for_each(|(value, hand)| *value = rank(hand));
    };
    (title.to_owned(), Box::new(job))
}

fn peers(codes: &[u8], scores: &[u32]) -> [Job<'static>; 2] {
    let aya = |cards: &[aya_poker::base::Card; 7]| {
        let mut hand = aya_poker::base::Hand::new();
        cards.iter().for_each(|card| hand.insert_unchecked(card));
        aya_poker::poker_rank(&hand)
    };
    let rs = |cards: &[rs_poker::core::Card; 7]| {
        let mut hand = rs_poker::core::SevenCardAccum::new();
        cards.iter().for_each(|&card| hand.add(card));
        hand.rank()
    };
    [
        peer("aya_poker", codes, scores, |text| text.parse().unwrap(), aya),
        peer("rs_poker", codes, scores, |text| text.try_into().unwrap(), rs),
    ]
}

/// The jobs take turns, so that noise falls on all alike.
fn print_ratios(jobs: &mut [Job], peers: usize) {
    let mut best = vec![f64::INFINITY; jobs.len()];
    for _ in 0..ROUNDS {
        for ((_, job), best) in jobs.iter_mut().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / ROWS as f64);
        }
    }
    let fastest = (0..peers).min_by(|&one, &other| best[one].total_cmp(&best[other])).unwrap();
    for ((title, _), ns) in jobs.iter().zip(&best) {
        println!("{title:28}{ns:8.2} ns a hand{:8.2} x {}", best[fastest] / ns, jobs[fastest].0);
    }
}

fn main() {
    let (kernels, mut codes) = (InstructionSet::available(), vec![0; ROWS * 7]);
    let deck = Deck::new(CardSet::STANDARD, 1);
    on(kernels[0], |workers| deal_rows(&deck, &mut codes, 7, workers)).unwrap();
    let mut jobs = Vec::from(peers(&codes, &ours(kernels[0], CardSet::EMPTY, &codes).0));
    let peers = jobs.len();
    for instructions in kernels {
        for (title, wild) in [("no wilds", &[][..]), ("deuces", &[0, 1, 2, 3])] {
            let (_, job) = ours(instructions, CardSet::of_codes(wild), &codes);
            jobs.push((format!("{}, {title}", instructions.name()), job));
        }
    }

    print_ratios(&mut jobs, peers);
}
