use super::bind;
use crate::expr::tests::{check_table, numbers, random_expr};
use crate::expr::{Exact, Expr};

fn constants() -> Vec<Exact> {
    numbers("1 2 3 4 5 7 10 12 20 24 60 100 1000 0.01 0.25 0.5")
}

/// Each input is `equation | quantities`.
fn check(cases: &[(&str, &str)]) {
    check_table(cases, |input| {
        let (equation, quantities) = input.split_once('|').unwrap();
        let bound = bind(&Expr::parse(equation).unwrap(), &numbers(quantities), &constants());
        bound.map_or("none".into(), |bound| bound.to_string())
    });
}

#[test]
fn quantities_come_before_constants_and_in_order() {
    check(&[
        ("31-12 | 31 8 12", "n0 - n2"),
        ("3*12 | 3", "n0 * 12"),
        ("5+5+5 | 5 9 5", "n0 + n2 + n0"),
        ("9*2 + 9*2*2 | 9 2 2", "n0 * n1 + n0 * n1 * n2"),
        ("9*2 + 9*2 | 9 2 9 2", "n0 * n1 + n2 * n3"),
        ("80*(1-20%) | 1 80 0.2", "n1 * (1 - n2)"),
        ("1-1/4 | 1 1/4", "n0 - n1"),
        ("48/(9-3) | 48 9 3", "n0 / (n1 - n2)"),
        ("48/(8/2) | 48 8 2", "n0 / (n1 / n2)"),
    ]);
}

#[test]
fn fractions_and_percentages_become_the_texts_own() {
    check(&[
        ("(3/4)*80 | 3/4 80", "n0 * n1"),
        ("80*3/4 | 3 80 4 3/4", "n1 * n3"),
        ("(2 1/2)*6 | 5/2 6", "n0 * n1"),
        ("20*45/100 | 45 0.2", "n1 * n0"),
        ("35*.01*45 | 45 0.35", "n1 * n0"),
        ("45*100/30 | 45 0.3", "n0 / n1"),
        ("18/2 | 18 1/2", "n0 * n1"),
        ("2*18/2 | 2 18 1/2", "n0 * n1 * n2"),
        ("18/2+18/2*9 | 18 1/2 9", "n0 * n1 + n0 * n1 * n2"),
        ("18/4 | 18 0.25", "n0 * n1"),
        ("18*2 | 18 1/2", "n0 / n1"),
        ("45*(100-20)/100 | 45 0.2", "n0 * (1 - n1)"),
        ("100-35-20 | 0.35 0.2", "(1 - n0 - n1) * 100"),
        ("45*1.2 | 45 0.2", "n0 * (1 + n1)"),
        ("45*80/100 | 45 0.2", "n0 * (1 - n1)"),
        ("45*2/3 | 45 1/3", "n0 * (1 - n1)"),
        ("45*0.2 | 45 5", "n0 / n1"),
        ("3*12+8 | 36 8", "n0 + n1"),
    ]);
}

#[test]
fn coincidences_change_nothing() {
    check(&[
        ("6/3 | 6 3 2", "n0 / n1"),
        ("9*(1-1/4)-3/4 | 9 1/4 3/4", "n0 * (1 - n1) - n2"),
        ("40-40*(2/5) | 40 2/5", "n0 - n0 * n1"),
        ("90/300 | 90 300 0.3", "n0 / n1"),
        ("2*7 | 2 14", "n0 * 7"),
        ("18/2 | 18 2 1/2", "n0 / n1"),
        ("18*0.5/2 | 18 0.5", "n0 * n1 / 2"),
        ("9*0.25 | 9 4", "n0 * 0.25"),
    ]);
}

#[test]
fn only_a_one_that_the_text_lacks_is_dropped() {
    check(&[
        ("9*1+8/1 | 9 8", "n0 + n1"),
        ("9*1 | 9 1", "n0 * n1"),
        ("1/(1/9+1/8) | 9 8", "1 / (1 / n0 + 1 / n1)"),
    ]);
}

#[test]
fn a_missing_number_is_rebuilt_only_without_guessing() {
    check(&[
        ("17*6 | 8 9 6", "(n1 + n0) * n2"),
        ("0.75*6 | 75 6", "n0 / 100 * n1"),
        ("21*6 | 3 6", "n0 * 7 * n1"),
        ("8*6 | 9 6", "(n0 - 1) * n1"),
        ("9*1440 | 9", "n0 * 24 * 60"),
        ("17*6 | 8 9 6 4 13", "none"),
        ("97*6 | 6", "none"),
        ("6/0 | 6 0", "none"),
    ]);
}

#[test]
fn binding_keeps_the_value_and_uses_only_what_is_allowed() {
    let mut rng = fastrand::Rng::with_seed(7);
    let pool = numbers("1 2 3 4 20 25 80 100 1/2 1/4 1/5 3/4 6/5 0.01");
    let constants = constants();
    let mut bound_count = 0;
    for _ in 0..400 {
        let equation =
            random_expr(&mut rng, 3, &pool.iter().cloned().map(Expr::Number).collect::<Vec<_>>());
        let quantities: Vec<_> = (0..4).map(|_| pool[rng.usize(..pool.len())].clone()).collect();
        let Some(bound) = bind(&equation, &quantities, &constants) else { continue };
        assert_eq!(
            bound.evaluate(&quantities),
            equation.evaluate(&[]),
            "{equation} became {bound}"
        );
        assert!(
            bound.literals().all(|literal| constants.contains(literal)),
            "{equation} became {bound}"
        );
        bound_count += 1;
    }
    assert!(bound_count > 150, "only {bound_count} were bound");
}
