//! What the generators of several rules need of a base.

use dune_engine::{Action, House, Item, StructureKind as S, Tile, UnitKind};

use crate::cases::{Roster, Standing};
use crate::rules::generate::{Scene, one_of};

pub const BUILDERS: [S; 7] =
    [S::Yard, S::LightFactory, S::HeavyFactory, S::HighTech, S::Wor, S::Barracks, S::Yard];

/// The structures that something else requires.
pub const PREREQUISITES: [S; 7] =
    [S::Windtrap, S::Refinery, S::Outpost, S::LightFactory, S::Barracks, S::Starport, S::Ix];

pub fn try_site(s: &mut Scene, kind: S, at: Tile) {
    let (at, house) = (s.fitted(kind, at), s.dice.maybe(50, || s.house()));
    s.figures(kind);
    s.act(Action::CheckSite { kind, at });
    s.act(Action::Place { kind, house, at });
}

pub fn stock_starport(s: &mut Scene) {
    for _ in 0..s.dice.below(12) {
        s.world
            .stock
            .insert(s.dice.pick(UnitKind::ALL), s.dice.pick(&[-2, -1, 1, 2, 3, 9, 10, 12]));
    }
}

/// Something for a builder to make.
pub fn product(s: &Scene, builder: S) -> Item {
    match builder {
        S::Yard => s.dice.pick(S::ALL).into(),
        _ => s.dice.pick(&UnitKind::ALL[..18]).into(),
    }
}

/// Orders something from a new builder, so that it exists off the map.
pub fn start_building(s: &mut Scene, house: House, kind: S, item: impl Into<Item>) {
    let structure = s.structure(kind, house, s.nearby(5));
    s.act(Action::Build { structure, item: item.into(), menu: false });
}

pub fn builder(s: &Scene, roster: &Roster) -> Option<Standing<S>> {
    one_of(s, &roster.structures, |one| BUILDERS.contains(&one.kind))
}
