//! Cases that bring one of the engine's comparisons to an edge which fresh cases seldom meet: a tie, a gap of one, or a change of sign.
//!
//! `cargo xtask boundaries` finds them. Each is kept as a line with the number that its generator starts from, and the rolls that were changed.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::generate::Recipe;
use super::rule::Rule;
use crate::cases::Digest;

pub const HEADING: &str = "# Written by `cargo xtask boundaries`.\n";

/// Each rule's recipes, with the digest of the cases that they made when they were written.
static ALL: LazyLock<HashMap<&str, (&str, Vec<Recipe>)>> = LazyLock::new(|| {
    let of_rule = |text: &'static str| {
        let (name, digest) = text.lines().next()?.split_once("] ")?;
        Some((name, (digest, text.lines().skip(1).map(recipe).collect::<Option<_>>()?)))
    };
    let rules = include_str!("boundaries.txt").split('[').skip(1);
    rules.map(|text| of_rule(text).expect("the search wrote the file")).collect()
});

fn recipe(line: &str) -> Option<Recipe> {
    let mut words = line.split(' ');
    let change = |word: &str| {
        let (place, roll) = word.split_once(':')?;
        Some((place.parse().ok()?, u32::from_str_radix(roll, 16).ok()?))
    };
    let number = u64::from_str_radix(words.next()?, 16).ok()?;
    Some(Recipe { number, changes: words.map(change).collect::<Option<_>>()? })
}

fn digest<'a>(rule: &Rule, recipes: impl Iterator<Item = &'a Recipe>) -> Digest {
    Digest::of_all(recipes.take(8).map(|it| rule.generator.follow(it).digest()))
}

pub fn to_text<'a>(
    rule: &Rule,
    recipes: impl IntoIterator<Item = &'a Recipe, IntoIter: Clone>,
) -> String {
    let line = |Recipe { number, changes }: &Recipe| {
        let changes = changes.iter().map(|(place, roll)| format!(" {place}:{roll:x}"));
        format!("{number:x}{}\n", String::from_iter(changes))
    };
    let recipes = recipes.into_iter();
    format!(
        "[{}] {}\n{}",
        rule.name,
        digest(rule, recipes.clone()),
        String::from_iter(recipes.map(line))
    )
}

impl Rule {
    pub fn boundaries(&self) -> &'static [Recipe] {
        ALL.get(self.name).map_or(&[], |it| &it.1)
    }

    /// Whether its generator has changed since they were found.
    pub fn has_stale_boundaries(&self) -> bool {
        ALL.get(self.name).is_none_or(|it| it.0 != digest(self, it.1.iter()).to_string())
    }
}
