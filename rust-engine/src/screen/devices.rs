//! The mouse and the keyboard.
//!
//! Keys and clicks wait in a queue, from which each turn of a loop takes one. It has room for 127
//! keys, and a click takes the room of three. What finds no room is lost, even the release of a key,
//! which then counts as held. A message, and the redrawing after a menu, empty the queue.

use crate::basics::{KeyCode, Modifiers};
use crate::state::{Devices, Report, Screen, Stroke};

const ROOM: usize = 127;

fn room_for(key: KeyCode) -> usize {
    if key.is_button() { 3 } else { 1 }
}

impl Screen {
    pub(super) fn take_reports(&mut self) {
        for &report in self.queue.reports() {
            match report {
                Report::Mouse(pointer, buttons) => self.devices.move_mouse(pointer, buttons),
                Report::Key(key, is_down) => self.devices.press_key(key, is_down),
                Report::Speaking(is_playing) => self.sound.is_speaking = is_playing,
                Report::Tune(is_playing) => self.sound.is_tune_playing = is_playing,
            }
        }
    }
}

impl Devices {
    fn move_mouse(&mut self, pointer: [u16; 2], buttons: [bool; 2]) {
        let before = std::mem::replace(&mut self.buttons, buttons);
        if let Some(side) = (0..2).find(|&side| before[side] != buttons[side]) {
            let button = [KeyCode::LeftButton, KeyCode::RightButton][side];
            self.note(button, buttons[side], Modifiers::default());
        }
        self.pointer = pointer;
    }

    fn press_key(&mut self, key: KeyCode, is_down: bool) {
        let [shift, control, alt] =
            [KeyCode::RightShift, KeyCode::Control, KeyCode::Alt].map(|it| self.held.contains(&it));
        let restarts_a_pc = key == KeyCode::Delete && is_down && control && alt && !shift;
        if !restarts_a_pc && key != KeyCode::Unknown {
            self.note(key, is_down, Modifiers { shift, control, alt });
        }
    }

    pub(super) fn note(&mut self, key: KeyCode, is_down: bool, modifiers: Modifiers) {
        if self.strokes.iter().map(|it| room_for(it.key)).sum::<usize>() + room_for(key) > ROOM {
            return;
        }
        let is_queued = if is_down {
            self.held.insert(key) || self.repeats
        } else {
            self.held.remove(&key);
            key.is_button()
        };
        if is_queued {
            self.strokes.push_back(Stroke { key, is_down, modifiers, pointer: self.pointer });
        }
    }
}
