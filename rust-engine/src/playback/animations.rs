//! Animations rewrite the pictures of tiles, and so what the tiles count as.
//!
//! Structures, tracks, bodies and wrecks all have one. It replaces any other that starts on its
//! tile, and is not shown if every slot is taken. It claims its tiles for its house, and each of
//! its pauses lasts a random 0 to 3 ticks longer.

use crate::basics::{House, PictureGroup, Position, Tile};
use crate::state::{Animation, Event, Map, Marks, StructureId, World, as_overlay};
use crate::tables::Layout;
use crate::tables::animations::{AnimationStep, Steps};

impl Animation {
    fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let first = self.position.tile();
        self.layout.footprint().iter().map(move |&step| first.wrapping_step(step))
    }
}

impl World {
    pub(crate) fn animate_tile(
        &mut self,
        steps: Steps,
        position: Position,
        owner: House,
        group: PictureGroup,
    ) {
        let (layout, due) = (&Layout::ONE_TILE, self.second_clock);
        self.start_animation(
            position.tile(),
            owner,
            Some(Animation { steps, position, layout, owner, group, step: 0, due }),
        );
    }

    /// A turret has no steps, but its tile is marked all the same.
    pub(crate) fn animate_structure(&mut self, id: StructureId, steps: Option<Steps>) {
        let structure = &self.structures[id];
        let (position, owner, due) = (structure.position, structure.owner, self.second_clock);
        let (layout, group) = (&structure.kind.info().layout, structure.kind.picture_group());
        self.start_animation(
            position.tile(),
            owner,
            steps.map(|steps| Animation { steps, position, layout, owner, group, step: 0, due }),
        );
    }

    /// It replaces the one on its tile. With every slot taken it is not shown.
    fn start_animation(&mut self, tile: Tile, owner: House, animation: Option<Animation>) {
        self.stop_animation(tile);
        let slots = &mut self.map.animations;
        match slots.iter().position(Option::is_none) {
            Some(free) => slots[free] = animation,
            None if slots.len() < Map::ANIMATIONS => slots.push(animation),
            None => return,
        }
        self.timers.animations.0 = 0;
        self.map[tile].owner = owner.into();
        self.map[tile].marks.insert(Marks::ANIMATION);
    }

    pub(crate) fn stop_animation(&mut self, tile: Tile) {
        let starts_here =
            |slot: &Option<Animation>| slot.is_some_and(|it| it.position.tile() == tile);
        if self.map[tile].marks.contains(Marks::ANIMATION)
            && let Some(slot) = self.map.animations.iter().position(starts_here)
        {
            self.clear_animation(slot);
        }
    }

    fn end_animation(&mut self, slot: usize) -> Option<Animation> {
        let animation = self.map.animations[slot].take()?;
        self.map[animation.position.tile()].marks.remove(Marks::ANIMATION);
        self.touch(animation.position.tile());
        Some(animation)
    }

    /// The ground comes back only under an animation of more than one tile.
    fn clear_animation(&mut self, slot: usize) {
        let Some(animation) = self.end_animation(slot) else { return };
        for tile in animation.tiles() {
            if *animation.layout != Layout::ONE_TILE {
                self.map[tile].restore_ground();
            }
            self.map.clear_overlay_if_in_view(tile);
            self.touch(tile);
        }
    }

    pub(crate) fn play_animations(&mut self) {
        if !self.timers.animations.starts_playback(self.second_clock) {
            return;
        }
        for slot in 0..self.map.animations.len() {
            if let Some(&animation) =
                self.map.animations[slot].as_ref().filter(|it| it.due <= self.second_clock)
            {
                match animation.steps.get(usize::from(animation.step)) {
                    None => self.clear_animation(slot),
                    Some(AnimationStep::Leave) => _ = self.end_animation(slot),
                    Some(&step) => {
                        self.map.animations[slot] = Some(self.after_step(animation, step))
                    }
                }
            }
            if let Some(animation) = &self.map.animations[slot] {
                self.timers.animations.0 = self.timers.animations.0.min(animation.due);
            }
        }
    }

    fn after_step(&mut self, mut animation: Animation, step: AnimationStep) -> Animation {
        animation.step += 1;
        let tile = animation.position.tile();
        match step {
            AnimationStep::Overlay(place) if self.map.in_full_view(tile) => {
                let picture = self.map.pictures.group(animation.group)[usize::from(place)];
                (self.map[tile].overlay, self.map[tile].owner) =
                    (as_overlay(picture), animation.owner.into());
                self.touch(tile);
            }
            AnimationStep::Overlay(_) | AnimationStep::Leave => {}
            AnimationStep::Wait(ticks) => {
                animation.due = self
                    .second_clock
                    .wrapping_add((ticks + u16::from(self.bytes.byte() % 4)).into());
            }
            AnimationStep::Restart => animation.step = 0,
            AnimationStep::Back(steps) => animation.step -= steps + 1,
            AnimationStep::Sound(id) => self.events.push(Event::sound(id, animation.position)),
            AnimationStep::Ground(frame) => self.show_frame(&animation, frame),
        }
        animation
    }

    fn show_frame(&mut self, animation: &Animation, frame: u8) {
        let first = usize::from(frame) * animation.layout.footprint().len();
        for (tile, place) in animation.tiles().zip(first..) {
            let picture = self.map.pictures.group(animation.group)[place];
            if self.map[tile].ground != picture {
                (self.map[tile].ground, self.map[tile].owner) = (picture, animation.owner.into());
                self.map.clear_overlay_if_in_view(tile);
                self.touch(tile);
            }
        }
    }
}
