//! Written statements about a game, judged by experiment. `docs/reference/claim-files.md` describes the file.
//!
//! A `claim` has an `experiment` for each statement. A `search` makes a `trial` of each combination
//! of its values, and both `judging` and `measure` work from the rows that the search keeps.

mod answered;
mod citation;
mod claim;
mod evidence;
mod example;
mod experiment;
mod expression;
mod game;
mod judge;
mod judged;
mod judging;
mod keys;
mod ledger;
mod measure;
mod mission;
mod plan;
mod repeats;
mod report;
mod scripts;
mod search;
mod setting;
mod sorts;
mod space;
mod summary;
mod template;
#[cfg(test)]
mod tests;
mod trial;
mod unfinished;
mod values;
mod verdict;
mod view;

pub use citation::{Citation, OPENDUNE};
pub use claim::Claim;
pub use judge::Judge;
pub use judging::{RECORDING, record};
pub use ledger::select;
pub use measure::Measurements;
pub use repeats::Unrolled;
pub use report::{write_measurements, write_site};
pub use setting::Setting;
pub use space::MOST_CASES;
pub use summary::{JudgedClaim, Summary};

fn flaw<T>(at: impl Into<String>, reason: impl Into<String>) -> Result<T, dune_core::cases::Flaw> {
    Err((at.into(), reason.into()))
}
