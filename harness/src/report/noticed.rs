//! What a player would notice of a case in the engine, by which two runs of it are told apart.

use dune_core::cases::{Case, State, Step};
use dune_core::sides::{EachAction, Engine, Referee, Stepper};
use dune_engine::observe::Part;
use dune_engine::{House, Tile, World};

pub struct Noticed {
    pub replies: Vec<Option<i32>>,
    pub world: World,
}

impl Noticed {
    /// None if the case is refused.
    pub fn of(case: &Case) -> Option<Self> {
        let (mut engine, mut replies) = (Engine::unobserved(), Vec::new());
        let mut observer = EachAction(|step: &Step| replies.push(step.reply));
        Stepper::alone(&mut engine).run(case, &mut observer).ok()?;
        Some(Self { replies, world: engine.world()?.clone() })
    }

    /// Units, structures and credits at the end. Which way a unit faces, and the fog, are left out.
    pub fn forces(&self) -> impl PartialEq + use<> {
        let world = &self.world;
        let units = world
            .units()
            .map(|it| (it.number, it.kind, it.obeys, it.position.tile(), it.hitpoints, it.load));
        let mut units = Vec::from_iter(units);
        units.sort_unstable();
        let structures = world.structures().map(|it| (it.number, it.owner, it.hitpoints, it.holds));
        (
            units,
            Vec::from_iter(structures),
            Vec::from_iter(House::ALL.iter().map(|&it| world.credits(it))),
        )
    }

    /// Those, with the replies, the explosions and the ground.
    pub fn all(mut self) -> impl PartialEq {
        let state = State::of_world(&mut self.world);
        let tile_of = |slot| state.position(Part::Explosion, slot).tile();
        let ground = Vec::from_iter(Tile::all().map(|tile| self.world.terrain(tile)));
        (self.forces(), self.replies, Vec::from_iter(state.explosions().map(tile_of)), ground)
    }
}
