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

use crate::basics::{Blast, Position, StructureKind, Terrain, Tile, UnitKind};
use crate::state::{Ref, UnitId, World};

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

impl World {
    /// What a flying unit meets as it moves to a point. Says whether it flies on.
    pub(crate) fn fly_to(&mut self, id: UnitId, to: Position, arrived: bool) -> bool {
        self.units[id].flags.flicker ^= true;
        let unit = self.units[id];
        let armed = unit.reload == 0 || unit.kind == UnitKind::TurretRocket;
        if unit.kind == UnitKind::SonicBlast {
            self.apply_sonic_blast(id, to.tile());
            return true;
        } else if unit.kind == UnitKind::Shell && self.stops_shell(id, to.tile()) {
            self.units[id].position = to;
            self.explode(
                impact(Blast::SmallImpact, unit.hitpoints / 10),
                to,
                unit.hitpoints,
                unit.origin,
            );
        } else if arrived && armed && unit.kind.info().explodes_on_arrival {
            self.detonate(id, to);
        } else {
            return true;
        }
        self.remove_unit(id);
        false
    }

    fn stops_shell(&self, id: UnitId, tile: Tile) -> bool {
        let (shell, square) = (&self.units[id], &self.map[tile]);
        match self.terrain(tile) {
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
        let below = shot.position.tile();
        let on_sand = self.map[below].occupant == 0 && self.terrain(below) == Terrain::Sand;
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
                self.show_explosion(blast, at);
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

    fn apply_sonic_blast(&mut self, id: UnitId, tile: Tile) {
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
        } else if self.terrain(tile) == Terrain::Wall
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
}

/// More damage picks a later one of the four impacts, wrapping round to the smallest.
fn impact(usual: Blast, steps: u16) -> Blast {
    Blast::ALL[(usual as usize + usize::from(steps)) % 4]
}
