//! The dungeons of a Starbound planet, as the Starbounder wiki describes them.
//!
//! Whatever the wiki leaves open is a field of [`Case`]. A seed has nothing to do with the game's.

mod assembler;
mod case;
mod kinds;
mod rooms;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use anyhow::Result;
use assembler::Design;
use case::Repeats;
use kinds::Dungeon;
use serde::Serialize;
use strum::VariantArray;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use case::Case;

const MICRODUNGEON_ID: u16 = 65533;
const BASIC_TREASURES_PER_REWARD: usize = 2;

#[derive(Debug, Serialize)]
pub struct Outcome {
    /// What the planet's size asks for, which its type may not be able to supply.
    wanted: usize,
    count: usize,
    distinct: usize,
    allowed_kinds: usize,
    dungeons: Vec<Dungeon>,
    ids: Vec<u16>,
    microdungeon_ids: Vec<u16>,
    underwater_cities: usize,
    underwater_ruins: usize,
    mines: usize,
    floran: usize,
    protected_ids: Vec<u16>,
    can_mine: bool,
    wiring_visible: bool,
    reward_chests: usize,
    basic_treasures: usize,
    good_weapons: usize,
    unique_weapons: usize,
    #[serde(flatten)]
    design: Design,
    /// How many of the other dungeons have the same design.
    twins: usize,
}

pub fn generate(case: Case) -> Result<Outcome> {
    case.check()?;
    let (fewest, most) = case.size.dungeon_range();
    let wanted =
        if roll(&case, "count", 0, 100) < case.higher_count_percent { most } else { fewest };
    let allowed: Vec<_> =
        Dungeon::VARIANTS.iter().copied().filter(|&d| case.planet.allows(d)).collect();
    let dungeons = draw_dungeons(&case, &allowed, wanted);
    let numbered = || (0..).zip(dungeons.iter().copied());

    let protected_ids: Vec<u16> = numbered()
        .filter(|(id, kind)| case.shielded.contains(kind) && !case.shields_off.contains(id))
        .map(|(id, _)| id)
        .collect();
    let unprotected = !protected_ids.contains(&case.visit);

    let chests = || numbered().filter(|(_, kind)| !case.without_reward.contains(kind));
    let reward_chests = chests().count();
    let unique_weapons = chests().filter(|&(id, _)| roll(&case, "weapon", id, 2) == 0).count();

    let assemble =
        |n: u16| Design::assemble(case.rooms, xxh3_64_with_seed(&n.to_le_bytes(), case.seed));
    let design = assemble(0);
    let twins = (1..=case.others).filter(|&n| assemble(n).is_same_as(&design)).count();

    let count_of = |kind| dungeons.iter().filter(|&&dungeon| dungeon == kind).count();
    Ok(Outcome {
        wanted: wanted.into(),
        count: dungeons.len(),
        distinct: BTreeSet::from_iter(&dungeons).len(),
        allowed_kinds: allowed.len(),
        ids: numbered().map(|(id, _)| id).collect(),
        microdungeon_ids: vec![MICRODUNGEON_ID; case.microdungeons.into()],
        underwater_cities: count_of(Dungeon::HylotlUnderwaterCity),
        underwater_ruins: count_of(Dungeon::HylotlUnderwaterRuins),
        mines: count_of(Dungeon::Mines),
        floran: dungeons.iter().filter(|dungeon| dungeon.is_floran()).count(),
        protected_ids,
        can_mine: unprotected,
        wiring_visible: unprotected,
        reward_chests,
        basic_treasures: BASIC_TREASURES_PER_REWARD * reward_chests,
        good_weapons: reward_chests - unique_weapons,
        unique_weapons,
        dungeons,
        design,
        twins,
    })
}

fn draw_dungeons(case: &Case, allowed: &[Dungeon], wanted: u16) -> Vec<Dungeon> {
    let mut drawn = Vec::new();
    for id in 0..wanted {
        let unused: Vec<_> = allowed.iter().copied().filter(|kind| !drawn.contains(kind)).collect();
        let pool = match case.repeats {
            Repeats::Freely => allowed,
            Repeats::WhenExhausted if unused.is_empty() => allowed,
            Repeats::WhenExhausted | Repeats::Never => &unused,
        };
        let ticket = roll(case, "kind", id, pool.iter().map(|&kind| case.weight(kind)).sum());
        let mut passed = 0;
        drawn.extend(pool.iter().find(|&&kind| {
            passed += case.weight(kind);
            ticket < passed
        }));
    }
    drawn
}

/// A number below `sides`. Each choice is its own hash, so one parameter doesn't shift the others.
fn roll(case: &Case, choice: &str, id: u16, sides: u32) -> u32 {
    let hash = xxh3_64_with_seed(format!("{choice} {id}").as_bytes(), case.seed);
    (((hash >> 32) * u64::from(sides)) >> 32) as u32
}
