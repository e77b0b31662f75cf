//! Holds each shortcut of the adapter's to the whole game. Both sides here are OpenDUNE: one is given the
//! shortcut, and the other runs its own main loop, with a screen, under the mouse.

use std::collections::BTreeSet;

use dune_core::cases::{Case, State, Step, field};
use dune_core::rules::{Pace, RandomPlayer, Rule, Start, conduct_in_engine};
use dune_core::sides::{EachMoment, Engine, Moment, Remote, Stepper, outcome};
use dune_engine::internal::Gesture;
use dune_engine::mission::BUNDLED;
use dune_engine::observe::Field;
use dune_engine::screen::Input;
use dune_engine::{
    Action, Click, House, Item, Mode, Order, PictureGroup, Scripts, Setup, StructureKind, Target,
    Tile, UnitKind, World,
};

use super::live::{build, start};

/// What only a screen keeps up, or what differs by the tick that ends a frame.
const OF_THE_SCREEN: &[&str] = &[
    "screen.",
    "interface.",
    "scenario.minimap",
    "scenario.cursor",
    ".redraw",
    "game.clock",
    "game.second_clock",
    "game.battle_music",
];

fn one_pass(world: &Setup) -> Setup {
    let mut world = world.clone();
    // With any numbers of its own, a world has the same ones in real time.
    world.pictures.entry(PictureGroup::Bloom).or_insert(vec![208]);
    (world.hints_off, world.music_off, world.elapsed) = (true, true, None);
    world.camera = Tile::new(world.camera.x(), world.camera.y().min(53));
    world
}

fn with_screen(world: &Setup) -> Setup {
    let mut world = one_pass(world);
    (world.main_loop, world.real_time, world.screen) = (true, true, true);
    world
}

/// The fields in which two cases end differently. None if either is refused.
fn differences(game: &mut Remote, cases: [&Case; 2], ignored: &[&str]) -> Option<Vec<String>> {
    let [one, other] = cases.map(|case| outcome(game, case).ok().map(|it| it.steps));
    let steps = [one?, other?];
    let fields =
        BTreeSet::from_iter(steps.iter().flatten().flat_map(|it| &it.changes).map(|it| it.field));
    let [one, other] = steps.each_ref().map(|it| State::after(it));
    let names = fields
        .into_iter()
        .filter(|&it| one.value(it) != other.value(it))
        .map(|it| format!("{it}: {} or {}", one.value(it), other.value(it)));
    Some(
        names
            .filter(|name| !OF_THE_SCREEN.iter().chain(ignored).any(|it| name.contains(it)))
            .collect(),
    )
}

/// Asserts that the pairs end alike, and that enough of them could be compared.
fn assert_alike(pairs: impl Iterator<Item = [Case; 2]>, ignored: &[&str], fewest: usize) {
    let (mut game, mut compared) = (start(&build()), 0);
    for [shortcut, whole] in pairs {
        if let Some(names) = differences(&mut game, [&shortcut, &whole], ignored) {
            assert!(names.is_empty(), "{names:?}{shortcut:?}{whole:?}");
            compared += 1;
        }
    }
    assert!(compared >= fewest, "only {compared} were compared");
}

fn generated(rule: &str, count: u64) -> impl Iterator<Item = Case> {
    let rule = Rule::named(rule).unwrap();
    (0..count).map(move |index| rule.case(1, index)).filter(|case| !Engine::refuses(case))
}

fn reply(case: &Case) -> Option<i32> {
    outcome(&mut Engine::default(), case).ok()?.steps.last()?.reply
}

#[test]
#[ignore = "needs OpenDUNE"]
fn a_mission_is_the_same_with_and_without_a_screen() {
    let mut game = start(&build());
    for (bundled, mode) in BUNDLED.iter().zip([Mode::Enhanced, Mode::Original].into_iter().cycle())
    {
        let [plain, drawn] = [Pace::RealTime, Pace::Screen].map(|pace| {
            let start = Start { mode, pace, ..Start::bundled(bundled) }.case();
            let (case, _) = conduct_in_engine(start, 6000, &mut RandomPlayer::new(1)).unwrap();
            let mut passes = Vec::new();
            let mut list = EachMoment(|it: &Moment| {
                passes.push(Step { events: Vec::new(), ..it.step.clone() })
            });
            assert!(Stepper::alone(&mut game).with_frames_from(0).run(&case, &mut list).is_ok());
            passes
        });
        assert!(plain.len() > 9000 && plain == drawn, "{}", bundled.name);
    }
}

