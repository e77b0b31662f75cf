//! Tells an outcome in the game's words.

mod changes;
mod map;

use std::fmt;

use dune_engine::observe::{Field, Part};
use dune_engine::tech_tree::Offers;
use dune_engine::{
    Action, Activity, Blast, House, Item, Order, Speed, StructureKind, Tile, UnitKind,
};
use serde_json::Value;

use crate::case::Case;
use crate::files::plain;
use crate::material::summary::{ProfileSummary, ScenarioSummary};
use crate::outcome::{Outcome, State, field};

pub struct Story<'a> {
    pub case: &'a Case,
    pub outcome: &'a Outcome,
    /// Whether to list the game's bookkeeping too.
    pub all_fields: bool,
}

impl fmt::Display for Story<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let world = &self.case.world;
        let (mission, player, mode, speed) =
            (world.mission(), world.player(), world.mode(), world.speed());
        writeln!(f, "Mission {mission} as {player}, in {mode} mode at {speed} speed.")?;
        let Some((setup, steps)) = self.outcome.steps.split_first() else { return Ok(()) };
        let start = State::after(std::slice::from_ref(setup));
        let mut listed: Vec<_> = start.slots(Part::UnitOrder).collect();
        let mut state = start.clone();
        for (n, (action, step)) in self.case.actions.iter().zip(steps).enumerate() {
            writeln!(f, "\n{}. {}", n + 1, sentence(action))?;
            let mut lines: Vec<_> = reply(action, step.reply, &state, speed).into_iter().collect();
            let after = || {
                let mut after = state.clone();
                after.apply(step);
                after
            };
            match action {
                Action::ReadIni { key, .. } if step.reply >= Some(0) => {
                    lines.push(ini_answer(&after(), key.is_some()));
                }
                Action::LoadScenario { .. } if !self.all_fields => {
                    let loaded = after();
                    let summary = ScenarioSummary::of(&loaded).to_string();
                    lines
                        .extend(summary.lines().filter(|line| !line.is_empty()).map(str::to_owned));
                    listed = loaded.slots(Part::UnitOrder).collect();
                }
                Action::LoadProfile { .. } if !self.all_fields => {
                    let summary = ProfileSummary::of_tables(world, &after()).to_string();
                    lines.extend(summary.lines().map(str::to_owned));
                }
                _ => lines.extend(changes::describe(&state, step, &listed, self.all_fields)),
            }
            for run in step.events.chunk_by(|one, other| one == other) {
                lines.push(if run.len() > 1 {
                    format!("{} ({} times)", run[0], run.len())
                } else {
                    run[0].to_string()
                });
            }
            lines.iter().try_for_each(|line| writeln!(f, "   {line}"))?;
            state.apply(step);
        }
        let loading = steps_to_load(self.case).and_then(|count| self.outcome.steps.get(..count));
        let start = loading.map_or(start, State::after);
        map::draw(self.case, self.outcome, &start, &state)
            .map_or(Ok(()), |map| write!(f, "\n{map}"))
    }
}

/// How many steps pass until the case's last scenario is loaded, which replaces the whole map.
fn steps_to_load(case: &Case) -> Option<usize> {
    let loads = |action: &Action| matches!(action, Action::LoadScenario { .. });
    case.actions.iter().rposition(loads).map(|n| n + 2)
}

pub fn verb(action: &Action) -> String {
    let data = serde_json::to_value(action).unwrap_or_default();
    data["do"].as_str().unwrap_or_default().to_owned()
}

