//! Written statements about a game, judged by experiment. `docs/claims-format.md` describes the file.

mod citation;
mod claim;
mod expression;
mod file;
mod judge;
mod ledger;
mod report;
mod ruling;
mod run;
mod space;
mod summary;
mod survey;
mod template;
#[cfg(test)]
mod tests;
mod trial;
mod view;
mod witness;

pub use citation::{Checkouts, Citation, OPENDUNE};
pub use judge::{Court, RECORDING, record};
pub use ledger::select;
pub use report::write_site;
pub use space::MOST_CASES;
pub use summary::Summary;
