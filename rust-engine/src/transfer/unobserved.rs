//! Finds the changes that no step shows: to timers, animations, the interface's memory and a mod's figures.

use super::records::Record;
use crate::basics::{Item, PictureGroup, StructureKind};
use crate::schema::tables::{self, TypeRow};
use crate::schema::unobserved::{AnimationSlot, Memory, animation, leftover, memory, timer};
use crate::schema::{Change, Part};
use crate::state::{Animation, ITEMS, Key, PICTURE_ROOM, Timers, World, built_in_figures};
use crate::tables::{Figures, animations};

/// Widths and heights, each at the game's number for it.
const LAYOUTS: [[u8; 2]; 7] = [[1, 1], [2, 1], [1, 2], [2, 2], [2, 3], [3, 2], [3, 3]];

/// What has been reported so far. At first that is zeros, and the built-in figures.
#[derive(Clone)]
pub struct Unobserved {
    timers: Timers,
    animations: Vec<Option<Animation>>,
    memory: Memory,
    leftovers: [[u8; PICTURE_ROOM]; 3],
    figures: [Figures; ITEMS],
}

impl Default for Unobserved {
    fn default() -> Self {
        let (timers, animations, memory, leftovers) = Default::default();
        Self { timers, animations, memory, leftovers, figures: built_in_figures() }
    }
}

impl Unobserved {
    /// Appends every such field that has changed since the last call.
    pub fn collect_changes(&mut self, world: &World, out: &mut Vec<Change>) {
        macro_rules! compare {
            ($module:path, $record:expr, $index:expr, $old:expr, $new:expr) => {{
                use $module as module;
                module::each_change($old, $new, |number, value| {
                    out.push(Change {
                        field: Record::from($record).field($index, number.into()),
                        value,
                    })
                })
            }};
        }
        for (item, (&old, &new)) in Item::all().zip(self.figures.iter().zip(&world.figures)) {
            match item {
                _ if old == new => {}
                Item::Structure(kind) => {
                    let [old, new] = [old, new].map(|it| TypeRow::structure(kind, it));
                    compare!(tables::structure, Part::StructureTable, item.slot(), &old, &new)
                }
                Item::Unit(kind) => {
                    let [old, new] = [old, new].map(|it| TypeRow::unit(kind, it));
                    compare!(tables::unit, Part::UnitTable, kind as usize, &old, &new)
                }
            }
        }
        compare!(timer, Record::TIMER, 0, &self.timers, &world.timers);
        let playing = &world.map.animations;
        for n in 0..playing.len().max(self.animations.len()) {
            let [old, new] = [&self.animations, playing].map(|it| it.get(n).copied().flatten());
            if old != new {
                let [old, new] = [old, new].map(|it| it.map(AnimationSlot::of).unwrap_or_default());
                compare!(animation, Record::ANIMATION, n, &old, &new);
            }
        }
        let kept = Memory::of(world);
        compare!(memory, Record::MEMORY, 0, &self.memory, &kept);
        let mut leftovers = world.file_state.as_ref().map(|it| it.pictures).unwrap_or_default();
        for name in &mut leftovers {
            name.iter_mut().take_while(|byte| **byte != 0).for_each(|byte| *byte = 0);
        }
        let before = std::mem::replace(&mut self.leftovers, leftovers);
        for (n, (old, new)) in
            before.as_flattened().iter().zip(leftovers.as_flattened()).enumerate()
        {
            compare!(leftover, Record::LEFTOVER, n, old, new);
        }
        (self.timers, self.memory, self.figures) = (world.timers, kept, world.figures);
        self.animations.clone_from(playing);
    }
}

impl AnimationSlot {
    /// Of rows with the same steps, the first stands for all.
    fn of(Animation { steps, position, layout, owner, group, step, due }: Animation) -> Self {
        let row = animations::all().position(|it| it == steps).map_or(0, |row| row as u8 + 1);
        let layout = LAYOUTS.iter().position(|&it| it == layout.size()).unwrap_or(0) as u8;
        Self { row, position, layout, owner, group: group as u8 + 1, step, due }
    }

    pub(super) fn animation(self) -> Option<Animation> {
        let Self { row, position, layout, owner, group, step, due } = self;
        let steps = animations::all().nth(row.checked_sub(1)?.into())?;
        let mut layouts = StructureKind::ALL.iter().map(|kind| &kind.info().layout);
        let layout = layouts.find(|it| LAYOUTS.get(usize::from(layout)) == Some(&it.size()))?;
        let group = PictureGroup::from_number(group.checked_sub(1)?)?;
        Some(Animation { steps, position, layout, owner, group, step, due })
    }
}

impl Memory {
    fn of(world: &World) -> Self {
        let interface = world.interface.unwrap_or_default();
        Self {
            has_main_loop: world.interface.is_some(),
            message_key: world.message_key,
            regions: world.file_state.as_ref().map_or(0, |it| it.settings.regions),
            later_hints: interface.later_hints,
            counter: interface.counter,
            last_click: interface.last_click,
            status_due: interface.status_due,
            end_check_due: interface.end_check_due,
            is_panel_stale: world.interface.is_some() && interface.panel != world.panel_view(),
        }
    }
}
