//! A structure's life: creating it, keeping its tiles and its owner's count, and freeing its slot.
//!
//! All houses share 79 slots, and a structure takes the first free one as soon as it is ordered.
//! Three more slots serve for every wall and slab. Each change of activity draws a structure again,
//! which claims its tiles and restarts its animation.

use crate::basics::{Activity, House, Refusal, StructureKind, StructureSet, Tile};
use crate::state::{Act, ActivityNumber, Marks, Object, Structure, StructureId, World};

use crate::tables::animations::{BUILDING_SITE, STRUCTURES};

impl World {
    /// Creates a structure off the map, in the given slot or the first free one.
    pub(crate) fn create_structure(
        &mut self,
        kind: StructureKind,
        owner: House,
        slot: Option<u8>,
    ) -> Option<StructureId> {
        let id = StructureId(match kind {
            StructureKind::Wall => StructureId::RESERVED,
            StructureKind::LargeSlab => StructureId::RESERVED + 1,
            StructureKind::Slab => StructureId::RESERVED + 2,
            _ => slot
                .map_or(0..StructureId::RESERVED, |wanted| wanted..wanted + 1)
                .find(|&n| !self.structures[StructureId(n)].flags.used)?,
        });
        if !kind.becomes_ground() {
            if self.structures.order.len() >= StructureId::RESERVED.into() {
                self.refuse(Refusal::IdPastPool);
            }
            self.structures.order.push(id);
        }
        let hitpoints = self.figures(kind).hitpoints;
        self.structures[id] = Structure {
            object: Object { hitpoints, ..Object::new(id.0, owner) },
            kind,
            builder: owner,
            picture_offset: if kind.is_turret() {
                self.map.pictures.group(kind.picture_group())[1]
            } else {
                0
            },
            product: u16::MAX,
            activity: Activity::JustBuilt.into(),
            powered_hitpoints: hitpoints,
            ..Structure::default()
        };
        self.structures[id].flags.off_map = true;
        self.note(Act::Created, id);
        if kind.info().factory {
            self.prepare_factory(id);
        }
        Some(id)
    }

    pub(crate) fn free_structure(&mut self, id: StructureId) {
        self.structures[id].vacate();
        if !self.structures[id].kind.becomes_ground() && !self.structures.unlist(id) {
            self.refuse(Refusal::FreedTwice);
        }
    }

    /// What a yard is building. A unit that has docked in one counts as the structure with its slot number.
    pub(crate) fn unfinished_in(&mut self, yard: StructureId) -> Option<StructureId> {
        let id = self.structures[yard].link?.as_structure();
        if usize::from(id.0) >= StructureId::COUNT {
            self.refuse(Refusal::UnitInYard);
            return None;
        }
        Some(id)
    }

    pub(crate) fn footprint(&self, id: StructureId) -> impl Iterator<Item = Tile> + use<> {
        let structure = &self.structures[id];
        let at = structure.position.tile();
        structure.kind.info().layout.footprint().iter().map(move |&step| at.wrapping_step(step))
    }

    pub(crate) fn set_activity(&mut self, id: StructureId, activity: impl Into<ActivityNumber>) {
        self.structures[id].activity = activity.into();
        self.draw_structure(id);
    }

    /// Claims a structure's tiles and restarts its animation. A unit's mark stays on its tile, and
    /// from then on stands for whichever unit has the structure's slot number.
    pub(crate) fn draw_structure(&mut self, id: StructureId) {
        let structure = self.structures[id];
        if !structure.on_map() {
            return;
        }
        let info = structure.kind.info();
        let group = structure.kind.picture_group();
        // The first two frames of the group are the building site and the ruin.
        let finished = 2 * info.layout.footprint().len();
        for (tile, place) in self.footprint(id).zip(finished..) {
            let picture =
                self.map.pictures.group(group)[place].wrapping_add(structure.picture_offset);
            let shows_fog = self.map.shows_fog(tile);
            let square = &mut self.map[tile];
            square.set_ground(picture);
            (square.owner, square.occupant) = (structure.owner.into(), id.0 + 1);
            square.marks.insert(Marks::STRUCTURE);
            if !shows_fog {
                square.overlay = 0;
            }
            self.touch(tile);
        }
        self.structures[id].flags.redraw = true;
        let steps = match usize::try_from(structure.activity.0) {
            Ok(activity) => {
                info.animations.map(|numbers| STRUCTURES[usize::from(numbers[activity.min(2)])])
            }
            Err(_) => Some(BUILDING_SITE),
        };
        self.animate_structure(id, steps);
    }

    /// Notes which kinds of structure a house has on the map.
    pub(crate) fn count_structures(&mut self, house: House) {
        let (mut owned, mut windtraps) = (StructureSet::EMPTY, 0);
        for (_, structure) in
            self.structures_of(self.counted_as(house)).filter(|(_, s)| !s.flags.off_map)
        {
            owned.insert(structure.kind);
            windtraps += u16::from(structure.kind == StructureKind::Windtrap);
        }
        let state = &mut self.houses[house];
        (state.owned, state.windtraps) = (owned, windtraps);
    }

    /// A builder's health out of 256, and no more.
    pub(crate) fn working_health(&mut self, id: StructureId) -> u16 {
        if self.structures[id].hitpoints < self.full_hitpoints(id) {
            self.health(id) as u16
        } else {
            256
        }
    }

    /// A structure's health out of 256.
    pub(crate) fn health(&mut self, id: StructureId) -> u32 {
        self.per(i32::from(self.structures[id].hitpoints) * 256, self.full_hitpoints(id)) as u32
    }
}
