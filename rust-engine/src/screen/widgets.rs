//! The hit test: which widget a click, a key or the pointer goes to.
//!
//! Each turn takes one key or click, and tries the widgets in order. A button fires when it is let
//! go where it was pressed, or at its key. The map, its edges and the radar fire on every turn that
//! the pointer is over them. A widget that has been pressed is *grabbed*: the next turn starts from
//! it, and most keep the mouse to themselves until both buttons are up.

use crate::basics::KeyCode;
use crate::state::{Control, Stroke, Widget, World};

bitflags::bitflags! {
    /// What a button of the mouse is doing in this turn.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(super) struct Phase: u8 {
        const PRESSED = 1;
        const HELD = 2;
        const RELEASED = 4;
        const UP = 8;
    }
}

/// The mouse, as one turn sees it.
#[derive(Clone, Copy)]
pub(super) struct Mouse {
    pub left: Phase,
    pub right: Phase,
    /// Where a button went down or came up, or else where the pointer is.
    pub at: [u16; 2],
}

impl Mouse {
    pub fn either(self, phase: Phase) -> bool {
        (self.left | self.right).intersects(phase)
    }
}

/// What a turn came to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Nothing,
    /// The last widget that was pressed or let go.
    Used(Control),
    /// No widget wanted this.
    Unused(Stroke),
}

/// A set of widgets, and what they do.
pub(super) trait Widgets {
    /// The first of those on show that is not before this one.
    fn widget_from(&self, world: &World, first: Control) -> Option<Widget>;

    /// Whether a button of the mouse is down over it, in each turn that tries it.
    fn light(&mut self, _: &mut World, _: Control, _is_lit: bool) {}

    /// Says whether that ends the turn.
    fn fire(&mut self, world: &mut World, control: Control, mouse: Mouse) -> bool;
}

impl Control {
    /// What it answers of the left button and of the right.
    fn answers(self) -> [Phase; 2] {
        match self {
            Self::Mentat | Self::Options => [Phase::RELEASED, Phase::empty()],
            _ if self.is_area() => [Phase::all(), Phase::RELEASED],
            _ if self.is_in_list() => [Phase::PRESSED; 2],
            _ => [Phase::RELEASED; 2],
        }
    }

    fn is_area(self) -> bool {
        (Self::ScrollUp..=Self::Backdrop).contains(&self)
    }

    fn is_in_list(self) -> bool {
        (Self::FirstLine..=Self::LineDown).contains(&self)
    }

    fn keeps_the_mouse(self) -> bool {
        !self.is_area() || self == Self::Radar
    }

    /// Whether it is also grabbed by a button that went down elsewhere.
    fn catches_drags(self) -> bool {
        self <= Self::FourthOrder || (Self::LineUp..=Self::Confirm).contains(&self)
    }
}

impl Widget {
    fn covers(&self, [x, y]: [u16; 2]) -> bool {
        let [left, top, width, height] = self.area;
        (left..=left + width).contains(&x) && (top..=top + height).contains(&y)
    }

    pub(super) fn middle(&self) -> [u16; 2] {
        let [left, top, width, height] = self.area;
        [left + width / 2, top + height / 2]
    }

    /// A key acts as the right button, or as the left on a widget with a key of its own.
    fn as_if_clicked(&self, at: [u16; 2]) -> Mouse {
        let ([left, right], none) = (self.control.answers(), Phase::empty());
        match self.key {
            Some(_) => Mouse { left, right: none, at },
            None => Mouse { left: none, right, at },
        }
    }
}

impl World {
    /// Other widgets are about to be on the screen.
    pub(super) fn lose_focus(&mut self) {
        self.screen().focus.is_current = false;
    }

    pub(super) fn take_turn(&mut self, widgets: &mut dyn Widgets) -> Turn {
        let (mut stroke, mut mouse) = self.read_mouse();
        let (grabbed, mut used) = (self.screen().focus.grabbed, None);
        let mut next = widgets.widget_from(self, grabbed.unwrap_or(Control::Mentat));
        if next.map(|it| it.control) != grabbed {
            self.screen().focus.grabbed = None;
        }
        while let Some(widget) = next {
            let (control, grabbed) = (widget.control, &mut self.screen().focus.grabbed);
            let is_keyed =
                stroke.is_some_and(|it| [widget.letter, widget.key].contains(&Some(it.key)));
            if is_keyed {
                (stroke, mouse, *grabbed) = (None, widget.as_if_clicked(mouse.at), Some(control));
            }
            let is_over = is_keyed || widget.covers(mouse.at);
            if is_over && control.catches_drags() && mouse.either(Phase::PRESSED | Phase::HELD) {
                grabbed.get_or_insert(control);
            }
            let is_aimed_at = match *grabbed {
                Some(other) if other.keeps_the_mouse() => other == control,
                _ => is_over,
            };
            if is_aimed_at && grabbed.is_none() && mouse.either(Phase::PRESSED) {
                (stroke, *grabbed) = (None, Some(control));
            }

            let [left, right] = control.answers();
            let phase = mouse.left & left | mouse.right & right;
            let is_button = !control.is_area() && !control.is_in_list();
            let is_clicked = !is_button || (is_over && *grabbed == Some(control));
            let fires = is_aimed_at && !phase.is_empty() && is_clicked;
            if fires && phase.contains(Phase::PRESSED) {
                (used, *grabbed) = (Some(control), Some(control));
            } else if fires && phase.contains(Phase::RELEASED) && !phase.contains(Phase::HELD) {
                used = Some(control);
            }
            let has_slipped = *grabbed == Some(control) && !is_over && !control.keeps_the_mouse();
            if has_slipped || (mouse.left & mouse.right).contains(Phase::UP) {
                *grabbed = None;
            }

            widgets.light(self, control, is_over && mouse.either(Phase::HELD));
            if fires && widgets.fire(self, control, mouse) {
                break;
            }
            if self.screen().focus.grabbed == Some(control) && control.keeps_the_mouse() {
                break;
            }
            next = Control::from_number(control as u8 + 1)
                .and_then(|it| widgets.widget_from(self, it));
        }
        used.map(Turn::Used).or(stroke.map(Turn::Unused)).unwrap_or(Turn::Nothing)
    }

    fn read_mouse(&mut self) -> (Option<Stroke>, Mouse) {
        const BUTTONS: [KeyCode; 2] = [KeyCode::LeftButton, KeyCode::RightButton];
        let screen = self.screen();
        let (devices, focus) = (&mut screen.devices, &mut screen.focus);
        let stroke = devices.strokes.pop_front();
        if !std::mem::replace(&mut focus.is_current, true) {
            (focus.grabbed, focus.buttons) = (None, BUTTONS.map(|it| devices.held.contains(&it)));
        }
        let click = stroke.filter(|it| it.key.is_button());
        let [left, right] = [0, 1].map(|side| {
            let change = click.filter(|it| it.key == BUTTONS[side]).map(|it| it.is_down);
            focus.buttons[side] = change.unwrap_or(focus.buttons[side]);
            match (change, focus.buttons[side]) {
                (Some(true), _) => Phase::PRESSED | Phase::HELD,
                (Some(false), _) => Phase::RELEASED | Phase::UP,
                (None, true) => Phase::HELD,
                (None, false) => Phase::UP,
            }
        });
        (stroke, Mouse { left, right, at: click.map_or(devices.pointer, |it| it.pointer) })
    }
}
