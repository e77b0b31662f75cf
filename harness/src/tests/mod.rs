//! Tests that cross modules.

mod cases;
mod generators;
mod live;
mod wild;
