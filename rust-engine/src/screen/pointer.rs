//! The pointer over the map, its edges and the radar, and the keys that move the view.
//!
//! A click on an edge scrolls by a tile. So does resting there: after 20 ticks and then every 11, but
//! only while aiming or placing unless the option is on. Over the map or the radar a structure in
//! hand follows the pointer. The right button also centres the view, and a drag on the radar moves it.
//!
//! The arrows scroll. Tab selects the next thing in view, and with the right Shift the one before.

use super::widgets::{Mouse, Phase};
use crate::basics::{KeyCode, Modifiers, Refusal, Tile, UnitKind};
use crate::state::{Control, Cursor, Ref, Stroke, World};

const TICKS_BEFORE_SCROLLING: u32 = 20;
const TICKS_BETWEEN_SCROLLS: u32 = 10;
/// In pixels.
pub(super) const VIEW_TOP: u16 = 40;
pub(super) const TILE_WIDTH: u16 = 16;
pub(super) const RADAR_CORNER: [u16; 2] = [256, 136];

impl World {
    pub(super) fn point_at(&mut self, area: Control, mouse: Mouse) {
        let (now, cursor, view) = (self.clock, self.ui().cursor, &mut self.screen().view);
        let (picture, step) = match area {
            Control::ScrollUp => (1, Some([0, -1])),
            Control::ScrollRight => (2, Some([1, 0])),
            Control::ScrollDown => (3, Some([0, 1])),
            Control::ScrollLeft => (4, Some([-1, 0])),
            Control::Backdrop => (0, None),
            _ => (view.map_pointer, None),
        };
        if std::mem::replace(&mut view.pointer, picture) != picture {
            view.pointer_changed = now;
        }
        if area == Control::Backdrop {
            return;
        }
        let clicks = mouse.either(Phase::PRESSED);
        view.ignores_drag &= !clicks;
        let is_down = mouse.either(Phase::HELD) && !view.ignores_drag;
        if is_down && !self.takes_click() {
            return;
        }
        if let Some(step) = step {
            return self.scroll_at_edge(step, is_down);
        }
        let on_radar = area == Control::Radar;
        let at = if clicks { mouse.at } else { self.screen().devices.pointer };
        let tile = self.tile_under(at, on_radar);
        if clicks {
            self.act_on_tile(tile, on_radar);
            if !on_radar && !cursor.awaits_tile() && mouse.right.contains(Phase::PRESSED) {
                self.centre_view(tile);
            }
        } else if is_down && on_radar {
            self.centre_view(tile);
        } else if cursor == Cursor::Place {
            self.select_tile(tile.index());
        }
    }

    fn tile_under(&mut self, [x, y]: [u16; 2], on_radar: bool) -> Tile {
        let (span, scale) = (self.map_size.span(), self.radar_scale());
        if on_radar {
            let along = |pixel: u16, first: u16| {
                span.start + (pixel.saturating_sub(first) / scale).min(span.len() as u16 - 1) as u8
            };
            return Tile::new(along(x, RADAR_CORNER[0]), along(y, RADAR_CORNER[1]));
        }
        let corner = self.drawn_corner();
        // The pointer may have moved on since the button came up, even to above the view.
        let row = ((i32::from(y) - i32::from(VIEW_TOP)) / 16 + i32::from(corner.y())) as u16;
        let index = row.wrapping_mul(64) | (x / TILE_WIDTH + u16::from(corner.x()));
        if usize::from(index) >= Tile::COUNT && self.ui().cursor == Cursor::Place {
            self.refuse(Refusal::ViewOffGrid);
        }
        Tile::from_index(index)
    }

    /// The pixels to a tile.
    pub(super) fn radar_scale(&self) -> u16 {
        self.map_size as u16 + 1
    }

    fn scroll_at_edge(&mut self, step: [i16; 2], is_down: bool) {
        let (now, awaits_tile, screen) =
            (self.clock, self.ui().cursor.awaits_tile(), self.screen());
        let has_rested = screen.view.last_scroll.wrapping_add(TICKS_BETWEEN_SCROLLS) < now
            && screen.view.pointer_changed.wrapping_add(TICKS_BEFORE_SCROLLING) < now;
        if is_down || (has_rested && (screen.auto_scroll || awaits_tile)) {
            screen.view.last_scroll = now;
            self.scroll(step);
        }
    }

    /// From the first row or column, a step back wraps round to the far side.
    fn scroll(&mut self, [dx, dy]: [i16; 2]) {
        let (corner, span) = (self.drawn_corner(), self.map_size.span());
        let along = |from: u8, step: i16, width: u8| {
            u16::from(from)
                .wrapping_add_signed(step)
                .clamp(span.start.into(), (span.end - width).into())
        };
        self.camera = along(corner.y(), dy, 10) * 64 + along(corner.x(), dx, 15);
    }

    pub(super) fn obey_key(&mut self, Stroke { key, modifiers, .. }: Stroke) {
        let Modifiers { shift, control, alt } = modifiers;
        let step = match key {
            _ if control => return,
            KeyCode::Tab if !alt => return self.select_next(!shift),
            _ if shift && !alt => return,
            KeyCode::Up => [0, -1],
            KeyCode::PageUp => [1, -1],
            KeyCode::Right => [1, 0],
            KeyCode::PageDown => [1, 1],
            KeyCode::Down => [0, 1],
            KeyCode::End => [-1, 1],
            KeyCode::Left => [-1, 0],
            KeyCode::Home => [-1, -1],
            _ => return,
        };
        self.scroll(step);
    }

    /// The round is of the units in view and then the structures, as far as the player has seen them.
    fn select_next(&mut self, forward: bool) {
        let is_selectable = |kind: UnitKind| !kind.flies();
        let units = self.units.order.iter().map(|&id| (id, &self.units[id]));
        let units = units
            .filter(|(_, it)| it.on_map() && is_selectable(it.kind))
            .map(|(id, it)| (Ref::Unit(id), it.position.tile(), it.seen_by));
        let structures = self
            .standing_structures()
            .map(|(id, it)| (Ref::Structure(id), it.position.tile(), it.seen_by));
        let round =
            Vec::from_iter(units.chain(structures).filter(|&(_, tile, seen_by)| {
                seen_by.contains(self.player) && self.is_in_view(tile)
            }));
        let selection = self.selection();
        let current = match self.ui().selected {
            Some(id) => Some((Ref::Unit(id), self.units[id].position.tile())),
            None => {
                let id = self.structure_on(selection);
                id.map(|id| (Ref::Structure(id), self.structures[id].position.tile()))
            }
        };
        let Some(last) = round.len().checked_sub(1) else { return };
        let place = match current.filter(|&(_, tile)| self.is_in_view(tile)) {
            Some((current, _)) => round.iter().position(|it| it.0 == current),
            None => Some(0),
        };
        let next = match (place, forward) {
            (Some(place), true) if place < last => place + 1,
            (Some(place @ 1..), false) => place - 1,
            (_, true) => 0,
            (_, false) => last,
        };
        self.select_tile(round[next].1.index());
    }
}
