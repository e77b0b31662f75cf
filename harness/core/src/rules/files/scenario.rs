//! Cases for the scenario loader: files as editors write them, with the slips that people add.

use super::ini::{any_case, bytes};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "scenario",
    about: "the world that a scenario file makes, loaded and then ready to begin",
    functions: &[
        "Scenario_Load",
        "Game_Prepare",
        "Ini_GetInteger",
        "Team_Create",
        "Scenario_Load_House",
        "Scenario_Load_Houses",
        "Scenario_Load_Unit",
        "Scenario_Load_Structure",
        "Scenario_Load_Map",
        "Scenario_Load_Reinforcement",
        "Scenario_Load_Team",
        "Scenario_Load_Choam",
        "Scenario_Load_MapParts",
    ],
    generator: Generator(generate),
    in_scenario: Some(|_, _| Some(())),
    kinds: &[
        Kind("units", |_, s| s.sets_to(field!(Unit, from_scenario), 1)),
        Kind("walls", |_, s| s.sets_in(field!(Tile, ground), 34..108)),
        Kind("teams", |_, s| s.alters(field!(Team, used))),
        Kind("reinforcements", |_, s| s.alters(field!(Reinforcement, period))),
        Kind("counted down", |a, s| waits(a) && s.alters(field!(Reinforcement, time_left))),
        Kind("reinforced", |a, s| waits(a) && s.sets_to(field!(Reinforcement, time_left), 0)),
        Kind("starport stock", |_, s| s.sets(field!(Catalogue, stock), |stock| stock > 0)),
        Kind("prepared", |_, s| s.alters(field!(House, palace_x))),
    ],
    sweeps: &[],
    full_run: 1_000,
};

/// One in this many of the risky choices goes past what the game defines.
const RARELY: usize = 30_000;

