//! Every field's value at some point of a case, rebuilt from the steps up to there.

use dune_engine::internal::Description;
use dune_engine::observe::{Field, Part};
use dune_engine::tech_tree::Offers;
use dune_engine::{Item, Pictures, Position, Setup, StructureKind, Terrain, Tile, UnitKind, World};
use rustc_hash::FxHashMap;

use super::step::Step;

/// The part and number of a field, found when compiling.
#[macro_export]
macro_rules! field {
    ($part:ident, $name:ident) => {{
        use dune_engine::observe::Part;
        const { (Part::$part, Part::$part.field(stringify!($name)).expect("no such field")) }
    }};
}
pub use field;

const EXPLOSION_SLOTS: u16 = 32;

pub fn is_table(field: Field) -> bool {
    field.part().is_some_and(Part::is_table)
}

/// The field that displays as this, such as `unit.22.load` or `house.ordos.credits`.
pub fn field_named(text: &str) -> Option<Field> {
    const MOST_NAMED_RECORDS: u16 = 64;
    let (start, name) = text.rsplit_once('.')?;
    let (part, record) = start.split_once('.').unwrap_or((start, "0"));
    let part = *Part::ALL.iter().find(|it| it.name() == part)?;
    let tile = || {
        let (x, y) = record.split_once(',')?;
        Tile::try_from(vec![x.parse().ok()?, y.parse().ok()?]).ok().map(Tile::index)
    };
    let indexes = record.parse().ok().or_else(tile).map_or(0..=MOST_NAMED_RECORDS, |it| it..=it);
    let number = part.field(name)?;
    indexes.map(|index| Field::new(part, index, number)).find(|field| field.to_string() == text)
}

/// The record that holds a type's figures.
pub fn table_record(item: Item) -> (Part, u16) {
    match item {
        Item::Structure(kind) => (Part::StructureTable, kind as u16),
        Item::Unit(kind) => (Part::UnitTable, kind as u16),
    }
}

#[derive(Clone, Debug, Default)]
pub struct State {
    values: FxHashMap<Field, i32>,
    pictures: Pictures,
}

impl State {
    /// Before any step of a case in this world.
    pub fn of(world: &Setup) -> Self {
        Self { pictures: world.picture_numbers(), ..Self::default() }
    }

    pub fn after(steps: &[Step]) -> Self {
        Self::default().then(steps)
    }

    /// Of a world whose changes have not been collected before.
    pub fn of_world(world: &mut World) -> Self {
        let mut step = Step::default();
        world.collect_changes(&mut step.changes);
        Self::after(&[step])
    }

    pub fn then(mut self, steps: &[Step]) -> Self {
        steps.iter().for_each(|step| self.apply(step));
        self
    }

    pub fn apply(&mut self, step: &Step) {
        // The tables are always listed whole, without their zeros.
        if step.changes.iter().any(|change| is_table(change.field)) {
            self.values.retain(|&field, _| !is_table(field));
        }
        self.values.extend(step.changes.iter().map(|change| (change.field, change.value)));
    }

    pub fn set(&mut self, field: Field, value: i32) {
        self.values.insert(field, value);
    }

    pub fn value(&self, field: Field) -> i32 {
        match self.values.get(&field) {
            Some(&value) => value,
            None if field.part() == Some(Part::Tile) => {
                self.value(Field::new(Part::DefaultTile, 0, field.number()))
            }
            None => 0,
        }
    }

    pub fn get(&self, (part, number): (Part, u8), index: u16) -> i32 {
        self.value(Field::new(part, index, number))
    }

    pub fn clock(&self) -> u32 {
        self.get(field!(Game, clock), 0).cast_unsigned()
    }

    pub fn structure_kind(&self, slot: u16) -> Option<StructureKind> {
        StructureKind::from_number(self.get(field!(Structure, kind), slot))
    }

    pub fn unit_kind(&self, slot: u16) -> Option<UnitKind> {
        UnitKind::from_number(self.get(field!(Unit, kind), slot))
    }

    /// Of a unit, a structure or an explosion.
    pub fn position(&self, part: Part, slot: u16) -> Position {
        let [x, y] = ["x", "y"]
            .map(|axis| part.field(axis).map_or(0, |it| self.get((part, it), slot) as u16));
        Position { x, y }
    }

    /// How many of a type the starport has.
    pub fn stock(&self, kind: UnitKind) -> i32 {
        self.get(field!(Catalogue, stock), (StructureKind::ALL.len() + kind as usize) as u16)
    }

    /// A field's description, as it applies to the record that holds it.
    pub fn description(&self, field: Field) -> Option<Description> {
        let description = *field.description()?;
        Some(match field.part() {
            Some(Part::Structure) => {
                description.for_structure(self.structure_kind(field.index()).unwrap_or_default())
            }
            _ => description,
        })
    }

    /// A value of a field, as a person reads it.
    pub fn show(&self, field: Field, number: i32) -> String {
        self.description(field).map_or_else(|| number.to_string(), |it| it.show(number))
    }

    /// What a builder offers, given the reply to `offers`. A starport's reply says nothing: its menu goes by the stock.
    pub fn offers(&self, builder: StructureKind, reply: i32) -> Vec<Item> {
        match builder {
            StructureKind::Starport => UnitKind::ALL
                .iter()
                .copied()
                .filter(|&it| self.stock(it) > 0)
                .map(Item::from)
                .collect(),
            _ => Offers::from_bits(builder, reply as u32).items().collect(),
        }
    }

    pub fn is_projectile(&self, slot: u16) -> bool {
        self.unit_kind(slot).is_some_and(UnitKind::is_projectile)
    }

    /// The slots of the projectiles in flight.
    pub fn shots(&self) -> impl Iterator<Item = u16> {
        self.slots(Part::UnitOrder).filter(|&slot| self.is_projectile(slot))
    }

    /// The slots of the explosions on show.
    pub fn explosions(&self) -> impl Iterator<Item = u16> {
        (0..EXPLOSION_SLOTS).filter(|&slot| self.get(field!(Explosion, shown), slot) != 0)
    }

    /// The slots in use, in the game's order. Give [`Part::UnitOrder`] or [`Part::StructureOrder`].
    pub fn slots(&self, order: Part) -> impl Iterator<Item = u16> {
        (0..).map_while(move |place| u16::try_from(self.get((order, 0), place) - 1).ok())
    }

    /// What a tile is made of, whatever stands on it.
    pub fn ground(&self, tile: Tile) -> Terrain {
        let [ground, overlay] =
            [field!(Tile, ground), field!(Tile, overlay)].map(|f| self.get(f, tile.index()));
        self.pictures.terrain(ground as u16, overlay as u8)
    }
}
