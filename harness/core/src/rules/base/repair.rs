use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "repair",
    about: "repairing structures, and vehicles in the facility",
    functions: &["GameLoop_Structure", "Structure_SetRepairingState"],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("started", |a, s| does(a, Verb::Repair) && succeeds(s)),
        Kind("mended", |a, s| waits(a) && s.alters(field!(Structure, hitpoints))),
        Kind("ended", |a, s| waits(a) && s.sets_to(field!(Structure, repairing), 0)),
        Kind("vehicle ready", |a, s| waits(a) && gets_ready(s)),
    ],
    sweeps: &[],
    full_run: 30_000,
};

fn generate(s: &mut Scene) {
    let house = s.house();
    let kind = if s.dice.percent(35) { S::RepairFacility } else { s.standing_kind() };
    let structure = s.structure(kind, house, s.centre);
    s.last_structure().upgrading = s.dice.percent(8);
    s.last_structure().repairing = s.dice.percent(15);
    s.last_structure().on_hold = s.dice.percent(15);
    s.last_structure().upgrade_level = Some(0);
    s.world.house(house).ai_active = Some(s.dice.percent(50));
    let figures = s.figures(kind);
    let mut prices = [1, 10, (u32::from(figures.cost) * 2 / u32::from(figures.hitpoints)) as u16];
    if kind == S::RepairFacility && s.dice.percent(85) {
        let vehicle = s.dice.pick(unit_kinds(U::Launcher, U::Mcv));
        prices[1] = s.figures(vehicle).cost / 128;
        if s.dice.percent(60) {
            let unit = s.unit(vehicle, house, s.nearby(3));
            s.act(Action::Enter { unit, structure });
        } else {
            s.docked(vehicle, house, structure);
            s.last_structure().countdown = s.dice.biased(&[1, 128, 256, 512], 4000);
            s.last_structure().activity = s.dice.pick(Activity::ALL);
        }
    }
    s.credits(house, &prices);
    for _ in 0..=s.dice.below(3) {
        s.act(match s.dice.below(10) {
            0 => harm(structure, s.dice.between(1, 300)),
            1 => Action::Deploy { structure },
            2 | 3 => Action::Hold { structure, on: false },
            _ => Action::Repair { structure, on: s.dice.maybe(70, || s.dice.percent(80)) },
        });
        let ticks = s.dice.biased(&[1, 20], 60);
        s.wait_structure_ticks(ticks, s.dice.maybe(30, || Until::Built(structure)));
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = one_of(s, &roster.structures, |_| true)?.number;
    s.act(harm(structure, s.dice.between(1, 140)));
    s.act(Action::Repair { structure, on: Some(true) });
    s.wait_structure_ticks(s.dice.between(1, 40), Some(Until::Built(structure)));
    Some(())
}
