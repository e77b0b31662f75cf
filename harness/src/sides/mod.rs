//! The things that answer cases, and the comparison of any two.

mod engine;
mod opendune;
mod pair;
mod provenance;
mod remote;
mod request;
mod service;
mod side;

pub use engine::{Engine, Refused};
pub use opendune::{Timing, serve};
pub use pair::{Comparison, Pair, compare_with_saved, digest_each};
pub use provenance::Provenance;
pub use remote::Remote;
pub use request::{GameRequest, Request};
pub use side::{Answer, MissingFunction, NoAnswer, Side, usable};

#[cfg(test)]
pub use service::answer_request;
