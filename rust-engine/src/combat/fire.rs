//! Taking a shot.
//!
//! A unit fires when it has reloaded, has stopped turning, faces its target within 8/256 of a turn,
//! and is in range. The shot carries its type's damage, with no roll. Troopers switch to a rocket
//! beyond 2 tiles, and mini-rockets lose a quarter of the damage. Only four projectiles exist at
//! once; a fifth shot just fails.
//!
//! The reload is twice the type's delay, or 5 between the two shots of a type that fires twice and
//! is above half health. A random 0 or 1 is added. A turret fires a shell of 20, and a rocket turret
//! a rocket of 30 from 3 tiles on.
//!
//! ```
//! use dune_engine::{Action, House, Reply, Setup, Target, Tile, UnitKind, World};
//!
//! let mut setup = Setup::default();
//! setup.add_unit(UnitKind::Tank, House::Atreides, Tile::new(30, 30));
//! let mut world = World::new(&setup)?;
//! let mut fire_at = |x| world.apply(&Action::Fire { unit: 0, target: Some(Target::Tile(Tile::new(x, 30))) });
//! assert_eq!(fire_at(35)?, Reply::Succeeded(false), "out of range");
//! assert_eq!(fire_at(34)?, Reply::Succeeded(true));
//! assert_eq!(fire_at(34)?, Reply::Succeeded(false), "reloading");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{Blast, Heading, House, Order, Position, StructureKind, UnitKind};
use crate::movement::Presence;
use crate::state::{Event, Ref, StructureId, UnitId, World, variable};

const BETWEEN_TWO_SHOTS: u16 = 5;
const SCRIPT_TICKS_TO_SWALLOW: u16 = 12;

/// The condition that kept a unit from firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeldFire {
    /// It has none, or the one that it had is gone.
    NoTarget,
    /// The target is the tile under it.
    OwnTile,
    /// Its gun is still turning.
    Turning,
    /// With the movement ticks that are left.
    Reloading(u16),
    /// With the distance and the range, in 1/256ths of a tile.
    OutOfRange(i16, i16),
    /// Its gun points elsewhere.
    NotFacing,
    /// Every slot for a projectile is taken.
    NoSlot,
}

impl std::fmt::Display for HeldFire {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::NoTarget => f.write_str("it has no target, or its target is gone"),
            Self::OwnTile => f.write_str("its target is its own tile"),
            Self::Turning => f.write_str("it is still turning"),
            Self::Reloading(left) => write!(f, "it is reloading, for {left} more movement ticks"),
            Self::OutOfRange(distance, range) => {
                let [distance, range] = [distance, range].map(|it| f32::from(it) / 256.0);
                write!(f, "its target is out of range, at {distance:.2} tiles against {range}")
            }
            Self::NotFacing => f.write_str("it does not face its target"),
            Self::NoSlot => f.write_str("all four slots for projectiles are taken"),
        }
    }
}

impl World {
    pub(crate) fn fire(&mut self, id: UnitId) -> Result<(), HeldFire> {
        let unit = self.units[id];
        let target = unit.target.filter(|&target| self.exists(target)).ok_or(HeldFire::NoTarget)?;
        let (info, figures) = (unit.kind.info(), *self.figures(unit.kind));
        let is_worm = unit.kind == UnitKind::Sandworm;
        if !is_worm && target == Ref::Tile(unit.position.tile()) {
            self.units[id].target = None;
            self.set_target(id, target);
            return Err(HeldFire::OwnTile);
        }
        // Both are compared as signed, so a range of 128 tiles or more reaches nothing.
        let distance = self.firing_distance(id, target) as i16;
        let range = figures.range.wrapping_mul(256) as i16;
        match unit.reload {
            _ if !is_worm && unit.gun().rate != 0 => return Err(HeldFire::Turning),
            left @ 1.. => return Err(HeldFire::Reloading(left)),
            _ if distance > range => return Err(HeldFire::OutOfRange(distance, range)),
            _ if !is_worm && !self.is_lined_up(id, target) => return Err(HeldFire::NotFacing),
            _ => {}
        }
        let far_trooper =
            matches!(unit.kind, UnitKind::Trooper | UnitKind::Troopers) && distance > 512;
        match if far_trooper { Some(UnitKind::MiniRocket) } else { info.weapon } {
            Some(UnitKind::Sandworm) => self.swallow(id, target),
            Some(weapon) => {
                let damage = figures.damage
                    - if weapon == UnitKind::MiniRocket { figures.damage / 4 } else { 0 };
                let side = self.allegiance(id);
                let shot = self.launch(weapon, side, unit.position, damage, target);
                let shot = shot.ok_or(HeldFire::NoSlot)?;
                self.units[shot].origin = self.refer_to(id);
                self.events.push(Event::sound(info.sound, unit.position));
                self.wear_off_gas(id, 20);
            }
            None => {}
        }
        let fires_twice = info.fires_twice && unit.hitpoints > figures.hitpoints / 2;
        let second_shot_due = fires_twice && !unit.flags.second_shot_due;
        let reload = match second_shot_due {
            true => self.speed.scale_delay(BETWEEN_TWO_SHOTS),
            false => self.speed.scale_delay(figures.fire_delay.wrapping_mul(2)),
        };
        self.units[id].flags.second_shot_due = second_shot_due;
        self.units[id].reload = reload.wrapping_add((self.bytes.byte() % 2).into());
        self.update_presence(id, Presence::Changes);
        Ok(())
    }

