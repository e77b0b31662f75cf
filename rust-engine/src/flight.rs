//! What flies: shells, missiles, sonic blasts, gas and aircraft.
//!
//! A projectile moves in strides along its heading, and explodes once it is within 1/16 of a tile of
//! its destination *or has started to move away*, so it often overshoots. A missile steers for as
//! many moves as its range and can't explode until then, except the turret's. A shell also stops at
//! a wall, structure or full mountain, though a turret's passes over its own side's.
//!
//! A sonic blast harms whatever is on each tile that it reaches, and fades. The Death Hand bursts
//! into 17 explosions of 200. Gas may turn each unit within two tiles for 120 seconds.
//!
//! ```
//! use dune_engine::{Action, House, Setup, Target, Tile, UnitKind, World};
//!
//! let mut setup = Setup::default();
//! setup.add_unit(UnitKind::Tank, House::Atreides, Tile::new(30, 30));
//! setup.add_unit(UnitKind::Tank, House::Ordos, Tile::new(33, 30));
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::Fire { unit: 0, target: Some(Target::Unit(1)) })?;
//! world.apply(&Action::wait(60))?;
//! assert_eq!(world.unit_hitpoints(1), Some(200 - 12), "it overshoots, and its 25 is halved");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::geometry::Heading;
use crate::state::{Ref, UnitId};
use crate::units::Presence;
use crate::{Blast, House, Position, StructureKind, Terrain, Tile, UnitKind, World};

/// Where a Death Hand's warheads land: its centre, then two rings clockwise from north.
const WARHEADS: [(i16, i16); 17] = {
    let ring = [
        (0, -256),
        (200, -200),
        (256, 0),
        (200, 200),
        (0, 256),
        (-200, 200),
        (-256, 0),
        (-200, -200),
    ];
    let mut all = [(0, 0); 17];
    let mut n = 0;
    while n < 8 {
        all[1 + n] = ring[n];
        all[9 + n] = (ring[n].0 * 2, ring[n].1 * 2);
        n += 1;
    }
    all
};
const WARHEAD_DAMAGE: u16 = 200;
const GAS_SECONDS: u8 = 120;

impl World {
    /// Sets full speed. Anything of a sixteenth of a tile or more moves on all but the first tick.
    pub(crate) fn take_off(&mut self, id: UnitId) {
        let speed = u32::from(self.figures(self.units[id].kind).speed) * 255 / 256;
        let unit = &mut self.units[id];
        unit.throttle = u8::MAX;
        (unit.stride, unit.pace) =
            if speed < 16 { (1, speed as u8 * 16) } else { ((speed / 16) as u8, u8::MAX) };
    }

    pub(crate) fn movement_tick(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if unit.stride != 0 {
            let (progress, moves) = unit.progress.overflowing_add(unit.pace);
            if moves {
                let to_go = unit.position.distance(unit.destination).saturating_add(16);
                self.fly(id, to_go.min(u16::from(unit.stride) * 16));
            }
            self.units[id].progress = progress;
        }
        let unit = &self.units[id];
        if unit.reload != 0 {
            if unit.kind.flies() && !unit.kind.info().crewed {
                let quarry = unit.target.filter(|&target| self.is_aircraft(target));
                let goal = unit
                    .position
                    .heading_to(quarry.map_or(unit.destination, |it| self.position_of(it)));
                self.units[id].turn_hull(goal);
            }
            self.units[id].reload -= 1;
        }
    }

    fn fly(&mut self, id: UnitId, length: u16) {
        let unit = self.units[id];
        let mut to = unit.position.advanced(unit.hull.facing, length);
        if !to.on_grid() {
            let done =
                unit.flags.from_scenario && unit.link.is_none() && unit.script.booking.is_none();
            if done || !unit.kind.info().stays_on_map {
                return self.remove_unit(id);
            }
            to = unit.position;
            let veer = self.bytes.byte() % 16;
            self.units[id].turn_hull(Heading(unit.hull.facing.0.wrapping_add(veer)));
        }
        self.units[id].flags.flicker ^= true;
        let distance = to.distance(unit.destination);
        let arrived = distance < 16 || distance > unit.distance_left;
        let armed = unit.reload == 0 || unit.kind == UnitKind::TurretRocket;
        if unit.kind == UnitKind::SonicBlast {
            self.sweep_with_sound(id, to.tile());
        } else if unit.kind == UnitKind::Shell && self.stops_shell(id, to.tile()) {
            self.units[id].position = to;
            self.explode(
                impact(Blast::SmallImpact, unit.hitpoints / 10),
                to,
                unit.hitpoints,
                unit.origin,
            );
            return self.remove_unit(id);
        } else if arrived && armed && unit.kind.info().explodes_on_arrival {
            self.detonate(id, to);
            return self.remove_unit(id);
        }
        (self.units[id].position, self.units[id].distance_left) = (to, distance);
        self.refresh(id, Presence::Arrives);
    }

