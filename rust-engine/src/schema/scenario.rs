//! The fields that only the reading of a file changes.

use super::encoding::Or;
use super::record::record;
use crate::state::{Ref, Reinforcement, Settings, Team};

record!(settings(s: Settings) {
    since 1 {
        win_flags => s.win_flags;
        lose_flags => s.lose_flags;
        seed => s.seed;
        time_out => s.time_out;
        minimap => s.minimap;
        cursor => s.cursor;
        selection => s.selection;
        started => s.started;
    }
});

record!(team(t: Team) {
    since 1 {
        slot => t.slot.unwrap_or(0);
        used => t.slot.is_some();
        owner => t.owner;
        tactic => t.tactic;
        first_tactic => t.tactic;
        movement => t.movement;
        fewest => t.fewest;
        most => t.most;
        members => 0u16;
        x => 0u16;
        y => 0u16;
        target => None::<Ref>;
        target_tile => 0u16;
        script_loaded => t.slot.is_some();
        script_delay => 0u16;
    }
});

record!(reinforcement(r: Reinforcement) {
    since 1 {
        unit => Or::<0xFFFF, _>(Some(r.unit));
        arrival => r.arrival;
        time_left => r.time_left;
        period => r.period;
        repeats => r.repeats;
    }
});

// One byte of a text.
record!(text(byte: u8) {
    since 1 {
        byte => *byte;
    }
});