/// An action as it was typed, without the punctuation.
fn sentence(action: &Action) -> String {
    let fields = toml_edit::ser::to_document(action).unwrap_or_default();
    let bare = |value: &toml_edit::Item| {
        value.to_string().replace(['"', '{', '}'], "").replace(" =", "").trim().to_owned()
    };
    let given: Vec<_> = fields
        .iter()
        .skip(1)
        .filter(|(key, _)| *key != "text")
        .map(|(key, value)| format!("{key} {}", plain(&bare(value))))
        .collect();
    format!("{}: {}", verb(action), given.join(", ")).trim_end_matches([':', ' ']).to_owned()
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

fn reply(action: &Action, reply: Option<i32>, before: &State, speed: Speed) -> Option<String> {
    let Some(number) = reply else {
        return Some("Skipped: what it names is not on the map, or can't do this.".to_owned());
    };
    let builder = |structure: u8| {
        StructureKind::from_number(before.get(field!(Structure, kind), structure.into()))
    };
    let either = |yes: &str, no: &str| (if number == 0 { no } else { yes }).to_owned();
    Some(match *action {
        Action::CheckSite { .. } if number < 0 => {
            format!("Allowed, with {} tiles lacking a slab.", -number)
        }
        Action::CheckSite { .. } => either("Allowed.", "Refused."),
        Action::Place { .. } | Action::PlaceReady { .. } => either("Placed.", "Not placed."),
        Action::Offers { structure } => {
            let names: Vec<_> = Offers::from_bits(builder(structure)?, number as u32)
                .items()
                .map(Item::name)
                .collect();
            either(&format!("It offers: {}.", names.join(", ")), "It offers nothing.")
        }
        Action::PickNext { structure } => {
            format!(
                "It picks {}.",
                Item::made_by(builder(structure)?, number).map_or("nothing", Item::name)
            )
        }
        Action::Build { .. } => either("Ordered.", "Not ordered."),
        Action::Repair { .. } | Action::Upgrade { .. } => either("Switched.", "Nothing changes."),
        Action::Deploy { .. } => either("It comes out.", "Nothing comes out."),
        Action::Harvest { .. } => either("It harvests on.", "It stops."),
        Action::Refine { .. } => either("Refined.", "Nothing to refine."),
        Action::Fire { .. } => either(
            "It fires.",
            "It holds fire. It must have reloaded and face a target in range, with a slot free for the shot.",
        ),
        Action::Launch { .. } => either("It fires.", "It holds fire."),
        Action::TurretFire { .. } => {
            either(&format!("It fires, and asks for a pause of {number}."), "It holds fire.")
        }
        Action::Damage { .. } => either("Destroyed.", "Not destroyed."),
        Action::ReadIni { .. } if number < 0 => "Not found.".to_owned(),
        Action::DrawByte {} | Action::DrawRange { .. } => format!("It draws {number}."),
        Action::Advance { ticks, ref phases, until, .. } => {
            let mut told = format!("{number} ticks pass: {:.1} s", f64::from(number) / 60.0);
            if phases.contains(&dune_engine::clock::Phase::Structures) {
                let steps = number.unsigned_abs().div_ceil(speed.scale_delay(30).into());
                told += &format!(", or {steps} structure ticks");
            }
            let ran_out = until.is_some() && number.unsigned_abs() == ticks;
            told + if ran_out {
                ". That is all the time given: `until` did not stop it."
            } else {
                "."
            }
        }
        _ => return None,
    })
}

/// A field's value, by name where it has one.
pub fn value(field: Field, number: i32) -> String {
    let name = match (field.part(), field.name()) {
        (Some(Part::Unit), "kind") | (_, "weapon") => {
            UnitKind::from_number(number).map(UnitKind::name)
        }
        (Some(Part::Explosion), "kind") | (_, "blast") => {
            Blast::from_number(number).map(Blast::name)
        }
        (_, name) if name == "kind" || name.starts_with("lost_kind") => {
            StructureKind::from_number(number).map(StructureKind::name)
        }
        (_, "owner" | "builder" | "player" | "deviated_to") => {
            House::from_number(number).map(House::name)
        }
        (_, "order" | "next_order" | "player_order" | "computer_order") => {
            Order::from_number(number).map(Order::name)
        }
        (_, "activity") => Activity::from_number(number + 1).map(Activity::name),
        (_, "target" | "move_target" | "origin" | "booking" | "script_aim") => {
            return match number >> 14 {
                1 => format!("the unit in slot {}", number & 0x3FFF),
                2 => format!("structure {}", number & 0x3FFF),
                3 => Tile::new((number >> 1) as u8, (number >> 8) as u8).to_string(),
                _ => "none".to_owned(),
            };
        }
        _ => None,
    };
    name.map_or_else(|| number.to_string(), str::to_owned)
}

/// An outcome with its fields by name, for other programs.
pub fn to_json(outcome: &Outcome) -> Value {
    let step = |step: &crate::outcome::Step| {
        let events = step
            .events
            .iter()
            .map(|event| serde_json::json!({"code": event.code(), "text": event.to_string()}));
        let changes = step.changes.iter().map(|change| (change.field.to_string(), change.value));
        serde_json::json!({"reply": step.reply, "events": Value::from_iter(events),
                           "changes": Value::from_iter(changes), "random": step.random})
    };
    outcome.steps.iter().map(step).collect()
}
