//! What an explosion does to the ground as it plays.
//!
//! It has done its [damage](crate::combat::explosion) when it starts. Afterwards it can leave a
//! crater or a wreck, break a slab, thin spice and burst a bloom. A crater is left only where the
//! player can see, and grows when it is hit again.

use crate::basics::{Blast, House, PictureGroup, Position, Terrain, Tile};
use crate::state::{Event, Explosion, Map, Marks, World, as_overlay};
use crate::tables::animations::WRECKS;
use crate::tables::explosions::{ExplosionStep, RISE};

/// In pixels.
const PICTURE_WIDTH: i16 = 23;

impl World {
    /// It replaces those on its tile. With every slot taken it is not shown.
    pub(crate) fn show_explosion(&mut self, blast: Blast, position: Position) {
        let tile = position.tile();
        if self.map[tile].marks.contains(Marks::EXPLOSION) {
            for slot in 0..Map::EXPLOSIONS {
                let explosion = &self.map.explosions[slot];
                if explosion.blast.is_some() && explosion.position.tile() == tile {
                    self.end_explosion(slot);
                }
            }
        }
        if let Some(slot) =
            (0..Map::EXPLOSIONS).find(|&slot| self.map.explosions[slot].blast.is_none())
        {
            self.map.explosions[slot] = Explosion {
                blast: Some(blast),
                position,
                step: 0,
                due: self.second_clock,
                picture: 0,
            };
            self.map[tile].marks.insert(Marks::EXPLOSION);
            self.timers.explosions.0 = 0;
        }
    }

    fn end_explosion(&mut self, slot: usize) {
        let tile = self.map.explosions[slot].position.tile();
        self.map[tile].marks.remove(Marks::EXPLOSION);
        self.map.explosions[slot].blast = None;
        self.touch_around(self.map.explosions[slot].position, PICTURE_WIDTH);
    }

    pub(crate) fn play_explosions(&mut self) {
        if !self.timers.explosions.starts_playback(self.second_clock) {
            return;
        }
        for slot in 0..Map::EXPLOSIONS {
            let Explosion { blast: Some(blast), step, due, .. } = self.map.explosions[slot] else {
                continue;
            };
            if due <= self.second_clock {
                self.map.explosions[slot].step += 1;
                match blast.steps().get(usize::from(step)) {
                    Some(&step) => self.take_explosion_step(slot, step),
                    None => self.end_explosion(slot),
                }
            }
            if let Explosion { blast: Some(_), due, .. } = self.map.explosions[slot] {
                self.timers.explosions.0 = self.timers.explosions.0.min(due);
            }
        }
    }

    fn take_explosion_step(&mut self, slot: usize, step: ExplosionStep) {
        let (explosion, now) = (&mut self.map.explosions[slot], self.second_clock);
        let (position, tile) = (explosion.position, explosion.position.tile());
        match step {
            ExplosionStep::Show(picture) => {
                explosion.picture = picture;
                self.touch_around(position, PICTURE_WIDTH);
            }
            ExplosionStep::Wait(ticks) => explosion.due = now.wrapping_add(ticks.into()),
            ExplosionStep::WaitUpTo(ticks) => {
                explosion.due = now.wrapping_add(self.ranges.between(0, ticks).into())
            }
            ExplosionStep::Rise => explosion.position = position.shifted(0, -RISE),
            ExplosionStep::Crater => self.leave_crater(tile),
            ExplosionStep::Sound(id) => self.events.push(Event::sound(id, position)),
            ExplosionStep::Shake => self.shake_screen(),
            ExplosionStep::Wreck(first) => self.leave_wreck(position, first),
            ExplosionStep::BurstBloom => _ = self.burst_plain_bloom(tile),
        }
    }

    /// A special bloom bursts only under a unit. Says whether there was a plain one.
    fn burst_plain_bloom(&mut self, tile: Tile) -> bool {
        let is_bloom = self.map[tile].ground == self.map.pictures.landmarks().bloom;
        if is_bloom {
            self.burst_bloom(tile, self.player);
        }
        is_bloom
    }

    /// Only what the player can see is marked. There are two shapes of crater, each in three sizes.
    fn leave_crater(&mut self, tile: Tile) {
        let terrain = self.terrain(tile);
        let is_marked = self.map.in_full_view(tile) && terrain != Terrain::DestroyedWall;
        let Some(group) = terrain.craters().filter(|_| is_marked) else { return };
        if terrain == Terrain::Slab {
            self.map[tile].restore_ground();
            self.touch(tile);
        }
        let (pictures, overlay) =
            (self.map.pictures.group(group), u16::from(self.map[tile].overlay));
        let first = pictures[0];
        let crater = match overlay.checked_sub(first).filter(|_| overlay <= pictures[10]) {
            Some(small @ 0..4) => small + 2,
            Some(largest) => largest,
            None => u16::from(self.bytes.byte() % 2),
        };
        self.thin_spice(tile);
        if !self.burst_plain_bloom(tile) {
            self.map[tile].overlay = as_overlay(first + crater);
            self.touch(tile);
        }
    }

    /// An explosion has no house, so the tile goes to the first.
    fn leave_wreck(&mut self, position: Position, first: u8) {
        if self.map[position.tile()].structure().is_none() {
            let on_rock = u8::from(!self.terrain(position.tile()).is_sand());
            let wreck = first + self.bytes.byte() % 2 + 2 * on_rock;
            self.animate_tile(
                WRECKS[usize::from(wreck)],
                position,
                House::Harkonnen,
                PictureGroup::Wrecks,
            );
        }
    }
}
