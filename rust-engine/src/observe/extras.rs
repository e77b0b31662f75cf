//! The fields that only the reading of a file changes.

use super::{Change, Part, compare, record};
use crate::scenario::state::{Extras, Reinforcement, SLOTS, Settings, Team};

record!(SCENARIO, fn settings(s: &Settings) {
    win_flags: s.win_flags, lose_flags: s.lose_flags, seed: s.seed, time_out: s.time_out,
    minimap: s.minimap, cursor: s.cursor, selection: s.selection, started: s.started,
});

record!(TEAM, fn team(t: &Team) {
    slot: t.slot.unwrap_or(0), used: t.slot.is_some(), owner: t.owner, tactic: t.tactic,
    first_tactic: t.tactic, movement: t.movement, fewest: t.fewest, most: t.most, members: 0,
    x: 0, y: 0, target: 0, target_tile: 0, script_loaded: t.slot.is_some(), script_delay: 0,
});

record!(REINFORCEMENT, fn reinforcement(r: &Reinforcement) {
    unit: r.unit, arrival: r.arrival, time_left: r.time_left, period: r.period, repeats: r.repeats,
});

pub(super) fn list_changes(old: &Extras, new: &Extras, out: &mut Vec<Change>) {
    compare(out, Part::Scenario, 0, settings(&old.settings), settings(&new.settings));
    compare_text(out, Part::Pictures, old.pictures.as_flattened(), new.pictures.as_flattened());
    for n in 0..SLOTS {
        compare(out, Part::Team, n, team(&old.teams[n]), team(&new.teams[n]));
    }
    for n in 0..SLOTS {
        let [old, new] = [old, new].map(|extras| reinforcement(&extras.reinforcements[n]));
        compare(out, Part::Reinforcement, n, old, new);
    }
    compare_text(out, Part::IniAnswer, &old.answer, &new.answer);
}

fn compare_text(out: &mut Vec<Change>, part: Part, old: &[u8], new: &[u8]) {
    for n in 0..old.len().max(new.len()) {
        let [old, new] = [old, new].map(|text| [text.get(n).map_or(0, |&byte| byte.into())]);
        compare(out, part, n, old, new);
    }
}
