//! A case file with `repeat`s, made into the plain case that `run` compares.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use dune_core::cases::{Case, CaseFile, Flaw};
use dune_core::rules::UserFiles;
use dune_engine::{Action, Setup};
use serde::Deserialize;
use serde_json::Value;

use super::expression::{Bindings, Lets, Vocabulary};
use super::file::Game;
use super::oracle::Oracle;
use super::plan::{Plan, Written};
use super::template::Template;
use super::view::View;
use crate::input::case_file::read_case;
use crate::input::case_file::{case_keys, check_rule};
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
        let part = |(key, value): (&String, _)| {
            Ok((key.clone(), Template::parse(value, format!("world.{key}"))?))
        };
        let world = written.world.iter().map(part).collect::<Result<BTreeMap<_, _>, Flaw>>()?;
        let actions = Template::parse_actions(&written.actions, "actions".to_owned())?;
        let (vary, lets, mut engine) = (BTreeMap::new(), Lets::new(), Oracle::engine());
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
        files.apply_mod(&mut modded);
        if let Ok(Some(tables)) =
            engine.ask(Case { world: modded, actions: vec![Action::ReadTables {}] })
        {
            bindings.set("table", View::table(&tables));
        }
        let holed =
            Written { format: written.format, at: "actions", world: &world, actions: &actions };
        let plan = Plan::fill(holed, files.data.as_ref(), &mut bindings, |case| {
            files.apply_mod(&mut case.world);
            Ok(())
        })?;
        let mut case = plan.case.clone();
        bindings.set("mode", case.world.mode().name().into());
        let (origins, caveats) = if actions.stop_conditions().is_empty() {
            (plan.origins(), Vec::new())
        } else {
            let played = plan.play(&bindings, &mut engine)?;
            case.actions = played.given.iter().map(|&n| case.actions[n].clone()).collect();
            let unfinished = played.answered.iter().flat_map(|run| run.unfinished());
            let caveats = BTreeSet::from_iter(unfinished.filter_map(|it| it.caveat(false)));
            (played.sources.iter().map(|it| it.at.clone()).collect(), Vec::from_iter(caveats))
        };
        let mut file = CaseFile::new(written.rule.as_deref(), &case);
        file.question = written.question;
        Ok(Self { file, origins, caveats })
    }
}

fn has_repeats(whole: &Value) -> bool {
    let world = whole["world"].as_object().into_iter().flat_map(|world| world.values());
    let mut entries = world.chain([&whole["actions"]]).filter_map(Value::as_array).flatten();
    entries
        .any(|entry| ["repeat", "stop_when", "actions"].iter().any(|key| entry.get(key).is_some()))
}
