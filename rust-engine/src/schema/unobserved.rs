//! What the game remembers in variables that can't be read from outside it. A port is told these
//! fields as our engine has them, and they are never compared.

use super::record::record;
use crate::basics::{House, Position};
use crate::state::{Counter, Timers};

// The game has two more timers than we do, which always fire with another.
record!(timer(mut t: Timers) {
    since 4 {
        teams = t.teams.0;
        unit_movement = t.movement.0;
        unit_blinking => t.movement.0;
        unit_rotation = t.rotation.0;
        unit_tracking = t.tracking.0;
        unit_script = t.unit_script.0;
        unit_frames => t.unit_script.0;
        unit_gas = t.gas.0;
        structure_decay = t.decay.0;
        structure_work = t.structure.0;
        structure_script = t.structure_script.0;
        structure_palace = t.palace.0;
        house = t.house.0;
        reinforcements = t.reinforcements.0;
        missile = t.missile.0;
        restock = t.restock.0;
        delivery = t.delivery.0;
        explosions = t.explosions.0;
        animations = t.animations.0;
    }
});

/// An animation's slot, with the game's numbers in place of its steps, layout and group.
#[derive(Clone, Copy, Default)]
pub(crate) struct AnimationSlot {
    /// 1 more than its row in the table of animations, or 0 if the slot is free.
    pub row: u8,
    pub position: Position,
    pub layout: u8,
    pub owner: House,
    pub group: u8,
    pub step: u8,
    pub due: u32,
}

record!(animation(mut a: AnimationSlot) {
    since 4 {
        row = a.row;
        x = a.position.x;
        y = a.position.y;
        layout = a.layout;
        owner = a.owner;
        group = a.group;
        step = a.step;
        due = a.due;
    }
});

#[derive(Clone, Copy, Default)]
pub(crate) struct Memory {
    pub has_main_loop: bool,
    pub message_key: u8,
    pub regions: u32,
    pub later_hints: u32,
    pub counter: Counter,
    pub last_click: u32,
    pub status_due: u32,
    pub end_check_due: u32,
    /// Whether the next frame draws the panel again.
    pub is_panel_stale: bool,
}

record!(memory(mut m: Memory) {
    since 4 {
        main_loop = m.has_main_loop;
        message_key = m.message_key;
        regions = m.regions;
        later_hints = m.later_hints;
        counter_position = m.counter.position;
        counter_roll = m.counter.roll;
        counter_due = m.counter.next_roll;
        last_click = m.last_click;
        status_due = m.status_due;
        end_check_due = m.end_check_due;
        panel_stale = m.is_panel_stale;
    }
});

// What a longer name has left after the end of a picture's name. Only a save shows it.
record!(leftover(byte: u8) {
    since 4 {
        byte => *byte;
    }
});
