//! `PROFILE.INI`, with which a mod replaces [`Figures`].
//!
//! | Section | A row's numbers |
//! |---|---|
//! | `[construct]` | cost, build time, hit points, sight, first mission, build priority, target priority and, if wanted, sort priority |
//! | `[combat]` | range, damage, fire delay, speed |
//!
//! The file is read as [`ini`](crate::ini) describes. A row's numbers end at the first thing that is
//! not a comma right after a number. A short `[combat]` row is skipped, while a short `[construct]`
//! row makes the game store whatever was in its memory.
//!
//! ```
//! use dune_engine::profile::Profile;
//! use dune_engine::{Item, UnitKind};
//!
//! let profile = Profile::read(&b"[combat]\nTank=5,30,80,25\nQuad=3,7\n".to_vec().into());
//! assert_eq!(profile.figures[&Item::Unit(UnitKind::Tank)].damage, Some(30));
//! assert_eq!(profile.notes[0].line, 3, "the quad's row is skipped");
//! ```

use std::collections::BTreeMap;

use super::ini::{IniText, Note, Notes, Row, leading_number, names, quoted};
use crate::basics::{Item, RangeGenerator, Refusal, StructureKind, UnitKind};
use crate::state::World;
use crate::tables::{FigureOverrides, Figures};

/// The game reads the file into a screen buffer, and lists its keys 5,000 bytes after its end.
const ROOM: usize = 64_500 - 5_000;
const VALUE_ROOM: usize = 120;

/// What the game takes from a profile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// The figures of every row that it applies, without those that have an error.
    pub figures: BTreeMap<Item, FigureOverrides>,
    /// Where that is not what the file seems to say.
    pub notes: Vec<Note>,
}

impl Profile {
    /// The sections that the game reads.
    pub const SECTIONS: &[&str] = &["construct", "combat"];

    /// Reads a profile.
    pub fn read(text: &IniText) -> Self {
        let mut notes = Notes::new(text);
        notes.check_layout(text, Self::SECTIONS);
        let rows = read_figures(text, &mut notes).into_iter();
        let figures = rows.filter(|(_, row)| !row.has_error).map(|(item, row)| (item, row.figures));
        Self { figures: figures.collect(), notes: notes.finish() }
    }
}

impl World {
    pub(crate) fn load_profile(&mut self, text: &IniText) {
        let mut notes = Notes::new(text);
        for (item, row) in read_figures(text, &mut notes) {
            let mut figures = row.figures.over(*self.figures(item));
            figures.sight = row.sight.unwrap_or(figures.sight);
            self.set_figures(item, figures);
        }
        self.refusal = notes.refusal;
        self.ranges = RangeGenerator::new(0);
        self.reported.tables_wanted = true;
    }
}

/// What a type's rows replace.
#[derive(Default)]
struct Replaced {
    figures: FigureOverrides,
    /// In full. The figures stop at 255, which already uncovers the whole map.
    sight: Option<u16>,
    has_error: bool,
}

fn read_figures(text: &IniText, notes: &mut Notes) -> BTreeMap<Item, Replaced> {
    let mut figures = BTreeMap::<Item, Replaced>::new();
    let Some(key_room) = ROOM.checked_sub(text.bytes().len() + 2) else {
        let fault = format!("the file overruns the game's {ROOM} bytes for it here");
        return notes.refuse(ROOM, Refusal::LongText, fault).unwrap_or(figures);
    };
    notes.each_row(text.section("construct"), key_room, |notes, row| {
        let item = Item::all().nth(notes.name(row.at, names::ITEMS, row.key)?)?;
        figures.insert(item, construct(notes, row, item)?);
        Some(())
    });
    notes.each_row(text.section("combat"), key_room, |notes, row| {
        let value = row.value(notes, VALUE_ROOM)?;
        let kind = UnitKind::ALL[notes.name(row.at, names::UNITS, row.key)?];
        let [range, damage, fire_delay, speed] = numbers(notes, row.at, value, 4)[..] else {
            notes.warn(row.at, format!("the game skips this row: it needs 4 {NUMBERS}"));
            return None;
        };
        let unit = &mut figures.entry(kind.into()).or_default().figures;
        (unit.range, unit.damage) = (Some(range), Some(damage));
        (unit.fire_delay, unit.speed) = (Some(fire_delay), Some(speed));
        Some(())
    });
    figures
}

const NUMBERS: &str = "whole numbers, with a comma right after each but the last";

fn construct(notes: &mut Notes, row: Row, item: Item) -> Option<Replaced> {
    let value = row.value(notes, VALUE_ROOM)?;
    let found = numbers(notes, row.at, value, 8);
    let [cost, build_time, hitpoints, sight, first_mission, build_priority, target_priority, ..] =
        found[..]
    else {
        let fault = format!(
            "the game finds {} of the 7 {NUMBERS}, and stores stray memory for the rest",
            found.len()
        );
        return notes.refuse(row.at, Refusal::ShortRow, fault);
    };
    // The game loads these, and goes wrong only when it uses them.
    let fault = if build_time == 0 && is_buildable(item) {
        Some(format!("a {item} can be built, and the game divides by its build time of 0"))
    } else if hitpoints == 0 && is_buildable(item) {
        Some(format!("a {item} can be built, and the game divides by its 0 hit points"))
    } else {
        (sight >= Figures::ENDLESS_SIGHT).then(|| format!("a sight of {sight} hangs the game"))
    };
    fault.iter().for_each(|fault| notes.error(row.at, fault));
    if let Some(&sort @ 256..) = found.get(7) {
        notes.warn(row.at, format!("the game reads `{sort}` as {}", sort as u8));
    }
    let figures = FigureOverrides {
        cost: Some(cost),
        build_time: Some(build_time),
        hitpoints: Some(hitpoints),
        sight: Some(sight.try_into().unwrap_or(u8::MAX)),
        first_mission: Some(first_mission),
        build_priority: Some(build_priority),
        target_priority: Some(target_priority),
        sort_priority: found.get(7).map(|&sort| sort as u8),
        ..FigureOverrides::default()
    };
    Some(Replaced { figures, sight: Some(sight), has_error: fault.is_some() })
}

fn is_buildable(item: Item) -> bool {
    let Item::Unit(unit) = item else { return true };
    // The Ordos get a raider trike where a trike is listed.
    unit == UnitKind::RaiderTrike
        || StructureKind::ALL.iter().any(|factory| factory.info().products.contains(&unit))
}

/// Up to `most` numbers, as C's `sscanf` reads them into 16 bits.
fn numbers(notes: &mut Notes, at: usize, mut text: &[u8], most: usize) -> Vec<u16> {
    let mut found = Vec::new();
    while let Some((written, rest)) = leading_number(text) {
        let read = u64::try_from(written.abs()).map_or(u16::MAX, |_| written as u16);
        if i128::from(read) != written {
            notes.warn(at, format!("the game reads `{written}` as {read}"));
        }
        found.push(read);
        text = rest;
        match rest.strip_prefix(b",") {
            Some(rest) if found.len() < most => text = rest,
            _ => break,
        }
    }
    notes.check_unread(at, &found, text.trim_ascii());
    found
}

impl Notes {
    /// Digits after a row's last number were meant to count, unless they are in a comment.
    fn check_unread(&mut self, at: usize, found: &[u16], rest: &[u8]) {
        if !found.is_empty() && rest.iter().take_while(|&&c| c != b';').any(u8::is_ascii_digit) {
            self.warn(at, format!("the game stops reading at {}", quoted(rest)));
        }
    }
}
