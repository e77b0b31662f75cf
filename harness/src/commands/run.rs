use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::options::{FormatOption, OracleOptions, ProfileOption, prepare};
use crate::case::{Case, CaseFile};
use crate::compare::Difference;
use crate::files::plain;
use crate::material::apply_mod;
use crate::narrate::{self, Story};
use crate::outcome::Outcome;
use crate::recorded::Recording;
use crate::report::Oracle;
use crate::rules::Rule;
use crate::side::{Answer, Engine, Remote, Side, Unanswerable};
use crate::typed::TypedFile;

/// Show one case's outcome, on both sides if there is a live OpenDUNE
#[derive(Args)]
pub struct Run {
    /// A case file. `rules RULE` prints one to start from
    #[arg(value_name = "CASE.toml")]
    case: PathBuf,
    /// List every changed field, the game's bookkeeping included
    #[arg(long)]
    all: bool,
    /// Another built checkout to run in the engine's place, as `diff` does
    #[arg(long, value_name = "DIR")]
    old: Option<PathBuf>,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

/// What a case came to.
struct Hearing {
    /// The outcome to tell: OpenDUNE's if it gave one.
    outcome: Option<Outcome>,
    difference: Option<Difference>,
    oracle: Option<Oracle>,
    verdict: String,
}

impl Run {
    pub fn run(self) -> Result<bool> {
        let typed = TypedFile::read(&self.case)?;
        let mut file = CaseFile::parse(&typed)?;
        if self.profile.path().is_some() {
            apply_mod(&self.profile.figures()?, &mut file.world);
            // OpenDUNE's saved answer was to the case without the mod.
            file.opendune_answer = None;
        }
        let case = file.case();
        let answer = Engine::answer(&case);
        if let Answer::Refused(why @ Unanswerable::Refused(action, _)) = &answer {
            return Err(typed
                .error_at(&format!("actions.{action}"), &format!("the case is refused: {why}")));
        }
        let hearing = match (&self.old, self.oracle.live()?) {
            (None, None) => without_opendune(&file, &case, answer)?,
            (None, Some((build, oracle))) => {
                hear(&case, "The engine", answer, Remote::new(&build).run(&case)?, oracle)
            }
            (Some(_), None) => bail!("--old is compared with --opendune DIR; give that too"),
            (Some(old), Some((build, oracle))) => {
                let (old, name) = prepare(old, true)?;
                let old_answer = Remote::new(&old).run(&case)?;
                hear(
                    &case,
                    &format!("Old, {name},"),
                    old_answer,
                    Remote::new(&build).run(&case)?,
                    oracle,
                )
            }
        };
        let json = || {
            json!({"format": 1, "passed": hearing.difference.is_none(), "question": file.question,
                   "oracle": hearing.oracle.as_ref().map_or(json!({"kind": "engine"}), Oracle::to_json),
                   "steps": hearing.outcome.as_ref().map(narrate::to_json), "difference": hearing.difference})
        };
        self.format.print(|| self.tell(&file, &case, &hearing), json)?;
        Ok(hearing.difference.is_none())
    }

    fn tell(&self, file: &CaseFile, case: &Case, hearing: &Hearing) -> String {
        let sides = if self.old.is_some() { ["old", "new"] } else { ["engine", "OpenDUNE"] };
        let paragraphs = [
            file.question.as_ref().map(|question| plain(question.trim()) + "\n"),
            hearing
                .outcome
                .as_ref()
                .map(|outcome| Story { case, outcome, all_fields: self.all }.to_string()),
            Some(format!("{}\n", hearing.verdict)),
            hearing.difference.as_ref().map(|difference| difference.table(case, sides, usize::MAX)),
        ];
        paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

fn hear(case: &Case, one: &str, answer: Answer, reference: Answer, oracle: Oracle) -> Hearing {
    let same = matches!((&answer, &reference), (Answer::Outcome(one), Answer::Outcome(other)) if one == other);
    let verdict = match &reference {
        _ if same => format!("{one} and {oracle} agree on every field."),
        Answer::Outcome(_) => format!("{one} differs from {oracle}, whose answer is above."),
        other => format!("{one} answered as above, but {oracle} {}.", other.summary()),
    };
    let difference = (!same).then(|| Difference::between(case, &answer, &reference));
    Hearing {
        outcome: reference.outcome().or(answer.outcome()),
        difference,
        oracle: Some(oracle),
        verdict,
    }
}

/// A saved failure still shows: the recording may have the case, or the file OpenDUNE's digest.
fn without_opendune(file: &CaseFile, case: &Case, answer: Answer) -> Result<Hearing> {
    const ENGINE_ONLY: &str = "Answered by the engine only.";
    let mut note = "Give --opendune DIR to ask OpenDUNE too.".to_owned();
    if let Some(rule) = &file.rule {
        let recording = Recording::embedded()?;
        if let Some(recorded) = recording.of_rule(Rule::named(rule)?)?.outcome_of(case) {
            let oracle = Oracle::Recorded(recording.opendune);
            if !matches!(&answer, Answer::Outcome(outcome) if *outcome == recorded) {
                return Ok(hear(case, "The engine", answer, Answer::Outcome(recorded), oracle));
            }
            note = format!("The {oracle} have this case, and agree.");
        }
    }
    let difference = match (file.opendune_answer, &answer) {
        (Some(saved), _) => Difference::from_saved(case, &answer, saved),
        (None, Answer::Died(death)) => {
            Some(Difference::whole("answer", [death.to_string(), "not asked".to_owned()]))
        }
        (None, _) => None,
    };
    if file.opendune_answer.is_some() && difference.is_some() {
        note = "It is not the `opendune_answer` in the file. If you have edited the case, delete that line.".to_owned();
    }
    Ok(Hearing {
        outcome: answer.outcome(),
        difference,
        oracle: None,
        verdict: format!("{ENGINE_ONLY} {note}"),
    })
}
