//! Plays one mission on the sides that were chosen, with all that watches it.

use anyhow::Result;
use dune_core::campaign::{DigestCheck, Failure, interrupted, play_mission};
use dune_core::cases::{Case, Difference};
use dune_core::history::{Camera, History};
use dune_core::recorded::MissionTrace;
use dune_core::rules::{Rule, Start};
use dune_core::sides::{EachMoment, Engine, Moment, Observer, Pair, SideKind, Sides, Trace};
use indicatif::ProgressBar;

use crate::input::orders::{Noted, Orders};
use crate::input::shipped;
use crate::report::PortReport;
use crate::report::mission::MissionReport;

pub struct LockStep {
    pub name: String,
    pub seed: u64,
    /// The most to play.
    pub ticks: u32,
    pub is_filmed: bool,
    pub progress: ProgressBar,
}

impl LockStep {
    pub fn play(self, start: Case, mut orders: Orders, mut sides: Sides) -> Result<MissionReport> {
        let Self { name, seed, ticks, is_filmed, progress } = self;
        let recorded = recording_of(&start, &orders, &sides)?;
        let is_live = sides.oracle.live().is_some() && sides.port().is_none();
        let mut oracle = is_live.then(|| sides.oracle.start());
        let digests = if let Orders::Replay(it) = &orders { Some(it.check()) } else { None };
        let needs_changes = is_live || recorded.is_some() || digests.is_some() || is_filmed;
        let mut engine = if needs_changes { Engine::default() } else { Engine::unobserved() };

        let (mut history, mut camera) = (History::default(), is_filmed.then(Camera::default));
        let watch = EachMoment(|moment: &Moment| {
            history.see_moment(moment);
            camera.iter_mut().for_each(|camera| camera.see(moment, &mut history));
            if let (Some(1), Some(world)) = (moment.place.frame, moment.world()) {
                progress.set_position(world.clock().into());
            }
        });
        let mut observers = (watch, (digests, recorded.as_ref().map(|_| Trace::default())));
        let mut noted = Noted { commander: orders.commander(), given: Vec::new() };
        let playing = (&mut engine, oracle.as_deref_mut().map(|it| it as _));
        let mut played = play_mission(start, ticks, &mut noted, playing, &mut observers)?;
        let ((_, (digests, trace)), given) = (observers, noted.given);
        let ticks = played.world.clock();

        let checked_ticks = digests.as_ref().map(DigestCheck::ticks_agreed);
        let difference = match recorded.zip(trace).filter(|_| ticks <= Start::DEFAULT_TICKS) {
            _ if sides.port().is_some() => {
                progress.set_length(ticks.into());
                compare_played(&sides, &played.case, &progress)?
            }
            Some((recorded, trace)) => {
                recorded.compare(&played.case, ticks, &trace)?.map(|it| (it.cut(&played.case), it))
            }
            None => {
                if !is_live {
                    sides.oracle = SideKind::Engine;
                }
                played.difference.take().or(digests.and_then(|it| it.difference(&played.case)))
            }
        };
        progress.finish_and_clear();
        let rule = Rule::named(if played.case.world.real_time { "screen" } else { "mission" })?;
        let refusal = played.cut_off.as_ref().filter(|why| why.is_refusal());
        Ok(MissionReport {
            failure: difference.map(|(case, difference)| Failure::new(rule, case, difference, 1)),
            undefined: refusal.map(|why| Failure::undefined(rule, played.case.clone(), why.name())),
            port: sides.port().map(PortReport::of),
            film: camera.map(Camera::finish),
            is_interrupted: interrupted(),
            page: None,
            name,
            seed,
            played,
            history,
            orders,
            given,
            sides,
            checked_ticks,
        })
    }
}

fn recording_of(start: &Case, orders: &Orders, sides: &Sides) -> Result<Option<MissionTrace>> {
    match (&sides.oracle, orders) {
        (SideKind::Recorded(_), &Orders::Player(player, _)) => {
            shipped::recording()?.mission(start, player)
        }
        _ => Ok(None),
    }
}

/// The engine has chosen a port's orders, so the mission is now a case like any other.
fn compare_played(
    sides: &Sides,
    case: &Case,
    progress: &ProgressBar,
) -> Result<Option<(Case, Difference)>> {
    let [mut subject, mut oracle] = sides.start();
    let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
    let mut show_progress = EachMoment(|it: &Moment| {
        it.step.clock().inspect(|&tick| progress.set_position(tick.into()));
    });
    let difference = pair.compare_observed(case, &mut show_progress)?.difference();
    difference.map(|it| pair.cut_at(case.clone(), it)).transpose()
}
