//! Gives each refusal's example to both builds, as a change may mend a crash that no generated case is allowed to meet.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use dune_core::rules::Rule;
use dune_core::sides::{GameRequest, Launch, MissingFunction, NoAnswer, Remote, Stepper, usable};
use opendune_ffi::Build;

use super::Version;
use super::focus::Focus;
use super::probed::Probed;
use crate::input::shipped;

/// Each example takes far less, unless it hangs.
const HANG_LIMIT: Duration = Duration::from_millis(150);

/// An example that only one build survives.
pub struct Survival {
    pub refusal: String,
    /// How the old and the new build died, if they did.
    pub deaths: [Option<String>; 2],
    /// The edits that it runs. With none, it may only be that memory is laid out otherwise.
    pub edits: BTreeSet<usize>,
    pub is_expected: bool,
}

impl Survival {
    pub fn fails_the_run(&self) -> bool {
        !self.edits.is_empty() && !self.is_expected
    }
}

pub fn try_refusals([old, new]: [&Build; 2], focus: &Focus) -> Result<Vec<Survival>> {
    let start = |build| {
        Remote::launch(build, Launch { is_quiet: true, ..Launch::default() })
            .greeting_with(GameRequest::SetHangLimit(HANG_LIMIT))
    };
    let mut found = Vec::new();
    for example in shipped::refused()? {
        let case = example.file.case();
        // What survives may have damaged its process, so each gets a new one.
        let death = |build| {
            let ran = Stepper::unguarded(&mut start(build)).run(&case, &mut ());
            Ok(usable(ran.map_err(NoAnswer::from))?.err().map(|why| why.to_string()))
        };
        let deaths = match (death(old), death(new)) {
            (Ok(old), Ok(new)) => [old, new],
            (Err(error), _) | (_, Err(error)) => {
                anyhow::Error::downcast::<MissingFunction>(error)?;
                continue;
            }
        };
        if deaths[0].is_some() != deaths[1].is_some() {
            let rule = Rule::named("whole-format")?;
            let edits_run = |(build, version)| {
                Probed::new(start(build), version, &focus.reach).edits_run_by(rule, &case)
            };
            let edits = [(old, Version::Old), (new, Version::New)]
                .into_iter()
                .flat_map(edits_run)
                .collect();
            found.push(Survival {
                is_expected: focus.expected.count_refusal(&example.name),
                refusal: example.name,
                deaths,
                edits,
            });
        }
    }
    Ok(found)
}
