use std::path::Path;

use dune_core::cases::Mod;
use dune_core::rules::UserFiles;
use dune_engine::{FigureOverrides, UnitKind};

use super::answered::Series;
use super::claim::Claim;
use super::evidence::Basis;
use super::judged::{JudgedStatement, StatementResult};
use super::verdict::Verdict;
use super::{Judge, RECORDING, select};
use crate::input::shipped;
use crate::input::typed::TypedFile;

fn recorded() -> Vec<Series> {
    shipped::recording().unwrap().read(RECORDING).unwrap()
}

fn judge(claims: &[Claim], recorded: Vec<Series>, profile: &Mod) -> StatementResult {
    let files = &UserFiles { figures: Some(profile.clone()), ..UserFiles::default() };
    Judge { oracle: &dune_core::sides::SideKind::Engine, recorded, files, seed: 0, cases: None }
        .judge(claims)
        .unwrap()
        .remove(0)
        .result
}

#[test]
fn a_recording_that_the_engine_contradicts_vouches_for_nothing() {
    let claims = select(&["unit-table/tank".into()]).unwrap();
    let mut other = recorded();
    other.iter_mut().for_each(|(_, outcomes)| outcomes.0 ^= 1);
    for (digests, expected) in
        [(recorded(), (Basis::Recorded, false)), (other, (Basis::Engine, true))]
    {
        let result = judge(&claims, digests, &Mod::new());
        assert_eq!((result.evidence.basis, result.contradicts_recording), expected);
        let entry =
            JudgedStatement { claim: &claims[0], statement: &claims[0].statements[0], result };
        assert_eq!(entry.surprise().is_none(), !expected.1);
    }
}

#[test]
fn a_mod_breaks_the_ledgers_figures_and_lies_under_a_cases_own() {
    let mut figures = FigureOverrides::default();
    (figures.damage, figures.cost) = (Some(99), Some(7));
    let profile = Mod::from([(UnitKind::Tank.into(), figures)]);
    let result = judge(&select(&["unit-table/tank".into()]).unwrap(), recorded(), &profile);
    assert_eq!((result.verdict, result.evidence.basis), (Verdict::Refuted, Basis::Engine));

    let text = r#"format = 1
        [[statements]]
        text = "Both count."
        world.figures.tank.damage = 1
        actions = [{ do = "read-tables" }]
        expect = "[after.table.tank.damage, after.table.tank.cost, table.tank.damage] == [1, 7, 99]""#;
    let claim = Claim::parse(TypedFile::new(Path::new("a.toml"), text.into()).unwrap(), None);
    assert_eq!(judge(&[claim.unwrap()], recorded(), &profile).verdict, Verdict::Holds);
}

#[test]
fn the_ledger_draws_no_warning() {
    let warnings: Vec<_> = select(&[]).unwrap().iter().flat_map(Claim::warnings).collect();
    assert!(warnings.is_empty(), "{}", warnings.join("\n"));
}

#[test]
fn a_later_listing_of_the_tables_replaces_an_earlier_one() {
    let text = r#"format = 1
        [[statements]]
        text = "A mod can make a tank free."
        actions = [{ do = "read-tables" }, { do = "load-profile", text = ["[construct]\nTank=0,2,3,0,0,0,0\n"] }]
        expect = "[step[1].table.tank.cost, after.table.tank.cost] == [300, 0]""#;
    let claim = Claim::parse(TypedFile::new(Path::new("a.toml"), text.into()).unwrap(), None);
    assert_eq!(judge(&[claim.unwrap()], recorded(), &Mod::new()).verdict, Verdict::Holds);
}
