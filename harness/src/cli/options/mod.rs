//! The flags that mean the same in every command.

mod check;
mod expected;
mod files;
mod output;
mod save;
mod search;
mod sides;
#[cfg(feature = "cli")]
mod trials;
mod values;

pub use check::CheckOptions;
pub use expected::ExpectedOptions;
pub use files::{DataOption, ProfileOption};
pub use output::{
    Format, FormatOption, ReportFormat, ReportOptions, TableFormat, fixtures_folder, print_json,
    print_text,
};
pub use save::{SaveOption, write_save};
pub use search::SearchOptions;
pub use sides::{BuildOptions, OracleOptions, PortOptions, needs_live};
#[cfg(feature = "cli")]
pub use trials::TrialOptions;
pub use values::{JobsOption, at_least_one, duration, one_of};
