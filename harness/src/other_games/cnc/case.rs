//! A question about one site, as a person types it.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::cell::{Cell, GRID};
use super::shapes::Structure;

const MOST_ENTRIES: usize = 256;

#[derive(Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub structure: Structure,
    /// The top left cell of the structure's box, which it need not cover.
    pub at: Cell,
    pub by: Route,
    /// What lies wherever no patch does.
    pub ground: Ground,
    pub patches: Vec<Patch>,
    pub structures: Vec<Standing<Structure>>,
    pub things: Vec<Standing<Thing>>,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            structure: Structure::PowerPlant,
            at: Cell(30, 30),
            by: Route::Player,
            ground: Ground::Clear,
            patches: Vec::new(),
            structures: Vec::new(),
            things: Vec::new(),
        }
    }
}

impl Case {
    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            self.patches.len() + self.structures.len() + self.things.len() <= MOST_ENTRIES,
            "a case lists at most {MOST_ENTRIES} patches, structures and things in all"
        );
        ensure!(
            self.by != Route::Mcv || self.structure == Structure::ConstructionYard,
            "by = \"mcv\" needs structure = \"construction-yard\""
        );
        let cells = (self.patches.iter().map(|patch| patch.at))
            .chain(self.structures.iter().map(|structure| structure.at))
            .chain(self.things.iter().map(|thing| thing.at));
        for cell in cells.chain([self.at]) {
            ensure!(cell.is_on_grid(), "at = {cell}: coordinates run from 0 to {}", GRID - 1);
        }
        for &Patch { at, size: [width, height], .. } in &self.patches {
            ensure!(
                (1..=GRID - at.0).contains(&width) && (1..=GRID - at.1).contains(&height),
                "the patch at {at} must be at least one cell and end within the {GRID} by {GRID} grid"
            );
        }
        Ok(())
    }
}

/// How the structure comes to the site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    /// A person sets down what their yard has finished.
    Player,
    /// A person's or the computer's construction vehicle unfolds into a yard.
    Mcv,
    /// The computer builds where its scenario's base plan says.
    ComputerPlan,
    /// The computer, outside the campaign and with no plan, considers this site.
    ComputerSearch,
    /// The scenario starts with it, and any cell then passes for clear.
    Scenario,
}

impl Route {
    pub fn needs_adjacency(self) -> bool {
        matches!(self, Self::Player | Self::ComputerSearch)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ground {
    #[default]
    Clear,
    Road,
    Tiberium,
    Beach,
    Rock,
    Water,
}

impl Ground {
    pub fn is_buildable(self) -> bool {
        matches!(self, Self::Clear | Self::Road)
    }
}

/// Whose something is, as the builder sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    Own,
    Ally,
    Enemy,
    /// The walls and bibs that are drawn on a map belong to no house.
    #[default]
    Nobody,
}

/// What takes up one cell and is no structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thing {
    Unit,
    Tree,
    Crate,
    Crater,
    Bib,
    Flag,
    FlagSpot,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub at: Cell,
    #[serde(default = "one_cell")]
    pub size: [i32; 2],
    pub ground: Ground,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Standing<Kind> {
    pub kind: Kind,
    pub at: Cell,
    #[serde(default = "builder")]
    pub owner: Owner,
}

fn one_cell() -> [i32; 2] {
    [1, 1]
}

fn builder() -> Owner {
    Owner::Own
}
