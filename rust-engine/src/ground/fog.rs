//! Fog, and what follows from seeing a unit.
//!
//! Only the player has fog. Lifting it from an enemy on the ground wakes both houses' computers,
//! turns an ambush into a hunt, and gives a warning at most once in eight house ticks.
//!
//! ```
//! use dune_engine::{Action, House, Setup, StructureKind, Tile, UnitKind, World};
//!
//! let mut setup = Setup::default();
//! setup.fog = true;
//! setup.add_unit(UnitKind::Tank, House::Ordos, Tile::new(33, 30));
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::Place { kind: StructureKind::Yard, house: None, at: Tile::new(30, 30) })?;
//! assert!(world.take_events()[0].to_string().contains("enemy approaching"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{
    Direction, House, HouseSet, Order, PictureGroup, Position, Refusal, StructureKind, Tile,
    UnitKind,
};
use crate::state::{Act, Marks, Message, Speech, StructureId, UnitId, World, as_overlay};
use crate::tables::Figures;

/// House ticks between two warnings of the same sort.
pub(crate) const ALARM_PAUSE: u16 = 8;

impl World {
    /// Unveils the tiles within a radius, column by column. A centre out of play unveils nothing.
    pub(crate) fn lift_fog(&mut self, centre: Tile, radius: u16) {
        if !self.in_play(centre) {
            return;
        }
        if radius >= Figures::ENDLESS_SIGHT {
            return self.refuse(Refusal::FarSight);
        }
        let reach = radius.min(64) as i16;
        for dx in -reach..reach + 1 {
            for dy in -reach..reach + 1 {
                let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
                let near = across.max(down) + across.min(down).div_ceil(2) <= radius;
                if let (true, Some(tile)) = (near, centre.beside(dx, dy)) {
                    self.unveil(tile);
                }
            }
        }
    }

    /// A unit of the player's side lifts the fog as far as it sees.
    pub(crate) fn lift_fog_around_unit(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let sight = self.figures(unit.kind).sight;
        let is_placed =
            !unit.flags.off_map && ![Position::NONE, Position::NOWHERE].contains(&unit.position);
        if is_placed && sight != 0 && self.allied(self.allegiance(id), self.player) {
            self.lift_fog(unit.position.tile(), sight);
        }
    }

    /// The player's structure does so from its middle, or in original mode from its top left corner.
    pub(crate) fn lift_fog_around_structure(&mut self, id: StructureId) {
        let structure = &self.structures[id];
        if structure.owner == self.player {
            let (width, height) = if self.enhanced() { structure.kind.size() } else { (1, 1) };
            let half = |tiles: u8| 128 * (i16::from(tiles) - 1);
            let lookout = structure.position.shifted(half(width), half(height));
            self.lift_fog(lookout.tile(), self.figures(structure.kind).sight);
        }
    }

    #[inline]
    pub(crate) fn unveil(&mut self, tile: Tile) {
        if !self.map.in_full_view(tile) {
            self.uncover(tile);
        }
    }

    #[cold]
    fn uncover(&mut self, tile: Tile) {
        self.map[tile].marks.insert(Marks::UNVEILED);
        if let Some(unit) = self.map[tile].unit() {
            self.sight(unit, self.player);
        }
        if let Some(structure) = self.map[tile].structure() {
            if !self.structures[structure].seen_by.contains(self.player) {
                self.note(Act::Sighted, structure);
            }
            self.structures[structure].seen_by.insert_all(sharing_sight(self.player));
        }
        for step in Direction::REDRAW_STEPS {
            if let Some(near) = tile.step(step) {
                self.shade(near);
            }
        }
    }

