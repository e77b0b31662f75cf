//! Actions that are compared after every frame, against the engine with a fault in one frame.

use dune_core::campaign::{Campaign, play_mission};
use dune_core::cases::{Case, Difference, Digest, SavedAnswer, Step, field, pace};
use dune_core::rules::{Batch, Pace, Rule, Silent, Source, Start};
use dune_core::sides::{
    Answer, EachAction, Engine, NoAnswer, Pair, Side, Stepper, Summing, Verdict, answer_like,
    outcome,
};
use dune_engine::mission::BUNDLED;
use dune_engine::observe::{Change, Field, Part};
use dune_engine::{Action, Setup};
use tempfile::TempDir;

use super::cases::parse;

/// Reports a field wrongly for one frame of a world whose scripts call `delay`, and rightly after it.
#[derive(Default)]
struct Glitching {
    engine: Engine,
    wrong_frame: u32,
    /// The score, unless given.
    wrong_field: Option<(Part, u8)>,
    frames: u32,
    has_scripts: bool,
}

impl Glitching {
    fn in_frame(wrong_frame: u32) -> Self {
        Self { wrong_frame, ..Self::default() }
    }
}

impl Side for Glitching {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.frames = 0;
        self.has_scripts = serde_json::to_string(world).unwrap().contains("delay(");
        self.engine.set_up(world)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let mut step = self.engine.act(action)?;
        if self.has_scripts && pace(action).is_some() {
            self.frames += 1;
            let (part, number) = self.wrong_field.unwrap_or(field!(Game, score));
            let report = |value| Change { field: Field::new(part, 0, number), value };
            match self.frames.checked_sub(self.wrong_frame) {
                Some(0) => step.changes.push(report(77)),
                Some(1) => step.changes.push(report(0)),
                _ => {}
            }
            step.changes.sort_by_key(|change| change.field);
        }
        Ok(step)
    }
}

fn tank_running(script: &str, ticks: u32) -> Case {
    let text = format!(
        "format = 1\nworld.units = [{{ kind = 'tank', at = [5, 5] }}]\n\
         world.scripts.units = 'on tank: {script}'\n\
         actions = [{{ do = 'draw-byte' }}, {{ do = 'play', ticks = {ticks} }}, {{ do = 'draw-byte' }}]"
    );
    parse(&text).unwrap().case()
}

fn compare(case: &Case, oracle: &mut Glitching) -> Verdict {
    Pair { subject: &mut Engine::default(), oracle }.compare(case).unwrap()
}

fn difference(case: &Case, wrong_frame: u32) -> Difference {
    match compare(case, &mut Glitching::in_frame(wrong_frame)) {
        Verdict::Different(difference) => difference,
        _ => panic!("frame {wrong_frame} was not compared"),
    }
}

#[test]
fn a_fault_that_lasts_one_frame_is_named_by_its_frame_and_field() {
    let case = tank_running("delay(5)", 100);
    let found = difference(&case, 37);
    assert_eq!((found.action, found.frame, &*found.field), (Some(2), Some(37), "game.score"));
    let table = found.table(["engine", "OpenDUNE"], 5);
    assert!(table.contains("after frame 37 of action 2 (play)") && table.contains("77"), "{table}");
}

#[test]
fn the_sum_of_frames_that_a_recording_keeps_shows_that_fault_too() {
    let case = tank_running("delay(5)", 100);
    let digest = |frame| outcome(&mut Glitching::in_frame(frame), &case).unwrap().steps[2].clone();
    let (early, late) = (digest(37), digest(38));
    assert_eq!(early.changes, late.changes);
    assert_ne!(early.frames, late.frames);
}

#[test]
fn a_saved_answer_covers_only_its_own_versions_fields_in_each_frame() {
    let case = tank_running("delay(5)", 100);
    let wrong_field = Some(field!(Game, last_starport));
    let is_unmoved = |version| {
        let saved = SavedAnswer { version, ..SavedAnswer::new(Digest(0), Digest(0)) };
        let wrong =
            answer_like(saved, &mut Glitching { wrong_field, ..Glitching::in_frame(37) }, &case);
        wrong.unwrap() == answer_like(saved, &mut Engine::default(), &case).unwrap()
    };
    assert_eq!([1, 2, 3].map(is_unmoved), [true, false, false]);
}

#[test]
fn a_refusal_keeps_what_was_compared_before_it() {
    let case = tank_running("delay(50); var2 = 1 / 0", 100);
    let refused = Engine::refusal(&case).and_then(|(place, _)| place.frame).unwrap();
    assert!(refused > 50, "{refused}");
    assert_eq!(difference(&case, refused - 1).frame, Some(refused - 1));

    let mut oracle = Glitching::in_frame(refused);
    assert!(matches!(compare(&case, &mut oracle), Verdict::Undefined));
    assert_eq!(oracle.frames, refused - 1, "the oracle is spared the refused frame");
}

