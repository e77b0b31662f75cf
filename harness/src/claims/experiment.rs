//! How a statement is tried: what it varies, its case with holes, and what it expects.

use std::collections::BTreeMap;
use std::path::Path;

use dune_core::cases::Flaw;

use super::expression::{Expression, Lets, Vocabulary};
use super::flaw;
use super::game::Game;
use super::keys::{Modes, Plot, TypedStatement};
use super::mission::Mission;
use super::space::{Axis, MOST_CASES};
use super::template::{Table, Template, parse_table};
use super::view::HISTORY;

const MOST_NAMES: usize = 32;
const MOST_WITH_INHERITED: usize = 256;

#[derive(Clone, Default)]
pub struct Experiment {
    /// That of its file.
    pub format: i64,
    /// The dotted path to blame for what belongs to no one key.
    pub at: String,
    pub modes: Modes,
    pub cases: Option<u32>,
    pub vary: BTreeMap<String, Axis>,
    pub lets: Lets,
    pub when: Option<Expression>,
    pub world: Table,
    pub mission: Mission,
    pub actions: Option<Template>,
    /// Whether an action after the first may be skipped.
    pub may_skip: bool,
    pub input: Table,
    pub expect: Option<Expression>,
    /// Picks the case that the report draws, if none fails.
    pub show: Option<Expression>,
    pub percent: Option<[f64; 2]>,
    /// Its x, y and value, or nothing.
    pub plot: Vec<Expression>,
}

impl Experiment {
    /// Lays a statement over the one that it is `like`. What it expects is always its own.
    pub fn amended(
        mut self,
        typed: &TypedStatement,
        game: Game,
        folder: &Path,
    ) -> Result<Self, Flaw> {
        self.amend_names(typed)?;
        self.mission.amend(typed, folder, &self.at)?;
        let at = &self.at;
        let compile = |key: &str, text: &String| Expression::compile(text, format!("{at}.{key}"));
        let optional =
            |key, text: &Option<String>| text.as_ref().map(|it| compile(key, it)).transpose();
        self.world.extend(parse_table(&typed.world, &format!("{at}.world"))?);
        self.input.extend(parse_table(&typed.input, &format!("{at}.input"))?);
        if let Some(actions) = &typed.actions {
            self.actions = Some(Template::parse_actions(actions, format!("{at}.actions"))?);
        }
        self.modes = typed.mode.unwrap_or(self.modes);
        self.cases = typed.cases.or(self.cases);
        self.may_skip = typed.may_skip.unwrap_or(self.may_skip);
        self.when = optional("when", &typed.when)?.or(self.when);
        self.expect = optional("expect", &typed.expect)?;
        self.show = optional("show", &typed.show)?;
        self.percent = typed.percent;
        let plotted = typed.plot.iter().flat_map(|Plot { x, y, value }| [x, y, value]);
        self.plot = plotted.map(|text| compile("plot", text)).collect::<Result<_, _>>()?;
        self.check(game, typed.premise)?;
        Ok(self)
    }

    fn amend_names(&mut self, typed: &TypedStatement) -> Result<(), Flaw> {
        let at = &self.at;
        if typed.vary.len().max(typed.lets.len()) > MOST_NAMES {
            return flaw(at, format!("`vary` and `let` take at most {MOST_NAMES} names each"));
        }
        for (name, values) in &typed.vary {
            let path = format!("{at}.vary.{name}");
            Vocabulary::check_new_name(name, &path)?;
            self.lets.remove(name);
            self.vary.insert(name.clone(), Axis::parse(values).map_err(|reason| (path, reason))?);
        }
        for (name, text) in &typed.lets {
            let path = format!("{at}.let.{name}");
            Vocabulary::check_new_name(name, &path)?;
            if typed.vary.contains_key(name) {
                return flaw(path, format!("`{name}` is varied too"));
            }
            self.vary.remove(name);
            self.lets.insert(name.clone(), Expression::compile(text, path)?);
        }
        if self.vary.len() + self.lets.len() > MOST_WITH_INHERITED {
            return flaw(at, format!("with `like`, it has over {MOST_WITH_INHERITED} names"));
        }
        typed.lets.keys().try_for_each(|name| Vocabulary::check_not_circular(name, &self.lets))
    }

