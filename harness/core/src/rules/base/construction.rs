use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "construction",
    about: "ordering, cancelling, paying for and finishing things",
    functions: &[
        "Structure_BuildObject",
        "GameLoop_Structure",
        "Structure_CancelBuild",
        "Structure_CheckAvailableConcrete",
        "Tools_AdjustToGameSpeed",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("ordered", |a, s| does(a, Verb::Build) && succeeds(s)),
        Kind("finished", |_, s| gets_ready(s)),
        Kind("out of money", |_, s| s.says(Message::OutOfMoney)),
        Kind("refunded", |a, s| does(a, Verb::Cancel) && s.alters(field!(House, credits))),
        Kind("at the cap", |_, s| s.says(Message::CannotBuildMore)),
        Kind("placed or sent out", |a, s| {
            matches!(a, Action::PlaceReady { .. } | Action::Deploy { .. }) && succeeds(s)
        }),
    ],
    sweeps: &[],
    full_run: 30_000,
};

fn generate(s: &mut Scene) {
    let kind = if s.dice.one_in(30) { s.standing_kind() } else { s.dice.pick(&BUILDERS) };
    let house = s.house();
    let ground = [Terrain::Slab, Terrain::Slab, Terrain::Mountain, Terrain::Wall, Terrain::Spice];
    s.scatter(&ground, 3, 3);
    let structure = s.structure(kind, house, s.centre);
    s.last_structure().builder = s.dice.maybe(10, || s.house());
    s.last_structure().repairing = s.dice.percent(5);
    s.some_structures(&PREREQUISITES, Some(house), 3);
    s.some_units(1, 3);
    if s.dice.one_in(1000) {
        s.crowd_structures(S::Turret, house);
    }
    s.world.house(house).unit_cap = s.dice.maybe(15, || s.dice.between(0, 2));
    s.world.house(house).ai_active = Some(s.dice.percent(20));
    s.mid_game(&[30]);
    let item = product(s, kind);
    let Figures { cost, build_time, .. } = s.figures(item);
    s.credits(house, &[cost, cost, cost / build_time, cost / 2]);
    s.act(Action::Build { structure, item, menu: s.dice.percent(25) });
    for _ in 0..=s.dice.below(3) {
        let ticks = s.dice.biased(&[1, build_time, build_time.saturating_mul(3)], 60);
        s.wait_structure_ticks(ticks.min(400), s.dice.maybe(50, || Until::Built(structure)));
        let item = if s.dice.percent(30) { item } else { product(s, kind) };
        s.act(match s.dice.below(8) {
            0 => Action::Cancel { structure },
            1 | 2 => Action::Build { structure, item, menu: s.dice.percent(30) },
            3 => Action::Hold { structure, on: s.dice.percent(30) },
            _ if kind == S::Yard => {
                Action::PlaceReady { structure, at: s.fitted(S::Palace, s.nearby(3)) }
            }
            _ => Action::Deploy { structure },
        });
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let Standing { number: structure, kind, at, .. } = builder(s, roster)?;
    let item = product(s, kind);
    s.act(Action::Build { structure, item, menu: false });
    s.wait_structure_ticks(s.dice.between(1, 200), Some(Until::Built(structure)));
    s.act(match s.dice.below(4) {
        0 => Action::Cancel { structure },
        _ if kind == S::Yard => Action::PlaceReady { structure, at: site_near(s, at) },
        _ => Action::Deploy { structure },
    });
    Some(())
}
