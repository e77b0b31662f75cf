//! Every public item of the release at 3b7ae64, used in every way that it allowed.

use super::*;
fn capture_assault_damage(attacker_hitpoints: u16, structure_hitpoints: u16) -> u16 { capture::assault_damage(attacker_hitpoints, structure_hitpoints) }

numbered!(open clock::Phase: Units, Structures, Houses);
const _: &[clock::Phase] = clock::Phase::ALL;
const _: &[&str] = clock::Phase::NAMES;
const fn clock_phase_name(it: clock::Phase) -> &'static str { clock::Phase::name(it) }
fn clock_phase_from_number(number: impl TryInto<usize>) -> Option<clock::Phase> { clock::Phase::from_number(number) }
implements!(clock::Phase: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

fn match_clock_until(it: clock::Until) {
    match it {
        clock::Until::Impact => _ = clock::Until::Impact,
        clock::Until::Built(held) => _ = clock::Until::Built(is::<u8>(held)),
        _ => {}
    }
}
implements!(clock::Until: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send +
    Serialize + Sync + Unpin + UnwindSafe);
fn construction_pace(health: u16, computer_in_mission: Option<u8>) -> u16 { construction::pace(health, computer_in_mission) }
fn construction_instalment(cost: u16, build_time: u16, pace: u16) -> Option<u16> { construction::instalment(cost, build_time, pace) }
const fn decay_amount(house: House) -> u16 { decay::amount(house) }
fn explosion_damage_at(blast: Blast, damage: u16, distance: u16) -> Option<u16> { explosion::damage_at(blast, damage, distance) }
const _: u8 = harvest::FULL_LOAD;

fields!(open ini::Note: line: usize, severity: ini::Severity, text: String,
    unknown: Option<(String, &'static [&'static str])>);
implements!(ini::Note: Clone + Debug + Eq + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync +
    Unpin + UnwindSafe);

numbered!(closed ini::Severity: Error, Warning, Unread);
implements!(ini::Severity: Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send +
    Sync + Unpin + UnwindSafe);

fn ini_ini_text_bytes(it: &ini::IniText) -> &[u8] { ini::IniText::bytes(it) }
fn ini_ini_text_value<'a>(it: &'a ini::IniText, section: &str, key: &str) -> Option<&'a [u8]> { ini::IniText::value(it, section, key) }
implements!(ini::IniText: From<Vec<u8>>);
implements!(ini::IniText: TryFrom<Vec<String>>);
implements!(Vec<String>: From<ini::IniText>);
implements!(ini::IniText: Clone + Debug + Default + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send +
    Serialize + Sync + Unpin + UnwindSafe);

numbered!(open observe::Part: Game, DefaultTile, Tile, House, Structure, StructureOrder, Unit, UnitOrder,
    Explosion, Catalogue, StructureTable, UnitTable, HouseTable, TerrainTable, LayoutTable, MapTable,
    Scenario, Pictures, Team, Reinforcement, IniAnswer);