    fn check(&self, game: Game, is_premise: bool) -> Result<(), Flaw> {
        let at = &self.at;
        let has_case = self.actions.is_some() || self.mission.scenario.is_some();
        let is_mixed_up = match game.model() {
            Some(_) => !self.world.is_empty() || has_case,
            None if game == Game::Dune2 => !self.input.is_empty() || is_premise,
            None => return flaw(at, format!("nothing here can run {game}; use `undecidable`")),
        };
        if is_mixed_up {
            let advice = "`world` and `actions` are for Dune II, `input` and `premise` for models";
            return flaw(at, incomplete(game, advice));
        }
        if game == Game::Dune2 && !has_case {
            let advice = "To judge only the figures, give actions = [{ do = \"read-tables\" }]";
            return flaw(at, incomplete(game, advice));
        }
        if self.world.contains_key("mode") {
            return flaw(format!("{at}.world.mode"), "write `mode = ...`, outside `world`");
        }
        if self.cases.is_some_and(|cases| !(1..=MOST_CASES).contains(&cases)) {
            return flaw(format!("{at}.cases"), format!("`cases` runs from 1 to {MOST_CASES}"));
        }
        if self.percent.is_some_and(|[low, high]| !(0.0 <= low && low <= high && high <= 100.0)) {
            return flaw(format!("{at}.percent"), "give the least and the most, from 0 to 100");
        }
        // What is inherited was checked where it was written.
        let vocabulary = Vocabulary::new(game, &self.vary, &self.lets);
        self.expressions().filter(|it| self.is_own(it)).try_for_each(|it| vocabulary.check(it))?;
        self.check_holes()
    }

    pub fn check_holes(&self) -> Result<(), Flaw> {
        let reason = "a case can't depend on its own outcome, except by `stop_when`";
        let too_early = self.holes().find(|hole| hole.needs_outcome(&self.lets));
        too_early.map_or(Ok(()), |hole| flaw(&hole.at, reason))
    }

    /// What is allowed, and makes a verdict say less than it seems to.
    pub fn doubts(&self) -> Vec<Flaw> {
        let is_read = |name: &str| self.expressions().any(|expression| expression.reads(name));
        let unread = self.vary.iter().filter(|(name, axis)| axis.count() > 1 && !is_read(name));
        let unread = unread.map(|(name, _)| {
            let reason = format!("nothing reads `{name}`, so varying it only repeats cases");
            (format!("{}.vary.{name}", self.at), reason)
        });
        let always = (self.percent == Some([0.0, 100.0]))
            .then(|| (format!("{}.percent", self.at), "any share at all would hold".to_owned()));
        // What is inherited was warned of where it was written.
        let own = self.expressions().filter(|it| self.is_own(it));
        unread.chain(always).chain(own.flat_map(Expression::warnings)).collect()
    }

    /// Whether it was written here, and did not come by `like`.
    pub fn is_own(&self, expression: &Expression) -> bool {
        expression.at.starts_with(&format!("{}.", self.at))
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let stops = self.actions.iter().flat_map(Template::stop_conditions);
        let keys = [&self.when, &self.expect, &self.show].into_iter().flatten();
        self.lets.values().chain(stops).chain(keys).chain(&self.plot).chain(self.holes())
    }

    /// A history takes the engine, which is not run unless it is needed.
    pub fn reads_history(&self) -> bool {
        self.expressions().any(|it| it.text.contains(HISTORY))
    }

    /// The expressions that make the case.
    fn holes(&self) -> impl Iterator<Item = &Expression> {
        let templates = self.world.values().chain(&self.actions).chain(self.input.values());
        templates.flat_map(Template::holes)
    }
}

/// The error for a statement that lacks a key.
pub fn incomplete(game: Game, advice: &str) -> String {
    let case = if game.model().is_some() { "`input`" } else { "`actions`" };
    format!("a statement on {game} needs {case} and `expect`, or else `undecidable`. {advice}")
}
