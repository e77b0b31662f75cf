//! Gives each refusal's example to both builds, as a change may mend a crash that no generated case is allowed to meet.

use std::time::Duration;

use anyhow::Result;
use dune_core::rules::Rule;
use dune_core::sides::{GameRequest, Launch, MissingFunction, NoAnswer, Remote, Stepper, usable};
use opendune_ffi::Build;
use serde::Serialize;

use super::focus::Focus;
use super::probed::Probed;
use crate::causes::Witness;
use crate::input::shipped;

/// Each example takes far less, unless it hangs.
const HANG_LIMIT: Duration = Duration::from_millis(150);

/// An example that only one build survives.
#[derive(Serialize)]
pub struct Survival {
    pub refusal: String,
    /// How each build died, if it did.
    pub old: Option<String>,
    pub new: Option<String>,
    /// The edits that it runs. With none, it may only be that memory is laid out otherwise.
    pub functions: Vec<String>,
    expected: bool,
}

impl Survival {
    pub fn fails_the_run(&self) -> bool {
        !self.functions.is_empty() && !self.expected
    }
}

pub fn try_refusals(builds: &[Build; 2], focus: &Focus) -> Result<Vec<Survival>> {
    let (mut found, rule) = (Vec::new(), Rule::named("whole-format")?);
    for example in shipped::refused()? {
        let (case, refusal) = (example.file.case(), example.name);
        let death = |build| {
            let ran = Stepper::unguarded(&mut start(build)).run(&case, &mut ());
            anyhow::Ok(usable(ran.map_err(NoAnswer::from))?.err().map(|why| why.to_string()))
        };
        match builds.each_ref().map(death) {
            [Err(error), _] | [_, Err(error)] => _ = error.downcast::<MissingFunction>()?,
            [Ok(old), Ok(new)] if old.is_some() != new.is_some() => {
                let edits = Probed::both(builds, &focus.reach, start).edits_run_by(rule, &case);
                let functions = focus.reach.edits.names(&edits);
                let expected = focus.expected.count_refusal(&refusal);
                found.push(Survival { refusal, old, new, functions, expected });
            }
            _ => {}
        }
    }
    Ok(found)
}

/// What survives may have damaged its process, so each example gets a new one.
fn start(build: &Build) -> Remote {
    Remote::launch(build, Launch { is_quiet: true, ..Launch::default() })
        .greeting_with(GameRequest::SetHangLimit(HANG_LIMIT))
}