#[test]
#[ignore = "needs OpenDUNE"]
fn the_loops_run_in_the_main_loops_order() {
    const FRAMES: u32 = 200;
    let pairs = generated("team", 60).chain(generated("playback", 60)).filter_map(|case| {
        let input =
            [Input::Ticks(0)].into_iter().chain([Input::Ticks(1); FRAMES as usize - 1]).collect();
        let whole =
            Case { world: with_screen(&case.world), actions: vec![Action::Input { input }] };
        let mut passes = 0;
        _ = Stepper::alone(&mut Engine::default())
            .run(&whole, &mut EachMoment(|_: &Moment| passes += 1));
        // A stall takes the place of frames.
        let shortcut = Case { world: one_pass(&case.world), actions: vec![Action::play(FRAMES)] };
        (passes == FRAMES + 1 && reply(&whole) == Some(FRAMES as i32)).then_some([shortcut, whole])
    });
    assert_alike(pairs, &[], 60);
}

#[test]
#[ignore = "needs OpenDUNE"]
fn loading_a_scenario_is_what_beginning_it_does() {
    let pairs = generated("mission", 30).map(|mut case| {
        let Action::Begin { text } = case.actions.swap_remove(0) else { unreachable!() };
        (case.world.scripts, case.world.main_loop) = (Scripts::Idle, false);
        let load = Action::LoadScenario { unprepared: false, text: text.clone() };
        let pick_tune = Action::DrawRange { min: 0, max: 8 };
        let shortcut =
            Case { world: one_pass(&case.world), actions: vec![load, pick_tune, Action::play(1)] };
        [shortcut, Case { world: with_screen(&case.world), actions: vec![Action::Begin { text }] }]
    });
    // Beginning also draws the screen once more, which sorts the units, raises alarms and plays animations a step further.
    assert_alike(pairs, &["unit-order.", ".ground", ".overlay", ".has_animation", "_alarm"], 20);
}

/// Each click as the mouse makes it, but with the clock standing still. Frames come only where the shortcut has them.
fn by_mouse(case: &Case) -> Option<Case> {
    let mut whole = Case { world: with_screen(&case.world), actions: Vec::new() };
    let mut world = World::new(&whole.world).ok()?;
    for action in &case.actions {
        let input = match *action {
            Action::Click { on } => world.input_to_click(on)?,
            Action::Play { .. } => vec![Input::Ticks(1)],
            _ => return None,
        };
        let still = |it: Input| match it {
            // A step of a menu's list must be given its time, in which the game's clock is stopped.
            Input::Calls(calls @ ..3) => vec![Input::Ticks(0); calls as usize],
            other => vec![other],
        };
        whole.actions.push(Action::Input { input: input.into_iter().flat_map(still).collect() });
        world.apply(whole.actions.last()?).ok()?;
    }
    Some(whole)
}

#[test]
#[ignore = "needs OpenDUNE"]
fn pressing_a_widget_is_what_the_mouse_does() {
    let pairs =
        generated("orders", 400).chain(generated("starport", 150)).filter_map(|mut case| {
            let pieces = Gesture::of(case.actions.first()?)?.pieces().to_vec();
            // The mouse's extra passes draw random numbers for animations, so no shot may land.
            case.world.units.iter().all(|it| !it.kind.is_projectile()).then_some(())?;
            // No job may fall due between the shortcut's last frame and the mouse's next pass.
            (case.world.scripts, case.world.mode) = (Scripts::Idle, Some(Mode::Original));
            let shortcut = Case {
                world: one_pass(&case.world),
                actions: [vec![Action::play(1)], pieces].concat(),
            };
            Some([shortcut.clone(), by_mouse(&shortcut)?])
        });
    // The mouse's passes play animations and move units a step further, and the view fades in after a menu.
    let kept = [
        "house.",
        "structure.",
        "catalogue.",
        ".order",
        ".target",
        ".move_target",
        ".link",
        "game.camera",
    ];
    let (mut game, mut compared) = (start(&build()), 0);
    for [shortcut, whole] in pairs {
        let Some(mut names) = differences(&mut game, [&shortcut, &whole], &["script_", "_seen"])
        else {
            continue;
        };
        names.retain(|name| kept.iter().any(|it| name.contains(it)));
        assert!(names.is_empty(), "{names:?}{shortcut:?}{whole:?}");
        compared += 1;
    }
    assert!(compared > 150, "{compared}");
}

