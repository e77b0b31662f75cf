//! The figures built into the game, and the few that a mod can replace.

pub(crate) mod animations;
pub(crate) mod explosions;
mod layout;
mod natives;
mod overrides;
mod structures;
mod terrain;
mod units;

pub(crate) use layout::{Layout, probes};
pub use natives::Native;
pub(crate) use natives::{Question, Search};
pub use overrides::FigureOverrides;

use crate::basics::{
    Blast, House, HouseSet, Item, Order, PictureGroup, StructureKind, StructureSet, Terrain,
    UnitKind, UnitSet, named,
};

/// The figures of a unit or structure type that `PROFILE.INI` can replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The price in credits.
    pub cost: u16,
    /// Structure ticks to build it at full speed.
    pub build_time: u16,
    /// Full health.
    pub hitpoints: u16,
    /// How many tiles of fog it lifts.
    pub sight: u16,
    /// The first mission in which a yard offers it.
    pub first_mission: u16,
    /// How much the computer wants to build it.
    pub build_priority: u16,
    /// How much the computer wants to shoot it.
    pub target_priority: u16,
    /// Its place in the build menu.
    pub sort_priority: u8,
    /// A unit's range in tiles. A missile's is how many moves it steers for.
    pub range: u16,
    /// A unit's damage per shot.
    pub damage: u16,
    /// Half of a unit's pause between shots, in movement ticks.
    pub fire_delay: u16,
    /// A unit's speed, out of 256.
    pub speed: u16,
}

impl Figures {
    /// The game counts to a sight in 16 signed bits, and so never gets to this one.
    pub(crate) const ENDLESS_SIGHT: u16 = i16::MAX as u16;

    const ZERO: Self = Self {
        cost: 0,
        build_time: 0,
        hitpoints: 0,
        sight: 0,
        first_mission: 0,
        build_priority: 0,
        target_priority: 0,
        sort_priority: 0,
        range: 0,
        damage: 0,
        fire_delay: 0,
        speed: 0,
    };

    /// The unmodified game's figures for a type.
    pub fn of(item: impl Into<Item>) -> Self {
        match item.into() {
            Item::Structure(kind) => kind.info().figures,
            Item::Unit(kind) => kind.info().figures,
        }
    }
}

named! {
    /// How a unit gets about, which decides the terrain that it can be on.
    pub(crate) enum Movement { Foot, Tracked, Harvester, Wheeled, Air, Slither }
}

named! {
    /// What a house's palace sends.
    pub(crate) enum PalaceWeapon { DeathHand, Fremen, Saboteur }
}

pub(crate) struct UnitType {
    pub figures: Figures,
    pub requires: StructureSet,
    pub upgrade_needed: u8,
    pub houses: HouseSet,
    pub text_id: u16,
    pub short_text_id: u16,
    /// The first and last pool slot that it may take.
    pub slots: (u8, u8),
    pub movement: Movement,
    /// Its width in sixteenths of a tile.
    pub size: u8,
    pub turn_speed: u8,
    pub player_order: Order,
    pub computer_order: Option<Order>,
    pub blast: Option<Blast>,
    pub weapon: Option<UnitKind>,
    pub sound: i16,
    pub has_turret: bool,
    pub dies_silently: bool,
    pub explodes_on_arrival: bool,
    pub ignores_sonic: bool,
    pub stays_on_map: bool,
    pub fires_twice: bool,
    pub bursts_on_sand: bool,
    pub ignores_gas: bool,
    pub scatters: bool,
    /// False for projectiles, the sandworm and the frigate.
    pub crewed: bool,
    /// Out of 256: the chance that a soldier escapes from its wreck.
    pub survivor_chance: u8,
    /// Five times the script ticks between the frames of its walk.
    pub pace_of_frames: u16,
    pub can_be_lifted: bool,
    /// Whether its script keeps its full budget off the screen.
    pub thinks_off_screen: bool,
    pub targets_aircraft: bool,
    /// Whether a search for targets considers it.
    pub is_a_target: bool,
    /// Only scripts read this.
    pub explodes_on_death: bool,
    pub wobbles: bool,
    /// It kills a man in its way and leaves tracks. Wheeled vehicles have this too, but steer round men.
    pub crushes: bool,
    pub is_one_man: bool,
}

impl UnitType {
    const PLAIN: Self = Self {
        figures: Figures::ZERO,
        requires: StructureSet::EMPTY,
        upgrade_needed: 0,
        houses: HouseSet::all_but(&[]),
        text_id: 0,
        short_text_id: 0,
        slots: (22, 101),
        movement: Movement::Foot,
        size: 0,
        turn_speed: 0,
        player_order: Order::Guard,
        computer_order: None,
        blast: None,
        weapon: None,
        sound: -1,
        has_turret: false,
        dies_silently: false,
        explodes_on_arrival: false,
        ignores_sonic: false,
        stays_on_map: false,
        fires_twice: false,
        bursts_on_sand: false,
        ignores_gas: false,
        scatters: false,
        crewed: false,
        survivor_chance: 0,
        pace_of_frames: 0,
        can_be_lifted: false,
        thinks_off_screen: false,
        targets_aircraft: false,
        is_a_target: false,
        explodes_on_death: false,
        wobbles: false,
        crushes: false,
        is_one_man: false,
    };
}

