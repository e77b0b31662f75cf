//! What a result owes to scripts that are not the game's, to having none, or to phases that are left out.

use std::borrow::Borrow;

use dune_core::cases::{Case, State, field};
use dune_core::sides::{EachMoment, Engine, Moment, Stepper, each_step};
use dune_engine::clock::Phase;
use dune_engine::internal::Gesture;
use dune_engine::observe::Part;
use dune_engine::save::Save;
use dune_engine::{Action, House, Scripts, StructureKind, Target};

use super::noticed::Noticed;

pub const STAND_IN: &str =
    "Our stand-in scripts decided when things acted. The game's own scripts may decide otherwise.";
pub const IDLE: &str = "No script runs here, so nothing moves, aims or fires by itself. With the stand-in scripts running the result is different.";
pub const FAR_TURRET: &str = "`turret-fire` has no limit of range. In the game a script picks the target, and might never pick one so far away.";
pub const STEADY_LOST: &str = "A loss shows only that our steady player lost, and the mission may still be winnable. Try your own orders with --orders FILE.";
pub const UNTRIED_LOSS: &str = "A loss with random orders, or none, does not show that the mission can't be won. Try `--orders steady`, or a file of your own.";
const RESTARTED: &str = "Other scripts wrote the save, so each script was started afresh. For a save of your own game, give its folder with --data DIR.";
const TEAM_WAITS: &str = "A team is still waiting to act, as the `teams` phase was left out.";
const UNIT_WAITS: &str =
    "A shot or a unit is still waiting to move, as the `units` phase was left out.";
const WORK_WAITS: &str =
    "A structure's work is still waiting, as the `structures` phase was left out.";
const DELIVERY_WAITS: &str = "A delivery is still waiting, as the `houses` phase was left out.";
const EXPLOSION_WAITS: &str = "An explosion is still waiting to play, as the `explosions` phase was left out. So it has not yet burst a bloom, broken a slab or thinned spice.";

/// Whether time passes in a loop that runs scripts.
pub fn gives_scripts_time(case: &Case) -> bool {
    let runs_scripts = |it: &Phase| matches!(it, Phase::Units | Phase::Structures | Phase::Teams);
    let takes_frames = |it: &Action| Gesture::of(it).is_some() || it.input().is_some();
    case.actions.iter().any(|it| it.phases().iter().any(runs_scripts) || takes_frames(it))
}

/// Those that show in a case as it is written.
pub fn evident_in(case: &Case) -> impl Iterator<Item = &'static str> + use<> {
    let has_stand_in = case.world.scripts == Scripts::StandIn && gives_scripts_time(case);
    let others = [(restarts_scripts(case), RESTARTED), (fires_far(case), FAR_TURRET)];
    has_stand_in
        .then_some(STAND_IN)
        .into_iter()
        .chain(others.into_iter().filter(|it| it.0).map(|it| it.1))
}

fn restarts_scripts(Case { world, actions }: &Case) -> bool {
    let is_foreign = |save: Save| {
        world.programs().is_ok_and(|it| !save.is_written_by(&it, world.has_games_scripts()))
    };
    actions
        .iter()
        .any(|it| matches!(it, Action::Load { bytes } if Save::read(bytes).is_ok_and(is_foreign)))
}

pub fn of_case(case: &Case) -> Vec<&'static str> {
    let would_change = case.world.scripts == Scripts::Idle && gives_scripts_time(case) && {
        let mut scripted = case.clone();
        scripted.world.scripts = Scripts::StandIn;
        let both = Noticed::of(case).zip(Noticed::of(&scripted));
        both.is_some_and(|(idle, scripted)| idle.forces() != scripted.forces())
    };
    let waiting = left_waiting(case, |step| {
        let mut state = State::default();
        _ = each_step(&mut Engine::default(), &case.first(step), |it| state.apply(it));
        state
    });
    evident_in(case).chain(would_change.then_some(IDLE)).chain(waiting).collect()
}

/// Whether a turret is told to fire at what even the stand-in scripts would not let it reach.
pub fn fires_far(case: &Case) -> bool {
    let is_shot = |action: &Action| matches!(action, Action::TurretFire { .. });
    let Some(last) = case.actions.iter().rposition(is_shot) else { return false };
    let mut is_far = false;
    let mut measure = EachMoment(|it: &Moment| is_far |= is_beyond_reach(it) == Some(true));
    _ = Stepper::alone(&mut Engine::unobserved()).run(&case.first(last + 1), &mut measure);
    is_far
}

fn is_beyond_reach(moment: &Moment) -> Option<bool> {
    let &Action::TurretFire { structure, target } = moment.action? else { return None };
    let world = moment.world()?;
    let numbered = |number| world.structures().find(|it| it.number == number);
    let turret = numbered(structure)?;
    let aim = match target {
        Target::Tile(tile) => tile.centre(),
        Target::Structure(number) => numbered(number)?.at.centre(),
        Target::Unit(number) => world.units().find(|it| it.number == number)?.position,
    };
    let tiles = if turret.kind == StructureKind::RocketTurret { 8 } else { 5 };
    Some(turret.at.centre().distance(aim) > tiles * 256)
}

/// What the last passing of time left undone, for want of a phase. `state_after` is given that action's number, from 1.
pub fn left_waiting<S: Borrow<State>>(
    case: &Case,
    state_after: impl FnOnce(usize) -> S,
) -> Vec<&'static str> {
    let passes_time =
        |action: &Action| !action.phases().is_empty() || Gesture::of(action).is_some();
    let Some(last) = case.actions.iter().rposition(passes_time) else { return Vec::new() };
    let phases = case.actions[last].phases();
    if phases.is_empty() || phases == Phase::FRAME {
        return Vec::new();
    }
    let state = state_after(last + 1);
    let state = state.borrow();
    let any = |order, fields: &[(Part, u8)]| {
        state.slots(order).any(|slot| fields.iter().any(|&field| state.get(field, slot) != 0))
    };
    let awaits_delivery = |&house: &House| {
        let get = |field| state.get(field, house as u16);
        get(field!(House, harvesters_due)) != 0
            || (get(field!(House, present)) != 0 && get(field!(House, starport_link)) != 0xFFFF)
    };
    let work =
        [field!(Structure, countdown), field!(Structure, repairing), field!(Structure, upgrading)];
    let has_team = case.world.scripts != Scripts::Idle && state.get(field!(Team, used), 0) != 0;
    let waiting = [
        (Phase::Teams, has_team, TEAM_WAITS),
        (Phase::Units, any(Part::UnitOrder, &[field!(Unit, destination_x)]), UNIT_WAITS),
        (Phase::Structures, any(Part::StructureOrder, &work), WORK_WAITS),
        (Phase::Houses, House::ALL.iter().any(awaits_delivery), DELIVERY_WAITS),
        (Phase::Explosions, state.explosions().next().is_some(), EXPLOSION_WAITS),
    ];
    let left = waiting.into_iter().filter(|(phase, waits, _)| *waits && !phases.contains(phase));
    left.map(|(.., caveat)| caveat).collect()
}
