//! Whether the cases ran what changed. Breakpoints in the two builds show it, so any build will do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use dune_core::rules::Rule;
use serde::Serialize;

use super::Version;
use super::disassembly::Disassembly;
use super::edits::Edits;
use super::source::Sort;
use super::watch::{Doubt, Evidence, Planner, Probe, Watch};

pub struct Reach {
    pub edits: Edits,
    /// For each edit.
    watches: Vec<Vec<Watch>>,
    /// The functions whose code differs though no edit is in them.
    pub unexplained: Vec<String>,
    /// Why nothing can be watched.
    pub obstacle: Option<String>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    /// For each instruction that ran, the rules whose cases ran it.
    hits: BTreeMap<Probe, BTreeSet<&'static str>>,
    /// Edits, each with a rule whose case crashed in it.
    crashes: BTreeSet<(usize, &'static str)>,
}

impl Seen {
    fn proves(&self, watch: &Watch) -> bool {
        let mut proofs = watch.proofs.iter().flatten();
        proofs.any(|proof| proof.iter().all(|probe| self.hits.contains_key(probe)))
    }
}

/// What the cases showed of an edit.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// The least telling that any of its lines has.
    pub evidence: Evidence,
    pub watched: usize,
    pub ran: usize,
    /// Those that ran any of it.
    pub rules: BTreeSet<&'static str>,
    /// Its lines that are not shown to have run.
    #[serde(rename = "unproven_lines")]
    pub unproven: BTreeSet<u32>,
    #[serde(skip)]
    pub doubt: Option<Doubt>,
}

impl Reach {
    pub fn plan(edits: Edits, programs: [&Path; 2]) -> Self {
        let read = |n: usize| Disassembly::of(programs[n]);
        match rayon::join(|| read(0), || read(1)) {
            (Ok(old), Ok(new)) => Self::of_code(edits, old, &new),
            (Err(error), _) | (_, Err(error)) => Self {
                obstacle: Some(format!("{error:#}")),
                ..Self::of_code(edits, Disassembly::default(), &Disassembly::default())
            },
        }
    }

    pub fn of_code(edits: Edits, mut old: Disassembly, new: &Disassembly) -> Self {
        old.rename(&edits.new_names);
        let planner = Planner::new(&edits, &old, new);
        let watches = edits.changed.iter().map(|edit| planner.watches(edit)).collect();
        let unexplained = planner.unexplained();
        Self { edits, watches, unexplained, obstacle: None, seen: Mutex::default() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("nothing panics under this lock")
    }

    fn probes(&self, edit: usize) -> impl Iterator<Item = &Probe> {
        self.watches[edit].iter().flat_map(|watch| &watch.probes)
    }

    pub fn addresses(&self, version: Version) -> BTreeSet<u64> {
        let probes = (0..self.watches.len()).flat_map(|edit| self.probes(edit));
        probes.filter(|probe| probe.0 == version).map(|probe| probe.1).collect()
    }

    /// `differing` has the rules whose cases told the builds apart.
    pub fn finding(&self, edit: usize, differing: &BTreeSet<&'static str>) -> Finding {
        let (seen, watches) = (self.seen(), &self.watches[edit]);
        let probes = BTreeSet::from_iter(self.probes(edit));
        let hits = Vec::from_iter(probes.iter().filter_map(|probe| seen.hits.get(probe)));
        let crashes = seen.crashes.iter().filter(|crash| crash.0 == edit).map(|crash| crash.1);
        let mut rules = BTreeSet::from_iter(hits.iter().copied().flatten().copied().chain(crashes));
        // If there is just one thing that can have caused a difference, that ran.
        let is_the_cause = !differing.is_empty()
            && matches!(&self.edits.changed[..], [only] if only.is_one_place())
            && self.unexplained.is_empty()
            && self.obstacle.is_none();
        rules.extend(differing.iter().filter(|_| is_the_cause));
        let open = Vec::from_iter(watches.iter().filter(|it| !is_the_cause && !seen.proves(it)));
        Finding {
            evidence: watches.iter().map(|it| it.evidence).max().unwrap_or(Evidence::None),
            watched: probes.len(),
            ran: hits.len(),
            rules,
            unproven: open.iter().flat_map(|it| &it.lines).copied().collect(),
            doubt: open.iter().find_map(|it| it.proofs.as_ref().err().copied()),
        }
    }

    pub fn reaching_rules(&self) -> BTreeSet<&'static str> {
        self.seen().hits.values().flatten().copied().collect()
    }

    /// Whether nothing has run of some edit that has code which a case could reach.
    pub fn awaits_an_edit(&self) -> bool {
        let seen = self.seen();
        let has_run = |edit| self.probes(edit).any(|probe| seen.hits.contains_key(probe));
        (0..self.watches.len()).any(|edit| self.can_reach(edit) && !has_run(edit))
    }

    fn can_reach(&self, edit: usize) -> bool {
        self.probes(edit).next().is_some() && !self.edits.changed[edit].drives_a_device
    }

    /// Whether more cases could still show that some line runs.
    pub fn awaits_a_proof(&self) -> bool {
        let seen = self.seen();
        self.watches.iter().flatten().any(|watch| watch.proofs.is_ok() && !seen.proves(watch))
    }

    pub fn is_blind(&self) -> bool {
        self.watches.iter().flatten().all(|watch| watch.probes.is_empty())
    }

    pub fn note(&self, rule: &'static Rule, probes: &[Probe]) {
        let hits = &mut self.seen().hits;
        probes.iter().for_each(|&probe| _ = hits.entry(probe).or_default().insert(rule.name));
    }

    /// Returns the edits that may be in the function which a worker's death names.
    pub fn note_crash(&self, rule: &'static Rule, death: &str) -> BTreeSet<usize> {
        let culprits = self.edits.changed.iter().enumerate().filter(|(_, edit)| {
            edit.sort == Sort::Function
                && edit.hosts().any(|name| death.ends_with(&format!(" in {name})")))
        });
        let culprits = BTreeSet::from_iter(culprits.map(|(n, _)| n));
        self.seen().crashes.extend(culprits.iter().map(|&edit| (edit, rule.name)));
        culprits
    }

    pub fn edits_at(&self, hits: &[Probe]) -> BTreeSet<usize> {
        let hits = BTreeSet::from_iter(hits);
        (0..self.watches.len()).filter(|&n| self.probes(n).any(|it| hits.contains(it))).collect()
    }
}
