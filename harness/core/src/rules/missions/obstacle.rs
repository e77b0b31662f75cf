//! Why an order can't be given now, in a player's words.

use dune_engine::placement::Site;
use dune_engine::view::StructureView;
use dune_engine::{Action, Item, Order, StructureKind as S, Target, Tile, UnitKind as U, World};

pub struct Obstacle {
    pub reason: String,
    /// Whether it goes away by itself.
    pub is_passing: bool,
    /// Whether the game takes the clicks all the same, and then does nothing.
    pub is_silent: bool,
}

type Checked<T = ()> = Result<T, Obstacle>;

fn lasting<T>(reason: String) -> Checked<T> {
    Err(Obstacle { reason, is_passing: false, is_silent: false })
}

fn passing<T>(reason: String) -> Checked<T> {
    Err(Obstacle { reason, is_passing: true, is_silent: false })
}

fn silent(reason: String) -> Checked {
    Err(Obstacle { reason, is_passing: false, is_silent: true })
}

impl Obstacle {
    pub const NO_SLOT_FOR_A_STRUCTURE: &str =
        "the map has 79 structures, which is the game's cap for all houses together";

    pub fn to(order: &Action, world: &World) -> Option<Self> {
        check(order, world).err()
    }
}

/// Whether an order whose clicks all took has only brought up a hint, and so must be given again.
pub fn met_only_a_hint(order: &Action, world: &World) -> bool {
    let &Action::OrderBuild { structure, item: item @ Item::Structure(_) } = order else {
        return false;
    };
    own(world, structure).is_ok_and(|yard| yard.holds != Some(item))
}

fn check(action: &Action, world: &World) -> Checked {
    match *action {
        Action::Look { at: target } | Action::Select { target } => check_present(world, target),
        Action::Order { unit, order, target } => {
            check_unit(world, unit, order)?;
            target.map_or(Ok(()), |it| check_present(world, it))
        }
        Action::OrderBuild { structure, item } => check_build(world, own(world, structure)?, item),
        Action::OrderPlace { structure, at } => check_place(world, own(world, structure)?, at),
        Action::OrderUpgrade { structure } => match own(world, structure)? {
            it if it.upgrading => passing(format!("the {} is still being upgraded", it.kind)),
            it if !it.can_upgrade => lasting(format!("the {} has no upgrade to be had", it.kind)),
            it if it.repairing => passing(format!("the {} is still being repaired", it.kind)),
            it if it.hitpoints < it.full_hitpoints => {
                lasting(format!("the {} must first be repaired", it.kind))
            }
            _ => Ok(()),
        },
        Action::OrderBuy { structure, kind, .. } => match own(world, structure)?.kind {
            S::Starport if world.menu(structure).contains(&kind.into()) => Ok(()),
            S::Starport => lasting(format!("the starport has no {kind} in stock")),
            other => lasting(format!("structure {structure} is a {other}, and no starport")),
        },
        Action::OrderPalace { structure, .. } => match own(world, structure)? {
            it if it.kind != S::Palace => {
                lasting(format!("structure {structure} is a {}, and no palace", it.kind))
            }
            it if it.countdown > 0 => passing("the palace is still charging".to_owned()),
            _ => Ok(()),
        },
        Action::OrderRepair { structure } => match own(world, structure)? {
            it if it.hitpoints == it.full_hitpoints && !it.can_upgrade => {
                lasting(format!("the {} is whole, and has no upgrade to be had", it.kind))
            }
            _ => Ok(()),
        },
        Action::OrderHold { structure } => own(world, structure).map(drop),
        _ => Ok(()),
    }
}

fn check_present(world: &World, target: Target) -> Checked {
    match target {
        Target::Unit(number) if world.unit_hitpoints(number).is_none() => {
            match world.hidden_units().find(|it| it.0 == number) {
                Some((_, kind, _)) => passing(format!("{kind} {number} is not on the map yet")),
                None => lasting(format!("there is no unit {number}")),
            }
        }
        Target::Structure(number) if world.structure_hitpoints(number).is_none() => {
            lasting(format!("there is no structure {number}"))
        }
        Target::Tile(at) if !world.map_size().contains(at) => {
            lasting(format!("[{}, {}] is outside the map", at.x(), at.y()))
        }
        _ => Ok(()),
    }
}

