//! A sparse description of a world, as people type it. Every field has a default.

mod assemble;
mod fields;
mod scripts;

pub use scripts::{GameData, Programs, ScreenFiles, Scripts, Source};

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::action::Target;
use crate::basics::{
    Activity, House, Item, MapSize, Mode, Order, PictureGroup, Position, Speed, StructureKind,
    Tactic, TeamMovement, Terrain, Tile, UnitKind, sparse,
};
use crate::schema::FieldValue;
use crate::tables::{FigureOverrides, Figures};

sparse! {
    /// The world that a case starts from.
    #[derive(Default)]
    Setup {
        ;
        /// Enhanced unless given.
        mode: Option<Mode>,
        /// The human's house, Atreides unless given. The computer plays the rest.
        player: Option<House>,
        /// From 1, the default, to 9.
        mission: Option<u8>,
        /// The number of the scenario file, which picks a warning. The mission unless given.
        scenario_number: Option<u8>,
        /// Normal unless given.
        speed: Option<Speed>,
        /// Large unless given, with tiles 1 to 62 in play. Medium has 16 to 47, and small 21 to 41.
        map_size: Option<MapSize>,
        /// What unlisted tiles are. Rock unless given.
        ground: Option<Terrain>,
        /// Whether unlisted tiles are under fog.
        fog: bool,
        /// The top left tile on screen.
        camera: Tile,
        /// The seed of the byte generator.
        seed: u32,
        /// The seed of the range generator.
        range_seed: u16,
        /// Ticks since every timer last fired. Unless given, all fire on the first tick, decay and upkeep too.
        elapsed: Option<u16>,
        /// The credits that the player may keep without storage. Any more are lost on the first tick,
        /// so give this, or a refinery or silo, with a house's `credits`.
        allowance: u16,
        /// The mission's tallies so far.
        scores: Scores,
        /// The starport's stock, where -1 is sold out.
        stock: BTreeMap<UnitKind, i8>,
        /// A mod's figures, by type.
        figures: BTreeMap<Item, FigureOverrides>,
        /// Houses that differ from the default. All six take part.
        houses: Vec<HouseSetup>,
        /// Tiles that differ from the default. Later ones cover earlier ones.
        tiles: Vec<TileSetup>,
        /// Structures, which actions number from 0.
        structures: Vec<StructureSetup>,
        /// Units, which actions number from 0.
        units: Vec<UnitSetup>,
        /// Teams, which actions number from 0.
        teams: Vec<TeamSetup>,
        /// Whether the game's own main loop runs each whole frame, with its interface. Clicks need it,
        /// and a case that has any gets it unasked.
        main_loop: bool,
        /// Whether that runs in real time: two passes to a tick, with the game's stalls, mouse and keys.
        real_time: bool,
        /// Whether OpenDUNE then also draws its screen, and shows its texts. What it tells the player is not compared.
        screen: bool,
        /// Whether the option for music is switched off, in real time.
        music_off: bool,
        /// Likewise for sounds.
        sounds_off: bool,
        /// Whether the option is on by which resting at an edge scrolls the view.
        auto_scroll: bool,
        /// Whether the machine has no device for voices.
        no_voices: bool,
        /// Whether it has one for music.
        midi: bool,
        /// Whether the main loop's hints are switched off.
        hints_off: bool,
        /// The code of the key that closes each message, which a script is told. A left click's, 0xC6, unless given.
        message_key: Option<u8>,
        /// `idle` unless given. Or `stand-in`, or a program each for `units`, `structures` and `teams`.
        scripts: Scripts,
        /// The user's own files, for [`Scripts::Data`]. They are never written with a setup.
        #[serde(skip)]
        data: Option<GameData>,
        /// Picture numbers, as an `ICON.MAP` gives them. A list is continued by counting up, and a group
        /// with none keeps our made-up numbers.
        pictures: BTreeMap<PictureGroup, Vec<u16>>,
        /// Starting values of the game's other settable fields, by name.
        fields: BTreeMap<String, FieldValue>,
    }
}

sparse! {
    /// The tallies shown after a mission.
    #[derive(Default)]
    Scores {
        ;
        /// The score. One below 0 may be typed as such, and is held as its 16 bits.
        #[serde(deserialize_with = "signed_or_unsigned")]
        score: u16,
        /// Credits refined by the player's side.
        harvested_allied: u16,
        /// Credits refined by the other side.
        harvested_enemy: u16,
    }
}

sparse! {
    /// A house's money, limits and alarms.
    HouseSetup {
        /// Which house.
        name: House,
        ;
        /// Its money.
        credits: u16,
        /// How many ground units it may have. 25 unless given.
        unit_cap: Option<u16>,
        /// Whether its computer is awake. Unless given, it is once an enemy has been sighted.
        ai_active: Option<bool>,
        /// Whether its radar is on.
        radar: bool,
        /// Whether its base has been hit before.
        was_attacked: bool,
        /// House ticks until each of its three warnings may be given again.
        alarms: u16,
        /// Free harvesters that it is still owed.
        harvesters_due: u16,
        /// Its rebuild list, of at most five.
        lost: Vec<LostStructure>,
        /// Starting values of its other settable fields, by name.
        fields: BTreeMap<String, FieldValue>,
    }
}

