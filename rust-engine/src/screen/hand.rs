//! How a [click](crate::Click) is made in real time: with the mouse, as a player would.
//!
//! The hand moves to the thing, presses and lets go. In a menu it goes on to the line and the button.
//! It is no rule of the game, and every side is given only the input that it makes.

use std::ops::ControlFlow;

use super::build_menu::{BuildMenu, LINES_SHOWN};
use super::buttons::{GameWidgets, ORDER_BUTTONS};
use super::pointer::{RADAR_CORNER, TILE_WIDTH, VIEW_TOP};
use super::widgets::Widgets;
use crate::basics::{Item, KeyCode, Tile};
use crate::files::art::label;
use crate::interface::Click;
use crate::state::{Control, Cursor, Input, Ref, World};

/// Enough for a step of a menu's list to end.
const CALLS_OF_A_STEP: u32 = 24;

/// A click that is being made.
#[derive(Clone, Debug)]
pub(crate) struct Hand {
    click: Click<Ref>,
    /// The cursor, the presses and the choices when its input was given.
    before: Option<(Cursor, u32, u32)>,
}

fn click_at(pixel: [u16; 2]) -> Vec<Input> {
    let [down, up] = Input::tap(KeyCode::LeftButton);
    vec![Input::Mouse(pixel), Input::Calls(1), down, up, Input::Calls(2)]
}

impl Hand {
    pub fn new(click: Click<Ref>) -> Self {
        Self { click, before: None }
    }

    /// The input for the next pass, or in the end what a [`World::click`] would say.
    pub fn next(&mut self, world: &World) -> ControlFlow<Option<bool>, Vec<Input>> {
        let Some((screen, cursor)) =
            world.screen.as_ref().zip(world.cursor()).filter(|_| !world.is_over())
        else {
            return ControlFlow::Break(None);
        };
        if !screen.queue.is_empty() || !screen.devices.strokes.is_empty() {
            return ControlFlow::Continue(Vec::new());
        }
        let Some((earlier_cursor, presses, choices)) = self.before else {
            self.before = Some((cursor, screen.presses, screen.choices));
            return world
                .input_for(self.click)
                .map_or(ControlFlow::Break(None), ControlFlow::Continue);
        };
        ControlFlow::Break(Some(match self.click {
            Click::Map(_) | Click::Look(_) | Click::Aim(_) => {
                world.has_taken(self.click, earlier_cursor)
            }
            Click::Menu | Click::Upgrade | Click::Build(_) | Click::Buy(..) => {
                screen.choices != choices
            }
            _ => screen.presses != presses,
        }))
    }
}

impl World {
    /// What a player would do to make a click. None if there is nothing of the sort to click on.
    pub(crate) fn input_for(&self, click: Click<Ref>) -> Option<Vec<Input>> {
        let production = self.screen.as_ref()?.production_label;
        let order_button = |order| {
            let buttons = self.units[self.interface.as_ref()?.selected?].kind.buttons();
            Some(ORDER_BUTTONS[buttons.iter().position(|&it| it == order)?])
        };
        let control = match click {
            Click::Map(_) | Click::Look(_) | Click::Aim(_) => {
                let (tile, on_radar) = self.tile_to_click(click)?;
                return Some(click_at(self.pixel_of(tile, on_radar)));
            }
            Click::Order(order) | Click::ShiftOrder(order) => order_button(order)?,
            Click::Name => Control::Name,
            Click::Cancel => Control::Cancel,
            Click::Repair => Control::Repair,
            Click::Place if production != label::PLACE => return None,
            Click::Launch if !(label::LAUNCH..label::PROGRESS).contains(&production) => {
                return None;
            }
            Click::Production | Click::Place | Click::Launch => Control::Production,
            Click::Menu | Click::Upgrade | Click::Build(_) | Click::Buy(..) => Control::Picture,
        };
        let button = GameWidgets.widget_from(self, control).filter(|it| it.control == control)?;
        let mut input = click_at(button.middle());
        if let Click::ShiftOrder(_) = click {
            input.insert(0, Input::Down(KeyCode::LeftShift));
            input.extend([Input::Up(KeyCode::LeftShift), Input::Calls(1)]);
        } else if control == Control::Picture {
            input.extend(self.input_in_menu(click).unwrap_or_default());
        }
        Some(input)
    }

    fn pixel_of(&self, tile: Tile, on_radar: bool) -> [u16; 2] {
        let (corner, first) = (self.drawn_corner(), self.map_size.span().start);
        let pixel = |along: u8, from: u8, scale: u16| u16::from(along - from) * scale;
        if on_radar {
            let ([left, top], scale) = (RADAR_CORNER, self.radar_scale());
            return [left + pixel(tile.x(), first, scale), top + pixel(tile.y(), first, scale)];
        }
        let middle = |along, from| pixel(along, from, TILE_WIDTH) + TILE_WIDTH / 2;
        [middle(tile.x(), corner.x()), VIEW_TOP + middle(tile.y(), corner.y())]
    }

    /// With none, the player just leaves the menu.
    fn input_in_menu(&self, click: Click<Ref>) -> Option<Vec<Input>> {
        let mut preview = self.clone();
        let id = self.structure_on(preview.selection())?;
        let upgrade_price = preview.prepare_menu(id)?;
        let menu = BuildMenu::new(&mut preview, self.structures[id].kind, upgrade_price);
        let press = |control| {
            Some(click_at(menu.widgets.iter().find(|it| it.control == control)?.middle()))
        };
        let (item, count) = match click {
            Click::Upgrade => return press(Control::Upgrade),
            Click::Build(item) if press(Control::Plus).is_none() => (item, 0),
            Click::Buy(kind, count @ 1..) => (Item::Unit(kind), count),
            _ => return None,
        };
        let line = menu.lines.iter().position(|it| it.item == item)?;
        let shown = line.min(LINES_SHOWN - 1);
        let mut input = press(Control::ALL[Control::FirstLine as usize + shown])?;
        for _ in shown..line {
            input.extend(
                press(Control::LineDown)?.into_iter().chain([Input::Calls(CALLS_OF_A_STEP)]),
            );
        }
        for _ in 0..count {
            input.extend(press(Control::Plus)?);
        }
        input.extend(press(Control::Confirm)?);
        Some(input)
    }
}
