//! What a case and a frame cost, in the engine and in OpenDUNE.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use dune_core::campaign::Campaign;
use dune_core::rules::{Batch, Rule, Source};
use dune_core::sides::{
    GameRequest, MissionTiming, Pair, Remote, Request, Side, SideKind, Sides, Timing,
};
use indicatif::ProgressIterator;
use opendune_ffi::Build;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each figure is the median of this many batches, in which the measurements take turns.
pub const ROUNDS: u64 = 9;
/// Forks are slow and vary little, so only the first cases of a batch get one.
const FORKS: u64 = 40;

#[derive(Serialize)]
pub struct Timings {
    format: u8,
    pub oracle: SideKind,
    pub seed: u64,
    pub rules: Vec<Row>,
    /// On the first rule.
    pub two_jobs_speedup: f64,
    pub frames_per_second: Option<FrameRates>,
    /// On busy missions under random hands, in lock-step.
    pub screen_ticks_per_second: Option<f64>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: &'static str,
    pub case_ns: f64,
    pub action_ns: f64,
    pub fork_case_ns: f64,
    pub engine_ns: f64,
    pub oracle_ns: f64,
}

/// The speed of a side that need not agree with the engine.
#[derive(Serialize)]
pub struct Rates {
    format: u8,
    #[serde(skip)]
    pub sides: Sides,
    oracle: SideKind,
    pub seed: u64,
    /// For each rule, in one job: of the port, or else of the oracle as `diff` runs it.
    pub cases_per_second: BTreeMap<&'static str, f64>,
    /// Of the other build, if there are two.
    pub subject_cases_per_second: BTreeMap<&'static str, f64>,
}

