//! What `diff` reports.

use crate::campaign::RuleResult;
use crate::changes::tests::focus_with_nothing_reached;
use crate::report::{DiffReport, Report};
use crate::rules::Rule;
use crate::sides::Provenance;

#[test]
fn code_that_never_ran_is_named_last_and_fails_a_strict_run() {
    let focus = focus_with_nothing_reached();
    let mut result = RuleResult::new(Rule::named("rng").unwrap());
    result.tally.cases = 1234;
    let campaign = Report::new(Provenance::Engine, Some(1), (vec![result], Vec::new()));
    let mut report = DiffReport {
        campaign,
        focus: &focus,
        causes: Vec::new(),
        survivals: Vec::new(),
        is_strict: false,
    };
    assert!(report.to_text().ends_with(
        "No difference in 1,234 cases. 2 changed functions were never run: refine, idle"
    ));
    assert_eq!(
        (&report.to_json()["unreached"][1]["file"], &report.to_json()["unreached"][1]["function"]),
        (&"src/unit.c".into(), &"idle".into())
    );
    assert!(
        report.to_markdown().contains(r"matched nothing: event (\<img src=x\> \| \@all)"),
        "{}",
        report.to_markdown()
    );
    assert!(report.passed());
    report.is_strict = true;
    assert!(!report.passed());
}
