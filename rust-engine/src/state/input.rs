//! What a player and a machine give to the game: time, the mouse, keys and the state of the speakers.
//!
//! The game takes these only when it idles, which it does 120 times a second.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::basics::KeyCode;

/// One thing that happens outside the game.
///
/// The first three are idle calls. The others arrive with the next idle call in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Input {
    /// So many ticks of two calls each, in which the player closes any message or menu.
    Wait(u32),
    /// So many calls, with a tick in every second one, in which the player does nothing.
    Calls(u32),
    /// One call, in which so many ticks pass.
    Ticks(u16),
    /// The pointer moves to a pixel of the screen, which is 320 by 200.
    Mouse([u16; 2]),
    /// A key or button goes down.
    Down(KeyCode),
    /// It comes up again.
    Up(KeyCode),
    /// Whether a voice is playing, from now on.
    Speaking(bool),
    /// Whether a tune is playing, from now on.
    Tune(bool),
    /// If the mentat has just been called, the visit lasts so many ticks.
    Mentat(u16),
}

impl Input {
    /// How many idle calls it stands for.
    pub fn calls(self) -> u64 {
        match self {
            Self::Wait(ticks) => 2 * u64::from(ticks),
            Self::Calls(calls) => calls.into(),
            Self::Ticks(_) => 1,
            _ => 0,
        }
    }

    /// A key or button goes down and comes up.
    pub fn tap(key: KeyCode) -> [Self; 2] {
        [Self::Down(key), Self::Up(key)]
    }
}

/// What the game waits for in an idle call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub enum Waiting {
    /// Only time.
    Time,
    /// A key, to close a message.
    Key,
    /// Anything, with its clock stopped.
    Menu,
    /// The end of a visit to the mentat.
    Mentat,
    /// It has just come back from there.
    Return,
}

/// What a device reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    /// Where the pointer is, and whether the left and the right button are down.
    Mouse([u16; 2], [bool; 2]),
    /// A key, and whether it is down.
    Key(KeyCode, bool),
    /// Whether a voice is playing.
    Speaking(bool),
    /// Whether a tune is playing.
    Tune(bool),
}

const LAST_PIXEL: [u16; 2] = [319, 199];
/// On the "No" of a question, and on nothing in the game's own view.
const NO_BUTTON: [u16; 2] = [253, 110];
/// A question takes no Escape, so after this many a waiting player answers it.
const ESCAPES_BEFORE_NO: u32 = 64;
/// If that fails, the game's queue is full, or it has missed a release. So the player rests, and
/// then presses all that may be stuck.
const CALLS_OF_A_REST: u32 = 128;

/// Turns a list of inputs into idle calls. Past its end the player waits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputQueue {
    listed: VecDeque<Input>,
    /// How many calls of the first input have been made.
    used: u64,
    pointer: [u16; 2],
    held: BTreeSet<KeyCode>,
    is_speaking: bool,
    is_tick_due: bool,
    escapes: u32,
    calls: u32,
    reports: Vec<Report>,
}

impl Default for InputQueue {
    fn default() -> Self {
        Self {
            listed: VecDeque::new(),
            used: 0,
            pointer: Self::FIRST_POINTER,
            held: BTreeSet::new(),
            is_speaking: false,
            is_tick_due: false,
            escapes: 0,
            calls: 0,
            reports: Vec::new(),
        }
    }
}

impl InputQueue {
    /// The middle of the screen.
    pub const FIRST_POINTER: [u16; 2] = [160, 100];

    /// Opens the options. A click on Load, and another in the same place, loads the first saved game.
    pub const LOADING: [Input; 10] = {
        use {
            Input::*,
            KeyCode::{F2, LeftButton},
        };
        let [down, up] = [Down(LeftButton), Up(LeftButton)];
        [Down(F2), Up(F2), Calls(2), Mouse([160, 80]), down, up, Calls(3), down, up, Calls(2)]
    };

    /// Adds to the list.
    pub fn extend(&mut self, inputs: &[Input]) {
        self.listed.extend(inputs);
    }

    /// Whether all that was listed has arrived.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// Where the pointer is.
    pub fn pointer(&self) -> [u16; 2] {
        self.pointer
    }

    /// The calls since this was last asked, but for those in the mentat's screen.
    pub fn take_calls(&mut self) -> u32 {
        std::mem::take(&mut self.calls)
    }

