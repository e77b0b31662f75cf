//! What the page's scripts are given. It holds only numbers and our own words, so nothing in it can end a script.

use dune_core::cases::field_named;
use dune_core::history::{Event, Film};
use dune_engine::observe::Part;
use dune_engine::{House, Item, Order, Terrain, UnitKind as U};
use serde::Serialize;

use crate::report::colours::{Colour, of_ground, of_house};
use crate::report::mission::MissionReport;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data<'a> {
    film: Option<&'a Film>,
    last_tick: u32,
    events: Vec<ShownEvent<'a>>,
    difference: Option<Marked>,
    span: [u8; 2],
    kinds: Vec<Kind>,
    houses: Vec<Named>,
    terrains: Vec<Named>,
    orders: &'static [&'static str],
    plotted: Vec<u8>,
}

#[derive(Serialize)]
struct ShownEvent<'a> {
    #[serde(flatten)]
    event: &'a Event,
    main: bool,
}

/// Where the first difference is.
#[derive(Serialize)]
struct Marked {
    tick: u32,
    /// Each unit, structure and tile of which a field differs, by its part and number.
    records: Vec<(&'static str, u16)>,
}

#[derive(Serialize)]
struct Kind {
    name: &'static str,
    shape: &'static str,
    letters: String,
    size: (u8, u8),
}

#[derive(Serialize)]
struct Named {
    name: &'static str,
    colour: String,
}

pub fn css([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A shape for each way of moving, and letters for each type.
pub fn symbol(kind: U) -> (&'static str, &'static str) {
    match kind {
        U::Carryall => ("aircraft", "C"),
        U::Ornithopter => ("aircraft", "O"),
        U::Frigate => ("aircraft", "F"),
        U::Infantry => ("foot", "I"),
        U::Soldier => ("foot", "i"),
        U::Troopers => ("foot", "T"),
        U::Trooper => ("foot", "t"),
        U::Saboteur => ("foot", "S"),
        U::Trike => ("wheels", "T"),
        U::RaiderTrike => ("wheels", "R"),
        U::Quad => ("wheels", "Q"),
        U::Tank => ("tracks", "T"),
        U::SiegeTank => ("tracks", "S"),
        U::Launcher => ("tracks", "L"),
        U::Deviator => ("tracks", "G"),
        U::Devastator => ("tracks", "D"),
        U::SonicTank => ("tracks", "N"),
        U::Harvester => ("worker", "H"),
        U::Mcv => ("worker", "M"),
        U::Sandworm => ("worker", "W"),
        _ => ("shot", ""),
    }
}

impl Kind {
    fn of(item: Item) -> Self {
        let (shape, letters, size) = match item {
            Item::Unit(kind) => (symbol(kind).0, symbol(kind).1.to_owned(), (1, 1)),
            Item::Structure(kind) => {
                let letters = kind.name().chars().take(2 * usize::from(kind.size().0) - 1);
                ("structure", letters.collect(), kind.size())
            }
        };
        Self { name: item.name(), shape, letters, size }
    }
}

impl<'a> Data<'a> {
    pub fn of(report: &'a MissionReport) -> Self {
        let span = report.played.world.map_size().span();
        let difference = report.failure.as_ref().map(|failure| {
            let fields = failure.difference.values.iter().filter_map(|it| field_named(&it.field));
            let records = fields.filter_map(|it| Some((it.part()?, it.index())));
            let records =
                records.filter(|it| matches!(it.0, Part::Unit | Part::Structure | Part::Tile));
            let mut records = Vec::from_iter(records.map(|(part, number)| (part.name(), number)));
            records.dedup();
            Marked { tick: report.differing_tick(), records }
        });
        let named = |name, colour| Named { name, colour: css(colour) };
        Self {
            film: report.film.as_ref(),
            last_tick: report.ticks().max(difference.as_ref().map_or(0, |it| it.tick)),
            events: report
                .history
                .events
                .iter()
                .map(|event| ShownEvent { event, main: event.is_main() })
                .collect(),
            difference,
            span: [span.start, span.end],
            kinds: Item::all().map(Kind::of).collect(),
            houses: House::ALL.iter().map(|&it| named(it.name(), of_house(it))).collect(),
            terrains: Terrain::ALL.iter().map(|&it| named(it.name(), of_ground(it))).collect(),
            orders: Order::NAMES,
            plotted: report.houses().iter().map(|&(house, _)| house as u8).collect(),
        }
    }
}
