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
use crate::state::{Credits, Cursor, Ending, Event, Message, Numbering, Speech, Stroke, World};

const SHORTEST_MISSION: u32 = 7200;
const TICKS_BETWEEN_CHECKS: u32 = 300;

/// The game looks for the end for the first time that counts within so many ticks.
pub const FIRST_ENDING: u32 = SHORTEST_MISSION + TICKS_BETWEEN_CHECKS + 2;

/// What ends a mission. Each stands for its bit in `WinFlags` and `LoseFlags`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// No other house has a structure.
    Conquest = 1,
    /// The player has no structure.
    Defeat = 2,
    /// The counter shows the quota.
    Quota = 4,
    /// It is always met, as the time-out is never loaded.
    TimeOut = 8,
}

impl Goal {
    /// In the order of their bits.
    pub const ALL: [Self; 4] = [Self::Conquest, Self::Defeat, Self::Quota, Self::TimeOut];
}

/// A scenario's `WinFlags` and `LoseFlags`, by what they really decide.
#[derive(Clone, Copy, Debug)]
pub struct EndRules {
    ends: u16,
    wins: u16,
}

impl EndRules {
    /// Whether meeting a goal ends the mission.
    pub fn ends_at(self, goal: Goal) -> bool {
        self.ends & goal as u16 != 0
    }

    /// Whether anything counts as a win.
    pub fn can_be_won(self) -> bool {
        Goal::ALL[..3].iter().any(|&goal| self.wins & goal as u16 != 0)
    }

    /// How the mission ends when just these goals are met, if it does.
    pub fn ending(self, met: &[Goal]) -> Option<Ending> {
        let (is_met, asks) = (|goal| met.contains(&goal), |goal| self.wins & goal as u16 != 0);
        let wins_by_arms = (asks(Goal::Conquest) || asks(Goal::Defeat))
            && (is_met(Goal::Conquest) || !asks(Goal::Conquest))
            && (!is_met(Goal::Defeat) || !asks(Goal::Defeat));
        let is_won = wins_by_arms || (asks(Goal::Quota) && is_met(Goal::Quota));
        let is_over = self.ends_at(Goal::TimeOut) || met.iter().any(|&goal| self.ends_at(goal));
        is_over.then_some(if is_won { Ending::Won } else { Ending::Lost })
    }
}

impl World {
    /// None unless the main loop has yet to run.
    pub(crate) fn begin_mission(&mut self, text: &IniText) -> Option<()> {
        self.interface.as_ref().filter(|it| self.clock == 0 && it.cursor == Cursor::Structure)?;
        if self.is_real_time() {
            self.make_pass(|world| world.load_mission(text));
        } else {
            self.load_mission(text);
            self.battle_music = false;
        }
        Some(())
    }

    fn load_mission(&mut self, text: &IniText) {
        self.on_screen(|it| it.is_clock_stopped = true);
        let interface = self.ui();
        (interface.cursor, interface.earlier_selection) = (Cursor::Menu, 0);
        (interface.missile, interface.missile_countdown, interface.ordered, interface.order) =
            (None, 0, None, None);
        (self.allowance, self.numbering) = (Credits(0), Numbering::Slot);
        (0..2).for_each(|_| self.announce(Speech::Hush));
        self.idle_before_loading();
        self.load_scenario(text, true);
        // Selecting a unit under the scenario's cursor has left the menu for a moment.
        self.ui().cursor = Cursor::Menu;
        if self.scenario_number < 5 {
            (self.ui().hints_shown, self.ui().later_hints) = (0, 0);
        }
        self.set_cursor(Cursor::Structure);
        // The game picks a tune even with the music off.
        self.pick_calm_tune();
    }

    /// A key that no widget has used may move the view or the selection.
    pub(crate) fn run_frame(&mut self, key: Option<Stroke>) {
        self.follow_selected_unit();
        self.draw_panel(false);
        self.obey_unused_key(key);
        self.roll_counter();
        self.run_teams();
        self.run_units();
        self.run_structures();
        self.run_houses();
        self.draw_screen(true);
        match self.look_for_ending() {
            Some(ending) => self.end_mission(ending),
            None => self.battle_music &= self.is_real_time(),
        }
    }

    fn look_for_ending(&mut self) -> Option<Ending> {
        let interface = self.interface.as_mut().filter(|it| it.end_check_due < self.clock)?;
        interface.end_check_due = self.clock.wrapping_add(TICKS_BETWEEN_CHECKS);
        let has_lasted =
            self.clock.wrapping_sub(self.file_state().settings.started) >= SHORTEST_MISSION;
        self.end_rules().ending(&self.goals_met()).filter(|_| has_lasted)
    }

    /// What ends the mission, and what counts as a win.
    pub fn end_rules(&self) -> EndRules {
        let settings = self.file_state.as_ref().map(|it| it.settings).unwrap_or_default();
        EndRules { ends: settings.win_flags, wins: settings.lose_flags }
    }

    /// The goals that are met now, whether or not they end this mission.
    pub fn goals_met(&self) -> Vec<Goal> {
        let has_any = |players: bool| {
            self.standing_structures()
                .any(|(_, it)| !it.kind.is_turret() && (it.owner == self.player) == players)
        };
        let shown = self.interface.as_ref().map_or(u16::MAX, |it| it.counter.shown);
        let is_met = |goal: &Goal| match goal {
            Goal::Conquest => !has_any(false),
            Goal::Defeat => !has_any(true),
            Goal::Quota => shown != u16::MAX && shown >= self.houses[self.player].quota,
            Goal::TimeOut => true,
        };
        Goal::ALL.into_iter().filter(is_met).collect()
    }

    /// The game stands still from the message on.
    fn end_mission(&mut self, ending: Ending) {
        self.announce(Speech::Hush);
        self.set_cursor(Cursor::Menu);
        self.announce(Speech::Ended(ending));
        self.show_message(Event::hint(
            if ending == Ending::Won { Message::MissionWon } else { Message::MissionLost }.id(),
        ));
        if let Some(interface) = &mut self.interface {
            interface.ending = Some(ending);
        }
    }
}
