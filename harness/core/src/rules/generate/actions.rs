//! Actions that many generators take, such as letting time pass.

use crate::rules::prelude::*;

pub fn advance(ticks: u16, frame: u16, phases: &[Phase]) -> Action {
    Action::Advance { ticks: ticks.into(), frame: Some(frame), phases: phases.into(), until: None }
}

pub fn play(ticks: u16, frame: Option<u16>, phases: &[Phase]) -> Action {
    Action::Play { ticks: ticks.into(), frame, phases: phases.into(), until: None, paused: false }
}

/// An explosion in the middle of a tile.
pub fn blast(kind: Blast, at: Tile, damage: u16, by: Option<u8>) -> Action {
    Action::Explode { kind, at, offset: [0, 0], damage, by }
}

pub fn harm(structure: u8, damage: u16) -> Action {
    Action::Damage { target: Target::Structure(structure), damage }
}

pub fn wreck(s: &mut Scene, structure: u8) {
    s.actions.extend([harm(structure, 2000), Action::Destroy { structure }]);
}

impl Scene {
    /// Starts the clock somewhere within the timers' periods.
    pub fn mid_game(&mut self, periods: &[u16]) {
        self.world.elapsed = self.dice.maybe(50, || self.dice.biased(periods, periods[0]));
        // A clock that is kept with a sign, or in 16 bits, goes wrong as it passes these.
        if self.dice.one_in(30) {
            let late =
                self.dice.pick(&[1 << 16, 1 << 31]) - u32::from(self.dice.between(1, periods[0]));
            self.world.fields.extend(numbers([("clock", late)]));
        }
    }

    /// Waits for about `count` periods, in frames of one period, a little off that, or single ticks.
    pub fn wait(&mut self, count: u16, period: u16, phases: &[Phase], until: Option<Until>) {
        let ticks = (u32::from(count) * u32::from(period))
            .saturating_add_signed(self.dice.spread(1).into());
        let frame = match self.dice.below(8) {
            0 if ticks <= 400 => None,
            1 => Some(self.dice.between(period.div_ceil(3), period + 1)),
            _ => Some(period),
        };
        self.act(Action::Advance { ticks, frame, phases: phases.to_vec(), until });
    }

    /// Waits for structure ticks, now and then with the other loops running too.
    pub fn wait_structure_ticks(&mut self, count: u16, until: Option<Until>) {
        let period = [60, 45, 30, 23, 15][self.world.speed() as usize];
        let phases: &[Phase] = if self.dice.percent(80) { &[Phase::Structures] } else { &[] };
        self.wait(count, period, phases, until);
    }

    pub fn play(&mut self, ticks: u16, phases: &[Phase]) {
        self.act(play(ticks, self.dice.maybe(40, || self.dice.between(1, 6)), phases));
    }
}
