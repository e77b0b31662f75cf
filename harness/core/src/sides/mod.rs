//! The things that answer cases, the stepper that drives them, and the comparison of any two.

mod aligned;
mod answer;
mod chosen;
mod engine;
mod following;
mod observer;
mod opendune;
mod outcomes;
mod pair;
mod partial;
pub mod port;
mod remote;
mod request;
mod scope;
mod service;
mod side;
mod stepper;

pub use answer::{Answer, Halt, MissingFunction, NoAnswer, Stop, usable};
pub use chosen::{Live, SideKind, Sides};
pub use engine::Engine;
pub use observer::{EachAction, EachMoment, Moment, Observer};
pub use opendune::{Launch, MissionTiming, Timing, serve};
pub use outcomes::{Trace, answer_like, each_step, outcome, saved_answer};
pub use pair::{Pair, Verdict, compare_with_saved, digest_each};
pub use partial::{Partial, Turn};
pub use remote::Remote;
pub use request::{GameRequest, Request};
pub use scope::{Scope, Usage};
pub use service::answer_request;
pub use side::{Followed, Follower, Referee, Side, Summing, Worker};
pub use stepper::Stepper;
