//! The expressions of a claim, which Rhai evaluates.

mod compare;
mod language;
mod precedence;
mod selection;
mod syntax;
mod vocabulary;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use dune_core::cases::Flaw;
use dune_core::support::text::suggest;
use language::{FUNCTIONS, LANGUAGE, MOST_DEPTH, MOST_OPERATIONS};
use rhai::{AST, Dynamic, EvalAltResult, ParseErrorType, Position, Scope};
use serde_json::Value;

use super::answered::AnsweredCase;
use super::flaw;
use super::unfinished::Unfinished;
use super::values::{Named, to_json, to_shown};
use super::view::View;

pub use vocabulary::Vocabulary;

const MOST_BYTES: usize = 1000;
/// The names that exist once the case has been run.
const OUTCOME_NAMES: [&str; 4] = ["before", "after", "step", "output"];

pub type Lets = BTreeMap<String, Expression>;

#[derive(Clone)]
pub struct Expression {
    pub text: String,
    /// Its dotted path in the file.
    pub at: String,
    tree: Arc<AST>,
    /// The names that it reads, and where.
    variables: Arc<[(String, Position)]>,
}

impl Expression {
    pub fn compile(text: &str, at: String) -> Result<Self, Flaw> {
        if text.len() > MOST_BYTES {
            return flaw(at, format!("an expression is at most {MOST_BYTES} bytes long"));
        }
        let text = text.trim();
        let source = syntax::with_double_quotes(text);
        let tree = LANGUAGE.compile_expression(&source).map_err(|error| {
            let reason = match error.err_type() {
                ParseErrorType::ExprTooDeep => {
                    format!("an expression nests at most {MOST_DEPTH} deep; name a part with `let`")
                }
                other => format!(
                    "can't read the expression at character {}: {other}. Numbers are whole; \
                     write `==` to compare, `&&` for and, `||` for or, and `!` for not.",
                    error.position().position().unwrap_or(1)
                ),
            };
            (at.clone(), reason)
        })?;
        let variables = syntax::variables(&tree).into();
        Ok(Self { text: text.to_owned(), at, tree: tree.into(), variables })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(|(name, _)| name.as_str())
    }

    /// Where it means something else than the same text would in C.
    pub fn warnings(&self) -> impl Iterator<Item = Flaw> {
        precedence::warnings(&self.text).into_iter().map(|warning| (self.at.clone(), warning))
    }

    /// It and the `let`s that it builds on, each once.
    fn with_lets<'a>(&'a self, lets: &'a Lets) -> Vec<&'a Self> {
        let (mut found, mut seen, mut next) = (vec![self], HashSet::new(), 0);
        while let Some(&expression) = found.get(next) {
            let fresh = expression.names().filter(|&name| seen.insert(name));
            found.extend(fresh.filter_map(|name| lets.get(name)));
            next += 1;
        }
        found
    }

    pub fn reads(&self, name: &str) -> bool {
        self.names().any(|read| read == name)
    }

    pub fn needs_outcome(&self, lets: &Lets) -> bool {
        let mut names = self.with_lets(lets).into_iter().flat_map(|part| part.names());
        names.any(|name| OUTCOME_NAMES.contains(&name))
    }
}

/// What the names stand for in one case. A `let` is worked out when it is first needed.
#[derive(Clone)]
pub struct Bindings<'a> {
    scope: Scope<'static>,
    lets: &'a Lets,
}

impl<'a> Bindings<'a> {
    pub fn new(lets: &'a Lets, tables: Option<&Arc<AnsweredCase>>) -> Self {
        let mut bindings = Self { scope: Scope::new(), lets };
        tables.into_iter().for_each(|tables| bindings.set("table", View::table(tables)));
        bindings
    }

    pub fn set(&mut self, name: &str, value: Dynamic) {
        self.scope.push_constant_dynamic(name, value);
    }

    /// Gives expressions their `before`, `after` and `step`.
    pub fn set_outcome(&mut self, answered: &Arc<AnsweredCase>, unfinished: &[Unfinished]) {
        let steps = View::of(answered, unfinished);
        self.set("before", steps.moment(answered.step_after(0)));
        self.set("after", steps.moment(answered.last_step()));
        self.set("step", Dynamic::from(steps));
    }

    fn evaluate(&mut self, expression: &Expression) -> Result<Dynamic, Flaw> {
        for name in expression.names() {
            if let Some(definition) = self.lets.get(name).filter(|_| !self.scope.contains(name)) {
                let value = self.evaluate(definition)?;
                self.set(name, value);
            }
        }
        let value = LANGUAGE.eval_ast_with_scope(&mut self.scope, &expression.tree);
        value.map_err(|error| (expression.at.clone(), explain(&error)))
    }

    pub fn value(&mut self, expression: &Expression) -> Result<Value, Flaw> {
        let value = to_json(&self.evaluate(expression)?);
        value.map_or_else(
            || flaw(&expression.at, "this must give a number, name, list or truth"),
            Ok,
        )
    }

    /// A `let` as a person reads it, or none if it is a whole record.
    pub fn shown(&mut self, definition: &Expression) -> Result<Option<Value>, Flaw> {
        Ok(to_shown(&self.evaluate(definition)?))
    }

    pub fn truth(&mut self, expression: &Expression) -> Result<bool, Flaw> {
        let truth = self.evaluate(expression)?.as_bool();
        truth.or_else(|_| flaw(&expression.at, "this must be true or false; compare it with `==`"))
    }

    pub fn truth_of_any(&mut self, given: Option<&Expression>) -> Result<Option<bool>, Flaw> {
        given.map(|expression| self.truth(expression)).transpose()
    }

    pub fn number(&mut self, expression: &Expression) -> Result<i64, Flaw> {
        let number = self.evaluate(expression)?.as_int();
        number.or_else(|_| flaw(&expression.at, "this must be a number"))
    }

    /// The `let`s and fields that an expression reads, with their values, to explain its result.
    pub fn readings(&mut self, expression: &Expression) -> Named {
        let mut found = Named::new();
        for part in expression.with_lets(self.lets) {
            for (name, position) in part.variables.iter() {
                let (name, reading) = (name.as_str(), syntax::reading(&part.text, *position));
                let telling = self.lets.contains_key(name)
                    || name == "table"
                    || OUTCOME_NAMES.contains(&name);
                // What `&&` or `if` passed over may have no value.
                if telling
                    && found.iter().all(|(known, _)| known != reading)
                    && let Ok(compiled) = Expression::compile(reading, String::new())
                    && let Some(value) = self.evaluate(&compiled).ok().as_ref().and_then(to_shown)
                {
                    found.push((reading.to_owned(), value));
                }
            }
        }
        found
    }
}

fn explain(error: &EvalAltResult) -> String {
    match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(reason, _) => reason.to_string(),
        EvalAltResult::ErrorTooManyOperations(_) => {
            format!("an expression takes at most {MOST_OPERATIONS} operations")
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let name = call.split(' ').next().unwrap_or_default();
            let is_unknown = name.starts_with(char::is_alphabetic) && !FUNCTIONS.contains(&name);
            match name {
                "contains" => format!("`in` does not work on these: {call}"),
                _ if is_unknown => {
                    format!("unknown function `{name}`. {}", suggest(name, FUNCTIONS))
                }
                _ => format!("`{name}` does not work on these: {call}"),
            }
        }
        other => other.to_string(),
    }
}
