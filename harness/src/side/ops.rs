//! Spells a case as the adapter's ops. The world must be one that the engine finds consistent.

use dune_engine::clock::{Phase, Until};
use dune_engine::observe::{Field, Part};
use dune_engine::{
    Action, Activity, FigureOverrides, House, HouseSetup, Item, Mode, Setup, Sprites,
    StructureKind, StructureSetup, Target, Terrain, UnitSetup,
};
use opendune_ffi::{Code, Op, TargetSort, UntilSort};

use crate::outcome::field;

macro_rules! op {
    ($code:ident $(, $argument:expr)* $(,)?) => {{
        let given: &[i32] = &[$($argument as i32),*];
        let mut args = [0; 6];
        args[..given.len()].copy_from_slice(given);
        Op { code: Code::$code, args }
    }};
}

pub fn set((part, number): (Part, u8), index: usize, value: i32) -> Op {
    op!(DV_SET, Field::new(part, index as u16, number).code(), value)
}

/// Pushes an op for each value that is given.
macro_rules! set_given {
    ($ops:ident, $part:ident[$index:expr] { $($name:ident: $value:expr),+ $(,)? }) => {
        $($ops.extend($value.map(|value| set(field!($part, $name), $index as usize, value as i32)));)+
    };
}

/// The game starts with zeros, so they need no op.
fn nonzero(value: impl Into<i64>) -> Option<i64> {
    Some(value.into()).filter(|&value| value != 0)
}

fn target(target: Option<Target>) -> i32 {
    let (sort, number) = match target {
        None => (TargetSort::DV_NO_TARGET, 0),
        Some(Target::Unit(number)) => (TargetSort::DV_UNIT, number.into()),
        Some(Target::Structure(number)) => (TargetSort::DV_STRUCTURE, number.into()),
        Some(Target::Tile(tile)) => (TargetSort::DV_TILE, tile.index()),
    };
    (sort as i32) << 16 | i32::from(number)
}

fn tile(code: Code, ground: Terrain, fog: bool, owner: House) -> Op {
    let sprites = Sprites::of(ground, fog);
    Op { code, ..op!(DV_BEGIN, sprites.ground, sprites.base, sprites.overlay, !fog, owner) }
}

pub fn of_world(world: &Setup) -> Vec<Op> {
    let player = world.player();
    let mut ops = Vec::with_capacity(96);
    ops.push(tile(Code::DV_BEGIN, world.ground(), world.fog, player));
    set_given!(ops, Game[0] {
        enhanced: Some(world.mode() == Mode::Enhanced), player: Some(player),
        mission_index: Some(world.mission() - 1), speed: Some(world.speed()),
        scenario_number: world.scenario_number.or(Some(world.mission())),
        map_size: Some(world.map_size()), camera: Some(world.camera.index()),
    });
    if let Some(elapsed) = world.elapsed {
        ops.extend([entry(&Action::wait(1)), set(field!(Game, clock), 0, elapsed.into())]);
    }
    world.figures.iter().for_each(|(&item, figures)| override_figures(&mut ops, item, figures));
    for patch in &world.tiles {
        let mut op = tile(
            Code::DV_SET_TILE,
            patch.ground,
            patch.fog.unwrap_or(world.fog),
            patch.owner.unwrap_or(player),
        );
        op.args[0] = patch.sprite.map_or(op.args[0], i32::from);
        for tile in patch.tiles() {
            op.args[5] = tile.index().into();
            ops.push(op);
        }
    }
    ops.extend(
        House::ALL.iter().map(|&house| op!(DV_ADD_HOUSE, house, house == player, Setup::UNIT_CAP)),
    );
    ops.push(op!(DV_LOADING, true));
    for (n, structure) in world.structures.iter().enumerate() {
        add_structure(&mut ops, n, structure, player);
    }
    for unit in &world.units {
        let position = unit.at.map(|at| at.centre().shifted(unit.offset[0], unit.offset[1]));
        let (x, y) = position.map_or((u16::MAX, u16::MAX), |position| (position.x, position.y));
        let holder = unit.inside.map_or(-1, i32::from);
        ops.push(op!(
            DV_ADD_UNIT,
            unit.kind,
            unit.house.unwrap_or(player),
            x,
            y,
            unit.facing,
            holder
        ));
    }
    for (n, unit) in world.units.iter().enumerate() {
        brief_unit(&mut ops, n, unit);
    }
    ops.extend(House::ALL.iter().map(|&house| op!(DV_COUNT_UP, house)));
    ops.push(op!(DV_LOADING, false));
    world.houses.iter().for_each(|house| brief_house(&mut ops, house));
    set_given!(ops, Game[0] {
        allowance: nonzero(world.allowance), score: nonzero(world.scores.score),
        harvested_allied: nonzero(world.scores.harvested_allied),
        harvested_enemy: nonzero(world.scores.harvested_enemy),
    });
    for (&kind, &stock) in &world.stock {
        ops.push(set(
            field!(Catalogue, stock),
            StructureKind::ALL.len() + kind as usize,
            stock.into(),
        ));
    }
    ops.push(op!(DV_SEED, world.seed, world.range_seed));
    ops
}