impl Rates {
    pub fn measure(
        sides: Sides,
        rules: &[&'static Rule],
        seed: u64,
        cases: Option<u64>,
    ) -> Result<Self> {
        let [mut subject, mut oracle] = [&sides.subject, &sides.oracle].map(SideKind::start);
        let (mut cases_per_second, mut subject_cases_per_second) = Default::default();
        let rate = |batch: &Batch, run: &mut dyn FnMut() -> Result<()>| {
            let started = Instant::now();
            run().map(|()| batch.count() as f64 / started.elapsed().as_secs_f64())
        };
        // A batch in which the game dies has no rate.
        let of_build = |side: &mut Box<dyn Side>, batch: &Batch| {
            let worker = side.as_worker()?;
            rate(batch, &mut || Ok(worker.digest(batch).map(drop)?)).ok()
        };
        for &rule in rules.iter().filter(|rule| sides.offers(rule)) {
            let mut all = Batch::new(rule, Source::Seed(seed), cases.unwrap_or(rule.full_run / 2));
            let (size, mut rates) = (all.count().div_ceil(ROUNDS), [vec![], vec![]]);
            all.family = sides.family();
            while let Some(batch) = all.take(size) {
                if sides.port().is_some() {
                    let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
                    rates[0].push(rate(&batch, &mut || {
                        pair.compare_each(&batch, |_| false).map(drop)
                    })?);
                } else {
                    rates[0].extend(of_build(&mut oracle, &batch));
                    rates[1].extend(of_build(&mut subject, &batch));
                }
            }
            let maps: [&mut BTreeMap<_, _>; 2] =
                [&mut cases_per_second, &mut subject_cases_per_second];
            for (map, rates) in maps.into_iter().zip(rates).filter(|it| !it.1.is_empty()) {
                map.insert(rule.name, median(rates));
            }
        }
        ensure!(!cases_per_second.is_empty(), "none of those rules was answered");
        let oracle = sides.oracle.clone();
        Ok(Self { format: 1, sides, oracle, seed, cases_per_second, subject_cases_per_second })
    }
}

/// Frames a second, on busy missions.
#[derive(Serialize)]
pub struct FrameRates {
    pub engine: f64,
    pub oracle: f64,
    pub lock_step: f64,
    /// How many a mission has, on average.
    pub units: usize,
}

impl FrameRates {
    fn measure(build: &Build, seed: u64) -> Result<Self> {
        let timings: Vec<MissionTiming> = time_missions(build, seed, GameRequest::TimeMission)?;
        let rate = |seconds: fn(&MissionTiming) -> f64| {
            median(timings.iter().map(|it| f64::from(it.frames) / seconds(it)).collect())
        };
        Ok(Self {
            engine: rate(|it| it.engine),
            oracle: rate(|it| it.oracle),
            lock_step: rate(|it| it.lock_step),
            units: timings.iter().map(|it| it.units).sum::<usize>() / timings.len(),
        })
    }
}

/// Of those that are not refused.
fn time_missions<T: DeserializeOwned>(
    build: &Build,
    seed: u64,
    request: fn(u64) -> GameRequest,
) -> Result<Vec<T>> {
    const MISSIONS: u64 = 31;
    let (mut worker, mut timings) = (Remote::opendune(build), Vec::new());
    for number in (0..MISSIONS).map(|n| seed.wrapping_mul(MISSIONS).wrapping_add(n)) {
        timings.extend(worker.demand::<Option<T>>(&Request::Game(request(number)))?);
    }
    ensure!(
        timings.len() as u64 > MISSIONS / 2,
        "missions differ on this build; `verify` will say how"
    );
    Ok(timings)
}

impl Timings {
    pub fn measure(
        build: &Build,
        oracle: SideKind,
        rules: &[&'static Rule],
        seed: u64,
        cases: Option<u64>,
    ) -> Result<Self> {
        let rows = rules.iter().progress().map(|rule| time(build, rule, seed, cases));
        let rows: Vec<Row> = rows.collect::<Result<_>>()?;
        let two_jobs_speedup = two_jobs_against_one(&oracle, rules[0], seed, rows[0].case_ns)?;
        let has = |name| rules.iter().any(|rule| rule.name == name);
        let frames_per_second =
            has("mission").then(|| FrameRates::measure(build, seed)).transpose()?;
        let screen = has("screen").then(|| time_missions(build, seed, GameRequest::TimeScreen));
        let screen_ticks_per_second = screen.transpose()?.map(median);
        Ok(Self {
            format: 1,
            oracle,
            seed,
            rules: rows,
            two_jobs_speedup,
            frames_per_second,
            screen_ticks_per_second,
        })
    }
}

fn time(build: &Build, rule: &'static Rule, seed: u64, cases: Option<u64>) -> Result<Row> {
    let (mut worker, mut forker) = (Remote::opendune(build), Remote::opendune(build));
    let mut all = Batch::new(rule, Source::Seed(seed), cases.unwrap_or(rule.full_run / 2));
    let size = all.count().div_ceil(ROUNDS);
    let mut rounds = Vec::new();
    while let Some(batch) = all.take(size) {
        let few = Batch { end: batch.end.min(batch.first + FORKS), ..batch.clone() };
        let forked: Option<f64> = forker.demand(&Request::Game(GameRequest::TimeForks(few)))?;
        let timing: Option<Timing> = worker.demand(&Request::Game(GameRequest::Time(batch)))?;
        rounds.push(timing.zip(forked).with_context(|| {
            format!("{} differs on this build; `verify` will say how", rule.name)
        })?);
    }
    let figure = |of: fn(&(Timing, f64)) -> f64| median(rounds.iter().map(of).collect());
    Ok(Row {
        name: rule.name,
        case_ns: figure(|(timing, _)| timing.case_ns),
        action_ns: figure(|(timing, _)| timing.action_ns),
        fork_case_ns: figure(|(_, forked)| *forked),
        engine_ns: figure(|(timing, _)| timing.engine_ns),
        oracle_ns: figure(|(timing, _)| timing.oracle_ns),
    })
}

/// Whole campaigns, the starting of their workers included.
fn two_jobs_against_one(
    oracle: &SideKind,
    rule: &'static Rule,
    seed: u64,
    case_ns: f64,
) -> Result<f64> {
    const NANOSECONDS: f64 = 3e9;
    let scratch = tempfile::tempdir()?;
    let seconds = |jobs| {
        let batches =
            vec![Batch::new(rule, Source::Seed(seed), (NANOSECONDS / case_ns) as u64 + 2)];
        let oracle = oracle.clone();
        let start = Box::new(move || [SideKind::Engine.start(), oracle.start()]);
        let campaign = Campaign::new(start, batches, jobs, scratch.path());
        let started = Instant::now();
        campaign.run()?;
        anyhow::Ok(started.elapsed().as_secs_f64())
    };
    Ok(median((0..3).map(|_| Ok(seconds(1)? / seconds(2)?)).collect::<Result<_>>()?))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
