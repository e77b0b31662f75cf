//! The things that answer cases, and the comparison of any two.

mod engine;
mod opendune;
mod pair;
mod partial;
pub mod port;
mod provenance;
mod remote;
mod request;
mod scope;
mod service;
mod side;

pub use engine::{Engine, Refused};
pub use opendune::{Launch, MissionTiming, Timing, serve};
pub use pair::{Comparison, Pair, compare_with_saved, digest_each};
pub use partial::{Partial, Turn};
pub use provenance::Provenance;
pub use remote::Remote;
pub use request::{GameRequest, Request};
pub use scope::Usage;
pub use side::{Answer, MissingFunction, NoAnswer, Side, usable};

pub use service::answer_request;
