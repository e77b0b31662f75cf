//! The main loop: how a mission begins, each of its frames, and how it ends.
//!
//! The end is looked for every 301 ticks, and never in the first two minutes. A scenario's `WinFlags`
//! say when it is *over*, and its `LoseFlags` whether it is then *won*:
//!
//! | Flag | Over when | Won if |
//! |---|---|---|
//! | 1 | No other house has a structure | The same |
//! | 2 | The player has none | The player has one; with flag 1, both must hold |
//! | 4 | The counter shows the quota | The same |
//! | 8 | At once, as the time-out is never loaded | Never |
//!
//! Turrets don't count, and an ally's structures count as another house's.

use crate::files::ini::IniText;
use crate::state::{Credits, Cursor, Ending, Event, Message, Numbering, Speech, World};

const SHORTEST_MISSION: u32 = 7200;
const TICKS_BETWEEN_CHECKS: u32 = 300;

const CONQUEST: u16 = 1;
const SURVIVAL: u16 = 2;
const QUOTA: u16 = 4;
const TIME_OUT: u16 = 8;

impl World {
    /// None unless the main loop has yet to run.
    pub(crate) fn begin_mission(&mut self, text: &IniText) -> Option<()> {
        let interface = self
            .interface
            .as_mut()
            .filter(|it| self.clock == 0 && it.cursor == Cursor::Structure)?;
        (interface.cursor, interface.earlier_selection) = (Cursor::Menu, 0);
        (interface.missile, interface.missile_countdown, interface.ordered, interface.order) =
            (None, 0, None, None);
        (self.allowance, self.numbering) = (Credits(0), Numbering::Slot);
        (0..2).for_each(|_| self.announce(Speech::Hush));
        self.load_scenario(text, true);

        let interface = self.interface.as_mut()?;
        // Selecting a unit under the scenario's cursor has left the menu for a moment.
        interface.cursor = Cursor::Menu;
        if self.scenario_number < 5 {
            interface.hints_shown = 0;
        }
        self.set_cursor(Cursor::Structure);
        // The game picks a tune even with the music off.
        self.ranges.between(0, 8);
        self.battle_music = false;
        Some(())
    }

    pub(super) fn run_main_loop(&mut self) {
        self.follow_selected_unit();
        self.draw_panel(false);
        self.roll_counter();
        self.run_teams();
        self.run_units();
        self.run_structures();
        self.run_houses();
        self.draw_screen();
        match self.look_for_ending() {
            Some(ending) => self.end_mission(ending),
            None => self.battle_music = false,
        }
    }

    fn look_for_ending(&mut self) -> Option<Ending> {
        let interface = self.interface.as_mut().filter(|it| it.end_check_due < self.clock)?;
        interface.end_check_due = self.clock.wrapping_add(TICKS_BETWEEN_CHECKS);
        let (shown, settings) = (interface.counter.shown, self.file_state().settings);

        let has_any = |players: bool| {
            self.standing_structures()
                .any(|(_, it)| !it.kind.is_turret() && (it.owner == self.player) == players)
        };
        let (has_conquered, survives) = (!has_any(false), has_any(true));
        let has_quota = shown != u16::MAX && shown >= self.houses[self.player].quota;
        let ends = [
            (CONQUEST, has_conquered),
            (SURVIVAL, !survives),
            (QUOTA, has_quota),
            (TIME_OUT, true),
        ];
        let is_over =
            ends.into_iter().any(|(flag, is_met)| settings.win_flags & flag != 0 && is_met);

        let asks = |flags: u16| settings.lose_flags & flags != 0;
        let wins_by_arms = asks(CONQUEST | SURVIVAL)
            && (has_conquered || !asks(CONQUEST))
            && (survives || !asks(SURVIVAL));
        let ending =
            if wins_by_arms || (asks(QUOTA) && has_quota) { Ending::Won } else { Ending::Lost };
        (is_over && self.clock.wrapping_sub(settings.started) >= SHORTEST_MISSION).then_some(ending)
    }

    /// The game stands still from the message on.
    fn end_mission(&mut self, ending: Ending) {
        self.announce(Speech::Hush);
        self.set_cursor(Cursor::Menu);
        self.announce(Speech::Ended(ending));
        self.events.push(Event::hint(
            if ending == Ending::Won { Message::MissionWon } else { Message::MissionLost }.id(),
        ));
        if let Some(interface) = &mut self.interface {
            interface.ending = Some(ending);
        }
    }
}
