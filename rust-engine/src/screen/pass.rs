//! A pass of the main loop in real time.
//!
//! It idles, looks after the colours and the music, takes one key or click, and then runs a whole
//! [frame](crate::time::mission). There are two passes to a tick, or fewer on a busy machine. The
//! second finds no job due, but it plays explosions and animations a step further, and sorts the units again.

use super::buttons::GameWidgets;
use super::widgets::Turn;
use crate::basics::Tile;
use crate::state::{Cursor, Interface, Stroke, World};

/// The game idles once for each voice that it loads.
const VOICES: usize = 131;

impl World {
    /// Returns the idle calls that it took.
    pub(crate) fn make_pass(&mut self, start: impl FnOnce(&mut Self)) -> u32 {
        self.screen().queue.take_calls();
        self.idle();
        let Interface { cursor, loaded_cursor, .. } = *self.ui();
        match loaded_cursor.filter(|&it| it != cursor) {
            Some(loaded) => self.set_cursor(loaded),
            None => self.ui().loaded_cursor = None,
        }
        self.glow_and_speak();
        start(self);
        let view = &mut self.screen().view;
        if view.site_shown.replace(view.site) != Some(view.site) {
            let outline = self.file_state().settings.cursor;
            self.move_outline(None);
            self.move_outline((outline != u16::MAX).then(|| Tile::from_index(outline)));
        }
        self.look_after_music();
        if !self.screen().focus.is_current {
            self.redraw_large_button();
        }
        let turn = self.take_turn(&mut GameWidgets);
        if !self.was_left() {
            self.run_frame(if let Turn::Unused(stroke) = turn { Some(stroke) } else { None });
        }
        self.screen().queue.take_calls()
    }

    pub(crate) fn obey_unused_key(&mut self, stroke: Option<Stroke>) {
        stroke.into_iter().for_each(|it| self.obey_key(it));
    }

    /// The idle call after the last mission is cleared.
    pub(crate) fn idle_before_loading(&mut self) {
        if self.is_real_time() {
            self.idle();
            self.screen().view.site = 0;
        }
    }

    /// The clock runs meanwhile if a unit under the scenario's cursor has been selected.
    pub(crate) fn load_voices(&mut self) {
        let sound = self.screen.as_mut().map(|it| &mut it.sound).filter(|it| it.has_voices);
        if sound.is_some_and(|it| it.voices.replace(self.player) != Some(self.player)) {
            (0..VOICES).for_each(|_| _ = self.idle());
        }
    }

    /// Every loop does this on each turn.
    pub(super) fn glow_and_speak(&mut self) {
        let (now, is_in_menu) = (self.second_clock, self.ui().cursor == Cursor::Menu);
        let screen = self.screen();
        let glow = &mut screen.glow;
        let fires = |due: &mut u32, period: u32| {
            (*due < now).then(|| *due = now.wrapping_add(period)).is_some()
        };
        let mut has_changed = !is_in_menu && fires(&mut glow.outline_due, 3);
        has_changed |= fires(&mut glow.lamp_due, 5);
        if fires(&mut glow.warning_due, 60) {
            let is_lit = glow.is_odd_second && !glow.is_healthy;
            has_changed |= std::mem::replace(&mut glow.is_warning_lit, is_lit) != is_lit;
            glow.is_odd_second = !glow.is_odd_second;
        }
        glow.is_unshown &= !has_changed;
        screen.speak_on();
    }

    /// The end of redrawing the whole screen. A palette that is not on show yet is faded to.
    pub(crate) fn show_whole_screen(&mut self) {
        const TICKS_OF_DIMMING: u32 = 16;
        let Some(screen) = &mut self.screen else { return };
        if std::mem::take(&mut screen.glow.is_unshown) {
            self.sleep(TICKS_OF_DIMMING);
        }
        self.screen().devices.strokes.clear();
    }
}
