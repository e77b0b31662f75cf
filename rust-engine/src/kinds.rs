//! The game's closed lists of things, each in the game's own numbering.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Declares an enum whose variants are numbered from 0 and typed by name.
macro_rules! named {
    ($(#[$meta:meta])* $kind:ident { $($(#[$note:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[repr(u8)]
        pub enum $kind {
            $(#[doc = concat!("`", $name, "`.")] $(#[$note])* #[serde(rename = $name)] $variant),+
        }

        impl $kind {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            /// Every name, in order.
            pub const NAMES: &[&str] = &[$($name),+];

            /// The name that files and reports use.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The value with this number.
            pub fn from_number(number: impl TryInto<usize>) -> Option<Self> {
                Self::ALL.get(number.try_into().ok()?).copied()
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use named;

named! {
    /// A side in the war.
    #[derive(Default)]
    House {
        #[default]
        Harkonnen = "harkonnen", Atreides = "atreides", Ordos = "ordos", Fremen = "fremen",
        Sardaukar = "sardaukar", Mercenary = "mercenary",
    }
}

impl House {
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

named! {
    /// A type of unit. Projectiles are units too.
    #[derive(Default)]
    UnitKind {
        #[default]
        Carryall = "carryall", Ornithopter = "ornithopter", Infantry = "infantry",
        Troopers = "troopers", Soldier = "soldier", Trooper = "trooper", Saboteur = "saboteur",
        Launcher = "launcher", Deviator = "deviator", Tank = "tank", SiegeTank = "siege-tank",
        Devastator = "devastator", SonicTank = "sonic-tank", Trike = "trike",
        RaiderTrike = "raider-trike", Quad = "quad", Harvester = "harvester", Mcv = "mcv",
        DeathHand = "death-hand", Rocket = "rocket", TurretRocket = "turret-rocket",
        GasRocket = "gas-rocket", MiniRocket = "mini-rocket", Shell = "shell",
        SonicBlast = "sonic-blast", Sandworm = "sandworm", Frigate = "frigate",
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
    StructureKind {
        #[default]
        Slab = "slab", LargeSlab = "large-slab", Palace = "palace", LightFactory = "light-factory",
        HeavyFactory = "heavy-factory", HighTech = "high-tech", Ix = "ix", Wor = "wor",
        Yard = "yard", Windtrap = "windtrap", Barracks = "barracks", Starport = "starport",
        Refinery = "refinery", RepairFacility = "repair-facility", Wall = "wall",
        Turret = "turret", RocketTurret = "rocket-turret", Silo = "silo", Outpost = "outpost",
    }
}

impl StructureKind {
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether placing this changes the ground and leaves no structure.
    pub const fn becomes_ground(self) -> bool {
        matches!(self, Self::Slab | Self::LargeSlab | Self::Wall)
    }
}

named! {
    /// What a tile counts as.
    Terrain {
        Sand = "sand", PartialRock = "partial-rock", Dune = "dune", PartialDune = "partial-dune",
        Rock = "rock", MostlyRock = "mostly-rock", Mountain = "mountain",
        PartialMountain = "partial-mountain", Spice = "spice", ThickSpice = "thick-spice",
        Slab = "slab", Wall = "wall", Structure = "structure", DestroyedWall = "destroyed-wall",
        Bloom = "bloom",
    }
}

named! {
    /// What a unit has been told to do.
    #[derive(Default)]
    Order {
        #[default]
        Attack = "attack", Move = "move", Retreat = "retreat", Guard = "guard",
        AreaGuard = "area-guard", Harvest = "harvest", Return = "return", Stop = "stop",
        Ambush = "ambush", Sabotage = "sabotage", Die = "die", Hunt = "hunt", Deploy = "deploy",
        Destruct = "destruct",
    }
}

named! {
    /// A type of explosion.
    #[derive(Default)]
    Blast {
        #[default]
        SmallImpact = "small-impact", MediumImpact = "medium-impact", LargeImpact = "large-impact",
        RocketImpact = "rocket-impact", SaboteurDeath = "saboteur-death", Sabotage = "sabotage",
        TankDeath = "tank-death", Gas = "gas", SandBurst = "sand-burst", TankFlames = "tank-flames",
        WheeledDeath = "wheeled-death", DeathHand = "death-hand", Unused = "unused",
        Swallow = "swallow", StructureDeath = "structure-death", Smoke = "smoke",
        OrnithopterCrash = "ornithopter-crash", CarryallCrash = "carryall-crash",
        MiniRocketImpact = "mini-rocket-impact", BloomTremor = "bloom-tremor",
    }
}

named! {
    /// Whether OpenDUNE keeps the DOS game's faults or mends them.
    Mode { Original = "original", Enhanced = "enhanced" }
}

named! {
    /// The game-speed setting.
    Speed {
        Slowest = "slowest", Slow = "slow", Normal = "normal", Fast = "fast", Fastest = "fastest",
    }
}

named! {
    /// How much of the 64 by 64 grid is in play.
    MapSize { Large = "large", Medium = "medium", Small = "small" }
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
}

named! {
    /// What a structure is doing.
    #[derive(Default)]
    Activity { JustBuilt = "just-built", #[default] Idle = "idle", Busy = "busy", Ready = "ready" }
}

impl Activity {
    /// The game's number, which starts at -1.
    pub const fn code(self) -> i32 {
        self as i32 - 1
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
