use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "power",
    about: "shortage damage, upkeep, radar and the free harvester",
    functions: &[
        "GameLoop_House",
        "Structure_CalculateHitpointsMax",
        "House_UpdateRadarState",
        "House_EnsureHarvesterAvailable",
        "Unit_CreateWrapper",
    ],
    generator: Generator(generate),
    in_scenario: Some(let_houses_tick),
    kinds: &[
        Kind("shortage", |_, s| {
            s.says(Message::LowPower) && s.alters(field!(Structure, hitpoints))
        }),
        Kind("upkeep paid", |a, s| waits(a) && s.alters(field!(House, credits))),
        Kind("radar on", |_, s| s.sets_to(field!(House, radar), 1)),
        Kind("radar off", |_, s| s.sets_to(field!(House, radar), 0)),
        Kind("free harvester", |_, s| s.says(Message::HarvesterOnItsWay)),
        Kind("harvester owed", |_, s| s.sets_to(field!(House, harvesters_due), 1)),
    ],
    sweeps: &[],
    full_run: 20_000,
};

fn generate(s: &mut Scene) {
    let house = s.usually(60, s.player());
    s.some_structures(&[S::Windtrap], Some(house), 2);
    let consumers = [S::Outpost, S::Outpost, S::Refinery, S::Refinery, S::Ix, S::Turret];
    s.some_structures(&consumers, Some(house), 3);
    s.some_structures(&[], None, 2);
    match s.dice.below(12) {
        0 => start_building(s, house, S::HeavyFactory, U::Harvester),
        1 => start_building(s, house, S::Yard, s.dice.pick(&[S::Windtrap, S::Outpost, S::Wall])),
        2 => {
            let refinery = s.structure(S::Refinery, house, s.nearby(5));
            s.docked(s.dice.pick(&[U::Harvester, U::Tank]), house, refinery);
        }
        3 => _ = s.unit(U::Harvester, s.house(), s.nearby(5)),
        4 => (0..s.dice.around(&[1, 11]).min(11))
            .for_each(|_| _ = s.unit(U::Carryall, house, s.nearby(5))),
        5 if s.dice.percent(5) => {
            (0..s.dice.between(79, 80)).for_each(|_| _ = s.unit(U::Soldier, house, s.nearby(20)))
        }
        6 if s.dice.percent(20) => block_edges(s),
        _ => {}
    }
    if s.dice.percent(30) {
        stock_starport(s);
    }
    s.vary_state();
    s.world.house(house).radar = s.dice.percent(40);
    s.world.house(house).harvesters_due = s.dice.sometimes(10, 1, 2);
    s.world.allowance = 5000;
    s.credits(house, &[1, 2, 3]);
    s.mid_game(&[900, 1800, 10_800]);
    for _ in 0..=s.dice.below(2) {
        s.wait(s.dice.biased(&[2, 12], 14), 900, &[Phase::Houses], None);
        if s.dice.percent(25) && !s.world.structures.is_empty() {
            s.act(Action::Destroy { structure: s.any_structure() });
        }
    }
}

/// Stands soldiers on some of the tiles by which a carryall may arrive.
fn block_edges(s: &mut Scene) {
    let span = s.world.map_size().span();
    let edge = if span.start == 1 { 2 } else { span.start - 2 };
    for along in span.step_by(2).take(15) {
        s.unit(U::Soldier, s.player(), Tile::new(along, edge));
    }
}
