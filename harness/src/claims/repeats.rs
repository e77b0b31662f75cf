//! A case file with `repeat`s, made into the plain case that `run` compares.

use std::collections::BTreeMap;

use anyhow::Result;
use dune_engine::{Action, Setup};
use serde::Deserialize;
use serde_json::Value;

use super::expression::{Bindings, Lets, Vocabulary};
use super::file::Game;
use super::oracle::Oracle;
use super::plan::{Plan, RAN_OUT};
use super::template::Template;
use super::view::View;
use crate::model::{Case, CaseFile, Flaw, Mod, apply_mod};
use crate::rules::{Rule, read_case};
use crate::support::typed::TypedFile;

const FORMAT: i64 = 1;
const FOREIGN: (&str, &str) = ("statements", "is a claim, for `claims` or `measure`");

pub struct Unrolled {
    pub file: CaseFile,
    /// The dotted path at which each action was written.
    pub origins: Vec<String>,
    pub caveat: Option<&'static str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RepeatingFile {
    #[serde(rename = "format")]
    _format: i64,
    question: Option<String>,
    rule: Option<String>,
    #[serde(default)]
    world: BTreeMap<String, Value>,
    actions: Value,
}

impl Unrolled {
    /// The engine decides where rounds stop. A side that would stop elsewhere differs from it before then.
    pub fn read(typed: &TypedFile, profile: &Mod) -> Result<Self> {
        if !typed.parse(FORMAT, FOREIGN).is_ok_and(|whole: Value| has_repeats(&whole)) {
            let file = read_case(typed)?;
            let origins = (0..file.actions.len()).map(|n| format!("actions.{n}")).collect();
            return Ok(Self { file, origins, caveat: None });
        }
        let written: RepeatingFile = typed.parse(FORMAT, FOREIGN)?;
        if let Some(Err(unknown)) = written.rule.as_deref().map(Rule::named) {
            return Err(typed.error_at("rule", &unknown.to_string()));
        }
        Self::of(written, profile).map_err(|(at, reason)| typed.error_at(&at, &reason))
    }

    fn of(written: RepeatingFile, profile: &Mod) -> Result<Self, Flaw> {
        let part = |(key, value): (&String, _)| {
            Ok((key.clone(), Template::parse(value, format!("world.{key}"))?))
        };
        let world = written.world.iter().map(part).collect::<Result<BTreeMap<_, _>, Flaw>>()?;
        let actions = Template::parse_actions(&written.actions, "actions".to_owned())?;
        let (vary, lets, mut engine) = (BTreeMap::new(), Lets::new(), Oracle::new(None));
        let vocabulary = Vocabulary::new(Game::Dune2, &vary, &lets);
        actions.stop_conditions().into_iter().try_for_each(|it| vocabulary.check(it))?;
        for hole in world.values().chain([&actions]).flat_map(Template::expressions) {
            vocabulary.check(hole)?;
            if hole.needs_outcome(&lets) {
                let reason = "a case can't depend on its own outcome, except by `stop_when`";
                return Err((hole.at.clone(), reason.to_owned()));
            }
        }

        let (mut bindings, mut modded) = (Bindings::new(&lets), Setup::default());
        apply_mod(profile, &mut modded);
        if let Ok(Some(tables)) =
            engine.ask(Case { world: modded, actions: vec![Action::ReadTables {}] })
        {
            bindings.set("table", View::table(&tables));
        }
        let plan = Plan::fill("actions", &world, &actions, &mut bindings, |case| {
            apply_mod(profile, &mut case.world);
            Ok(())
        })?;
        let mut case = plan.case.clone();
        bindings.set("mode", case.world.mode().name().into());
        let (origins, caveat) = if actions.stop_conditions().is_empty() {
            (plan.origins(), None)
        } else {
            let played = plan.play(&bindings, &mut engine)?;
            case.actions = played.given.iter().map(|&n| case.actions[n].clone()).collect();
            let ran_out = played.answered.is_some_and(|run| run.has_run_out());
            (played.sources.iter().map(|it| it.at.clone()).collect(), ran_out.then_some(RAN_OUT))
        };
        let mut file = CaseFile::new(written.rule.as_deref(), &case);
        file.question = written.question;
        Ok(Self { file, origins, caveat })
    }
}

fn has_repeats(whole: &Value) -> bool {
    let world = whole["world"].as_object().into_iter().flat_map(|world| world.values());
    let mut entries = world.chain([&whole["actions"]]).filter_map(Value::as_array).flatten();
    entries
        .any(|entry| ["repeat", "stop_when", "actions"].iter().any(|key| entry.get(key).is_some()))
}
