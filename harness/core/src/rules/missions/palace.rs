use super::parts::any_click;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "palace",
    about: "each palace weapon: recharging, aiming, and the Death Hand's scatter",
    functions: &["Structure_ActivateSpecial", "Unit_LaunchHouseMissile"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("aiming", |_, s| s.sets(field!(Interface, missile), |missile| missile != 0)),
        Kind("aimed", |a, s| {
            does(a, Verb::OrderPalace) && s.sets_to(field!(Interface, missile), 0)
        }),
        Kind("timed out", |a, s| plays(a) && s.sets_to(field!(Game, missile_countdown), 0)),
        Kind("struck", |_, s| shows(s, Blast::DeathHand)),
        Kind("fremen", |_, s| creates(s, U::Troopers)),
        Kind("saboteur", |_, s| creates(s, U::Saboteur)),
    ],
    sweeps: &[STRIKES],
    full_run: 800,
};

fn generate(s: &mut Scene) {
    s.main_loop(30);
    s.keep_in_play();
    if s.dice.percent(10) {
        s.world.ground = Some(s.dice.pick(&[Terrain::Mountain, Terrain::Sand]));
    }
    s.scatter(&[], 4, 4);
    let structure = s.structure(S::Palace, s.player(), s.centre);
    s.last_structure().countdown = s.dice.pick(&[0, 0, 0, 1, 2]);
    // A computer that fires while the player aims takes the player's missile away.
    if s.dice.percent(50) {
        s.structure(S::Palace, s.rival, s.nearby(12));
        s.last_structure().countdown = s.dice.pick(&[0, 0, 1, 600]);
        s.world.house(s.rival).ai_active = s.dice.maybe(90, || true);
        s.pass(s.dice.between(125, 200));
    }
    s.some_structures(&[], None, 3);
    s.some_units(5, 4);
    for _ in 0..s.dice.between(1, 2) {
        s.act(Action::OrderPalace { structure, target: s.dice.maybe(70, || s.target()) });
        if s.dice.percent(20) {
            let on = s.dice.pick(&[Click::Cancel, any_click(&s.dice, s.target())]);
            s.act(Action::Click { on });
        }
        s.act(play(s.dice.between(1, 900), Some(s.dice.between(3, 6)), &[]));
    }
}

const STRIKES: Sweep = Sweep {
    name: "the Death Hand by the grid's far edge",
    sizes: &[1000],
    build: |case, at| *case = Scene::by_far_edge(at[0], strike),
};

fn strike(s: &mut Scene) {
    s.world.player = Some(House::Harkonnen);
    s.main_loop(0);
    let structure = s.structure(S::Palace, s.player(), MIDDLE);
    s.act(Action::OrderPalace { structure, target: Some(Target::Tile(s.centre)) });
}
