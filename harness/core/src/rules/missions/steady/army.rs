//! What the steady player tells its units.

use dune_engine::view::UnitView;
use dune_engine::{Action, Order, StructureKind as S, Target, UnitKind as U};

use super::sites;
use crate::rules::missions::situation::{Situation, tiles_between};

/// It attacks with so many, and goes on until it is down to a third of that.
const ARMY: usize = 15;
/// A fighter on the march turns on an enemy unit within so many tiles.
const SKIRMISH: u16 = 5;

/// One that can get no more attacks with what it has.
pub fn is_fit_to_attack(view: &Situation, is_attacking: bool) -> bool {
    let is_capped = view.world.house(view.world.player()).is_some_and(|it| it.units >= it.unit_cap);
    let can_grow = view.base.iter().any(|it| matches!(it.kind, S::Yard | S::Refinery))
        || view.units.iter().any(|it| it.kind == U::Mcv);
    is_capped || !can_grow || view.fighters().count() >= if is_attacking { ARMY / 3 } else { ARMY }
}

pub fn orders<'a>(view: &'a Situation, is_attacking: bool) -> impl Iterator<Item = Action> + 'a {
    let threats = Vec::from_iter(view.threats());
    view.units.iter().flat_map(move |unit| {
        let orders = match unit.kind {
            U::Mcv => settle(view, unit),
            U::Harvester => [harvest(view, unit), None],
            U::Sandworm | U::Saboteur => [None; 2],
            _ => [fight(view, unit, &threats, is_attacking), None],
        };
        let action = |(order, target)| Action::Order { unit: unit.number, order, target };
        orders.into_iter().flatten().map(action)
    })
}

type Command = Option<(Order, Option<Target>)>;

/// It tries to unfold where it stands, and otherwise drives to where it can.
fn settle(view: &Situation, mcv: &UnitView) -> [Command; 2] {
    if view.owned(S::Yard).next().is_some() || matches!(mcv.order, Order::Move | Order::Deploy) {
        return [None; 2];
    }
    let site = sites::for_yard(view.world, mcv.position.tile());
    [Some((Order::Deploy, None)), site.map(|at| (Order::Move, Some(Target::Tile(at))))]
}

fn harvest(view: &Situation, harvester: &UnitView) -> Command {
    matches!(harvester.order, Order::Stop | Order::Guard).then_some(())?;
    let spice = sites::nearest_spice(view.world, harvester.position.tile())?;
    Some((Order::Harvest, Some(Target::Tile(spice))))
}

fn fight(view: &Situation, unit: &UnitView, threats: &[UnitView], is_attacking: bool) -> Command {
    let at = unit.position.tile();
    let distance = |&(_, other): &(Target, _)| tiles_between(at, other);
    let is_danger = |enemy: &(Target, _)| view.is_armed(enemy.0) && distance(enemy) <= SKIRMISH;
    let close = view.enemies.iter().copied().filter(is_danger).min_by_key(distance);
    let urgency = |it: &&UnitView| (it.kind != U::Saboteur, tiles_between(at, it.position.tile()));
    let is_busy = unit.order == Order::Attack && unit.target.is_some();
    let target = match threats.iter().min_by_key(urgency) {
        _ if is_attacking && is_busy => close?.0,
        _ if is_attacking => close.or_else(|| view.nearest_enemy_structure(at))?.0,
        Some(threat) if !is_busy || threat.kind == U::Saboteur => Target::Unit(threat.number),
        _ => return None,
    };
    (!is_busy || unit.target != Some(target)).then_some((Order::Attack, Some(target)))
}
