use minruler::internals::model::cover::audit;

#[test]
fn rejects_each_kind_of_wrong_cover() {
    let cases: [(&[u64], &str); 5] = [
        (&[], "ascend"),
        (&[1, 2, 4], "ascend"),
        (&[0, 1, 1, 3], "ascend"),
        (&[0, 1, 10], "below the modulus"),
        (&[0, 1, 2], "differ by 3"),
    ];
    for (marks, cause) in cases {
        let error = audit(7, &[], marks.to_vec()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(audit(7, &[], vec![0, 1, 3]).is_ok());
    assert!(audit(7, &[2], vec![1, 2, 4]).is_ok());
    assert!(audit(7, &[2], vec![0, 1, 3]).unwrap_err().to_string().contains("no mark at 2"));
    assert!(audit(1, &[], vec![0]).is_ok());
}
