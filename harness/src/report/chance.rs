//! Whether chance decided a case, found by giving the engine other seeds.

use dune_core::cases::{Case, Digest, pace};
use dune_engine::{Action, Setup, World};

use super::noticed::Noticed;

const DECIDED: &str = "Chance decided this: with another `world.seed` or `world.range_seed` the result is different. `measure` gives the spread over many seeds.";

/// The keys of `world` that seed the two generators, in the order of a step's `random`.
pub const SEED_KEYS: [&str; 2] = ["seed", "range_seed"];

/// Enough to meet a 1-in-16 event 19 times in 20.
pub const OTHER_SEEDS: u64 = 48;
/// A long case gets fewer seeds, and has more draws to show its luck in.
const FRAMES_TO_SPEND: u64 = 200_000;

pub fn seeds_of(world: &Setup) -> [u32; 2] {
    [world.seed, world.range_seed.into()]
}

/// Sets those that are given.
pub fn reseed(world: &mut Setup, [bytes, ranges]: [Option<u32>; 2]) {
    world.seed = bytes.unwrap_or(world.seed);
    world.range_seed = ranges.map_or(world.range_seed, |seed| seed as u16);
}

/// Neighbouring seeds start with the same draws, so these are spread over the whole range of each generator.
pub fn drawn_seeds(draw: &[u64], wanted: [bool; 2]) -> [Option<u32>; 2] {
    let Digest(bits) = Digest::of_all(draw.iter().copied().map(Digest));
    [wanted[0].then_some(bits as u32 & 0xFF_FFFF), wanted[1].then_some((bits >> 48) as u32)]
}

/// How many other seeds a case is worth.
fn seeds_for(case: &Case) -> u64 {
    let frames = |action: &Action| match *action {
        Action::Advance { ticks, frame, .. } => ticks / u32::from(frame.unwrap_or(1).max(1)),
        _ => pace(action).map_or(1, |(ticks, frame)| ticks / frame),
    };
    let frames: u64 = case.actions.iter().map(|action| u64::from(frames(action))).sum();
    (FRAMES_TO_SPEND / frames.max(1)).clamp(2, OTHER_SEEDS)
}

pub fn caveat(case: &Case) -> Option<&'static str> {
    let start = World::new(&case.world).ok()?.random_fingerprint();
    let own = Noticed::of(case).filter(|it| it.world.random_fingerprint() != start)?.all();
    let mut other = case.clone();
    let differs = |draw| {
        reseed(&mut other.world, drawn_seeds(&[draw], [true; 2]));
        Noticed::of(&other).is_some_and(|it| it.all() != own)
    };
    (0..seeds_for(case)).any(differs).then_some(DECIDED)
}
