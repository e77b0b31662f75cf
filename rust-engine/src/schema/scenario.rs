//! The fields that only the reading of a file changes.

use super::encoding::Or;
use super::record::record;
use crate::state::{Reinforcement, Settings};

record!(settings(mut s: Settings) {
    since 1 {
        win_flags = s.win_flags;
        lose_flags = s.lose_flags;
        seed = s.seed;
        time_out = s.time_out;
        minimap = s.minimap;
        cursor = s.cursor;
        selection = s.selection;
        started = s.started;
    }
});

record!(reinforcement(mut r: Reinforcement) {
    since 1 {
        unit => Or::<0xFFFF, _>(Some(r.unit)) => |new| r.unit = new.0.unwrap_or(0xFFFF);
        arrival = r.arrival;
        time_left = r.time_left;
        period = r.period;
        repeats = r.repeats;
    }
});

// One byte of a text.
record!(text(byte: u8) {
    since 1 {
        byte => *byte;
    }
});

// One byte of the file that was last saved.
record!(saved(byte: u8) {
    since 4 {
        byte => *byte;
    }
});
