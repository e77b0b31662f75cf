//! A claim that has been checked and is ready to be judged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dune_core::cases::{Digest, FORMAT, Flaw};
use dune_core::support::text::suggest;

use super::citation::Citation;
use super::expression::{Expression, Vocabulary};
use super::file::{ClaimFile, Game, Modes, Plot, StatementEntry, Verdict};
use super::space::{Axis, MOST_CASES};
use super::template::Template;
use crate::input::typed::TypedFile;

const MOST_STATEMENTS: usize = 100;
const MOST_CITATIONS: usize = 100;
const MOST_NAMES: usize = 32;
const MOST_WITH_INHERITED: usize = 256;

pub struct Claim {
    pub format: i64,
    pub id: String,
    pub title: String,
    pub game: Game,
    pub mechanic: String,
    pub source: Option<String>,
    pub citations: Vec<Citation>,
    pub statements: Vec<Statement>,
    pub file: TypedFile,
    /// The user's file, or none for a claim of the ledger.
    pub path: Option<PathBuf>,
}

pub struct Statement {
    pub id: String,
    /// Its dotted path in the file.
    pub at: String,
    pub text: String,
    pub note: Option<String>,
    pub expected: Verdict,
    pub corrects: Option<String>,
    /// The names of the citations that it rests on, or none for all.
    pub cites: Option<Vec<String>>,
    pub engine: Option<String>,
    pub method: Method,
}

pub enum Method {
    Experiment(Box<Experiment>),
    /// With the reason.
    Undecidable(String),
}

#[derive(Clone, Default)]
pub struct Experiment {
    pub modes: Modes,
    pub cases: Option<u32>,
    pub vary: BTreeMap<String, Axis>,
    pub lets: BTreeMap<String, Expression>,
    pub when: Option<Expression>,
    pub world: BTreeMap<String, Template>,
    pub actions: Option<Template>,
    /// Whether an action after the first may be skipped.
    pub may_skip: bool,
    /// A model's case, in place of `world` and `actions`.
    pub input: BTreeMap<String, Template>,
    /// Whether the model was built to agree.
    pub is_premise: bool,
    pub expect: Option<Expression>,
    /// Picks the case that the report draws, if none fails.
    pub show: Option<Expression>,
    pub percent: Option<[f64; 2]>,
    pub plot: Option<Plot<Expression>>,
}

impl Claim {
    pub fn parse(file: TypedFile, path: Option<PathBuf>) -> Result<Self> {
        let foreign = ("actions", "is a case, for `run`, or lacks the line `[[statements]]`");
        let typed: ClaimFile = file.read_keys(&file.keys(1..=FORMAT, foreign)?.1)?;
        let statements = check(&typed).map_err(|(at, reason)| file.error_at(&at, &reason))?;
        let id = typed.id.unwrap_or_else(|| id_from(Path::new(&file.name)));
        Ok(Self {
            title: typed.title.unwrap_or_else(|| statements[0].text.clone()),
            id,
            format: typed.format,
            game: typed.game,
            mechanic: typed.mechanic.unwrap_or_else(|| "Other".to_owned()),
            source: typed.source,
            citations: typed.citations,
            statements,
            file,
            path,
        })
    }

    /// Only `measure` can do without `expect`.
    pub fn check_can_be_judged(&self) -> Result<()> {
        let lacks = |it: &&Statement| it.experiment().is_some_and(|it| it.expect.is_none());
        let Some(statement) = self.statements.iter().find(lacks) else { return Ok(()) };
        let case = if self.game.model().is_some() { "`input`" } else { "`actions`" };
        let reason = format!(
            "a statement on {} needs {case} and `expect`, or else `undecidable`. \
             To see the spread of its `let`s instead, use `measure`",
            self.game
        );
        Err(self.file.error_at(&statement.at, &reason))
    }

    /// What is allowed, and makes a verdict say less than it seems to.
    pub fn warnings(&self) -> Vec<String> {
        let doubts = self.statements.iter().flat_map(Statement::doubts);
        doubts.map(|(at, reason)| self.file.error_at(&at, &reason).to_string()).collect()
    }
}

impl Statement {
    fn doubts(&self) -> Vec<Flaw> {
        let Some(experiment) = self.experiment() else { return Vec::new() };
        let expressions: Vec<_> = experiment.free().chain(experiment.in_case()).collect();
        let is_read = |name: &str| expressions.iter().any(|expression| expression.reads(name));
        let unread =
            experiment.vary.iter().filter(|(name, axis)| axis.count() > 1 && !is_read(name));
        let unread = unread.map(|(name, _)| {
            let reason = format!("nothing reads `{name}`, so varying it only repeats cases");
            (format!("{}.vary.{name}", self.at), reason)
        });
        let always = (experiment.percent == Some([0.0, 100.0]))
            .then(|| (format!("{}.percent", self.at), "any share at all would hold".to_owned()));
        // What is inherited was warned of where it was written.
        let own = expressions.iter().filter(|it| it.at.starts_with(&format!("{}.", self.at)));
        unread.chain(always).chain(own.flat_map(|it| it.warnings())).collect()
    }

