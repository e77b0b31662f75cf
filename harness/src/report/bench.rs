//! The timings of `bench`, for a person.

use std::fmt;

use dune_core::sides::{SideKind, Sides};
use indicatif::HumanCount;

use super::document::table;
use crate::bench::{FrameRates, Rates, Row, Timings};

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { oracle, seed, rules, two_jobs_speedup, .. } = self;
        writeln!(f, "Microseconds on one core, with {oracle}, seed {seed}\n")?;
        let row = |it: &Row| {
            let shown = |ns: f64, digits: usize| format!("{:.digits$}", ns / 1000.0);
            let [case, action, fork] =
                [it.case_ns, it.action_ns, it.fork_case_ns].map(|it| shown(it, 1));
            let [engine, oracle] = [it.engine_ns, it.oracle_ns].map(|it| shown(it, 2));
            let [gain, ratio] = [it.fork_case_ns / it.action_ns, it.engine_ns / it.oracle_ns]
                .map(|it| format!("{it:.2}"));
            [it.name.to_owned(), case, action, fork, gain, engine, oracle, ratio]
        };
        let headings =
            ["rule", "case", "action", "fork", "fork/action", "engine", "oracle", "engine/oracle"];
        writeln!(f, "{}", table(headings, rules.iter().map(row)))?;
        if let Some(rates) = &self.frames_per_second {
            writeln!(f, "{rates}")?;
        }
        if let Some(rate) = self.screen_ticks_per_second {
            let (ticks, times) = (HumanCount(rate as u64), rate / 60.0);
            writeln!(
                f,
                "With a screen and random hands, lock-step plays {ticks} ticks a second, {times:.0} times real time."
            )?;
        }
        writeln!(f, "Two jobs run {} {two_jobs_speedup:.2} times as fast as one.", rules[0].name)
    }
}

impl fmt::Display for FrameRates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, oracle, lock_step, units } = *self;
        let [engine_ratio, lock_step_ratio] = [engine / oracle, lock_step / oracle];
        let [engine, oracle, lock_step] =
            [engine, oracle, lock_step].map(|it| HumanCount(it as u64));
        write!(
            f,
            "Frames a second, on missions of about {units} units: the C alone {oracle}, the engine {engine} \
             ({engine_ratio:.2} times that), and both in lock-step {lock_step} ({lock_step_ratio:.2} times)."
        )
    }
}

impl fmt::Display for Rates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sides { subject, oracle, .. } = &self.sides;
        let of = match subject {
            SideKind::Port(_) => format!("the port against {oracle}"),
            SideKind::Live(_) => format!("{oracle}, then {subject} and its share of that"),
            _ => oracle.to_string(),
        };
        writeln!(f, "Cases a second in one job, with seed {}, of {of}\n", self.seed)?;
        let count = |rate: f64| HumanCount(rate as u64).to_string();
        self.cases_per_second.iter().try_for_each(|(rule, &rate)| {
            let other = self.subject_cases_per_second.get(rule);
            let other = other.map(|&it| format!("{:>9}{:7.2}", count(it), it / rate));
            writeln!(f, "{rule:13}{:>9}{}", count(rate), other.unwrap_or_default())
        })
    }
}
