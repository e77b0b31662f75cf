use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::{iter, mem};

use anyhow::{Result, bail, ensure};
use clap::Args;
use dune_core::cases::{Case, CaseFile, Difference, lack_in_action, lack_in_world};
use dune_core::recorded::RecordedSide;
use dune_core::rules::Rule;
use dune_core::sides::{
    Engine, NoAnswer, Pair, Side, SideKind, compare_with_saved, each_step, usable,
};
use dune_engine::{Scripts, World};

use crate::claims::Unrolled;
use crate::cli::options::{
    DataOption, Format, FormatOption, OracleOptions, PortOptions, ProfileOption, SaveOption,
    at_least_one, write_save,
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
    save: SaveOption,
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
        let (read, save) = (self.read(&typed)?, self.save.path());
        self.save.check(&typed.saves()?)?;
        let sides = self.oracle.choose_with(self.old.as_deref(), &self.port, self.data.path())?;
        let family = sides.family();
        let lacks = read.file.case().actions.into_iter().map(|it| lack_in_action(family, &it));
        let mut lacks =
            iter::once(lack_in_world(family, &read.file.world)).chain(lacks).enumerate();
        if let Some((n, Some(lack))) = lacks.find(|it| it.1.is_some()) {
            let origin = n.checked_sub(1).map_or("world", |n| &read.origins[n]);
            bail!(typed.error_at(origin, &format!("{family} has no {lack}")));
        }
        ensure!(
            save.is_none() || family.is_followed(),
            "--save writes our engine's game, which is not {family}'s"
        );
        let is_alone = !family.is_followed() && self.old.is_none();
        let (case, [mut subject, mut oracle]) = (read.file.case(), sides.start());
        let mut pair = Pair { subject: &mut *subject, oracle: &mut *oracle };
        let is_recorded = matches!(sides.oracle, SideKind::Recorded(_));
        // A long case is compared far sooner inside the worker, so that comes first.
        let differs = !is_recorded && !is_alone && pair.symptom(&case)?.is_some();
        let difference = if differs { pair.compare(&case)?.difference() } else { None };
        // The error for a case that the game leaves undefined is at the line of its action.
        if difference.is_none()
            && let Some((place, why)) = Engine::refusal(&case)
        {
            let frame = place.frame.map_or_else(String::new, |frame| format!("in frame {frame} "));
            let remark =
                if is_recorded || is_alone { "" } else { ". Until then the two sides agree" };
            let origin = &read.origins[place.action.saturating_sub(1)];
            bail!(typed.error_at(origin, &format!("{frame}the case is {why}{remark}")));
        }
        if let Some(path) = save {
            let mut world = World::new(&case.world)?;
            case.actions.iter().try_for_each(|action| world.apply(action).map(drop))?;
            write_save(path, &case, &world)?;
        }
        let mut report = CaseReport::new(&read.file, sides);
        report.caveats.extend(&read.caveats);
        report.difference = difference;
        match is_recorded {
            _ if is_alone => self.tell_alone(&case, report, pair.oracle),
            true => self.without_opendune(&read.file, report),
            false => self.tell_comparison(&case, &report, pair),
        }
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
    fn tell_comparison(&self, case: &Case, report: &CaseReport, pair: Pair) -> Result<bool> {
        let is_oracle_told = report.difference.is_some()
            && usable(each_step(pair.oracle, case, |_| {}))?.err().is_none_or(|it| it.is_refusal());
        // A port's steps are mostly the oracle's, and asking it again would be counted twice.
        let is_port = report.sides.port().is_some();
        let teller = if is_oracle_told || is_port { pair.oracle } else { pair.subject };
        self.print(report, teller, &report.conclusion(is_oracle_told))
    }

    /// Our engine does not follow this oracle, so there is nothing to compare it with.
    fn tell_alone(
        &self,
        case: &Case,
        mut report: CaseReport,
        oracle: &mut dyn Side,
    ) -> Result<bool> {
        let died = usable(each_step(oracle, case, |_| {}))?.err();
        let whole =
            |why: NoAnswer| Difference::whole("answer", ["not asked".into(), why.to_string()]);
        report.difference = died.map(whole);
        let conclusion = format!(
            "Answered by {} only. Give --old DIR to compare it with another build.",
            report.sides.oracle
        );
        self.print(&report, oracle, &conclusion)
    }

    /// A saved failure still shows: the recordings may have the case, or the file OpenDUNE's digest.
    fn without_opendune(&self, file: &CaseFile, mut report: CaseReport) -> Result<bool> {
        let (case, mut engine) = (file.case(), Engine::default());
        let of_rule = |name| shipped::recording()?.of_rule(Rule::named(name)?);
        let recorded =
            file.rule.as_deref().map(of_rule).transpose()?.and_then(|it| it.outcome_of(&case));
        if let Some(outcome) = &recorded {
            let mut pair = Pair { subject: &mut engine, oracle: &mut RecordedSide::new(outcome) };
            report.difference = pair.compare(&case)?.difference();
            if report.difference.is_some() {
                return self.tell_comparison(&case, &report, pair);
            }
        }
        let unanswered =
            |why: NoAnswer| Difference::whole("answer", [why.to_string(), "not asked".into()]);
        report.difference = match file.opendune_answer {
            Some(saved) => compare_with_saved(&case, saved),
            None => each_step(&mut engine, &case, |_| {}).err().map(unanswered),
        };
        let recordings = mem::replace(&mut report.sides.oracle, SideKind::Engine);
        let note = match (file.opendune_answer, &report.difference) {
            (Some(_), Some(_)) => {
                "It is not the `opendune_answer` in the file. If you have edited the case, delete that line."
            }
            _ if recorded.is_some() => &format!("The {recordings} have this case, and agree."),
            (Some(_), None) => "It matches the `opendune_answer` in the file.",
            (None, _) => "Give --opendune DIR to ask OpenDUNE too.",
        };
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
