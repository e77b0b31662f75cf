use super::conduct::conduct_in_engine;
use super::hands::RandomHands;
use super::scenarios::Plan;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "screen",
    about: "the whole game in real time, under a random mouse and keyboard, compared after every pass",
    functions: &[
        "GUI_Widget_HandleEvents",
        "GUI_Widget_Viewport_*",
        "GUI_Widget_Options_Click",
        "GUI_Production_*",
        "GUI_Purchase_*",
        "GUI_DisplayModalMessage",
        "GUI_Screen_FadeIn",
        "Input_*",
        "Map_MoveDirection",
        "Map_SelectNext",
        "Sound_StartSpeech",
    ],
    generator: Generator(generate),
    in_scenario: Some(|s, _| {
        s.actions = vec![s.take_start()?];
        play_by_hand(s, 1500);
        Some(())
    }),
    kinds: &[
        Kind("faded in", |a, s| Verb::from(a) == Verb::Input && s.alters(field!(Screen, fade_due))),
        Kind("hint shown", |_, s| s.alters(field!(Interface, hints_shown))),
        Kind("scrolled", |a, s| Verb::from(a) == Verb::Input && s.alters(field!(Game, camera))),
        Kind("placed", |a, s| {
            Verb::from(a) != Verb::Begin && s.sets(field!(Interface, placing), |it| it == 0)
        }),
        Kind("radar switched", |_, s| s.alters(field!(House, radar))),
        Kind("option changed", |_, s| {
            s.alters(field!(Screen, music)) || s.alters(field!(Game, speed))
        }),
        Kind("battle tune", |_, s| s.alters(field!(Screen, battle_tune))),
        Kind("mentat visited", |_, s| s.alters(field!(Screen, mentat_visits))),
    ],
    sweeps: &[],
    full_run: 320,
};

fn generate(s: &mut Scene) {
    start(s);
    // Most are short, so that a run meets many worlds and options. A long one can reach its end.
    let long = s.dice.maybe(8, || s.dice.pick(&[3000, 12_000]));
    play_by_hand(s, long.unwrap_or(900));
}

pub fn short_game(s: &mut Scene) {
    start(s);
    play_by_hand(s, s.dice.pick(&[100, 300, 1000]));
}

fn start(s: &mut Scene) {
    if s.dice.percent(35) {
        let text = if s.dice.percent(50) { Plan::full(s) } else { Plan::small(s) }.write(s);
        s.actions = vec![Action::Begin { text }];
    } else {
        base(s);
    }
}

/// One with something behind every button.
fn base(s: &mut Scene) {
    s.keep_in_play();
    s.scatter(&[Terrain::Slab, Terrain::Slab, Terrain::Sand, Terrain::Bloom, Terrain::Spice], 5, 4);
    s.fund_player();
    let player = s.player();
    if s.dice.percent(70) {
        (s.world.house(player).credits, s.world.allowance) = (3000, 5000);
    }
    let builders = [S::Yard, S::Starport, S::Starport, S::Palace, S::LightFactory, S::HeavyFactory];
    for kind in
        [S::Yard, s.dice.pick(&builders), S::Windtrap, s.dice.pick(&[S::Outpost, S::Refinery])]
    {
        s.structure(kind, player, s.nearby(5));
    }
    s.some_structures(&PREREQUISITES, Some(player), 3);
    stock_starport(s);
    // A menu with no lines, or with a ware that has no picture, is refused. A rare starport has one.
    if !s.dice.one_in(200) {
        s.world.stock.retain(|&kind, _| kind < U::Rocket);
        s.world.stock.insert(s.dice.pick(BUILT_UNITS), 2);
    }
    s.some_structures(&[], None, 2);
    s.unit(s.dice.pick(&U::ALL[2..18]), player, s.nearby(4));
    s.some_units(5, 4);
    if s.dice.percent(30) {
        s.vary_state();
    }
    if s.dice.percent(80) {
        s.world.camera = s.shifted(s.centre, -7, -5);
    }
}

fn play_by_hand(s: &mut Scene, most_ticks: u16) {
    s.main_loop(85);
    s.in_real_time();
    let (d, world) = (&s.dice, &s.world);
    let start = Case { world: world.clone(), actions: std::mem::take(&mut s.actions) };
    let ticks =
        u32::from(world.elapsed.unwrap_or(0)) + u32::from(d.between(most_ticks / 2, most_ticks));
    let played = conduct_in_engine(start.clone(), ticks, &mut RandomHands::new(d.word().into()));
    s.actions = played.map_or(start.actions, |(case, _)| case.actions);
}
