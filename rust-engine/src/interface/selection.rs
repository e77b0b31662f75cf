//! What is selected, and what the cursor is for.
//!
//! Selecting is not harmless: it redraws a structure, which restarts its animation, and updates who
//! sees a unit. Leaving a menu does that to everything, and plays explosions a step further.

use crate::basics::{Refusal, StructureKind, Tile, UnitKind};
use crate::movement::Presence;
use crate::state::{Cursor, Event, StructureId, UnitId, World};
use crate::tables::Movement;

/// The answers of a soldier and of a vehicle.
const REPORTING: [i16; 2] = [18, 19];
/// The pointer's picture while aiming.
const CROSSHAIRS: u8 = 5;
/// Ticks between two showings of the selected unit's status.
const STATUS_PAUSE: u32 = 300;
/// From the view's top left tile, in steps of the grid.
const END_OF_TEXT_LINE: u16 = 6 * 64 + 13;

impl World {
    /// The index of the selected tile, which may be past the grid.
    pub(crate) fn selection(&self) -> u16 {
        self.file_state.as_ref().map_or(0, |it| it.settings.selection)
    }

    pub(crate) fn structure_on(&self, index: u16) -> Option<StructureId> {
        self.map[Tile::from_index(index)].structure().filter(|_| usize::from(index) < Tile::COUNT)
    }

    pub(super) fn selected(&self) -> Option<UnitId> {
        self.interface.as_ref()?.selected
    }

    pub(super) fn is_under_fog(&self, tile: Tile) -> bool {
        u16::from(self.map[tile].overlay) == self.map.pictures.landmarks().fog
    }

    /// Selects a tile and what is on it. While placing it moves the site, and while aiming it does nothing.
    pub(crate) fn select_tile(&mut self, mut index: u16) {
        if self.cursor() == Some(Cursor::Target) {
            return;
        }
        if self.cursor() == Some(Cursor::Place) {
            self.judge_site(index);
        } else if index == u16::MAX || self.is_under_fog(Tile::from_index(index)) {
            self.resize_outline([1, 1]);
        } else {
            if let Some(id) = self.structure_on(index) {
                let structure = self.structures[id];
                if structure.owner == self.player && !self.is_in_menu() {
                    self.hint(structure.kind.hint_id().into());
                }
                index = structure.position.tile().index();
                self.resize_outline(structure.kind.info().layout.size());
                self.draw_structure(id);
            } else {
                self.resize_outline([1, 1]);
            }
            let unit = self.map[Tile::from_index(index)].unit();
            if unit.is_none_or(|id| self.units[id].kind != UnitKind::Carryall) {
                self.select_unit(unit);
            }
        }
        self.file_state().settings.selection = index;
    }

    pub(crate) fn kind_in_hand(&self) -> Option<StructureKind> {
        StructureKind::from_number(self.interface.as_ref()?.placing?.1)
    }

    /// The outline shows whether the structure in hand may stand there.
    pub(super) fn judge_site(&mut self, index: u16) {
        if let Some(kind) = self.kind_in_hand().filter(|_| self.is_real_time()) {
            self.screen().view.site = self.check_site(kind, Tile::from_index(index)).code();
        }
    }

    /// One that is dying, or that the player has not seen, counts as none.
    fn select_unit(&mut self, wanted: Option<UnitId>) {
        let before = self.selected();
        if self.interface.is_none() || wanted == before {
            return;
        }
        let wanted = wanted.filter(|&id| {
            self.units[id].flags.alive && self.units[id].seen_by.contains(self.player)
        });
        before.into_iter().for_each(|id| self.update_presence(id, Presence::Changes));
        let Some(id) = wanted else { return self.set_cursor(Cursor::Structure) };
        if self.allegiance(id) == self.player {
            self.events.push(Event::interface_sound(REPORTING[usize::from(!self.is_on_foot(id))]));
        }
        self.show_status(id);
        self.ui().selected = wanted;
        if before.is_some() {
            self.draw_panel(true)
        } else {
            self.set_cursor(Cursor::Unit)
        }
        self.selected().into_iter().for_each(|id| self.update_presence(id, Presence::Changes));
        self.move_outline(None);
    }

    pub(super) fn is_on_foot(&self, id: UnitId) -> bool {
        self.units[id].kind.info().movement == Movement::Foot
    }

    pub(crate) fn deselect(&mut self, id: UnitId) {
        if self.selected() == Some(id) {
            self.select_unit(None);
        }
    }

