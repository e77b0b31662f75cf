//! Whether the player can ever earn anything. It says no only where that is certain.

use std::fmt;

use dune_engine::{Item, StructureKind as S, Terrain, Tile, UnitKind as U, World};

pub struct Lack {
    pub reason: String,
    /// What units might still bring in.
    pub exception: Option<&'static str>,
}

pub fn lack_of_income(world: &World) -> Option<Lack> {
    let (player, credits) = (world.player(), world.credits(world.player()).0);
    let base = Vec::from_iter(world.structures().filter(|it| it.owner == player));
    // A reinforcement is in the game from the start, off the map.
    let hidden = world.hidden_units().map(|(_, kind, house)| (kind, house));
    let units = world.units().map(|it| (it.kind, it.owner)).chain(hidden);
    let units = Vec::from_iter(units.filter(|it| it.1 == player).map(|it| it.0));
    let has =
        |kind| base.iter().any(|it| it.kind == kind || it.holds == Some(Item::Structure(kind)));
    let has_any = |ground: &[Terrain]| Tile::all().any(|it| ground.contains(&world.terrain(it)));

    let mut needed = vec![S::Refinery];
    needed.splice(..0, (!has(S::Windtrap)).then_some(S::Windtrap));
    let price: u32 = needed.iter().map(|&it| u32::from(world.cost(it).0)).sum();
    // What is under way has been paid for in part, and can be cancelled for a refund.
    let invested: u32 =
        base.iter().filter_map(|it| it.holds).map(|it| u32::from(world.cost(it).0)).sum();
    let may_get_yard =
        has(S::Yard) || units.contains(&U::Mcv) || has(S::HeavyFactory) || has(S::Starport);
    let is_loaded = world.units().any(|it| it.kind == U::Harvester && it.load > 0);
    let reason = if !has_any(&[Terrain::Spice, Terrain::ThickSpice, Terrain::Bloom]) && !is_loaded {
        "the map has no spice".to_owned()
    } else if has(S::Refinery) {
        return None;
    } else if !may_get_yard {
        "the player has no refinery, and no yard to build one".to_owned()
    } else if u32::from(credits) + invested < price {
        let prices = needed.iter().map(|&it| format!("a {it} ({})", world.cost(it).0));
        let prices = Vec::from_iter(prices).join(" and ");
        format!("the player has no refinery, and its {credits} credits don't pay for {prices}")
    } else {
        return None;
    };
    let has_units = !units.is_empty()
        || base.iter().any(|it| it.kind != S::Yard && !world.menu(it.number).is_empty());
    Some(Lack { reason, exception: has_units.then_some("what units capture or find") })
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unless = self.exception.map(|it| format!(", short of {it}")).unwrap_or_default();
        write!(f, "No income is possible{unless}: {}.", self.reason)
    }
}
