//! Finds the fields that have changed since they were last reported.

use std::sync::Arc;

use super::field::{Change, Field, Part};
use super::tables::{LayoutRow, StepRow, TypeRow};
use super::{scenario, state, tables};
use crate::basics::{Blast, Direction, House, MapSize, Order, StructureKind, Terrain, UnitKind};
use crate::state::{FileState, Key, Pool, SLOTS, StructureId, UnitId, World};
use crate::tables::{animations, probes};

impl World {
    /// Appends every field that has changed since the last call, or since the blank world.
    pub fn collect_changes(&mut self, out: &mut Vec<Change>) {
        let game = state::game::read(self);
        let reported =
            self.reported.game.first_chunk_mut().expect("`Reported` has room for the game");
        compare(out, Part::Game, 0, std::mem::replace(reported, game), game);
        if let Some(square) = self.reported.unreported_default.take() {
            compare(out, Part::DefaultTile, 0, [0; _], state::tile::read(&square));
        }
        macro_rules! drain {
            ($tracked:expr, $part:ident, $record:ident) => {
                $tracked.drain(|n, old, new| {
                    state::$record::each_change(old, new, |number, value| {
                        push(out, Field::new(Part::$part, n as u16, number), value)
                    })
                })
            };
        }
        drain!(self.map.squares, Tile, tile);
        drain!(self.houses, House, house);
        drain!(self.structures.slots, Structure, structure);
        compare_order(
            out,
            Part::StructureOrder,
            &mut self.structures,
            StructureId::RESERVED.into(),
        );
        drain!(self.units.slots, Unit, unit);
        compare_order(out, Part::UnitOrder, &mut self.units, UnitId::COUNT);
        drain!(self.map.explosions, Explosion, explosion);
        drain!(self.catalogue, Catalogue, listing);
        let tables_wanted = std::mem::take(&mut self.reported.tables_wanted);
        if tables_wanted {
            self.list_type_tables(out);
        }
        let files = self
            .file_state
            .as_ref()
            .filter(|&now| self.reported.file_state.as_ref() != Some(now))
            .map(|now| (self.reported.file_state.replace(now.clone()).unwrap_or_default(), now));
        files.iter().for_each(|(before, now)| compare_settings(out, before, now));
        drain!(self.teams, Team, team);
        files.iter().for_each(|(before, now)| compare_lists(out, before, now));
        if tables_wanted {
            list_later_tables(out);
        }
        if let Some(now) = self.interface.as_ref().map(state::interface::read) {
            let reported = self
                .reported
                .interface
                .first_chunk_mut()
                .expect("`Reported` has room for the interface");
            compare(out, Part::Interface, 0, std::mem::replace(reported, now), now);
        }
        if let Some(now) = self.screen.as_deref().map(state::screen::read) {
            let reported =
                self.reported.screen.first_chunk_mut().expect("`Reported` has room for the screen");
            compare(out, Part::Screen, 0, std::mem::replace(reported, now), now);
        }
        if !Arc::ptr_eq(&self.saved, &self.reported.saved) {
            let before = std::mem::replace(&mut self.reported.saved, self.saved.clone());
            compare_text(out, Part::Saved, &before, &self.saved);
        }
    }

    /// The next four bytes and the next two 15-bit numbers that would be drawn, packed.
    pub fn random_fingerprint(&self) -> [u32; 2] {
        let (mut bytes, mut ranges) = (self.bytes, self.ranges);
        let mut number = || u32::from(ranges.between(0, 32_767));
        [u32::from_be_bytes([(); 4].map(|()| bytes.byte())), number() * 65_536 + number()]
    }

    fn list_type_tables(&self, out: &mut Vec<Change>) {
        let structure =
            |&kind| tables::structure::read(&TypeRow::structure(kind, *self.figures(kind)));
        let unit = |&kind| tables::unit::read(&TypeRow::unit(kind, *self.figures(kind)));
        let layout = |kind: &StructureKind| {
            let layout = kind.info().layout;
            (0..16).map(move |entry| tables::layout::read(&LayoutRow { layout, entry }))
        };
        list(out, Part::StructureTable, StructureKind::ALL.iter().map(structure));
        list(out, Part::UnitTable, UnitKind::ALL.iter().map(unit));
        list(out, Part::HouseTable, House::ALL.iter().map(tables::house::read));
        list(out, Part::TerrainTable, Terrain::ALL.iter().map(tables::terrain::read));
        list(out, Part::LayoutTable, StructureKind::ALL.iter().flat_map(layout));
        list(out, Part::MapTable, MapSize::ALL.iter().map(tables::map::read));
    }
}

