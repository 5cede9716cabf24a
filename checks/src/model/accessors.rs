use minruler::{Decimal, Options, Position, Problem, Rules, solve};

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn a_decimal_gives_its_digits_and_the_nearest_float() {
    for (text, digits, places) in [("0", 0, 0), ("4e2", 400, 0), ("1.250", 125, 2), ("1e-36", 1, 36)] {
        assert_eq!(decimal(text).digits(), digits);
        assert_eq!(decimal(text).places(), places);
    }
    for text in ["0.1", "7.3", "1e-36", "9e35", "9007199254740993", "0.10000000000000000001"] {
        assert_eq!(decimal(text).to_f64(), text.parse::<f64>().unwrap());
    }
}

#[test]
fn a_position_gives_its_sign_and_distance() {
    for (text, is_negative, distance) in [("-2.5", true, "2.5"), ("3", false, "3"), ("-0", false, "0")] {
        let position: Position = text.parse().unwrap();
        assert_eq!(position.is_negative(), is_negative);
        assert_eq!(position.distance(), decimal(distance));
        assert_eq!(position.to_f64(), text.parse::<f64>().unwrap());
    }
}

#[test]
fn a_problem_can_be_made_again_from_its_lengths_and_rules() {
    let lengths = ["4", "0.5", "4", "2"].map(decimal);
    for rules in [
        Rules::new(),
        Rules::new().longer(true).repeats(true),
        Rules::new().max_length(9).max_marks(5),
        Rules::new().max_length(3).min_gap(decimal("0.25")),
        Rules::new().keep(["7.25", "0"].map(decimal)).robust(true),
        Rules::new().max_pairs([(2, 1), (1, 0)]).avoid([2..=3, 1..=2]),
    ] {
        let problem = Problem::with_rules(lengths, &rules).unwrap();
        assert_eq!(Problem::with_rules(problem.lengths(), &problem.rules()).unwrap(), problem);
    }
    let problem = Problem::new(lengths).unwrap();
    assert_eq!(problem.lengths().collect::<Vec<_>>(), ["0.5", "2", "4"].map(decimal));
    assert_eq!(problem.rules(), Rules::new());
}

#[test]
fn an_outcome_names_its_problem() {
    let problem = Problem::with_rules([5, 15, 20], &Rules::new().max_marks(4)).unwrap();
    assert_eq!(solve(&problem, &Options::new()).unwrap().problem(), &problem);
}