fn base() -> Setup {
    let mut world = Setup::default();
    world.add_structure(StructureKind::Yard, House::Atreides, Tile::new(30, 30));
    (world.mission, world.allowance, world.house(House::Atreides).credits) = (Some(9), 900, 900);
    with_screen(&world)
}

#[test]
#[ignore = "needs OpenDUNE"]
fn holding_and_placing_are_what_the_large_button_does() {
    let ending = |item: StructureKind, wait, last: &[Action]| {
        let start =
            [Action::OrderBuild { structure: 0, item: Item::Structure(item) }, Action::play(wait)];
        Case { world: base(), actions: [&start, last].concat() }
    };
    let press = Action::Click { on: Click::Production };
    let hold = |on| Action::Hold { structure: 0, on };
    let holding = [([hold(true)].to_vec(), 1), ([hold(true), hold(false)].to_vec(), 2)].map(
        |(holds, presses)| {
            let same_time = Action::Input { input: vec![Input::Calls(3 * presses as u32)] };
            let shortcut = ending(StructureKind::Windtrap, 70, &[holds, vec![same_time]].concat());
            [shortcut, ending(StructureKind::Windtrap, 70, &vec![press.clone(); presses])]
        },
    );
    assert_alike(holding.into_iter(), &[], 2);

    let sites = [Tile::new(32, 30), Tile::new(28, 31), Tile::new(30, 32)];
    let placing = [StructureKind::Windtrap, StructureKind::Slab].into_iter().flat_map(|kind| {
        sites.map(|at| {
            let shortcut =
                [Action::PlaceReady { structure: 0, at }, Action::PickNext { structure: 0 }];
            [
                ending(kind, 2000, &shortcut),
                ending(kind, 2000, &[Action::OrderPlace { structure: 0, at }]),
            ]
        })
    });
    // The shortcut also takes the step of the yard's script that follows, and the order takes some frames.
    let of_time = [
        "structure.0.activity",
        "game.camera",
        "scenario.selection",
        ".ground",
        ".has_animation",
        "script_",
    ];
    assert_alike(placing, &of_time, 6);
}

/// Each value that some fields take, in order.
fn history(game: &mut Remote, case: &Case, read: impl Fn(&State) -> Vec<i32>) -> Vec<Vec<i32>> {
    let (mut state, mut values) = (State::of(&case.world), Vec::new());
    let mut watch = EachMoment(|it: &Moment| {
        state.apply(it.step);
        values.push(read(&state));
    });
    assert!(Stepper::alone(game).with_frames_from(0).run(case, &mut watch).is_ok());
    values.dedup();
    values
}

#[test]
#[ignore = "needs OpenDUNE"]
fn driving_and_firing_are_what_a_script_does() {
    let mut game = start(&build());
    for kind in [UnitKind::Trike, UnitKind::Tank, UnitKind::Launcher] {
        let mut world = base();
        world.add_unit(kind, House::Atreides, Tile::new(27, 30));
        world.add_structure(StructureKind::Silo, House::Ordos, Tile::new(27, 27));
        let mut scripted = world.clone();
        scripted.scripts = Scripts::StandIn;
        let mut both = |shortcut, (order, target), read: &dyn Fn(&State) -> Vec<i32>| {
            let order = Action::Order { unit: 0, order, target: Some(target) };
            let whole = Case { world: scripted.clone(), actions: vec![order, Action::play(2500)] };
            [Case { world: world.clone(), actions: vec![shortcut] }, whole]
                .map(|it| history(&mut game, &it, read))
        };

        let to = Tile::new(35, 31);
        let drive = Action::Drive { unit: 0, to, ticks: None, phases: Vec::new() };
        let tile = |it: &State| {
            [field!(Unit, x), field!(Unit, y)].map(|axis| it.get(axis, 22) / 256).to_vec()
        };
        let [driven, sent] = both(drive, (Order::Move, Target::Tile(to)), &tile);
        assert!(driven.len() > 8 && driven == sent, "{kind}: {driven:?} {sent:?}");

        let fire = Action::Fire { unit: 0, target: Some(Target::Structure(1)) };
        let shot = |it: &State| {
            let fields = [
                field!(Unit, kind),
                field!(Unit, hitpoints),
                field!(Unit, target),
                field!(Unit, origin),
            ];
            fields.map(|(part, number)| it.value(Field::new(part, 12, number))).to_vec()
        };
        let [fired, attacked] = both(fire, (Order::Attack, Target::Structure(1)), &shot);
        assert_eq!(fired[1], attacked[1], "{kind}");
    }
}
