//! What a case puts in the cells of the map.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::case::{Case, Ground, Owner, Standing, Thing};
use super::cell::{Cell, GRID};
use super::shapes::Structure;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Contents {
    pub ground: Ground,
    /// The owner of the building whose body is here.
    pub building: Option<Owner>,
    /// A cell has one owner: that of the wall, bib or flag laid last.
    pub owner: Owner,
    pub wall: bool,
    pub bib: bool,
    pub flag: bool,
    pub flag_spot: bool,
    pub unit: bool,
    pub tree: bool,
    /// A crate or a crater, which placement ignores.
    pub litter: bool,
}

impl Contents {
    pub fn has_object(self) -> bool {
        self.building.is_some() || self.unit || self.tree
    }

    pub fn has_owned_bib(self) -> bool {
        self.bib && self.owner != Owner::Nobody
    }

    pub fn has_flag_or_spot(self) -> bool {
        self.flag || self.flag_spot
    }

    pub fn is_builders(self) -> bool {
        self.owner == Owner::Own || self.building == Some(Owner::Own)
    }
}

pub struct Map {
    elsewhere: Contents,
    listed: BTreeMap<Cell, Contents>,
}

impl Map {
    pub fn new(case: &Case) -> Result<Self> {
        let elsewhere = Contents { ground: case.ground, ..Contents::default() };
        let mut map = Self { elsewhere, listed: BTreeMap::new() };
        for patch in &case.patches {
            for cell in patch.at.block(patch.size[0], patch.size[1]) {
                map.listed.entry(cell).or_insert(elsewhere).ground = patch.ground;
            }
        }
        case.structures.iter().try_for_each(|structure| map.add_structure(structure))?;
        case.things.iter().try_for_each(|thing| map.add_thing(thing))?;
        Ok(map)
    }

    pub fn get(&self, cell: Cell) -> Contents {
        self.listed.get(&cell).copied().unwrap_or(self.elsewhere)
    }

    /// The cells that the case says something about.
    pub fn listed(&self) -> impl Iterator<Item = (Cell, Contents)> {
        self.listed.iter().map(|(&cell, &contents)| (cell, contents))
    }

    fn furnish(&mut self, cell: Cell) -> Result<&mut Contents> {
        ensure!(cell.is_on_map(), "nothing can stand at {cell}: the map is 1 to {}", GRID - 2);
        Ok(self.listed.entry(cell).or_insert(self.elsewhere))
    }

    fn add_structure(&mut self, &Standing { kind, at, owner }: &Standing<Structure>) -> Result<()> {
        ensure!(kind.is_wall() || owner != Owner::Nobody, "the building at {at} needs an owner");
        for cell in kind.body(at) {
            let contents = self.furnish(cell)?;
            ensure!(contents.building.is_none() && !contents.wall, "two structures share {cell}");
            if kind.is_wall() {
                contents.wall = true;
                if owner != Owner::Nobody {
                    contents.owner = owner;
                }
            } else {
                contents.building = Some(owner);
            }
        }
        (kind.bib(at).into_iter())
            .try_for_each(|at| self.add_thing(&Standing { kind: Thing::Bib, at, owner }))
    }

    fn add_thing(&mut self, &Standing { kind, at, owner }: &Standing<Thing>) -> Result<()> {
        let contents = self.furnish(at)?;
        match kind {
            Thing::Unit => contents.unit = true,
            Thing::Tree => contents.tree = true,
            Thing::Crate | Thing::Crater => contents.litter = true,
            Thing::FlagSpot => contents.flag_spot = true,
            Thing::Bib => (contents.bib, contents.owner) = (true, owner),
            Thing::Flag => {
                ensure!(owner != Owner::Nobody, "the flag at {at} needs an owner");
                (contents.flag, contents.owner) = (true, owner);
            }
        }
        Ok(())
    }
}
