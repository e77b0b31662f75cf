//! Spells a case as the adapter's ops. The world must be one that the engine finds consistent.

use std::path::Path;

use dune_engine::internal::{Operand, Verb};
use dune_engine::observe::{Field, Part};
use dune_engine::save::Save;
use dune_engine::{
    Action, FigureOverrides, House, Item, Mode, Pictures, Scripts, Setup, SetupError,
    StructureKind, StructureSetup, Target, TeamSetup, Terrain, UnitSetup,
};
use opendune_ffi::{Code, Op, TargetSort};

use crate::cases::field;

macro_rules! op {
    ($code:ident $(, $argument:expr)* $(,)?) => {{
        let given: &[i32] = &[$($argument as i32),*];
        let mut args = [0; 8];
        args[..given.len()].copy_from_slice(given);
        Op { code: Code::$code, args }
    }};
}

pub fn set(field: Field, value: i32) -> Op {
    op!(DV_SET, field.code(), value)
}

fn set_record(
    ops: &mut Vec<Op>,
    part: Part,
    index: usize,
    given: Result<Vec<(u8, i32)>, SetupError>,
) {
    let given = given.expect("the world is consistent").into_iter();
    ops.extend(given.map(|(number, value)| set(Field::new(part, index as u16, number), value)));
}

