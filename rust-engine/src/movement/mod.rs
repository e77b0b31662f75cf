//! Units on the map: their life, their tiles, and how they drive, fly and are carried.

mod animation;
mod bookings;
mod carriers;
mod delivery;
mod destination;
mod drive;
mod orders;
mod pathfinder;
mod pickup;
mod presence;
mod questions;
mod speed;
mod stride;
mod turning;
mod units;

pub(crate) use presence::Presence;
pub(crate) use questions::{Idle, Relation};
