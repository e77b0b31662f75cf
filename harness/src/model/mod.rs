//! Cases, steps, differences and digests: the plain data that every layer above works on.

mod case;
mod case_file;
mod data;
mod difference;
mod difference_table;
mod digest;
mod frames;
mod roster;
mod simplify;
mod state;
mod step;

pub use case::{
    Case, Flaw, MOST_ACTIONS, MOST_PLAYED_FRAMES, MOST_WITH_ORDERS, Mod, apply_mod,
    feed_scenario_worms, subjects,
};
pub use case_file::CaseFile;
pub use data::{DataFiles, apply_data, game_data, new_world, playing_scripts};
pub use difference::{Difference, GENERATORS, Symptom};
pub use digest::{Digest, OutcomeHasher, SavedAnswer};
pub use frames::{FrameSum, Frames, apply_unobserved, has_frames, join_frame, pace};
pub use roster::{Roster, Standing};
pub use simplify::CaseTree;
pub use state::{State, field_named, is_table, table_record};
pub use step::{Outcome, Step};

pub(crate) use state::field;
