//! What the steady player builds and repairs.

use dune_engine::view::StructureView;
use dune_engine::{Action, Item, StructureKind as S, UnitKind as U};

use super::sites;
use crate::rules::missions::situation::Situation;

/// What it builds for a war, in order.
const FOR_WAR: [S; 13] = [
    S::Refinery,
    S::LightFactory,
    S::Outpost,
    S::HeavyFactory,
    S::Refinery,
    S::HeavyFactory,
    S::Refinery,
    S::Barracks,
    S::Wor,
    S::Turret,
    S::Turret,
    S::HighTech,
    S::Palace,
];
/// The best first.
const FIGHTERS: [U; 10] = [
    U::SiegeTank,
    U::Tank,
    U::Launcher,
    U::Quad,
    U::RaiderTrike,
    U::Trike,
    U::Troopers,
    U::Trooper,
    U::Infantry,
    U::Soldier,
];
/// From this quota on, a second refinery pays for itself.
const LARGE_QUOTA: u16 = 1500;

/// What it might do now, the most pressing first.
pub fn orders<'a>(view: &'a Situation, quota: Option<u16>) -> impl Iterator<Item = Action> + 'a {
    let order = move |it: &StructureView| {
        let structure = it.number;
        match it.holds {
            _ if it.upgrading || it.repairing => None,
            Some(_) if it.on_hold => (view.credits > 50).then_some(Action::OrderHold { structure }),
            Some(Item::Structure(kind)) if it.countdown == 0 => {
                Some(Action::OrderPlace { structure, at: sites::best(view, kind)? })
            }
            _ if needs_repair(view, it) => Some(Action::OrderRepair { structure }),
            Some(_) => None,
            None if it.kind == S::Yard => {
                let item = next_structure(view, it, quota)?.into();
                Some(Action::OrderBuild { structure, item })
            }
            None if it.kind == S::Palace => (it.countdown == 0).then(|| {
                let target = view.nearest_enemy_structure(it.at).map(|(target, _)| target);
                Action::OrderPalace { structure, target }
            }),
            None => use_factory(view, it, quota),
        }
    };
    view.base.iter().filter_map(order)
}

fn has_income(view: &Situation) -> bool {
    view.owned(S::Refinery).next().is_some()
}

/// A refinery or factory works by its health, and anything else only has to stand.
fn needs_repair(view: &Situation, it: &StructureView) -> bool {
    let works = matches!(it.kind, S::Refinery | S::HeavyFactory | S::Yard) || it.kind.is_turret();
    let wanted = u32::from(it.full_hitpoints) * if works { 7 } else { 4 } / 10;
    has_income(view) && view.credits > 150 && u32::from(it.hitpoints) < wanted
}

fn next_structure(view: &Situation, yard: &StructureView, quota: Option<u16>) -> Option<S> {
    let (house, menu) = (view.world.house(yard.owner)?, view.world.menu(yard.number));
    let count = |kind| view.owned(kind).count();
    let refineries = 1 + usize::from(quota >= Some(LARGE_QUOTA));
    let lacks_storage = house.storage.0 < quota.unwrap_or(view.credits.saturating_add(100));
    let needs = [
        (S::Refinery, count(S::Refinery) < refineries),
        (S::Windtrap, count(S::Windtrap) == 0),
        (S::Silo, has_income(view) && lacks_storage),
        (S::Refinery, quota.is_some() && lacks_storage),
        // Without power structures only weaken, which matters little to one who is saving up.
        (S::Windtrap, quota.is_none() && has_income(view) && house.power_made < house.power_used),
    ];
    let for_war = view.lacking(&FOR_WAR).filter(|_| quota.is_none());
    let needed = needs.into_iter().filter_map(|(kind, is_needed)| is_needed.then_some(kind));
    let kind = needed.chain(for_war).find(|&kind| {
        menu.contains(&kind.into())
            && view.world.has_slot_for(kind)
            && sites::best(view, kind).is_some()
    })?;
    // It pays as it builds, so the first steps to an income need not wait for the whole price.
    (!has_income(view) || view.credits >= view.world.cost(kind).0 / 2).then_some(kind)
}

fn use_factory(view: &Situation, factory: &StructureView, quota: Option<u16>) -> Option<Action> {
    let (structure, menu) = (factory.number, view.world.menu(factory.number));
    let house = view.world.house(factory.owner).filter(|it| it.units < it.unit_cap)?;
    let is_outnumbered = view.threats().count() > view.fighters().count();
    if !has_income(view) || factory.kind == S::Starport || (quota.is_some() && !is_outnumbered) {
        return None;
    }
    if factory.can_upgrade && quota.is_none() && view.credits > 600 {
        // One button repairs a damaged structure, and upgrades a whole one.
        return Some(Action::OrderRepair { structure });
    }
    let hidden = view.world.hidden_units().filter(|it| it.2 == factory.owner).map(|it| it.1);
    let kinds = view.units.iter().map(|it| it.kind).chain(hidden);
    let harvesters = kinds.filter(|&kind| kind == U::Harvester).count();
    let harvester = (harvesters <= view.owned(S::Refinery).count()).then_some(U::Harvester);
    let kind = harvester.into_iter().chain(FIGHTERS).find(|&kind| menu.contains(&kind.into()))?;
    // The last places under the cap are kept for the best factory.
    let has_better = factory.kind != S::HeavyFactory && view.owned(S::HeavyFactory).count() > 0;
    let reserve = if has_better { 600 } else { 100 };
    let is_wanted = !has_better || house.units < house.unit_cap / 4 * 3;
    (is_wanted && view.credits >= view.world.cost(kind).0.saturating_add(reserve))
        .then_some(Action::OrderBuild { structure, item: kind.into() })
}
