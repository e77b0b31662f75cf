//! The panel beside the map, which shows what is selected and has its buttons.
//!
//! Only the player's own units and structures take clicks. An order that needs a target waits for a
//! click on the map, and any other is given at once. Each click on an order wears a gassed unit's
//! gas off by 5.
//!
//! A structure's buttons repair or upgrade it, order the last item again, hold or resume, place
//! what is ready, or open the [menu](super::menu). Drawing its panel is what notices that its next
//! upgrade has become possible.

use super::click::Click;
use crate::basics::{House, Item, Order, Refusal, StructureKind, Terrain, Tile};
use crate::state::{Cursor, Event, Link, Marks, PanelView, Ref, StructureId, UnitId, World};

const GAS_LOST_PER_CLICK: u8 = 5;

/// What the panel is showing.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Nothing,
    /// Only the button that cancels.
    Waiting,
    Unit(UnitId),
    Structure(StructureId),
}

impl World {
    fn panel_subject(&self) -> Subject {
        let (interface, index) = (self.interface.unwrap_or_default(), self.selection());
        let tile = Tile::from_index(index);
        let is_seen = self.map[tile].marks.contains(Marks::UNVEILED)
            && self.terrain(tile) == Terrain::Structure;
        match (interface.cursor, interface.missile, interface.selected) {
            (Cursor::Place, ..) | (Cursor::Target, None, Some(_)) => Subject::Waiting,
            (_, Some(_), _) => Subject::Nothing,
            (_, _, Some(id)) => Subject::Unit(id),
            _ => self
                .structure_on(index)
                .filter(|_| is_seen)
                .map_or(Subject::Nothing, Subject::Structure),
        }
    }

    /// The rules have it drawn when a palace of the player's changes.
    pub(crate) fn draw_panel_for(&mut self, owner: House) {
        if owner == self.player && self.interface.is_some() {
            self.draw_panel(true);
        }
    }

    pub(crate) fn draw_panel(&mut self, is_forced: bool) {
        let subject = self.panel_subject();
        let view = self.view_of(subject);
        if std::mem::replace(&mut self.ui().panel, view) == view && !is_forced {
            return;
        }
        if let Subject::Structure(id) = subject {
            self.draw_structure_panel(id);
        }
        self.lay_out_buttons(subject);
    }

    /// What it would show, if it were drawn now.
    pub(crate) fn panel_view(&self) -> PanelView {
        self.view_of(self.panel_subject())
    }

    fn view_of(&self, subject: Subject) -> PanelView {
        match subject {
            Subject::Nothing => PanelView::Nothing,
            Subject::Waiting => PanelView::Waiting,
            Subject::Unit(id) => {
                let it = &self.units[id];
                PanelView::Unit { id, owner: it.owner, hitpoints: it.hitpoints, order: it.order }
            }
            Subject::Structure(id) => {
                let it = &self.structures[id];
                let wait = self.houses[it.owner].delivery_wait;
                let numbers =
                    [it.hitpoints, it.countdown, it.upgrade_left.into(), it.product, wait];
                let link = it.link.map(|link| Link::Unit(link.as_unit()));
                PanelView::Structure { id, owner: it.owner, flags: it.flags, link, numbers }
            }
        }
    }

    /// This is what notices that its next upgrade has become possible.
    fn draw_structure_panel(&mut self, id: StructureId) {
        let it = self.structures[id];
        if it.upgrade_left == 0 {
            self.prepare_next_upgrade(id);
        }
        let divisor = match it.kind {
            StructureKind::Windtrap => self.figures(it.kind).hitpoints,
            StructureKind::Refinery | StructureKind::Silo => self.houses[it.owner].storage.0,
            StructureKind::RepairFacility => it
                .linked_unit()
                .map_or(1, |unit| self.figures(self.units[unit].kind).build_time / 4),
            _ => 1,
        };
        if divisor == 0 && it.owner == self.player {
            self.refuse(Refusal::ZeroFigure);
        }
    }

    /// None unless the panel has that button now.
    pub(super) fn click_on_panel(&mut self, click: Click<Ref>) -> Option<bool> {
        self.draw_panel(true);
        match (self.panel_subject(), click) {
            (Subject::Waiting, Click::Cancel) => self.cancel_cursor(),
            (Subject::Unit(id), _) if self.allegiance(id) == self.player => {
                return self.click_for_unit(id, click);
            }
            (Subject::Structure(id), _) if self.structures[id].owner == self.player => {
                return self.click_for_structure(id, click);
            }
            _ => return None,
        }
        Some(true)
    }

    /// A structure in hand goes back to whatever stands where its yard did.
    pub(crate) fn cancel_cursor(&mut self) {
        if let Some((id, _)) = self.ui().placing.take() {
            let yard = self.ui().earlier_selection;
            match self.structure_on(yard) {
                Some(yard) => {
                    self.structures[yard].link =
                        Some(Link::Structure(StructureId(self.structures[id].stated_slot())))
                }
                None => self.free_structure(id),
            }
            self.set_cursor(Cursor::Structure);
            self.on_screen(|it| it.view.site = 0);
        }
        if self.ui().ordered.take().is_some() {
            self.on_screen(|it| it.view.pointer = 0);
            self.ui().order = None;
            self.set_cursor(Cursor::Unit);
        }
    }

