use super::scenarios::Plan;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "reinforcement",
    about: "when and where a scenario's reinforcements arrive",
    functions: &["GameLoop_House", "Map_FindLocationTile", "Unit_SetPosition"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("due", |a, s| plays(a) && s.sets_to(field!(Reinforcement, time_left), 0)),
        Kind("arrived", |a, s| plays(a) && s.sets_to(field!(Unit, off_map), 0)),
        Kind("flown in", |a, s| plays(a) && s.sets_to(field!(Unit, loaded), 1)),
        Kind("repeated", |a, s| {
            plays(a) && s.sets(field!(Reinforcement, unit), |unit| unit != 0xFFFF)
        }),
    ],
    sweeps: &[],
    full_run: 400,
};

fn generate(s: &mut Scene) {
    s.main_loop(50);
    let mut plan = Plan::small(s);
    plan.reinforcements = s.dice.pick(&[1, 2, 4, 15]);
    plan.latest_minute = 1;
    s.act(Action::Begin { text: plan.write(s) });
    for _ in 0..s.dice.between(1, 3) {
        s.act(Action::Look { at: Target::Tile(s.nearby(20)) });
        s.pass(s.dice.between(600, 4500));
    }
    if s.dice.percent(30) {
        s.act(play(900, Some(5), &[]));
    }
}