type Section = (&'static str, Vec<String>);

fn generate(s: &mut Scene) {
    // The loader overwrites all of this, which shows only if there is something.
    if s.dice.percent(10) {
        s.some_structures(&[], None, 2);
        s.some_units(2, 3);
        s.world.scores.score = 7;
        stock_starport(s);
        s.act(blast(Blast::default(), s.nearby(3), 9, None));
    }
    s.mid_game(&[600]);
    let unprepared = s.dice.percent(35);
    s.act(Action::LoadScenario { unprepared, text: text(s) });
    for _ in 0..s.dice.below(if unprepared { 2 } else { 5 }) {
        let (unit, structure) = (s.dice.below(8) as u8, s.dice.below(6) as u8);
        s.act(match s.dice.below(9) {
            0 => Action::Offers { structure },
            1 => Action::Destroy { structure },
            2 => Action::Die { unit },
            3 => Action::Fire { unit, target: Some(Target::Structure(structure)) },
            4 => {
                Action::Place { kind: S::Windtrap, house: Some(s.house()), at: site(s, S::Palace) }
            }
            5 => harm(structure, 300),
            6 => Action::Repair { structure, on: None },
            _ => advance(s.dice.between(1, 1500), s.dice.pick(&[35, 70, 300]), Phase::OBJECTS),
        });
    }
}

pub fn text(s: &Scene) -> IniText {
    let yard = site(s, S::Yard);
    let mut sections = vec![basic(s, yard), map(s), units(s), structures(s, yard)];
    sections.extend([reinforcements(s), teams(s), choam(s)]);
    sections.retain(|_| s.dice.percent(92));
    sections.extend(House::ALL.iter().filter_map(|&name| house(s, name)));
    for n in 1..sections.len() {
        sections.swap(n, s.dice.below(n + 1));
    }
    bytes(&save(s, &sections)).into()
}

/// Writes the file, with comments, repeats and typing slips in some.
fn save(s: &Scene, sections: &[Section]) -> String {
    let d = &s.dice;
    let (ending, sloppy) = (d.pick(&["\n", "\r\n"]), d.pick(&[0, 0, 5, 20, 50]));
    let mut lines = vec![d.pick(&["", "; caf\u{82}", "\u{ef}\u{bb}\u{bf}; a map"]).to_owned()];
    for (name, rows) in sections {
        let vital = rows.iter().any(|row| row.ends_with("=Human"));
        // Under an indented header, a key with a capital C could end up in `[MAP]`.
        let may_move = !rows.iter().any(|row| row.starts_with('C'));
        let indent = if !vital && may_move && d.percent(sloppy / 4) { " " } else { "" };
        lines.push(format!("{indent}[{}]", any_case(d, name)));
        for row in rows {
            let fragile = row.starts_with("C0") || row.contains("THIRTEEN") || row.contains(",,");
            match d.maybe(sloppy, || d.below(8)).filter(|_| !vital && !fragile) {
                Some(0) => lines.push(format!(";{row}")),
                Some(1) => lines.extend(["; a remark".to_owned(), row.clone()]),
                Some(2) => lines.extend([row.clone(), row.replace('2', "1")]),
                Some(3) => lines.push(row.replacen(',', ", ", 1)),
                Some(4) => lines.push(row.replacen('=', d.pick(&[" =", "= ", " = "]), 1)),
                Some(5) => {
                    let values: Vec<_> = row.split(',').collect();
                    lines.push(values[..=d.below(values.len())].join(","));
                }
                Some(6) => lines.push(format!("\t{row} ")),
                Some(_) => lines.push(row.replacen(['a', 'e'], "u", 1)),
                None => lines.push(row.clone()),
            }
        }
        lines.extend(d.maybe(60, String::new));
    }
    lines.extend(d.maybe(10, || format!("[CHOAM]{ending}Quad=3")));
    let open_ended = lines.last().is_some_and(|last| last.ends_with("Quad=3"));
    lines.join(ending) + if open_ended { "" } else { d.pick(&[ending, ending, "\r\n\x1A"]) }
}

fn rarely<T>(s: &Scene, wild: T, usual: T) -> T {
    if s.dice.one_in(RARELY) { wild } else { usual }
}

fn number(s: &Scene, thresholds: &[u16], most: u16) -> String {
    match s.dice.below(40) {
        0 => s.dice.pick(&["", "-1", "+7", "12x", "70000", "1.5", "4294967297"]).to_owned(),
        _ => s.dice.biased(thresholds, most).to_string(),
    }
}

fn owner(s: &Scene) -> String {
    any_case(&s.dice, s.house().name())
}

fn unit_name(s: &Scene) -> String {
    any_case(&s.dice, Item::from(s.dice.pick_either(75, GROUND_UNITS, U::ALL)).ini_name())
}

/// A tile near the others, from which a footprint stays on the grid.
fn site(s: &Scene, kind: S) -> Tile {
    let at = s.nearby(5);
    rarely(s, at, Tile::new(at.x(), at.y().min(63 - kind.size().1)))
}

fn rows(s: &Scene, most: usize, crowd: usize, row: impl FnMut(usize) -> String) -> Vec<String> {
    (0..if s.dice.one_in(40) { crowd } else { s.dice.below(most + 1) }).map(row).collect()
}

fn basic(s: &Scene, yard: Tile) -> Section {
    let d = &s.dice;
    let picture =
        || rarely(s, "MUCHTOOLONG.WSA", d.pick(&["A", "", "LOSTVEHC.WSA", "THIRTEEN1.WSA"]));
    let cursor = d.pick(&[yard.index(), yard.index() + 1, s.nearby(4).index(), u16::MAX]);
    let mut rows = vec![
        format!("WinFlags={}", number(s, &[3], 15)),
        format!("LoseFlags={}", number(s, &[1], 15)),
        format!("TimeOut={}", number(s, &[1], 900)),
        format!("TacticalPos={}", number(s, &[s.centre.index()], 4200)),
        format!("CursorPos={}", rarely(s, 4096, cursor)),
        format!("MapScale={}", rarely(s, 3, s.world.map_size() as u8)),
        "Author=nobody".to_owned(),
    ];
    rows.extend(["Brief", "Win", "Lose"].map(|key| format!("{key}Picture={}", picture())));
    rows.retain(|_| d.percent(85));
    ("BASIC", rows)
}

fn house(s: &Scene, name: House) -> Option<Section> {
    let d = &s.dice;
    let brain = match name {
        _ if name == s.player() && !d.one_in(30) => "Human",
        _ if !d.percent(if name == s.rival { 90 } else { 35 }) => return None,
        _ if d.percent(85) => "CPU",
        _ => d.pick(&["cpu", "", "hum", "N$C", "None", "Computer", " CPU"]),
    };
    let mut rows = vec![
        format!("Credits={}", number(s, &[1000, u16::MAX], 5000)),
        format!("Quota={}", number(s, &[0], 3000)),
        format!("MaxUnit={}", number(s, &[0, 0, 25, 80, 256], 60)),
    ];
    rows.retain(|_| d.percent(85));
    let place = d.below(rows.len() + 1);
    rows.insert(place, format!("Brain={brain}{}", if d.one_in(1000) { "~" } else { "" }));
    Some((name.name(), rows))
}

fn map(s: &Scene) -> Section {
    let d = &s.dice;
    let seed = d.pick(&[i64::from(d.word() % 100_000), d.word().into(), -i64::from(d.byte())]);
    let mut all = vec![format!("Seed={seed}")];
    for key in ["Bloom", "Field", "Special"] {
        let tile = |_| rarely(s, 4096, s.nearby(9).index()).to_string();
        let list = || rows(s, 3, 15, tile).join(d.pick(&[",", ",", ",", ",,", ", "]));
        all.extend(d.maybe(50, || format!("{key}={}", list())));
    }
    all.extend(rows(s, d.pick(&[0, 5]), 30, |_| {
        let (at, owner) = (s.nearby(5), d.below(8) as u8);
        let marks = rarely(s, d.byte(), owner + (d.byte() & d.pick(&[0x08, 0x08, 0xC8])));
        let picture = d.biased(&[34, 126, 127, 143, 176, 208, 512], 600);
        format!("C000{:02}{:02}={marks},{picture}", at.x(), at.y())
    }));
    ("MAP", all)
}

fn units(s: &Scene) -> Section {
    let row = |n| {
        let tile = s.nearby(6).index() + if s.dice.one_in(50) { 4096 } else { 0 };
        let (health, facing) =
            (s.dice.biased(&[1, 128, 256, 256, 65_534], 600), number(s, &[128], 300));
        let order = any_case(&s.dice, s.dice.pick(Order::ALL).ini_name());
        format!("ID{n:03}={},{},{health},{tile},{facing},{order}", owner(s), unit_name(s))
    };
    ("UNITS", rows(s, 12, 120, row))
}

fn structures(s: &Scene, yard: Tile) -> Section {
    let d = &s.dice;
    // The game reads an ID from a key's third byte, which for a short key lies in the next one.
    let bare_numbers = d.percent(10);
    let row = |n: usize| {
        let generated = d.percent(40);
        let paving = d.percent(if generated { 85 } else { 5 });
        let pavings = [S::Slab, S::LargeSlab, S::Wall, S::Wall];
        let kind = if paving { d.pick(&pavings) } else { s.standing_kind() };
        let (name, tile) = (any_case(d, Item::from(kind).ini_name()), site(s, kind).index());
        let odd_id = || d.pick(&[0, 1, 78, 513, d.between(79, 81).into()]);
        let id = rarely(s, 82, if d.percent(90) { (n + 1) % 79 } else { odd_id() });
        let key = match d.below(40) {
            _ if generated => return format!("{}{tile}={},{name}", any_case(d, "GEN"), owner(s)),
            0 => "X".to_owned(),
            _ if bare_numbers => id.to_string(),
            _ => format!("ID{id:03}"),
        };
        format!("{key}={},{name},{},{tile}", owner(s), number(s, &[1, 128, 256, 256], 400))
    };
    let mut rows = rows(s, 14, 150, row);
    rows.insert(0, format!("ID000={},Const Yard,256,{}", s.player(), yard.index()));
    ("STRUCTURES", rows)
}

fn reinforcements(s: &Scene) -> Section {
    let d = &s.dice;
    let row = |n: usize| {
        let slot = rarely(s, 16, if d.percent(90) { n % 16 } else { d.pick(&[0, 15, 513]) });
        let minutes = d.pick(&[0, 0, 0, 1, 5, 20, 10_930, u16::MAX]);
        let (arrival, mark) = (any_case(d, d.pick(Arrival::NAMES)), d.pick(&["", "", "+", ",+"]));
        format!("{slot}={},{},{arrival},{minutes}{mark}", owner(s), unit_name(s))
    };
    ("REINFORCEMENTS", rows(s, 3, 18, row))
}

fn teams(s: &Scene) -> Section {
    let d = &s.dice;
    let row = |n| {
        let [tactic, movement] =
            [Tactic::NAMES, TeamMovement::NAMES].map(|all| any_case(d, d.pick(all)));
        let (fewest, most, end) =
            (number(s, &[1], 9), number(s, &[4], 9), d.pick(&["", ",", ",", ",1"]));
        match d.below(30) {
            0 => format!("{n}={},{tactic},{movement}", owner(s)),
            1 => format!("{n}={},{tactic},Hover,{fewest},{most}{end}", owner(s)),
            _ => format!("{n}={},{tactic},{movement},{fewest},{most}{end}", owner(s)),
        }
    };
    ("TEAMS", rows(s, 3, 30, row))
}

fn choam(s: &Scene) -> Section {
    let row = |_| format!("{}={}", unit_name(s), number(s, &[1, 10, 32_768], 12));
    ("CHOAM", rows(s, 4, 30, row))
}
