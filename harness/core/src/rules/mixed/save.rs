use dune_engine::save::Save;
use dune_engine::{Click, World};

use super::any_case;
use crate::rules::base::{construction, rebuild, upgrade};
use crate::rules::combat::{capture, explosion, flight};
use crate::rules::files::scenario;
use crate::rules::missions::{orders, palace, screen, starport};
use crate::rules::prelude::*;
use crate::rules::simulation::{delivery, script, team};

pub static RULE: Rule = Rule {
    name: "save",
    about: "saving a game byte for byte, loading it, and playing on",
    functions: &[
        "SaveGame_*",
        "SaveLoad_*",
        "Save_*",
        "Load_FindChunk",
        "Load_Main",
        "Info_Load",
        "Info_Save",
        "House_Load",
        "Map_Load",
        "Map_Save",
        "Structure_Load",
        "Team_Load",
        "Unit_Load",
        "UnitNew_*",
        "Game_Prepare",
    ],
    generator: Generator(generate),
    in_scenario: Some(|s, _| {
        s.act(Action::play(s.dice.below(200) as u32));
        reload(s, Vec::new());
        Some(())
    }),
    kinds: &[
        Kind("loaded", |a, s| is_load(a) && s.reply.is_some()),
        Kind("by the menu", |a, s| is_load(a) && s.alters(field!(Screen, pointer_y))),
        Kind("reordered", |a, s| is_load(a) && s.alters(field!(UnitOrder, slot))),
        Kind("script restarted", |a, s| is_load(a) && s.alters(field!(Structure, script_counter))),
    ],
    sweeps: &[],
    full_run: 800,
};

/// What these leave is saved.
static MOMENTS: [Generator; 11] = [
    construction::RULE.generator,
    rebuild::RULE.generator,
    upgrade::RULE.generator,
    capture::RULE.generator,
    explosion::RULE.generator,
    flight::RULE.generator,
    delivery::RULE.generator,
    script::RULE.generator,
    team::RULE.generator,
    scenario::RULE.generator,
    Generator(any_case::generate),
];

fn is_load(action: &Action) -> bool {
    matches!(action, Action::Load { .. })
}

fn generate(s: &mut Scene) {
    match s.dice.below(100) {
        0..8 => screen::short_game(s),
        8..12 => s.dice.pick(&[&starport::RULE, &orders::RULE, &palace::RULE]).generator.0(s),
        _ => s.dice.pick(&MOMENTS).0(s),
    }
    // A main loop loads only in real time, where a frame has no length of its own.
    if s.world.main_loop && !s.world.real_time {
        s.in_real_time();
        s.actions.retain(|it| !matches!(it, Action::Play { frame: Some(_), .. }));
    }
    if s.world.real_time && s.dice.percent(50) {
        start_to_aim_or_place(s);
    }
    let Some((world, save)) = last_moment(s) else { return s.act(Action::Save {}) };
    // Such as at the end of a mission.
    if !save.is_loadable() {
        return s.act(Action::Save {});
    }
    // As `play` does it, in a game that has just started.
    if s.world.real_time && s.dice.percent(50) {
        let load = Action::Load { bytes: save.to_bytes() };
        let before = std::mem::replace(&mut s.actions, vec![load]);
        s.actions.extend(
            before.into_iter().rev().take(3).filter(|it| !matches!(it, Action::Begin { .. })),
        );
        return s.actions.extend([Action::play(s.dice.between(1, 200).into()), Action::Save {}]);
    }
    // Most damage that the game does not survive shows at once, and would leave little to compare.
    let goes_on = |bytes: &Vec<u8>| {
        let mut world = world.clone();
        let load = Action::Load { bytes: bytes.clone() };
        world.apply(&load).and_then(|_| world.apply(&Action::play(20))).is_ok()
    };
    let foreign = s.dice.maybe(30, || foreign_file(&s.dice, save)).flatten();
    reload(s, foreign.filter(goes_on).unwrap_or_default());
    // What is selected after saving must not outlast the load.
    let unit = s.dice.any_of(&Vec::from_iter(world.units().map(|it| it.number))).copied();
    if let Some(unit) = unit.filter(|_| s.world.main_loop && s.dice.percent(60)) {
        s.actions.insert(s.actions.len() - 3, Action::Select { target: Target::Unit(unit) });
    }
}

fn start_to_aim_or_place(s: &mut Scene) {
    let Some((world, _)) = last_moment(s) else { return };
    let units = world.units().map(|it| (Target::Unit(it.number), Click::Order(Order::Move)));
    let builders = world.structures().filter(|it| matches!(it.kind, S::Yard | S::Palace));
    let builders = builders.map(|it| (Target::Structure(it.number), Click::Production));
    let choices = Vec::from_iter(units.take(2).chain(builders));
    if !choices.is_empty() {
        let (target, on) = s.dice.pick(&choices);
        s.actions.extend([Action::Select { target }, Action::Click { on }]);
    }
}

fn last_moment(s: &Scene) -> Option<(World, Save)> {
    let mut world = World::new(&s.world).ok()?;
    s.actions.iter().try_for_each(|action| world.apply(action).map(drop)).ok()?;
    let save = Save::read(&world.save().to_bytes()).ok()?;
    Some((world, save))
}

/// Saves, loads that or else a given file, plays on, and saves again.
fn reload(s: &mut Scene, bytes: Vec<u8>) {
    let play = Action::play(s.dice.between(1, if s.world.real_time { 200 } else { 60 }).into());
    s.actions.extend([Action::Save {}, Action::Load { bytes }, play, Action::Save {}]);
}

/// As another program or a bad disk might leave it.
fn foreign_file(d: &Dice, mut save: Save) -> Option<Vec<u8>> {
    if d.percent(30) {
        save.description = b"50%s of Arrakis".to_vec();
    }
    if d.percent(30) {
        save.other_chunks.push((*b"DDS3", vec![7; d.below(9)]));
    }
    let mut bytes = save.to_bytes();
    let find = |bytes: &[u8], name: &[u8; 4]| bytes.windows(4).position(|it| it == name);
    if d.percent(30) {
        // The DOS game writes no `ODUN`, and may write a unit of house 13.
        let (units, end) = (find(&bytes, b"UNIT")?, find(&bytes, b"BLDG")?);
        bytes.truncate(find(&bytes, b"ODUN")?);
        if end > units + 8 && d.percent(50) {
            bytes[units + 16] = 13;
        }
    }
    // The tiles would take most of the damage, so they are picked less often.
    let (start, tiles) = (find(&bytes, b"INFO")?, find(&bytes, b"MAP ")?);
    for _ in 0..d.below(6) {
        let at = start + d.below(if d.percent(70) { tiles } else { bytes.len() } - start);
        let other = if d.percent(50) { d.any_byte() } else { bytes[at] ^ 1 << d.below(8) };
        let before = std::mem::replace(&mut bytes[at], other);
        if !Save::read(&bytes).is_ok_and(|it| it.is_loadable()) {
            bytes[at] = before;
        }
    }
    Some(bytes)
}
