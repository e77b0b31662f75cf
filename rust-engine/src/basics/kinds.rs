//! The game's closed lists of things, each in the game's own numbering.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::geometry::Tile;
use super::named::named;

named! {
    /// A side in the war.
    #[derive(Default)]
    pub enum House { #[default] Harkonnen, Atreides, Ordos, Fremen, Sardaukar, Mercenary }
}

named! {
    /// A type of unit. Projectiles are units too.
    #[derive(Default)]
    pub enum UnitKind {
        #[default] Carryall, Ornithopter, Infantry, Troopers, Soldier, Trooper, Saboteur, Launcher,
        Deviator, Tank, SiegeTank, Devastator, SonicTank, Trike, RaiderTrike, Quad, Harvester, Mcv,
        DeathHand, Rocket, TurretRocket, GasRocket, MiniRocket, Shell, SonicBlast, Sandworm,
        Frigate,
    }
}

impl UnitKind {
    /// Whether this is a missile, a shell or a sonic blast.
    pub fn is_projectile(self) -> bool {
        (Self::DeathHand..=Self::SonicBlast).contains(&self)
    }
}

named! {
    /// A type of structure. Slabs and walls become tiles once they are placed.
    #[derive(Default)]
    pub enum StructureKind {
        #[default] Slab, LargeSlab, Palace, LightFactory, HeavyFactory, HighTech, Ix, Wor, Yard,
        Windtrap, Barracks, Starport, Refinery, RepairFacility, Wall, Turret, RocketTurret, Silo,
        Outpost,
    }
}

impl StructureKind {
    /// Whether this is either sort of turret.
    pub const fn is_turret(self) -> bool {
        matches!(self, Self::Turret | Self::RocketTurret)
    }

    /// Whether placing this changes the ground and leaves no structure.
    pub const fn becomes_ground(self) -> bool {
        matches!(self, Self::Slab | Self::LargeSlab | Self::Wall)
    }
}

named! {
    /// What a tile counts as.
    pub enum Terrain {
        Sand, PartialRock, Dune, PartialDune, Rock, MostlyRock, Mountain, PartialMountain, Spice,
        ThickSpice, Slab, Wall, Structure, DestroyedWall, Bloom,
    }
}

named! {
    /// What a unit has been told to do.
    #[derive(Default)]
    pub enum Order {
        #[default] Attack, Move, Retreat, Guard, AreaGuard, Harvest, Return, Stop, Ambush, Sabotage,
        Die, Hunt, Deploy, Destruct,
    }
}

named! {
    /// A type of explosion.
    #[derive(Default)]
    pub enum Blast {
        #[default] SmallImpact, MediumImpact, LargeImpact, RocketImpact, SaboteurDeath, Sabotage,
        TankDeath, Gas, SandBurst, TankFlames, WheeledDeath, DeathHand, Unused, Swallow,
        StructureDeath, Smoke, OrnithopterCrash, CarryallCrash, MiniRocketImpact, BloomTremor,
    }
}

named! {
    /// Whether OpenDUNE keeps the DOS game's faults or mends them.
    pub enum Mode { Original, Enhanced }
}

named! {
    /// The game-speed setting.
    pub enum Speed { Slowest, Slow, Normal, Fast, Fastest }
}

named! {
    /// How much of the 64 by 64 grid is in play.
    #[derive(Default)]
    pub enum MapSize { #[default] Large, Medium, Small }
}

impl MapSize {
    /// The columns in play, which are also the rows.
    pub const fn span(self) -> std::ops::Range<u8> {
        match self {
            Self::Large => 1..63,
            Self::Medium => 16..48,
            Self::Small => 21..42,
        }
    }

    /// Whether a tile is in play.
    pub fn contains(self, tile: Tile) -> bool {
        self.span().contains(&tile.x()) && self.span().contains(&tile.y())
    }
}

named! {
    /// What a structure is doing.
    #[derive(Default)]
    pub enum Activity { JustBuilt, #[default] Idle, Busy, Ready }
}

impl Activity {
    /// The game's number, which starts at -1.
    pub const fn code(self) -> i32 {
        self as i32 - 1
    }
}

named! {
    /// How a team behaves.
    #[derive(Default)]
    pub enum Tactic { #[default] Normal, Staging, Flee, Kamikaze, Guard }
}

named! {
    /// What sort of unit a team takes in.
    #[derive(Default)]
    pub enum TeamMovement { #[default] Foot, Tracked, Harvester, Wheeled, Winged, Slither }
}

named! {
    /// Where a reinforcement arrives.
    #[derive(Default)]
    pub enum Arrival as "lowercase" {
        #[default] North, East, South, West, Air, Visible, EnemyBase, HomeBase,
    }
}

named! {
    /// Whose scripts a program holds.
    pub enum Role { Units, Structures, Teams }
}

named! {
    /// A group of tile pictures. An `ICON.MAP` numbers them from 1.
    pub enum PictureGroup {
        RockCraters, SandCraters, Wrecks, Bodies, Tracks, Walls, Fog, Slab, Landscape, Bloom, Palace,
        LightFactory, HeavyFactory, HighTech, Ix, Wor, Yard, Barracks, Windtrap, Starport, Refinery,
        RepairFacility, Turret, RocketTurret, Silo, Outpost,
    }
}

/// Something that has figures and can be ordered: a structure or a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    /// What a construction yard makes.
    Structure(StructureKind),
    /// What a factory makes.
    Unit(UnitKind),
}

impl Item {
    /// Every structure type, then every unit type.
    pub fn all() -> impl Iterator<Item = Self> {
        let structures = StructureKind::ALL.iter().copied().map(Self::Structure);
        structures.chain(UnitKind::ALL.iter().copied().map(Self::Unit))
    }

    /// The name that files and reports use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Structure(kind) => kind.name(),
            Self::Unit(kind) => kind.name(),
        }
    }

    /// Its number among structures, or among units.
    pub const fn number(self) -> u8 {
        match self {
            Self::Structure(kind) => kind as u8,
            Self::Unit(kind) => kind as u8,
        }
    }

    /// What a builder of this kind means by a number: yards count structures, the rest units.
    pub fn made_by(builder: StructureKind, number: impl TryInto<usize>) -> Option<Self> {
        match builder {
            StructureKind::Yard => StructureKind::from_number(number).map(Self::Structure),
            _ => UnitKind::from_number(number).map(Self::Unit),
        }
    }
}

impl From<StructureKind> for Item {
    fn from(kind: StructureKind) -> Self {
        Self::Structure(kind)
    }
}

impl From<UnitKind> for Item {
    fn from(kind: UnitKind) -> Self {
        Self::Unit(kind)
    }
}

impl std::fmt::Display for Item {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::all().find(|item| item.name() == name).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(|item| format!("`{item}`")).collect();
            let known = known.join(", ");
            de::Error::custom(format!("unknown variant `{name}`, expected one of {known}"))
        })
    }
}