#[test]
fn a_long_failure_is_cut_at_its_frame() {
    let case = tank_running("delay(5)", 2_000);
    let found = difference(&case, 37);
    let mut pair = Pair { subject: &mut Engine::default(), oracle: &mut Glitching::in_frame(37) };
    let (cut, found) = pair.cut_at(case, found).unwrap();
    assert_eq!(
        (cut.actions.len(), pace(&cut.actions[1]), found.frame),
        (2, Some((37, 1)), Some(37))
    );
}

#[test]
fn a_failure_is_shrunk_and_saved_with_its_program_as_text() {
    let (out, sides) = (
        TempDir::new().unwrap(),
        super::campaigns::sides(Engine::default, || Glitching::in_frame(3)),
    );
    let batch = Batch::new(Rule::named("script").unwrap(), Source::Seed(5), 10);
    let (_, failures) = Campaign::new(sides, vec![batch], 1, out.path()).run().unwrap();
    let failure = failures.iter().find(|failure| failure.difference.field == "game.score").unwrap();
    let saved = std::fs::read_to_string(failure.saved.as_ref().unwrap()).unwrap();
    let case = parse(&saved).unwrap().case();
    let [(ticks, frame)] = Vec::from_iter(case.actions.iter().filter_map(pace))[..] else {
        panic!("{saved}")
    };
    assert_eq!(ticks.div_ceil(frame), 3, "{saved}");
    assert!(
        saved.lines().any(|line| line.starts_with("  \"") && line.contains("delay(")),
        "{saved}"
    );
    assert!(case.world.units.is_empty() && case.world.structures.is_empty(), "{saved}");
}

#[test]
fn the_sum_of_frames_stops_growing() {
    let size = |ticks| {
        let case =
            tank_running("again: var2 = var2 + 1; show_text(\"\", var2, 0, 0); goto again", ticks);
        let sum = outcome(&mut Engine::default(), &case).unwrap().steps.swap_remove(2);
        (sum.changes.len(), sum.events.len())
    };
    assert!(size(100) < size(2_000));
    assert_eq!(size(2_000), size(8_000));
}

/// As a side in another process is asked.
struct BySums(Glitching);

impl Side for BySums {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.0.set_up(world)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        self.0.act(action)
    }

    fn as_summing(&mut self) -> Option<&mut dyn Summing> {
        Some(self)
    }
}

impl Summing for BySums {
    fn act_whole(&mut self, action: &Action) -> Answer<Step> {
        Stepper::unguarded(&mut self.0).act(action, &mut EachAction(|_| {})).map_err(NoAnswer::from)
    }

    fn has_frames(&self) -> bool {
        true
    }
}

#[test]
fn comparing_by_sums_finds_the_same_frame_even_in_an_action_that_is_then_refused() {
    for script in ["delay(5)", "delay(50); var2 = 1 / 0"] {
        let oracle = &mut BySums(Glitching::in_frame(37));
        let verdict =
            Pair { subject: &mut Engine::default(), oracle }.compare(&tank_running(script, 100));
        let found = verdict.unwrap().difference().unwrap();
        assert_eq!(
            (found.action, found.frame, found.clock, &*found.field),
            (Some(2), Some(37), 36, "game.score")
        );
    }
}

#[test]
fn a_mission_that_differs_is_cut_at_its_frame_and_played_on_by_the_engine() {
    let mut start = Start { pace: Pace::OnePass, ..Start::bundled(&BUNDLED[0]) }.case();
    start.world.scripts = tank_running("delay(5)", 1).world.scripts;
    let sides =
        (&mut Engine::default(), Some(&mut BySums(Glitching::in_frame(37)) as &mut dyn Side));
    let played = play_mission(start, 4000, &mut Silent, sides, &mut ()).unwrap();
    let (case, found) = played.difference.unwrap();
    assert_eq!(
        (played.world.clock(), found.clock, pace(&case.actions[1])),
        (4000, 36, Some((37, 1)))
    );
}

#[test]
fn a_difference_within_an_order_that_is_then_refused_is_placed_in_that_order() {
    let text = include_str!("../../examples/refused/menu-size.toml").to_owned()
        + "world.scripts.units = 'on tank: delay(5)'";
    let (case, mut subject) = (parse(&text).unwrap().case(), Glitching::in_frame(99));
    let mut pair = Pair { subject: &mut subject, oracle: &mut Glitching::in_frame(2) };
    let Verdict::Different(difference) = pair.compare(&case).unwrap() else { panic!() };
    assert_eq!((difference.action, difference.field.as_str()), (Some(1), "game.score"));
    assert!(difference.frame > Some(1));
}
