//! Campaigns against a fake side: the engine with a planted fault, here or in a worker process.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use dune_core::campaign::{Campaign, Failure, RuleResult, StartSides};
use dune_core::cases::Step;
use dune_core::rules::{Batch, Rule, Source, Tally};
use dune_core::sides::{Answer, Engine, Remote, Side, answer_request, outcome};
use dune_engine::{Action, Setup};
use opendune_ffi::worker::{self, Worker};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::input::case_file::read_case;
use crate::input::typed::TypedFile;

/// Tells a copy of the test program to be a worker, and with which fault.
const FAULT_VARIABLE: &str = "DUNE_VERIFY_TEST_FAULT";

/// What happens whenever a harvester with over 40 of load is refined.
#[derive(Clone, Serialize, Deserialize)]
enum Fault {
    None,
    WrongReply,
    Crash,
    /// The process is killed, if this file can still be removed.
    KilledOnce(PathBuf),
}

struct Fake {
    engine: Engine,
    fault: Fault,
    is_full: bool,
}

impl Fake {
    fn new(fault: &Fault) -> Self {
        Self { engine: Engine::default(), fault: fault.clone(), is_full: false }
    }

    fn in_worker(fault: &Fault) -> Remote {
        let fault = serde_json::to_string(fault).unwrap();
        Remote::new("the fake".to_owned(), move || {
            let mut command = Command::new(env::current_exe()?);
            command
                .args(["--exact", "tests::campaigns::a_copy_of_this_program_serves_as_a_worker"]);
            Ok(Worker::spawn(command.env(FAULT_VARIABLE, &fault))?)
        })
    }
}

impl Side for Fake {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.is_full = world.units.iter().any(|unit| unit.load > 40);
        self.engine.set_up(world)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let mut step = self.engine.act(action)?;
        match &self.fault {
            _ if !self.is_full || !matches!(action, Action::Refine { .. }) => {}
            Fault::WrongReply => step.reply = Some(77),
            Fault::Crash => std::process::exit(3),
            Fault::KilledOnce(token) if fs::remove_file(token).is_ok() => {
                Command::new("sh").args(["-c", "kill -9 $PPID"]).status().unwrap();
            }
            Fault::KilledOnce(_) | Fault::None => {}
        }
        Ok(step)
    }
}

#[test]
fn a_copy_of_this_program_serves_as_a_worker() {
    if let Ok(fault) = env::var(FAULT_VARIABLE) {
        let mut side = Fake::new(&serde_json::from_str(&fault).unwrap());
        return worker::answer_requests(|request| answer_request(&mut side, request).unwrap())
            .unwrap();
    }
    let case = Rule::named("refine").unwrap().case(1, 0);
    assert_eq!(
        outcome(&mut Fake::in_worker(&Fault::None), &case).unwrap(),
        outcome(&mut Engine::default(), &case).unwrap()
    );
}

pub(super) fn sides<A: Side + 'static, B: Side + 'static>(
    subject: impl Fn() -> A + Sync + 'static,
    oracle: impl Fn() -> B + Sync + 'static,
) -> StartSides {
    Box::new(move || [Box::new(subject()), Box::new(oracle())])
}

fn run(sides: StartSides, jobs: usize, rules: &[&str]) -> (RuleResult, Vec<Failure>, TempDir) {
    let out = TempDir::new().unwrap();
    let batch = |name: &&str| Batch::new(Rule::named(name).unwrap(), Source::Seed(5), 300);
    let campaign = Campaign::new(sides, rules.iter().map(batch).collect(), jobs, out.path());
    let (mut results, failures) = campaign.run().unwrap();
    (results.pop().unwrap(), failures, out)
}

/// The faulty side as the oracle, as the subject, and against another worker.
fn in_every_seat(fault: &Fault) -> [StartSides; 3] {
    let faulty = || {
        let fault = fault.clone();
        move || Fake::in_worker(&fault)
    };
    [
        sides(Engine::default, faulty()),
        sides(faulty(), Engine::default),
        sides(|| Fake::in_worker(&Fault::None), faulty()),
    ]
}

