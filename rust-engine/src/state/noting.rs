//! Notes each [`Deed`] as it happens.

use super::deeds::{Act, Deed, Party};
use super::objects::Link;
use super::references::{Ref, StructureId, UnitId};
use super::world::World;

impl World {
    /// What the latest action did, or for an order its last click. Only a world with the main loop keeps any.
    pub fn deeds(&self) -> &[Deed] {
        &self.deeds.latest
    }

    pub(crate) fn note(&mut self, act: Act, to: impl Into<Ref>) {
        if self.interface.is_some()
            && let Some(to) = self.party(to.into())
        {
            let by = self.deeds.turn.and_then(|it| self.party(it));
            self.deeds.latest.push(Deed { act, to, by });
        }
    }

    /// A yard's link may name a slot past the pool, which the game then trips over.
    pub(crate) fn note_product(&mut self, builder: StructureId) {
        match self.structures[builder].link {
            Some(Link::Structure(id)) if usize::from(id.0) < StructureId::COUNT => {
                self.note(Act::Built, id);
            }
            Some(Link::Unit(id)) if usize::from(id.0) < UnitId::COUNT => self.note(Act::Built, id),
            _ => {}
        }
    }

    fn party(&self, object: Ref) -> Option<Party> {
        let (item, slot, it) = match object {
            Ref::Unit(id) => (self.units[id].kind.into(), id.0, &self.units[id].object),
            Ref::Structure(id) => {
                (self.structures[id].kind.into(), id.0, &self.structures[id].object)
            }
            Ref::Tile(_) | Ref::Other(_) => return None,
        };
        let at = (it.position.x != u16::MAX).then(|| it.position.tile());
        Some(Party { item, slot, house: it.owner, at })
    }
}
