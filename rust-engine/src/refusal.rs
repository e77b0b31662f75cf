//! The one list of inputs that the engine will not answer.

use crate::kinds::named;

named! {
    /// Why an action has no answer: OpenDUNE would crash, hang or read stray memory, or the action
    /// needs a part of the game that the engine does not have.
    #[non_exhaustive]
    Refusal {
        FootprintOffGrid = "footprint-off-grid",
        WallOnEdge = "wall-on-edge",
        SpillAtTopEdge = "spill-at-top-edge",
        ZeroFigure = "zero-figure",
        UpgradePastTable = "upgrade-past-table",
        EndlessSearch = "endless-search",
        SharedTile = "shared-tile",
        FreedTwice = "freed-twice",
        UnitInYard = "unit-in-yard",
        PalaceOrder = "palace-order",
        StarportOrder = "starport-order",
    }
}

impl Refusal {
    /// The condition, in words.
    pub const fn reason(self) -> &'static str {
        self.details().0
    }

    /// Where the pinned OpenDUNE goes wrong, or goes on into what the engine lacks.
    pub const fn c_line(self) -> &'static str {
        self.details().1
    }

    const fn details(self) -> (&'static str, &'static str) {
        match self {
            Self::FootprintOffGrid => ("a footprint runs past the last row", "structure.c:1804"),
            Self::WallOnEdge => ("a wall on row 0 or 63 looks for neighbours", "structure.c:1168"),
            Self::SpillAtTopEdge => ("a harvester's load spills past the top edge", "map.c:701"),
            Self::ZeroFigure => {
                ("it divides by a build time or hit points of 0", "structure.c:198")
            }
            Self::UpgradePastTable => ("an upgrade goes past level 3", "structure.c:1113"),
            Self::EndlessSearch => ("a random search for a free tile never ends", "map.c:947"),
            Self::SharedTile => ("a structure is drawn over a unit's tile", "object.c:103"),
            Self::FreedTwice => ("something already removed is removed again", "pool/unit.c:175"),
            Self::UnitInYard => {
                ("a yard takes a unit inside it for a structure", "structure.c:1004")
            }
            Self::PalaceOrder => {
                ("a computer's palace fires, and palace orders are not covered", "structure.c:116")
            }
            Self::StarportOrder => {
                ("the starport's menu orders a delivery, which is not covered", "structure.c:1605")
            }
        }
    }
}

impl std::error::Error for Refusal {}
