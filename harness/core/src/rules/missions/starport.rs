use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "starport",
    about: "the starport's prices and stock, buying, and the frigate's delivery",
    functions: &[
        "Structure_BuildObject",
        "GUI_Purchase_Plus_Click",
        "GUI_Production_BuildThis_Click",
        "GameLoop_House",
    ],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("priced", |_, s| s.events.iter().any(|event| event.menu_line().is_some())),
        Kind("bought", |a, s| does(a, Verb::OrderBuy) && s.sets_to(field!(Unit, used), 1)),
        Kind("sold out", |_, s| s.sets_to(field!(Catalogue, stock), -1)),
        Kind("restocked", |a, s| plays(a) && s.alters(field!(Catalogue, stock))),
        Kind("frigate", |_, s| creates(s, U::Frigate)),
        Kind("delivered", |_, s| s.sets_to(field!(Unit, off_map), 0)),
    ],
    sweeps: &[],
    full_run: 600,
};

fn generate(s: &mut Scene) {
    s.main_loop(50);
    s.keep_in_play();
    s.fund_player();
    let (player, ware) = (s.player(), s.dice.pick(BUILT_UNITS));
    let starport = s.structure(S::Starport, player, s.centre);
    s.some_structures(&[S::Starport, S::Starport, S::Windtrap], None, 2);
    stock_starport(s);
    s.world.stock.insert(ware, s.dice.pick(&[1, 1, 2, 5, 10, -1]));
    s.figures(ware);
    s.world.house(player).unit_cap = s.dice.maybe(30, || s.dice.between(0, 3));
    // A pool that is nearly full greys wares out.
    for _ in 0..if s.dice.one_in(10) { s.dice.between(8, 11) } else { 0 } {
        s.unit(U::Carryall, s.house(), s.nearby(9));
    }
    s.some_units(3, 3);
    s.mid_game(&[20_000, 3600, 7200, 1800, 180]);
    for _ in 0..s.dice.between(1, 3) {
        let structure = if s.dice.percent(85) { starport } else { s.any_structure() };
        let kind = if s.dice.percent(75) { ware } else { s.dice.pick(U::ALL) };
        let count = s.dice.maybe(60, || s.dice.between(0, 6) as u8);
        s.act(Action::OrderBuy { structure, kind, count });
        match s.dice.below(12) {
            0 => wreck(s, s.any_structure()),
            1 => s.actions.extend([
                Action::Select { target: Target::Structure(starport) },
                Action::Click { on: Click::Menu },
            ]),
            2..6 => s.pass(s.dice.between(1, 2000)),
            _ => {}
        }
    }
    s.pass(s.dice.between(1500, 2400));
    if s.dice.percent(50) {
        s.act(play(1800, Some(5), &[]));
    }
}
