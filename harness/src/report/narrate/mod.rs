//! Tells an outcome in the game's words.

mod actions;
mod changes;
mod map;

use std::collections::BTreeSet;

use dune_core::cases::{Case, Outcome, State, Step, field};
use dune_engine::observe::Part;
use dune_engine::{Action, Scripts, Tile, World};

use self::actions::{reply_in_words, sentence};
use super::summary::{ProfileSummary, ScenarioSummary};

const UNIT_SLOTS: u16 = 102;
const MOST_EVENTS_OF_FRAMES: usize = 20;

/// Tells a case a step at a time, so that a long one is never held whole.
pub struct Narrator<'a> {
    case: &'a Case,
    /// Whether to list the game's bookkeeping too.
    all_fields: bool,
    steps_told: usize,
    state: State,
    /// The state when the world was set up, or a scenario last replaced it.
    start: State,
    /// The tiles that have changed their ground or their occupant since then.
    altered: BTreeSet<Tile>,
    /// The engine's own run of the case, which can say why a unit holds fire.
    engine: Option<World>,
}

impl<'a> Narrator<'a> {
    pub fn new(case: &'a Case, all_fields: bool) -> Self {
        let (state, start, altered) = (State::of(&case.world), State::default(), BTreeSet::new());
        let fires = case.actions.iter().any(|action| matches!(action, Action::Fire { .. }));
        let engine = fires.then(|| World::new(&case.world).ok()).flatten();
        Self { case, all_fields, steps_told: 0, state, start, altered, engine }
    }

    /// A whole outcome, as a player would notice it.
    pub fn story(case: &'a Case, outcome: &Outcome) -> String {
        let mut narrator = Self::new(case, false);
        String::from_iter(outcome.steps.iter().map(|step| narrator.tell(step)))
            + narrator.map().as_str()
    }

    /// The paragraph on the next step.
    pub fn tell(&mut self, step: &Step) -> String {
        // A sum of frames lists fields that changed and came back.
        let mut step = step.clone();
        step.changes.retain(|it| step.frames.is_none() || self.state.value(it.field) != it.value);
        let (step, before) = (&step, self.state.clone());
        self.state.apply(step);
        let action = self.steps_told.checked_sub(1).map(|n| &self.case.actions[n]);
        let text = match action {
            None => self.introduction(),
            Some(action) => {
                let lines = self.account(action, step, &before).into_iter();
                let lines = String::from_iter(lines.map(|line| format!("   {line}\n")));
                format!("\n{}. {}\n{lines}", self.steps_told, sentence(action))
            }
        };
        self.altered.extend(map::altered_tiles(step));
        if action.is_some_and(replaces_world) {
            self.altered.clear();
        }
        if action.is_none_or(replaces_world) {
            self.start = self.state.clone();
        }
        if let (Some(world), Some(action)) = (&mut self.engine, action) {
            _ = (world.apply(action), world.take_events());
        }
        self.steps_told += 1;
        text
    }

    /// A small map of the start and the end, or nothing if position plays no part in the case.
    pub fn map(&self) -> String {
        let map = map::draw(self.case, &self.altered, [&self.start, &self.state]);
        map.map_or_else(String::new, |map| format!("\n{map}"))
    }

    fn introduction(&self) -> String {
        let world = &self.case.world;
        let (mission, player, mode) = (world.mission(), world.player(), world.mode());
        let (speed, scripts) = (world.speed(), self.case.scripts());
        format!(
            "Mission {mission} as {player}, in {mode} mode at {speed} speed, with {scripts} scripts.\n"
        )
    }

    fn why_fire_is_held(&self, action: &Action, step: &Step) -> Option<String> {
        let (&Action::Fire { unit, target }, Some(0)) = (action, step.reply) else { return None };
        Some(format!("It holds fire: {}.", self.engine.as_ref()?.why_hold_fire(unit, target)?))
    }

    fn why_nothing_drives(&self, action: &Action) -> Option<String> {
        let world = &self.case.world;
        let waits = matches!(action, Action::Advance { .. } | Action::Play { .. });
        if !waits || world.scripts != Scripts::Idle {
            return None;
        }
        let mut drivers = world.units.iter().enumerate().filter(|(_, unit)| !unit.kind.flies());
        let (n, to) =
            drivers.find_map(|(n, it)| Some((n, self.case.listed_tile(it.move_target?)?)))?;
        let drive = format!("{{ do = \"drive\", unit = {n}, to = [{}, {}] }}", to.x(), to.y());
        Some(format!(
            "With idle scripts no unit drives to its `move_target`. For that, write {drive}."
        ))
    }

    fn account(&self, action: &Action, step: &Step, before: &State) -> Vec<String> {
        let so_far = &self.case.actions[..self.steps_told];
        let listed = match so_far
            .iter()
            .any(|action| matches!(action, Action::Begin { .. } | Action::Load { .. }))
        {
            true => Vec::from_iter(0..UNIT_SLOTS),
            false => self.start.slots(Part::UnitOrder).collect(),
        };
        let reply = self.why_fire_is_held(action, step);
        let reply = reply.or_else(|| reply_in_words(action, step.reply, before, &listed));
        let mut lines = Vec::from_iter(reply.into_iter().chain(self.why_nothing_drives(action)));
        let (world, after) = (&self.case.world, &self.state);
        let split =
            |text: String| text.lines().filter(|it| !it.is_empty()).map(Into::into).collect();
        lines.extend(match action {
            Action::ReadIni { key, .. } if step.reply >= Some(0) => {
                vec![ini_answer(after, key.is_some())]
            }
            _ if self.all_fields => changes::list_all(before, after, step),
            _ if replaces_world(action) && step.reply.is_some() => {
                split(ScenarioSummary::of(after).to_string())
            }
            Action::LoadProfile { .. } => {
                split(ProfileSummary::of_tables(world, after).to_string())
            }
            _ => changes::describe(before, after, step, &listed),
        });
        let mut events = step.events.chunk_by(|one, other| one == other).map(|run| match run {
            [event] => event.to_string(),
            _ => format!("{} ({} times)", run[0], run.len()),
        });
        let is_whole = step.frames.is_none() || self.all_fields;
        let most = if is_whole { usize::MAX } else { MOST_EVENTS_OF_FRAMES };
        lines.extend(events.by_ref().take(most));
        lines.extend(events.next().map(|_| "and more events, which --all lists".to_owned()));
        lines
    }
}

fn replaces_world(action: &Action) -> bool {
    matches!(action, Action::LoadScenario { .. } | Action::Begin { .. } | Action::Load { .. })
}

/// A value, or a list of keys with a zero after each.
fn ini_answer(state: &State, is_value: bool) -> String {
    let byte = |n| state.get(field!(IniAnswer, byte), n) as u8;
    let more = |&n: &u16| byte(n) != 0 || byte(n + 1) != 0;
    let bytes: Vec<_> = (0..).take_while(more).map(byte).collect();
    let texts = bytes.split(|&byte| byte == 0).map(|text| format!("\"{}\"", text.escape_ascii()));
    let texts = texts.collect::<Vec<_>>().join(", ");
    match is_value {
        true => format!("The value is {texts}."),
        false if bytes.is_empty() => "It has no keys.".to_owned(),
        false => format!("The keys are {texts}."),
    }
}

/// An outcome in words, and a digest of what the words leave out.
pub fn snapshot_of(case: &Case, outcome: &Outcome) -> String {
    let (story, digest) = (Narrator::story(case, outcome), outcome.digest());
    format!("{story}\nDigest of the whole outcome: {digest}\n")
}
