//! Written statements about a game, judged by experiment. `docs/reference/claim-files.md` describes the file.

mod answered;
mod chance;
mod citation;
mod claim;
mod expression;
mod file;
mod judge;
mod ledger;
mod measure;
mod oracle;
mod plan;
mod repeats;
mod report;
mod result;
mod scripts;
mod search;
mod sorts;
mod space;
mod summary;
mod template;
#[cfg(test)]
mod tests;
mod trial;
mod unfinished;
mod values;
mod view;

pub use citation::{Checkouts, Citation, OPENDUNE};
pub use claim::Claim;
pub use judge::{Judge, RECORDING, record};
pub use ledger::select;
pub use measure::Measurements;
pub use repeats::Unrolled;
pub use report::{Setting, write_measurements, write_site};
pub use space::MOST_CASES;
pub use summary::Summary;
