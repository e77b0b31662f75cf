//! The pathfinder. It heads straight for the goal, and feels its way round each obstacle.
//!
//! At an obstacle it looks for the next open tile on the straight line, follows the obstacle's edge
//! to there both ways, and takes the cheaper. It then cuts the corners of the whole route. It gives
//! up where neither way leads round, so a route may stop short of its goal.

use std::cell::Cell;

use super::drive::BLOCKED;
use crate::basics::{Direction, Refusal, Tile};
use crate::state::{UnitId, World};

const MOST_STEPS: usize = 39;
const MOST_STEPS_OF_A_DETOUR: usize = 100;
const CLOCKWISE: i8 = 1;

/// A tile's number, which a step may have taken off the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spot(u16);

impl Spot {
    fn after(self, step: Direction) -> Self {
        Self(self.0.wrapping_add_signed(step.step()))
    }

    fn tile(self) -> Tile {
        Tile::from_index(self.0)
    }

    fn toward(self, goal: Self) -> (Direction, Self) {
        let step = self.tile().direction_to(goal.tile());
        (step, self.after(step))
    }
}

struct Path {
    steps: Vec<Direction>,
    cost: i16,
}

struct Pathfinder<'a> {
    world: &'a World,
    unit: UnitId,
    has_left_grid: Cell<bool>,
}

impl World {
    pub(super) fn find_path(&mut self, unit: UnitId, from: Tile, to: Tile) -> Vec<Direction> {
        let finder = Pathfinder { world: self, unit, has_left_grid: false.into() };
        let path = finder.find(Spot(from.index()), Spot(to.index()));
        if finder.has_left_grid.get() {
            self.refuse(Refusal::RouteOffGrid);
        }
        path.steps
    }
}

impl Pathfinder<'_> {
    /// In original mode a diagonal step costs no more than a straight one.
    fn cost(&self, spot: Spot, step: Direction) -> i16 {
        let world = self.world;
        if usize::from(spot.0) < Tile::COUNT {
            return world.entry_cost(
                self.unit,
                spot.tile(),
                world.enhanced() && step.is_diagonal(),
            );
        }
        // The game's check of the area in play looks at too few bits, and is not made for aircraft.
        let passes_check = spot.0 < 0x4000 && world.in_play(spot.tile());
        if passes_check || world.units[self.unit].kind.flies() {
            self.has_left_grid.set(true);
        }
        BLOCKED
    }

    fn is_open(&self, spot: Spot, step: Direction) -> bool {
        self.cost(spot, step) < BLOCKED
    }

    fn find(&self, start: Spot, goal: Spot) -> Path {
        let (mut steps, mut here) = (Vec::new(), start);
        while steps.len() < MOST_STEPS && here != goal {
            let (step, next) = here.toward(goal);
            if self.is_open(next, step) {
                steps.push(step);
                here = next;
            } else if let Some((detour, end)) =
                self.round_obstacle(here, goal).filter(|(it, _)| !it.steps.is_empty())
            {
                steps.extend(detour.steps);
                here = end;
            } else {
                break;
            }
        }
        steps.truncate(MOST_STEPS);
        self.smooth(start, steps)
    }

    /// A way to the first tile after an obstacle. If there is none, it tries after the next obstacle.
    fn round_obstacle(&self, here: Spot, goal: Spot) -> Option<(Path, Spot)> {
        let (blocked_step, mut probe) = here.toward(goal);
        let mut was_open = false;
        while probe != goal {
            let step;
            (step, probe) = probe.toward(goal);
            let is_open = self.is_open(probe, step);
            if is_open && !was_open {
                let ways = [CLOCKWISE, -CLOCKWISE]
                    .map(|turn| self.follow_edge(here, probe, blocked_step, turn));
                if let Some(best) = ways.into_iter().flatten().min_by_key(|way| way.cost) {
                    return Some((best, probe));
                }
            }
            was_open = is_open;
        }
        None
    }

    /// Keeps the obstacle on one hand: each step is the first open one, turning away from it.
    fn follow_edge(
        &self,
        start: Spot,
        end: Spot,
        mut blocked: Direction,
        turn: i8,
    ) -> Option<Path> {
        let (mut steps, mut here) = (Vec::new(), start);
        while steps.len() < MOST_STEPS_OF_A_DETOUR {
            let step = (1..=8).map(|eighths| blocked.turned(eighths * turn)).find_map(|step| {
                // A straight step onto the end is preferred to the diagonal one just before it.
                if step.is_diagonal() && here.after(step.turned(turn)) == end {
                    return Some(step.turned(turn));
                }
                (step != blocked && self.is_open(here.after(step), step)).then_some(step)
            })?;
            steps.push(step);
            here = here.after(step);
            if here == end {
                return Some(self.smooth(start, steps));
            } else if here == start {
                return None;
            }
            blocked = step.turned(-3 * turn);
        }
        None
    }

    /// Replaces each sharp corner with the step that cuts it.
    ///
    /// `here` is meant to be where the last kept step starts. The game does not move it back when two
    /// steps cancel out, so a later corner may be checked on the wrong tile.
    fn smooth(&self, start: Spot, steps: Vec<Direction>) -> Path {
        let (mut kept, mut here) = (Vec::<Direction>::with_capacity(steps.len()), start);
        for mut step in steps {
            loop {
                let Some(last) = kept.pop() else { break kept.push(step) };
                let corner = last.eighths_to(step);
                let inner = last.turned(corner.signum());
                step = match (corner.abs(), last.is_diagonal()) {
                    (4, _) => break,
                    (2, true) if self.is_open(here.after(inner), inner) => {
                        here = here.after(inner);
                        break kept.extend([inner; 2]);
                    }
                    (0 | 1, _) | (2, true) => {
                        here = here.after(last);
                        break kept.extend([last, step]);
                    }
                    (3, false) => last.turned(2 * corner.signum()),
                    _ => inner,
                };
                here = kept.last().map_or(start, |earlier| here.after(earlier.turned(4)));
            }
        }
        let spots = kept.iter().scan(start, |spot, &step| {
            *spot = spot.after(step);
            Some(self.cost(*spot, step))
        });
        Path { cost: spots.fold(0, i16::wrapping_add), steps: kept }
    }
}
