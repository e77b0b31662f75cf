//! What the generators of several rules need of a spice field.

use dune_engine::Terrain;

pub const SANDS: [Terrain; 6] = [
    Terrain::Spice,
    Terrain::Spice,
    Terrain::ThickSpice,
    Terrain::ThickSpice,
    Terrain::Dune,
    Terrain::Sand,
];
