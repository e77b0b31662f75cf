//! The score and the rank that the game shows after a mission is won.
//!
//! To the points of the [battle](crate::combat::damage), or 0 if they are fewer, it adds one for
//! each 100 credits in the bank and in the price of each of the player's structures. The mission's
//! number, times 45, is a time in minutes: each minute of that which was not begun is a point.
//!
//! The game works this out on a screen that is never run here, so it is not compared.

use crate::state::{Ending, World};

/// Each rank, with the least score that is too high for it.
const RANKS: [(u16, &str); 11] = [
    (25, "Sand Flea"),
    (50, "Sand Snake"),
    (100, "Desert Mongoose"),
    (150, "Sand Warrior"),
    (200, "Dune Trooper"),
    (300, "Squad Leader"),
    (400, "Outpost Commander"),
    (500, "Base Commander"),
    (700, "Warlord"),
    (1000, "Chief Warlord"),
    (1400, "Ruler of Arrakis"),
];
const MINUTES_PER_MISSION: u16 = 45;
const TICKS_A_MINUTE: u32 = 3600;

/// The points of a mission that was won, by what they are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct FinalScore {
    /// All of them.
    pub total: u16,
    /// The title that they earn.
    pub rank: &'static str,
    /// For what the other side lost, less what the player did.
    pub battle: u16,
    /// For the player's structures.
    pub structures: u16,
    /// For the player's credits.
    pub credits: u16,
    /// For being quick.
    pub time: u16,
}

impl std::fmt::Display for FinalScore {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { total, rank, battle, structures, credits, time } = self;
        write!(
            f,
            "Score {total}, rank {rank}: {battle} for the battle, {structures} for structures, {credits} for credits and {time} for time."
        )
    }
}

impl World {
    /// None unless the mission has been won.
    pub fn final_score(&self) -> Option<FinalScore> {
        self.ending().filter(|&it| it == Ending::Won)?;
        let ticks = self.clock.wrapping_sub(self.file_state.as_ref()?.settings.started);
        let minutes = (ticks / TICKS_A_MINUTE + 1) as u16;
        let time = (u16::from(self.mission) * MINUTES_PER_MISSION).saturating_sub(minutes);
        let battle = self.tally.score.0.max(0) as u16;
        let prices = self.structures_of(self.player).map(|(_, it)| self.figures(it.kind).cost);
        let structures = prices.fold(0, |sum: u16, price| sum.wrapping_add(price / 100));
        let credits = self.houses[self.player].credits.0 / 100;
        // The sum is kept in 16 signed bits, and one that overflows counts for nothing.
        let earned = battle.wrapping_add(structures).wrapping_add(credits) as i16;
        let total = earned.max(0) as u16 + time;
        let rank = RANKS.iter().find(|rank| total < rank.0).map_or("Emperor", |rank| rank.1);
        Some(FinalScore { total, rank, battle, structures, credits, time })
    }
}
