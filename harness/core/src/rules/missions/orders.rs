//! `orders`: selecting, the units' buttons, building, placing, repairing and upgrading, as real clicks.

use dune_engine::clock::Until;
use dune_engine::internal::Verb;
use dune_engine::{
    Action, Item, Message, Order, StructureKind as S, Target, Terrain, UnitKind as U,
};

use super::parts::any_click;
use crate::cases::field;
use crate::rules::generate::{BUILDERS, Generator, PREREQUISITES, Scene, product, stock_starport};
use crate::rules::kind::{Kind, creates};
use crate::rules::rule::{MIDDLE, Rule, Sweep};

pub static RULE: Rule = Rule {
    name: "orders",
    about: "the player's clicks: select, order a unit, build, place, hold, repair and upgrade",
    functions: &[
        "GUI_Widget_Viewport_Click",
        "GUI_Widget_TextButton_Click",
        "GUI_Widget_SpriteTextButton_Click",
        "GUI_Widget_RepairUpgrade_Click",
        "Map_SetSelection",
        "Unit_Select",
    ],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("selected", |_, s| s.sets(field!(Interface, selected), |unit| unit != 0)),
        Kind("sent", |a, s| {
            Verb::from(a) == Verb::Order
                && s.sets(field!(Unit, order), |order| order == Order::Move as i32)
        }),
        Kind("attacked", |a, s| {
            Verb::from(a) == Verb::Order && s.sets(field!(Unit, target), |target| target != 0)
        }),
        Kind("started", |a, s| {
            Verb::from(a) == Verb::OrderBuild && s.says(Message::ProductionStarted)
        }),
        Kind("placed", |a, s| {
            Verb::from(a) == Verb::OrderPlace && s.sets(field!(Structure, off_map), |off| off == 0)
        }),
        Kind("site refused", |_, s| s.says(Message::CannotPlace)),
        Kind("harvester sent", |a, s| {
            Verb::from(a) == Verb::OrderPlace && creates(s, U::Harvester)
        }),
        Kind("held", |a, s| {
            Verb::from(a) == Verb::OrderHold && s.alters(field!(Structure, on_hold))
        }),
        Kind("repairing", |_, s| s.says(Message::RepairStarted)),
        Kind("upgrading", |_, s| s.says(Message::UpgradeStarted)),
    ],
    sweeps: &[REFINERIES],
    full_run: 1_500,
};

fn generate(s: &mut Scene) {
    s.main_loop(35);
    s.keep_in_play();
    s.scatter(&[Terrain::Slab, Terrain::Slab, Terrain::Sand, Terrain::Bloom, Terrain::Spice], 5, 4);
    s.fund_player();
    if s.dice.percent(50) {
        (s.world.house(s.player()).credits, s.world.allowance) = (3000, 5000);
    }
    let (player, kind) = (s.player(), s.dice.pick(&[S::Yard, s.dice.pick(&BUILDERS)]));
    // Some houses can build nothing in these, and an empty menu is refused.
    let kind = if matches!(kind, S::Wor | S::Barracks) && s.dice.percent(70) {
        S::LightFactory
    } else {
        kind
    };
    let builder = s.structure(kind, player, s.centre);
    if s.dice.percent(60) {
        s.last_structure().hitpoints = None;
    }
    s.structure(S::Windtrap, player, s.nearby(6));
    s.some_structures(&PREREQUISITES, Some(player), 4);
    stock_starport(s);
    s.some_structures(&[], None, 2);
    let unit = s.unit(s.dice.pick(&U::ALL[2..18]), player, s.nearby(4));
    s.some_units(4, 3);
    if s.dice.percent(40) {
        s.vary_state();
    }
    for _ in 0..s.dice.between(1, 5) {
        let structure = if s.dice.percent(70) { builder } else { s.any_structure() };
        match s.dice.below(14) {
            0..3 => order_unit(s, if s.dice.percent(75) { unit } else { s.any_unit() }),
            3..6 => build(s, builder, kind),
            6 => s.act(Action::OrderHold { structure }),
            7 => s.act(Action::OrderRepair { structure }),
            8 => s.act(Action::OrderUpgrade { structure }),
            9 => s.act(Action::Look { at: s.target() }),
            10 => s.pass(s.dice.between(1, 400)),
            _ => click_about(s),
        }
    }
    s.pass(s.dice.between(1, 40));
}

