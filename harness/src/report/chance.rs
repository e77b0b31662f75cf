//! Whether chance decided a case, found by giving the engine other seeds.

use dune_core::cases::{Case, Digest, Frames, State, Step, field, pace};
use dune_engine::{Action, House, Reply, Setup, Tile, World};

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
pub fn seeds_for(case: &Case) -> u64 {
    let frames = |action: &Action| match *action {
        Action::Advance { ticks, frame, .. } => ticks / u32::from(frame.unwrap_or(1).max(1)),
        _ => pace(action).map_or(1, |(ticks, frame)| ticks / frame),
    };
    let frames: u64 = case.actions.iter().map(|action| u64::from(frames(action))).sum();
    (FRAMES_TO_SPEND / frames.max(1)).clamp(2, OTHER_SEEDS)
}

pub fn caveat(case: &Case) -> Option<&'static str> {
    let (own, mut other) = (noticed_result(case)?, case.clone());
    let differs = |draw| {
        reseed(&mut other.world, drawn_seeds(&[draw], [true; 2]));
        noticed_result(&other).is_some_and(|result| result != own)
    };
    (0..seeds_for(case)).any(differs).then_some(DECIDED)
}

/// The replies, and what a player would see at the end. None if no random number is drawn.
fn noticed_result(case: &Case) -> Option<impl PartialEq + use<>> {
    let mut world = World::new(&case.world).ok()?;
    let (start, mut replies) = (world.random_fingerprint(), Vec::new());
    for action in &case.actions {
        let (mut frames, mut reply, mut sum) = (Frames::of(action), None, 0);
        while let Some(piece) = frames.next(reply) {
            reply = world.apply(piece).map(Reply::code).ok()?;
            world.take_events();
            sum += i64::from(reply.unwrap_or(0));
        }
        replies.push(sum);
    }
    if world.random_fingerprint() == start {
        return None;
    }
    let mut step = Step::default();
    world.collect_changes(&mut step.changes);
    let state = State::of(&case.world).then(&[step]);
    let tile_of =
        |slot| [field!(Explosion, x), field!(Explosion, y)].map(|it| state.get(it, slot) / 256);
    let mut units = Vec::from_iter(
        world
            .units()
            .map(|it| (it.number, it.kind, it.obeys, it.position.tile(), it.hitpoints, it.load)),
    );
    units.sort_unstable();
    Some((
        replies,
        units,
        Vec::from_iter(world.structures().map(|it| (it.number, it.owner, it.hitpoints, it.holds))),
        Vec::from_iter(House::ALL.iter().map(|&house| world.credits(house))),
        Vec::from_iter(state.explosions().map(tile_of)),
        Vec::from_iter(Tile::all().map(|tile| world.tile(tile).terrain)),
    ))
}
