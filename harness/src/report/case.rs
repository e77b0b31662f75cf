//! The result of `run`. A side runs the case again to tell it, so that each step is printed and then forgotten.

use std::io::{self, Write};

use anyhow::Result;
use dune_core::cases::{Case, CaseFile, Difference};
use dune_core::sides::{EachMoment, Engine, Moment, Side, SideKind, Sides, Stepper, each_step};
use dune_core::support::text::plain;
use serde::Serialize;

use super::envelope::Envelope;
use super::narrate::Narrator;
use super::port::PortReport;
use super::steps_json::StepsJson;
use super::{caveats, chance};

pub struct CaseReport<'a> {
    question: Option<&'a str>,
    case: Case,
    sides: Sides,
    difference: Option<Difference>,
    caveats: Vec<&'static str>,
    /// How many of its actions name something that is gone, or that can't do them.
    skipped: usize,
}

#[derive(Serialize)]
struct CaseJson<'a, 'b> {
    skipped: usize,
    scripts: &'a str,
    caveats: &'a [&'static str],
    question: Option<&'a str>,
    oracle: &'a SideKind,
    port: Option<PortReport<'a>>,
    difference: &'a Option<Difference>,
    steps: StepsJson<'b>,
}

impl<'a> CaseReport<'a> {
    /// `caveats` are those that reading the file gave.
    pub fn new(
        file: &'a CaseFile,
        sides: Sides,
        difference: Option<Difference>,
        caveats: Vec<&'static str>,
    ) -> Self {
        let (case, mut skipped) = (file.case(), 0);
        let mut count = EachMoment(|it: &Moment| {
            skipped += usize::from(it.place.frame <= Some(1) && it.step.reply.is_none())
        });
        _ = Stepper::alone(&mut Engine::unobserved()).run(&case, &mut count);
        let caveats = caveats::of_case(&case)
            .into_iter()
            .chain(chance::caveat(&case))
            .chain(caveats)
            .collect();
        Self { question: file.question.as_deref(), case, sides, difference, caveats, skipped }
    }

    fn is_idle(&self) -> bool {
        self.difference.is_none() && self.skipped == self.case.actions.len()
    }

    fn port(&self) -> Option<PortReport<'_>> {
        self.sides.port().map(PortReport::of)
    }

    pub fn passed(&self) -> bool {
        self.difference.is_none()
            && !self.is_idle()
            && self.port().is_none_or(|it| it.has_answered())
    }

    /// What two sides came to. `is_oracle_told` is whether the oracle answered every action.
    pub fn conclusion(&self, is_oracle_told: bool) -> String {
        let (subject, oracle, all) =
            (self.sides.subject_name(), &self.sides.oracle, self.case.actions.len());
        let agreement = match self.skipped {
            _ if self.difference.is_some() && is_oracle_told => {
                return format!("{subject} differs from {oracle}, whose answer is above.");
            }
            _ if self.difference.is_some() => {
                return format!(
                    "{subject} differs from {oracle}, which did not answer to the end."
                );
            }
            _ if self.port().is_some() => "agree on what it answers".to_owned(),
            0 => "agree on every field".to_owned(),
            skipped if skipped == all => "were compared only as set up".to_owned(),
            some => format!("agree on every field, with {some} of {all} actions skipped"),
        };
        format!("{subject} and {oracle} {agreement}.")
    }

    pub fn write_text(
        &self,
        out: &mut dyn Write,
        teller: &mut dyn Side,
        conclusion: &str,
        all_fields: bool,
    ) -> Result<()> {
        if let Some(question) = self.question {
            writeln!(out, "{}\n", plain(question.trim()))?;
        }
        let (mut narrator, mut written) = (Narrator::new(&self.case, all_fields), Ok(()));
        _ = each_step(teller, &self.case, |step| {
            if written.is_ok() {
                written = out.write_all(narrator.tell(step).as_bytes());
            }
        });
        written.and_then(|()| writeln!(out, "{}\n{conclusion}", narrator.map()))?;
        self.port().iter().try_for_each(|port| writeln!(out, "{}", port.extent()))?;
        self.caveats.iter().try_for_each(|caveat| writeln!(out, "Caveat: {caveat}"))?;
        if self.is_idle() {
            writeln!(out, "Fell short: no action ran, as each was skipped.")?;
        }
        if let Some(difference) = &self.difference {
            write!(out, "\n{}", difference.table(self.sides.columns(), usize::MAX))?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut dyn Write, teller: &mut dyn Side) -> Result<()> {
        let json = CaseJson {
            skipped: self.skipped,
            scripts: self.case.scripts(),
            caveats: &self.caveats,
            question: self.question,
            oracle: &self.sides.oracle,
            port: self.port(),
            difference: &self.difference,
            steps: StepsJson::new(&self.case, teller),
        };
        let json = Envelope::new(self.passed(), json);
        serde_json::to_writer_pretty(&mut *out, &json).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}
