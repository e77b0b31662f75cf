//! The one list of inputs that the engine will not answer.

use super::named::named;

named! {
    /// Why an action has no answer: OpenDUNE would crash, hang, or touch memory out of bounds.
    #[non_exhaustive]
    pub enum Refusal {
        FootprintOffGrid, WallOnEdge, ZeroFigure, UpgradePastTable, EndlessSearch, SharedTile,
        FreedTwice, UnitInYard, LongText, MapScale, TileOffGrid, BadTileRow, IdPastPool,
        ReinforcementPastList, ShortRow, FarSight, ProductPastTable, ScriptOutOfBounds,
        ScriptDivision, TeamScriptError, ReferencePastPool, OrderPastTable, TeamPastPool,
        RouteOffGrid, FreedUnitBooked, MenuSize, MissileLost, ViewOffGrid, StaleButton, WareWithoutPicture,
        BadSave,
    }
}

impl Refusal {
    /// The condition, in words.
    pub const fn reason(self) -> &'static str {
        self.details().0
    }

    /// Where the pinned OpenDUNE goes wrong.
    pub const fn c_line(self) -> &'static str {
        self.details().1
    }

    const fn details(self) -> (&'static str, &'static str) {
        match self {
            Self::FootprintOffGrid => ("a footprint runs past the last row", "structure.c:1804"),
            Self::WallOnEdge => ("a wall on row 0 or 63 looks for neighbours", "structure.c:1168"),
            Self::ZeroFigure => {
                ("it divides by a build time, hit points or storage of 0", "structure.c:198")
            }
            Self::UpgradePastTable => ("an upgrade goes past level 3", "structure.c:1113"),
            Self::EndlessSearch => {
                ("a random search for a free tile never ends", "map.c:947 or tile.c:167")
            }
            Self::SharedTile => {
                ("a structure's tile loses its index to a unit that shared it", "structure.c:688")
            }
            Self::FreedTwice => ("something already removed is removed again", "pool/unit.c:175"),
            Self::UnitInYard => (
                "a yard takes a unit inside it for a structure past the pool, or for itself",
                "structure.c:1004",
            ),
            Self::LongText => ("an INI value or list of keys overruns its buffer", "ini.c:98"),
            Self::MapScale => ("a scenario's map scale is above 2", "scenario.c:40"),
            Self::TileOffGrid => ("a scenario names a tile past 4095", "scenario.c:496"),
            Self::BadTileRow => {
                ("a `C` row is malformed, or marks a tile as occupied by nothing", "scenario.c:316")
            }
            Self::IdPastPool => (
                "a structure's ID is 82 or more, or over 79 structures stand",
                "pool/structure.c:28",
            ),
            Self::ReinforcementPastList => {
                ("a reinforcement's number is 16 or more", "scenario.c:403")
            }
            Self::ShortRow => {
                ("a `[construct]` row has fewer than seven numbers", "opendune.c:595")
            }
            Self::FarSight => {
                ("fog is lifted in a radius of 32,767 or more, which never ends", "tile.c:128")
            }
            Self::ProductPastTable => {
                ("a builder works on a product that is no type", "structure.c:188")
            }
            Self::ScriptOutOfBounds => (
                "a script reaches outside its code, entries, texts, variables or stack",
                "script/script.c:434",
            ),
            Self::ScriptDivision => ("a script divides by 0", "script/script.c:534"),
            Self::TeamScriptError => {
                ("a team's script fails, and the report names no object", "script/script.c:171")
            }
            Self::ReferencePastPool => (
                "a native or a missile uses a unit or structure past its pool",
                "script/unit.c:254",
            ),
            Self::OrderPastTable => ("a script gives an order that does not exist", "unit.c:506"),
            Self::TeamPastPool => ("a member of the 16th team alerts a 17th", "unit.c:2747"),
            Self::RouteOffGrid => ("a route is tried outside the grid", "unit.c:2364"),
            Self::MenuSize => (
                "a menu opens with nothing on it, which ends the game, or with over 25 lines",
                "gui/gui.c:2796",
            ),
            Self::ViewOffGrid => (
                "the view is drawn or scrolls where some of its rows are past the grid",
                "gui/gui.c:4624",
            ),
            Self::WareWithoutPicture => {
                ("a starport's menu shows a shot, a worm or a frigate", "gui/gui.c:3523")
            }
            Self::BadSave => {
                ("a save is loaded in which `inspect` finds an error", "saveload/unit.c:100")
            }
            Self::StaleButton => {
                ("a button is pressed just after its structure has gone", "gui/widget_click.c:93")
            }
            Self::MissileLost => (
                "the player aims a missile that a computer's palace has taken the place of",
                "gui/viewport.c:154",
            ),
            Self::FreedUnitBooked => {
                ("a booking ends with a freed unit, which is taken for a structure", "object.c:66")
            }
        }
    }
}

impl std::error::Error for Refusal {}
