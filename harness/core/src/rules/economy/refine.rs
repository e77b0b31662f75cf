use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "refine",
    about: "a refinery empties a harvester, and sends it out",
    functions: &[
        "Script_Structure_RefineSpice",
        "Script_Structure_Unknown0C5A",
        "Structure_FindFreePosition",
        "Map_SearchSpice",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("refined", |a, s| does(a, Verb::Refine) && succeeds(s)),
        Kind("nothing to refine", |a, s| does(a, Verb::Refine) && s.replies(0)),
        Kind("emptied", |_, s| s.sets_to(field!(Unit, load), 0)),
        Kind("tally capped", |_, s| s.sets_to(field!(Game, harvested_allied), 65_000)),
        Kind("credits wrapped", |a, s| {
            does(a, Verb::Refine) && s.sets(field!(House, credits), |left| left < 6)
        }),
        Kind("sent out", |a, s| does(a, Verb::Deploy) && succeeds(s)),
    ],
    sweeps: &[REFINING],
    full_run: 12_000,
};

fn generate(s: &mut Scene) {
    let house = s.house();
    let leaves = s.dice.percent(20);
    if leaves {
        s.scatter(&SANDS, 4, s.dice.pick(&[3, 11]));
        s.scatter(&[Terrain::Wall, Terrain::Mountain, Terrain::PartialMountain], 3, 2);
    }
    let structure = s.structure(S::Refinery, house, s.centre);
    s.last_structure().activity = s.dice.pick(Activity::ALL);
    for _ in 0..if leaves { s.dice.below(3) } else { 0 } {
        s.structure(S::Refinery, house, s.nearby(5));
        s.last_structure().activity = s.dice.pick(Activity::ALL);
    }
    for _ in 0..s.dice.pick(&[0, 1, 1, 1, 1, 1, 1, 2]) {
        let owner = s.usually(80, house);
        if s.dice.percent(80) {
            s.docked(U::Harvester, owner, structure);
        } else {
            let unit = s.unit(U::Harvester, owner, s.nearby(3));
            s.act(Action::Enter { unit, structure });
        }
    }
    s.credits(house, &[u16::MAX - 21, u16::MAX - 6]);
    let tally = || s.dice.biased(&[65_000 - 21, 65_000 - 7, 65_000, u16::MAX - 10], 3000);
    (s.world.scores.harvested_allied, s.world.scores.harvested_enemy) = (tally(), tally());
    let mut refineries = vec![structure];
    for _ in 0..s.dice.below(4) {
        let owner = s.usually(60, house);
        refineries.push(s.structure(S::Refinery, owner, s.nearby(7)));
        s.docked(U::Harvester, s.usually(70, owner), refineries[refineries.len() - 1]);
    }
    for n in 0..=s.dice.below(36) {
        let structure = if n < 2 { structure } else { s.dice.pick(&refineries) };
        // Its health sets its pace.
        s.actions.extend(s.dice.maybe(15, || harm(structure, s.dice.between(1, 80))));
        s.act(Action::Refine { structure });
        s.actions
            .extend(s.dice.maybe(if leaves { 15 } else { 0 }, || Action::Deploy { structure }));
    }
    s.actions.extend(leaves.then_some(Action::Deploy { structure }));
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |one| one.kind == U::Harvester)?.number;
    let structure = one_of(s, &roster.structures, |one| one.kind == S::Refinery)?.number;
    (0..s.dice.below(16)).for_each(|_| s.act(Action::Harvest { unit }));
    s.act(Action::Enter { unit, structure });
    (0..=s.dice.below(3)).for_each(|_| s.act(Action::Refine { structure }));
    s.act(Action::Deploy { structure });
    Some(())
}

const REFINING: Sweep = Sweep {
    name: "every hit point, load and owner",
    sizes: &[451, 101],
    build: |case, at| {
        case.world.seed = (at[0] * 101 + at[1]) as u32 * 331;
        for (structure, &house) in (0..).zip(House::ALL) {
            let site = Tile::new(10 + 3 * structure, 30);
            case.world.add_structure(S::Refinery, house, site).hitpoints = Some(at[0] as u16);
            case.world.add_docked(U::Harvester, house, structure).load = at[1] as u8;
            case.actions.push(Action::Refine { structure });
        }
    },
};
