//! When each of the game's jobs is next due.

use crate::basics::Speed;

impl Speed {
    /// A delay at this speed: from twice the normal one, at the slowest, to half of it.
    pub fn scale_delay(self, normal: u16) -> u16 {
        // The game's floor of 1 makes even a delay of 0 a delay at the fastest speed.
        let (shortest, longest) = ((normal / 2).max(1), normal.saturating_mul(2));
        match self {
            Self::Slowest => longest,
            Self::Slow => normal + (longest - normal) / 2,
            Self::Normal => normal,
            Self::Fast => normal - normal.saturating_sub(shortest) / 2,
            Self::Fastest => shortest,
        }
    }

    /// A rate of movement at this speed: from half of the normal one to twice it, within 1 to 255.
    pub(crate) fn scale_rate(self, normal: u16) -> u16 {
        let normal = i32::from(normal);
        let (least, most) = ((normal / 2).max(1), (normal * 2).min(255));
        (match self {
            Self::Slowest => least,
            Self::Slow => normal - (normal - least) / 2,
            Self::Normal => normal,
            Self::Fast => normal + (most - normal) / 2,
            Self::Fastest => most,
        }) as u16
    }
}

/// The tick on which a job is next due.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timer(pub u32);

impl Timer {
    /// Says whether the job is due, and if so makes it due again a period from now.
    pub fn fires(&mut self, now: u32, period: u16) -> bool {
        let due = self.0 <= now;
        if due {
            self.0 = now.wrapping_add(period.into());
        }
        due
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timers {
    /// These two are on the second clock.
    pub explosions: Timer,
    pub animations: Timer,
    pub teams: Timer,
    pub movement: Timer,
    pub rotation: Timer,
    pub tracking: Timer,
    pub unit_script: Timer,
    pub gas: Timer,
    pub decay: Timer,
    pub structure: Timer,
    pub structure_script: Timer,
    pub palace: Timer,
    pub house: Timer,
    pub reinforcements: Timer,
    pub missile: Timer,
    pub restock: Timer,
    pub delivery: Timer,
    pub upkeep: Timer,
}