    pub(crate) fn click_on_name(&mut self) {
        let tile = Tile::from_index(self.selection());
        let square = &self.map[tile];
        if let Some(object) =
            square.unit().map(Ref::Unit).or(square.structure().map(Ref::Structure))
        {
            let tile = self.tile_of(object);
            self.centre_view(tile);
            self.select_tile(tile.index());
        }
    }

    fn click_for_unit(&mut self, id: UnitId, click: Click<Ref>) -> Option<bool> {
        let has_button = |order| self.units[id].kind.buttons().contains(&order);
        match click {
            Click::Name => self.click_on_name(),
            Click::Order(order) if has_button(order) => self.press_order(id, order, false),
            Click::ShiftOrder(order) if has_button(order) => self.press_order(id, order, true),
            _ => return None,
        }
        Some(true)
    }

    /// Each order wears gas off a little, and is lost if the unit then goes back to its owner.
    pub(crate) fn press_order(&mut self, id: UnitId, order: Order, with_shift: bool) {
        let order = match order {
            Order::Guard if with_shift && self.enhanced() => Order::AreaGuard,
            Order::Attack if with_shift && self.enhanced() => Order::Ambush,
            _ => order,
        };
        if self.units[id].deviation != 0 {
            self.wear_off_gas(id, GAS_LOST_PER_CLICK);
            if self.units[id].deviation == 0 {
                return;
            }
        }
        let cursor = if order.needs_target() { Cursor::Target } else { Cursor::Unit };
        if self.cursor() != Some(cursor) {
            (self.ui().ordered, self.ui().order) = (Some(id), Some(order));
            return self.set_cursor(cursor);
        }
        self.forget_plans(id);
        self.give_order(id, order);
        if self.is_on_foot(id) {
            self.events.push(Event::interface_sound(order.sound()));
        }
    }

    pub(super) fn forget_plans(&mut self, id: UnitId) {
        self.call_off(id);
        self.units[id].target = None;
        self.units[id].route.clear();
    }

    fn click_for_structure(&mut self, id: StructureId, click: Click<Ref>) -> Option<bool> {
        let it = self.structures[id];
        let is_factory = it.kind.info().factory;
        let builds = is_factory && it.kind != StructureKind::Starport;
        let is_finished =
            it.link.is_some() && it.countdown == 0 && !it.flags.on_hold && !it.flags.upgrading;
        let has_work =
            it.flags.upgrading || it.upgrade_left != 0 || it.hitpoints != self.full_hitpoints(id);
        match click {
            Click::Name => self.click_on_name(),
            Click::Repair if has_work => self.press_repair(id),
            Click::Production | Click::Launch
                if it.kind == StructureKind::Palace && it.countdown == 0 =>
            {
                self.fire_palace(id)
            }
            Click::Production | Click::Place if it.kind == StructureKind::Yard && is_finished => {
                self.take_in_hand(id)
            }
            Click::Production if builds && it.flags.upgrading => {}
            Click::Production if builds => self.press_production(id),
            Click::Menu | Click::Upgrade | Click::Build(_) | Click::Buy(..) if is_factory => {
                return Some(self.use_menu(id, click));
            }
            _ => return None,
        }
        Some(true)
    }

    pub(crate) fn has_large_button(&self, id: StructureId) -> bool {
        match &self.structures[id] {
            it if it.kind == StructureKind::Palace => it.countdown == 0,
            it => it.kind.info().factory && it.kind != StructureKind::Starport,
        }
    }

    pub(crate) fn press_repair(&mut self, id: StructureId) {
        _ = self.switch_repair(id, None) || self.switch_upgrade(id, None);
    }

    /// It orders the last item again, or holds or resumes. Resuming also stops a repair.
    pub(crate) fn press_production(&mut self, id: StructureId) {
        let builder = &mut self.structures[id];
        if builder.link.is_none() {
            match Item::made_by(builder.kind, builder.product) {
                Some(item) => _ = self.order(id, item),
                None => self.refuse(Refusal::ProductPastTable),
            }
        } else if builder.flags.on_hold {
            (builder.flags.on_hold, builder.flags.repairing) = (false, false);
        } else {
            builder.flags.on_hold = builder.countdown != 0;
        }
    }

    pub(crate) fn take_in_hand(&mut self, yard: StructureId) {
        let Some(id) = self.unfinished_in(yard) else { return };
        self.ui().placing = Some((id, self.structures[yard].product));
        let outline = self.file_state().settings.cursor;
        self.judge_site(outline);
        self.ui().earlier_selection = self.selection();
        self.structures[yard].link = None;
        self.set_cursor(Cursor::Place);
    }
}
