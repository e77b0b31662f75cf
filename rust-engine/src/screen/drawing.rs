//! Drawing the view, as far as it changes the game.
//!
//! Drawing clears the units' marks for being redrawn. After a mission starts, and after each build
//! menu, the view [fades in](super::idle), but only when something in it next changes. Over empty
//! ground that can be much later.
//!
//! Without voices an announcement blinks in the view as a caption, which counts as a change.

use crate::basics::{Position, Refusal, Tile, UnitKind};
use crate::movement::presence::tiles_under;
use crate::state::{UnitId, World};

const TICKS_OF_HALF_A_BLINK: u32 = 60;
/// From the view's top left tile, in steps of the grid. A column more is drawn than is shown.
const LAST_TILE_DRAWN: u16 = 9 * 64 + 15;
/// The slots of the aircraft and shots, and of the ground units. The worms' lie between.
const DRAWN_SLOTS: [std::ops::Range<u8>; 2] = [0..16, 20..102];

impl World {
    /// The view's top left tile, when it was last drawn.
    pub(crate) fn drawn_corner(&self) -> Tile {
        Tile::from_index(self.file_state.as_ref().map_or(0, |it| it.settings.minimap))
    }

    /// The view shows 15 tiles by 10.
    pub(crate) fn is_in_view(&self, tile: Tile) -> bool {
        let corner = self.drawn_corner();
        tile.x().wrapping_sub(corner.x()) < 15 && tile.y().wrapping_sub(corner.y()) < 10
    }

    #[inline]
    pub(crate) fn is_fade_due(&self) -> bool {
        self.screen.as_ref().is_some_and(|it| it.view.is_fade_due)
    }

    /// Notes that a tile must be drawn again.
    #[inline]
    pub(crate) fn touch(&mut self, tile: Tile) {
        if self.is_fade_due() && self.is_in_view(tile) {
            self.screen().view.has_changed = true;
        }
    }

    /// Likewise for the tiles under a picture.
    pub(crate) fn touch_around(&mut self, centre: Position, width: i16) {
        if self.is_fade_due() {
            tiles_under(centre, width, |tile| self.touch(tile));
        }
    }

    pub(crate) fn move_outline(&mut self, to: Option<Tile>) {
        let Some(view) = self.screen.as_mut().map(|it| &mut it.view) else { return };
        let (from, [width, height]) = (std::mem::replace(&mut view.outline, to), view.outline_size);
        if from == to || !view.is_fade_due {
            return;
        }
        for corner in from.into_iter().chain(to) {
            for (row, column) in (0..height).flat_map(|row| (0..width).map(move |it| (row, it))) {
                self.touch(corner.wrapping_step(i16::from(row) * 64 + i16::from(column)));
            }
        }
    }

    pub(crate) fn resize_outline(&mut self, size: [u8; 2]) {
        let Some(outline) = self.screen.as_ref().map(|it| it.view.outline) else { return };
        self.move_outline(None);
        self.screen().view.outline_size = size;
        self.move_outline(outline);
    }

    /// A view that is not `is_shown` is drawn out of sight, as a part of the whole screen.
    pub(crate) fn draw_view(&mut self, has_moved: bool, is_shown: bool) {
        let now = self.second_clock;
        let Some(view) = self.screen.as_mut().map(|it| &mut it.view) else { return };
        let blinks = view.caption != 0 && view.caption_due < now;
        if blinks {
            (view.caption, view.caption_due) = (view.caption - 1, now + TICKS_OF_HALF_A_BLINK);
        }
        let has_changed = std::mem::take(&mut view.has_changed);
        let fades = is_shown
            && view.is_fade_due
            && (has_changed || has_moved || blinks || view.needs_whole_redraw);
        if usize::from(self.camera.saturating_add(LAST_TILE_DRAWN)) >= Tile::COUNT {
            self.refuse(Refusal::ViewOffGrid);
        }
        self.each_unit(Self::draw_unit);
        if fades {
            self.fade_in();
        }
        let view = &mut self.screen().view;
        (view.needs_whole_redraw, view.is_fade_due) = (false, view.is_fade_due && !fades);
        let outline = self.file_state().settings.cursor;
        self.move_outline((outline != u16::MAX).then(|| Tile::from_index(outline)));
    }

    fn draw_unit(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let is_drawn =
            || unit.kind == UnitKind::Sandworm || DRAWN_SLOTS.iter().any(|it| it.contains(&id.0));
        if unit.flags.redraw && is_drawn() {
            self.units[id].flags.redraw = false;
        }
    }
}