fn override_figures(ops: &mut Vec<Op>, item: Item, given: &FigureOverrides) {
    macro_rules! figures {
        ($part:ident $(, $own:ident)*) => {{
            set_given!(ops, $part[item.number()] {
                cost: given.cost, build_time: given.build_time, hitpoints: given.hitpoints,
                sight: given.sight, first_mission: given.first_mission,
                build_priority: given.build_priority, target_priority: given.target_priority,
                sort_priority: given.sort_priority $(, $own: given.$own)*
            });
        }};
    }
    match item {
        Item::Structure(_) => figures!(StructureTable),
        Item::Unit(_) => figures!(UnitTable, range, damage, fire_delay, speed),
    }
}

fn add_structure(ops: &mut Vec<Op>, n: usize, given: &StructureSetup, player: House) {
    ops.push(op!(DV_ADD_STRUCTURE, given.kind, given.house.unwrap_or(player), given.at.index()));
    set_given!(ops, Structure[n] {
        hitpoints: given.hitpoints, builder: given.builder,
        activity: (given.activity != Activity::Idle).then_some(given.activity.code()),
        upgrade_level: given.upgrade_level, upgrade_left: given.upgrade_left,
        countdown: nonzero(given.countdown), decays: nonzero(given.decays),
        repairing: nonzero(given.repairing), upgrading: nonzero(given.upgrading),
        on_hold: nonzero(given.on_hold),
    });
}

fn brief_unit(ops: &mut Vec<Op>, n: usize, given: &UnitSetup) {
    macro_rules! set_unit {
        ($code:ident { $($name:ident: $value:expr),+ $(,)? }) => {
            $(ops.extend($value.map(|value| op!($code, n, field!(Unit, $name).1, value)));)+
        };
    }
    let destination = given.destination.map(|tile| tile.centre());
    set_unit!(DV_SET_UNIT {
        hitpoints: given.hitpoints,
        load: nonzero(given.load),
        loaded: nonzero(given.load != 0),
        order: given.order,
        destination_x: destination.map(|to| to.x),
        destination_y: destination.map(|to| to.y),
        reload: nonzero(given.reload),
        deviation: nonzero(given.deviation),
        deviated_to: (given.deviation != 0).then(|| given.deviated_to.unwrap_or(House::Ordos)),
        second_shot_due: nonzero(given.second_shot_due),
        from_scenario: nonzero(given.from_scenario),
    });
    set_unit!(DV_SET_UNIT_TARGET {
        target: nonzero(target(given.target)),
        move_target: nonzero(target(given.move_target)),
    });
    ops.extend(given.booking.map(|other| op!(DV_BOOK, n, target(Some(other)))));
}

fn brief_house(ops: &mut Vec<Op>, given: &HouseSetup) {
    set_given!(ops, House[given.name] {
        credits: nonzero(given.credits), unit_cap: given.unit_cap, ai_active: given.ai_active,
        radar: nonzero(given.radar), was_attacked: nonzero(given.was_attacked),
        unit_alarm: nonzero(given.alarms), worm_alarm: nonzero(given.alarms),
        base_alarm: nonzero(given.alarms), harvesters_due: nonzero(given.harvesters_due),
    });
    let (part, first) = field!(House, lost_kind_0);
    let values = given.lost.iter().flat_map(|lost| [lost.kind as i32, lost.at.index().into()]);
    ops.extend(
        values.zip(first..).map(|(value, number)| set((part, number), given.name as usize, value)),
    );
}

