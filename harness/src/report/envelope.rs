//! The keys that a check's JSON starts with.

use serde::Serialize;

#[derive(Serialize)]
pub struct Envelope<T> {
    format: u8,
    passed: bool,
    #[serde(flatten)]
    result: T,
}

impl<T> Envelope<T> {
    pub fn new(passed: bool, result: T) -> Self {
        Self { format: 1, passed, result }
    }
}
