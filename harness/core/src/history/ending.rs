//! Why a mission ended, and who won it.

use dune_engine::mission::Goal;
use dune_engine::{Ending, House, World};

/// What it means that a goal is met.
pub fn condition(goal: Goal, world: &World) -> String {
    let quota = world.house(world.player()).map_or(0, |it| it.quota.0);
    match goal {
        Goal::Conquest => "no other house has a structure, turrets aside".to_owned(),
        Goal::Defeat => "the player has no structure, turrets aside".to_owned(),
        Goal::Quota => format!("the player has {quota} credits"),
        Goal::TimeOut => "two minutes have passed".to_owned(),
    }
}

/// None unless the mission is over.
pub fn reason_for_ending(world: &World) -> Option<String> {
    let (ending, rules) = (world.ending()?, world.end_rules());
    let ends = Vec::from_iter(world.goals_met().into_iter().filter(|&it| rules.ends_at(it)));
    let goal = *ends.iter().find(|&&it| rules.ending(&[it]) == Some(ending)).or(ends.first())?;
    let is_puzzling = ending == Ending::Lost && goal != Goal::Defeat;
    let remark = if is_puzzling { ", and by `LoseFlags` that is no win" } else { "" };
    Some(condition(goal, world) + remark)
}

/// The player, or after a defeat the enemies that still have a base.
pub fn winners(world: &World) -> Vec<House> {
    let is_winner = |&house: &House| match world.ending() {
        Some(Ending::Won) => house == world.player(),
        Some(Ending::Lost) if world.goals_met().contains(&Goal::Defeat) => {
            !world.are_allied(world.player(), house)
                && world.structures().any(|it| it.owner == house)
        }
        _ => false,
    };
    House::ALL.iter().copied().filter(is_winner).collect()
}
