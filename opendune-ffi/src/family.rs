//! The games that can be loaded. All that tells one from another is here, or in its folder of the adapter.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// A game, with all of its revisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Family {
    /// The game that the engine follows.
    #[default]
    OpenDune,
    /// Dune Dynasty, which descends from it.
    Dynasty,
}

/// What is particular to a family.
#[non_exhaustive]
pub struct Description {
    /// As its makers write it.
    pub name: &'static str,
    /// Its folder in the adapter.
    pub(crate) folder: &'static str,
    /// A file that each of its checkouts has, and none of a family later in the list.
    pub(crate) marker: &'static str,
    /// Where its usual builds leave the executable.
    pub executables: &'static [&'static str],
    /// If the executable names no revision: a file, and the word that comes before the version there.
    pub(crate) version: Option<[&'static str; 2]>,
    /// The folders whose code drives a device, or is another program.
    pub device_folders: &'static [&'static str],
    /// Variables that every case starts by writing whole, so that a reset need not.
    pub(crate) refilled: &'static [&'static str],
    /// None if it has no switches.
    pub switches: Option<Switches>,
    /// What it can't answer.
    pub lacks: Lacks,
    /// The sorts of field that it has, but that do not mean what they do in OpenDUNE.
    pub unlike_fields: &'static [&'static str],
}

/// Variables that choose among its rules.
#[non_exhaustive]
pub struct Switches {
    pub(crate) prefix: &'static str,
    /// Names and values that bring it closest to OpenDUNE's enhanced mode, where its own defaults do not.
    pub(crate) defaults: &'static [[&'static str; 2]],
    /// These give it more objects than a state has room for.
    pub(crate) barred: &'static [&'static str],
}

/// Named as a port's offer names them.
#[non_exhaustive]
pub struct Lacks {
    pub modes: &'static [&'static str],
    pub rules: &'static [&'static str],
    /// Without `click` there is no order or menu, and without `pass` no real time.
    pub actions: &'static [&'static str],
    pub fields: &'static [&'static str],
}

const OPENDUNE: Description = Description {
    name: "OpenDUNE",
    folder: "opendune",
    marker: "src/opendune.h",
    executables: &["bin/opendune"],
    version: None,
    device_folders: &["src/audio/", "src/crashlog/", "src/tools/", "src/video/"],
    refilled: &["g_map", "g_mapTileID"],
    switches: None,
    lacks: Lacks { modes: &[], rules: &[], actions: &[], fields: &[] },
    unlike_fields: &[],
};

const DYNASTY: Description = Description {
    name: "Dune Dynasty",
    folder: "dynasty",
    marker: "src/enhancement.h",
    executables: &["dist/dunedynasty", "build/dist/dunedynasty"],
    version: Some(["CMakeLists.txt", "DUNE_DYNASTY_VERSION"]),
    device_folders: &["src/audio/", "src/crashlog/", "src/input/", "src/video/"],
    refilled: &["g_map", "g_mapSpriteID", "g_mapVisible"],
    switches: Some(Switches {
        prefix: "enhancement_",
        defaults: &[
            ["ai_respects_structure_placement", "off"],
            ["construction_does_not_pause", "off"],
            ["fix_scenario_typos", "off"],
            ["i_mean_where_i_clicked", "off"],
            ["infantry_squad_death_animations", "off"],
            ["play_additional_voices", "off"],
            ["read_scenario_structure_health", "on"],
            ["repair_cost_formula", "REPAIR_COST_OPENDUNE"],
            ["targetted_sabotage", "off"],
            ["true_game_speed_adjustment", "off"],
        ],
        barred: &["raise_structure_cap", "raise_unit_cap"],
    }),
    lacks: Lacks {
        modes: &["original"],
        rules: &["profile", "orders", "starport", "screen", "save"],
        actions: &["cancel", "click", "input", "load", "load-profile", "pass", "save"],
        fields: &[
            "game.last_starport",
            "interface.hints_shown",
            "saved.*",
            "scenario.minimap",
            "screen.*",
        ],
    },
    unlike_fields: &[
        // It numbers the slots of its pools before they are used, and its explosions have none.
        "structure.slot",
        "unit.slot",
        "team.slot",
        "explosion.*",
        // It counts a step in sixteenths of OpenDUNE's.
        "unit.stride",
        // It has an interface of its own, which scrolls by pixels and draws all in every frame.
        "interface.*",
        "game.camera",
        "scenario.cursor",
        "scenario.selection",
        "structure.redraw",
        "unit.redraw",
        "catalogue.offered",
        "event",
    ],
};

impl Family {
    /// A descendant comes before the game whose files it has kept.
    pub(crate) const ALL: [Self; 2] = [Self::Dynasty, Self::OpenDune];

    /// Whether the engine, the recordings and the list of refusals are of this game.
    pub fn is_followed(&self) -> bool {
        *self == Self::default()
    }
}

impl Deref for Family {
    type Target = Description;

    fn deref(&self) -> &'static Description {
        match self {
            Self::OpenDune => &OPENDUNE,
            Self::Dynasty => &DYNASTY,
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
