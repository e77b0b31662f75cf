//! Cases for the profile loader: a mod's file, with the slips that people make in one.

use super::ini::{any_case, bytes};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "profile",
    about: "the figures that a mod's profile replaces when the game starts",
    functions: &["ReadProfileIni", "Unit_StringToType", "Structure_StringToType"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("structure's cost", |_, s| s.sets(field!(StructureTable, cost), |cost| cost > 999)),
        Kind("unit's cost", |_, s| s.sets(field!(UnitTable, cost), |cost| cost > 999)),
        Kind("damage", |_, s| s.sets(field!(UnitTable, damage), |damage| damage > 300)),
        Kind("sort priority", |_, s| s.sets_to(field!(UnitTable, sort_priority), 255)),
        Kind("shot after it", |a, s| does(a, Verb::Fire) && succeeds(s)),
    ],
    sweeps: &[],
    full_run: 10_000,
};

/// The game copies a row's value into this many bytes.
const VALUE_ROOM: u16 = 120;
/// The longest file that leaves the game room to list its keys.
const FILE_ROOM: u16 = 59_500;

fn any_item(d: &Dice, units: usize) -> Item {
    if d.percent(units) { d.pick(U::ALL).into() } else { d.pick(S::ALL).into() }
}

fn key(d: &Dice, item: Item) -> String {
    let name = any_case(d, item.ini_name());
    match d.below(30) {
        0 => format!("{name}s"),
        1 => format!(";{name}"),
        2 => format!("  {name}\t"),
        3 => format!("; as it was\n{name}"),
        _ => name,
    }
}

/// A number as typed, which the game may have to cut to 16 bits.
fn spelled(d: &Dice, number: u16) -> String {
    match d.below(40) {
        0 => format!("  {number}"),
        1 => format!("+{number}"),
        2 => format!("00{number}"),
        3 => (u32::from(number) + 65_536).to_string(),
        4 => (i32::from(number) - 65_536).to_string(),
        _ => number.to_string(),
    }
}

fn any_number(d: &Dice) -> String {
    const HUGE: [&str; 5] = [
        "18446744073709551614",
        "18446744073709551616",
        "-18446744073709551615",
        "-18446744073709551616",
        "4294967297",
    ];
    match d.one_in(60) {
        true => d.pick(&HUGE).to_owned(),
        false => spelled(d, d.biased(&[1, 256, 32_768, 65_535], 2000)),
    }
}

/// Joins a row's numbers. A slip, which ends the game's reading, may come after the first `safe`.
fn value(d: &Dice, numbers: &[String], safe: usize) -> String {
    let mut text = String::new();
    for (n, number) in numbers.iter().enumerate() {
        text += match n {
            0 => "",
            _ if n >= safe && d.one_in(12) => d.pick(&[" ,", ";", ",,", ".5,", " ", "x,", ",-"]),
            _ => d.pick(&[",", ",", ",", ", ", ",\t"]),
        };
        text += number;
    }
    text += d.pick(&["", "", "", "", ",", " ", " ; was 5"]);
    if d.one_in(2000) {
        text = format!("{text:0$}", usize::from(d.around(&[VALUE_ROOM - 2])));
    }
    text
}

fn construct_value(d: &Dice, item: Item) -> String {
    // A projectile is never built, so the game has no quarrel with its zeros.
    let never_built = matches!(item, Item::Unit(unit) if unit.is_projectile());
    let divisor = || match d.one_in(if never_built { 3 } else { 60 }) {
        true => "0".to_owned(),
        false => spelled(d, d.biased(&[2, 256, 65_535], 2000).max(1)),
    };
    let sight = if d.one_in(100) { d.any_number() } else { d.biased(&[1, 255], 20) };
    let mut numbers = vec![any_number(d), divisor(), divisor(), spelled(d, sight)];
    let more = if d.one_in(4000) { 2 } else { d.pick(&[3, 3, 4, 4, 5]) };
    numbers.extend((0..more).map(|_| any_number(d)));
    value(d, &numbers, 7)
}

fn combat_value(d: &Dice) -> String {
    let numbers: Vec<_> = (0..d.pick(&[4, 4, 4, 4, 0, 3, 5])).map(|_| any_number(d)).collect();
    value(d, &numbers, 1)
}

fn section(d: &Dice, name: &str) -> String {
    let mut text = format!("[{}]\n", any_case(d, name));
    let mut items: Vec<Item> = Vec::new();
    for _ in 0..d.below(6) {
        let repeated = d.maybe(if items.is_empty() { 0 } else { 10 }, || d.pick(&items));
        let item = repeated.unwrap_or_else(|| any_item(d, if name == "combat" { 90 } else { 55 }));
        let value = if name == "combat" { combat_value(d) } else { construct_value(d, item) };
        text += &format!("{}={value}\n{}", key(d, item), if d.one_in(10) { "\n" } else { "" });
        items.push(item);
    }
    text
}

fn generate(s: &mut Scene) {
    // Figures that a row replaces only in part show what the loader leaves alone.
    s.figures(any_item(&s.dice, 50));
    s.act(Action::LoadProfile { text: text(s) });
    if s.dice.percent(20) {
        play_on(s);
    }
}

pub fn text(s: &Scene) -> IniText {
    let d = &s.dice;
    let names: &[&str] = d.pick(&[
        &["construct", "combat"][..],
        &["construct", "combat"],
        &["combat", "construct"],
        &["construct", "notes", "construct"],
        &["combat"],
    ]);
    let mut text: String = names.iter().map(|name| section(d, name)).collect();
    if d.percent(50) {
        text = text.replace('\n', "\r\n");
    }
    if names.last() == Some(&"combat") && d.percent(15) {
        text.truncate(text.trim_end().len());
    }
    if d.one_in(300) {
        let length = usize::from(FILE_ROOM - d.biased(&[1, 2, 3, 30], 2000));
        text = format!("{}\n{text}", "x".repeat(length - text.len() - 1));
    }
    bytes(&text).into()
}

/// The game must go on as it would have, but for the figures.
fn play_on(s: &mut Scene) {
    s.structure(S::Yard, s.house(), s.centre);
    s.unit(s.dice.pick(GROUND_FIGHTERS), s.house(), s.nearby(4));
    s.some_structures(&[], None, 2);
    s.some_units(2, 3);
    s.mid_game(&[600]);
    for _ in 0..=s.dice.below(4) {
        let (unit, structure) = (s.dice.below(2) as u8, s.dice.below(2) as u8);
        s.act(match s.dice.below(5) {
            0 => Action::Offers { structure },
            1 => Action::Fire { unit, target: Some(Target::Structure(structure)) },
            2 => Action::Damage { target: Target::Unit(unit), damage: 40 },
            3 => Action::Place { kind: S::Silo, house: None, at: s.nearby(2) },
            _ => advance(s.dice.between(1, 900), 30, Phase::OBJECTS),
        });
    }
}
