use super::any_case::generate;
use super::strain::STRAINED;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "whole-format",
    about: "any action in any world that a case can describe, sensible or not",
    functions: &["GameLoop_Unit", "GameLoop_Structure", "GameLoop_House"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("skipped", |_, s| s.reply.is_none()),
        Kind("unit dies", |_, s| unit_dies(s)),
        Kind("destroyed", |_, s| collapses(s)),
        Kind("unit arrives", |a, s| waits(a) && s.sets_to(field!(Unit, used), 1)),
    ],
    sweeps: &[STRAINED],
    full_run: 15_000,
};