pub(crate) struct StructureType {
    pub figures: Figures,
    pub requires: StructureSet,
    pub upgrade_needed: u8,
    pub houses: HouseSet,
    pub text_id: u16,
    /// A soldier leaves each tile of its ruin on a random byte up to this.
    pub survivor_chance: u8,
    pub storage: u16,
    /// Negative for what makes power.
    pub power_use: i16,
    pub layout: Layout,
    /// Its group in the game's tile pictures.
    pub picture: u16,
    /// The numbers of its animations when idle, busy and ready.
    pub animations: Option<[u8; 3]>,
    pub products: &'static [UnitKind],
    /// The first mission for each upgrade, or 0 for none.
    pub upgrade_missions: [u16; 3],
    pub factory: bool,
    pub needs_bare_rock: bool,
    /// It is busy while it expects a unit, and ready while it holds one.
    pub has_dock: bool,
    /// Which of its owner's units may drive in.
    pub admits: UnitSet,
    /// Whether an enemy on foot may walk in.
    pub can_be_stormed: bool,
}

impl StructureType {
    const PLAIN: Self = Self {
        figures: Figures::ZERO,
        requires: StructureSet::EMPTY,
        upgrade_needed: 0,
        houses: HouseSet::all_but(&[]),
        text_id: 0,
        survivor_chance: 0,
        storage: 0,
        power_use: 0,
        layout: Layout::new(1, 1),
        picture: 0,
        animations: None,
        products: &[],
        upgrade_missions: [0; 3],
        factory: false,
        needs_bare_rock: false,
        has_dock: false,
        admits: UnitSet::EMPTY,
        can_be_stormed: false,
    };
}

impl UnitKind {
    pub(crate) fn info(self) -> &'static UnitType {
        &units::UNITS[self as usize]
    }

    /// The orders of its four buttons.
    pub const fn buttons(self) -> [Order; 4] {
        use Order::{
            Attack, Deploy, Destruct, Guard, Harvest, Move, Retreat, Return, Sabotage, Stop,
        };
        match self {
            Self::Saboteur => [Sabotage, Move, Retreat, Guard],
            Self::Devastator => [Attack, Move, Destruct, Guard],
            Self::Harvester => [Harvest, Move, Return, Stop],
            Self::Mcv => [Deploy, Move, Retreat, Stop],
            Self::Sandworm => [Attack; 4],
            _ if self as u8 >= Self::Infantry as u8 && self as u8 <= Self::Quad as u8 => {
                [Attack, Move, Retreat, Guard]
            }
            _ => [Stop; 4],
        }
    }

    /// Whether it flies, and so takes up no tile.
    pub fn flies(self) -> bool {
        self.info().movement == Movement::Air
    }

    /// Whether it can be on this terrain.
    pub fn can_stand_on(self, terrain: Terrain) -> bool {
        terrain.speed(self.info().movement) != 0
    }
}

impl StructureKind {
    pub(crate) fn info(self) -> &'static StructureType {
        &structures::STRUCTURES[self as usize]
    }

    pub(crate) fn short_text_id(self) -> u16 {
        self.info().text_id - 1
    }

    /// The number of the text that explains it. The two slabs share one.
    pub(crate) fn hint_id(self) -> u16 {
        340 + (self as u16).max(1)
    }

    pub(crate) fn picture_group(self) -> PictureGroup {
        PictureGroup::ALL[usize::from(self.info().picture) - 1]
    }

    /// Its footprint's width and height in tiles.
    pub fn size(self) -> (u8, u8) {
        let layout = self.info().layout;
        (layout.width, layout.height)
    }
}

impl Item {
    pub(crate) fn text_id(self) -> u16 {
        match self {
            Self::Structure(kind) => kind.info().text_id,
            Self::Unit(kind) => kind.info().text_id,
        }
    }
}

impl House {
    pub(crate) const fn palace_weapon(self) -> PalaceWeapon {
        match self {
            Self::Harkonnen | Self::Sardaukar => PalaceWeapon::DeathHand,
            Self::Atreides | Self::Fremen => PalaceWeapon::Fremen,
            Self::Ordos | Self::Mercenary => PalaceWeapon::Saboteur,
        }
    }

    /// The seconds that its palace takes to recharge.
    pub(crate) const fn palace_recharge(self) -> u16 {
        [600, 300, 300, 300, 600, 300][self as usize]
    }

    /// How long its starport's orders take, in steps of 180 ticks.
    pub(crate) const fn delivery_time(self) -> u16 {
        [10, 10, 10, 0, 0, 0][self as usize]
    }

    /// Out of 256: the chance that a squad retreats or that gas takes hold.
    pub(crate) const fn toughness(self) -> u8 {
        [200, 77, 128, 10, 10, 0][self as usize]
    }

    /// The hit points that a structure off concrete loses each time.
    pub(crate) const fn decay(self) -> u16 {
        [3, 1, 2, 1, 1, 1][self as usize]
    }

    /// Out of 256: the chance that a new tracked vehicle wears out as it drives.
    pub(crate) const fn wear_chance(self) -> u8 {
        [85, 0, 10, 0, 0, 0][self as usize]
    }
}

impl Order {
    /// Whether its button is followed by a click on the map.
    pub const fn needs_target(self) -> bool {
        matches!(self, Self::Attack | Self::Move | Self::Harvest)
    }

    /// What a soldier answers.
    pub(crate) const fn sound(self) -> i16 {
        match self {
            Self::Attack | Self::Retreat | Self::Guard | Self::Return | Self::Stop => 21,
            Self::Move => 22,
            Self::Die => -1,
            _ => 20,
        }
    }

    /// Whether it takes effect even between two tiles, and no other order follows it.
    pub(crate) const fn is_final(self) -> bool {
        matches!(self, Self::Die | Self::Destruct)
    }
}
