//! The widgets of the game's own view: the two buttons at the top, the panel's, and the areas.
//!
//! The panel has the buttons that it had when it was last drawn, which is before the loops run. A
//! button's key is the first letter of its label. F1 calls the mentat, F2 opens the options, F3
//! opens a builder's menu, and Escape cancels.

use super::widgets::{Mouse, Widgets};
use crate::basics::{Item, KeyCode, Order, Refusal, StructureKind};
use crate::files::art::label;
use crate::interface::panel::Subject;
use crate::state::{Control, StructureId, UnitId, Widget, World};

pub(super) const ORDER_BUTTONS: [Control; 4] =
    [Control::FirstOrder, Control::SecondOrder, Control::ThirdOrder, Control::FourthOrder];
/// What those do for a unit that has gone over to the enemy since they were drawn.
const ENEMY_ORDERS: [Order; 4] = [Order::Hunt, Order::AreaGuard, Order::Ambush, Order::Guard];

const AREAS: [(Control, [u16; 4]); 7] = [
    (Control::ScrollUp, [0, 24, 240, 16]),
    (Control::ScrollRight, [240, 40, 10, 160]),
    (Control::ScrollLeft, [0, 40, 2, 160]),
    (Control::ScrollDown, [0, 198, 240, 2]),
    (Control::View, [0, 40, 240, 160]),
    (Control::Radar, [256, 136, 64, 64]),
    (Control::Backdrop, [0, 0, 320, 200]),
];

pub(super) struct GameWidgets;

impl Widgets for GameWidgets {
    fn widget_from(&self, world: &World, first: Control) -> Option<Widget> {
        let screen = world.screen.as_ref()?;
        let top = |left, key| {
            let [width, height] = screen.art.top_buttons[first as usize];
            Widget { control: first, area: [left, 1, width, height], letter: None, key: Some(key) }
        };
        match first {
            Control::Mentat => Some(top(16, KeyCode::F1)),
            Control::Options => Some(top(104, KeyCode::F2)),
            _ => screen.buttons.iter().find(|it| it.control >= first).copied().or_else(|| {
                let &(control, area) = AREAS.iter().find(|(control, _)| *control >= first)?;
                Some(Widget { control, area, letter: None, key: None })
            }),
        }
    }

    fn light(&mut self, world: &mut World, control: Control, is_lit: bool) {
        if control == Control::Production
            && std::mem::replace(&mut world.screen().is_large_button_lit, is_lit) != is_lit
        {
            world.redraw_large_button();
        }
    }

    fn fire(&mut self, world: &mut World, control: Control, mouse: Mouse) -> bool {
        world.screen().presses +=
            u32::from((Control::Name..=Control::FourthOrder).contains(&control));
        let selection = world.selection();
        let (unit, structure) = (world.ui().selected, world.structure_on(selection));
        match (control, unit, structure) {
            (Control::Mentat, ..) => world.visit_mentat(),
            (Control::Options, ..) => world.use_options(),
            (Control::Name, ..) => world.click_on_name(),
            (Control::Repair, _, Some(id)) => world.press_repair(id),
            (Control::Production, _, id) => world.press_large_button(id),
            (Control::Picture, Some(id), _) => world.show_status(id),
            (Control::Picture, _, Some(id)) => world.use_build_menu(id),
            (Control::Repair | Control::Picture, ..) => {}
            (Control::Cancel, ..) => world.cancel_cursor(),
            _ => match (ORDER_BUTTONS.iter().position(|&it| it == control), unit) {
                (Some(place), Some(id)) => world.press_order_button(id, place),
                (Some(_), None) => world.refuse(Refusal::StaleButton),
                (None, _) => world.point_at(control, mouse),
            },
        }
        world.was_left() || !(Control::Options..=Control::Picture).contains(&control)
    }
}

