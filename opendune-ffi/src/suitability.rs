//! Judges whether stand-ins can take the place of a build's screen, speakers and files.

use std::collections::BTreeSet;

use crate::Error;
use crate::death::Role;
use crate::executable::Executable;

/// What the adapter knows of the game's names.
pub(crate) struct Landmarks {
    pub tiny_function: String,
    pub device_prefixes: String,
}

impl Landmarks {
    /// A stand-in catches calls, and a function that is inlined into another file gets none.
    ///
    /// This goes by the code itself, since stripping removes every other trace of how it was linked.
    pub fn check_calls_between_files(&self, file: &Executable) -> Result<(), Error> {
        match file.symbol(&self.tiny_function) {
            Some(function) if !file.calls(function.start) => Err(Error::unloadable(
                "it was built with link-time optimisation, which inlines calls that must be intercepted",
            )),
            _ => Ok(()),
        }
    }

    pub fn role_of(&self, function: &str, replaced: &BTreeSet<String>) -> Role {
        if replaced.contains(function) {
            Role::Replaced
        } else if self.device_prefixes.split(' ').any(|prefix| function.starts_with(prefix)) {
            Role::Device
        } else {
            Role::Rules
        }
    }
}

/// Finds the cause behind the dynamic loader's complaint about the adapter.
pub(crate) fn explain_link_failure(complaint: &str, file: &Executable) -> Error {
    let Some((_, name)) = complaint.split_once("undefined symbol: ") else {
        return Error::unloadable(complaint);
    };
    let sources = file.source_names();
    // Code that is compiled as it is linked comes from no one file. An ordinary link adds one nameless entry.
    let nameless = sources.iter().filter(|name| matches!(**name, "" | "<artificial>")).count();
    Error::Unloadable(if nameless > 1 {
        format!("it was built with link-time optimisation, which has hidden {name}")
    } else if !file.has_symbol_table() {
        format!("it does not export {name}, and is stripped of the symbol table that would give it")
    } else {
        format!("it has no {name}. If that has another name now, give --renamed {name}=NEW")
    })
}