const _: &[observe::Part] = observe::Part::ALL;
const _: &[&str] = observe::Part::NAMES;
const fn observe_part_name(it: observe::Part) -> &'static str { observe::Part::name(it) }
fn observe_part_from_number(number: impl TryInto<usize>) -> Option<observe::Part> { observe::Part::from_number(number) }
const fn observe_part_fields(it: observe::Part) -> &'static [&'static str] { observe::Part::fields(it) }
const fn observe_part_field(it: observe::Part, name: &str) -> Option<u8> { observe::Part::field(it, name) }
implements!(observe::Part: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

const fn observe_field_new(part: observe::Part, index: u16, number: u8) -> observe::Field { observe::Field::new(part, index, number) }
const fn observe_field_from_code(code: u32) -> observe::Field { observe::Field::from_code(code) }
const fn observe_field_code(it: observe::Field) -> u32 { observe::Field::code(it) }
fn observe_field_part(it: observe::Field) -> Option<observe::Part> { observe::Field::part(it) }
const fn observe_field_index(it: observe::Field) -> u16 { observe::Field::index(it) }
const fn observe_field_number(it: observe::Field) -> u8 { observe::Field::number(it) }
fn observe_field_name(it: observe::Field) -> &'static str { observe::Field::name(it) }
implements!(observe::Field: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

fields!(closed observe::Change: field: observe::Field, value: i32);
implements!(observe::Change: From<(observe::Field, i32)>);
implements!((observe::Field, i32): From<observe::Change>);
implements!(observe::Change: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + PartialEq + RefUnwindSafe +
    Send + Serialize + Sync + Unpin + UnwindSafe);

fn match_placement_site(it: placement::Site) {
    match it {
        placement::Site::Refused => _ = placement::Site::Refused,
        placement::Site::Valid => _ = placement::Site::Valid,
        placement::Site::ShortOfSlabs(held) => _ = placement::Site::ShortOfSlabs(is::<u8>(held)),
    }
}
implements!(placement::Site: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin +
    UnwindSafe);
fn placement_starting_hitpoints(kind: StructureKind, full: u16, missing_slabs: u8) -> u16 { placement::starting_hitpoints(kind, full, missing_slabs) }
const fn power_upkeep(power_used: u16) -> Credits { power::upkeep(power_used) }

fields!(open profile::Profile: figures: BTreeMap<Item, FigureOverrides>, notes: Vec<ini::Note>);
const _: &[&str] = profile::Profile::SECTIONS;
fn profile_profile_read(text: &ini::IniText) -> profile::Profile { profile::Profile::read(text) }
implements!(profile::Profile: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);

const fn random_byte_generator_new(seed: u32) -> random::ByteGenerator { random::ByteGenerator::new(seed) }
fn random_byte_generator_byte(it: &mut random::ByteGenerator) -> u8 { random::ByteGenerator::byte(it) }
implements!(random::ByteGenerator: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync +
    Unpin + UnwindSafe);

const fn random_range_generator_new(seed: u16) -> random::RangeGenerator { random::RangeGenerator::new(seed) }
fn random_range_generator_between(it: &mut random::RangeGenerator, one: u16, other: u16) -> u16 { random::RangeGenerator::between(it, one, other) }
implements!(random::RangeGenerator: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync +
    Unpin + UnwindSafe);
fn refining_load_per_step(health: u32) -> u16 { refining::load_per_step(health) }
fn repair_cost_per_tick(mode: Mode, cost: u16, full_hitpoints: u16) -> Option<u16> { repair::cost_per_tick(mode, cost, full_hitpoints) }

numbered!(closed scenario::Arrival: North, East, South, West, Air, Visible, EnemyBase, HomeBase);
const _: &[scenario::Arrival] = scenario::Arrival::ALL;
const _: &[&str] = scenario::Arrival::NAMES;
const fn scenario_arrival_name(it: scenario::Arrival) -> &'static str { scenario::Arrival::name(it) }
fn scenario_arrival_from_number(number: impl TryInto<usize>) -> Option<scenario::Arrival> { scenario::Arrival::from_number(number) }
implements!(scenario::Arrival: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord +
    PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed scenario::Tactic: Normal, Staging, Flee, Kamikaze, Guard);
const _: &[scenario::Tactic] = scenario::Tactic::ALL;
const _: &[&str] = scenario::Tactic::NAMES;
const fn scenario_tactic_name(it: scenario::Tactic) -> &'static str { scenario::Tactic::name(it) }
fn scenario_tactic_from_number(number: impl TryInto<usize>) -> Option<scenario::Tactic> { scenario::Tactic::from_number(number) }
implements!(scenario::Tactic: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord +
    PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed scenario::TeamMovement: Foot, Tracked, Harvester, Wheeled, Winged, Slither);
const _: &[scenario::TeamMovement] = scenario::TeamMovement::ALL;
const _: &[&str] = scenario::TeamMovement::NAMES;
const fn scenario_team_movement_name(it: scenario::TeamMovement) -> &'static str { scenario::TeamMovement::name(it) }
fn scenario_team_movement_from_number(number: impl TryInto<usize>) -> Option<scenario::TeamMovement> { scenario::TeamMovement::from_number(number) }
implements!(scenario::TeamMovement: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash +
    Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);
const _: &[&str] = scenario::SECTIONS;
fn storage_capacity(kind: StructureKind) -> Credits { storage::capacity(kind) }

const fn tech_tree_offers_from_bits(builder: StructureKind, bits: u32) -> tech_tree::Offers { tech_tree::Offers::from_bits(builder, bits) }
fn tech_tree_offers_items(it: tech_tree::Offers) -> impl Iterator<Item = Item> { tech_tree::Offers::items(it) }
implements!(tech_tree::Offers: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin +
    UnwindSafe);

fn match_action(it: Action) {
    match it {
        Action::CheckSite { kind, at } => _ = Action::CheckSite { kind: is::<StructureKind>(kind), at: is::<Tile>(at) },
        Action::Place { kind, house, at } => _ = Action::Place { kind: is::<StructureKind>(kind), house: is::<Option<House>>(house), at: is::<Tile>(at) },
        Action::PlaceReady { structure, at } => _ = Action::PlaceReady { structure: is::<u8>(structure), at: is::<Tile>(at) },
        Action::Offers { structure } => _ = Action::Offers { structure: is::<u8>(structure) },
        Action::PickNext { structure } => _ = Action::PickNext { structure: is::<u8>(structure) },
        Action::Build { structure, item, menu } => _ = Action::Build { structure: is::<u8>(structure), item: is::<Item>(item), menu: is::<bool>(menu) },
        Action::Cancel { structure } => _ = Action::Cancel { structure: is::<u8>(structure) },
        Action::Hold { structure, on } => _ = Action::Hold { structure: is::<u8>(structure), on: is::<bool>(on) },
        Action::Repair { structure, on } => _ = Action::Repair { structure: is::<u8>(structure), on: is::<Option<bool>>(on) },
        Action::Upgrade { structure, on } => _ = Action::Upgrade { structure: is::<u8>(structure), on: is::<Option<bool>>(on) },
        Action::Deploy { structure } => _ = Action::Deploy { structure: is::<u8>(structure) },
        Action::Harvest { unit } => _ = Action::Harvest { unit: is::<u8>(unit) },
        Action::Status { unit } => _ = Action::Status { unit: is::<u8>(unit) },
        Action::Enter { unit, structure } => _ = Action::Enter { unit: is::<u8>(unit), structure: is::<u8>(structure) },
        Action::Refine { structure } => _ = Action::Refine { structure: is::<u8>(structure) },
        Action::Aim { unit, target } => _ = Action::Aim { unit: is::<u8>(unit), target: is::<Target>(target) },
        Action::Fire { unit, target } => _ = Action::Fire { unit: is::<u8>(unit), target: is::<Option<Target>>(target) },
        Action::TurretFire { structure, target } => _ = Action::TurretFire { structure: is::<u8>(structure), target: is::<Target>(target) },
        Action::Launch { kind, house, from, damage, target } => _ = Action::Launch { kind: is::<UnitKind>(kind), house: is::<Option<House>>(house), from: is::<Tile>(from), damage: is::<u16>(damage), target: is::<Target>(target) },
        Action::Explode { kind, at, offset, damage, by } => _ = Action::Explode { kind: is::<Blast>(kind), at: is::<Tile>(at), offset: is::<[i16; 2]>(offset), damage: is::<u16>(damage), by: is::<Option<u8>>(by) },
        Action::Damage { target, damage } => _ = Action::Damage { target: is::<Target>(target), damage: is::<u16>(damage) },
        Action::Die { unit } => _ = Action::Die { unit: is::<u8>(unit) },
        Action::Destroy { structure } => _ = Action::Destroy { structure: is::<u8>(structure) },
        Action::Advance { ticks, frame, phases, until } => _ = Action::Advance { ticks: is::<u32>(ticks), frame: is::<Option<u16>>(frame), phases: is::<Vec<clock::Phase>>(phases), until: is::<Option<clock::Until>>(until) },
        Action::DrawByte {} => _ = Action::DrawByte {},
        Action::DrawRange { min, max } => _ = Action::DrawRange { min: is::<u16>(min), max: is::<u16>(max) },
        Action::ReadTables {} => _ = Action::ReadTables {},
        Action::GenerateTerrain { seed } => _ = Action::GenerateTerrain { seed: is::<u32>(seed) },
        Action::ReadIni { section, key, text } => _ = Action::ReadIni { section: is::<String>(section), key: is::<Option<String>>(key), text: is::<ini::IniText>(text) },
        Action::LoadScenario { unprepared, text } => _ = Action::LoadScenario { unprepared: is::<bool>(unprepared), text: is::<ini::IniText>(text) },
        Action::LoadProfile { text } => _ = Action::LoadProfile { text: is::<ini::IniText>(text) },
        _ => {}
    }
}
const fn action_wait(ticks: u32) -> Action { Action::wait(ticks) }
implements!(Action: Clone + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send + Serialize +
    Sync + Unpin + UnwindSafe);

fn match_reply(it: Reply) {
    match it {
        Reply::Skipped => _ = Reply::Skipped,
        Reply::Done => _ = Reply::Done,
        Reply::Succeeded(held) => _ = Reply::Succeeded(is::<bool>(held)),
        Reply::Site(held) => _ = Reply::Site(is::<placement::Site>(held)),
        Reply::Offers(held) => _ = Reply::Offers(is::<tech_tree::Offers>(held)),
        Reply::Picked(held) => _ = Reply::Picked(is::<Option<Item>>(held)),
        Reply::Number(held) => _ = Reply::Number(is::<u32>(held)),
        Reply::Found(held) => _ = Reply::Found(is::<Option<u32>>(held)),
        _ => {}
    }
}
fn reply_code(it: Reply) -> Option<i32> { Reply::code(it) }
implements!(Reply: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);

fn match_target(it: Target) {
    match it {
        Target::Unit(held) => _ = Target::Unit(is::<u8>(held)),
        Target::Structure(held) => _ = Target::Structure(is::<u8>(held)),
        Target::Tile(held) => _ = Target::Tile(is::<Tile>(held)),
    }
}
implements!(Target: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send +
    Serialize + Sync + Unpin + UnwindSafe);

const fn event_from_code(code: [i32; 6]) -> Event { Event::from_code(code) }
const fn event_code(it: Event) -> [i32; 6] { Event::code(it) }
fn event_message(it: Event) -> Option<Message> { Event::message(it) }
implements!(Event: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + PartialEq + RefUnwindSafe +
    Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(open Message: HarvesterOnItsWay, Load, LoadHarvesting, LoadReturning, LoadAwaitingPickup, Empty,
    EmptyHarvesting, EmptyReturning, EmptyAwaitingPickup, Complete, ReadyToPlace, AwaitingOrders, OutOfMoney,
    Destroyed, CannotBuildMore, ProductionStarted, RepairStopped, RepairStarted, UpgradeStopped,
    UpgradeStarted, SpiceLost, LowPower, LowStorage, LowCredits, SearchForSpice, WormWarning, LittleConcrete);
const _: &[Message] = Message::ALL;
const _: &[&str] = Message::NAMES;
const fn message_name(it: Message) -> &'static str { Message::name(it) }
fn message_from_number(number: impl TryInto<usize>) -> Option<Message> { Message::from_number(number) }
implements!(Message: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

fields!(closed Position: x: u16, y: u16);
const fn position_tile(it: Position) -> Tile { Position::tile(it) }
const fn position_shifted(it: Position, dx: i16, dy: i16) -> Position { Position::shifted(it, dx, dy) }
fn position_distance(it: Position, other: Position) -> u16 { Position::distance(it, other) }
implements!(Position: Clone + Copy + Debug + Default + Eq + Hash + PartialEq + RefUnwindSafe + Send + Sync +
    Unpin + UnwindSafe);

const fn tile_new(x: u8, y: u8) -> Tile { Tile::new(x, y) }
const fn tile_from_index(index: u16) -> Tile { Tile::from_index(index) }
fn tile_all() -> impl Iterator<Item = Tile> { Tile::all() }
const fn tile_index(it: Tile) -> u16 { Tile::index(it) }
const fn tile_x(it: Tile) -> u8 { Tile::x(it) }
const fn tile_y(it: Tile) -> u8 { Tile::y(it) }
const fn tile_centre(it: Tile) -> Position { Tile::centre(it) }
fn tile_beside(it: Tile, dx: i16, dy: i16) -> Option<Tile> { Tile::beside(it, dx, dy) }
implements!(Tile: TryFrom<Vec<i64>>);
implements!([u8; 2]: From<Tile>);
implements!(Tile: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed Activity: JustBuilt, Idle, Busy, Ready);
const _: &[Activity] = Activity::ALL;
const _: &[&str] = Activity::NAMES;
const fn activity_name(it: Activity) -> &'static str { Activity::name(it) }
fn activity_from_number(number: impl TryInto<usize>) -> Option<Activity> { Activity::from_number(number) }
const fn activity_code(it: Activity) -> i32 { Activity::code(it) }
implements!(Activity: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord +
    PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed Blast: SmallImpact, MediumImpact, LargeImpact, RocketImpact, SaboteurDeath, Sabotage,
    TankDeath, Gas, SandBurst, TankFlames, WheeledDeath, DeathHand, Unused, Swallow, StructureDeath, Smoke,
    OrnithopterCrash, CarryallCrash, MiniRocketImpact, BloomTremor);
const _: &[Blast] = Blast::ALL;
const _: &[&str] = Blast::NAMES;
const fn blast_name(it: Blast) -> &'static str { Blast::name(it) }
fn blast_from_number(number: impl TryInto<usize>) -> Option<Blast> { Blast::from_number(number) }
implements!(Blast: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed House: Harkonnen, Atreides, Ordos, Fremen, Sardaukar, Mercenary);
const _: &[House] = House::ALL;
const _: &[&str] = House::NAMES;
const fn house_name(it: House) -> &'static str { House::name(it) }
fn house_from_number(number: impl TryInto<usize>) -> Option<House> { House::from_number(number) }
implements!(House: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

fn match_item(it: Item) {
    match it {
        Item::Structure(held) => _ = Item::Structure(is::<StructureKind>(held)),
        Item::Unit(held) => _ = Item::Unit(is::<UnitKind>(held)),
    }
}
fn item_all() -> impl Iterator<Item = Item> { Item::all() }
const fn item_name(it: Item) -> &'static str { Item::name(it) }
const fn item_number(it: Item) -> u8 { Item::number(it) }
fn item_made_by(builder: StructureKind, number: impl TryInto<usize>) -> Option<Item> { Item::made_by(builder, number) }
fn item_ini_name(it: Item) -> &'static str { Item::ini_name(it) }
implements!(Item: From<StructureKind>);
implements!(Item: From<UnitKind>);
implements!(Item: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed MapSize: Large, Medium, Small);
const _: &[MapSize] = MapSize::ALL;
const _: &[&str] = MapSize::NAMES;
const fn map_size_name(it: MapSize) -> &'static str { MapSize::name(it) }
fn map_size_from_number(number: impl TryInto<usize>) -> Option<MapSize> { MapSize::from_number(number) }
const fn map_size_span(it: MapSize) -> Range<u8> { MapSize::span(it) }
implements!(MapSize: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed Mode: Original, Enhanced);
const _: &[Mode] = Mode::ALL;
const _: &[&str] = Mode::NAMES;
const fn mode_name(it: Mode) -> &'static str { Mode::name(it) }
fn mode_from_number(number: impl TryInto<usize>) -> Option<Mode> { Mode::from_number(number) }
implements!(Mode: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed Order: Attack, Move, Retreat, Guard, AreaGuard, Harvest, Return, Stop, Ambush, Sabotage, Die,
    Hunt, Deploy, Destruct);
const _: &[Order] = Order::ALL;
const _: &[&str] = Order::NAMES;
const fn order_name(it: Order) -> &'static str { Order::name(it) }
fn order_from_number(number: impl TryInto<usize>) -> Option<Order> { Order::from_number(number) }
fn order_ini_name(it: Order) -> &'static str { Order::ini_name(it) }
implements!(Order: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed Speed: Slowest, Slow, Normal, Fast, Fastest);
const _: &[Speed] = Speed::ALL;
const _: &[&str] = Speed::NAMES;
const fn speed_name(it: Speed) -> &'static str { Speed::name(it) }
fn speed_from_number(number: impl TryInto<usize>) -> Option<Speed> { Speed::from_number(number) }
fn speed_scale_delay(it: Speed, normal: u16) -> u16 { Speed::scale_delay(it, normal) }
implements!(Speed: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed StructureKind: Slab, LargeSlab, Palace, LightFactory, HeavyFactory, HighTech, Ix, Wor, Yard,
    Windtrap, Barracks, Starport, Refinery, RepairFacility, Wall, Turret, RocketTurret, Silo, Outpost);
const _: &[StructureKind] = StructureKind::ALL;
const _: &[&str] = StructureKind::NAMES;
const fn structure_kind_name(it: StructureKind) -> &'static str { StructureKind::name(it) }
fn structure_kind_from_number(number: impl TryInto<usize>) -> Option<StructureKind> { StructureKind::from_number(number) }
const fn structure_kind_becomes_ground(it: StructureKind) -> bool { StructureKind::becomes_ground(it) }
fn structure_kind_size(it: StructureKind) -> (u8, u8) { StructureKind::size(it) }
implements!(StructureKind: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord +
    PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed Terrain: Sand, PartialRock, Dune, PartialDune, Rock, MostlyRock, Mountain, PartialMountain,
    Spice, ThickSpice, Slab, Wall, Structure, DestroyedWall, Bloom);
const _: &[Terrain] = Terrain::ALL;
const _: &[&str] = Terrain::NAMES;
const fn terrain_name(it: Terrain) -> &'static str { Terrain::name(it) }
fn terrain_from_number(number: impl TryInto<usize>) -> Option<Terrain> { Terrain::from_number(number) }
implements!(Terrain: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(closed UnitKind: Carryall, Ornithopter, Infantry, Troopers, Soldier, Trooper, Saboteur, Launcher,
    Deviator, Tank, SiegeTank, Devastator, SonicTank, Trike, RaiderTrike, Quad, Harvester, Mcv, DeathHand,
    Rocket, TurretRocket, GasRocket, MiniRocket, Shell, SonicBlast, Sandworm, Frigate);
const _: &[UnitKind] = UnitKind::ALL;
const _: &[&str] = UnitKind::NAMES;
const fn unit_kind_name(it: UnitKind) -> &'static str { UnitKind::name(it) }
fn unit_kind_from_number(number: impl TryInto<usize>) -> Option<UnitKind> { UnitKind::from_number(number) }
fn unit_kind_is_projectile(it: UnitKind) -> bool { UnitKind::is_projectile(it) }
fn unit_kind_flies(it: UnitKind) -> bool { UnitKind::flies(it) }
fn unit_kind_can_stand_on(it: UnitKind, terrain: Terrain) -> bool { UnitKind::can_stand_on(it, terrain) }
implements!(UnitKind: Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Hash + Ord +
    PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

numbered!(open Refusal: FootprintOffGrid, WallOnEdge, SpillAtTopEdge, ZeroFigure, UpgradePastTable,
    EndlessSearch, SharedTile, FreedTwice, UnitInYard, PalaceOrder, StarportOrder, LongText, NoHuman,
    MapScale, TileOffGrid, BadTileRow, IdPastPool, HealthOverflow, ReinforcementPastList, ReinforcementDue,
    ShortRow, FarSight);
const _: &[Refusal] = Refusal::ALL;
const _: &[&str] = Refusal::NAMES;
const fn refusal_name(it: Refusal) -> &'static str { Refusal::name(it) }
fn refusal_from_number(number: impl TryInto<usize>) -> Option<Refusal> { Refusal::from_number(number) }
const fn refusal_reason(it: Refusal) -> &'static str { Refusal::reason(it) }
const fn refusal_c_line(it: Refusal) -> &'static str { Refusal::c_line(it) }
implements!(Refusal: Clone + Copy + Debug + DeserializeOwned + Display + Eq + Error + Hash + Ord + PartialEq +
    PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe);

fields!(open FigureOverrides: cost: Option<u16>, build_time: Option<u16>, hitpoints: Option<u16>,
    sight: Option<u8>, first_mission: Option<u16>, build_priority: Option<u16>, target_priority: Option<u16>,
    sort_priority: Option<u8>, range: Option<u16>, damage: Option<u16>, fire_delay: Option<u16>,
    speed: Option<u16>);
fn figure_overrides_new() -> FigureOverrides { FigureOverrides::new() }
fn figure_overrides_or(it: &FigureOverrides, other: &FigureOverrides) -> FigureOverrides { FigureOverrides::or(it, other) }
implements!(FigureOverrides: Clone + Debug + Default + DeserializeOwned + Eq + PartialEq + RefUnwindSafe +
    Send + Serialize + Sync + Unpin + UnwindSafe);

fields!(open HouseSetup: name: House, credits: u16, unit_cap: Option<u16>, ai_active: Option<bool>,
    radar: bool, was_attacked: bool, alarms: u16, harvesters_due: u16, lost: Vec<LostStructure>);
fn house_setup_new(name: House) -> HouseSetup { HouseSetup::new(name) }
implements!(HouseSetup: Clone + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send + Serialize +
    Sync + Unpin + UnwindSafe);

fields!(open LostStructure: kind: StructureKind, at: Tile);
fn lost_structure_new(kind: StructureKind, at: Tile) -> LostStructure { LostStructure::new(kind, at) }
implements!(LostStructure: Clone + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send +
    Serialize + Sync + Unpin + UnwindSafe);

fields!(open Scores: score: u16, harvested_allied: u16, harvested_enemy: u16);
fn scores_new() -> Scores { Scores::new() }
implements!(Scores: Clone + Debug + Default + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send +
    Serialize + Sync + Unpin + UnwindSafe);

fields!(open Setup: mode: Option<Mode>, player: Option<House>, mission: Option<u8>,
    scenario_number: Option<u8>, speed: Option<Speed>, map_size: Option<MapSize>, ground: Option<Terrain>,
    fog: bool, camera: Tile, seed: u32, range_seed: u16, elapsed: Option<u16>, allowance: u16, scores: Scores,
    stock: BTreeMap<UnitKind, i8>, figures: BTreeMap<Item, FigureOverrides>, houses: Vec<HouseSetup>,
    tiles: Vec<TileSetup>, structures: Vec<StructureSetup>, units: Vec<UnitSetup>);
fn setup_new() -> Setup { Setup::new() }
const _: u16 = Setup::UNIT_CAP;
const _: usize = Setup::MOST_TILES;
fn setup_mode(it: &Setup) -> Mode { Setup::mode(it) }
fn setup_player(it: &Setup) -> House { Setup::player(it) }
fn setup_mission(it: &Setup) -> u8 { Setup::mission(it) }
fn setup_speed(it: &Setup) -> Speed { Setup::speed(it) }
fn setup_map_size(it: &Setup) -> MapSize { Setup::map_size(it) }
fn setup_ground(it: &Setup) -> Terrain { Setup::ground(it) }
fn setup_figures_of(it: &Setup, item: impl Into<Item>) -> Figures { Setup::figures_of(it, item) }
fn setup_house(it: &mut Setup, name: House) -> &mut HouseSetup { Setup::house(it, name) }
fn setup_add_tile(it: &mut Setup, ground: Terrain, at: Tile) -> &mut TileSetup { Setup::add_tile(it, ground, at) }
fn setup_add_structure(it: &mut Setup, kind: StructureKind, house: House, at: Tile) -> &mut StructureSetup { Setup::add_structure(it, kind, house, at) }
fn setup_add_unit(it: &mut Setup, kind: UnitKind, house: House, at: Tile) -> &mut UnitSetup { Setup::add_unit(it, kind, house, at) }
fn setup_add_docked(it: &mut Setup, kind: UnitKind, house: House, structure: u8) -> &mut UnitSetup { Setup::add_docked(it, kind, house, structure) }
implements!(Setup: Clone + Debug + Default + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send +
    Serialize + Sync + Unpin + UnwindSafe);

fields!(open SetupError: path: String, reason: String);
implements!(SetupError: Clone + Debug + Display + Eq + Error + PartialEq + RefUnwindSafe + Send + Sync +
    Unpin + UnwindSafe);

fields!(open StructureSetup: kind: StructureKind, at: Tile, house: Option<House>, hitpoints: Option<u16>,
    builder: Option<House>, activity: Activity, upgrade_level: Option<u8>, upgrade_left: Option<u8>,
    countdown: u16, decays: bool, repairing: bool, upgrading: bool, on_hold: bool);
fn structure_setup_new(kind: StructureKind, at: Tile) -> StructureSetup { StructureSetup::new(kind, at) }
implements!(StructureSetup: Clone + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send +
    Serialize + Sync + Unpin + UnwindSafe);

fields!(open TileSetup: at: Tile, ground: Terrain, size: Option<[u8; 2]>, owner: Option<House>,
    fog: Option<bool>, sprite: Option<u16>);
fn tile_setup_new(at: Tile, ground: Terrain) -> TileSetup { TileSetup::new(at, ground) }
fn tile_setup_tiles(it: &TileSetup) -> impl Iterator<Item = Tile> + use<> { TileSetup::tiles(it) }
implements!(TileSetup: Clone + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send + Serialize +
    Sync + Unpin + UnwindSafe);

fields!(open UnitSetup: kind: UnitKind, at: Option<Tile>, offset: [i16; 2], inside: Option<u8>,
    house: Option<House>, hitpoints: Option<u16>, load: u8, facing: u8, order: Option<Order>,
    target: Option<Target>, move_target: Option<Target>, destination: Option<Tile>, booking: Option<Target>,
    reload: u16, second_shot_due: bool, deviation: u8, deviated_to: Option<House>, from_scenario: bool);
fn unit_setup_new(kind: UnitKind) -> UnitSetup { UnitSetup::new(kind) }
implements!(UnitSetup: Clone + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send + Serialize +
    Sync + Unpin + UnwindSafe);

fn make_credits(it: Credits) -> Credits { Credits(is::<u16>(it.0)) }
implements!(Credits: Clone + Copy + Debug + Default + Eq + Hash + Ord + PartialEq + PartialOrd +
    RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);

fields!(open Sprites: ground: u16, base: u16, overlay: u8);
const fn sprites_of(terrain: Terrain, fog: bool) -> Sprites { Sprites::of(terrain, fog) }
fn sprites_terrain(ground: u16, overlay: u8) -> Terrain { Sprites::terrain(ground, overlay) }
implements!(Sprites: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);

fields!(open Figures: cost: u16, build_time: u16, hitpoints: u16, sight: u16, first_mission: u16,
    build_priority: u16, target_priority: u16, sort_priority: u8, range: u16, damage: u16, fire_delay: u16,
    speed: u16);
fn figures_of(item: impl Into<Item>) -> Figures { Figures::of(item) }
implements!(Figures: Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);

fn world_apply(it: &mut World, action: &Action) -> Result<Reply, Refusal> { World::apply(it, action) }
fn world_new(setup: &Setup) -> Result<World, SetupError> { World::new(setup) }
fn world_credits(it: &World, house: House) -> Credits { World::credits(it, house) }
fn world_terrain(it: &World, tile: Tile) -> Terrain { World::terrain(it, tile) }
fn world_structure_hitpoints(it: &World, number: u8) -> Option<u16> { World::structure_hitpoints(it, number) }
fn world_structure_owner(it: &World, number: u8) -> Option<House> { World::structure_owner(it, number) }
fn world_unit_hitpoints(it: &World, number: u8) -> Option<u16> { World::unit_hitpoints(it, number) }
fn world_unit_load(it: &World, number: u8) -> Option<u8> { World::unit_load(it, number) }
fn world_unit_position(it: &World, number: u8) -> Option<Position> { World::unit_position(it, number) }
fn world_take_events(it: &mut World) -> Vec<Event> { World::take_events(it) }
fn world_collect_changes(it: &mut World, out: &mut Vec<observe::Change>) { World::collect_changes(it, out) }
fn world_random_fingerprint(it: &World) -> [u32; 2] { World::random_fingerprint(it) }
fn world_review_scenario(it: &World, text: &ini::IniText) -> Vec<ini::Note> { World::review_scenario(it, text) }
implements!(World: Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe);

#[cfg(feature = "schemars")]
mod with_schemars {
    use super::*;

    implements!(clock::Phase: schemars::JsonSchema);
    implements!(clock::Until: schemars::JsonSchema);
    implements!(ini::IniText: schemars::JsonSchema);
    implements!(observe::Part: schemars::JsonSchema);
    implements!(scenario::Arrival: schemars::JsonSchema);
    implements!(scenario::Tactic: schemars::JsonSchema);
    implements!(scenario::TeamMovement: schemars::JsonSchema);
    implements!(Action: schemars::JsonSchema);
    implements!(Target: schemars::JsonSchema);
    implements!(Message: schemars::JsonSchema);
    implements!(Tile: schemars::JsonSchema);
    implements!(Activity: schemars::JsonSchema);
    implements!(Blast: schemars::JsonSchema);
    implements!(House: schemars::JsonSchema);
    implements!(Item: schemars::JsonSchema);
    implements!(MapSize: schemars::JsonSchema);
    implements!(Mode: schemars::JsonSchema);
    implements!(Order: schemars::JsonSchema);
    implements!(Speed: schemars::JsonSchema);
    implements!(StructureKind: schemars::JsonSchema);
    implements!(Terrain: schemars::JsonSchema);
    implements!(UnitKind: schemars::JsonSchema);
    implements!(Refusal: schemars::JsonSchema);
    implements!(FigureOverrides: schemars::JsonSchema);
    implements!(HouseSetup: schemars::JsonSchema);
    implements!(LostStructure: schemars::JsonSchema);
    implements!(Scores: schemars::JsonSchema);
    implements!(Setup: schemars::JsonSchema);
    implements!(StructureSetup: schemars::JsonSchema);
    implements!(TileSetup: schemars::JsonSchema);
    implements!(UnitSetup: schemars::JsonSchema);
}