    /// What the devices report in the latest call.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    /// Makes the next idle call, and returns its ticks.
    pub fn next(&mut self, waiting: Waiting) -> u16 {
        self.reports.clear();
        if let Waiting::Mentat | Waiting::Return = waiting {
            return self.leave_mentat(waiting);
        }
        self.calls += 1;
        while let Some(event) = self.listed.front().copied().filter(|it| it.calls() == 0) {
            self.listed.pop_front();
            self.deliver(event);
        }
        let call = self.listed.front().copied();
        self.used += 1;
        if call.is_none_or(|call| call.calls() == self.used) {
            self.listed.pop_front();
            self.used = 0;
        }
        match call {
            Some(Input::Ticks(ticks)) => return ticks,
            Some(Input::Calls(_)) => {}
            _ => self.attend(waiting),
        }
        self.is_tick_due = !self.is_tick_due;
        (!self.is_tick_due).into()
    }

    /// However long the game takes to obey, this leaves the same state, so an engine need not know.
    fn leave_mentat(&mut self, waiting: Waiting) -> u16 {
        self.let_go();
        // Under the pointer, a line of the mentat's list would take every key.
        let pointer = if waiting == Waiting::Return { self.pointer } else { [0, 0] };
        self.reports.push(Report::Mouse(pointer, [false; 2]));
        if waiting == Waiting::Return {
            return 0;
        }
        self.tap(KeyCode::Escape);
        let Some(&Input::Mentat(ticks)) = self.listed.front() else { return 0 };
        self.listed.pop_front();
        ticks
    }

    /// What a waiting player does, so that no wait is endless.
    fn attend(&mut self, waiting: Waiting) {
        if self.is_speaking {
            self.deliver(Input::Speaking(false));
        }
        self.escapes = if waiting == Waiting::Menu { self.escapes + 1 } else { 0 };
        if waiting == Waiting::Time {
            return;
        }
        self.let_go();
        assert!(self.escapes < 100 * CALLS_OF_A_REST, "a waiting player can leave every menu");
        let calls = self.escapes % (ESCAPES_BEFORE_NO + CALLS_OF_A_REST);
        if waiting == Waiting::Key {
            self.tap(KeyCode::LeftButton);
        } else if calls == ESCAPES_BEFORE_NO {
            self.click_on_no(&[KeyCode::LeftButton]);
        } else if calls == 0 {
            use KeyCode::{Alt, Control, LeftButton, RightButton, RightShift};
            self.click_on_no(&[RightShift, Control, Alt, RightButton, LeftButton]);
        } else if calls < ESCAPES_BEFORE_NO {
            self.tap(KeyCode::Escape);
        }
    }

    fn click_on_no(&mut self, keys: &[KeyCode]) {
        let before = self.pointer;
        self.deliver(Input::Mouse(NO_BUTTON));
        keys.iter().for_each(|&it| self.tap(it));
        self.deliver(Input::Mouse(before));
    }

    fn let_go(&mut self) {
        while let Some(&key) = self.held.first() {
            self.deliver(Input::Up(key));
        }
    }

    fn tap(&mut self, key: KeyCode) {
        Input::tap(key).into_iter().for_each(|event| self.deliver(event));
    }

    fn deliver(&mut self, event: Input) {
        match event {
            Input::Mouse([x, y]) => self.pointer = [x.min(LAST_PIXEL[0]), y.min(LAST_PIXEL[1])],
            Input::Down(key) => _ = self.held.insert(key),
            Input::Up(key) => _ = self.held.remove(&key),
            Input::Speaking(is_playing) => self.is_speaking = is_playing,
            _ => {}
        }
        let buttons = [KeyCode::LeftButton, KeyCode::RightButton].map(|it| self.held.contains(&it));
        self.reports.push(match event {
            Input::Down(key) | Input::Up(key) if !key.is_button() => {
                Report::Key(key, self.held.contains(&key))
            }
            Input::Mouse(_) | Input::Down(_) | Input::Up(_) => Report::Mouse(self.pointer, buttons),
            Input::Speaking(is_playing) => Report::Speaking(is_playing),
            Input::Tune(is_playing) => Report::Tune(is_playing),
            _ => return,
        });
    }
}
