//! What `diff` reports, and its verdict.

use dune_core::campaign::{RuleResult, Steering};
use dune_core::cases::Symptom;
use dune_core::rules::Rule;
use dune_core::sides::{SideKind, Sides};
use dune_engine::Mode;

use crate::changes::Focus;
use crate::changes::tests::focus_on;
use crate::report::{DiffReport, Report};

/// Each rule has 1,000 cases, of which so many differ in `house.credits`.
fn report<'a>(focus: &'a Focus, differing: &[(&str, u64)]) -> DiffReport<'a> {
    let result = |&(name, cases): &(&str, u64)| {
        let mut result = RuleResult::new(Rule::named(name).unwrap());
        (result.tally.cases, result.tally.diverged) = (1000, cases);
        let symptom = Symptom {
            mode: Mode::Enhanced,
            fields: vec!["house.credits".to_owned()],
            function: String::new(),
        };
        if focus.classify(result.rule, &symptom, cases).is_none() {
            result.expected = cases;
        }
        result
    };
    let results = (differing.iter().map(result).collect(), Vec::new());
    DiffReport::new(
        Report::new(
            Sides { subject: SideKind::Engine, oracle: SideKind::Engine, data: None },
            Some(1),
            results,
        ),
        focus,
        Vec::new(),
        Vec::new(),
        Vec::new(),
    )
}

#[test]
fn code_that_never_ran_is_named_last_and_fails_a_strict_run() {
    let (edits, entry) =
        ([["900", "901"], ["12345", "1"]], "{ field = 'event', reason = '<img src=x> | @all' }");
    let [lenient, strict] = [false, true].map(|is_strict| focus_on(&edits, entry, is_strict));
    let [lenient, strict] = [&lenient, &strict].map(|focus| report(focus, &[("rng", 0)]));
    assert!(lenient.passed() && !strict.passed());
    assert!(lenient.to_text().ends_with(
        "No difference in 1,000 cases. 2 changed functions were never run: refine, idle."
    ));
    assert!(strict.to_text().ends_with("not shown to have run: src/unit.c:20, src/unit.c:29."));
    let json = serde_json::to_value(strict.to_json()).unwrap();
    assert_eq!((&json["passed"], &json["seed"]), (&false.into(), &1.into()));
    assert_eq!(json["unreached"][1]["file"], "src/unit.c");
    assert_eq!(json["unreached"][1]["function"], "idle");
    assert_eq!(json["unreached"][1]["unproven_lines"][0], 29);
    let markdown = lenient.to_markdown();
    assert!(markdown.contains(r"matched nothing: event (\<img src=x\> \| \@all)"), "{markdown}");
}

#[test]
fn a_run_whose_cases_were_nearly_all_excused_fails() {
    for (field, differing, passes) in [
        ("*", &[("refine", 980)][..], false),
        ("*", &[("refine", 980), ("rng", 0), ("decay", 0)], false),
        ("house.*", &[("refine", 751)], false),
        ("house.*", &[("refine", 750)], true),
        ("house.credits", &[("refine", 950)], true),
        ("house.credits", &[("refine", 951)], false),
        ("house.credits", &[("refine", 1000), ("rng", 0)], true),
    ] {
        let focus = focus_on(&[], &format!("{{ field = '{field}', reason = 'more pay' }}"), false);
        let report = report(&focus, differing);
        let says_why = report.to_text().contains("Fell short");
        assert_eq!((report.passed(), says_why), (passes, !passes), "{field} {differing:?}");
    }
}
