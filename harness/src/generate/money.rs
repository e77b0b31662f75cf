//! Cases about spice, credits and power.

use dune_engine::clock::Phase;
use dune_engine::{
    Action, Activity, House, Order, StructureKind as S, Target, Terrain, Tile, UnitKind,
};

use super::{Scene, base};

const SANDS: [Terrain; 6] = [
    Terrain::Spice,
    Terrain::Spice,
    Terrain::ThickSpice,
    Terrain::ThickSpice,
    Terrain::Dune,
    Terrain::Sand,
];

pub fn refine(s: &mut Scene) {
    let house = s.house();
    let leaves = s.dice.percent(20);
    if leaves {
        s.scatter(&SANDS, 4, s.dice.pick(&[3, 11]));
        s.scatter(&[Terrain::Wall, Terrain::Mountain, Terrain::PartialMountain], 3, 2);
    }
    let structure = s.structure(S::Refinery, house, s.centre);
    s.last_structure().activity = s.dice.pick(Activity::ALL);
    for _ in 0..if leaves { s.dice.below(3) } else { 0 } {
        s.structure(S::Refinery, house, s.nearby(5));
        s.last_structure().activity = s.dice.pick(Activity::ALL);
    }
    for _ in 0..s.dice.pick(&[0, 1, 1, 1, 1, 1, 1, 2]) {
        let owner = if s.dice.percent(80) { house } else { s.house() };
        if s.dice.percent(80) {
            s.docked(UnitKind::Harvester, owner, structure);
        } else {
            let unit = s.unit(UnitKind::Harvester, owner, s.nearby(3));
            s.act(Action::Enter { unit, structure });
        }
    }
    s.credits(house, &[u16::MAX - 21, u16::MAX - 6]);
    let tally = || s.dice.leaning(&[65_000 - 21, 65_000 - 7, 65_000, u16::MAX - 10], 3000);
    (s.world.scores.harvested_allied, s.world.scores.harvested_enemy) = (tally(), tally());
    for _ in 0..=s.dice.below(3) {
        s.act(Action::Refine { structure });
    }
    if leaves {
        s.act(Action::Deploy { structure });
    }
}

pub fn harvest(s: &mut Scene) {
    // The grid's own edge matters here, in play or not.
    let at = if s.dice.percent(10) {
        Tile::new(s.dice.pick(&[0, 30, 63]), s.dice.pick(&[0, 30, 63]))
    } else {
        s.centre
    };
    s.centre = at;
    s.world.ground = Some(s.dice.pick(&SANDS));
    s.scatter(&SANDS, 5, 2);
    s.scatter(&[], 1, 1);
    s.some_structures(&[S::Refinery], None, 1);
    let kind = if s.dice.percent(85) { UnitKind::Harvester } else { s.dice.pick(UnitKind::ALL) };
    let unit = s.unit(kind, s.house(), at);
    if s.dice.percent(15) {
        s.unit(UnitKind::Carryall, s.house(), s.nearby(3));
    }
    s.stir();
    if s.dice.percent(40) {
        s.world.units[0].order = Some(s.dice.pick(&[Order::Harvest, Order::Move]));
        s.world.units[0].move_target = Some(s.target());
    }
    for _ in 0..=s.dice.below(16) {
        s.act(if s.dice.percent(85) { Action::Harvest { unit } } else { Action::Status { unit } });
    }
    if s.dice.percent(15) {
        s.wait(s.dice.between(1, 40), 5, &[Phase::Units], None);
    }
}

/// Orders something from a new builder, so that it exists off the map.
pub fn start_building(s: &mut Scene, house: House, kind: S, item: impl Into<dune_engine::Item>) {
    let structure = s.structure(kind, house, s.nearby(5));
    s.act(Action::Build { structure, item: item.into(), menu: false });
}

