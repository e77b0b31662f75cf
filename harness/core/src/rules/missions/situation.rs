//! What our players see of a mission, which is all of it: fog hides nothing from them.

use dune_engine::view::{StructureView, UnitView};
use dune_engine::{Order, StructureKind as S, Target, Tile, UnitKind as U, World};

use crate::rules::generate::Dice;

/// Within so many tiles an enemy is a threat.
pub const ALARM: u16 = 8;

/// What the player sees when it makes up its mind.
pub struct Situation<'a> {
    pub world: &'a World,
    pub dice: &'a Dice,
    pub credits: u16,
    pub base: Vec<StructureView>,
    pub units: Vec<UnitView>,
    pub enemies: Vec<(Target, Tile)>,
    unarmed: Vec<Target>,
}

pub fn tiles_between(one: Tile, other: Tile) -> u16 {
    one.centre().distance(other.centre()) / 256
}

impl<'a> Situation<'a> {
    pub fn of(world: &'a World, dice: &'a Dice) -> Self {
        let player = world.player();
        let is_prey = |unit: &UnitView| {
            !world.are_allied(player, unit.obeys) && !unit.kind.flies() && unit.kind != U::Sandworm
        };
        let units =
            world.units().filter(is_prey).map(|it| (Target::Unit(it.number), it.position.tile()));
        let structures = world.structures().filter(|it| !world.are_allied(player, it.owner));
        let workers = world.units().filter(|it| matches!(it.kind, U::Harvester | U::Mcv));
        let buildings = world.structures().filter(|it| !it.kind.is_turret());
        let unarmed = workers.map(|it| Target::Unit(it.number));
        Self {
            unarmed: unarmed.chain(buildings.map(|it| Target::Structure(it.number))).collect(),
            world,
            dice,
            credits: world.credits(player).0,
            base: world.structures().filter(|it| it.owner == player).collect(),
            units: world.units().filter(|it| it.obeys == player && !it.kind.flies()).collect(),
            enemies: units
                .chain(structures.map(|it| (Target::Structure(it.number), it.at)))
                .collect(),
        }
    }

    pub fn one_of<T>(&self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let choices = Vec::from_iter(choices);
        let chosen = self.dice.below(choices.len());
        choices.into_iter().nth(chosen)
    }

    pub fn owned(&self, kind: S) -> impl Iterator<Item = &StructureView> {
        self.base.iter().filter(move |it| it.kind == kind)
    }

    /// What it still lacks of a list, in order. A type that is named twice is wanted twice.
    pub fn lacking(&self, wishes: &'static [S]) -> impl Iterator<Item = S> {
        let is_short = move |&(n, &kind): &(usize, &S)| {
            self.owned(kind).count() < wishes[..=n].iter().filter(|&&it| it == kind).count()
        };
        wishes.iter().enumerate().filter(is_short).map(|(_, &kind)| kind)
    }

    pub fn fighters(&self) -> impl Iterator<Item = &UnitView> {
        self.units
            .iter()
            .filter(|it| !matches!(it.kind, U::Harvester | U::Mcv | U::Sandworm | U::Saboteur))
    }

    pub fn nearest_enemy(&self, from: Tile) -> Option<(Target, Tile)> {
        self.enemies.iter().copied().min_by_key(|&(_, at)| tiles_between(from, at))
    }

    pub fn nearest_enemy_structure(&self, from: Tile) -> Option<(Target, Tile)> {
        let structures = self.enemies.iter().filter(|it| matches!(it.0, Target::Structure(_)));
        structures.copied().min_by_key(|&(_, at)| tiles_between(from, at))
    }

    pub fn is_armed(&self, enemy: Target) -> bool {
        !self.unarmed.contains(&enemy)
    }

    /// The armed enemy units that are near the base and on the move. A guard is left in peace.
    pub fn threats(&self) -> impl Iterator<Item = UnitView> {
        self.world.units().filter(|unit| {
            let (enemy, at) = (Target::Unit(unit.number), unit.position.tile());
            // A saboteur is quick, and brings down whatever it reaches.
            let alarm = if unit.kind == U::Saboteur { 2 * ALARM } else { ALARM };
            let is_calm = matches!(unit.order, Order::Guard | Order::AreaGuard | Order::Ambush);
            (unit.target.is_some() || !is_calm)
                && self.enemies.contains(&(enemy, at))
                && self.base.iter().any(|it| tiles_between(it.at, at) <= alarm)
                && self.is_armed(enemy)
        })
    }

    pub fn near(&self, tile: Tile, reach: u16) -> Tile {
        tile.beside(self.dice.spread(reach), self.dice.spread(reach)).unwrap_or(tile)
    }
}
