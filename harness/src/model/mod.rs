//! Cases, steps, differences and digests: the plain data that every layer above works on.

mod case;
mod case_file;
mod difference;
mod digest;
mod frames;
mod roster;
mod simplify;
mod state;
mod step;

pub use case::{Case, Flaw, Mod, apply_mod, feed_scenario_worms, subjects};
pub use case_file::CaseFile;
pub use difference::{Difference, Disagreement};
pub use digest::{Digest, OutcomeHasher, SavedAnswer};
pub use frames::{FrameSum, Frames, apply_unobserved, join_frame, pace};
pub use roster::{Roster, Standing};
pub use simplify::CaseTree;
pub use state::{State, is_table, table_record};
pub use step::{Outcome, Step};

pub(crate) use state::field;
