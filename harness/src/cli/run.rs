use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use dune_core::cases::{Case, CaseFile, Difference};
use dune_core::recorded::RecordedSide;
use dune_core::rules::Rule;
use dune_core::sides::port::Port;
use dune_core::sides::{
    Comparison, Engine, Pair, Provenance, Refused, Remote, Side, compare_with_saved, usable,
};
use dune_core::support::text::plain;
use dune_engine::Scripts;
use serde::Serialize;
use serde_json::{Value, json};

use super::options::{
    DataOption, Format, FormatOption, OracleOptions, ProfileOption, at_least_one,
};
use super::port::PortOptions;
use crate::claims::Unrolled;
use crate::input::shipped;
use crate::report::{Narrator, StepsJson, caveats, chance, column_names, vectors};

/// Show one case's outcome, on both sides if there is a live OpenDUNE
#[derive(Args)]
pub struct Run {
    /// A case file, or a .jsonl file that `export` wrote. `rules RULE` prints one to start from
    #[arg(value_name = "CASE.toml")]
    case: PathBuf,
    /// Which line of an exported file to run, from 1
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    line: Option<u64>,
    /// List every changed field, the game's bookkeeping included
    #[arg(long)]
    all: bool,
    /// Another built checkout to run in the engine's place, as `diff` does
    #[arg(long, value_name = "DIR", conflicts_with = "port")]
    old: Option<PathBuf>,
    #[command(flatten)]
    port: PortOptions,
    #[arg(skip)]
    met_port: Option<Port>,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
    /// What there is to say of the file's `repeat`s.
    #[arg(skip)]
    repeat_caveats: Vec<&'static str>,
}

/// What a case came to.
struct Conclusion {
    difference: Option<Difference>,
    oracle: Option<Provenance>,
    sentence: String,
}

impl Run {
    pub fn run(mut self) -> Result<bool> {
        let files = self.data.load(self.profile.path())?;
        self.met_port = self.port.meet()?;
        let typed = vectors::read_case_or_line(&self.case, self.line)?;
        let Unrolled { mut file, origins, caveats } = Unrolled::read(&typed, &files)?;
        self.repeat_caveats = caveats;
        let as_read = file.case();
        // A case that was saved with the user's files holds the figures that it ran with.
        if self.profile.path().is_some() || !matches!(file.world.scripts, Scripts::Data(_)) {
            files.apply_mod(&mut file.world);
        }
        file.world.use_data(files.data.as_ref());
        if file.world != as_read.world {
            // OpenDUNE's saved answer was to the case as it stood.
            file.opendune_answer = None;
            file.case().check().map_err(|(path, reason)| typed.error_at(&path, &reason))?;
        }
        let case = file.case();
        let refused = Engine::refusal(&case);
        let refuse = |Refused { why, action, frame }: &Refused, before: &str| {
            let frame = frame.map_or_else(String::new, |frame| format!("in frame {frame} "));
            Err(typed.error_at(
                &origins[action.saturating_sub(1)],
                &format!("{frame}the case is {why}{before}"),
            ))
        };
        let (mut game, oracle): (Box<dyn Side>, _) = match self.oracle.live()? {
            Some((build, oracle)) => (Box::new(Remote::opendune(&build)), oracle),
            None if self.met_port.is_some() => (Box::new(Engine::default()), Provenance::Engine),
            None if self.old.is_some() => {
                bail!("--old is compared with --opendune DIR; give that too")
            }
            None => {
                return refused.map_or_else(
                    || self.without_opendune(&file, &case),
                    |refused| refuse(&refused, ""),
                );
            }
        };
        let (mut subject, name): (Box<dyn Side>, _) = match (&self.old, &self.met_port) {
            (_, Some(port)) => (Box::new(port.side()), "The port".to_owned()),
            (Some(old), _) => {
                let (old, name) = self.oracle.builds.prepare(old, true)?;
                (Box::new(Remote::opendune(&old)), format!("Old, {name},"))
            }
            _ => (Box::new(Engine::default()), "The engine".to_owned()),
        };
        let mut pair = Pair { subject: &mut *subject, oracle: &mut *game };
        let Some(refused) = refused else { return self.compare(&file, &case, pair, &name, oracle) };
        match case.before(refused.action, refused.frame) {
            Some(start) if pair.symptom(&start)?.is_some() => {
                self.compare(&file, &start, pair, &name, oracle)
            }
            _ => refuse(&refused, ". Until then the two sides agree"),
        }
    }

