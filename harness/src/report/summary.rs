//! What the game reads from a file, for a person and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use dune_core::cases::{Mod, Roster, Standing, State, field, table_record};
use dune_core::support::text::counted;
use dune_engine::observe::Part;
use dune_engine::scenario::{Arrival, Tactic, TeamMovement};
use dune_engine::{Figures, House, Item, MapSize, Setup, StructureKind, Terrain, Tile, UnitKind};
use serde::Serialize;

/// A mod's figures that are not the defaults.
#[derive(Serialize)]
pub struct ProfileSummary(Vec<Changed>);

#[derive(Serialize)]
struct Changed {
    item: &'static str,
    figure: &'static str,
    default: u16,
    value: u16,
}

impl ProfileSummary {
    pub fn of(figures: &Mod) -> Self {
        let mut modded = Setup::default();
        modded.figures = figures.clone();
        let modded = |item| named(modded.figures_of(item)).map(|(_, value)| value);
        Self::comparing(&Setup::default(), modded)
    }

    /// From a state in which the tables have been listed, against the world that a case starts with.
    pub fn of_tables(start: &Setup, state: &State) -> Self {
        Self::comparing(start, |item| {
            let (part, index) = table_record(item);
            let read = |number| state.get((part, number), index) as u16;
            named(Figures::of(item)).map(|(name, _)| part.field(name).map_or(0, read))
        })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn comparing(start: &Setup, values_of: impl Fn(Item) -> [u16; 12]) -> Self {
        let changes = Item::all().flat_map(|item| {
            let pairs = named(start.figures_of(item)).into_iter().zip(values_of(item));
            pairs.filter(|((_, old), new)| old != new).map(move |((figure, default), value)| {
                Changed { item: item.name(), figure, default, value }
            })
        });
        Self(changes.collect())
    }
}

fn named(figures: Figures) -> [(&'static str, u16); 12] {
    macro_rules! each {
        ($($name:ident)+) => { [$((stringify!($name), u16::from(figures.$name))),+] };
    }
    each!(cost build_time hitpoints sight first_mission build_priority target_priority
        sort_priority range damage fire_delay speed)
}

impl fmt::Display for ProfileSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "A profile that changes {}.", counted(self.0.len(), "figure"))?;
        self.0.iter().try_for_each(|Changed { item, figure, default, value }| {
            writeln!(f, "  {item:16} {:16} {default:5} → {value}", figure.replace('_', " "))
        })
    }
}

#[derive(Serialize)]
pub struct ScenarioSummary {
    seed: u32,
    map_size: Option<MapSize>,
    win_flags: i32,
    lose_flags: i32,
    time_out: i32,
    spice_tiles: usize,
    blooms: usize,
    houses: Vec<HouseSummary>,
    starport: BTreeMap<UnitKind, i32>,
}

#[derive(Serialize)]
struct HouseSummary {
    name: House,
    /// `player`, `human`, `computer`, or `absent` for one that only owns things.
    role: &'static str,
    credits: i32,
    quota: i32,
    unit_cap: i32,
    structures: Vec<Standing<StructureKind>>,
    slabs: usize,
    walls: usize,
    units: Vec<Standing<UnitKind>>,
    teams: Vec<Team>,
    reinforcements: Vec<Reinforcement>,
}

#[derive(Serialize)]
struct Team {
    tactic: Tactic,
    movement: TeamMovement,
    fewest: i32,
    most: i32,
}

#[derive(Serialize)]
struct Reinforcement {
    kind: UnitKind,
    arrival: Arrival,
    minutes: i32,
    repeats: bool,
}

/// Teams and reinforcements each have this many slots.
const SLOTS: u16 = 16;

impl ScenarioSummary {
    /// Who plays, and with how much on the map.
    pub fn in_brief(&self) -> String {
        let player = self.houses.iter().find(|side| side.role == "player");
        let structures = self.houses.iter().map(|side| side.structures.len()).sum();
        let units = counted(self.houses.iter().map(|side| side.units.len()).sum(), "unit");
        let player = player.map_or("nobody", |side| side.name.name());
        format!("as {player}, {}, {units}", counted(structures, "structure"))
    }

    pub fn of(state: &State) -> Self {
        let roster = Roster::of(state);
        let count = |wanted: &[Terrain]| {
            Tile::all().filter(|&tile| wanted.contains(&state.ground(tile))).count()
        };
        let stock = |&kind: &UnitKind| (kind, state.stock(kind));
        let sides = House::ALL.iter().map(|&house| HouseSummary::of(state, &roster, house));
        Self {
            seed: state.get(field!(Scenario, seed), 0) as u32,
            map_size: MapSize::from_number(state.get(field!(Game, map_size), 0)),
            win_flags: state.get(field!(Scenario, win_flags), 0),
            lose_flags: state.get(field!(Scenario, lose_flags), 0),
            time_out: state.get(field!(Scenario, time_out), 0),
            spice_tiles: count(&[Terrain::Spice, Terrain::ThickSpice]),
            blooms: count(&[Terrain::Bloom]),
            houses: sides.filter(|it| it.role != "absent" || !it.lists().is_empty()).collect(),
            starport: UnitKind::ALL.iter().map(stock).filter(|&(_, stock)| stock != 0).collect(),
        }
    }
}

