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
    sweeps: &[DEPTHS],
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

const STACK_USERS: [&str; 12] = [
    "push 1",
    "push result",
    "push frame",
    "push var1",
    "push local1",
    "push arg1",
    "pop result",
    "return",
    "pop var1",
    "pop local1",
    "pop arg1",
    "jump_if_zero 0",
];

const UNARY: [&str; 3] = ["not", "negate", "complement"];
#[rustfmt::skip]
const BINARY: [&str; 18] = [
    "and", "or", "equal", "unequal", "less", "at_most", "greater", "at_least", "add", "subtract",
    "multiply", "divide", "shift_right", "shift_left", "bit_and", "bit_or", "remainder", "bit_xor",
];

fn stack_user(number: usize) -> String {
    let unary = UNARY.map(|it| format!("unary {it}"));
    let binary = BINARY.map(|it| format!("binary {it}"));
    let mut all = STACK_USERS.map(str::to_owned).into_iter().chain(unary).chain(binary);
    all.nth(number).expect("the sweep counts them")
}

const DEPTHS: Sweep = Sweep {
    name: "every use of the stack at every depth",
    sizes: &[(STACK_USERS.len() + UNARY.len() + BINARY.len()) as u64, 16],
    build: |case, at| {
        *case = Scene::case(0, None, |s| {
            // The frame is left in the middle of the stack, so that its locals and arguments can be reached.
            let program = format!(
                "on others: reserve 6; push frame; drop 8; reserve {}; {}\nidle: goto idle",
                at[1],
                stack_user(at[0])
            );
            s.unit(U::Tank, s.player(), s.centre);
            s.watch([&program, "", ""], 6);
        })
    },
};
