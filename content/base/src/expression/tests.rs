use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Attribute, Expression, Fact, LARGEST, Moment, Quality, Who, parse};
use crate::text::parse_ron;

fn value(text: &str) -> f32 {
    parse::expression(text).unwrap().value(&|fact| match fact {
        Fact::Of(Who::Me, Quality::Plain(Attribute::Health)) => 30.0,
        Fact::Now(Moment::Damage) => 8.0,
        _ => 0.0,
    })
}

#[test]
fn choices_and_lists_pick_the_right_value() {
    assert_eq!(
        ["if(damage > 2, 5, 6)", "if(0, 5, 6) + 1", "ticks(850)", "round(2.5) * sqrt(16)"].map(value),
        [5.0, 7.0, 51.0, 12.0]
    );
    assert_eq!(
        [-1, 0, 1, 2, 9].map(|index| value(&format!("1 + nth({index}, 85, 65, 45,)"))),
        [86.0, 86.0, 66.0, 46.0, 46.0]
    );
}

#[test]
fn operators_bind_as_in_arithmetic() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 3 - 2", 5.0),
        ("-(1 + 2) * -2", 6.0),
        ("7 % 4 + floor(1.9) + abs(-2)", 6.0),
        ("min(damage, 5) + max(self.health, 1)", 35.0),
        ("not self.health > 40 and damage >= 8", 1.0),
        ("true or true and false", 1.0),
        ("!(1 == 1) || 2 != 2 && true", 0.0),
        ("1 / 0 + 1 % 0", 0.0),
        ("1000 * 1000 * 1000", LARGEST),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn a_fault_is_placed_at_its_own_column_inside_the_string() {
    for (text, at, cause) in [
        ("1 + damge", "damge", "did you mean \"damage\"?"),
        ("1 + health", "health", "write self.health"),
        ("age = 3", "= 3", "write == to compare"),
        ("1 < age < 3", "< 3", "join two comparisons"),
        ("(1 + 2", "\"]", "a `)` is missing"),
        ("1 +", "\"]", "a value is missing"),
        ("2 age", "age", "an operator is missing"),
        ("1 + 1.2.3", "1.2.3", "not a number"),
        ("self.has('é')", "'é'", "with no quotes"),
        ("self.holds(jumb)", "jumb", "no button named"),
    ] {
        let line = format!("  \"{text}\"]");
        let problems = parse_ron::<Vec<Expression>>("rule.ron", &format!("[1,\n{line}")).unwrap_err();
        let column = line[..line.find(at).unwrap()].chars().count() + 1;
        assert_eq!((problems[0].line, problems[0].column), (2, column), "{text}");
        assert!(problems[0].cause.contains(cause), "{text}: {}", problems[0].cause);
    }
}

#[test]
fn what_is_too_long_or_too_deep_is_refused() {
    assert!(parse::expression(&"1+".repeat(300)).unwrap_err().cause.contains("at most 400"));
    for text in ["(".repeat(399), "1+(".repeat(16) + "1" + &")".repeat(16)] {
        assert!(parse::expression(&text).unwrap_err().cause.contains("too deeply"));
    }
}

fn token() -> impl Strategy<Value = String> {
    let known = "( ) ( ) , . - + * / % < <= == != ! not and or min max abs floor self other has holds health \
                 damage 0 1 0.5 999999 1e9 é";
    prop_oneof![20 => prop::sample::select(Vec::from_iter(known.split(' ').map(String::from))), 1 => ".{0,3}"]
}

fn well_formed() -> impl Strategy<Value = String> {
    prop::sample::select(&["0", "0.001", "999999", "damage", "self.x"][..])
        .prop_map(String::from)
        .prop_recursive(4, 16, 2, |inner| {
            (inner.clone(), prop::sample::select(&["+", "-", "*", "/", "%", "<", "and"][..]), inner)
                .prop_map(|(a, operator, b)| format!("({a} {operator} -{b})"))
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_fault_inside_it_or_a_usable_number(tokens in prop::collection::vec(token(), 0..9)) {
        let text = tokens.join(" ");
        match parse::expression(&text) {
            Ok(expression) => prop_assert!(expression.value(&|_| f32::INFINITY).abs() <= LARGEST),
            Err(fault) => prop_assert!(fault.at.as_ptr().addr().wrapping_sub(text.as_ptr().addr()) <= text.len()),
        }
    }

    #[test]
    fn no_arithmetic_leaves_the_bounds(text in well_formed(), fact in any::<f32>()) {
        prop_assert!(parse::expression(&text).unwrap().value(&|_| fact).abs() <= LARGEST);
    }
}
