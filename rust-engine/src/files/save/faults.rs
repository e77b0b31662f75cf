//! What is wrong in a save. The game checks next to nothing as it loads one.

use std::iter::successors;

use super::Save;
use crate::basics::{Activity, StructureKind, UnitKind};
use crate::files::ini::Severity;
use crate::state::{Cursor, Link, Marks, Object, Structure, StructureId, UnitId};

const SLOTS_IN_THE_AIR: u8 = 16;
/// In 256ths of a tile.
const GRID_WIDTH: u16 = 64 * 256;

/// Something that is wrong in a save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// With an error, the game would go out of bounds or hang, or could never have written it. A load is refused.
    pub severity: Severity,
    /// It names the chunk.
    pub text: String,
}

impl Fault {
    pub(super) fn error(text: String) -> Self {
        Self { severity: Severity::Error, text }
    }

    pub(super) fn warning(text: String) -> Self {
        Self { severity: Severity::Warning, text }
    }
}

/// The pools as a load fills them.
struct Pools<'a> {
    units: [Option<&'a Object>; UnitId::COUNT],
    structures: [Option<&'a Object>; StructureId::COUNT],
}

impl Pools<'_> {
    fn linked(&self, link: Link) -> Option<&Object> {
        match link {
            Link::Unit(id) => self.units[usize::from(id.0)],
            Link::Structure(id) => self.structures[usize::from(id.0)],
        }
    }

    fn check(&self, holder: &str, link: Link) -> Option<Fault> {
        let sort = if matches!(link, Link::Unit(_)) { "unit" } else { "structure" };
        let says = |what| format!("{holder} links to {sort} {}, {what}", link.slot());
        let mut chain = successors(Some(link), |&it| self.linked(it)?.link);
        match self.linked(link).filter(|it| it.flags.used) {
            _ if chain.nth(UnitId::COUNT).is_some() => {
                Some(Fault::error(says("and the links run in a circle")))
            }
            None => Some(Fault::warning(says("which does not exist"))),
            Some(_) => None,
        }
    }
}

impl Save {
    /// Whether none of its faults is an error.
    pub fn is_loadable(&self) -> bool {
        self.faults().iter().all(|it| it.severity != Severity::Error)
    }

    /// All that is wrong in it.
    pub fn faults(&self) -> Vec<Fault> {
        let mut pools = Pools { units: [None; _], structures: [None; _] };
        self.units.iter().for_each(|it| pools.units[usize::from(it.stated_slot())] = Some(it));
        self.structures
            .iter()
            .for_each(|it| pools.structures[usize::from(it.stated_slot())] = Some(it));
        let mut faults = self.unread.clone();
        faults.extend(self.errors().into_iter().map(Fault::error));
        let units = self.units.iter().map(|it| ("`UNIT`", it.kind.name(), &it.object));
        let structures = self.structures.iter().map(|it| ("`BLDG`", it.kind.name(), &it.object));
        for (chunk, kind, it) in units.chain(structures).filter(|it| it.2.flags.used) {
            let holder = || format!("in {chunk}, the {kind} in slot {}", it.stated_slot());
            faults.extend(it.link.and_then(|link| pools.check(&holder(), link)));
        }
        for (house, state) in &self.houses {
            let Some(id) = state.ordered else { continue };
            let holder = format!("in `PLYR`, the starport's order of the {house}");
            faults.extend(pools.check(&holder, Link::Unit(id)));
            if !self
                .structures
                .iter()
                .any(|it| it.kind == StructureKind::Starport && it.owner == *house)
            {
                faults.push(Fault::warning(format!(
                    "{holder} is stuck, as the house has no starport"
                )));
            }
        }
        for (n, it) in self
            .info
            .reinforcements
            .iter()
            .enumerate()
            .filter(|it| it.1.time_left > 0 && it.1.unit != u16::MAX)
        {
            faults.extend(pools.check(
                &format!("in `INFO`, reinforcement {n}"),
                Link::Unit(UnitId(it.unit as u8)),
            ));
        }
        faults.extend(self.structures.iter().filter(|it| self.is_stuck_starport(it)).map(|it| {
            let slot = it.stated_slot();
            Fault::warning(format!("in `BLDG`, the starport in slot {slot} is stuck: it awaits a frigate, and its house has none"))
        }));
        faults
    }

    fn is_stuck_starport(&self, it: &Structure) -> bool {
        let has_frigate = || {
            self.units.iter().any(|unit| unit.kind == UnitKind::Frigate && unit.owner == it.owner)
        };
        it.kind == StructureKind::Starport
            && it.activity == Activity::Busy
            && it.link.is_none()
            && !has_frigate()
    }

    fn errors(&self) -> Vec<String> {
        let interface = &self.info.interface;
        let is_aiming = interface.missile.is_some()
            || (interface.ordered.is_some() && interface.order.is_some());
        let general = [
            (self.player().is_none(), "`PLYR` has no human house"),
            (
                !self.houses.is_sorted_by(|one, other| one.0 < other.0),
                "`PLYR` has a house twice, or out of order",
            ),
            (
                interface.cursor == Cursor::Menu,
                "by `INFO` its mission is over, and the game would stand still",
            ),
            (
                interface.cursor == Cursor::Place && interface.placing.is_none(),
                "by `INFO` the player is placing, and has nothing in hand",
            ),
            (
                interface.cursor == Cursor::Target && !is_aiming,
                "by `INFO` the player is aiming, and has nothing to aim",
            ),
        ];
        let mut errors =
            Vec::from_iter(general.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        for (tile, square) in &self.tiles {
            for (mark, count) in
                [(Marks::UNIT, UnitId::COUNT), (Marks::STRUCTURE, StructureId::COUNT)]
            {
                if square.marks.contains(mark) && !(1..=count).contains(&square.occupant.into()) {
                    errors.push(format!("in `MAP`, {tile} is occupied by a slot past its pool"));
                }
            }
        }
        for it in
            self.units.iter().filter(|it| it.kind.flies() != (it.stated_slot() < SLOTS_IN_THE_AIR))
        {
            let (kind, slot) = (it.kind, it.stated_slot());
            errors.push(format!("`UNIT` has a {kind} in slot {slot}, and the game takes the first {SLOTS_IN_THE_AIR} for what flies"));
        }
        let units = self.units.iter().map(|it| ("`UNIT`", &it.object));
        let standing = self.structures.iter().filter(|it| !it.kind.becomes_ground());
        for (chunk, it) in units.chain(standing.map(|it| ("`BLDG`", &it.object))) {
            if it.on_map() && it.position.x.max(it.position.y) >= GRID_WIDTH {
                errors
                    .push(format!("in {chunk}, slot {} stands outside the grid", it.stated_slot()));
            }
        }
        for it in &self.structures {
            let slot = it.stated_slot();
            if it.kind.becomes_ground() != (slot >= StructureId::RESERVED) {
                errors.push(format!("`BLDG` has a {} in slot {slot}, and the last three slots are those of walls and slabs", it.kind));
            }
        }
        errors
    }
}
