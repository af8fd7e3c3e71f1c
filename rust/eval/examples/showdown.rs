//! Says who wins: `cargo run --example showdown -- "2c 2d" "Ks Kc 2d 6h 6c" "9h 9d 2c Js Jc"`.
//!
//! The first argument is the wild cards, and each of the others is a hand.

use wildpoker_eval::{CardSet, Evaluator, Rules, parse};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let wild = parse(&arguments.next().ok_or("give the wild cards, and then some hands")?)?;
    let evaluator = Evaluator::new(Rules::default(), CardSet::of_codes(&wild))?;

    let mut hands = Vec::new();
    for text in arguments {
        hands.extend(evaluator.evaluate(&parse(&text)?, &[])?);
    }
    let best = hands.iter().map(|hand| hand.score()).max();
    for hand in hands {
        println!("{hand}{}", if Some(hand.score()) == best { " (wins)" } else { "" });
    }
    Ok(())
}
