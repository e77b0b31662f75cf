use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "rng",
    about: "both random generators",
    functions: &["Tools_Random_256", "Tools_RandomLCG_Range"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("byte", |a, _| does(a, Verb::DrawByte)),
        Kind("range", |a, _| matches!(a, Action::DrawRange { min, max } if min <= max)),
        Kind("reversed range", |a, _| matches!(a, Action::DrawRange { min, max } if min > max)),
    ],
    sweeps: &[RANDOM_SEEDS],
    full_run: 50_000,
};

fn generate(s: &mut Scene) {
    if s.dice.one_in(10) {
        s.world.seed = s.dice.pick(&[0, 1, 0xFF, 0x8000, 0xFF_FFFF, u32::MAX]);
    }
    for _ in 0..=s.dice.below(12) {
        let bound = || s.dice.biased(&[1, 255, 32_767, u16::MAX], 1000);
        s.act(match s.dice.percent(50) {
            true => Action::DrawByte {},
            false => Action::DrawRange { min: bound(), max: bound() },
        });
    }
}

const RANDOM_SEEDS: Sweep = Sweep {
    name: "every seed of the range generator",
    sizes: &[65_536],
    build: |case, at| {
        (case.world.range_seed, case.world.seed) = (at[0] as u16, at[0] as u32 * 257);
        case.actions = vec![Action::DrawRange { min: 0, max: 26 }, Action::DrawByte {}];
    },
};
