//! JSON by one writer and one reader. Each further one would compile every type's serde code again,
//! which is a large part of a first build.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("our types are plain data")
}

/// Turns a value into another type of the same shape, such as a case into a tree that can be edited.
pub fn convert<T: DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    serde_json::from_slice(&to_json(value)).ok()
}
