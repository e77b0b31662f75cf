//! JSON Schemas of the types that are written by hand-made conversions. The rest derive theirs.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::basics::{Item, Tile};
use crate::files::ini::IniText;

macro_rules! schema {
    ($kind:ident, $($schema:tt)+) => {
        impl JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($($schema)+)
            }
        }
    };
}

schema!(Item, {"enum": Item::all().map(Item::name).collect::<Vec<_>>()});
schema!(Tile, {
    "type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 63},
    "minItems": 2, "maxItems": 2,
});
schema!(IniText, {
    "description": "Pieces of a file, with one character for each of its bytes.",
    "type": "array", "items": {"type": "string"},
});
