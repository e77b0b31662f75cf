//! The window of a [build menu](crate::interface::menu), with the mouse and keys.
//!
//! It lists four lines at a time, by their sort priority, with the slabs first. The keys 1 to 4 pick
//! a line, and the arrows beside the list take 10 ticks a step. At a starport, plus and minus move
//! the money at once, and leaving refunds it. The invoice stays until any key or click, which has its
//! usual effect too.

use super::widgets::{Mouse, Turn, Widgets};
use crate::basics::{Item, KeyCode, Modifiers, Refusal, StructureKind, UnitKind};
use crate::files::art::label;
use crate::interface::menu::{Choice, Line};
use crate::state::{Control, StructureId, Widget, World};

pub(super) const LINES_SHOWN: usize = 4;
const TICKS_OF_A_STEP: u32 = 10;

pub(super) struct BuildMenu {
    pub lines: Vec<Line>,
    pub widgets: Vec<Widget>,
    is_starport: bool,
    /// The place in the list of the first line that is shown, and of the one that is picked.
    top: usize,
    picked: usize,
    choice: Option<Choice>,
}

impl BuildMenu {
    pub fn new(world: &mut World, builder: StructureKind, upgrade_price: u16) -> Self {
        use Control::{Confirm, Invoice, LineDown, LineUp, Minus, Plus, Resume, Upgrade};
        let mut lines = world.list_menu(builder);
        lines.sort_by_key(|line| std::cmp::Reverse(world.menu_priority(line.item)));
        let (is_starport, art) = (builder == StructureKind::Starport, &world.screen().art);
        let keys = [KeyCode::One, KeyCode::Two, KeyCode::Three, KeyCode::Four];
        let listed = (0..LINES_SHOWN).map(|n| {
            let control = Control::ALL[Control::FirstLine as usize + n];
            (control, [72, 24 + 32 * n as u16, 32, 24], Some(keys[n]), n < lines.len())
        });
        let confirm = if is_starport { label::SEND } else { label::CHOOSE };
        let buttons = [
            (LineUp, [64, 168, 48, 16], None, true),
            (LineDown, [64, 184, 48, 16], None, true),
            (Resume, [160, 184, 120, 16], art.letter(label::RESUME), true),
            (Upgrade, [112, 1, 88, 16], art.letter(label::MENU_UPGRADE), upgrade_price != 0),
            (Plus, [8, 80, 40, 16], Some(KeyCode::Equals), is_starport),
            (Minus, [8, 104, 40, 16], Some(KeyCode::Minus), is_starport),
            (Invoice, [112, 1, 88, 16], art.letter(label::INVOICE), is_starport),
            (Confirm, [160, 168, 120, 16], art.letter(confirm), true),
        ];
        let widgets = listed
            .chain(buttons)
            .filter(|&(.., is_shown)| is_shown)
            .map(|(control, area, letter, _)| Widget { control, area, letter, key: None })
            .collect();
        Self { lines, widgets, is_starport, top: 0, picked: 0, choice: None }
    }

    fn step(&mut self, world: &mut World, to: Option<usize>) {
        if let Some(to) = to.filter(|&to| to < self.lines.len()) {
            (self.picked, self.top) = (to, self.top.clamp(to.saturating_sub(LINES_SHOWN - 1), to));
            world.sleep(TICKS_OF_A_STEP);
        }
    }

    fn show_picked(&self, world: &mut World) {
        if self
            .lines
            .get(self.picked)
            .is_some_and(|it| it.item >= Item::Unit(UnitKind::Rocket) && self.is_starport)
        {
            world.refuse(Refusal::WareWithoutPicture);
        }
    }

    fn resume(&mut self, world: &mut World) {
        for line in self.lines.iter_mut().filter(|_| self.is_starport) {
            world.take_off_order(line, line.count);
        }
        self.choice = Some(Choice::Resume);
    }

    /// The button that shows it is gone meanwhile.
    fn show_invoice(&mut self, world: &mut World, button: Control) {
        let place = self.widgets.partition_point(|it| it.control < button);
        let hidden = self.widgets.remove(place);
        world.screen().devices.strokes.clear();
        while world.take_turn(self) == Turn::Nothing {
            world.glow_and_speak();
            world.idle();
        }
        self.widgets.insert(place, hidden);
    }
}

impl Widgets for BuildMenu {
    fn widget_from(&self, _: &World, first: Control) -> Option<Widget> {
        self.widgets.iter().find(|it| it.control >= first).copied()
    }

    fn fire(&mut self, world: &mut World, control: Control, _: Mouse) -> bool {
        let has_orders = self.lines.iter().any(|line| line.count > 0);
        let Some(line) = self.lines.get_mut(self.picked) else { return true };
        match control {
            Control::LineUp => self.step(world, self.picked.checked_sub(1)),
            Control::LineDown => self.step(world, Some(self.picked + 1)),
            Control::Resume => self.resume(world),
            Control::Upgrade => self.choice = Some(Choice::Upgrade),
            Control::Plus => world.put_on_order(line, 1),
            Control::Minus => world.take_off_order(line, 1),
            Control::Confirm if self.is_starport && has_orders => self.choice = Some(Choice::Buy),
            Control::Confirm if !self.is_starport => {
                self.choice = (line.available > 0).then_some(Choice::Build(line.item))
            }
            Control::Invoice | Control::Confirm => self.show_invoice(world, control),
            _ => self.picked = self.top + (control as usize - Control::FirstLine as usize),
        }
        self.show_picked(world);
        true
    }
}

impl World {
    pub(super) fn use_build_menu(&mut self, id: StructureId) {
        let Some(upgrade_price) = self.open_menu(id) else { return };
        let mut menu = BuildMenu::new(self, self.structures[id].kind, upgrade_price);
        menu.show_picked(self);
        self.lose_focus();
        let choice = loop {
            if let Turn::Unused(stroke) = self.take_turn(&mut menu)
                && (stroke.key, stroke.modifiers) == (KeyCode::Escape, Modifiers::default())
            {
                menu.resume(self);
            }
            self.glow_and_speak();
            self.idle();
            if let Some(choice) = menu.choice {
                break choice;
            }
        };
        self.lose_focus();
        self.screen().choices += u32::from(choice != Choice::Resume);
        self.close_menu(id, choice, &menu.lines);
    }
}
