//! What each house has earned, built and lost.

/// A house's totals so far. The game keeps none of these, so they are not among the compared fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Accounts {
    /// Credits that its refineries made.
    pub income: u64,
    /// Units that its factories finished.
    pub units_built: u32,
    /// Structures that its yards finished, without slabs and walls.
    pub structures_built: u32,
    /// Its units that were killed.
    pub units_lost: u32,
    /// Its structures that were brought down.
    pub structures_lost: u32,
}
