//! Test vectors for other ports. `docs/reference/vectors.md` describes them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use dune_core::cases::{Case, CaseFile, Outcome, with_phases_named};
use dune_core::rules::Rule;
use dune_core::sides::SideKind;
use dune_engine::internal::STATE_VERSION;
use dune_engine::{Action, Setup};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::steps_json::StepJson;
use crate::input::migration::write_out_phases;
use crate::input::typed::TypedFile;

pub(super) const FORMAT: u32 = 1;
const MOST_LINE_BYTES: u64 = 64 << 20;

#[derive(Serialize, JsonSchema)]
#[schemars(title = "A line of dune-verify's test vectors")]
struct Line<'a> {
    #[schemars(extend("const" = FORMAT))]
    format: u32,
    /// `changes` has the fields of this version and earlier ones. It is 1 unless given.
    #[schemars(default, extend("default" = 1))]
    state_version: u8,
    rule: &'a str,
    oracle: OracleJson<'a>,
    case: CaseJson<'a>,
    /// The setting up of the world, then one step for each action.
    #[schemars(length(min = 2))]
    steps: Vec<StepJson>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct OracleJson<'a> {
    #[schemars(extend("enum" = ["live", "recorded"]))]
    kind: &'a str,
    #[schemars(required)]
    revision: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct CaseJson<'a> {
    world: &'a Setup,
    #[schemars(with = "Vec<Action>")]
    actions: Vec<Value>,
}

pub fn schema() -> Value {
    schemars::schema_for!(Line).into()
}

pub fn line(rule: &Rule, oracle: &SideKind, case: &Case, outcome: &Outcome) -> Result<String> {
    let revision = oracle.identity().map(|it| it.revision.as_str());
    let actions = case.actions.iter().map(exported).collect::<Result<_>>()?;
    Ok(serde_json::to_string(&Line {
        format: FORMAT,
        state_version: STATE_VERSION,
        rule: rule.name,
        oracle: OracleJson { kind: oracle.name(), revision },
        case: CaseJson { world: &case.world, actions },
        steps: outcome.steps.iter().map(StepJson::of).collect(),
    })?)
}

/// An action writes a key that was not given as null, and vectors leave such keys out.
fn exported(action: &Action) -> Result<Value> {
    let mut json = serde_json::to_value(with_phases_named(action))?;
    if let Value::Object(keys) = &mut json {
        keys.retain(|_, value| !value.is_null());
    }
    Ok(json)
}

/// A case's file. A line of an exported file is turned into one.
pub fn read_case_or_line(path: &Path, line: Option<u64>) -> Result<TypedFile> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "jsonl" && ending != "json" {
        ensure!(line.is_none(), "--line is for a .jsonl file that `export` wrote");
        return TypedFile::read(path);
    }
    #[derive(Deserialize)]
    struct Exported {
        format: u32,
        rule: String,
        case: Value,
    }
    let (name, number) = (path.display(), line.unwrap_or(1));
    let mut file = BufReader::new(File::open(path).with_context(|| format!("can't read {name}"))?);
    for passed in 0..number - 1 {
        ensure!(file.skip_until(b'\n')? > 0, "{name} has only {passed} lines");
    }
    let mut values = serde_json::Deserializer::from_reader(file.take(MOST_LINE_BYTES)).into_iter();
    let exported =
        values.next().with_context(|| format!("{name} has only {} lines", number - 1))?;
    let place = format!("line {number} of {name}");
    let Exported { format, rule, mut case } =
        exported.with_context(|| format!("{place} is no exported case of up to 64 MiB"))?;
    ensure!(
        format == FORMAT,
        "this release reads vectors of format {FORMAT}, and {name} has {format}"
    );
    let is_chosen = line.is_some() || values.next().is_none();
    ensure!(is_chosen, "{name} has several cases; choose one with --line N");
    write_out_phases(&mut case);
    let case =
        serde_json::from_value(case).with_context(|| format!("{place} has a faulty case"))?;
    let text = CaseFile::new(Some(&rule), &case).to_toml();
    Ok(TypedFile { name: format!("the case on {place}"), text })
}
