//! A player with a mouse and a keyboard, on a machine of uneven speed.
//!
//! It mostly does what the [sensible player](RandomPlayer) would. In between it scrolls, drags, opens
//! menus and presses keys, and now and then it goes wild.

use dune_engine::screen::{Input, KeyCode as K};

use super::conduct::Commander;
use super::parts::any_click;
use super::random_player::RandomPlayer;
use crate::rules::prelude::*;

/// Where the widgets are: left, top, width and height, and how many stand in a column and how far apart.
type Column = ([u16; 4], u16, u16);

#[rustfmt::skip]
const PANEL: &[Column] = &[
    ([256, 42, 64, 6], 1, 0), ([258, 51, 32, 24], 1, 0), ([258, 76, 60, 10], 1, 0), ([258, 77, 60, 10], 4, 11),
    ([258, 87, 60, 35], 1, 0), ([258, 110, 58, 11], 1, 0),
];
const TOP: &[Column] = &[([16, 1, 78, 16], 1, 0), ([104, 1, 78, 16], 1, 0)];
const EDGES: &[Column] = &[
    ([0, 24, 240, 16], 1, 0),
    ([240, 40, 10, 160], 1, 0),
    ([0, 40, 2, 160], 1, 0),
    ([0, 198, 240, 2], 1, 0),
];
const VIEW: &[Column] = &[([0, 40, 240, 160], 1, 0)];
const RADAR: &[Column] = &[([256, 136, 64, 64], 1, 0)];
#[rustfmt::skip]
const BUILD_MENU: &[Column] = &[
    ([72, 24, 32, 24], 4, 32), ([64, 168, 48, 16], 2, 16), ([64, 184, 48, 16], 1, 0), ([8, 80, 40, 16], 1, 0),
    ([8, 80, 40, 16], 2, 24), ([160, 168, 120, 16], 2, 16), ([112, 1, 88, 16], 1, 0),
];
#[rustfmt::skip]
const OPTIONS: &[Column] = &[
    ([56, 71, 208, 15], 5, 17), ([56, 105, 208, 15], 1, 0), ([192, 70, 80, 15], 5, 17), ([192, 70, 80, 15], 5, 17),
    ([160, 158, 104, 15], 1, 0), ([136, 158, 136, 15], 1, 0), ([56, 158, 104, 15], 1, 0), ([232, 102, 72, 15], 1, 0),
    ([16, 102, 72, 15], 1, 0), ([40, 75, 256, 15], 1, 0), ([200, 162, 96, 15], 1, 0),
];

const PANEL_KEYS: &[K] = &[
    K::A,
    K::M,
    K::R,
    K::G,
    K::H,
    K::S,
    K::D,
    K::B,
    K::P,
    K::O,
    K::U,
    K::C,
    K::L,
    K::F,
    K::Escape,
    K::Tab,
    K::Tab,
];
const ARROWS: &[K] = &[K::Up, K::Down, K::Left, K::Right, K::Home, K::End, K::PageUp, K::PageDown];
const MENU_KEYS: &[K] = &[
    K::One,
    K::Two,
    K::Three,
    K::Four,
    K::Equals,
    K::Equals,
    K::Minus,
    K::B,
    K::S,
    K::I,
    K::U,
    K::R,
];
const OPTION_KEYS: &[K] =
    &[K::G, K::G, K::M, K::S, K::H, K::A, K::P, K::L, K::E, K::C, K::N, K::R, K::Q];
const MODIFIERS: &[K] = &[K::LeftShift, K::RightShift, K::Control, K::Alt];

pub struct RandomHands {
    dice: Dice,
    player: RandomPlayer,
    /// Of its turns, how many in a hundred are not the sensible player's.
    whims: usize,
    /// Likewise, how many idle calls come late.
    lag: usize,
    input: Vec<Input>,
}

impl RandomHands {
    pub fn new(seed: u64) -> Self {
        let dice = Dice::new(seed);
        let (whims, lag) = (dice.pick(&[30, 60, 90]), dice.pick(&[0, 5, 30, 100]));
        Self { player: RandomPlayer::new(dice.word().into()), dice, whims, lag, input: Vec::new() }
    }

    /// Up to so many idle calls, in which the hands are still.
    fn pause(&mut self, most: u16) {
        let (d, mut left) = (&self.dice, self.dice.between(0, most));
        while left > 0 {
            let (calls, is_late) = (d.between(1, left), d.percent(self.lag));
            if is_late {
                let ticks = d.pick(&[0, 1, 1, 2, 3, d.between(0, 12)]);
                self.input.push(Input::Ticks(ticks));
                left = left.saturating_sub(1 + 2 * ticks);
            } else {
                self.input.push(Input::Calls(calls.into()));
                left -= calls;
            }
        }
    }

