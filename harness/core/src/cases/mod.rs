//! Cases, steps, differences and digests: the plain data that every layer above works on.

mod calls;
mod case;
mod case_file;
mod difference;
mod difference_table;
mod digest;
mod frames;
mod lacks;
mod pattern;
mod picture;
pub mod replay;
mod roster;
mod simplify;
mod state;
mod step;

pub use calls::{SEVERAL_LOOPS, Signature, function_of, is_loop};
pub use case::{
    Case, Flaw, MOST_ACTIONS, MOST_PLAYED_FRAMES, MOST_WITH_ORDERS, Mod, Place, apply_mod, subjects,
};
pub use case_file::{BARE, CaseFile, FORMAT, REAL_TIME};
pub use difference::{Difference, Disagreement, GENERATORS, Symptom};
pub use digest::{Digest, SavedAnswer};
pub use frames::{has_frames, join_frame, pace, with_phases_named};
pub use lacks::{fit_to, has_mode, lack_in_action, lack_in_world, lacks_verb};
pub use picture::Picture;
pub use roster::{Roster, Standing};
pub use simplify::CaseTree;
pub use state::{State, field_named, is_table, table_record};
pub use step::{Outcome, OutcomeHasher, Step};

pub(crate) use frames::{FrameSum, Frames};
pub use state::field;
