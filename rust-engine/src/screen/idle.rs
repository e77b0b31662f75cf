//! The idle call, and the stalls in which the game's clock runs and its loops don't.
//!
//! Time passes, and input arrives, only while the game idles. After a stall each job that is overdue
//! runs once. All but the fade can come in the middle of a frame.
//!
//! | Stall | Lasts |
//! |---|---|
//! | The view fades in | 40 ticks, and draws 110 random numbers |
//! | A hint or a message | 30 ticks, and then until a key or a click |
//! | The radar goes on or off | Until a voice ends, and then 4 ticks for each picture of its animation |
//! | The screen shakes | 8 idle calls |

use crate::basics::{KeyCode, Modifiers};
use crate::state::{Event, Speech, Stroke, Waiting, World};

const MESSAGE_TICKS: u32 = 30;
const TICKS_PER_RADAR_PICTURE: u32 = 4;
const CALLS_OF_A_SHAKE: usize = 8;
/// The view fades in by columns and rows, each in a random order.
const FADE_COLUMNS: u16 = 30;
const FADE_ROWS: u16 = 80;
const FADE_STEPS: usize = 20;

impl World {
    /// Returns the ticks that passed.
    pub(crate) fn idle(&mut self) -> u32 {
        let is_stopped = self.screen().is_clock_stopped;
        self.idle_for(if is_stopped { Waiting::Menu } else { Waiting::Time })
    }

    pub(super) fn idle_for(&mut self, waiting: Waiting) -> u32 {
        let screen = self.screen();
        let ticks = screen.queue.next(waiting).into();
        screen.take_reports();
        if !screen.is_clock_stopped {
            self.clock = self.clock.wrapping_add(ticks);
        }
        self.second_clock = self.second_clock.wrapping_add(ticks);
        ticks
    }

    /// Idles until at least so many ticks have passed.
    pub(super) fn sleep(&mut self, mut ticks: u32) {
        while ticks > 0 {
            ticks = ticks.saturating_sub(self.idle());
        }
    }

    /// Shows a message, and returns the code of the key that closes it.
    pub(crate) fn show_message(&mut self, message: Event) -> u8 {
        self.events.push(message);
        if !self.is_real_time() {
            return self.message_key;
        }
        self.screen().glow.is_unshown = false;
        let mut ticks_left = MESSAGE_TICKS;
        while ticks_left > 0 {
            self.glow_and_speak();
            ticks_left = ticks_left.saturating_sub(self.idle());
        }
        self.screen().devices.strokes.clear();
        self.glow_and_speak();
        let answer = loop {
            match self.screen().devices.strokes.pop_front() {
                None => _ = self.idle_for(Waiting::Key),
                Some(Stroke { key, is_down, modifiers, .. }) => {
                    if let Some(answer) = key.answer(modifiers).filter(|_| is_down) {
                        break answer;
                    }
                }
            }
        };
        self.idle();
        // The game lets go of the left button by itself.
        self.screen().devices.note(KeyCode::LeftButton, false, Modifiers::default());
        answer
    }

    pub(crate) fn show_radar_switching(&mut self, on: bool) {
        while self.screen.as_ref().is_some_and(|it| it.sound.is_speaking) {
            self.idle();
        }
        self.events.push(Event::RADAR_STATIC);
        self.announce(Speech::Radar(on));
        for _ in 0..self.screen.as_ref().map_or(0, |it| it.art.radar_frames) {
            self.glow_and_speak();
            self.sleep(TICKS_PER_RADAR_PICTURE);
        }
        self.on_screen(|it| it.view.needs_whole_redraw = true);
    }

    pub(crate) fn shake_screen(&mut self) {
        if self.is_real_time() {
            (0..CALLS_OF_A_SHAKE).for_each(|_| _ = self.idle());
        }
    }

    pub(super) fn fade_in(&mut self) {
        for count in [FADE_COLUMNS, FADE_ROWS] {
            (0..count).for_each(|_| _ = self.ranges.between(0, count - 1));
        }
        (0..FADE_STEPS).for_each(|_| self.sleep(2));
    }
}
