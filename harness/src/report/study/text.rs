//! Many seeds for a terminal.

use dune_core::support::text::{counted, plain};
use indicatif::HumanCount;

use super::change::Change;
use super::{Measure, Series, Study};
use crate::report::document::table;
use crate::report::spread::{Numbers, Shape};
use crate::report::words::minutes;

impl Measure {
    fn label(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Ticks => "length",
            Self::FirstAttack => "first attack",
            Self::Income => "income",
            Self::IncomeAMinute => "income a minute",
        }
    }

    fn show(self, value: f64) -> String {
        match self {
            Self::Ticks | Self::FirstAttack => minutes(value as u32),
            _ => HumanCount(value.round() as u64).to_string(),
        }
    }
}

impl Series {
    fn count(&self, ended: &str) -> usize {
        self.runs.iter().filter(|it| it.ended == ended).count()
    }

    fn endings(&self) -> String {
        let (won, all) = (self.count("won"), self.counted().count());
        let margin = match self.spread(Measure::Won).shape {
            Shape::Shares { shares, .. } => shares.first().and_then(|it| it.margin),
            Shape::Numbers(_) => None,
        };
        let share =
            margin.map(|it| format!(" ({:.0}% ± {it:.0})", 100.0 * won as f64 / all as f64));
        let others = [("lost", "lost"), ("time", "not over"), ("left", "left")].into_iter();
        let others = others
            .filter(|it| self.count(it.0) > 0)
            .map(|it| format!(", {} {}", it.1, self.count(it.0)));
        let seed_of = |(ended, label)| {
            let run = self.runs.iter().find(|it| it.ended == ended)?;
            Some(format!("{label} with --seed {}: {}.\n", run.seed, run.reason.as_ref()?))
        };
        let examples =
            String::from_iter([("won", "Won"), ("lost", "Lost")].into_iter().filter_map(seed_of));
        format!(
            "Won {won} of {all}{}{}.\n{examples}",
            share.unwrap_or_default(),
            String::from_iter(others)
        )
    }

    fn spreads(&self) -> String {
        let row = |measure: Measure| {
            let spread = self.spread(measure);
            let Shape::Numbers(it) = spread.shape else { return None };
            let [least, median, mean, most] =
                [it.min as f64, it.median, it.mean, it.max as f64].map(|it| measure.show(it));
            Some([measure.label().to_owned(), spread.count.to_string(), least, median, mean, most])
        };
        let [least, median, mean, most] = Numbers::HEADINGS;
        table(["", "missions", least, median, mean, most], Measure::ALL.into_iter().filter_map(row))
    }

    /// The count of wins, or else the median.
    fn middle(&self, measure: Measure) -> String {
        match self.spread(measure).shape {
            _ if measure == Measure::Won => self.count("won").to_string(),
            Shape::Numbers(it) => measure.show(it.median),
            Shape::Shares { .. } => "never".to_owned(),
        }
    }

    fn trouble(&self) -> Option<String> {
        let (first, count) =
            (self.failed.as_ref()?, self.runs.iter().filter(|it| !it.passed).count());
        let what = match first.differing_fields() {
            Some(fields) => format!("{}\n{fields}", first.verdict()),
            None if first.played.cut_off.is_some() => first.outcome() + "\n",
            None => first.remarks().join("\n") + "\n",
        };
        let saved =
            [&first.failure, &first.undefined].into_iter().find_map(|it| first.of_failure(it));
        let (name, saved) =
            (plain(&self.name), saved.map(|it| it.where_saved()).unwrap_or_default());
        Some(format!(
            "FAILED on {} of {name}. With --seed {}: {what}{saved}",
            counted(count, "seed"),
            first.seed
        ))
    }
}

impl Study {
    fn changes(&self, other: &Series) -> String {
        let headings = ["", "before", "after", "seeds up", "seeds down", "that is"];
        let rows = Measure::ALL.map(|measure| {
            let Change { up, down, p, beyond_chance } = Change::of(measure, &self.own, other);
            let verdict = match (up + down, beyond_chance) {
                (0, _) => "no change".to_owned(),
                _ if p < 0.001 => "more than chance (p < 0.001)".to_owned(),
                (_, true) => format!("more than chance (p = {p:.3})"),
                (_, false) => format!("within chance (p = {p:.2})"),
            };
            let [before, after] = [&self.own, other].map(|it| it.middle(measure));
            [measure.label().to_owned(), before, after, up.to_string(), down.to_string(), verdict]
        });
        format!(
            "With {}, on the same seeds, in wins and medians:\n{}",
            plain(&other.name),
            table(headings, rows)
        )
    }

    /// All that qualifies the figures.
    pub fn remarks(&self) -> Vec<String> {
        let runs = || self.all().flat_map(|it| &it.runs);
        let mut lines = Vec::from_iter(self.caveats().iter().map(|it| format!("Caveat: {it}")));
        if let count @ 1.. = runs().filter(|it| it.failed_orders > 0).count() {
            lines.push(format!(
                "In {}, an order of the file did not take.",
                counted(count, "mission")
            ));
        }
        let (frames, oracle) =
            (HumanCount(runs().map(|it| u64::from(it.frames)).sum()), &self.sides.oracle);
        lines.push(match self.own.example().is_none_or(|it| it.is_engine_only()) {
            true => "Played by the engine only. Give --opendune DIR to compare every frame with OpenDUNE.".to_owned(),
            false => format!("{} and {oracle} agree for {frames} ticks in all.", self.sides.subject_name()),
        });
        lines.extend(self.all().filter_map(Series::trouble));
        let played = counted(runs().count(), "mission");
        lines.extend(
            self.is_interrupted.then(|| format!("Fell short: interrupted after {played}.")),
        );
        lines
    }

    pub fn to_text(&self) -> String {
        let mut paragraphs = Vec::new();
        if let (Some(example), [first, ..]) = (self.own.example(), &self.own.runs[..]) {
            let seeds =
                format!("seeds {} to {}", first.seed, self.own.runs[self.own.runs.len() - 1].seed);
            let heading = format!("{}\n{}\n", plain(&self.own.name), example.setting(&seeds));
            paragraphs.extend([heading, self.own.endings(), self.own.spreads()]);
            paragraphs.extend(self.against.iter().map(|it| self.changes(it)));
        }
        paragraphs.push(self.remarks().join("\n"));
        paragraphs.join("\n")
    }
}