    fn stops_shell(&self, id: UnitId, tile: Tile) -> bool {
        let (shell, square) = (&self.units[id], &self.map[tile]);
        match square.terrain() {
            Terrain::Wall | Terrain::Structure => {
                !(matches!(shell.origin, Some(Ref::Structure(_))) && square.owner == shell.owner)
            }
            terrain => terrain == Terrain::Mountain,
        }
    }

    fn detonate(&mut self, id: UnitId, at: Position) {
        let shot = self.units[id];
        let Some(blast) = shot.kind.info().blast else { return };
        // The sand that counts is under where it was, not where it lands.
        let below = self.map[shot.position.tile()];
        let on_sand = below.occupant == 0 && below.terrain() == Terrain::Sand;
        match shot.kind {
            UnitKind::DeathHand => {
                for warhead in WARHEADS
                    .map(|(dx, dy)| at.shifted(dx, dy))
                    .into_iter()
                    .filter(|at| at.on_grid())
                {
                    self.explode(blast, warhead, WARHEAD_DAMAGE, None);
                }
            }
            UnitKind::GasRocket => {
                self.map.show_explosion(blast, at);
                self.each_unit(|world, victim| {
                    if at.distance(world.units[victim].position) < 512 {
                        world.gas(victim, shot.owner);
                    }
                });
            }
            kind if kind.info().bursts_on_sand && on_sand => {
                self.explode(Blast::SandBurst, at, shot.hitpoints, shot.origin);
            }
            _ => self.explode(impact(blast, shot.hitpoints / 20), at, shot.hitpoints, shot.origin),
        }
    }

    fn sweep_with_sound(&mut self, id: UnitId, tile: Tile) {
        let (blast, square) = (self.units[id], self.map[tile]);
        let damage = blast.hitpoints / 4 + 1;
        if let Some(victim) = square.unit() {
            if !self.units[victim].kind.info().ignores_sonic {
                self.damage_unit(victim, damage);
            }
        } else if let Some(structure) = square.structure() {
            let owner = self.structures[structure].owner;
            if self.enhanced() && owner != self.player && !self.allied(blast.owner, owner) {
                self.raise_base_alarm(owner);
            }
            self.damage_structure(structure, damage);
        } else if square.terrain() == Terrain::Wall
            && damage < self.figures(StructureKind::Wall).hitpoints
        {
            // The game rolls to break the wall, and ignores the roll.
            self.bytes.byte();
        }
        let fading = blast.hitpoints < self.figures(UnitKind::SonicBlast).damage / 2;
        let blast = &mut self.units[id];
        blast.flags.big |= fading;
        blast.hitpoints = blast.hitpoints.wrapping_sub(1);
        if blast.hitpoints == 0 || blast.reload == 0 {
            self.remove_unit(id);
        }
    }

    /// The tougher its house, the likelier a unit is to turn. A computer's is an eighth less likely.
    fn gas(&mut self, id: UnitId, by: House) {
        let unit = &self.units[id];
        if !unit.kind.info().crewed || unit.kind.info().ignores_gas || unit.deviation != 0 {
            return;
        }
        let toughness = unit.owner.toughness();
        let chance = if unit.owner == self.player { toughness } else { toughness - toughness / 8 };
        if self.bytes.byte() < chance {
            (self.units[id].deviation, self.units[id].deviated_to) = (GAS_SECONDS, by);
            self.change_sides(id, by);
        }
    }

    /// Gas wears off by 1 a second, 20 a shot, and the house's toughness a hit.
    pub(crate) fn wear_off_gas(&mut self, id: UnitId, amount: u8) {
        if self.units[id].deviation == 0 || !self.units[id].kind.info().crewed {
            return;
        }
        let unit = &mut self.units[id];
        unit.deviation = unit.deviation.saturating_sub(amount);
        if unit.deviation == 0 {
            let owner = unit.owner;
            self.change_sides(id, owner);
        }
    }

    fn change_sides(&mut self, id: UnitId, to: House) {
        self.refresh(id, Presence::Changes);
        self.give_usual_order(id, to == self.player);
        self.forget_unit(id);
        (self.units[id].target, self.units[id].move_target) = (None, None);
    }
}

/// More damage picks a later one of the four impacts, wrapping round to the smallest.
fn impact(usual: Blast, steps: u16) -> Blast {
    Blast::ALL[(usual as usize + usize::from(steps)) % 4]
}