    /// For a selected unit that enters a structure. Enhanced mode selects that in its place.
    pub(crate) fn follow_inside(&mut self, id: UnitId, structure: StructureId) {
        if self.selected() == Some(id) && self.enhanced() {
            self.select_tile(self.structures[structure].position.tile().index());
        } else {
            self.deselect(id);
        }
    }

    /// For a selected unit that dies while its order awaits a target.
    pub(crate) fn drop_order_for(&mut self, id: UnitId) {
        if self.selected() == Some(id) && self.cursor() == Some(Cursor::Target) {
            (self.ui().ordered, self.ui().order) = (None, None);
            self.set_cursor(Cursor::Structure);
        }
    }

    pub(crate) fn set_cursor(&mut self, wanted: Cursor) {
        let interface = self.ui();
        let cursor = if wanted == Cursor::Unit && interface.selected.is_none() {
            Cursor::Structure
        } else {
            wanted
        };
        interface.selected.take_if(|_| cursor == Cursor::Structure);
        let (before, selected) =
            (std::mem::replace(&mut interface.cursor, cursor), interface.selected);
        if before == cursor {
            return;
        }
        interface.loaded_cursor = interface.loaded_cursor.and(Some(cursor));
        self.on_screen(|it| (it.is_clock_stopped, it.view.ignores_drag) = (true, true));
        match (before, selected) {
            (Cursor::Menu, _) => {
                self.on_screen(|it| it.view.is_fade_due = true);
                self.redraw_everything();
            }
            (Cursor::Place, _) => {
                let yard = self.ui().earlier_selection;
                self.select_tile(yard);
            }
            (Cursor::Unit, Some(id)) if cursor != Cursor::Target => {
                self.update_presence(id, Presence::Changes);
                self.ui().selected = None;
            }
            _ => {}
        }
        if !matches!(before, Cursor::Menu | Cursor::Unit) {
            self.on_screen(|it| it.view.map_pointer = 0);
        }
        match self.ui().cursor {
            Cursor::Menu => return self.on_screen(|it| it.view.pointer = 0),
            Cursor::Target => {
                self.ui().earlier_selection = self.selection();
                self.on_screen(|it| it.view.map_pointer = CROSSHAIRS);
            }
            Cursor::Place => {
                self.select_unit(None);
                self.kind_in_hand()
                    .into_iter()
                    .for_each(|it| self.resize_outline(it.info().layout.size()));
            }
            Cursor::Unit | Cursor::Structure => {}
        }
        self.draw_panel(true);
        self.on_screen(|it| it.is_clock_stopped = false);
    }

    pub(crate) fn redraw_everything(&mut self) {
        self.on_screen(|it| it.view.needs_whole_redraw = true);
        self.draw_screen(false);
        self.draw_panel(true);
        self.each_structure(Self::draw_structure);
        self.each_unit(|world, id| world.update_presence(id, Presence::Arrives));
        self.show_whole_screen();
        self.reset_counter();
    }

    /// It is not `is_shown` when it is a part of redrawing everything.
    pub(crate) fn draw_screen(&mut self, is_shown: bool) {
        self.play_explosions();
        self.play_animations();
        self.sort_units();
        let (camera, before) = (self.camera, self.file_state().settings.minimap);
        let [from, to] = [before, camera].map(Tile::from_index);
        let scrolls = from != to
            && from.x().abs_diff(to.x()) < 15
            && from.y().abs_diff(to.y()) < 10
            && !self.screen.as_ref().is_some_and(|it| it.view.needs_whole_redraw);
        // Scrolling marks the tiles under the view's line of text, and does not check that they exist.
        if scrolls && usize::from(before.wrapping_add(END_OF_TEXT_LINE)) >= Tile::COUNT {
            self.refuse(Refusal::ViewOffGrid);
        }
        let settings = &mut self.file_state().settings;
        (settings.minimap, settings.cursor) = (camera, settings.selection);
        self.draw_view(camera != before, is_shown);
    }

    /// Each frame the selected tile moves with the selected unit.
    pub(crate) fn follow_selected_unit(&mut self) {
        let (Some(id), now) = (self.selected(), self.clock) else { return };
        if self.ui().status_due < now {
            self.show_status(id);
            self.ui().status_due = now.wrapping_add(STATUS_PAUSE);
        }
        if self.cursor() != Some(Cursor::Target) {
            self.file_state().settings.selection = self.units[id].position.tile().index();
        }
    }
}
