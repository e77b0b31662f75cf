//! Choosing a target.
//!
//! A unit rates what its house has seen by that type's two priorities added up, divided by the
//! distance in tiles. A sandworm goes by how its prey moves, and sees only what the player sees.

use crate::basics::{Position, UnitKind};
use crate::state::{Ref, StructureId, UnitId, World};
use crate::tables::{Figures, Movement, Search};

const HIGHEST_PRIORITY: u16 = 32_000;

fn worth(figures: &Figures) -> u16 {
    figures.target_priority.wrapping_add(figures.build_priority)
}

/// The last of the best rated things, unless all are rated 0.
fn last_best<T>(rated: impl Iterator<Item = (T, u16)>) -> Option<(T, u16)> {
    rated.filter(|&(_, priority)| priority > 0).max_by_key(|&(_, priority)| priority)
}

impl World {
    /// In 1/256ths of a tile.
    pub(crate) fn range_of(&self, id: UnitId) -> u16 {
        self.figures(self.units[id].kind).range.wrapping_mul(256)
    }

    /// How much a unit wants to attack something. 0 means not at all.
    pub(crate) fn priority(&self, id: UnitId, target: Ref) -> u16 {
        match target {
            Ref::Unit(other) => self.priority_of_unit(id, other),
            Ref::Structure(structure) => self.priority_of_structure(id, structure),
            Ref::Tile(_) | Ref::Other(_) => 0,
        }
    }

    #[inline(never)]
    fn priority_of_unit(&self, id: UnitId, other: UnitId) -> u16 {
        let (unit, target, side) = (&self.units[id], &self.units[other], self.allegiance(id));
        let is_known_enemy = target.flags.alive
            && target.seen_by.contains(side)
            && !self.allied(side, self.allegiance(other));
        if !is_known_enemy || !target.kind.info().is_a_target {
            return 0;
        }
        let (tile, figures) = (target.position.tile(), self.figures(target.kind));
        // The player's own fog hides the player's aircraft from the computer.
        let is_hidden = target.owner == self.player && !self.map.in_full_view(tile);
        let is_out_of_reach =
            target.kind.flies() && (is_hidden || !unit.kind.info().targets_aircraft);
        let tiles = unit.position.tiles_to(target.position);
        // From outside the area in play, a unit picks nothing that could shoot back.
        let is_outgunned = !self.in_play(unit.position.tile()) && figures.range >= tiles;
        if is_out_of_reach || is_outgunned || !self.in_play(tile) {
            return 0;
        }
        worth(figures)
            .checked_div(tiles)
            .map_or(worth(figures), |share| share.wrapping_add(1))
            .min(HIGHEST_PRIORITY)
    }

    #[inline(never)]
    fn priority_of_structure(&self, id: UnitId, structure: StructureId) -> u16 {
        let (target, side) = (&self.structures[structure], self.allegiance(id));
        if self.allied(side, target.owner) || !target.seen_by.contains(side) {
            return 0;
        }
        let tiles = self.units[id].position.tiles_to(target.position);
        (worth(self.figures(target.kind)) / tiles.max(1)).min(HIGHEST_PRIORITY)
    }

    /// A structure wins a tie with a unit. A deviator takes none unless it is told to.
    pub(crate) fn find_target(&mut self, id: UnitId, search: Search) -> Option<Ref> {
        if search == Search::StructuresFirst
            && let Some((structure, _)) = self.best_structure(id, search)
        {
            return Some(structure);
        }
        let unit = self.best_unit(id, search);
        let structure =
            (self.units[id].kind != UnitKind::Deviator).then(|| self.best_structure(id, search));
        last_best(unit.into_iter().chain(structure.flatten())).map(|(target, _)| target)
    }

    /// The first of the best. A unit with no home takes its present tile as that.
    fn best_unit(&mut self, id: UnitId, search: Search) -> Option<(Ref, u16)> {
        let (position, range) = (self.units[id].position, self.range_of(id));
        let home = self.units[id].origin.map_or(position, |home| self.position_of(home));
        self.units[id].origin.get_or_insert(Ref::Tile(position.tile()));
        let (centre, reach) = match search {
            Search::InRange => (position, range),
            Search::NearHome => (home, range.wrapping_mul(2)),
            Search::Anywhere | Search::UnitsOnly | Search::StructuresFirst => (position, u16::MAX),
        };
        let (enemies, mut best) = (self.enemies_of(self.allegiance(id)), None);
        for (other, unit) in self.walked_units() {
            if centre.distance(unit.position) <= reach && enemies.contains(self.allegiance(other)) {
                let priority = self.priority_of_unit(id, other);
                if priority > best.map_or(0, |(_, highest)| highest) {
                    best = Some((Ref::Unit(other), priority));
                }
            }
        }
        best
    }

    fn best_structure(&self, id: UnitId, search: Search) -> Option<(Ref, u16)> {
        let (unit, range) = (&self.units[id], self.range_of(id));
        let home = unit.origin.map_or(Position::NONE, |home| self.position_of(home));
        let (centre, reach) = match search {
            Search::InRange => (unit.position, range),
            Search::NearHome => (home, range.saturating_mul(2)),
            Search::Anywhere | Search::StructuresFirst => (home, u16::MAX),
            Search::UnitsOnly => return None,
        };
        let enemies = self.enemies_of(self.allegiance(id));
        let hostile = self.standing_structures().filter(|(_, it)| enemies.contains(it.owner));
        let near = hostile.filter(|(_, it)| centre.distance(it.aim_point()) <= reach);
        last_best(near.map(|(it, _)| (Ref::Structure(it), self.priority_of_structure(id, it))))
    }

    /// What a sandworm most wants to eat, of any house.
    pub(crate) fn find_prey(&self, worm: UnitId) -> Option<Ref> {
        let rated = self.walked_units().map(|(prey, _)| (prey, self.appetite(worm, prey)));
        self.refer_to(last_best(rated)?.0)
    }

    /// Prey counts four times if it is moving or reloading, and twice if it is within a tile.
    fn appetite(&self, worm: UnitId, prey: UnitId) -> u16 {
        let prey = &self.units[prey];
        let tile = prey.position.tile();
        let taste = match prey.kind.info().movement {
            _ if !self.map.in_full_view(tile) || !self.terrain(tile).is_sand() => 0,
            Movement::Foot => 100,
            Movement::Tracked | Movement::Harvester => 1000,
            Movement::Wheeled => 5000,
            Movement::Air | Movement::Slither => 0,
        };
        let noise = if prey.stride != 0 || prey.reload != 0 { 4 } else { 1 };
        match self.units[worm].position.tiles_to(prey.position) {
            0 | 1 => taste * noise * 2,
            tiles => taste * noise / tiles,
        }
    }
}
