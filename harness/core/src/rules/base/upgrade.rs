use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "upgrade",
    about: "which upgrades exist, their cost and their pace",
    functions: &["GameLoop_Structure", "Structure_SetUpgradingState", "Structure_IsUpgradable"],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("started", |_, s| s.says(Message::UpgradeStarted)),
        Kind("not available", |a, s| {
            matches!(a, Action::Upgrade { on: Some(true), .. }) && s.replies(0)
        }),
        Kind("finished", |_, s| s.alters(field!(Structure, upgrade_level))),
        Kind("stopped", |_, s| s.says(Message::UpgradeStopped)),
    ],
    sweeps: &[],
    full_run: 30_000,
};

fn generate(s: &mut Scene) {
    let (kind, house) = (s.dice.pick(&BUILDERS), s.usually(70, s.player()));
    let structure = s.structure(kind, house, s.centre);
    let level = s.dice.maybe(50, || s.dice.between(0, 2) as u8);
    s.last_structure().upgrade_level = level;
    s.last_structure().upgrade_left =
        level.and(s.dice.maybe(60, || s.dice.biased(&[1, 5, 10], 100) as u8));
    s.last_structure().repairing = s.dice.percent(10);
    s.some_structures(&[S::Windtrap, S::Outpost], Some(house), 4);
    let price = s.figures(kind).cost / 40;
    s.credits(house, &[price, price * 20, price * 40]);
    for _ in 0..=s.dice.below(3) {
        s.act(Action::Upgrade { structure, on: s.dice.maybe(70, || s.dice.percent(85)) });
        match s.dice.below(10) {
            0 => s.act(Action::Repair { structure, on: None }),
            1 | 2 => s.act(Action::Cancel { structure }),
            _ => {}
        }
        let ticks = s.dice.biased(&[1, 20, 21], 30);
        s.wait_structure_ticks(ticks, s.dice.maybe(30, || Until::Built(structure)));
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = builder(s, roster)?.number;
    s.act(Action::Upgrade { structure, on: Some(true) });
    s.wait_structure_ticks(s.dice.between(1, 25), Some(Until::Built(structure)));
    Some(())
}