fn own(world: &World, number: u8) -> Checked<StructureView> {
    match world.structures().find(|it| it.number == number) {
        Some(it) if it.owner == world.player() => Ok(it),
        Some(it) => lasting(format!("structure {number} is a {} of the {}", it.kind, it.owner)),
        None => lasting(format!("there is no structure {number}")),
    }
}

fn check_unit(world: &World, number: u8, order: Order) -> Checked {
    check_present(world, Target::Unit(number))?;
    let button = match order {
        Order::AreaGuard => Order::Guard,
        Order::Ambush => Order::Attack,
        _ => order,
    };
    match world.units().find(|it| it.number == number) {
        Some(it) if it.obeys != world.player() => {
            lasting(format!("unit {number} is a {} that obeys the {}", it.kind, it.obeys))
        }
        Some(it) if !it.kind.buttons().contains(&button) => {
            lasting(format!("a {} has no button for `{order}`", it.kind))
        }
        _ if order == Order::Deploy => check_slot(world, S::Yard.into()),
        _ => Ok(()),
    }
}

fn check_slot(world: &World, item: Item) -> Checked {
    match item {
        _ if world.has_slot_for(item) => Ok(()),
        Item::Structure(_) => silent(Obstacle::NO_SLOT_FOR_A_STRUCTURE.to_owned()),
        Item::Unit(kind) => silent(format!("all of the game's slots for a {kind} are taken")),
    }
}

fn check_build(world: &World, builder: StructureView, item: Item) -> Checked {
    let kind = builder.kind;
    match builder.holds {
        _ if kind == S::Starport => return lasting("a starport takes `order-buy`".to_owned()),
        _ if builder.upgrading => return passing(format!("the {kind} is still being upgraded")),
        Some(held) if builder.countdown > 0 && !builder.on_hold => {
            return passing(format!("the {kind} is still building a {held}"));
        }
        Some(held @ Item::Structure(_)) if builder.countdown == 0 => {
            return lasting(format!("the {kind} has a {held} that is still to be placed"));
        }
        Some(held) if builder.countdown == 0 && !world.menu(builder.number).is_empty() => {
            return passing(format!("the {kind} has not sent its {held} out yet"));
        }
        _ => {}
    }
    let menu = world.menu(builder.number);
    if !menu.contains(&item) {
        let names = Vec::from_iter(menu.iter().map(|it| it.name())).join(", ");
        let offer = if menu.is_empty() { "nothing" } else { &names };
        return lasting(format!("the {kind} offers no {item}. It offers {offer}"));
    }
    let is_capped = matches!(item, Item::Unit(it) if !it.flies() && it != U::Sandworm);
    match world.house(builder.owner).filter(|it| is_capped && it.units >= it.unit_cap) {
        // Choosing from the menu first frees the unit that is on hold.
        _ if builder.holds.is_some() => Ok(()),
        Some(house) => silent(format!("the house is at its cap of {} units", house.unit_cap)),
        None => check_slot(world, item),
    }
}

fn check_place(world: &World, yard: StructureView, at: Tile) -> Checked {
    let Some(Item::Structure(kind)) = yard.holds else {
        return lasting(format!("the {} has no structure to place", yard.kind));
    };
    if yard.on_hold {
        let credits = world.credits(yard.owner).0;
        return lasting(format!(
            "the {kind} is unfinished and on hold, with {credits} credits left"
        ));
    } else if yard.countdown > 0 || yard.upgrading {
        return passing(format!("the yard is still building the {kind}"));
    }
    check_present(world, Target::Tile(at))?;
    if world.site(kind, at) != Site::Refused || kind == S::LargeSlab {
        return Ok(());
    }
    let (width, height) = kind.size();
    let row = |dy: u8| (0..width).filter_map(move |dx| at.beside(dx.into(), dy.into()));
    let tiles = Vec::from_iter((0..height).flat_map(row).map(|tile| world.tile(tile)));
    let site = format!("a {kind} can't stand at [{}, {}]", at.x(), at.y());
    match tiles.iter().find_map(|tile| tile.unit) {
        _ if tiles.iter().any(|tile| tile.structure.is_some()) => {
            lasting(format!("{site}: another structure is in the way"))
        }
        Some(unit) => lasting(format!("{site}: unit {unit} is in the way")),
        None => lasting(format!("{site}: it needs rock or concrete, beside the player's base")),
    }
}
