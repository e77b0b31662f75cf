use dune_engine::storage::capacity;

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "storage",
    about: "capacity, lost credits and the starting allowance",
    functions: &["GameLoop_House", "House_CalculatePowerAndCredit", "House_UpdateCreditsStorage"],
    generator: Generator(generate),
    in_scenario: Some(let_houses_tick),
    kinds: &[
        Kind("spice lost", |_, s| s.says(Message::SpiceLost)),
        Kind("storage low", |_, s| s.says(Message::LowStorage)),
        Kind("credits low", |_, s| s.says(Message::LowCredits)),
        Kind("allowance ended", |_, s| s.alters(field!(Game, allowance))),
        Kind("store destroyed", |_, s| collapses(s) && s.alters(field!(House, credits))),
    ],
    sweeps: &[FORTUNES],
    full_run: 40_000,
};

fn generate(s: &mut Scene) {
    let house = s.usually(60, s.player());
    s.some_structures(&[S::Silo, S::Silo, S::Refinery, S::Windtrap], Some(house), 4);
    s.some_structures(&[], None, 1);
    if s.dice.one_in(200) {
        s.crowd_structures(S::Silo, house);
        s.world.structures.truncate(s.dice.around(&[33, 66, 78]).into());
    } else if s.dice.percent(20) {
        start_building(s, house, S::Yard, s.dice.pick(&[S::Silo, S::Refinery]));
    }
    let stores = s.world.structures.iter().filter(|store| store.house == Some(house));
    let room = stores.fold(0u16, |sum, store| sum.wrapping_add(capacity(store.kind).0));
    let allowance = s.dice.maybe(50, || s.dice.biased(&[room, 100], 3000)).unwrap_or(0);
    s.world.allowance = allowance;
    s.credits(house, &[room, allowance, 100, (u32::from(room) * 201).div_ceil(256) as u16]);
    s.mid_game(&[900]);
    for _ in 0..=s.dice.below(2) {
        if s.dice.percent(35) && !s.world.structures.is_empty() {
            let structure = s.any_structure();
            s.act(harm(structure, 2000));
            s.actions.extend(s.dice.maybe(70, || Action::Destroy { structure }));
        }
        s.wait(s.dice.between(1, 3), 900, &[Phase::Houses], None);
    }
}

const AMOUNTS: [u16; 8] = [0, 99, 100, 1000, 1001, 32_767, 32_768, 65_535];

const FORTUNES: Sweep = Sweep {
    name: "small and great credits against each allowance",
    sizes: &[8, 8, 3],
    build: |case, at| {
        *case = Scene::case(at[2] as u64, None, |s| {
            (0..at[2]).for_each(|_| _ = s.structure(S::Silo, s.player(), s.nearby(5)));
            s.world.house(s.player()).credits = AMOUNTS[at[0]];
            s.world.allowance = AMOUNTS[at[1]];
            s.act(advance(901, 900, &[Phase::Houses]));
        })
    },
};
