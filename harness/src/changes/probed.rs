//! A build as a side, with breakpoints that note what each rule's cases run.

use std::collections::BTreeSet;
use std::sync::Arc;

use dune_core::cases::Case;
use dune_core::rules::Rule;
use dune_core::sides::{NoAnswer, Pair, Remote, Stepper};
use opendune_ffi::Build;

use super::Version;
use super::reach::Reach;
use super::watch::Probe;
use crate::causes::Witness;

pub struct Probed {
    pub game: Remote,
    version: Version,
    reach: Arc<Reach>,
}

impl Probed {
    /// The old build and the new.
    pub fn both(builds: &[Build; 2], reach: &Arc<Reach>, start: fn(&Build) -> Remote) -> [Self; 2] {
        [Version::Old, Version::New].map(|version| {
            let mut game =
                start(&builds[version as usize].clone().watching(reach.addresses(version)));
            let noting = reach.clone();
            game.on_hits = Some(Box::new(move |rule, hits| noting.note(rule, &at(version, hits))));
            Self { game, version, reach: reach.clone() }
        })
    }
}

fn at(version: Version, addresses: Vec<u64>) -> Vec<Probe> {
    addresses.into_iter().map(|address| (version, address)).collect()
}

impl Witness for [Probed; 2] {
    fn pair(&mut self) -> Pair<'_> {
        let [subject, oracle] = self;
        Pair { subject: &mut subject.game, oracle: &mut oracle.game }
    }

    /// The edits that a case runs, as far as each build survives it. One that it crashes in counts too.
    /// What was deleted runs only in the old build.
    fn edits_run_by(&mut self, rule: &'static Rule, case: &Case) -> BTreeSet<usize> {
        let mut edits = BTreeSet::new();
        for side in self {
            side.game.take_hits();
            if let Err(death) = Stepper::unguarded(&mut side.game).run(case, &mut ()) {
                let survived = case.first(case.actions.len().saturating_sub(1));
                _ = Stepper::unguarded(&mut side.game).run(&survived, &mut ());
                edits.extend(side.reach.note_crash(rule, &NoAnswer::from(death).to_string()));
            }
            let hits = at(side.version, side.game.take_hits());
            side.reach.note(rule, &hits);
            edits.extend(side.reach.edits_at(&hits));
        }
        edits
    }
}