    pub fn rests_on(&self, citation: &Citation) -> bool {
        self.cites.as_ref().is_none_or(|names| names.iter().any(|name| name == citation.name()))
    }

    pub fn experiment(&self) -> Option<&Experiment> {
        match &self.method {
            Method::Experiment(experiment) => Some(experiment),
            Method::Undecidable(_) => None,
        }
    }
}

fn check(typed: &ClaimFile) -> Result<Vec<Statement>, Flaw> {
    typed.id.as_deref().map_or(Ok(()), |id| check_id(id, "id"))?;
    if !(1..=MOST_STATEMENTS).contains(&typed.statements.len()) {
        return flaw("statements", format!("a claim has from 1 to {MOST_STATEMENTS} statements"));
    }
    if typed.citations.len() > MOST_CITATIONS {
        return flaw("citations", format!("a claim has at most {MOST_CITATIONS} citations"));
    }
    for (n, citation) in typed.citations.iter().enumerate() {
        citation.check().map_err(|(field, reason)| (format!("citations.{n}.{field}"), reason))?;
    }
    let mut statements = Vec::new();
    for entry in &typed.statements {
        statements.push(statement(entry, typed, &statements)?);
    }
    Ok(statements)
}

fn statement(
    entry: &StatementEntry,
    claim: &ClaimFile,
    earlier: &[Statement],
) -> Result<Statement, Flaw> {
    let at = format!("statements.{}", earlier.len());
    let id = entry.id.clone().unwrap_or_else(|| (earlier.len() + 1).to_string());
    check_id(&id, &format!("{at}.id"))?;
    if earlier.iter().any(|other| other.id == id) {
        return flaw(format!("{at}.id"), format!("two statements are called `{id}`"));
    }
    if entry.text.trim().is_empty() {
        return flaw(format!("{at}.text"), "a statement needs its sentence");
    }
    let named = |field: &str, name: &Option<String>| {
        let Some(name) = name else { return Ok(None) };
        let ids = earlier.iter().map(|other| other.id.as_str());
        earlier.iter().find(|other| other.id == *name).map(Some).ok_or_else(|| {
            let reason = format!("no earlier statement is called `{name}`. {}", suggest(name, ids));
            (format!("{at}.{field}"), reason)
        })
    };
    let parent = named("like", &entry.like)?.or(named("corrects", &entry.corrects)?);
    let names = || claim.citations.iter().map(Citation::name);
    if let Some(name) = entry.cites.iter().flatten().find(|&name| !names().any(|n| n == name)) {
        let reason = format!("no citation is called `{name}`. {}", suggest(name, names()));
        return flaw(format!("{at}.cites"), reason);
    }
    let (method, usual) = match &entry.undecidable {
        Some(_) if entry.expect.is_some() => {
            return flaw(format!("{at}.expect"), "give only one of `expect` and `undecidable`");
        }
        Some(reason) => (Method::Undecidable(reason.clone()), Verdict::Undecidable),
        None => {
            let inherited = parent.and_then(Statement::experiment).cloned().unwrap_or_default();
            let experiment = inherited.amended(entry, &at)?;
            experiment.check(claim.game, &at)?;
            (Method::Experiment(experiment.into()), Verdict::Holds)
        }
    };
    Ok(Statement {
        text: entry.text.clone(),
        note: entry.note.clone(),
        expected: entry.verdict.unwrap_or(usual),
        corrects: entry.corrects.clone(),
        cites: entry.cites.clone().or_else(|| parent?.cites.clone()),
        engine: entry.engine.clone().or_else(|| parent?.engine.clone()),
        id,
        at,
        method,
    })
}

impl Experiment {
    /// The expressions outside the case.
    fn free(&self) -> impl Iterator<Item = &Expression> {
        let plotted = self.plot.iter().flat_map(|plot| [&plot.x, &plot.y, &plot.value]);
        let stops = self.actions.iter().flat_map(Template::stop_conditions);
        self.lets
            .values()
            .chain(stops)
            .chain(&self.when)
            .chain(&self.expect)
            .chain(&self.show)
            .chain(plotted)
    }

    fn in_case(&self) -> impl Iterator<Item = &Expression> {
        let templates = self.world.values().chain(&self.actions).chain(self.input.values());
        templates.flat_map(Template::expressions)
    }

