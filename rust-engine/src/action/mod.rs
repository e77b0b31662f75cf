//! The ways into the game.

mod apply;
mod operands;
mod orders;

pub use operands::Operand;
pub use orders::Gesture;
use serde::{Deserialize, Serialize};

use crate::base::placement::Site;
use crate::base::tech_tree::Offers;
use crate::basics::{Blast, House, Item, Order, StructureKind, Tile, UnitKind, is_default};
use crate::files::assembly::constant;
use crate::files::ini::IniText;
use crate::interface::Click;
use crate::state::Input;
use crate::tables::Native;
use crate::time::clock::{Phase, Until};

const MOST_ARGUMENTS: usize = 4;

/// Something to aim at, typed as `{ unit = 1 }`, `{ structure = 0 }` or `{ tile = [3, 4] }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// A unit, by its number.
    Unit(u8),
    /// A structure, by its number.
    Structure(u8),
    /// The middle of a tile.
    Tile(Tile),
}

/// One entry into the game: a player's order, a call of one of its functions, or the passing of time.
///
/// Structures are numbered by pool slot, which for those in the setup is their place in its list.
/// Units are numbered by their place in the setup's list, and later ones follow in pool order,
/// or by slot once that order has been sorted.
/// A house that is not given is the player's. An action on something that is not on the map, or
/// that can't do it, is [skipped](Reply::Skipped).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[strum_discriminants(
    name(Verb),
    doc = "An action without its fields. It is exhaustive, so that a match can't forget one.",
    derive(strum::Display, strum::VariantArray, strum::VariantNames),
    strum(serialize_all = "kebab-case"),
    allow(missing_docs)
)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's description covers its fields")]
pub enum Action {
    /// Asks whether the player may put a structure with its top left tile here.
    CheckSite { kind: StructureKind, at: Tile },
    /// Creates a structure and places it, free of charge.
    Place { kind: StructureKind, house: Option<House>, at: Tile },
    /// Places what a yard has finished. Unlike `order-place`, it sends a refinery no harvester.
    PlaceReady { structure: u8, at: Tile },
    /// Asks what a yard or factory offers, or what a starport has in stock.
    Offers { structure: u8 },
    /// Asks what the computer would build here next.
    PickNext { structure: u8 },
    /// Starts on an item, offered or not, as the computer does. With `menu` it takes the path that
    /// follows the menu, but with no window: a starport's item is then free.
    Build {
        structure: u8,
        item: Item,
        #[serde(default, skip_serializing_if = "is_default")]
        menu: bool,
    },
    /// Cancels and refunds the order under way, as choosing another does. The game has no click for this alone.
    Cancel { structure: u8 },
    /// Sets or clears a builder's flag for being on hold. Unlike `order-hold`, it stops no repair.
    Hold { structure: u8, on: bool },
    /// Starts or stops a repair. With no `on`, switches it.
    Repair { structure: u8, on: Option<bool> },
    /// Starts or stops an upgrade. With no `on`, switches it.
    Upgrade { structure: u8, on: Option<bool> },
    /// Sends out the unit that a structure holds.
    Deploy { structure: u8 },
    /// Takes one step of harvesting.
    Harvest { unit: u8 },
    /// Shows a unit's status line.
    Status { unit: u8 },
    /// Moves a unit into a structure: to dock in a friend's, or to storm an enemy's.
    Enter { unit: u8, structure: u8 },
    /// Takes one step of emptying the harvester in a refinery.
    Refine { structure: u8 },
    /// Gives a unit a target and starts it turning there.
    Aim { unit: u8, target: Target },
    /// Fires if the unit can. With a `target`, it first faces that at once.
    ///
    /// It can't if it has no target, aims at its own tile, is turning, reloading, out of range or
    /// facing away, or if four projectiles are in flight.
    Fire { unit: u8, target: Option<Target> },
    /// Fires a turret.
    TurretFire { structure: u8, target: Target },
    /// Creates a projectile with no shooter, as the palace does.
    Launch { kind: UnitKind, house: Option<House>, from: Tile, damage: u16, target: Target },
    /// Sets off an explosion, `offset` 1/256ths of a tile from the middle of `at`, blamed on unit `by`.
    Explode {
        #[serde(default, skip_serializing_if = "is_default")]
        kind: Blast,
        at: Tile,
        #[serde(default, skip_serializing_if = "is_default")]
        offset: [i16; 2],
        damage: u16,
        by: Option<u8>,
    },
    /// Takes hit points from a unit or structure, with no explosion.
    Damage { target: Target, damage: u16 },
    /// Removes a unit, as the last step of its death does.
    Die { unit: u8 },
    /// Removes a structure, as the last step of its collapse does.
    Destroy { structure: u8 },
    /// Lets up to `ticks` pass, of which there are 60 a second.
    ///
    /// The game's loops run once every `frame` ticks (1 unless given). With no `phases`, all of
    /// them run. The reply is the number of ticks that passed before `until` was met.
    Advance {
        ticks: u32,
        frame: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")]
        phases: Vec<Phase>,
        until: Option<Until>,
    },
    /// Draws from the byte generator.
    DrawByte {},
    /// Draws from the range generator.
    DrawRange { min: u16, max: u16 },
    /// Makes the next observation list every built-in figure.
    ReadTables {},
    /// Replaces the map with the one that a scenario's seed stands for.
    GenerateTerrain { seed: u32 },
    /// Asks the INI reader for a key's value or, with no `key`, for a section's keys.
    ReadIni { section: String, key: Option<String>, text: IniText },
    /// Replaces the houses, the map and all on it with a scenario's, and readies the game to begin.
    ///
    /// If `unprepared`, it stops after the loader: units then hold no tiles and have lifted no fog.
    LoadScenario {
        #[serde(default, skip_serializing_if = "is_default")]
        unprepared: bool,
        text: IniText,
    },
    /// Replaces figures with a [profile's](crate::profile), as the game does when it starts.
    ///
    /// The next observation lists every figure. The game also seeds its range generator with the
    /// time of day, which counts as 0.
    LoadProfile { text: IniText },
    /// Like `advance`, but compared after every frame. In a world that has the main loop, that
    /// runs each whole frame. In real time it makes two passes to a tick, and may end in a stall.
    ///
    /// While `paused` only the second clock runs, which times explosions and animations.
    Play {
        ticks: u32,
        frame: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")]
        phases: Vec<Phase>,
        until: Option<Until>,
        #[serde(default, skip_serializing_if = "is_default")]
        paused: bool,
    },
    /// Drives a unit to a tile with no script, for up to `ticks`, or five minutes unless given.
    ///
    /// It is compared after every frame. With no `phases` only the units' loop runs. The reply is the
    /// number of ticks that passed before the unit was there, or gone.
    Drive {
        unit: u8,
        to: Tile,
        ticks: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        phases: Vec<Phase>,
    },
    /// Unfolds an MCV into a construction yard.
    Unfold { unit: u8 },
    /// Calls a native as a script would, for one of a `unit`, a `structure` and a `team`.
    Call {
        unit: Option<u8>,
        structure: Option<u8>,
        team: Option<u8>,
        native: Native,
        #[serde(default, skip_serializing_if = "is_default")]
        with: Vec<Argument>,
    },
    /// Starts a scenario through the main loop, which must not have run yet. From then on a unit's number is its slot.
    Begin { text: IniText },
    /// One click. In real time it is made with the mouse, and otherwise takes no time.
    /// The reply says whether it did what it is for.
    Click { on: Click<Target> },
    /// Moves the view. This and the rest are orders: real clicks, with three frames before each on the map.
    Look { at: Target },
    /// Looks at a unit or a structure, and selects it.
    Select { target: Target },
    /// Selects one of the player's units and presses its button for an order, then gives that a target.
    ///
    /// `attack`, `move` and `harvest` need a target. In enhanced mode `area-guard` and `ambush` are
    /// Shift with Guard and Attack.
    Order { unit: u8, order: Order, target: Option<Target> },
    /// Chooses an item in a builder's menu.
    OrderBuild { structure: u8, item: Item },
    /// Places what a yard has finished. If the site is refused, it goes back to the yard.
    OrderPlace { structure: u8, at: Tile },
    /// Presses a builder's large button, which holds or resumes its work, or orders the last item again.
    OrderHold { structure: u8 },
    /// Presses the button that starts or stops a repair, or on a whole structure an upgrade.
    OrderRepair { structure: u8 },
    /// Starts an upgrade from a builder's menu.
    OrderUpgrade { structure: u8 },
    /// Buys at a starport: one, unless a `count` is given. The menu's prices are among the events.
    OrderBuy { structure: u8, kind: UnitKind, count: Option<u8> },
    /// Fires a palace. A Death Hand with no target goes to a random tile after seven seconds.
    OrderPalace { structure: u8, target: Option<Target> },
    /// Gives a world in real time its input, and plays until that is used up. It is compared after every pass.
    ///
    /// The reply is the number of idle calls that it took.
    Input { input: Vec<Input> },
    /// Likewise, but for one pass only. What is left of the input waits for the next.
    Pass {
        #[serde(default, skip_serializing_if = "is_default")]
        input: Vec<Input>,
    },
    /// Saves the game. The file's bytes become the fields of `saved`, and the reply is their number.
    Save {},
    /// Loads a saved game, or with no `bytes` the last `save`. From then on a unit's number is its slot.
    ///
    /// Scripts start afresh, unless the world's own wrote it. In real time the mouse does this through the options.
    /// It is skipped while the player aims or places, and in a main loop that is not in real time.
    Load {
        #[serde(default, skip_serializing_if = "is_default", with = "hex")]
        #[cfg_attr(feature = "schemars", schemars(with = "String"))]
        bytes: Vec<u8>,
    },
}

