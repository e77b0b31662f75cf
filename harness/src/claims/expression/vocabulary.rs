//! Catches a misspelt name before any case runs.

use std::collections::{BTreeMap, BTreeSet};

use dune_core::cases::{Flaw, field_named};
use dune_core::history::Event;
use dune_core::support::text::suggest;
use dune_engine::clock::Phase;
use dune_engine::observe::Part;

use super::{Expression, Lets, OUTCOME_NAMES, syntax};
use crate::claims::game::Game;
use crate::claims::sorts::Sort;
use crate::claims::space::Axis;
use crate::claims::view::{HISTORY, field_names};

const GIVEN_NAMES: [&str; 2] = ["mode", "table"];

pub struct Vocabulary<'a> {
    variables: Vec<&'a str>,
    /// What may stand in quotes. Anything else would equal nothing, and decide a verdict unseen.
    words: BTreeSet<&'a str>,
    /// A model's names are not listed anywhere.
    knows_all_words: bool,
}

impl<'a> Vocabulary<'a> {
    pub fn new(game: Game, vary: &'a BTreeMap<String, Axis>, lets: &'a Lets) -> Self {
        let own = vary.keys().chain(lets.keys()).map(String::as_str);
        let mut words = BTreeSet::from_iter(Phase::NAMES.iter().copied());
        words.extend(Sort::all_names().map(|name| -> &str { name }));
        let records = [Part::Unit, Part::Structure, Part::Tile, Part::Team, Part::Explosion];
        let keys = records.into_iter().flat_map(field_names).chain(Event::KEYS).chain([HISTORY]);
        words.extend(keys.map(|name| -> &str { name }));
        words.extend(vary.values().flat_map(Axis::words));
        let is_dune = game == Game::Dune2;
        let given = GIVEN_NAMES.into_iter().chain(OUTCOME_NAMES);
        let given = given.filter(|&name| is_dune != (name == "output"));
        Self { variables: own.chain(given).collect(), words, knows_all_words: is_dune }
    }

    pub fn check_not_circular(name: &str, lets: &Lets) -> Result<(), Flaw> {
        let definition = &lets[name];
        match definition.with_lets(lets).iter().any(|part| part.reads(name)) {
            true => Err((definition.at.clone(), format!("`{name}` is defined by itself"))),
            false => Ok(()),
        }
    }

    pub fn check_new_name(name: &str, at: &str) -> Result<(), Flaw> {
        let is_variable = Expression::compile(name, String::new()).is_ok_and(|it| it.reads(name));
        if is_variable && !GIVEN_NAMES.contains(&name) && !OUTCOME_NAMES.contains(&name) {
            return Ok(());
        }
        let reason = "is taken, or is not a word of letters, digits and `_`; choose another name";
        Err((at.to_owned(), format!("`{name}` {reason}")))
    }

    pub fn check(&self, expression: &Expression) -> Result<(), Flaw> {
        let variable = expression.names().find(|name| !self.variables.contains(name));
        let word = syntax::quoted(&expression.text)
            .filter(|word| field_named(word).is_none())
            .find(|word| self.knows_all_words && !self.words.contains(word.as_str()));
        let Some(name) = variable.or(word.as_deref()) else { return Ok(()) };
        let advice = match variable {
            Some(_) if self.words.contains(name) => format!("Did you mean '{name}', in quotes?"),
            Some(_) => suggest(name, self.variables.iter().copied()),
            None => {
                suggest_field(name).unwrap_or_else(|| suggest(name, self.words.iter().copied()))
            }
        };
        Err((expression.at.clone(), format!("unknown name `{name}`. {advice}")))
    }
}

/// For a slip at the end of a name such as `unit.22.load`.
fn suggest_field(word: &str) -> Option<String> {
    let ((first, _), (_, last)) = (word.split_once('.')?, word.rsplit_once('.')?);
    let part = Part::ALL.iter().find(|part| part.name() == first && part.field(last).is_none())?;
    Some(suggest(last, part.fields().iter().copied()))
}
