//! The fields of the tables: every figure that the engine holds.

use super::{Change, Part, compare, record};
use crate::geometry::Heading;
use crate::tables::{Layout, StructureType, UnitType};
use crate::{Figures, House, MapSize, StructureKind, Terrain, UnitKind, World};

/// A record that starts with the figures that unit and structure types share.
macro_rules! type_record {
    ($names:ident, fn $function:ident($f:ident, $t:ident: $kind:ty) { $($own:tt)+ }) => {
        record!($names, fn $function($f: &Figures, $t: $kind) {
            cost: $f.cost, build_time: $f.build_time, hitpoints: $f.hitpoints, sight: $f.sight,
            first_mission: $f.first_mission, build_priority: $f.build_priority,
            target_priority: $f.target_priority, sort_priority: $f.sort_priority,
            requires: $t.requires, upgrade_needed: $t.upgrade_needed, houses: $t.houses,
            text_id: $t.text_id, $($own)+
        });
    };
}

type_record!(STRUCTURE, fn structure(f, t: &StructureType) {
    survivor_chance: t.survivor_chance, storage: t.storage, power_use: t.power_use,
    width: t.layout.width, height: t.layout.height, aim_x: t.layout.aim_point().0,
    aim_y: t.layout.aim_point().1, picture: t.picture, animated: t.animated,
    products: t.products.iter().map(|&kind| 1 << kind as u32).sum::<u32>(),
    upgrade_mission_0: t.upgrade_missions[0], upgrade_mission_1: t.upgrade_missions[1],
    upgrade_mission_2: t.upgrade_missions[2], factory: t.factory,
    needs_bare_rock: t.needs_bare_rock, has_dock: t.has_dock,
});

type_record!(UNIT, fn unit(f, t: &UnitType) {
    range: f.range, damage: f.damage, fire_delay: f.fire_delay, speed: f.speed,
    short_text_id: t.short_text_id, first_slot: t.slots.0, last_slot: t.slots.1,
    movement: t.movement, size: t.size, turn_speed: t.turn_speed, player_order: t.player_order,
    computer_order: t.computer_order.map_or(255, |order| order as u8),
    blast: t.blast.map_or(u16::MAX, |blast| blast as u16),
    weapon: t.weapon.map_or(255, |weapon| weapon as u8), sound: t.sound, has_turret: t.has_turret,
    dies_silently: t.dies_silently, explodes_on_arrival: t.explodes_on_arrival,
    ignores_sonic: t.ignores_sonic, stays_on_map: t.stays_on_map, fires_twice: t.fires_twice,
    bursts_on_sand: t.bursts_on_sand, ignores_gas: t.ignores_gas, scatters: t.scatters,
    crewed: t.crewed,
});

record!(HOUSE, fn house(h: House) {
    toughness: h.toughness(), wear_chance: h.wear_chance(), decay: crate::decay::amount(h),
});

record!(TERRAIN, fn terrain(t: Terrain) {
    bears_structures: t.bears_structures(), bare_rock: t.is_bare_rock(),
    foot: UnitKind::Soldier.can_stand_on(t), tracked: UnitKind::Tank.can_stand_on(t),
    harvester: UnitKind::Harvester.can_stand_on(t), wheeled: UnitKind::Trike.can_stand_on(t),
    air: UnitKind::Carryall.can_stand_on(t), slither: UnitKind::Sandworm.can_stand_on(t),
});

// Each structure type has 16 records here, one for each entry of its lists of tiles.
record!(LAYOUT, fn layout(l: &Layout, n: usize) {
    footprint: l.footprint().get(n).copied().unwrap_or(0),
    ring: l.ring().get(n).copied().unwrap_or(0),
    nearest_edge: l.nearest_edge(Heading(n as u8 % 8 * 32)),
});

record!(MAP, fn map(m: MapSize) {
    left: m.span().start, top: m.span().start, width: m.span().len(), height: m.span().len(),
});

pub(super) fn list(world: &World, out: &mut Vec<Change>) {
    fn part<const N: usize>(
        out: &mut Vec<Change>,
        part: Part,
        records: impl Iterator<Item = [i32; N]>,
    ) {
        records.enumerate().for_each(|(index, record)| compare(out, part, index, [0; N], record));
    }
    let (structures, units) = (StructureKind::ALL.iter(), UnitKind::ALL.iter());
    part(
        out,
        Part::StructureTable,
        structures.clone().map(|&k| structure(world.figures(k), k.info())),
    );
    part(out, Part::UnitTable, units.map(|&k| unit(world.figures(k), k.info())));
    part(out, Part::HouseTable, House::ALL.iter().copied().map(house));
    part(out, Part::TerrainTable, Terrain::ALL.iter().copied().map(terrain));
    part(
        out,
        Part::LayoutTable,
        structures.flat_map(|k| (0..16).map(|n| layout(&k.info().layout, n))),
    );
    part(out, Part::MapTable, MapSize::ALL.iter().copied().map(map));
}
