//! A save holds raw positions in the scripts that wrote it, which mean nothing in any others.

use super::Save;
use crate::basics::Role;
use crate::state::{Program, Script, variable};

/// How the description of a save starts that names its scripts.
const MARK: &str = "dune-verify ";

impl Save {
    /// A description that names these programs, by their FNV-1a hash.
    pub fn description_for(programs: &[Program; 3]) -> Vec<u8> {
        let words = programs.iter().flat_map(|it| it.entries.iter().chain(&it.words));
        let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = words.flat_map(|word| word.to_le_bytes()).fold(0x811C_9DC5, step);
        format!("{MARK}{hash:08x}").into()
    }

    /// Whether these programs wrote it. One that names none is taken to have the game's own.
    pub fn is_written_by(&self, programs: &[Program; 3], are_the_games: bool) -> bool {
        match self.description.starts_with(MARK.as_bytes()) {
            true => self.description == Self::description_for(programs),
            false => are_the_games,
        }
    }

    /// A file that is fit to load with these programs. One that names them, or can't be read, stays as it is.
    pub fn suited_bytes(file: &[u8], programs: &[Program; 3], are_the_games: bool) -> Vec<u8> {
        match Self::read(file) {
            Ok(mut save) if save.description != Self::description_for(programs) => {
                save.suit_to(programs, are_the_games);
                save.to_bytes()
            }
            _ => file.to_vec(),
        }
    }

    /// Makes it fit to load with these programs. Unless they wrote it, each script starts afresh.
    pub fn suit_to(&mut self, programs: &[Program; 3], are_the_games: bool) {
        let restart = |script: &mut Script, role: Role, entry: usize| {
            let entries = &programs[role as usize].entries;
            script.start_at(*entries.get(entry).unwrap_or(&entries[0]));
        };
        if !self.is_written_by(programs, are_the_games) {
            for unit in &mut self.units {
                restart(&mut unit.object.script, Role::Units, unit.kind as usize);
                unit.object.script.variables[variable::TASK] = unit.order as u16;
            }
            for it in &mut self.structures {
                restart(&mut it.object.script, Role::Structures, it.kind as usize);
            }
            for team in &mut self.teams {
                restart(&mut team.script, Role::Teams, team.tactic.0.into());
            }
        }
        self.description = Self::description_for(programs);
    }
}
