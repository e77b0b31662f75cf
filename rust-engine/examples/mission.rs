//! Plays a bundled mission, in which each idle unit of the player's attacks the nearest enemy.

use dune_engine::mission::BUNDLED;
use dune_engine::{Action, Order, Target, World};

fn attack(world: &World) -> Option<Action> {
    let unit = world
        .units()
        .find(|it| it.obeys == world.player() && it.order == Order::Guard && !it.kind.flies())?;
    let enemies =
        world.units().filter(|it| !world.are_allied(it.obeys, unit.obeys) && !it.kind.flies());
    let enemy = enemies.min_by_key(|it| it.position.distance(unit.position))?;
    Some(Action::Order {
        unit: unit.number,
        order: Order::Attack,
        target: Some(Target::Unit(enemy.number)),
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut mission =
        BUNDLED.iter().find(|it| it.name == "last-stand").ok_or("no such mission")?.begin()?;
    while mission.world().ending().is_none() {
        let order = if mission.is_giving_orders() { None } else { attack(mission.world()) };
        mission.step(order)?;
    }
    let world = mission.world();
    println!(
        "{:?} after {} ticks, with {:?}",
        world.ending(),
        world.clock(),
        world.accounts(world.player())
    );
    for structure in world.structures() {
        println!(
            "{} {} at {}: {} hit points",
            structure.owner, structure.kind, structure.at, structure.hitpoints
        );
    }
    Ok(())
}
