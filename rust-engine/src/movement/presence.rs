//! A unit's presence on the map: the tile that it holds, who sees it, and the fog that it lifts.
//!
//! A tile has one occupant, and a unit that arrives holds its tile only if that is free. The player
//! sees a unit that is the player's own or stands on an uncovered tile. The units of the player and
//! of allies lift the fog around them, except sandworms. Aircraft hold no tile.

use crate::basics::{Order, Position, Refusal, Tile, UnitKind};
use crate::state::{Marks, UnitId, World};
use crate::tables::probes;

/// Why a unit's place on the map is being refreshed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Leaves,
    Arrives,
    Changes,
}

impl World {
    /// Updates who sees a ground unit, which tile it holds and what fog it lifts.
    pub(crate) fn update_presence(&mut self, id: UnitId, presence: Presence) {
        let unit = &mut self.units[id];
        if !unit.on_map() {
            return;
        }
        unit.flags.redraw |= presence != Presence::Leaves;
        let (kind, owner, tile) = (unit.kind, unit.owner, unit.position.tile());
        if kind.flies() {
            let centre = unit.position;
            return self.touch_around(centre, i16::from(kind.info().size) - 1);
        }
        if self.is_fade_due() {
            self.each_tile_touched(id, Self::touch);
        }
        if owner == self.player || self.map[tile].marks.contains(Marks::UNVEILED) {
            self.sight(id, self.player);
        } else {
            self.lose_sight_of(id);
        }
        match presence {
            Presence::Changes => {}
            Presence::Leaves => self.each_tile_touched(id, |world, tile| {
                // A unit keeps the tile that it is driving to, unless it is leaving the map.
                let unit = &world.units[id];
                if world.map[tile].unit() == Some(id)
                    && (unit.flags.big || tile != unit.destination.tile())
                {
                    world.map[tile].occupant = 0;
                    world.map[tile].marks.remove(Marks::UNIT);
                    if world.map[tile].marks.contains(Marks::STRUCTURE) {
                        world.map[tile].marks.remove(Marks::STRUCTURE);
                        world.refuse(Refusal::SharedTile);
                    }
                }
            }),
            Presence::Arrives => self.arrive(id, tile),
        }
    }

    fn arrive(&mut self, id: UnitId, tile: Tile) {
        let side = self.allegiance(id);
        let scouts = self.allied(side, self.player) && self.units[id].kind != UnitKind::Sandworm;
        if scouts && !self.map.in_full_view(tile) {
            self.lift_fog(tile, 1);
        }
        if !self.map[tile].occupied() {
            self.map[tile].occupant = id.0 + 1;
            self.map[tile].marks.insert(Marks::UNIT);
        }
        if side == self.player {
            self.each_tile_touched(id, Self::unveil);
        }
    }

    /// Visits the tiles under a unit's picture. A harvester's includes where it last stood.
    fn each_tile_touched(&mut self, id: UnitId, mut visit: impl FnMut(&mut Self, Tile)) {
        let unit = &self.units[id];
        let harvester = unit.kind == UnitKind::Harvester;
        let wide =
            unit.flags.big || unit.flags.smoking || (harvester && unit.order == Order::Harvest);
        let width = if wide { WIDEST } else { i16::from(unit.kind.info().size) + 2 };
        let places = [unit.position, unit.trail[1], unit.trail[0]];
        for &centre in &places[..if harvester { 3 } else { 1 }] {
            tiles_under(centre, width, |tile| visit(self, tile));
        }
    }
}

/// A picture of this many pixels or more counts as five tiles by five.
const WIDEST: i16 = 32;

#[inline]
pub(crate) fn tiles_under(centre: Position, width: i16, mut visit: impl FnMut(Tile)) {
    if centre == Position::NONE {
        return;
    }
    if width >= WIDEST {
        let square = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy)));
        return square.filter_map(|(dx, dy)| centre.tile().beside(dx, dy)).for_each(visit);
    }
    let width = width.max(15);
    let corner = centre.shifted(-8 * (width + 1), -8 * (width + 1));
    let mut previous = Tile::default();
    for (dx, dy) in [(0, 0)].into_iter().chain(probes(width)) {
        let probe = corner.shifted(dx, dy);
        if probe.on_grid() && probe.tile() != previous {
            previous = probe.tile();
            visit(previous);
        }
    }
}
