use minruler::internals::model::audit::audit;
use minruler::{Problem, Rules};

#[test]
fn rejects_each_kind_of_wrong_ruler() {
    let cases: [(&[u64], Rules, &[u64], &str); 11] = [
        (&[1, 3], Rules::new(), &[0, 3], "length 1 is not measured"),
        (&[1, 3], Rules::new(), &[1, 2, 4], "ascend"),
        (&[1, 3], Rules::new(), &[0, 1, 1, 3], "ascend"),
        (&[1, 3], Rules::new(), &[0, 1, 4], "`max_length`"),
        (&[1, 3], Rules::new().max_marks(2), &[0, 1, 3], "`max_marks`"),
        (&[2, 3], Rules::new().min_gap(2), &[0, 2, 3], "`min_gap`"),
        (&[1, 3], Rules::new().keep([2]), &[0, 1, 3], "`keep`"),
        (&[1, 3], Rules::new().max_pairs([(2, 0)]), &[0, 1, 3], "1 pair of marks lies 2 apart"),
        (&[1, 3], Rules::new().avoid([1..=2]), &[0, 1, 3], "`avoid` 1..2: the mark at 1"),
        (&[1, 1, 3], Rules::new().repeats(true), &[0, 1, 3], "not measured"),
        (&[2, 4], Rules::new().robust(true), &[0, 2, 4], "without the mark at 2"),
    ];
    for (lengths, rules, marks, cause) in cases {
        let problem = Problem::with_rules(lengths.iter().copied(), &rules).unwrap();
        let false_witnesses = [(0, 1), (0, 1), (2, 3), (0, 3), (1, 3), (0, 2), (2, 4), (0, 4), (4, 0)];
        for witnesses in [&[][..], &false_witnesses] {
            let error = audit(&problem, marks.to_vec(), witnesses).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

#[test]
fn accepts_a_ruler_whatever_its_witnesses() {
    let problem = Problem::with_rules(1..=4, &Rules::new().robust(true)).unwrap();
    for witnesses in [&[][..], &[(0, 9)], &[(0, 1), (0, 2), (0, 3), (0, 4)]] {
        assert!(audit(&problem, vec![0, 1, 2, 3, 4], witnesses).is_ok(), "{witnesses:?}");
    }
}
