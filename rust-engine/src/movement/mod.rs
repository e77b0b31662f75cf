//! Units on the map: their life, their tiles, and how they drive, fly and are carried.

mod animation;
mod bookings;
mod delivery;
mod destination;
mod drive;
mod pathfinder;
mod presence;
mod speed;
mod stride;
mod turning;
mod units;

pub(crate) use presence::Presence;
