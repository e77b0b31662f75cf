//! Cases for the INI reader: text that is nearly a proper file.

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "ini",
    about: "the reader of profiles and scenarios",
    functions: &["Ini_GetString", "String_Trim"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("value", |a, s| {
            matches!(a, Action::ReadIni { key: Some(_), .. }) && s.reply >= Some(0)
        }),
        Kind("keys", |a, s| {
            matches!(a, Action::ReadIni { key: None, .. }) && !s.changes.is_empty()
        }),
        Kind("key over two lines", |_, s| s.sets_to(field!(IniAnswer, byte), 10)),
        Kind("not found", |_, s| s.replies(-1)),
    ],
    sweeps: &[],
    full_run: 30_000,
};

const SECTIONS: [&str; 6] = ["MAP", "Map2", "UNITS", "a", "", "Caf\u{e9}"];
const KEYS: [&str; 8] = ["a", "aa", "Seed", "ID1", "ID10", "Siege Tank", "\u{e9}", ""];
const SPACES: [&str; 7] = [" ", "\t", "  ", "\x0B", "\x0C", "\r", "\u{a0}"];
const LITTER: [&str; 12] =
    ["[", "]", "=", ";", "#", ",", "\n", "\r", "\r\n", " ", "\x1A", "\u{ef}\u{bb}\u{bf}"];

pub(super) fn any_case(d: &Dice, word: &str) -> String {
    match d.below(8) {
        0 => word.to_ascii_uppercase(),
        1 => word.to_ascii_lowercase(),
        _ => word.to_owned(),
    }
}

/// Each character as the byte of its number.
pub(super) fn bytes(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

fn line(d: &Dice, section: Option<&str>, key: &str) -> String {
    let space = || if d.percent(15) { d.pick(&SPACES) } else { "" };
    let key = any_case(d, key);
    let value = d.pick(&["1", "", "x=y", "12,34 ; note", "[MAP]", "\u{82}\u{ff}"]);
    match (section, d.below(12)) {
        (Some(name), _) => format!("{}[{}]{}", space(), any_case(d, name), space()),
        (_, 0) => space().to_owned(),
        (_, 1) => key,
        (_, 2) => format!(";{}{key}", space()),
        (_, 3) => format!(";{key}={value}"),
        _ => format!("{}{key}{}={}{value}{}", space(), space(), space(), space()),
    }
}

fn generate(s: &mut Scene) {
    let d = &s.dice;
    let (ending, mut text, mut written) = (d.pick(&["\n", "\r\n"]), String::new(), Vec::new());
    for n in 0..=d.below(14) {
        let section = d.maybe(if n == 0 { 85 } else { 15 }, || d.pick(&SECTIONS));
        let key = d.pick_either(95, &KEYS[..7], &KEYS);
        let above = written.last().map_or("a", |&(above, _)| above);
        written.push((section.unwrap_or(above), key));
        text += &line(d, section, key);
        text += if d.percent(92) { ending } else { d.pick(&["", "\r", "\n\n", "\n \r\n"]) };
    }
    let mut text = bytes(if d.percent(20) { text.trim_end() } else { &text });
    for _ in 0..d.pick(&[0, 0, 1, 3]) {
        let at = d.below(text.len() + 1);
        text.splice(at..at, bytes(if d.one_in(30) { "\0" } else { d.pick(&LITTER) }));
    }
    if d.one_in(300) {
        // Near the end of the room for an answer.
        let filler = "x".repeat(d.between(11_960, 12_000).into());
        text.splice(0..0, bytes(&format!("[a]\na={filler}\n{filler}=\n")));
    }
    written.push((d.pick(&SECTIONS), d.pick(&KEYS)));
    for _ in 0..=d.below(4) {
        let (section, key) = d.pick(&written);
        let key = d.maybe(70, || match d.below(20) {
            0 => format!("{key}{ending}{}", d.pick(&KEYS)),
            1 => format!(";{key}"),
            _ => any_case(d, key),
        });
        let section = any_case(d, section);
        s.actions.push(Action::ReadIni { section, key, text: text.clone().into() });
    }
}
