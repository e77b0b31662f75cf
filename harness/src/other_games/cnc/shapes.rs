//! The cells that each structure covers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::cell::Cell;

/// What either side can build, the yard, and the two fences that only maps have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Structure {
    ConstructionYard,
    PowerPlant,
    AdvancedPowerPlant,
    Refinery,
    Silo,
    Barracks,
    HandOfNod,
    WeaponsFactory,
    Airstrip,
    Helipad,
    RepairFacility,
    CommCenter,
    AdvancedCommCenter,
    TempleOfNod,
    GuardTower,
    AdvancedGuardTower,
    Turret,
    Obelisk,
    SamSite,
    Sandbags,
    ChainLinkFence,
    ConcreteWall,
    BarbedWire,
    WoodenFence,
}

impl Structure {
    /// The structure's box from the top row down, with `#` where it stands.
    fn rows(self) -> &'static [&'static str] {
        use Structure::*;
        match self {
            ConstructionYard => &["###", "###"],
            PowerPlant | AdvancedPowerPlant | CommCenter | AdvancedCommCenter => &["#.", "##"],
            Refinery => &[".#.", "###", "..."],
            Silo | SamSite => &["##"],
            Barracks => &["##", ".."],
            HandOfNod => &["..", "##", ".#"],
            WeaponsFactory | TempleOfNod => &["...", "###", "###"],
            Airstrip => &["####", "####"],
            Helipad => &["##", "##"],
            RepairFacility => &[".#.", "###", ".#."],
            AdvancedGuardTower | Obelisk => &[".", "#"],
            GuardTower | Turret => &["#"],
            Sandbags | ChainLinkFence | ConcreteWall | BarbedWire | WoodenFence => &["#"],
        }
    }

    pub fn is_wall(self) -> bool {
        use Structure::*;
        matches!(self, Sandbags | ChainLinkFence | ConcreteWall | BarbedWire | WoodenFence)
    }

    fn is_defence(self) -> bool {
        use Structure::*;
        matches!(self, GuardTower | AdvancedGuardTower | Turret | Obelisk | SamSite)
    }

    pub fn body(self, at: Cell) -> BTreeSet<Cell> {
        let mut cells = BTreeSet::new();
        for (y, row) in (at.1..).zip(self.rows()) {
            let covered = (at.0..).zip(row.chars()).filter(|&(_, mark)| mark == '#');
            cells.extend(covered.map(|(x, _)| Cell(x, y)));
        }
        cells
    }

    /// The apron of dirt: the box's last row and the row below. Walls and defences have none.
    pub fn bib(self, at: Cell) -> BTreeSet<Cell> {
        if self.is_wall() || self.is_defence() {
            return BTreeSet::new();
        }
        let (width, height) = (self.rows()[0].len() as i32, self.rows().len() as i32);
        Cell(at.0, at.1 + height - 1).block(width, 2).collect()
    }
}
