//! Ways of differing that point to one fault, in whichever function they show.

use std::collections::BTreeSet;

use dune_engine::observe::{Change, Field, Part};

use super::state::State;
use super::step::Step;

/// A smaller gap is too often the same by chance.
const LEAST_TELLING_GAP: i64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// One sort of field is off by one amount, as when a mask is missing.
    Gap { sort: Field, amount: i64 },
    /// A new unit or structure keeps what its slot held before.
    Uncleared(Part),
}

impl Pattern {
    /// `differing` has each field with the subject's value and the oracle's.
    pub fn of(differing: &[(Field, [i32; 2])], before: &State, oracle: &Step) -> Option<Self> {
        let parts = BTreeSet::from_iter(differing.iter().map(|it| it.0.part()));
        let part = parts.first().copied().filter(|_| parts.len() == 1)??;
        let gap = |&(field, [own, right]): &(Field, [i32; 2])| Self::Gap {
            sort: Field::new(part, 0, field.number()),
            amount: i64::from(own) - i64::from(right),
        };
        let is_uncleared = |&(field, [own, right]): &(Field, [i32; 2])| {
            let of_record =
                |name| part.field(name).map(|number| Field::new(part, field.index(), number));
            let is_taken = |it: &Change| Some(it.field) == of_record("used") && it.value == 1;
            // One that can't be placed is freed again at once, and leaves its kind.
            let is_new =
                oracle.changes.iter().any(|it| is_taken(it) || Some(it.field) == of_record("kind"));
            is_new && right == 0 && own == before.value(field)
        };
        let first = gap(&differing[0]);
        let is_telling =
            matches!(first, Self::Gap { amount, .. } if amount.abs() >= LEAST_TELLING_GAP);
        match differing.iter().all(is_uncleared) {
            true => Some(Self::Uncleared(part)),
            false => (is_telling && differing.iter().all(|it| gap(it) == first)).then_some(first),
        }
    }
}