fn list<const N: usize>(
    out: &mut Vec<Change>,
    part: Part,
    records: impl Iterator<Item = [i32; N]>,
) {
    records.enumerate().for_each(|(index, record)| compare(out, part, index, [0; N], record));
}

/// These were added after the scenario's parts, and so are listed after them.
fn list_later_tables(out: &mut Vec<Change>) {
    fn padded<Step>(steps: &'static [Step], room: usize) -> impl Iterator<Item = [i32; 2]>
    where
        StepRow: From<&'static Step>,
    {
        (0..room).map(|n| tables::step::read(&steps.get(n).map(StepRow::from).unwrap_or_default()))
    }
    let probes_of =
        |width| (0..8).map(move |n| tables::probe::read(&probes(width).nth(n).unwrap_or_default()));
    list(out, Part::OrderTable, Order::ALL.iter().map(tables::order::read));
    list(out, Part::ExplosionTable, Blast::ALL.iter().flat_map(|blast| padded(blast.steps(), 100)));
    list(out, Part::AnimationTable, animations::all().flat_map(|steps| padded(steps, 16)));
    list(out, Part::ProbeTable, (15..32).flat_map(probes_of));
    list(out, Part::SideTable, Direction::SIDES.iter().map(tables::side::read));
}

#[inline]
fn compare<const N: usize>(
    out: &mut Vec<Change>,
    part: Part,
    index: usize,
    old: [i32; N],
    new: [i32; N],
) {
    for number in (0..N).filter(|&n| old[n] != new[n]) {
        push(out, Field::new(part, index as u16, number as u8), new[number]);
    }
}

/// Kept out of line, as a record has up to a hundred places that call it.
#[inline(never)]
fn push(out: &mut Vec<Change>, field: Field, value: i32) {
    out.push(Change { field, value });
}

/// Slots from `reserved` on are left out, as the game's search finds those whether listed or not.
fn compare_order<K: Key + PartialEq, T, const COUNT: usize>(
    out: &mut Vec<Change>,
    part: Part,
    pool: &mut Pool<K, T, COUNT>,
    reserved: usize,
) {
    if pool.order == pool.reported_order {
        return;
    }
    let [mut before, mut now] = [&pool.reported_order, &pool.order]
        .map(|order| order.iter().map(|id| id.slot()).filter(|&slot| slot < reserved));
    for place in 0..pool.order.len().max(pool.reported_order.len()) {
        let [before, now] = [before.next(), now.next()];
        if before != now {
            let [before, now] = [before, now].map(|slot| state::pool_order::read(&slot));
            compare(out, part, place, before, now);
        }
    }
    pool.reported_order.clone_from(&pool.order);
}

fn compare_settings(out: &mut Vec<Change>, old: &FileState, new: &FileState) {
    let [before, now] = [old, new].map(|it| scenario::settings::read(&it.settings));
    compare(out, Part::Scenario, 0, before, now);
    let names = |it: &FileState| {
        it.pictures.map(|mut name| {
            name.iter_mut().skip_while(|byte| **byte != 0).for_each(|byte| *byte = 0);
            name
        })
    };
    compare_text(out, Part::Pictures, names(old).as_flattened(), names(new).as_flattened());
}

fn compare_lists(out: &mut Vec<Change>, old: &FileState, new: &FileState) {
    for n in 0..SLOTS {
        let [before, now] =
            [old, new].map(|it| scenario::reinforcement::read(&it.reinforcements[n]));
        compare(out, Part::Reinforcement, n, before, now);
    }
    compare_text(out, Part::IniAnswer, &old.answer, &new.answer);
}

fn compare_text(out: &mut Vec<Change>, part: Part, old: &[u8], new: &[u8]) {
    for n in 0..old.len().max(new.len()) {
        let [before, now] = [old, new].map(|text| scenario::text::read(text.get(n).unwrap_or(&0)));
        compare(out, part, n, before, now);
    }
}