    /// Lays an entry over the statement that it is `like`. What it expects is always its own.
    fn amended(mut self, entry: &StatementEntry, at: &str) -> Result<Self, Flaw> {
        let compile = |field: &str, text: &str| Expression::compile(text, format!("{at}.{field}"));
        let optional = |field, text: &Option<String>| {
            text.as_deref().map(|text| compile(field, text)).transpose()
        };
        if entry.vary.len().max(entry.lets.len()) > MOST_NAMES {
            return flaw(at, format!("`vary` and `let` take at most {MOST_NAMES} names each"));
        }
        for (name, values) in &entry.vary {
            let path = format!("{at}.vary.{name}");
            Vocabulary::check_new_name(name, &path)?;
            self.lets.remove(name);
            self.vary.insert(name.clone(), Axis::parse(values).map_err(|reason| (path, reason))?);
        }
        for (name, text) in &entry.lets {
            let path = format!("{at}.let.{name}");
            Vocabulary::check_new_name(name, &path)?;
            if entry.vary.contains_key(name) {
                return flaw(path, format!("`{name}` is varied too"));
            }
            self.vary.remove(name);
            self.lets.insert(name.clone(), Expression::compile(text, path)?);
        }
        if self.vary.len() + self.lets.len() > MOST_WITH_INHERITED {
            return flaw(at, format!("with `like`, it has over {MOST_WITH_INHERITED} names"));
        }
        entry.lets.keys().try_for_each(|name| Vocabulary::check_not_circular(name, &self.lets))?;
        for (key, value) in &entry.world {
            self.world.insert(key.clone(), Template::parse(value, format!("{at}.world.{key}"))?);
        }
        for (key, value) in entry.input.iter().flatten() {
            self.input.insert(key.clone(), Template::parse(value, format!("{at}.input.{key}"))?);
        }
        if let Some(actions) = &entry.actions {
            self.actions = Some(Template::parse_actions(actions, format!("{at}.actions"))?);
        }
        let plot = entry.plot.as_ref().map(|Plot { x, y, value }| {
            let part = |text: &String| compile("plot", text);
            Ok::<_, Flaw>(Plot { x: part(x)?, y: part(y)?, value: part(value)? })
        });
        Ok(Self {
            modes: entry.mode.unwrap_or(self.modes),
            cases: entry.cases.or(self.cases),
            when: optional("when", &entry.when)?.or(self.when),
            expect: optional("expect", &entry.expect)?,
            show: optional("show", &entry.show)?,
            may_skip: entry.may_skip.unwrap_or(self.may_skip),
            percent: entry.percent,
            is_premise: entry.premise,
            plot: plot.transpose()?,
            ..self
        })
    }

    fn check(&self, game: Game, at: &str) -> Result<(), Flaw> {
        let (needs, is_for_game) = match game.model() {
            Some(_) => ("`input`", self.world.is_empty() && self.actions.is_none()),
            None if game == Game::Dune2 => {
                ("`actions`", self.actions.is_some() && self.input.is_empty() && !self.is_premise)
            }
            None => return flaw(at, format!("nothing here can run {game}; use `undecidable`")),
        };
        if !is_for_game {
            let others = match game.model().is_some() || !self.input.is_empty() || self.is_premise {
                true => "`world` and `actions` are for Dune II, `input` and `premise` for models",
                false => "To judge only the figures, give actions = [{ do = \"read-tables\" }]",
            };
            let reason = format!(
                "a statement on {game} needs {needs} and `expect`, or else `undecidable`. {others}"
            );
            return flaw(at, reason);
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
        let vocabulary = Vocabulary::new(game, &self.vary, &self.lets);
        // What is inherited was checked where it was written.
        let mut own =
            self.free().chain(self.in_case()).filter(|it| it.at.starts_with(&format!("{at}.")));
        own.try_for_each(|expression| vocabulary.check(expression))?;
        match self.in_case().find(|expression| expression.needs_outcome(&self.lets)) {
            Some(expression) => flaw(&expression.at, "a case can't depend on its own outcome"),
            None => Ok(()),
        }
    }
}

fn flaw<T>(at: impl Into<String>, reason: impl Into<String>) -> Result<T, Flaw> {
    Err((at.into(), reason.into()))
}

fn is_id_letter(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-'
}

/// Ids become file names, addresses and words of a command.
fn check_id(id: &str, at: &str) -> Result<(), Flaw> {
    match (1..=64).contains(&id.len()) && id.chars().all(is_id_letter) && !id.starts_with('-') {
        true => Ok(()),
        false => flaw(at, "an id is up to 64 lower-case letters, digits and inner hyphens"),
    }
}

fn id_from(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let id: String = stem.chars().take(64).map(|c| if is_id_letter(c) { c } else { '-' }).collect();
    let id = Some(id.trim_matches('-')).filter(|id| !id.is_empty()).unwrap_or("claim");
    // An id can't spell other scripts, so a digest keeps such names apart.
    match stem.is_ascii() {
        true => id.to_owned(),
        false => format!("{id:.57}-{:.6}", Digest::of(stem.as_bytes()).to_string()),
    }
}
