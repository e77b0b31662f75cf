use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "capture",
    about: "entering a structure: docking, damage and the change of owner",
    functions: &[
        "Unit_EnterStructure",
        "Unit_Hide",
        "Unit_HouseUnitCount_Add",
        "Unit_HouseUnitCount_Remove",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("captured", |a, s| does(a, Verb::Enter) && s.alters(field!(Structure, owner))),
        Kind("damaged", |a, s| does(a, Verb::Enter) && s.alters(field!(Structure, hitpoints))),
        Kind("blown up", |_, s| collapses(s)),
        Kind("docked", |a, s| does(a, Verb::Enter) && s.alters(field!(Unit, off_map))),
    ],
    sweeps: &[],
    full_run: 40_000,
};

const STORMERS: &[U] = unit_kinds(U::Infantry, U::Saboteur);

fn generate(s: &mut Scene) {
    let (kind, owner) = (s.standing_kind(), s.house());
    let structure = s.structure(kind, owner, s.centre);
    let full = s.world.figures_of(kind).hitpoints;
    if s.dice.percent(40) {
        s.last_structure().hitpoints = Some(s.dice.biased(&[1, full / 4, 500], full / 4));
    }
    s.some_structures(&[S::Windtrap, S::Silo, S::Outpost], None, 2);
    let squad = if s.dice.percent(85) { STORMERS } else { U::ALL };
    for _ in 0..=s.dice.below(2) {
        // A friend can't enter a yard, so a yard is stormed once, by the player's enemy or the player.
        let attacker = match kind {
            S::Yard if !s.world.units.is_empty() => break,
            S::Yard => hostile_pair(s, structure),
            _ => s.house(),
        };
        let unit = s.unit(s.dice.pick(squad), attacker, s.nearby(3));
        let kill = Action::Damage { target: Target::Unit(unit), damage: 1000 };
        s.actions.extend(s.dice.maybe(5, || kill));
        s.act(Action::Enter { unit, structure });
    }
    s.some_units(2, 4);
    s.vary_state();
    if kind == S::Yard {
        s.world.units[0].deviation = 0;
    }
    match s.dice.below(10) {
        0 | 1 => {
            let item = product(s, kind);
            s.actions.insert(0, Action::Build { structure, item, menu: false });
        }
        2 => s.act(Action::Deploy { structure }),
        3 => start_building(s, owner, S::Yard, S::Silo),
        _ => {}
    }
}

/// Makes a structure the player's or a sure enemy's, and returns the other of the two.
fn hostile_pair(s: &mut Scene, structure: u8) -> House {
    use dune_engine::House::{Harkonnen, Ordos};
    let mut pair = [s.player(), if s.player() == Ordos { Harkonnen } else { Ordos }];
    pair.rotate_left(s.dice.below(2));
    s.world.structures[usize::from(structure)].house = Some(pair[0]);
    pair[1]
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |one| STORMERS.contains(&one.kind))?;
    // A yard can't take in a friend, and only the player's side has enemies among all the rest.
    let hostile = |other: House| {
        let sides = [unit.owner, other];
        unit.owner != other && sides.contains(&roster.player) && !sides.contains(&House::Fremen)
    };
    let wanted = |one: &Standing<S>| one.kind != S::Yard || hostile(one.owner);
    let Standing { number: structure, hitpoints, .. } = one_of(s, &roster.structures, wanted)?;
    s.act(harm(structure, s.dice.between(0, hitpoints.saturating_sub(1))));
    s.act(Action::Enter { unit: unit.number, structure });
    Some(())
}
