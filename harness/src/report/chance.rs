//! Whether chance decided a case, found by giving the engine other seeds.

use dune_engine::{Action, House, Reply, Setup, Tile};

use crate::model::{Case, Digest, Frames, State, Step, field, new_world, pace};

const DECIDED: &str = "Chance decided this: with another `world.seed` the result is different. `measure` gives the spread over many seeds.";

/// Enough to meet a 1-in-16 event 19 times in 20.
pub const OTHER_SEEDS: u64 = 48;
/// A long case gets fewer seeds, and has more draws to show its luck in.
const FRAMES_TO_SPEND: u64 = 200_000;

/// Neighbouring seeds start with the same draws, so these are spread over the whole range.
pub fn reseed(world: &mut Setup, draw: u64) {
    let bits = Digest::of(&draw.to_le_bytes()).0;
    (world.seed, world.range_seed) = (bits as u32, (bits >> 32) as u16);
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
        reseed(&mut other.world, draw);
        noticed_result(&other).is_some_and(|result| result != own)
    };
    (0..seeds_for(case)).any(differs).then_some(DECIDED)
}

/// The replies, and what a player would see at the end. None if no random number is drawn.
fn noticed_result(case: &Case) -> Option<impl PartialEq + use<>> {
    let mut world = new_world(&case.world).ok()?;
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