    /// Redraws a tile's fog from which of its sides are dark.
    fn shade(&mut self, tile: Tile) {
        const ALL_DARK: u8 = 0b1111;
        let square = self.map[tile];
        if self.map.in_full_view(tile) && !self.lenient {
            return;
        }
        let mut dark_sides = ALL_DARK;
        if square.marks.contains(Marks::UNVEILED) {
            let dark = |side| {
                tile.neighbour(side)
                    .is_none_or(|next| !self.map[next].marks.contains(Marks::UNVEILED))
            };
            dark_sides = Direction::side_bits(dark);
        }
        if let (1..ALL_DARK, Some(unit)) = (dark_sides, square.unit()) {
            self.sight(unit, self.player);
        }
        let edge = self.map.pictures.group(PictureGroup::Fog)[usize::from(dark_sides)];
        let overlay = if dark_sides == 0 { 0 } else { as_overlay(edge) };
        if overlay != square.overlay {
            self.map[tile].overlay = overlay;
        }
        self.touch(tile);
    }

    pub(crate) fn sight(&mut self, id: UnitId, viewer: House) {
        let unit = self.units[id];
        let is_worm = unit.kind == UnitKind::Sandworm;
        let viewers = if is_worm { HouseSet::of(&[viewer]) } else { sharing_sight(viewer) };
        let known = unit.seen_by.intersects(viewers);
        if known && self.houses[viewer].ai_active {
            self.units[id].seen_by.insert_all(viewers);
            return;
        }
        if !unit.kind.info().crewed && !is_worm {
            return;
        }
        let side = self.allegiance(id);
        let hostile = !self.allied(viewer, side);
        if !known {
            self.count_seen(viewer, hostile, 1);
        }
        if !known && viewer == self.player {
            self.note(Act::Sighted, id);
        }
        if hostile && !unit.kind.flies() {
            self.houses[viewer].ai_active = true;
            self.houses[side].ai_active = true;
        }
        if viewer == self.player && !self.is_in_menu() {
            if is_worm {
                self.warn_of_worm();
            } else if hostile {
                self.warn_of_enemy(id);
            }
        }
        if unit.order == Order::Ambush && !self.allied(viewer, unit.owner) {
            self.give_order(id, Order::Hunt);
        }
        let ours = sharing_sight(self.player).contains(unit.owner);
        self.units[id].seen_by.insert_all(if ours { HouseSet::FULL } else { viewers });
    }

    pub(crate) fn lose_sight_of(&mut self, id: UnitId) {
        let side = self.allegiance(id);
        for &viewer in House::ALL {
            if self.units[id].seen_by.contains(viewer) && self.houses[viewer].present {
                self.count_seen(viewer, !self.allied(viewer, side), -1);
                self.units[id].seen_by.remove(viewer);
            }
        }
        if self.enhanced() {
            self.units[id].seen_by = HouseSet::EMPTY;
        }
    }

    /// The player's units count for one house when seen and for all when lost, so counts wrap.
    fn count_seen(&mut self, viewer: House, hostile: bool, change: i16) {
        let house = &mut self.houses[viewer];
        let count = if hostile { &mut house.enemies_seen } else { &mut house.allies_seen };
        *count = count.wrapping_add_signed(change);
    }

    fn warn_of_worm(&mut self) {
        if self.houses[self.player].worm_alarm == 0 {
            self.houses[self.player].worm_alarm = ALARM_PAUSE;
            self.ask_for_battle_music();
            self.announce(Speech::Wormsign);
            self.hint(Message::WormWarning.id());
        }
    }

    fn warn_of_enemy(&mut self, id: UnitId) {
        self.alert_team(id);
        if self.houses[self.player].unit_alarm != 0 {
            return;
        }
        self.houses[self.player].unit_alarm = ALARM_PAUSE;
        self.ask_for_battle_music();
        let unit = &self.units[id];
        let speech = match self.first_structure(self.player, StructureKind::Yard) {
            _ if unit.kind == UnitKind::Saboteur => Speech::SaboteurApproaching,
            _ if self.scenario_number >= 3 => Speech::HouseApproaching(unit.owner),
            Some(yard) => Speech::EnemyFrom(
                self.structures[yard].position.heading_to(unit.position).direction(),
            ),
            None => Speech::EnemyApproaching,
        };
        self.announce(speech);
    }
}

/// The Fremen see what the Atreides see.
fn sharing_sight(viewer: House) -> HouseSet {
    match viewer {
        House::Atreides => HouseSet::of(&[House::Atreides, House::Fremen]),
        _ => HouseSet::of(&[viewer]),
    }
}