/// What a native is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "expected a number from -32768 to 65535, a name such as \"order.hunt\", or a target such as { unit = 0 }"
)]
#[non_exhaustive]
pub enum Argument {
    /// Any 16 bits.
    Number(u16),
    /// One below 0.
    Negative(i16),
    /// One of the names that scripts have for numbers, such as `order.hunt`.
    Name(String),
    /// A reference to something.
    Target(Target),
}

impl Argument {
    /// None for a name that stands for nothing.
    #[doc(hidden)]
    pub fn operand(&self) -> Option<Operand<'static>> {
        Some(match *self {
            Self::Number(number) => Operand::Number(number.into()),
            Self::Negative(number) => Operand::Number((number as u16).into()),
            Self::Name(ref name) => Operand::Number(constant(name)?.into()),
            Self::Target(target) => Operand::Target(Some(target)),
        })
    }
}

impl Action {
    /// The ticks that a `drive` may take, unless it says.
    pub const DRIVING_TIME: u32 = 18_000;

    /// Plays this many whole frames, of one tick each.
    pub const fn play(ticks: u32) -> Self {
        Self::Play { ticks, frame: None, phases: Vec::new(), until: None, paused: false }
    }

    /// Whether it needs a world with the [main loop](crate::Setup::main_loop).
    pub fn needs_main_loop(&self) -> bool {
        matches!(self, Self::Begin { .. } | Self::Click { .. })
            || Gesture::of(self).is_some()
            || self.input().is_some()
    }