    /// Tells the oracle's outcome if it gave one, and otherwise the subject's.
    fn compare(
        &self,
        file: &CaseFile,
        case: &Case,
        mut pair: Pair,
        subject: &str,
        oracle: Provenance,
    ) -> Result<bool> {
        // A long case is compared far sooner inside the worker, so that comes first.
        let comparison =
            if pair.symptom(case)?.is_some() { pair.compare(case)? } else { Comparison::Same };
        let difference = match comparison {
            Comparison::Same => None,
            Comparison::Different(difference) => Some(difference),
            Comparison::Undefined => bail!("the engine refuses the case"),
        };
        let answers = |side: &mut dyn Side| usable(side.each_step(case, &mut |_, _| {}));
        let (teller, sentence): (Option<&mut dyn Side>, _) = match &difference {
            None => {
                let verdict = match Engine::skipped_actions(case) {
                    _ if self.met_port.is_some() => "agree on what it answers".to_owned(),
                    0 => "agree on every field".to_owned(),
                    all if all == case.actions.len() => "were compared only as set up".to_owned(),
                    some => format!(
                        "agree on every field, with {some} of {} actions skipped",
                        case.actions.len()
                    ),
                };
                let teller = if self.met_port.is_some() { pair.oracle } else { pair.subject };
                (Some(teller), format!("{subject} and {oracle} {verdict}."))
            }
            Some(_) if self.met_port.is_some() => (
                answers(pair.oracle)?.is_ok().then_some(pair.oracle),
                format!("{subject} differs from {oracle}, whose answer is above."),
            ),
            Some(_) => match (answers(pair.subject)?, answers(pair.oracle)?) {
                (_, Ok(())) => (
                    Some(pair.oracle),
                    format!("{subject} differs from {oracle}, whose answer is above."),
                ),
                (Ok(()), Err(why)) => (
                    Some(pair.subject),
                    format!("{subject} answered as above, but {oracle} {why}."),
                ),
                (Err(own), Err(why)) => (None, format!("{subject} {own}, and {oracle} {why}.")),
            },
        };
        self.print(file, case, teller, &Conclusion { difference, oracle: Some(oracle), sentence })
    }

    /// A saved failure still shows: the recording may have the case, or the file OpenDUNE's digest.
    fn without_opendune(&self, file: &CaseFile, case: &Case) -> Result<bool> {
        let mut engine = Engine::default();
        let mut note = "Give --opendune DIR to ask OpenDUNE too.".to_owned();
        if let Some(rule) = &file.rule {
            let recording = shipped::recording()?;
            if let Some(recorded) = recording.of_rule(Rule::named(rule)?)?.outcome_of(case) {
                let oracle = Provenance::Recorded(recording.opendune);
                let mut pair =
                    Pair { subject: &mut engine, oracle: &mut RecordedSide::new(&recorded) };
                if !matches!(pair.compare(case)?, Comparison::Same) {
                    return self.compare(file, case, pair, "The engine", oracle);
                }
                note = format!("The {oracle} have this case, and agree.");
            }
        }
        let failure = engine.each_step(case, &mut |_, _| {}).err();
        let difference = match file.opendune_answer {
            Some(saved) => compare_with_saved(case, saved),
            None => failure
                .as_ref()
                .map(|why| Difference::whole("answer", [why.to_string(), "not asked".to_owned()])),
        };
        if file.opendune_answer.is_some() && difference.is_some() {
            note = "It is not the `opendune_answer` in the file. If you have edited the case, delete that line.".to_owned();
        }
        let sentence = format!("Answered by the engine only. {note}");
        let teller = failure.is_none().then_some(&mut engine as &mut dyn Side);
        self.print(file, case, teller, &Conclusion { difference, oracle: None, sentence })
    }

    /// The teller runs the case again, so that each step is printed and then forgotten.
    fn print(
        &self,
        file: &CaseFile,
        case: &Case,
        teller: Option<&mut dyn Side>,
        conclusion: &Conclusion,
    ) -> Result<bool> {
        let mut out = BufWriter::new(io::stdout().lock());
        let Conclusion { difference, oracle, sentence } = conclusion;
        let skipped = Engine::skipped_actions(case);
        let is_idle = difference.is_none() && skipped == case.actions.len();
        let port = self.met_port.as_ref();
        let passed = difference.is_none()
            && !is_idle
            && port.is_none_or(|it| crate::report::PortReport(it).has_answered());
        let mut caveats = caveats::of_case(case);
        caveats.extend(chance::caveat(case).into_iter().chain(self.repeat_caveats.clone()));
        if self.format.format == Format::Json {
            let head = json!({"format": 1, "passed": passed, "skipped": skipped, "scripts": case.scripts(), "caveats": caveats, "question": file.question,
                "oracle": oracle.as_ref().map_or(json!({"kind": "engine"}), Provenance::to_json),
                "port": port.map(|it| crate::report::PortReport(it).to_json()), "difference": difference});
            let steps = teller.map(|side| StepsJson::new(case, side));
            serde_json::to_writer_pretty(&mut out, &WithSteps { head, steps })
                .map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            if let Some(question) = &file.question {
                writeln!(out, "{}\n", plain(question.trim()))?;
            }
            if let Some(side) = teller {
                let (mut narrator, mut written) = (Narrator::new(case, self.all), Ok(()));
                side.each_step(case, &mut |_, step| {
                    if written.is_ok() {
                        written = out.write_all(narrator.tell(&step).as_bytes());
                    }
                })?;
                written.and_then(|()| writeln!(out, "{}", narrator.map()))?;
            }
            writeln!(out, "{sentence}")?;
            port.iter().try_for_each(|port| {
                writeln!(out, "{}", crate::report::PortReport(port).extent())
            })?;
            for caveat in caveats {
                writeln!(out, "Caveat: {caveat}")?;
            }
            if is_idle {
                writeln!(out, "Fell short: no action ran, as each was skipped.")?;
            }
            if let Some(difference) = difference {
                let sides = column_names(self.old.is_some(), port.is_some(), oracle.as_ref());
                write!(out, "\n{}", difference.table(case, sides, usize::MAX))?;
            }
        }
        out.flush()?;
        Ok(passed)
    }
}

#[derive(Serialize)]
struct WithSteps<'a> {
    #[serde(flatten)]
    head: Value,
    steps: Option<StepsJson<'a>>,
}
