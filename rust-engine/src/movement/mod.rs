//! Units on the map: their life, their tiles, and how they drive, fly and are carried.

pub mod animation;
pub mod bookings;
pub mod carriers;
pub mod delivery;
pub mod destination;
pub mod drive;
pub mod orders;
pub mod pathfinder;
pub mod pickup;
pub mod presence;
pub mod questions;
pub mod speed;
pub mod stride;
pub mod turning;
pub mod units;

pub(crate) use presence::Presence;
pub(crate) use questions::{Idle, Relation};
