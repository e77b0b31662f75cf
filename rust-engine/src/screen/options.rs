//! The options, and the mentat.
//!
//! Both stop the game's clock, but not the second one. Leaving either redraws the whole screen, which
//! restarts every structure's animation. Leaving the options also puts the units and structures in
//! the order of their slots, so merely opening them changes the game.
//!
//! The engine does not play the mentat's screen, whose face draws random numbers. On the return,
//! every side seeds the range generator with the second clock. Nothing is saved here, and only
//! the action `load` puts a game on the list. Quitting, restarting or picking another house ends the mission.

use super::widgets::{Mouse, Turn, Widgets};
use crate::basics::{House, KeyCode, RangeGenerator, Speed};
use crate::files::art::label;
use crate::files::save::Save;
use crate::state::{Control, Speech, Waiting, Widget, World};

/// A control, its area, the number of its label, and whether Escape presses it.
type Button = (Control, [u16; 4], u16, bool);

const OPTIONS: &[Button] = &[
    (Control::Load, [56, 71, 208, 15], label::LOAD, false),
    (Control::Save, [56, 88, 208, 15], label::SAVE, false),
    (Control::Controls, [56, 105, 208, 15], label::CONTROLS, false),
    (Control::Restart, [56, 122, 208, 15], label::RESTART, false),
    (Control::OtherHouse, [56, 139, 208, 15], label::OTHER_HOUSE, false),
    (Control::Continue, [160, 158, 104, 15], label::CONTINUE, true),
    (Control::Quit, [56, 158, 104, 15], label::QUIT, false),
];
const CONTROLS: &[Button] = &[
    (Control::Music, [192, 70, 80, 15], label::MUSIC, false),
    (Control::Sounds, [192, 87, 80, 15], label::SOUNDS, false),
    (Control::Speed, [192, 104, 80, 15], label::SPEED, false),
    (Control::Hints, [192, 121, 80, 15], label::HINTS, false),
    (Control::AutoScroll, [192, 138, 80, 15], label::AUTO_SCROLL, false),
    (Control::Back, [136, 158, 136, 15], label::BACK, true),
];
const QUESTION: &[Button] = &[
    (Control::Yes, [16, 102, 72, 15], label::YES, false),
    (Control::No, [232, 102, 72, 15], label::NO, false),
];
const SAVES: &[Button] = &[
    (Control::EmptySlot, [40, 75, 256, 15], label::EMPTY_SLOT, false),
    (Control::Dismiss, [200, 162, 96, 15], label::CANCEL, true),
];
/// With no saved game, it has only the last. A saved game's key is that of its description.
const LOADS: &[Button] = &[(Control::SavedGame, SAVES[0].1, 0, false), SAVES[1]];

struct Window(&'static [Button]);

impl Widgets for Window {
    fn widget_from(&self, world: &World, first: Control) -> Option<Widget> {
        let &(control, area, label, escapes) = self.0.iter().find(|it| it.0 >= first)?;
        let art = &world.screen.as_ref()?.art;
        let letter =
            if control == Control::SavedGame { Some(KeyCode::D) } else { art.letter(label) };
        // A label that starts with a bracket also answers to E.
        let other = (letter == Some(KeyCode::LeftBracket)).then_some(KeyCode::E);
        Some(Widget { control, area, letter, key: other.or(escapes.then_some(KeyCode::Escape)) })
    }

    fn fire(&mut self, _: &mut World, _: Control, _: Mouse) -> bool {
        false
    }
}

impl World {
    /// Runs a window until `act` says that a button closes it.
    fn run_window(
        &mut self,
        buttons: &'static [Button],
        mut act: impl FnMut(&mut Self, Control) -> bool,
    ) {
        self.lose_focus();
        let mut closes = false;
        while !closes {
            if let Turn::Used(control) = self.take_turn(&mut Window(buttons)) {
                closes = act(self, control);
            }
            self.glow_and_speak();
            if !self.was_left() {
                self.idle();
            }
        }
        self.lose_focus();
    }

    pub(super) fn use_options(&mut self) {
        let screen = self.screen();
        let (pointer, is_warning_lit) =
            (std::mem::take(&mut screen.view.pointer), screen.glow.is_warning_lit);
        (screen.is_clock_stopped, screen.glow.is_unshown) = (true, true);
        self.run_window(OPTIONS, Self::choose_option);
        if self.was_left() {
            return;
        }
        self.redraw_everything();
        let screen = self.screen();
        (screen.view.pointer, screen.glow.is_warning_lit) = (pointer, is_warning_lit);
        screen.is_clock_stopped = false;
        self.recount();
    }

    fn choose_option(&mut self, control: Control) -> bool {
        match control {
            Control::Load => return self.choose_load(),
            Control::Save => self.run_window(SAVES, Self::choose_save),
            Control::Controls => self.run_window(CONTROLS, Self::change_setting),
            Control::Continue => return true,
            _ => {
                let mut is_sure = false;
                self.run_window(QUESTION, |_, answer| {
                    is_sure = answer == Control::Yes;
                    true
                });
                if control == Control::Quit {
                    self.announce(Speech::Hush);
                    while !is_sure && self.screen().sound.is_speaking {
                        self.idle();
                    }
                }
                self.screen().has_left = is_sure;
            }
        }
        self.was_left()
    }

    /// Says whether a game was loaded.
    fn choose_load(&mut self) -> bool {
        let save = self.screen().save_on_disk.as_deref().and_then(|it| Save::read(it).ok());
        let mut window = Window(&LOADS[usize::from(save.is_none())..]);
        self.lose_focus();
        loop {
            let turn = self.take_turn(&mut window);
            if let (Turn::Used(Control::SavedGame), Some(save)) = (turn, &save) {
                self.restore(save);
            } else {
                self.glow_and_speak();
                self.idle();
            }
            if let Turn::Used(control) = turn {
                self.lose_focus();
                return control == Control::SavedGame;
            }
        }
    }

    /// The window that asks for a name is cancelled at once.
    fn choose_save(&mut self, control: Control) -> bool {
        if control == Control::EmptySlot {
            self.idle();
            self.lose_focus();
        }
        control == Control::Dismiss
    }

    fn change_setting(&mut self, control: Control) -> bool {
        match control {
            Control::Music => self.screen().music ^= true,
            Control::Sounds => self.screen().sounds ^= true,
            Control::Speed => {
                self.speed = Speed::from_number(self.speed as u8 + 1).unwrap_or(Speed::Slowest)
            }
            Control::Hints => self.ui().hints_off ^= true,
            Control::AutoScroll => self.screen().auto_scroll ^= true,
            _ => return true,
        }
        false
    }

    pub(super) fn visit_mentat(&mut self) {
        self.announce(Speech::Hush);
        self.screen().is_clock_stopped = true;
        self.idle_for(Waiting::Mentat);
        self.idle_for(Waiting::Return);
        self.ranges = RangeGenerator::new(self.second_clock as u16);
        let (is_enhanced, reloads_palette) = (self.enhanced(), self.player == House::Mercenary);
        let screen = self.screen();
        // In original mode no key repeats from here on.
        screen.devices.repeats &= is_enhanced;
        screen.glow.is_warning_lit &= !reloads_palette;
        (screen.view.pointer, screen.is_clock_stopped) = (0, false);
        screen.mentat_visits = screen.mentat_visits.wrapping_add(1);
        self.lose_focus();
        self.redraw_everything();
        // It picks a tune.
        self.ranges.between(0, 5);
    }
}