    /// Within a widget, or on either side of its edge.
    fn point_at(&mut self, columns: &[Column]) {
        let d = &self.dice;
        let ([left, top, width, height], count, step) = d.pick(columns);
        let along = |first: u16, size: u16| {
            let edge = d.pick(&[first.saturating_sub(1), first, first + size, first + size + 1]);
            if d.percent(25) { edge } else { first + d.between(0, size) }
        };
        let top = top + step * d.between(0, count - 1);
        self.input.push(Input::Mouse([along(left, width), along(top, height)]));
    }

    fn press(&mut self, key: K, between: impl FnOnce(&mut Self)) {
        self.input.push(Input::Down(key));
        between(self);
        if !self.dice.one_in(25) {
            self.input.push(Input::Up(key));
        }
        self.pause(8);
    }

    fn button(&self) -> K {
        if self.dice.percent(80) { K::LeftButton } else { K::RightButton }
    }

    fn click(&mut self, columns: &[Column]) {
        self.point_at(columns);
        self.pause(3);
        self.press(self.button(), |hands| {
            hands.pause(6);
            if hands.dice.one_in(8) {
                hands.point_at(columns);
                hands.pause(4);
            }
        });
    }

    fn type_one(&mut self, keys: &[K]) {
        let key = self.dice.pick(keys);
        match self.dice.maybe(12, || self.dice.pick(MODIFIERS)) {
            Some(modifier) => self.press(modifier, |hands| hands.press(key, |_| {})),
            None => self.press(key, |hands| hands.pause(3)),
        }
    }

    fn use_window(&mut self, key: K, widgets: &[Column], keys: &[K]) {
        self.press(key, |hands| hands.pause(4));
        for _ in 0..self.dice.between(0, 12) {
            if self.dice.percent(55) {
                self.click(widgets)
            } else {
                self.type_one(keys)
            }
            self.pause(self.dice.pick(&[0, 0, 30]));
        }
    }

    fn go_wild(&mut self) {
        let is_burst = self.dice.one_in(6);
        for _ in 0..self.dice.between(1, if is_burst { 200 } else { 20 }) {
            let d = &self.dice;
            let key = d.pick(&[
                d.pick(K::ALL),
                d.pick(PANEL_KEYS),
                d.pick(MODIFIERS),
                K::LeftButton,
                K::RightButton,
            ]);
            let pixel = [d.between(0, 330), d.between(0, 205)];
            self.input.push(d.pick(&[Input::Down(key), Input::Up(key), Input::Mouse(pixel)]));
            self.pause(if is_burst { 0 } else { 3 });
        }
    }

    /// A click that the sensible player might make, but at this machine's pace.
    fn click_on_something(&mut self, world: &World) {
        let units = world.units().map(|it| Target::Unit(it.number));
        let things =
            Vec::from_iter(units.chain(world.structures().map(|it| Target::Structure(it.number))));
        let Some(&thing) = self.dice.any_of(&things) else { return };
        let click =
            self.dice.pick(&[Click::Map(thing), Click::Production, any_click(&self.dice, thing)]);
        for input in world
            .input_to_click(click)
            .or_else(|| world.input_to_click(Click::Look(thing)))
            .into_iter()
            .flatten()
        {
            self.input.push(input);
            self.pause(2);
        }
    }

    fn follow_whim(&mut self, world: &World) {
        match self.dice.below(26) {
            0..6 => self.click_on_something(world),
            6..8 => self.click(VIEW),
            8..11 => self.click(PANEL),
            11..14 => self.type_one(PANEL_KEYS),
            14 => (0..self.dice.between(1, 12)).for_each(|_| self.type_one(ARROWS)),
            15 => self.click(EDGES),
            16 => {
                self.point_at(self.dice.pick(&[EDGES, EDGES, VIEW, RADAR]));
                self.pause(160);
            }
            17 => {
                self.point_at(self.dice.pick(&[RADAR, RADAR, VIEW]));
                self.press(self.button(), |hands| {
                    for _ in 0..hands.dice.between(1, 6) {
                        hands.pause(10);
                        hands.point_at(hands.dice.pick(&[RADAR, RADAR, VIEW, EDGES, PANEL]));
                    }
                });
            }
            18..21 => self.use_window(K::F3, BUILD_MENU, MENU_KEYS),
            21 => self.use_window(K::F2, OPTIONS, OPTION_KEYS),
            22 if self.dice.percent(50) => self.click(TOP),
            22 => self.input.extend([
                Input::Down(K::F1),
                Input::Calls(1),
                Input::Mentat(self.dice.between(0, 900)),
            ]),
            23 => self.go_wild(),
            _ => {
                let is_playing = self.dice.percent(60);
                self.input
                    .push(self.dice.pick(&[Input::Speaking(is_playing), Input::Tune(is_playing)]));
                self.pause(120);
            }
        }
    }
}

impl Commander for RandomHands {
    fn decide(&mut self, world: &World) -> Action {
        if self.dice.percent(self.whims) {
            self.follow_whim(world);
        } else {
            match self.player.decide(world) {
                Action::Play { ticks, .. } if self.dice.percent(70) => self.pause(2 * ticks as u16),
                order => return order,
            }
        }
        self.pause(6);
        Action::Input { input: std::mem::take(&mut self.input) }
    }
}
