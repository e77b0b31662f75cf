use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "rebuild",
    about: "ruins, the five slots, and what the computer builds",
    functions: &["Structure_Remove", "Structure_AI_PickNextToBuild", "Script_Structure_Destroy"],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("noted", |a, s| does(a, Verb::Destroy) && s.alters(field!(House, lost_kind_0))),
        Kind("picked", |a, s| does(a, Verb::PickNext) && s.reply.is_some() && !s.replies(0xFFFF)),
        Kind("nothing picked", |a, s| does(a, Verb::PickNext) && s.replies(0xFFFF)),
        Kind("rebuilt", |a, s| waits(a) && s.alters(field!(Tile, has_structure))),
        Kind("survivor", |a, s| does(a, Verb::Destroy) && creates(s, U::Soldier)),
    ],
    sweeps: &[],
    full_run: 20_000,
};

fn generate(s: &mut Scene) {
    let house = if s.dice.percent(90) { s.rival } else { s.player() };
    s.scatter(&[Terrain::Slab, Terrain::Wall], 2, 4);
    let kind = if s.dice.percent(70) {
        S::Yard
    } else {
        s.dice.pick(&[S::HighTech, S::Starport, s.dice.pick(&BUILDERS)])
    };
    let structure = s.structure(kind, house, s.centre);
    let runs = s.dice.percent(70);
    for _ in 0..s.dice.below(4) {
        s.structure(s.standing_kind(), s.usually(80, house), s.nearby(4));
    }
    s.some_units(2, 4);
    if s.dice.percent(15) {
        s.unit(U::Carryall, house, s.centre);
    }
    s.vary_state();
    for _ in 0..s.dice.below(6) {
        let kind = s.dice.pick(S::ALL);
        s.figures(kind);
        let lost = LostStructure::new(kind, s.fitted(S::Palace, s.nearby(8)));
        s.world.house(house).lost.push(lost);
    }
    s.figures(s.dice.pick(unit_kinds(U::Carryall, U::Quad)));
    s.credits(house, &[1, 300, 2000]);
    s.world.house(house).ai_active = Some(s.dice.percent(90));
    for _ in 0..s.dice.below(3) {
        let structure = s.any_structure();
        if s.dice.percent(50) {
            s.act(harm(structure, 2000));
        }
        s.act(Action::Destroy { structure });
    }
    if s.dice.one_in(400) {
        litter_with_ruins(s);
    }
    s.act(Action::PickNext { structure });
    if runs {
        s.wait_structure_ticks(s.dice.biased(&[2, 130], 250), None);
    }
}

/// Each ruin keeps one of the game's 112 animation slots, and this is enough to use them up.
fn litter_with_ruins(s: &mut Scene) {
    for n in 0..115 {
        let at = Tile::new(n % 60 + 2, n / 60 + if s.centre.y() < 32 { 55 } else { 5 });
        s.act(Action::Place { kind: S::Turret, house: Some(s.rival), at });
        let free_slots = 0..=s.world.structures.len() as u8;
        s.actions.extend(free_slots.rev().take(3).map(|structure| Action::Destroy { structure }));
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let lost = one_of(s, &roster.structures, |one| one.owner != roster.player)?;
    let yard = one_of(s, &roster.structures, |one| (one.kind, one.owner) == (S::Yard, lost.owner));
    wreck(s, lost.number);
    s.actions.extend(yard.map(|yard| Action::PickNext { structure: yard.number }));
    s.wait_structure_ticks(s.dice.between(1, 200), None);
    Some(())
}
