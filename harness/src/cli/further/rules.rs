use anyhow::{Context, Result};
use clap::Args;
use dune_core::rules::{RULES, Rule};
use dune_core::support::text::program;
use indicatif::HumanCount;
use serde::Serialize;

use crate::cli::options::FormatOption;
use crate::input::shipped;

/// List the rules with their C functions, or print an example case for one
#[derive(Args)]
pub struct Rules {
    /// The rule to print an example for, ready to save and `run`
    rule: Option<String>,
    #[command(flatten)]
    format: FormatOption,
}

#[derive(Serialize)]
struct RulesJson<'a> {
    format: u8,
    rules: Vec<RuleJson<'a>>,
}

#[derive(Serialize)]
struct RuleJson<'a> {
    name: &'a str,
    about: &'a str,
    cases: u64,
    functions: &'a [&'a str],
    example: Option<&'a String>,
}

impl Rules {
    pub fn run(self) -> Result<bool> {
        let examples = shipped::examples()?;
        let example = |name| examples.iter().find(|it| it.name == name).map(|it| &it.text);
        let rules = Rule::select(self.rule.as_slice())?;
        let text = match &self.rule {
            Some(_) => example(rules[0].name).context("this rule has no example")?.clone(),
            None => list(),
        };
        let entries = rules.iter().map(|&&Rule { name, about, full_run, functions, .. }| {
            RuleJson { name, about, cases: full_run, functions, example: example(name) }
        });
        self.format.print(|| text, || RulesJson { format: 1, rules: entries.collect() })?;
        Ok(true)
    }
}

fn list() -> String {
    let mut text = String::new();
    for rule in RULES {
        text += &format!("{:14}{} ({} cases)\n", rule.name, rule.about, HumanCount(rule.full_run));
        text.extend(rule.functions.chunks(3).map(|some| format!("{:16}{}\n", "", some.join(", "))));
    }
    text += "\nThe cases are those of a default live run.";
    format!("{text} For an example case: {} rules RULE", program())
}
