//! Makes a world from its fields alone.

use std::collections::BTreeMap;

use super::records::Record;
use crate::basics::{ByteGenerator, RangeGenerator, StructureKind, Tile, UnitKind};
use crate::schema::tables::{self, TypeRow};
use crate::schema::unobserved::{AnimationSlot, Memory, animation, memory, timer};
use crate::schema::{Field, Part, scenario, state};
use crate::setup::Setup;
use crate::state::{
    Interface, Map, Numbering, PanelView, Pictures, Program, Square, StructureId, UnitId, World,
};

/// All that a port has been told.
pub struct Snapshot {
    /// A field that is left out is 0, or the default tile's, or the built-in figure.
    pub fields: BTreeMap<Field, i32>,
    /// By role.
    pub programs: std::sync::Arc<[Program; 3]>,
    /// The icon map.
    pub pictures: Pictures,
    /// The states of the generators of bytes and of ranges.
    pub seeds: [u32; 2],
}

type Write<T> = fn(&mut T, u8, i32) -> Option<()>;

impl Snapshot {
    /// The fields that are given of some records of a sort.
    fn given(
        &self,
        record: Record,
        [first, last]: [usize; 2],
    ) -> impl Iterator<Item = (Field, i32)> {
        let all = record.field(first, 0)..=record.field(last, 255);
        self.fields.range(all).map(|(&field, &value)| (field, value))
    }

    /// The records of a sort of which some field is given.
    fn indexes(&self, record: impl Into<Record>) -> Vec<usize> {
        let record: Record = record.into();
        let given = self.given(record, [0, record.count - 1]);
        let mut indexes = Vec::from_iter(given.map(|(field, _)| field.index().into()));
        indexes.dedup();
        indexes
    }

    /// Writes only the fields that are given.
    fn patch<T>(&self, record: impl Into<Record>, index: usize, it: &mut T, write: Write<T>) {
        let given = self.given(record.into(), [index; 2]);
        given.for_each(|(field, value)| _ = write(it, field.number(), value));
    }

    /// Writes every field in order, as the meaning of some depends on earlier ones.
    fn fill<T>(&self, record: impl Into<Record>, index: usize, it: &mut T, write: Write<T>) {
        let record: Record = record.into();
        let mut values = vec![0; record.fields.len()];
        self.given(record, [index; 2])
            .for_each(|(it, value)| values[usize::from(it.number())] = value);
        (0..).zip(values).for_each(|(number, value)| _ = write(it, number, value));
    }

    /// The values of a sort of record that has one field, up to the last that is not 0.
    fn bytes(&self, record: impl Into<Record>) -> Vec<u8> {
        let (mut bytes, record): (_, Record) = (Vec::new(), record.into());
        for (field, value) in self.given(record, [0, record.count - 1]).filter(|it| it.1 != 0) {
            bytes.resize(field.index().into(), 0);
            bytes.push(value as u8);
        }
        bytes
    }

    /// The world, in which a unit's number is its slot. It has no changes to report.
    pub fn restore(&self) -> World {
        let mut world =
            World::blank(&Setup::default(), self.programs.clone(), self.pictures.clone());
        world.numbering = Numbering::Slot;
        world.bytes = ByteGenerator::new(self.seeds[0]);
        world.ranges = RangeGenerator::from_state(self.seeds[1]);
        self.restore_map(&mut world);
        self.restore_objects(&mut world);
        self.restore_figures(&mut world);
        self.restore_files(&mut world);
        self.fill(Record::TIMER, 0, &mut world.timers, timer::write);
        self.restore_game(&mut world);
        world.collect_changes(&mut Vec::new());
        world
    }

    fn restore_map(&self, world: &mut World) {
        let mut default = Square::default();
        self.fill(Part::DefaultTile, 0, &mut default, state::tile::write);
        let mut map = Map::new(default, self.pictures.clone());
        for (field, value) in self.given(Part::Tile.into(), [0, Tile::COUNT - 1]) {
            state::tile::write(&mut map[Tile::from_index(field.index())], field.number(), value);
        }
        for n in self.indexes(Part::Explosion) {
            self.fill(Part::Explosion, n, &mut map.explosions[n], state::explosion::write);
        }
        for n in self.indexes(Record::ANIMATION) {
            let mut slot = AnimationSlot::default();
            self.fill(Record::ANIMATION, n, &mut slot, animation::write);
            map.animations.resize(n, None);
            map.animations.push(slot.animation());
        }
        world.map = map;
    }

    fn restore_objects(&self, world: &mut World) {
        macro_rules! fill {
            ($part:ident, $records:expr, $module:ident) => {
                for n in self.indexes(Part::$part) {
                    self.fill(Part::$part, n, $records.for_writing(n), state::$module::write);
                }
            };
        }
        fill!(House, world.houses, house);
        fill!(Structure, world.structures.slots, structure);
        fill!(Unit, world.units.slots, unit);
        fill!(Team, world.teams, team);
        fill!(Catalogue, world.catalogue, listing);
        let slots = |part: Part| self.bytes(part).into_iter().map_while(|it| it.checked_sub(1));
        world.structures.order = slots(Part::StructureOrder).map(StructureId).collect();
        world.units.order = slots(Part::UnitOrder).map(UnitId).collect();
    }

    fn restore_figures(&self, world: &mut World) {
        for (n, &kind) in StructureKind::ALL.iter().enumerate() {
            let mut row = TypeRow::structure(kind, *world.figures(kind));
            self.patch(Part::StructureTable, n, &mut row, tables::structure::write);
            world.set_figures(kind.into(), row.figures);
        }
        for (n, &kind) in UnitKind::ALL.iter().enumerate() {
            let mut row = TypeRow::unit(kind, *world.figures(kind));
            self.patch(Part::UnitTable, n, &mut row, tables::unit::write);
            world.set_figures(kind.into(), row.figures);
        }
    }

    fn restore_files(&self, world: &mut World) {
        world.saved = self.bytes(Part::Saved).into();
        let files = world.file_state();
        self.fill(Part::Scenario, 0, &mut files.settings, scenario::settings::write);
        for (n, it) in files.reinforcements.iter_mut().enumerate() {
            self.fill(Part::Reinforcement, n, it, scenario::reinforcement::write);
        }
        for bytes in [self.bytes(Part::Pictures), self.bytes(Record::LEFTOVER)] {
            let names = files.pictures.as_flattened_mut().iter_mut();
            names.zip(bytes).for_each(|(place, byte)| *place |= byte);
        }
        files.answer = self.bytes(Part::IniAnswer);
    }

    /// The panel comes last, as it shows the rest.
    fn restore_game(&self, world: &mut World) {
        let mut kept = Memory::default();
        self.fill(Record::MEMORY, 0, &mut kept, memory::write);
        let Memory { counter, later_hints, last_click, status_due, end_check_due, .. } = kept;
        let mut interface = Interface {
            counter,
            later_hints,
            last_click,
            status_due,
            end_check_due,
            ..Interface::default()
        };
        self.fill(Part::Interface, 0, &mut interface, state::interface::write);
        world.interface = kept.has_main_loop.then_some(interface);
        (world.message_key, world.file_state().settings.regions) = (kept.message_key, kept.regions);
        self.fill(Part::Game, 0, world, state::game::write);
        if kept.has_main_loop {
            world.ui().panel =
                if kept.is_panel_stale { PanelView::Nothing } else { world.panel_view() };
        }
    }
}
