//! Saving and loading. [`save`](crate::save) has the file.
//!
//! A save leaves out both random generators, both clocks, when each job is next due, explosions and
//! animations, the options and the mode. Of the map it has only the tiles that have been seen, changed or stood on.
//!
//! A load makes the map again from its seed. That seeds the byte generator, so each load of a file
//! repeats the same luck, as far as it depends on that one. The range generator runs on. Then:
//!
//! - Units and structures are put in the order of their slots.
//! - A unit loses the rest of its script's delay, and its own house sees it.
//! - A structure's script starts again. One that can be upgraded has a whole upgrade to go, if it had none.
//! - A starport that holds a unit is ready to send it out. A link to one that is gone is dropped.
//! - Upkeep is put off for 70 ticks.
//!
//! In real time the game loads through its options, and so also redraws the screen.

use crate::basics::{House, Item, Refusal, Tile, UnitKind};
use crate::files::save::{Info, Save};
use crate::state::{
    ALTERED, Cursor, InputQueue, Interface, Numbering, Settings, Speech, Square, StructureId,
    TeamId, UnitId, World,
};

fn is_worth_saving(square: &Square) -> bool {
    !square.marks.is_empty() || square.base != square.ground
}

impl World {
    /// What the game would save now. Its description names the world's scripts.
    pub fn save(&self) -> Save {
        let files = self.file_state.as_deref().cloned().unwrap_or_default();
        let mut save = Save::default();
        save.description = Save::description_for(&self.programs);
        save.has_additions = true;
        save.info = Info {
            tally: self.tally,
            settings: Settings {
                started: self.clock.wrapping_sub(files.settings.started),
                ..files.settings
            },
            map_size: self.map_size,
            pictures: files.pictures,
            reinforcements: files.reinforcements,
            allowance: self.allowance,
            interface: self.interface_as_saved(),
            scenario_number: self.scenario_number,
            mission_index: self.mission - 1,
            stock: std::array::from_fn(|n| self.catalogue[Item::Unit(UnitKind::ALL[n])].stock),
            last_starport: self.last_starport,
        };
        save.houses =
            House::ALL.iter().map(|&it| (it, self.houses[it])).filter(|it| it.1.present).collect();
        save.units = self.units.order.iter().map(|&id| self.units[id]).collect();
        save.structures = self.stored_structures().map(|it| *it.1).collect();
        save.tiles =
            Tile::all().map(|it| (it, self.map[it])).filter(|it| is_worth_saving(&it.1)).collect();
        save.teams =
            TeamId::all().map(|id| self.teams[id]).filter(|it| it.slot.is_some()).collect();
        save
    }

    /// A slot that a load has left blank takes itself for slot 0.
    fn interface_as_saved(&self) -> Interface {
        let mut it = self.interface.unwrap_or_default();
        for id in [&mut it.selected, &mut it.ordered, &mut it.missile].into_iter().flatten() {
            *id = UnitId(self.units[*id].stated_slot());
        }
        it.placing =
            it.placing.map(|(id, kind)| (StructureId(self.structures[id].stated_slot()), kind));
        it
    }

    /// With no bytes, it is the world's own last save. None if that can't be done now.
    pub(crate) fn load_game(&mut self, bytes: &[u8]) -> Option<()> {
        let bytes =
            Some(if bytes.is_empty() { &self.saved } else { bytes }).filter(|it| !it.is_empty())?;
        let is_free =
            self.cursor().is_some_and(|it| matches!(it, Cursor::Unit | Cursor::Structure));
        (self.interface.is_none() || (self.is_real_time() && is_free && !self.is_over()))
            .then_some(())?;
        let Some(mut save) = Save::read(bytes).ok().filter(Save::is_loadable) else {
            self.refuse(Refusal::BadSave);
            return Some(());
        };
        save.suit_to(&self.programs, self.has_games_scripts);
        if self.is_real_time() {
            self.screen().queue.extend(&InputQueue::LOADING);
            self.screen().save_on_disk = Some(save.to_bytes());
            self.make_pass(|_| {});
            self.screen().save_on_disk = None;
        } else {
            self.restore(&save);
        }
        self.numbering = Numbering::Slot;
        Some(())
    }

    /// The save must have no error.
    pub(crate) fn restore(&mut self, save: &Save) {
        (0..2).for_each(|_| self.announce(Speech::Hush));
        self.idle_before_loading();
        self.clear_for_scenario();
        (self.lenient, self.loading_scenario) = (true, true);
        self.restore_info(&save.info);
        self.restore_objects(save);
        for &(tile, saved) in &save.tiles {
            let base = self.map[tile].base;
            self.map[tile] =
                Square { base: if base == saved.ground { base } else { base | ALTERED }, ..saved };
        }
        let cursor =
            self.interface.as_mut().map(|it| std::mem::replace(&mut it.cursor, Cursor::Menu));
        self.prepare_scenario();
        if let Some(cursor) = cursor {
            (self.ui().cursor, self.ui().counter.shown) = (cursor, u16::MAX);
        }
        (self.lenient, self.loading_scenario) = (false, false);
    }

    fn restore_info(&mut self, info: &Info) {
        let Info { settings, interface: saved, .. } = *info;
        let (started, files) = (self.clock.wrapping_sub(settings.started), self.file_state());
        files.settings = Settings { started, ..settings };
        (files.pictures, files.reinforcements) = (info.pictures, info.reinforcements);
        (self.tally, self.map_size, self.allowance) = (info.tally, info.map_size, info.allowance);
        (self.scenario_number, self.mission) = (info.scenario_number, info.mission_index + 1);
        (self.camera, self.last_starport) = (settings.minimap, info.last_starport);
        for (&kind, stock) in UnitKind::ALL.iter().zip(info.stock) {
            self.catalogue[Item::Unit(kind)].stock = stock;
        }
        if let Some(own) = &mut self.interface {
            let Interface {
                cursor,
                counter,
                hints_off,
                panel,
                last_click,
                status_due,
                end_check_due,
                ..
            } = *own;
            let loaded_cursor = Some(saved.cursor);
            *own = Interface {
                cursor,
                loaded_cursor,
                counter,
                hints_off,
                panel,
                last_click,
                status_due,
                end_check_due,
                ..saved
            };
        }
        self.generate_terrain(settings.seed);
    }

    fn restore_objects(&mut self, save: &Save) {
        for &(house, mut state) in &save.houses {
            if state.human {
                self.player = house;
                state.delivery_wait = state.delivery_wait.max(state.ordered.is_some().into());
            }
            self.houses[house] = state;
        }
        for mut unit in save.units.iter().copied() {
            (unit.script.delay, unit.frame_timer) = (0, 0);
            unit.object.seen_by.insert(unit.object.owner);
            self.units[UnitId(unit.stated_slot())] = unit;
        }
        for &structure in &save.structures {
            let id = StructureId(structure.stated_slot());
            self.structures[id] = structure;
            if structure.upgrade_left == 0 {
                self.prepare_next_upgrade(id);
            }
        }
        save.teams.iter().for_each(|&it| self.teams[TeamId(it.slot.unwrap_or(0))] = it);
        let (units, structures) =
            ((0..UnitId::COUNT as u8).map(UnitId), (0..StructureId::RESERVED).map(StructureId));
        self.units.order = units.filter(|&id| self.units[id].flags.used).collect();
        self.structures.order = structures.filter(|&id| self.structures[id].flags.used).collect();
        self.recount();
    }
}
