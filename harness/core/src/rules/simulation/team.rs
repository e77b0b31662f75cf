use dune_engine::Native::*;

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "team",
    about: "the team loop, recruiting, gathering, attacking, and reacting to blasts",
    functions: &[
        "GameLoop_Team",
        "Script_Team_AddClosestUnit",
        "Script_Team_GetAverageDistance",
        "Script_Team_Unknown0543",
        "Script_Team_Unknown0788",
        "Unit_AddToTeam",
        "Unit_RemoveFromTeam",
    ],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("recruited", |_, s| s.sets(field!(Unit, team), |team| team != 0)),
        Kind("left", |_, s| s.sets_to(field!(Unit, team), 0)),
        Kind("gathered", |a, s| result_of(Gather, a, s) > Some(0)),
        Kind("attacked", |a, s| {
            result_of(Attack, a, s).is_some() && s.alters(field!(Unit, target))
        }),
        Kind("provoked", |a, s| {
            does(a, Verb::Explode) && s.sets(field!(Team, target), |target| target != 0)
        }),
        Kind("alerted", |_, s| s.alters(field!(Team, variable_4))),
        Kind("tactic changed", |_, s| s.alters(field!(Team, tactic))),
    ],
    sweeps: &[GATHERINGS],
    full_run: 4_000,
};

const NATIVES: [Native; 8] =
    [Recruit, Recruit, Spread, Gather, FindTeamTarget, Attack, SetTactic, FirstTactic];
const TEAMS: &str = "on staging: muster: recruit(); if members() < fewest(): goto muster
set_tactic(tactic.normal)
on others: again: recruit(); if spread() > 2: gather(2)
if find_team_target(): attack()
delay_random(30); if !members(): first_tactic()
goto again";
const MEMBERS: &str = "on others: if task == order.die: die()
again: follow_route(my.move_target); if !turn_to_target(): fire()
goto again";

fn generate(s: &mut Scene) {
    s.landscape(3, 5);
    s.some_structures(&[], Some(s.player()), 2);
    s.some_units(3, s.dice.pick(&[4, 14]));
    let quarry = s.dice.pick(&[U::Harvester, U::Mcv, U::Tank]);
    s.unit(quarry, s.player(), s.nearby(s.dice.pick(&[4, 14])));
    let culprit = Some(s.unit(s.dice.pick(GROUND_FIGHTERS), s.player(), s.nearby(5)));
    s.vary_state();
    s.teams(if s.dice.percent(3) { 16 } else { s.dice.between(1, 3).into() });
    if s.dice.percent(15) {
        s.programs([if s.dice.percent(50) { MEMBERS } else { "" }, "", TEAMS]);
        let ticks = s.dice.between(50, 800);
        return s.play(ticks, if s.dice.percent(50) { &[] } else { &[Phase::Teams] });
    }
    for _ in 0..s.dice.between(1, 9) {
        let (team, victim) = (s.dice.below(s.world.teams.len().min(3)) as u8, s.unit_on_map());
        let at = s.world.units[usize::from(victim)].at.unwrap_or(s.centre);
        match s.dice.below(10) {
            0 | 1 => s.act(blast(Blast::LargeImpact, at, s.dice.pick(&[1, 30, 400]), culprit)),
            2 => s.act(Action::Die { unit: victim }),
            _ => s.call(Role::Teams, team, s.dice.pick(&NATIVES)),
        }
    }
}

const GATHERINGS: Sweep = Sweep {
    name: "gathering by the grid's far edge",
    sizes: &[400],
    build: |case, at| *case = Scene::by_far_edge(at[0], gather_often),
};

fn gather_often(s: &mut Scene) {
    s.some_units(3, 4);
    s.teams(1);
    for native in [Recruit; 4].into_iter().chain([Spread]).chain([Gather; 30]) {
        s.call(Role::Teams, 0, native);
    }
}
