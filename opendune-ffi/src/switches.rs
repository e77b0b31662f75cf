//! Turns the switches that a user names into C that sets them.

use std::collections::{BTreeMap, BTreeSet};

use crate::Error;
use crate::executable::Executable;
use crate::family::Switches;

impl Switches {
    /// One line of assignments. `declared` has every word of the checkout's headers.
    pub(crate) fn assignments(
        &self,
        given: &BTreeMap<String, String>,
        program: &Executable,
        declared: &BTreeSet<&str>,
    ) -> Result<String, Error> {
        let names = program.variable_names().filter_map(|name| name.strip_prefix(self.prefix));
        let names = BTreeSet::from_iter(names);
        let in_c = |value: &str| match value {
            "on" | "true" => Some("1".to_owned()),
            "off" | "false" => Some("0".to_owned()),
            _ if is_constant(value) && declared.contains(value) => Some(value.to_owned()),
            _ => value.parse::<u8>().ok().map(|number| number.to_string()),
        };
        // Another revision may lack a switch or a value that has a default.
        let defaults = self.defaults.iter().filter(|[name, _]| names.contains(name));
        let mut values =
            BTreeMap::from_iter(defaults.filter_map(|&[name, value]| Some((name, in_c(value)?))));
        for (name, value) in given {
            let refused =
                |why: String| Error::Switch(format!("--switch {}: {why}", name.escape_debug()));
            if self.barred.contains(&name.as_str()) {
                return Err(refused(
                    "it gives the game more objects than a state has room for".into(),
                ));
            } else if !names.contains(name.as_str()) {
                let known = names.iter().filter(|name| !self.barred.contains(name)).copied();
                let known = Vec::from_iter(known).join(", ");
                return Err(refused(format!(
                    "this build has no such switch that can be set. It has {known}"
                )));
            }
            let why = "give on, off, a small number, or the name in C of one of its values";
            values.insert(name, in_c(value).ok_or_else(|| refused(why.into()))?);
        }
        Ok(values
            .iter()
            .map(|(name, value)| format!("{}{name} = {value}; ", self.prefix))
            .collect())
    }
}

/// Like `REPAIR_COST_v100`.
fn is_constant(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase()) && word.contains('_')
}
