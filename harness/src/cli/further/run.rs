use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::Args;
use dune_core::cases::{CaseFile, Difference};
use dune_core::recorded::RecordedSide;
use dune_core::rules::Rule;
use dune_core::sides::{
    Engine, Pair, Side, SideKind, Sides, compare_with_saved, each_step, usable,
};
use dune_engine::Scripts;

use crate::claims::Unrolled;
use crate::cli::options::{
    DataOption, Format, FormatOption, OracleOptions, PortOptions, ProfileOption, at_least_one,
};
use crate::input::shipped;
use crate::input::typed::TypedFile;
use crate::report::{CaseReport, vectors};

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
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Run {
    pub fn run(self) -> Result<bool> {
        let typed = vectors::read_case_or_line(&self.case, self.line)?;
        let read = self.read(&typed)?;
        let subject = match &self.old {
            Some(old) => SideKind::Live(self.oracle.builds.prepare(old, true)?),
            None => self.port.subject()?,
        };
        let sides = self.oracle.choose(subject, self.data.path())?;
        let (case, [mut subject, mut oracle]) = (read.file.case(), sides.start());
        if let SideKind::Recorded(_) = sides.oracle {
            return refusal(&typed, &read, "")
                .map_or_else(|| self.without_opendune(&read, sides), Err);
        }
        let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
        // A long case is compared far sooner inside the worker, so that comes first.
        let difference =
            if pair.symptom(&case)?.is_some() { pair.compare(&case)?.difference() } else { None };
        if difference.is_none()
            && let Some(refusal) = refusal(&typed, &read, ". Until then the two sides agree")
        {
            return Err(refusal);
        }
        self.tell_comparison(&read, sides, pair, difference)
    }

    /// The case, with the user's figures and scripts.
    fn read(&self, typed: &TypedFile) -> Result<Unrolled> {
        let files = self.data.load(self.profile.path())?;
        let mut read = Unrolled::read(typed, &files)?;
        let (as_read, file) = (read.file.world.clone(), &mut read.file);
        // A case that was saved with the user's files holds the figures that it ran with.
        if self.profile.path().is_some() || !matches!(file.world.scripts, Scripts::Data(_)) {
            files.apply_mod(&mut file.world);
        }
        file.world.use_data(files.data.as_ref());
        if file.world != as_read {
            // OpenDUNE's saved answer was to the case as it stood.
            file.opendune_answer = None;
            file.case().check().map_err(|(path, reason)| typed.error_at(&path, &reason))?;
        }
        Ok(read)
    }

    /// Tells the oracle's outcome if it gives one, and otherwise the subject's.
    fn tell_comparison(
        &self,
        read: &Unrolled,
        sides: Sides,
        pair: Pair,
        difference: Option<Difference>,
    ) -> Result<bool> {
        let is_oracle_told = match difference {
            Some(_) => usable(each_step(pair.oracle, &read.file.case(), |_| {}))?
                .err()
                .is_none_or(|why| why.is_refusal()),
            None => false,
        };
        // A port's steps are mostly the oracle's, and asking it again would be counted twice.
        let teller =
            if is_oracle_told || sides.port().is_some() { pair.oracle } else { pair.subject };
        let report = CaseReport::new(&read.file, sides, difference, read.caveats.clone());
        self.print(&report, teller, &report.conclusion(is_oracle_told))
    }

    /// A saved failure still shows: the recordings may have the case, or the file OpenDUNE's digest.
    fn without_opendune(&self, read: &Unrolled, sides: Sides) -> Result<bool> {
        let (CaseFile { rule, opendune_answer, .. }, case) = (&read.file, read.file.case());
        let (mut engine, mut note) =
            (Engine::default(), "Give --opendune DIR to ask OpenDUNE too.".to_owned());
        if opendune_answer.is_some() {
            note = "It matches the `opendune_answer` in the file.".to_owned();
        }
        let recorded = rule
            .as_deref()
            .map(|rule| shipped::recording()?.of_rule(Rule::named(rule)?))
            .transpose()?;
        if let Some(outcome) = recorded.and_then(|it| it.outcome_of(&case)) {
            let mut pair = Pair { subject: &mut engine, oracle: &mut RecordedSide::new(&outcome) };
            if let difference @ Some(_) = pair.compare(&case)?.difference() {
                return self.tell_comparison(read, sides, pair, difference);
            }
            note = format!("The {} have this case, and agree.", sides.oracle);
        }
        let difference = match *opendune_answer {
            Some(saved) => compare_with_saved(&case, saved).inspect(|_| {
                note = "It is not the `opendune_answer` in the file. If you have edited the case, delete that line.".to_owned()
            }),
            None => each_step(&mut engine, &case, |_| {})
                .err()
                .map(|why| Difference::whole("answer", [why.to_string(), "not asked".to_owned()])),
        };
        let sides = Sides { oracle: SideKind::Engine, ..sides };
        let report = CaseReport::new(&read.file, sides, difference, read.caveats.clone());
        self.print(&report, &mut engine, &format!("Answered by the engine only. {note}"))
    }

    fn print(&self, report: &CaseReport, teller: &mut dyn Side, conclusion: &str) -> Result<bool> {
        let mut out = BufWriter::new(io::stdout().lock());
        match self.format.format {
            Format::Human => report.write_text(&mut out, teller, conclusion, self.all),
            Format::Json => report.write_json(&mut out, teller),
        }?;
        out.flush()?;
        Ok(report.passed())
    }
}

/// The error for a case that the game leaves undefined, at the line of its action.
fn refusal(typed: &TypedFile, read: &Unrolled, remark: &str) -> Option<Error> {
    let (place, why) = Engine::refusal(&read.file.case())?;
    let frame = place.frame.map_or_else(String::new, |frame| format!("in frame {frame} "));
    let origin = &read.origins[place.action.saturating_sub(1)];
    Some(typed.error_at(origin, &format!("{frame}the case is {why}{remark}")))
}