impl HouseSummary {
    fn of(state: &State, roster: &Roster, name: House) -> Self {
        let get = |field| state.get(field, name as u16);
        let owns = |field: (Part, u8), index| state.get(field, index) == name as i32;
        let laid = |ground| {
            let own = Tile::all().filter(|tile| owns(field!(Tile, owner), tile.index()));
            own.filter(|&tile| state.ground(tile) == ground).count()
        };
        let team = |slot| {
            let get = |field| state.get(field, slot);
            (get(field!(Team, used)) == 1 && owns(field!(Team, owner), slot)).then_some(Team {
                tactic: Tactic::from_number(get(field!(Team, tactic)))?,
                movement: TeamMovement::from_number(get(field!(Team, movement)))?,
                fewest: get(field!(Team, fewest)),
                most: get(field!(Team, most)),
            })
        };
        let reinforcement = |slot| {
            let get = |field| state.get(field, slot);
            let unit = get(field!(Reinforcement, unit)) as u16;
            let is_due = unit != u16::MAX && get(field!(Reinforcement, time_left)) > 0;
            (is_due && owns(field!(Unit, owner), unit)).then_some(Reinforcement {
                kind: state.unit_kind(unit)?,
                arrival: Arrival::from_number(get(field!(Reinforcement, arrival)))?,
                minutes: get(field!(Reinforcement, period)) / 6,
                repeats: get(field!(Reinforcement, repeats)) == 1,
            })
        };
        Self {
            name,
            role: match (get(field!(House, present)), get(field!(House, human))) {
                _ if name == roster.player => "player",
                (0, _) => "absent",
                (_, 0) => "computer",
                _ => "human",
            },
            credits: get(field!(House, credits)),
            quota: get(field!(House, quota)),
            unit_cap: get(field!(House, unit_cap)),
            structures: roster.structures.iter().copied().filter(|one| one.owner == name).collect(),
            slabs: laid(Terrain::Slab),
            walls: laid(Terrain::Wall),
            units: roster.units.iter().copied().filter(|one| one.owner == name).collect(),
            teams: (0..SLOTS).filter_map(team).collect(),
            reinforcements: (0..SLOTS).filter_map(reinforcement).collect(),
        }
    }

    /// Each heading that has something under it.
    fn lists(&self) -> Vec<(&'static str, Vec<String>)> {
        let paving = [("slab", self.slabs), ("wall", self.walls)];
        let paving = paving.into_iter().flat_map(|(name, count)| vec![name.to_owned(); count]);
        let base = self.structures.iter().map(|one| one.kind.to_string()).chain(paving);
        let team = |team: &Team| {
            format!("{} team of {} to {} {}", team.tactic, team.fewest, team.most, team.movement)
        };
        let arrival = |coming: &Reinforcement| {
            let when = if coming.repeats { "every" } else { "after" };
            format!("{} at {} {when} {} min", coming.kind, coming.arrival, coming.minutes)
        };
        let lists = [
            ("base", tallied(base)),
            ("forces", tallied(self.units.iter().map(|one| one.kind.to_string()))),
            ("teams", tallied(self.teams.iter().map(team))),
            ("reinforcements", tallied(self.reinforcements.iter().map(arrival))),
        ];
        lists.into_iter().filter(|(_, items)| !items.is_empty()).collect()
    }
}

/// Like items together, as `3 tank`, in the order in which they first come.
fn tallied(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    counts.into_iter().map(|(item, count)| format!("{count} {item}")).collect()
}

fn write_list(f: &mut fmt::Formatter<'_>, heading: &str, items: &[String]) -> fmt::Result {
    let mut line = format!("  {heading:15}");
    for (n, item) in items.iter().enumerate() {
        if n > 0 && line.len() + item.len() > 94 {
            writeln!(f, "{line}")?;
            line = " ".repeat(17);
        }
        line += &format!(" {item}{}", if n + 1 < items.len() { "," } else { "" });
    }
    writeln!(f, "{line}")
}

impl fmt::Display for ScenarioSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, win_flags, lose_flags, time_out, .. } = self;
        let size = self.map_size.map_or("", MapSize::name);
        let spice = counted(self.spice_tiles, "spice tile");
        let blooms = counted(self.blooms, "bloom");
        writeln!(f, "A {size} map from seed {seed}, with {spice} and {blooms}.")?;
        writeln!(f, "Win flags {win_flags}, lose flags {lose_flags}, time-out {time_out}.")?;
        for side @ HouseSummary { name, role, credits, quota, unit_cap, .. } in &self.houses {
            let means = format!("{credits} credits, quota {quota}, unit cap {unit_cap}");
            match *role {
                "absent" => writeln!(f, "\n{name} (no brain, so no credits and no house ticks)")?,
                _ => writeln!(f, "\n{name} ({role}): {means}")?,
            }
            side.lists().iter().try_for_each(|(heading, items)| write_list(f, heading, items))?;
        }
        if !self.starport.is_empty() {
            let stock = self.starport.iter().map(|(kind, stock)| format!("{stock} {kind}"));
            writeln!(f, "\nstarport")?;
            write_list(f, "stock", &stock.collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