fn order_unit(s: &mut Scene, unit: u8) {
    let buttons = s.world.units[usize::from(unit)].kind.buttons();
    let order = s.dice.pick(&[
        s.dice.pick(&buttons),
        s.dice.pick(&buttons),
        s.dice.pick(&buttons),
        s.dice.pick(Order::ALL),
    ]);
    let has_target = order.needs_target() != s.dice.one_in(12);
    s.act(Action::Order { unit, order, target: has_target.then(|| s.target()) });
}

fn build(s: &mut Scene, structure: u8, builder: S) {
    let usual: &[Item] = match builder {
        S::Yard => {
            &[S::Windtrap, S::Refinery, S::Refinery, S::Slab, S::LargeSlab, S::Wall, S::Outpost]
                .map(Item::Structure)
        }
        _ => &[U::Trike, U::Quad, U::Tank, U::Harvester, U::Soldier, U::Trooper, U::Carryall]
            .map(Item::Unit),
    };
    s.act(Action::OrderBuild {
        structure,
        item: if s.dice.percent(80) { s.dice.pick(usual) } else { product(s, builder) },
    });
    if s.dice.one_in(15) {
        // A unit that docks in a yard is taken for what the yard is building.
        s.act(Action::Enter { unit: s.any_unit(), structure });
    }
    if s.dice.percent(70) {
        s.act(until_built(structure, s.dice.between(30, 61)));
        for _ in 0..if builder == S::Yard { s.dice.between(1, 3) } else { 0 } {
            s.act(Action::OrderPlace {
                structure,
                at: s.fitted(
                    S::Palace,
                    s.dice.pick(&[
                        s.nearby(3),
                        s.shifted(s.centre, 2, 0),
                        s.shifted(s.centre, -1, 2),
                    ]),
                ),
            });
        }
    }
}

/// Clicks in no sensible order, while things die under the cursor.
fn click_about(s: &mut Scene) {
    s.act(Action::Select { target: s.dice.pick(&[s.target(), Target::Structure(0)]) });
    for _ in 0..s.dice.between(1, 8) {
        s.act(match s.dice.below(12) {
            0 => Action::Damage { target: s.target(), damage: 2000 },
            1 => s
                .dice
                .pick(
                    &[
                        Action::Die { unit: s.any_unit() },
                        Action::Destroy { structure: s.any_structure() },
                    ]
                    .each_ref(),
                )
                .clone(),
            2..5 => Action::play(s.dice.between(1, 4).into()),
            _ => Action::Click { on: any_click(&s.dice, s.target()) },
        });
    }
}

const REFINERIES: Sweep = Sweep {
    name: "a refinery's free harvester, with no slot for it or for its carryall",
    sizes: &[2, 2, 3],
    build: |case, at| {
        *case = Scene::case(at[2] as u64, Some(&Default::default()), |s| {
            s.main_loop(0);
            (s.centre, s.world.hints_off) = (MIDDLE, true);
            (s.world.house(s.player()).credits, s.world.allowance) = (3000, 5000);
            let structure = s.structure(S::Yard, s.player(), MIDDLE);
            s.structure(S::Windtrap, s.player(), s.shifted(MIDDLE, -2, 0));
            s.taken.claim(s.shifted(MIDDLE, 2, 0), S::Refinery.size());
            s.crowd_units([U::Carryall, U::Trike][at[0]], at[1]);
            s.act(Action::OrderBuild { structure, item: S::Refinery.into() });
            s.act(until_built(structure, 60));
            s.act(Action::OrderPlace { structure, at: s.shifted(MIDDLE, 2, 0) });
        })
    },
};

fn until_built(structure: u8, frame: u16) -> Action {
    let until = Some(Until::Built(structure));
    Action::Play { ticks: 9000, frame: Some(frame), phases: Vec::new(), until, paused: false }
}