/// The ops of an action, of which the last gives its reply. A text goes before that, in pieces.
pub fn of_action(action: &Action) -> impl Iterator<Item = Op> + use<> {
    let text = match action {
        Action::ReadIni { section, key, text } => {
            [section.as_bytes(), key.as_deref().unwrap_or_default().as_bytes(), text.bytes()]
                .join(&0)
        }
        Action::LoadScenario { text, .. } | Action::LoadProfile { text } => text.bytes().to_vec(),
        _ => Vec::new(),
    };
    let piece = |bytes: &[u8]| {
        let mut op = op!(DV_TEXT, bytes.len());
        for (n, &byte) in bytes.iter().enumerate() {
            op.args[1 + n / 4] |= i32::from(byte) << (n % 4 * 8);
        }
        op
    };
    text.chunks(20).map(piece).collect::<Vec<_>>().into_iter().chain([entry(action)])
}

fn entry(action: &Action) -> Op {
    // A scenario can change who the player is, so only the game knows.
    let or_player = |house: Option<House>| house.map_or(-1, |house| house as i32);
    let switch = |on: Option<bool>| on.map_or(-1, i32::from);
    match *action {
        Action::CheckSite { kind, at } => op!(DV_CHECK_SITE, kind, at.index()),
        Action::Place { kind, house, at } => {
            op!(DV_PLACE, kind, or_player(house), at.index())
        }
        Action::PlaceReady { structure, at } => op!(DV_PLACE_READY, structure, at.index()),
        Action::Offers { structure } => op!(DV_OFFERS, structure),
        Action::PickNext { structure } => op!(DV_PICK_NEXT, structure),
        Action::Build { structure, item, menu } => {
            op!(DV_BUILD, structure, matches!(item, Item::Structure(_)), item.number(), menu)
        }
        Action::Cancel { structure } => op!(DV_CANCEL, structure),
        Action::Hold { structure, on } => op!(DV_HOLD, structure, on),
        Action::Repair { structure, on } => op!(DV_REPAIR, structure, switch(on)),
        Action::Upgrade { structure, on } => op!(DV_UPGRADE, structure, switch(on)),
        Action::Deploy { structure } => op!(DV_DEPLOY, structure),
        Action::Harvest { unit } => op!(DV_HARVEST, unit),
        Action::Status { unit } => op!(DV_STATUS, unit),
        Action::Enter { unit, structure } => op!(DV_ENTER, unit, structure),
        Action::Refine { structure } => op!(DV_REFINE, structure),
        Action::Aim { unit, target: at } => op!(DV_AIM, unit, target(Some(at))),
        Action::Fire { unit, target: at } => op!(DV_FIRE, unit, target(at)),
        Action::TurretFire { structure, target: at } => {
            op!(DV_TURRET_FIRE, structure, target(Some(at)))
        }
        Action::Launch { kind, house, from, damage, target: at } => {
            op!(DV_LAUNCH, kind, or_player(house), from.index(), damage, target(Some(at)))
        }
        Action::Explode { kind, at, offset: [dx, dy], damage, by } => {
            let position = at.centre().shifted(dx, dy);
            op!(DV_EXPLODE, kind, position.x, position.y, damage, target(by.map(Target::Unit)))
        }
        Action::Damage { target: at, damage } => op!(DV_DAMAGE, target(Some(at)), damage),
        Action::Die { unit } => op!(DV_DIE, unit),
        Action::Destroy { structure } => op!(DV_DESTROY, structure),
        Action::Advance { ticks, frame, ref phases, until } => {
            let phases = if phases.is_empty() { Phase::ALL } else { phases };
            let (until, structure) = match until {
                Some(Until::Impact) => (UntilSort::DV_UNTIL_IMPACT, 0),
                Some(Until::Built(structure)) => (UntilSort::DV_UNTIL_BUILT, structure),
                _ => (UntilSort::DV_UNTIL_END, 0),
            };
            let bits = phases.iter().fold(0, |bits, &phase| bits | 1 << phase as u8);
            op!(DV_ADVANCE, ticks, frame.unwrap_or(1), bits, until, structure)
        }
        Action::DrawByte {} => op!(DV_DRAW_BYTE),
        Action::DrawRange { min, max } => op!(DV_DRAW_RANGE, min, max),
        Action::ReadTables {} => op!(DV_READ_TABLES),
        Action::GenerateTerrain { seed } => op!(DV_GENERATE_TERRAIN, seed),
        Action::ReadIni { ref section, ref key, .. } => {
            let (key_at, length) = (section.len() + 1, key.as_ref().map(String::len));
            op!(DV_READ_INI, length.map_or(-1, |_| key_at as i32), key_at + length.unwrap_or(0) + 1)
        }
        Action::LoadScenario { unprepared, .. } => op!(DV_LOAD_SCENARIO, !unprepared),
        Action::LoadProfile { .. } => op!(DV_LOAD_PROFILE),
        ref other => unreachable!("{other:?} has no op"),
    }
}