sparse! {
    /// An entry of a rebuild list.
    LostStructure {
        /// What stood there. A `slab` leaves the entry empty.
        kind: StructureKind,
        /// Its top left tile.
        at: Tile,
        ;
    }
}

sparse! {
    /// A tile, or a rectangle of like tiles.
    TileSetup {
        /// The top left tile.
        at: Tile,
        /// What they are.
        ground: Terrain,
        ;
        /// Width and height, 1 by 1 unless given.
        size: Option<[u8; 2]>,
        /// Who owns a slab or wall. The player unless given.
        owner: Option<House>,
        /// Whether they are under fog. As the rest of the map unless given.
        fog: Option<bool>,
        /// A picture number below 512, in place of the ground's usual one.
        sprite: Option<u16>,
    }
}

impl TileSetup {
    /// The tiles that it covers, as far as they are on the grid.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let ([width, height], at) = (self.size.unwrap_or([1, 1]), self.at);
        let row = move |dy: u8| (0..width).filter_map(move |dx| at.beside(dx.into(), dy.into()));
        (0..height).flat_map(row)
    }
}

sparse! {
    /// A standing structure. As in a scenario, it needs no firm ground and no neighbour.
    StructureSetup {
        /// Its type. Slabs and walls are tiles.
        kind: StructureKind,
        /// Its top left tile.
        at: Tile,
        ;
        /// Its owner, the player unless given.
        house: Option<House>,
        /// Full unless given.
        hitpoints: Option<u16>,
        /// Who built it, if it was captured.
        builder: Option<House>,
        /// Idle unless given.
        activity: Activity,
        /// From 0 to 3. Unless given, the player's is new and a computer's fully upgraded.
        upgrade_level: Option<u8>,
        /// The percentage of the next upgrade still to do, or 0 if there is none.
        upgrade_left: Option<u8>,
        /// What is left of a palace's wait or of a repair facility's job.
        countdown: u16,
        /// Whether it is marked for decay.
        decays: bool,
        /// Whether it is being repaired.
        repairing: bool,
        /// Whether it is being upgraded.
        upgrading: bool,
        /// Whether its work is on hold.
        on_hold: bool,
        /// Starting values of its other settable fields, by name.
        fields: BTreeMap<String, FieldValue>,
    }
}

sparse! {
    /// A unit, on the map or inside a structure.
    UnitSetup {
        /// Its type.
        kind: UnitKind,
        ;
        /// Its tile. Give this, `inside` or `aboard`.
        at: Option<Tile>,
        /// How far east and south of the tile's middle it is, in 1/256ths of a tile.
        offset: [i16; 2],
        /// The number of the structure that holds it.
        inside: Option<u8>,
        /// The number of the unit that carries it, which is listed earlier.
        aboard: Option<u8>,
        /// Its owner, the player unless given.
        house: Option<House>,
        /// Full unless given.
        hitpoints: Option<u16>,
        /// A harvester's spice, or how many more units a sandworm eats.
        load: u8,
        /// In 256ths of a turn clockwise from north.
        facing: u8,
        /// Its type's usual order unless given.
        order: Option<Order>,
        /// What it attacks.
        target: Option<Target>,
        /// What it is going to.
        move_target: Option<Target>,
        /// The tile that it is half-way to. New orders wait until it arrives.
        destination: Option<Tile>,
        /// The unit or structure that it has a booking with, such as the carryall that it awaits.
        booking: Option<Target>,
        /// Movement ticks until it may fire.
        reload: u16,
        /// Whether it has fired the first of two shots.
        second_shot_due: bool,
        /// How long it stays turned by gas; 120 when fresh.
        deviation: u8,
        /// Who turned it. Ordos unless given.
        deviated_to: Option<House>,
        /// Whether a scenario placed it.
        from_scenario: bool,
        /// The number of the team that it is in.
        team: Option<u8>,
        /// Starting values of its other settable fields, by name.
        fields: BTreeMap<String, FieldValue>,
    }
}

sparse! {
    /// A computer's team. It acts only while its house's computer is awake.
    TeamSetup {
        /// Whose it is.
        house: House,
        ;
        /// Which of the teams' scripts it runs. Normal unless given.
        tactic: Tactic,
        /// The sort of unit that it recruits. Foot unless given.
        movement: TeamMovement,
        /// How many members it should have before it sets out.
        fewest: u16,
        /// How many it recruits.
        most: u16,
        /// What it attacks.
        target: Option<Target>,
        /// Starting values of its other settable fields, by name.
        fields: BTreeMap<String, FieldValue>,
    }
}

