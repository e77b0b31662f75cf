//! What `[MAP]` does to the generated terrain.

use super::settings::TEXT_ROOM;
use crate::basics::{Refusal, Tile};
use crate::files::ini::{IniText, Notes, Row, leading_number};
use crate::state::{ALTERED, Marks, Owner, World, as_overlay};

const FIELD_RADIUS: u8 = 5;

/// Unlike any other name, this one must be a capital.
fn is_tile_row(key: &[u8]) -> bool {
    key.starts_with(b"C")
}

/// The items of a list, in which empty ones don't count.
fn items(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    list.split(|byte| b",\r\n".contains(byte)).filter(|item| !item.is_empty())
}

/// A key has a tile's column as its fifth and sixth characters, and its row after them.
fn tile_of(key: &[u8]) -> Option<Tile> {
    let number = |text| u16::try_from(leading_number(text).map_or(0, |(number, _)| number)).ok();
    let (x, y) = (number(key.get(4..6)?)?, number(&key[6..])?);
    Some(Tile::from_index(y.wrapping_mul(64) | x))
}

impl World {
    /// A `C` row sets one tile's owner, marks and picture.
    pub(super) fn load_tile(&mut self, notes: &mut Notes, row: Row, value: &[u8]) -> Option<()> {
        if !is_tile_row(row.key) {
            return None;
        }
        let mut items = items(value);
        let (Some(tile), Some(state), Some(picture)) =
            (tile_of(row.key), items.next(), items.next())
        else {
            let text =
                "any key that starts with `C` is a tile, and must read as `C000XXYY=marks,picture`";
            return notes.refuse(row.at, Refusal::BadTileRow, text);
        };
        let (state, picture): (u8, u16) =
            (notes.number(row.at, state), notes.number(row.at, picture));
        let mut square = self.map[tile];
        square.marks = Marks::from_bits_truncate(state >> 3);
        if square.occupied() && square.occupant == 0 {
            let text = format!("{tile} is marked as occupied, with nothing on it");
            return notes.refuse(row.at, Refusal::BadTileRow, text);
        }
        (square.owner, square.ground) = (Owner(state % 8), picture % 512);
        if square.owner.house().is_none() {
            notes.warn(
                row.at,
                format!("{tile} is given to house {}, which does not exist", state % 8),
            );
        }
        if square.base != square.ground {
            square.base |= ALTERED;
        }
        if !square.marks.contains(Marks::UNVEILED) {
            square.overlay = as_overlay(self.map.pictures.landmarks().fog);
        }
        self.map[tile] = square;
        Some(())
    }

    pub(super) fn place_blooms_and_fields(&mut self, text: &IniText, notes: &mut Notes) {
        let Some(map) = text.section("MAP") else { return };
        notes.check_keys(&map, &["Seed", "Bloom", "Field", "Special"], is_tile_row);
        let bloom = self.map.pictures.landmarks().bloom;
        let lists = [("Bloom", Some(bloom)), ("Field", None), ("Special", Some(bloom + 1))];
        for (key, picture) in lists {
            let Some(entry) = map.entry(key.as_bytes()) else { continue };
            for item in items(notes.value(entry, TEXT_ROOM).unwrap_or_default()) {
                let number = notes.number(entry.at, item);
                let Some(tile) = notes.tile(entry.at, number) else { continue };
                match picture {
                    Some(picture) => {
                        self.map[tile].set_ground(picture);
                        self.map[tile].base |= ALTERED;
                    }
                    None => self.spill_spice(tile, FIELD_RADIUS),
                }
            }
        }
    }
}
