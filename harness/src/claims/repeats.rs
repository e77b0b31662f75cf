//! A case file with `repeat`s, made into the plain case that `run` compares.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use dune_core::cases::{CaseFile, Flaw};
use dune_core::rules::UserFiles;
use dune_core::sides::Engine;
use serde::Deserialize;
use serde_json::Value;

use super::answered::AnsweredCase;
use super::experiment::Experiment;
use super::expression::{Bindings, Vocabulary};
use super::game::Game;
use super::plan::Plan;
use super::template::{Template, parse_table};
use crate::input::case_file::{case_keys, check_rule, read_case};
use crate::input::typed::TypedFile;

pub struct Unrolled {
    pub file: CaseFile,
    /// The dotted path at which each action was written.
    pub origins: Vec<String>,
    pub caveats: Vec<&'static str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RepeatingFile {
    format: i64,
    question: Option<String>,
    rule: Option<String>,
    #[serde(default)]
    world: BTreeMap<String, Value>,
    actions: Value,
}

impl Unrolled {
    /// The engine decides where rounds stop. A side that would stop elsewhere differs from it before then.
    pub fn read(typed: &TypedFile, files: &UserFiles) -> Result<Self> {
        let (_, keys) = case_keys(typed)?;
        if !has_repeats(&keys) {
            let file = read_case(typed, files.data.as_ref())?;
            let origins = (0..file.actions.len()).map(|n| format!("actions.{n}")).collect();
            return Ok(Self { file, origins, caveats: Vec::new() });
        }
        let written: RepeatingFile = typed.read_keys(&keys)?;
        Self::of(written, files).map_err(|(at, reason)| typed.error_at(&at, &reason))
    }

    fn of(written: RepeatingFile, files: &UserFiles) -> Result<Self, Flaw> {
        check_rule(written.rule.as_deref())?;
        let experiment = Experiment {
            format: written.format,
            at: "actions".to_owned(),
            world: parse_table(&written.world, "world")?,
            actions: Some(Template::parse_actions(&written.actions, "actions".to_owned())?),
            ..Experiment::default()
        };
        let vocabulary = Vocabulary::new(Game::Dune2, &experiment.vary, &experiment.lets);
        experiment.expressions().try_for_each(|it| vocabulary.check(it))?;
        experiment.check_holes()?;

        let mut engine = Engine::default();
        let tables = AnsweredCase::tables(files, &mut engine).ok().flatten();
        let mut bindings = Bindings::new(&experiment.lets, tables.as_ref());
        let mut plan = Plan::fill(&experiment, files, &mut bindings, |_| Ok(()))?;
        bindings.set("mode", plan.case.world.mode().name().into());
        let run = if plan.stops.is_empty() { None } else { plan.play(&bindings, &mut engine)? };
        let unfinished = run.iter().flat_map(|run| run.unfinished());
        let caveats =
            Vec::from_iter(BTreeSet::from_iter(unfinished.filter_map(|it| it.caveat(false))));
        let origins = plan.sources.iter().map(|source| source.at.clone()).collect();
        let file = CaseFile::new(written.rule.as_deref(), &plan.case);
        Ok(Self { file: CaseFile { question: written.question, ..file }, origins, caveats })
    }
}

fn has_repeats(whole: &Value) -> bool {
    let world = whole["world"].as_object().into_iter().flat_map(|world| world.values());
    let mut entries = world.chain([&whole["actions"]]).filter_map(Value::as_array).flatten();
    entries
        .any(|entry| ["repeat", "stop_when", "actions"].iter().any(|key| entry.get(key).is_some()))
}