impl UnitSetup {
    /// Where it is, unless it is inside a structure or a carrier.
    pub fn position(&self) -> Option<Position> {
        self.at.map(|at| at.centre().shifted(self.offset[0], self.offset[1]))
    }
}

impl Setup {
    /// The unit cap of a house that states none.
    pub const UNIT_CAP: u16 = 25;
    /// The most entries in [`tiles`](Self::tiles).
    pub const MOST_TILES: usize = 4096;

    /// The mode, with its default.
    pub fn mode(&self) -> Mode {
        self.mode.unwrap_or(Mode::Enhanced)
    }

    /// The player, with its default.
    pub fn player(&self) -> House {
        self.player.unwrap_or(House::Atreides)
    }

    /// The mission, with its default.
    pub fn mission(&self) -> u8 {
        self.mission.unwrap_or(1)
    }

    /// The game speed, with its default.
    pub fn speed(&self) -> Speed {
        self.speed.unwrap_or(Speed::Normal)
    }

    /// The map size, with its default.
    pub fn map_size(&self) -> MapSize {
        self.map_size.unwrap_or(MapSize::Large)
    }

    /// The terrain of unlisted tiles, with its default.
    pub fn ground(&self) -> Terrain {
        self.ground.unwrap_or(Terrain::Rock)
    }

    /// The code of the key that closes each message, with its default.
    pub fn message_key(&self) -> u8 {
        const LEFT_CLICK: u8 = 0xC6;
        self.message_key.unwrap_or(LEFT_CLICK)
    }

    /// A type's figures, with this world's overrides.
    pub fn figures_of(&self, item: impl Into<Item>) -> Figures {
        let item = item.into();
        let built_in = Figures::of(item);
        self.figures.get(&item).map_or(built_in, |overrides| overrides.over(built_in))
    }

    /// The order that a unit's script is told of as it starts. Idle scripts are told of none, as saved cases rely on that.
    #[doc(hidden)]
    pub fn first_task(&self, unit: &UnitSetup) -> Option<Order> {
        unit.order.filter(|_| self.scripts != Scripts::Idle)
    }

    /// Whether a unit takes its tile from a sandworm listed before it, which then lies below it.
    #[doc(hidden)]
    pub fn displaces_worm(&self, number: usize) -> bool {
        let tile = |unit: &UnitSetup| unit.position().map(Position::tile);
        let (unit, is_worm) = (&self.units[number], |it: &UnitSetup| it.kind == UnitKind::Sandworm);
        !unit.kind.flies()
            && !is_worm(unit)
            && tile(unit).is_some()
            && self.units[..number].iter().any(|other| is_worm(other) && tile(other) == tile(unit))
    }

    /// A house's entry, added if it has none.
    pub fn house(&mut self, name: House) -> &mut HouseSetup {
        let listed = self.houses.iter().position(|house| house.name == name);
        match listed {
            Some(place) => &mut self.houses[place],
            None => push(&mut self.houses, HouseSetup::new(name)),
        }
    }

    /// Lists a tile.
    pub fn add_tile(&mut self, ground: Terrain, at: Tile) -> &mut TileSetup {
        push(&mut self.tiles, TileSetup::new(at, ground))
    }

    /// Lists a structure.
    pub fn add_structure(
        &mut self,
        kind: StructureKind,
        house: House,
        at: Tile,
    ) -> &mut StructureSetup {
        let structure = StructureSetup { house: Some(house), ..StructureSetup::new(kind, at) };
        push(&mut self.structures, structure)
    }

    /// Lists a unit on a tile.
    pub fn add_unit(&mut self, kind: UnitKind, house: House, at: Tile) -> &mut UnitSetup {
        push(
            &mut self.units,
            UnitSetup { house: Some(house), at: Some(at), ..UnitSetup::new(kind) },
        )
    }

    /// Lists a unit inside the structure with this number.
    pub fn add_docked(&mut self, kind: UnitKind, house: House, structure: u8) -> &mut UnitSetup {
        let unit =
            UnitSetup { house: Some(house), inside: Some(structure), ..UnitSetup::new(kind) };
        push(&mut self.units, unit)
    }
}

fn signed_or_unsigned<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    match i64::deserialize(deserializer)? {
        score @ -32_768..=65_535 => Ok(score as u16),
        _ => Err(serde::de::Error::custom("expected a whole number from -32768 to 65535")),
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> &mut T {
    let place = list.len();
    list.push(item);
    &mut list[place]
}

/// Why a [`Setup`] describes no world.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetupError {
    /// The field at fault, as in `units.2.at`.
    pub path: String,
    /// What is wrong with it.
    pub reason: String,
}

impl std::fmt::Display for SetupError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.path, self.reason)
    }
}

impl std::error::Error for SetupError {}
