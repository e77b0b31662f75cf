//! What a team has its members do: gather, choose a target, and attack it.
//!
//! To gather, the members beyond a radius are sent to random tiles near the team's middle, and the
//! rest stand guard. The first member that finds a target chooses it for all, and a kamikaze team
//! looks for structures first. To attack, each member is sent to a random place beside the target.

use crate::basics::{Heading, Order, Refusal, Tactic, Tile};
use crate::state::{Ref, TeamId, UnitId, World};
use crate::tables::Search;

/// In tiles.
const CLOSE_TO_TARGET: u16 = 10;
/// What a team's target tile is set to once it is close.
const ARRIVED: u16 = 2;
/// The game never gives up. A search that fails this often is taken to be endless.
const MOST_TRIES: usize = 10_000;

impl World {
    /// Moves the team's position to the middle of its members, and returns their mean distance in tiles.
    pub(crate) fn measure_spread(&mut self, id: TeamId) -> u16 {
        let positions =
            Vec::from_iter(self.members(id).into_iter().map(|member| self.units[member].position));
        let count = positions.len() as u16;
        if count == 0 {
            return 0;
        }
        let mean = |along: fn(Tile) -> u8| {
            (positions.iter().map(|it| u16::from(along(it.tile()))).sum::<u16>() / count) as u8
        };
        let middle = Tile::new(mean(Tile::x), mean(Tile::y));
        let is_close = self.teams[id]
            .target
            .is_some_and(|target| middle.distance(self.tile_of(target)) <= CLOSE_TO_TARGET);
        let team = &mut self.teams[id];
        team.position = middle.corner();
        if is_close && team.target_tile != 0 {
            team.target_tile = ARRIVED;
        }
        positions.iter().map(|it| it.tiles_to(team.position)).sum::<u16>() / count
    }

    /// Calls back the members beyond a radius in tiles, has the rest stand guard, and counts the first.
    /// One that is ahead of the team, on its way somewhere, is allowed two tiles more.
    pub(crate) fn gather(&mut self, id: TeamId, radius: u16) -> u16 {
        let (middle, mut called) = (self.teams[id].position, 0);
        for member in self.members(id) {
            let unit = &self.units[member];
            let goal = unit.move_target.map(|goal| self.position_of(goal));
            let is_ahead =
                goal.is_some_and(|goal| unit.position.tiles_to(goal) < middle.tiles_to(goal));
            if unit.position.tiles_to(middle) > radius.saturating_add(if is_ahead { 2 } else { 0 })
            {
                self.give_order(member, Order::Move);
                let place = self.bytes.scatter(middle, radius.wrapping_mul(16));
                self.set_destination(member, Ref::Tile(place.tile()));
                called += 1;
            } else {
                self.give_order(member, Order::Guard);
            }
        }
        called
    }

    /// The first member that finds a target decides. A kamikaze team looks for structures first.
    pub(crate) fn find_team_target(&mut self, id: TeamId) -> Option<Ref> {
        let search = if self.teams[id].tactic == Tactic::Kamikaze.into() {
            Search::StructuresFirst
        } else {
            Search::Anywhere
        };
        let mut members = self.members(id).into_iter();
        let (scout, target) =
            members.find_map(|member| Some((member, self.find_target(member, search)?)))?;
        if self.teams[id].target.replace(target) != Some(target) {
            self.teams[id].target_tile =
                self.flank(self.units[scout].position.tile(), self.tile_of(target)).index();
        }
        Some(target)
    }

    /// A tile beside a distant target, to the left or right of the way there. The first tile means none.
    fn flank(&mut self, from: Tile, target: Tile) -> Tile {
        if [from, target].contains(&Tile::default()) || from.distance(target) <= CLOSE_TO_TARGET {
            return Tile::default();
        }
        let back = target.direction_to(from).heading();
        for _ in 0..MOST_TRIES {
            let angle = 31 + self.bytes.byte() % 64;
            let angle = if self.bytes.byte() % 2 == 1 { angle.wrapping_neg() } else { angle };
            let tile =
                target.centre().advanced(Heading(back.0.wrapping_add(angle)), u16::MAX).tile();
            if self.in_play(tile) {
                return tile;
            }
        }
        self.refuse(Refusal::EndlessSearch);
        Tile::default()
    }

    pub(crate) fn attack_with_team(&mut self, id: TeamId) {
        if let Some(target) = self.teams[id].target {
            self.members(id).into_iter().for_each(|member| self.send_to_attack(member, target));
        }
    }

    /// Each gets a place beside the target. The game means that to be at the unit's range, but
    /// never steps further than a tile.
    fn send_to_attack(&mut self, id: UnitId, target: Ref) {
        let (unit, goal, range) = (self.units[id], self.position_of(target), self.range_of(id));
        let is_attacking = unit.order == Order::Attack && unit.target == Some(target);
        if is_attacking && (unit.move_target.is_some() || unit.position.distance(goal) >= range) {
            return;
        }
        if unit.order != Order::Attack {
            self.give_order(id, Order::Attack);
        }
        let quarter = goal.heading_to(unit.position).0 / 64 * 64;
        let place = goal
            .advanced(Heading(quarter.wrapping_add(self.ranges.between(0, 127) as u8)), range)
            .tile();
        self.set_destination(
            id,
            Ref::Tile(if self.map[place].occupied() { goal.tile() } else { place }),
        );
        self.set_target(id, target);
    }
}
