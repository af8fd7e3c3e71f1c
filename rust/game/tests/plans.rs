//! A plan that could put one card twice in a hand is refused.

use wildpoker_eval::Rules;
use wildpoker_game::Plan;

fn omaha_with(line: &str, last_step: &str) -> Result<Plan, String> {
    let down = r#"{"kind": "down", "may_buy_up": false, "or_common": false}"#;
    let rules = serde_json::to_string(&Rules::USUAL).unwrap();
    let json = format!(
        r#"{{"id": "omaha", "deck": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], "triggers": [], "reads": [], "wilds": [],
        "steps": [{down}, {down}, {down}, {down}, {{"kind": "board", "count": 5}}, {last_step}],
        "contests": [{{"rules": {rules}, "hand": "best-five", "natural_sevens": false,
        "ways": [{{"own": 2, "lines": [{line}], "wilds": []}}]}}]}}"#
    );
    Plan::from_json(&json).map_err(|error| error.message)
}

#[test]
fn a_line_cannot_have_a_card_twice() {
    let promotion = r#"{"kind": "promote", "place": 0, "by": 4}"#;
    assert!(omaha_with("[0, 1, 2]", promotion).is_ok());
    for (line, promotion) in [("[0, 1, 1]", r#"{"kind": "arrange"}"#), ("[0, 1, 4]", promotion)] {
        assert!(omaha_with(line, promotion).unwrap_err().ends_with("a card twice"));
    }
}
