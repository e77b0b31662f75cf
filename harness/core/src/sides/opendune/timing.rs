//! Times one rule's cases in several ways, within one worker and one run.

use std::hint::black_box;
use std::time::{Duration, Instant};

use dune_engine::Action;
use dune_engine::World;
use dune_engine::internal::Gesture;
use serde::{Deserialize, Serialize};

use opendune_ffi::Mode;

use super::loaded::Loaded;
use super::ops;
use crate::cases::Case;
use crate::rules::{Batch, RandomHands, Tally, busy_mission, conduct_in_engine};
use crate::sides::engine::Engine;
use crate::sides::observer::{EachMoment, Moment};
use crate::sides::pair::{Pair, Verdict};
use crate::sides::side::Side;
use crate::sides::stepper::Stepper;

/// Nanoseconds a case.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Timing {
    pub case_ns: f64,
    /// The same time, over the actions that were compared.
    pub action_ns: f64,
    pub engine_ns: f64,
    pub oracle_ns: f64,
}

/// The seconds that a mission's frames take, without its loading.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct MissionTiming {
    pub frames: u32,
    /// The mean of the numbers at its start and at its end.
    pub units: usize,
    pub engine: f64,
    pub oracle: f64,
    pub lock_step: f64,
}

/// None if the mission is refused or differs.
pub fn time_mission(number: u64, side: &mut Loaded) -> Option<MissionTiming> {
    let case = busy_mission(number);
    let [begin, play] = &case.actions[..] else { return None };
    let mut started = Instant::now();
    let mut pair = Pair { subject: &mut Engine::default(), oracle: side };
    let compared = pair.compare_observed(
        &case,
        &mut EachMoment(|it: &Moment| {
            if let Some(Action::Begin { .. }) = it.action {
                started = Instant::now();
            }
        }),
    );
    let lock_step = started.elapsed().as_secs_f64();
    matches!(compared, Ok(Verdict::Same)).then_some(())?;

    let mut world = World::new(&case.world).ok()?;
    world.apply(begin).ok()?;
    let (first_units, started) = (world.units().count(), Instant::now());
    let frames = world.apply(play).ok()?.code()? as u32;
    let engine = started.elapsed().as_secs_f64();

    let mut ops = Vec::new();
    ops::add_action(&mut ops, play);
    side.set_up(&case.world).and_then(|_| side.act(begin)).ok()?;
    let started = Instant::now();
    side.game.run(&ops)?;
    let oracle = started.elapsed().as_secs_f64();
    let units = first_units.midpoint(world.units().count());
    Some(MissionTiming { frames, units, engine, oracle, lock_step })
}

/// The ticks a second of a busy mission under random hands, with a screen and in lock-step. None if it is refused or differs.
pub fn time_screen(number: u64, side: &mut Loaded) -> Option<f64> {
    let mut start = busy_mission(number).first(1);
    (start.world.real_time, start.world.screen) = (true, true);
    let (case, world) = conduct_in_engine(start, 3000, &mut RandomHands::new(number)).ok()?;
    let started = Instant::now();
    let compared = Pair { subject: &mut Engine::default(), oracle: side }.compare(&case);
    matches!(compared, Ok(Verdict::Same))
        .then(|| f64::from(world.clock()) / started.elapsed().as_secs_f64())
}

fn per_case(time: Duration, cases: u64) -> f64 {
    time.as_nanos() as f64 / cases as f64
}

fn compare_with_engine(batch: &Batch, side: &mut Loaded) -> Tally {
    let mut pair = Pair { subject: &mut Engine::default(), oracle: side };
    pair.compare_each(batch, |_| false).expect("both sides are in this process").tally
}

/// None if a case differed, as the times would then mean nothing.
pub fn time(batch: &Batch, side: &mut Loaded) -> Option<Timing> {
    let started = Instant::now();
    let tally = compare_with_engine(batch, side);
    let [case_ns, action_ns] =
        [tally.cases, tally.actions].map(|count| per_case(started.elapsed(), count));
    let [engine_ns, oracle_ns] =
        rule_alone(batch, side).map(|time| per_case(time, tally.cases - tally.undefined));
    (tally.diverged == 0).then_some(Timing { case_ns, action_ns, engine_ns, oracle_ns })
}

/// Each case is cut to its first action. It is for a worker that does nothing else, so that it has little memory to fork.
pub fn time_forks(batch: &Batch, side: &mut Loaded) -> Option<f64> {
    // This lifts the write protection, whose faults are no part of forking.
    compare_with_engine(batch, side);
    side.game.reset(Mode::DV_RULES).ok()?;
    // Each fork writes the game's files to a folder of its own.
    *side.around = Default::default();
    let started = Instant::now();
    let all_agree = batch.indices().all(|index| {
        side.game.in_fork(|game| {
            let mut forked = Loaded::new(game, side.around);
            forked.resets = false;
            let mut pair = Pair { subject: &mut Engine::default(), oracle: &mut forked };
            matches!(pair.symptom(&batch.case(index).first(1)), Ok(None))
        })
    });
    all_agree.then(|| per_case(started.elapsed(), batch.count()))
}

/// The game holds one world at a time, so set-up can't be moved out of the batch. Each side's clock
/// runs only during the actions, and the cost of reading it is taken off the batch's sum.
fn rule_alone(batch: &Batch, side: &mut Loaded) -> [Duration; 2] {
    fn timed(sum: &mut Duration, work: impl FnOnce()) {
        let started = Instant::now();
        work();
        *sum += started.elapsed();
    }
    let cases: Vec<_> =
        batch.indices().map(|index| batch.case(index)).filter_map(with_orders_as_clicks).collect();
    let [mut engine, mut oracle, mut clock] = [Duration::ZERO; 3];
    for case in &cases {
        let Ok(mut world) = World::new(&case.world) else { continue };
        timed(&mut engine, || {
            case.actions.iter().for_each(|action| _ = black_box(world.apply(action)))
        });
        timed(&mut clock, || ());
    }
    for case in &cases {
        let mut ops = Vec::new();
        case.actions.iter().for_each(|action| ops::add_action(&mut ops, action));
        side.load_world(&case.world);
        let has_save =
            case.actions.iter().any(|it| matches!(it, Action::Save {} | Action::Load { .. }));
        if case.world.real_time || has_save {
            timed(&mut oracle, || case.actions.iter().for_each(|action| _ = side.answer(action)));
        } else {
            timed(&mut oracle, || _ = black_box(side.game.run(&ops)));
        }
    }
    [engine, oracle].map(|sum| sum.saturating_sub(clock))
}

/// The adapter takes an order only as its pieces, and which those are depends on the replies.
/// None for a case that is refused.
fn with_orders_as_clicks(case: Case) -> Option<Case> {
    let mut actions = Vec::new();
    let mut list = EachMoment(|it: &Moment| match it.action.and_then(Gesture::of) {
        _ if case.world.real_time => actions.extend(it.piece.cloned()),
        Some(_) => actions.extend(it.piece.cloned()),
        None => actions.extend(it.action.filter(|_| it.place.frame <= Some(1)).cloned()),
    });
    Stepper::alone(&mut Engine::unobserved()).run(&case, &mut list).ok()?;
    Some(Case { actions, ..case })
}
