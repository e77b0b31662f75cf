//! Scenarios: the world that a `SCEN*.INI` describes.
//!
//! The file is read as [`ini`](crate::ini) describes. The terrain is generated from `Seed`. Then
//! come the houses, units, structures, `C` rows of the map, reinforcements, teams and starport
//! stock, and last the blooms and spice fields. A row that is short, or has an unknown name, is
//! skipped in silence.
//!
//! - A house takes part if its `Brain` is any part of `HUMAN$CPU`. One that doesn't may still own
//!   units and structures.
//! - A structure's ID is its pool slot. Only its top left tile must be free. Its health counts in
//!   enhanced mode only. A unit's key means nothing.
//! - From mission 4, a unit outside the area in play is dropped.
//! - A team loads only if a comma follows its last value.
//!
//! ```
//! use dune_engine::{Action, Credits, House, Setup, World};
//!
//! let file = "[Ordos]\nBrain=Human\nCredits=900\n[UNITS]\n;ID001=Ordos,Tank,128,2000,0,Guard\n";
//! let mut world = World::new(&Setup::default())?;
//! world.apply(&Action::LoadScenario { text: file.as_bytes().to_vec().into(), unprepared: false })?;
//! assert_eq!(world.credits(House::Ordos), Credits(900));
//! assert_eq!(world.unit_hitpoints(0), Some(100), "a `;` hides nothing");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod forces;
mod ground;
mod prepare;
mod settings;

pub use crate::basics::{Arrival, Tactic, TeamMovement};

use crate::basics::Item;
use crate::files::ini::{IniText, KEY_ROOM, Note, Notes, Row};
use crate::state::{Reinforcement, SLOTS, Structure, Unit, World};

/// The sections that the game reads.
#[rustfmt::skip]
pub const SECTIONS: &[&str] = &[
    "BASIC", "MAP", "UNITS", "STRUCTURES", "REINFORCEMENTS", "TEAMS", "CHOAM",
    "Harkonnen", "Atreides", "Ordos", "Fremen", "Sardaukar", "Mercenary",
];

const ROW_ROOM: usize = 127;

/// Loads a row with this value, and returns something if that had an effect.
type RowLoader = fn(&mut World, &mut Notes, Row, &[u8]) -> Option<()>;

impl World {
    /// Where the game, loading a scenario in this world's mode and mission, would read something
    /// other than the file seems to say. With an error, it would crash or misbehave.
    pub fn review_scenario(&self, text: &IniText) -> Vec<Note> {
        let mut notes = Notes::new(text);
        notes.check_layout(text, SECTIONS);
        if !notes.has_error() {
            self.clone().read_scenario(text, &mut notes, true);
        }
        notes.finish()
    }

    pub(crate) fn load_scenario(&mut self, text: &IniText, prepare: bool) {
        let mut notes = Notes::new(text);
        self.read_scenario(text, &mut notes, prepare);
        self.refusal = notes.refusal;
    }

    fn read_scenario(&mut self, text: &IniText, notes: &mut Notes, prepare: bool) {
        self.clear_for_scenario();
        (self.lenient, self.loading_scenario) = (true, true);
        self.read_settings(text, notes);
        self.read_houses(text, notes);
        let sections: [(&str, RowLoader); 6] = [
            ("UNITS", Self::load_unit),
            ("STRUCTURES", Self::load_structure),
            ("MAP", Self::load_tile),
            ("REINFORCEMENTS", Self::load_reinforcement),
            ("TEAMS", Self::load_team),
            ("CHOAM", Self::load_stock),
        ];
        for (name, load) in sections {
            notes.each_row(text.section(name), KEY_ROOM, |notes, row| {
                let value = row.value(notes, ROW_ROOM)?;
                let loaded = load(self, notes, row, value);
                self.note_refusal(notes, row.at).and(loaded)
            });
        }
        self.place_blooms_and_fields(text, notes);
        if prepare && notes.refusal.is_none() {
            self.prepare_scenario();
            // Only the redrawing of the structure under the cursor can be refused.
            let cursor = text.section("BASIC").and_then(|basic| basic.entry(b"CursorPos"));
            self.note_refusal(notes, cursor.map_or(0, |entry| entry.at));
        }
        (self.lenient, self.loading_scenario) = (false, false);
    }

    /// Turns a refusal by the ordinary rules into a note on the line that led to it.
    fn note_refusal(&mut self, notes: &mut Notes, at: usize) -> Option<()> {
        self.refusal.take().map_or(Some(()), |refusal| notes.refuse(at, refusal, refusal.reason()))
    }

    /// The clock, its timers and the range generator carry over from the game before.
    pub(crate) fn clear_for_scenario(&mut self) {
        self.houses.overwrite(|_| Default::default());
        self.structures.slots.overwrite(|_| Structure::unused());
        self.units.slots.overwrite(|_| Unit::unused());
        self.teams.overwrite(|_| Default::default());
        self.structures.order.clear();
        self.units.order.clear();
        self.map.animations.clear();
        self.map.explosions.overwrite(|_| Default::default());
        Item::all().for_each(|item| self.catalogue[item].stock = 0);
        self.tally = Default::default();
        let clock = self.clock;
        let file_state = self.file_state();

        file_state.reinforcements = [Reinforcement::NONE; SLOTS];
        file_state.settings.started = clock;
    }
}

/// A row's values, of which the last takes in any further commas.
fn values<'a, const N: usize>(
    notes: &mut Notes,
    row: Row,
    value: &'a [u8],
) -> Option<[&'a [u8]; N]> {
    let found: Vec<_> = value.splitn(N, |&byte| byte == b',').collect();
    if found.len() < N {
        notes.warn(row.at, format!("the game skips this row: it has fewer than {N} values"));
    }
    found.try_into().ok()
}