    /// Range to a structure is measured to the middle of its nearest edge tile.
    pub(crate) fn firing_distance(&self, id: UnitId, target: Ref) -> u16 {
        let from = self.units[id].position;
        from.distance(match target {
            Ref::Structure(structure) => {
                let structure = &self.structures[structure];
                let edge =
                    structure.kind.info().layout.nearest_edge(from.heading_to(structure.position));
                structure.position.tile().wrapping_step(edge).centre()
            }
            _ => self.position_of(target),
        })
    }

    /// Aircraft are allowed eight times the error, and a shot at an aircraft any.
    fn is_lined_up(&self, id: UnitId, target: Ref) -> bool {
        let unit = &self.units[id];
        let error = unit.gun().facing.minus(self.heading_to(id, target)).abs();
        self.is_aircraft(target) || error < if unit.kind.flies() { 64 } else { 8 }
    }

    fn swallow(&mut self, worm: UnitId, target: Ref) {
        self.update_presence(worm, Presence::Leaves);
        if let Ref::Unit(prey) = target {
            self.units[prey].script.variables[variable::FATE] = variable::EATEN;
            self.take_from_player(prey);
            self.lose_sight_of(prey);
            self.remove_unit(prey);
        }
        let position = self.units[worm].position;
        self.show_explosion(Blast::Swallow, position);
        self.events.push(Event::sound(UnitKind::Sandworm.info().sound, position));
        self.update_presence(worm, Presence::Arrives);
        let unit = &mut self.units[worm];
        unit.load = unit.load.wrapping_sub(1);
        unit.script.delay = SCRIPT_TICKS_TO_SWALLOW;
        if (unit.load as i8) < 1 {
            self.give_order(worm, Order::Die);
        }
    }

    /// Fires at what its script aims at. Returns the pause, which a turret borrows from the tank
    /// or the launcher, or 0 for no shot.
    pub(crate) fn fire_turret(&mut self, id: StructureId) -> u16 {
        let turret = self.structures[id];
        let Some(target) = turret.script.aim() else { return 0 };
        let far = self.position_of(target).distance(turret.position) >= 3 * 256;
        let (weapon, damage, paced_like) = match turret.kind {
            StructureKind::RocketTurret if far => (UnitKind::TurretRocket, 30, UnitKind::Launcher),
            _ => (UnitKind::Shell, 20, UnitKind::Tank),
        };
        let Some(shot) =
            self.launch(weapon, turret.owner, turret.position.centred(), damage, target)
        else {
            return 0;
        };
        self.units[shot].origin = Some(Ref::Structure(id));
        self.speed.scale_delay(self.figures(paced_like).fire_delay)
    }

    /// Creates a projectile, whose hit points are its damage. Any but a Death Hand lifts some fog.
    pub(crate) fn launch(
        &mut self,
        kind: UnitKind,
        owner: House,
        from: Position,
        damage: u16,
        target: Ref,
    ) -> Option<UnitId> {
        if !kind.is_projectile() || !self.exists(target) {
            return None;
        }
        let (info, goal) = (kind.info(), self.position_of(target));
        let heading = from.heading_to(goal);
        let is_missile = !matches!(kind, UnitKind::Shell | UnitKind::SonicBlast);
        let muzzle = if is_missile {
            from
        } else {
            from.advanced(Heading::NORTH, 32).advanced(heading, 128)
        };
        let id = self.create_unit(kind, owner, muzzle, heading)?;
        let destination = if info.scatters { self.scatter_missile(from, goal) } else { goal };
        let moves = self.figures(kind).range % 256;
        let chases_aircraft = self.is_aircraft(target);
        let shot = &mut self.units[id];
        (shot.hitpoints, shot.destination) = (damage, destination);
        if is_missile {
            shot.target = Some(target);
            shot.reload = if chases_aircraft { moves * 2 } else { moves };
            self.events.push(Event::sound(info.sound, from));
        } else {
            shot.flags.big = damage > 15;
            shot.reload = if kind == UnitKind::SonicBlast { moves } else { 0 };
        }
        if kind != UnitKind::DeathHand {
            self.lift_fog(muzzle.tile(), 2);
        }
        Some(id)
    }

    /// A rocket misses by up to half a tile and a little more with distance, and 1 in 16 goes wild.
    fn scatter_missile(&mut self, from: Position, goal: Position) -> Position {
        let wild = self.bytes.byte().is_multiple_of(16);
        let spread = if wild { self.bytes.byte().into() } else { from.distance(goal) / 256 };
        self.bytes.scatter(goal, spread + 8)
    }
}