    /// Whether it stands in for a part of the interface or the start-up, and so is skipped in a world with the real ones.
    pub fn imitates_main_loop(&self) -> bool {
        matches!(
            self,
            Self::Build { menu: true, .. }
                | Self::Cancel { .. }
                | Self::LoadScenario { .. }
                | Self::LoadProfile { .. }
        )
    }

    /// What it gives to a world in real time.
    pub fn input(&self) -> Option<&[Input]> {
        if let Self::Input { input } | Self::Pass { input } = self { Some(input) } else { None }
    }

    /// Lets this many ticks pass in the loops of [units, structures and houses](Phase::OBJECTS) only.
    pub fn wait(ticks: u32) -> Self {
        Self::Advance { ticks, frame: None, phases: Phase::OBJECTS.to_vec(), until: None }
    }
}

/// What an action returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// What it names is gone, or can't do that.
    Skipped,
    /// It has nothing to return.
    Done,
    /// Whether it took effect.
    Succeeded(bool),
    /// The verdict on a site.
    Site(Site),
    /// What a builder offers.
    Offers(Offers),
    /// What the computer picked.
    Picked(Option<Item>),
    /// A count of ticks, a random number, or a native's result.
    Number(u32),
    /// How many bytes into a text something was found.
    Found(Option<u32>),
}

impl Reply {
    /// The number that OpenDUNE's function returns for this, or none if it was skipped.
    pub fn code(self) -> Option<i32> {
        Some(match self {
            Self::Skipped => return None,
            Self::Done => 0,
            Self::Succeeded(yes) => yes.into(),
            Self::Site(site) => site.code(),
            Self::Offers(offers) => offers.bits as i32,
            Self::Picked(item) => item.map_or(0xFFFF, |item| item.number().into()),
            Self::Number(number) => number as i32,
            Self::Found(at) => at.map_or(-1, |at| at as i32),
        })
    }
}