fn assert_found_shrunk_and_saved(sides: StartSides, field: &str) {
    let (result, failures, _out) = run(sides, 1, &["refine"]);
    let [failure] = &failures[..] else { panic!("{} failures", failures.len()) };
    assert!(result.has_failed() && failure.difference.field == field, "{:?}", failure.difference);
    let saved =
        read_case(&TypedFile::read(failure.saved.as_ref().unwrap()).unwrap(), None).unwrap();
    let loads = Vec::from_iter(saved.world.units.iter().map(|unit| unit.load));
    assert_eq!((saved.actions.len(), loads), (1, vec![41]));
}

#[test]
fn a_wrong_answer_is_found_whichever_side_gives_it() {
    let in_process = sides(|| Fake::new(&Fault::WrongReply), || Fake::new(&Fault::None));
    for sides in in_every_seat(&Fault::WrongReply).into_iter().chain([in_process]) {
        assert_found_shrunk_and_saved(sides, "reply");
    }
}

#[test]
fn a_worker_that_dies_of_a_case_gives_that_case() {
    for sides in in_every_seat(&Fault::Crash) {
        assert_found_shrunk_and_saved(sides, "answer");
    }
}

#[test]
#[cfg(unix)]
fn a_worker_that_is_killed_from_outside_costs_no_case() {
    let token = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for sides in in_every_seat(&Fault::KilledOnce(token.to_path_buf())) {
        fs::write(&token, "").unwrap();
        let (result, failures, _) = run(sides, 2, &["refine"]);
        assert_eq!((result.tally.cases, failures.len(), token.exists()), (300, 0, false));
    }
}

#[test]
fn a_seed_gives_the_same_tally_whatever_the_sides_the_jobs_and_the_other_rules() {
    let [one, other, third] = in_every_seat(&Fault::None);
    let kinds = |sides, jobs, rules| run(sides, jobs, rules).0.tally.kinds;
    let alone = kinds(one, 1, &["explosion"]);
    assert!(alone.iter().sum::<u64>() > 200, "{alone:?}");
    assert_eq!(alone, kinds(other, 3, &["rng", "explosion"]));
    assert_eq!(alone, kinds(third, 2, &["explosion"]));
}

#[test]
fn fresh_cases_with_no_end_leave_time_for_the_sweeps() {
    // Only the sweep refines anything, and so only it meets the fault.
    let sweeps = Rule::named("refine").unwrap().sweeps;
    let rule = Box::leak(Box::new(Rule { sweeps, ..*Rule::named("rng").unwrap() }));
    let fresh = Batch::new(rule, Source::Seed(1), u64::MAX);
    let batches = [fresh].into_iter().chain(Batch::sweeps(rule)).collect();
    let sides: StartSides =
        Box::new(|| [Box::new(Engine::default()), Box::new(Fake::new(&Fault::WrongReply))]);
    let out = TempDir::new().unwrap();
    let mut campaign = Campaign::new(sides, batches, 1, out.path());
    campaign.time = Some(std::time::Duration::from_secs(120));
    assert_eq!(campaign.run().unwrap().1.len(), 1);
}

#[test]
fn a_short_run_falls_short_of_many_refusals_and_not_of_a_few_by_chance() {
    for (cases, undefined, is_enough) in [(160, 2, true), (160, 6, false), (30_000, 305, false)] {
        let mut result = RuleResult::new(Rule::named("mission").unwrap());
        let kinds = vec![1; result.rule.kinds.len()];
        result.tally = Tally { cases, undefined, enhanced: 1, kinds, ..Tally::default() };
        assert_eq!(result.shortfalls(160).is_empty(), is_enough, "{undefined} of {cases}");
    }
}
