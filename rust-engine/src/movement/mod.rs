//! Units on the map: their life, their tiles, their speed and their turning.

mod animation;
mod destination;
mod presence;
mod speed;
mod turning;
mod units;

pub(crate) use presence::Presence;
