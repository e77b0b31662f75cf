//! A computer's teams. Each has a script, which recruits units, keeps them together and sends them
//! to attack. A unit counts as a member only while it obeys the team's house.

pub mod manoeuvres;
pub mod membership;
