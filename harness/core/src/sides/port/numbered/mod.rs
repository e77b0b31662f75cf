//! Version 2 of the protocol, in which all is numbers, and the state is whole.

mod call;
mod news;
mod numbering;

pub use call::Call;
pub use news::{Files, FilesJson, News, Request};
pub use numbering::Numbering;
#[cfg(feature = "schemars")]
pub use numbering::{Changes, FieldList};
