use super::programs::random_programs;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "script",
    about: "every opcode, calls, errors, delays and budgets, on random programs",
    functions: &[
        "Script_Run",
        "Script_Stack_Push",
        "Script_Stack_Pop",
        "Script_Stack_Peek",
        "Script_Load",
        "Script_Reset",
    ],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("unit ran", |_, s| s.alters(field!(Unit, script_counter))),
        Kind("structure ran", |_, s| s.alters(field!(Structure, script_counter))),
        Kind("team ran", |_, s| s.alters(field!(Team, script_counter))),
        Kind("subroutine", |_, s| s.sets_in(field!(Unit, script_frame), 1..17)),
        Kind("delay", |_, s| s.alters(field!(Unit, script_delay))),
        Kind("error", |_, s| s.events.iter().any(|event| event.is_script_error())),
    ],
    sweeps: &[],
    full_run: 2_500,
};

fn generate(s: &mut Scene) {
    s.skirmish();
    s.teams(s.dice.below(3));
    // A unit's budget depends on whether it is on the screen, so many stand at its edge.
    let corner =
        s.shifted(s.centre, s.dice.pick(&[1, -7, -7, -16]), s.dice.pick(&[1, -5, -5, -11]));
    s.world.camera = if s.dice.percent(85) { corner } else { Tile::default() };

    let unit = s.world.units.first().map(|it| it.kind.name());
    let structure = s.world.structures.first().map(|it| it.kind.name());
    let tactic = s.world.teams.first().map(|it| it.tactic.name());
    random_programs(s, 65, [unit, structure, tactic]);
    s.mid_game(&[5, 3]);
    let phases: &[Phase] =
        if s.dice.percent(50) { &[] } else { &[Phase::Teams, Phase::Units, Phase::Structures] };
    s.play(s.dice.biased(&[6, 30], 200), phases);
}
