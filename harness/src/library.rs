//! The library's public functions.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use dune_core::cases::{Case, CaseTree, Step};
use dune_core::rules::{Generator, RULES, Rule};
use dune_core::sides::{Answer, Launch, Pair, Remote, Side, Summing, Verdict, usable};
use dune_engine::{Action, Setup};
use opendune_ffi::{Build, Checkout};
use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{TestCaseError, TestCaseResult, TestRunner};

/// The names of the rules.
pub fn rules() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|rule| rule.name)
}

/// A rule's cases. A failing one shrinks by dropping objects, actions and fields, and by lowering numbers.
///
/// # Panics
/// If there is no such rule.
#[track_caller]
pub fn cases(rule: &str) -> impl Strategy<Value = Case> + use<> {
    Cases(Rule::named(rule).unwrap_or_else(|unknown| panic!("{unknown}")).generator)
}

#[derive(Debug)]
struct Cases(Generator);

struct Shrinking(CaseTree);

impl Strategy for Cases {
    type Tree = Shrinking;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Shrinking(CaseTree::new(self.0.build(runner.rng().next_u64()))))
    }
}

impl ValueTree for Shrinking {
    type Value = Case;

    fn current(&self) -> Case {
        self.0.current()
    }

    fn simplify(&mut self) -> bool {
        self.0.simplify()
    }

    fn complicate(&mut self) -> bool {
        self.0.try_next()
    }
}

/// Gives a case to two sides in lock-step. It fails only if one of them can't answer any case.
pub fn compare(subject: &mut dyn Side, oracle: &mut dyn Side, case: &Case) -> Result<Verdict> {
    Pair { subject, oracle }.compare(case)
}

/// [`compare`] for the body of a `proptest!`. A case that is undefined is rejected, so it does not count as passed.
///
/// # Panics
/// If a side can't answer any case.
pub fn check(subject: &mut dyn Side, oracle: &mut dyn Side, case: &Case) -> TestCaseResult {
    match compare(subject, oracle, case).unwrap_or_else(|error| panic!("{error:#}")) {
        Verdict::Same => Ok(()),
        Verdict::Undefined => Err(TestCaseError::reject("the game leaves it undefined")),
        Verdict::Different(difference) => Err(TestCaseError::fail(difference.to_string())),
    }
}

/// A built OpenDUNE, in a process of its own. It needs x86-64 Linux and a C compiler.
pub struct OpenDune(Remote);

impl OpenDune {
    /// Loads the executable of a checkout.
    ///
    /// The process is an installed `dune-verify` of this release: the one that `DUNE_VERIFY` names, or else the one on the path.
    pub fn load(checkout: impl AsRef<Path>) -> Result<Self> {
        let (checkout, program) =
            (checkout.as_ref(), env::var_os("DUNE_VERIFY").unwrap_or("dune-verify".into()));
        let found = Checkout::find(checkout, None)?;
        anyhow::ensure!(found.family.is_followed(), "that is a checkout of {}", found.family);
        if let Some(source) = found.newer_source() {
            anyhow::bail!(
                "OpenDUNE's executable is older than {}; build it again",
                source.display()
            );
        }
        let mut game = Remote::launch(
            &Build::prepare(checkout)?,
            Launch { program: program.into(), ..Launch::default() },
        );
        usable(game.set_up(&Setup::default())).context("it needs the program `dune-verify` of the same release, on the path or named by DUNE_VERIFY")??;
        Ok(Self(game))
    }
}

impl Side for OpenDune {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.0.set_up(world)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        self.0.act(action)
    }

    fn as_summing(&mut self) -> Option<&mut dyn Summing> {
        self.0.as_summing()
    }
}
