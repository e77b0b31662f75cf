//! The colours of maps, which are our own.

use dune_engine::{House, Terrain};

pub type Colour = [u8; 3];

pub fn of_ground(ground: Terrain) -> Colour {
    match ground {
        Terrain::Sand => [233, 211, 160],
        Terrain::PartialDune => [226, 200, 146],
        Terrain::Dune => [216, 187, 130],
        Terrain::PartialRock => [196, 178, 144],
        Terrain::MostlyRock => [158, 146, 126],
        Terrain::Rock | Terrain::Structure | Terrain::DestroyedWall => [146, 136, 120],
        Terrain::PartialMountain => [110, 98, 86],
        Terrain::Mountain => [84, 74, 66],
        Terrain::Spice | Terrain::Bloom => [232, 160, 84],
        Terrain::ThickSpice => [204, 114, 46],
        Terrain::Slab => [186, 192, 196],
        Terrain::Wall => [58, 66, 76],
    }
}

pub fn of_house(house: House) -> Colour {
    match house {
        House::Harkonnen => [208, 36, 44],
        House::Atreides => [40, 100, 224],
        House::Ordos => [28, 156, 72],
        House::Fremen => [24, 196, 204],
        House::Sardaukar => [150, 64, 208],
        House::Mercenary => [250, 226, 36],
    }
}