impl World {
    pub(crate) fn lay_out_buttons(&mut self, subject: Subject) {
        let Some(mut buttons) = self.screen.as_mut().map(|it| std::mem::take(&mut it.buttons))
        else {
            return;
        };
        buttons.clear();
        let art = self.screen().art.clone();
        let mut add = |control, area, label: Option<u16>, key| {
            buttons.push(Widget { control, area, letter: label.and_then(|it| art.letter(it)), key })
        };
        const NAME_AREA: [u16; 4] = [256, 42, 64, 6];
        match subject {
            Subject::Waiting => {
                add(Control::Cancel, [258, 110, 58, 11], Some(label::CANCEL), Some(KeyCode::Escape))
            }
            Subject::Unit(id) if self.allegiance(id) == self.player => {
                add(Control::Name, NAME_AREA, None, None);
                let tops = (77..).step_by(11);
                for ((control, order), top) in
                    ORDER_BUTTONS.into_iter().zip(self.units[id].kind.buttons()).zip(tops)
                {
                    add(control, [258, top, 60, 10], Some(order.label()), None);
                }
            }
            Subject::Structure(id) => {
                let (it, production) = (self.structures[id], self.production_label(id));
                let is_healthy = it.hitpoints > self.full_hitpoints(id) / 2;
                (self.screen().production_label, self.screen().glow.is_healthy) =
                    (production, is_healthy);
                if it.owner == self.player {
                    add(Control::Name, NAME_AREA, None, None);
                    if let Some(label) = self.repair_label(id) {
                        add(Control::Repair, [258, 76, 60, 10], Some(label), None);
                    }
                    if self.has_large_button(id) {
                        add(
                            Control::Production,
                            [258, 87, 60, 35],
                            Some(key_label(production)),
                            None,
                        );
                    }
                    if it.kind.info().factory {
                        add(Control::Picture, [258, 51, 32, 24], None, Some(KeyCode::F3));
                    }
                }
            }
            _ => {}
        }
        self.screen().buttons = buttons;
        self.redraw_large_button();
    }

    /// It is also drawn by itself, when it lights up or is pressed, and after a menu. Tab may have
    /// selected another structure by then.
    pub(super) fn redraw_large_button(&mut self) {
        let place = self.screen().buttons.iter().position(|it| it.control == Control::Production);
        let selection = self.selection();
        let Some((place, id)) = place.zip(self.structure_on(selection)) else { return };
        let (it, production) = (self.structures[id], self.production_label(id));
        let product = Item::made_by(it.kind, it.product);
        let shows_product = it.kind.info().factory && !it.flags.upgrading;
        if shows_product && product.is_none() {
            self.refuse(Refusal::ProductPastTable);
        }
        if production == label::PROGRESS
            && product.is_some_and(|it| self.figures(it).build_time == 0)
        {
            self.refuse(Refusal::ZeroFigure);
        }
        let screen = self.screen();
        screen.production_label = production;
        screen.buttons[place].letter = screen.art.letter(key_label(production));
    }

    fn repair_label(&self, id: StructureId) -> Option<u16> {
        let it = &self.structures[id];
        match (it.flags.upgrading, it.hitpoints != self.full_hitpoints(id)) {
            (true, _) => Some(label::UPGRADING),
            (_, true) if it.flags.repairing => Some(label::REPAIRING),
            (_, true) => Some(label::REPAIR),
            _ => (it.upgrade_left != 0).then_some(label::UPGRADE),
        }
    }

    fn production_label(&self, id: StructureId) -> u16 {
        let it = &self.structures[id];
        match it.kind {
            StructureKind::Palace => label::LAUNCH + it.owner.palace_weapon() as u16,
            kind if !kind.info().factory => 0,
            _ if it.flags.upgrading => label::UPGRADE_PROGRESS,
            _ if it.link.is_none() => label::BUILD,
            _ if it.flags.on_hold => label::ON_HOLD,
            _ if it.countdown != 0 => label::PROGRESS,
            StructureKind::Yard => label::PLACE,
            _ => label::COMPLETED,
        }
    }

    fn press_large_button(&mut self, selected: Option<StructureId>) {
        self.redraw_large_button();
        match (self.screen().production_label, selected) {
            (0 | label::COMPLETED | label::UPGRADE_PROGRESS, _) => {}
            (label::PLACE, Some(id)) => self.take_in_hand(id),
            (label::BUILD | label::ON_HOLD | label::PROGRESS, Some(id)) => {
                self.press_production(id)
            }
            (label::PLACE | label::BUILD | label::ON_HOLD | label::PROGRESS, None) => {
                self.refuse(Refusal::StaleButton)
            }
            (_, palace) => palace.into_iter().for_each(|id| self.fire_palace(id)),
        }
    }

    fn press_order_button(&mut self, id: UnitId, place: usize) {
        let kind = self.units[id].kind;
        let obeys =
            self.allegiance(id) == self.player || kind == crate::basics::UnitKind::Harvester;
        let held = &self.screen().devices.held;
        let with_shift = held.contains(&KeyCode::LeftShift) || held.contains(&KeyCode::RightShift);
        let order = (if obeys { kind.buttons() } else { ENEMY_ORDERS })[place];
        self.press_order(id, order, with_shift);
    }
}

/// Work in progress keeps the key that would put it on hold.
fn key_label(production: u16) -> u16 {
    match production {
        label::PROGRESS | label::UPGRADE_PROGRESS => label::ON_HOLD,
        other => other,
    }
}