/// Pushes an op for each value that is given.
macro_rules! set_given {
    ($ops:ident, $part:ident[$index:expr] { $($name:ident: $value:expr),+ $(,)? }) => {
        $($ops.extend($value.map(|value| set(Field::new(Part::$part, $index as u16, field!($part, $name).1), value as i32)));)+
    };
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

fn tile(code: Code, pictures: &Pictures, ground: Terrain, fog: bool, owner: House) -> Op {
    let sprites = pictures.sprites(ground, fog);
    Op { code, ..op!(DV_BEGIN, sprites.ground, sprites.base, sprites.overlay, !fog, owner) }
}

pub fn add_start(ops: &mut Vec<Op>, world: &Setup, home: &Path) {
    add_text(ops, home.as_os_str().as_encoded_bytes());
    ops.push(op!(DV_START_GAME, !world.no_voices, world.midi));
}

pub fn add_world(ops: &mut Vec<Op>, world: &Setup) {
    let player = world.player();
    let pictures = world.picture_numbers();
    // In real time the game has started by now, and has read its own files.
    if !world.real_time {
        ops.extend(world.main_loop.then(|| op!(DV_START_MAIN_LOOP)));
        if !world.pictures.is_empty() || matches!(world.scripts, Scripts::Data(_)) {
            add_text(ops, &pictures.to_icon_map());
            ops.push(op!(DV_PICTURES));
        }
        if world.scripts != Scripts::Idle {
            add_programs(ops, world);
        }
    }
    ops.push(tile(Code::DV_BEGIN, &pictures, world.ground(), world.fog, player));
    set_given!(ops, Game[0] {
        enhanced: Some(world.mode() == Mode::Enhanced), player: Some(player),
        mission_index: Some(world.mission() - 1), speed: Some(world.speed()),
        scenario_number: world.scenario_number.or(Some(world.mission())),
        map_size: Some(world.map_size()), camera: Some(world.camera.index()),
    });
    if let Some(elapsed) = world.elapsed {
        add_action(ops, &Action::wait(1));
        set_given!(ops, Game[0] { clock: Some(elapsed) });
    }
    world.figures.iter().for_each(|(&item, figures)| override_figures(ops, item, figures));
    for patch in &world.tiles {
        let mut op = tile(
            Code::DV_SET_TILES,
            &pictures,
            patch.ground,
            patch.fog.unwrap_or(world.fog),
            patch.owner.unwrap_or(player),
        );
        op.args[0] = patch.sprite.map_or(op.args[0], i32::from);
        let [width, height] = patch.size.unwrap_or([1, 1]).map(i32::from);
        op.args[5..].copy_from_slice(&[patch.at.index().into(), width, height]);
        ops.push(op);
    }
    ops.extend(
        House::ALL.iter().map(|&house| op!(DV_ADD_HOUSE, house, house == player, Setup::UNIT_CAP)),
    );
    ops.push(op!(DV_LOADING, true));
    for (n, structure) in world.structures.iter().enumerate() {
        let StructureSetup { kind, house, at, .. } = *structure;
        ops.push(op!(DV_ADD_STRUCTURE, kind, house.unwrap_or(player), at.index()));
        set_record(ops, Part::Structure, n, structure.given_fields());
    }
    for (n, unit) in world.units.iter().enumerate() {
        let position = unit.position();
        if let Some(position) = position.filter(|_| world.displaces_worm(n)) {
            set_given!(ops, Tile[position.tile().index()] { has_unit: Some(0), occupant: Some(0) });
        }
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
        ops.extend(unit.aboard.map(|carrier| op!(DV_BOARD, n, carrier)));
    }
    for (n, team) in world.teams.iter().enumerate() {
        let TeamSetup { house, tactic, movement, fewest, most, .. } = *team;
        ops.push(op!(DV_ADD_TEAM, house, tactic, movement, fewest, most, target(team.target)));
        set_record(ops, Part::Team, n, team.given_fields());
    }
    for (n, unit) in world.units.iter().enumerate() {
        ops.extend(
            world
                .first_task(unit)
                .map(|order| op!(DV_SET_UNIT, n, field!(Unit, script_task).1, order)),
        );
        set_unit_state(ops, n, unit);
    }
    ops.extend(House::ALL.iter().map(|&house| op!(DV_COUNT_UP, house)));
    ops.push(op!(DV_LOADING, false));
    for house in &world.houses {
        set_record(ops, Part::House, house.name as usize, house.given_fields());
    }
    set_record(ops, Part::Game, 0, world.given_fields());
    for (&kind, &stock) in &world.stock {
        set_given!(ops, Catalogue[StructureKind::ALL.len() + kind as usize] { stock: Some(stock) });
    }
    ops.extend(world.main_loop.then(|| op!(DV_SHOW_GAME, world.hints_off)));
    ops.push(op!(DV_MESSAGE_KEY, world.message_key()));
    ops.push(op!(DV_SEED, world.seed, world.range_seed));
}

/// Only the game knows which slot a unit took, so it goes by its place in the list.
fn set_unit_state(ops: &mut Vec<Op>, n: usize, unit: &UnitSetup) {
    let given = unit.given_fields().expect("the world is consistent").into_iter();
    ops.extend(given.map(|(number, value)| op!(DV_SET_UNIT, n, number, value)));
    for ((_, number), aim) in
        [(field!(Unit, target), unit.target), (field!(Unit, move_target), unit.move_target)]
    {
        ops.extend(aim.map(|_| op!(DV_SET_UNIT_TARGET, n, number, target(aim))));
    }
    ops.extend(unit.booking.map(|_| op!(DV_BOOK, n, target(unit.booking))));
    ops.extend(unit.team.map(|team| op!(DV_JOIN_TEAM, n, team)));
}

/// The game turns a program's entries round as it loads them, and leaves its code big-endian.
fn add_programs(ops: &mut Vec<Op>, world: &Setup) {
    for (role, program) in world.programs().expect("the world is consistent").iter().enumerate() {
        let entries = program.entries.iter().map(|entry| entry.to_ne_bytes());
        add_text(
            ops,
            Vec::from_iter(entries.chain(program.words.iter().map(|word| word.to_be_bytes())))
                .as_flattened(),
        );
        ops.push(op!(DV_PROGRAM, role, program.entries.len(), program.texts.len()));
    }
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

/// The text that `save` or `load` takes. A save that names the world's scripts goes as it is.
pub fn add_save(ops: &mut Vec<Op>, action: &Action, world: &Setup) {
    let programs = || world.programs().expect("the world is consistent");
    match action {
        Action::Save {} => add_text(ops, &Save::description_for(&programs())),
        Action::Load { bytes } => {
            add_text(ops, &Save::suited_bytes(bytes, &programs(), world.has_games_scripts()))
        }
        _ => {}
    }
}

/// The last op gives the action's reply. Its texts go before that, with a zero between them.
pub fn add_action(ops: &mut Vec<Op>, action: &Action) {
    let (mut call, mut text_start) = (op!(DV_ACT, Verb::from(action)), 0);
    for (n, operand) in action.operands().into_iter().enumerate() {
        call.args[1 + n] = match operand {
            Operand::Number(number) => number,
            Operand::Object(Target::Unit(number) | Target::Structure(number)) => number.into(),
            Operand::Object(Target::Tile(tile)) => tile.index().into(),
            Operand::Target(aim) => target(aim),
            Operand::Text(bytes) => {
                add_text(ops, if text_start == 0 { &[] } else { &[0] });
                add_text(ops, bytes);
                text_start += bytes.len() + 1;
                (text_start - bytes.len() - 1) as i32
            }
        };
    }
    ops.push(call);
}

fn add_text(ops: &mut Vec<Op>, text: &[u8]) {
    for piece in text.chunks(28) {
        let mut op = op!(DV_TEXT, piece.len());
        for (n, &byte) in piece.iter().enumerate() {
            op.args[1 + n / 4] |= i32::from(byte) << (n % 4 * 8);
        }
        ops.push(op);
    }
}
