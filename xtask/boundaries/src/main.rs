//! `cargo xtask boundaries`: finds cases that bring the engine's comparisons to their edges, and writes them down for `verify`.
//!
//! It varies a case by changing single rolls of its generator's dice, and goes on from those that come nearer to an edge.

mod comparisons;
mod findings;

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use dune_core::rules::{RULES, Recipe, Rule, boundaries};
use dune_engine::World;
use lexopt::prelude::*;

use self::findings::Findings;

const USAGE: &str = "usage: cargo xtask boundaries [--seconds N]

Searches for N seconds [default: 300] on all cores, starting from the boundary cases that there are, and replaces them.";
const FILE: &str = "../../harness/core/src/rules/boundaries.txt";
/// An edge that a default run meets this often needs no case of its own.
const RARE: f64 = 20.0;
const TURN: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Progress {
    time: Duration,
    fresh_cases: u64,
    promising: Vec<Recipe>,
}

struct Search {
    findings: Findings,
    rules: Vec<Progress>,
}

fn main() -> Result<()> {
    let (mut parser, mut seconds, rules) = (lexopt::Parser::from_env(), 300, RULES);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seconds") => seconds = parser.value()?.parse()?,
            other => return Err(other.unexpected()).context(USAGE),
        }
    }
    let end = Instant::now() + Duration::from_secs(seconds);
    let progress =
        |rule: &&Rule| Progress { promising: rule.boundaries().to_vec(), ..Progress::default() };
    let search = Mutex::new(Search {
        findings: Findings::default(),
        rules: rules.iter().map(progress).collect(),
    });
    for (n, rule) in rules.iter().enumerate() {
        rule.boundaries().iter().for_each(|recipe| _ = try_case(&search, n, rule, recipe));
    }
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while Instant::now() < end {
                    take_turn(&search, rules);
                }
            });
        }
    });
    let Search { findings, rules: progress } = search.into_inner().expect("no thread panics");
    let (edges, by_fresh_cases) =
        (findings.edges().count(), findings.edges().filter(|&it| it).count());
    ensure!(
        edges > 0,
        "the engine reports no comparison. Use `cargo xtask boundaries`, on x86-64 Linux"
    );
    let runs = Vec::from_iter(
        rules.iter().zip(&progress).map(|(rule, it)| it.fresh_cases as f64 / rule.full_run as f64),
    );
    let cases = findings.rare_cases(RARE, &runs);
    let of_rule = |n: usize| cases.iter().filter(move |it| it.0 == n).map(|it| it.1);
    let texts = rules.iter().enumerate().map(|(n, rule)| boundaries::to_text(rule, of_rule(n)));
    let text = String::from_iter(texts);
    fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE),
        boundaries::HEADING.to_owned() + text.as_str(),
    )?;
    println!(
        "Met {edges} edges, of which fresh cases met {by_fresh_cases}. Kept {} cases; now run `record`.",
        cases.len()
    );
    Ok(())
}

/// The rule that has had the least time goes next, with fresh cases for a third of its turn.
fn take_turn(search: &Mutex<Search>, rules: &[&Rule]) {
    let lock = || search.lock().expect("no thread panics");
    let (n, started) =
        ((0..rules.len()).min_by_key(|&n| lock().rules[n].time).unwrap_or(0), Instant::now());
    lock().rules[n].time += TURN;
    while started.elapsed() < TURN / 3 {
        try_case(search, n, rules[n], &Recipe { number: fastrand::u64(..), changes: Vec::new() });
        lock().rules[n].fresh_cases += 1;
    }
    while started.elapsed() < TURN {
        // The later a case was found, the rarer is what it does.
        let any = |all: &[Recipe]| {
            all.get((0..3).map(|_| fastrand::usize(..all.len().max(1))).max()?).cloned()
        };
        let Some(parent) = any(&lock().rules[n].promising) else { break };
        let rolls = rules[n].generator.rolls(&parent);
        for _ in (0..20).take_while(|_| started.elapsed() < TURN) {
            try_case(search, n, rules[n], &varied(&parent, &rolls));
        }
    }
    lock().rules[n].time += started.elapsed().saturating_sub(TURN);
}

/// A roll gives a larger choice the larger it is, so a small change to it is a small change to the case.
fn varied(parent: &Recipe, rolls: &[u32]) -> Recipe {
    let mut child = parent.clone();
    for _ in 0..=fastrand::u8(..3) {
        let place = fastrand::usize(..rolls.len());
        let roll = rolls[place].saturating_add_signed(fastrand::i32(..) >> fastrand::u8(..12));
        child.changes.retain(|it| it.0 != place as u32);
        child.changes.push((place as u32, if fastrand::bool() { roll } else { fastrand::u32(..) }));
    }
    child
}

/// None if the case is refused.
fn try_case(search: &Mutex<Search>, n: usize, rule: &Rule, recipe: &Recipe) -> Option<()> {
    let case = rule.generator.follow(recipe);
    let mut world = case.check().ok().and_then(|()| World::new(&case.world).ok())?;
    let play =
        || case.actions.iter().try_for_each(|it| world.apply(it).map(|_| _ = world.take_events()));
    let (result, sites, cost) = comparisons::during(play);
    result.ok()?;
    let search = &mut *search.lock().expect("no thread panics");
    if search.findings.add(n, recipe, &sites, cost) {
        search.rules[n].promising.push(recipe.clone());
    }
    Some(())
}