pub fn storage(s: &mut Scene) {
    let house = if s.dice.percent(60) { s.player() } else { s.house() };
    s.some_structures(&[S::Silo, S::Silo, S::Refinery, S::Windtrap], Some(house), 4);
    s.some_structures(&[], None, 1);
    if s.dice.one_in(200) {
        s.crowd_structures(S::Silo, house);
        s.world.structures.truncate(s.dice.around(&[33, 66, 78]).into());
    } else if s.dice.percent(20) {
        start_building(s, house, S::Yard, s.dice.pick(&[S::Silo, S::Refinery]));
    }
    let stores = s.world.structures.iter().filter(|store| store.house == Some(house));
    let room = stores
        .map(|store| u32::from(dune_engine::storage::capacity(store.kind).0))
        .sum::<u32>() as u16;
    let allowance = s.dice.maybe(50, || s.dice.leaning(&[room, 100], 3000)).unwrap_or(0);
    s.world.allowance = allowance;
    s.credits(house, &[room, allowance, 100, (u32::from(room) * 201).div_ceil(256) as u16]);
    s.mid_game(&[900]);
    for _ in 0..=s.dice.below(2) {
        if s.dice.percent(35) && !s.world.structures.is_empty() {
            let structure = s.any_structure();
            s.act(Action::Damage { target: Target::Structure(structure), damage: 2000 });
            s.actions.extend(s.dice.maybe(70, || Action::Destroy { structure }));
        }
        s.wait(s.dice.between(1, 3), 900, &[Phase::Houses], None);
    }
}

pub fn power(s: &mut Scene) {
    let house = if s.dice.percent(60) { s.player() } else { s.house() };
    s.some_structures(&[S::Windtrap], Some(house), 2);
    s.some_structures(
        &[S::Outpost, S::Outpost, S::Refinery, S::Refinery, S::Ix, S::Turret],
        Some(house),
        3,
    );
    s.some_structures(&[], None, 2);
    match s.dice.below(12) {
        0 => start_building(s, house, S::HeavyFactory, UnitKind::Harvester),
        1 => start_building(s, house, S::Yard, s.dice.pick(&[S::Windtrap, S::Outpost, S::Wall])),
        2 => {
            let refinery = s.structure(S::Refinery, house, s.nearby(5));
            s.docked(s.dice.pick(&[UnitKind::Harvester, UnitKind::Tank]), house, refinery);
        }
        3 => _ = s.unit(UnitKind::Harvester, s.house(), s.nearby(5)),
        4 => (0..s.dice.around(&[1, 11]).min(11))
            .for_each(|_| _ = s.unit(UnitKind::Carryall, house, s.nearby(5))),
        5 if s.dice.percent(5) => (0..s.dice.between(79, 80))
            .for_each(|_| _ = s.unit(UnitKind::Soldier, house, s.nearby(20))),
        6 if s.dice.percent(20) => block_edges(s),
        _ => {}
    }
    if s.dice.percent(30) {
        base::stock_starport(s);
    }
    s.stir();
    s.world.house(house).radar = s.dice.percent(40);
    s.world.house(house).harvesters_due = s.dice.maybe(10, || s.dice.between(1, 2)).unwrap_or(0);
    s.world.allowance = 5000;
    s.credits(house, &[1, 2, 3]);
    s.mid_game(&[900, 1800, 10_800]);
    for _ in 0..=s.dice.below(2) {
        s.wait(s.dice.leaning(&[2, 12], 14), 900, &[Phase::Houses], None);
        if s.dice.percent(25) && !s.world.structures.is_empty() {
            s.act(Action::Destroy { structure: s.any_structure() });
        }
    }
}

/// Stands soldiers on some of the tiles by which a carryall may arrive.
fn block_edges(s: &mut Scene) {
    let span = s.world.map_size().span();
    let edge = if span.start == 1 { 2 } else { span.start - 2 };
    for along in span.step_by(2).take(15) {
        s.unit(UnitKind::Soldier, s.player(), Tile::new(along, edge));
    }
}
