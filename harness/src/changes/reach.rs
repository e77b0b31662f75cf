//! Whether the cases ran what changed. Breakpoints in the new build show it, so any build will do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use dune_engine::{Action, Setup};
use serde::Serialize;

use super::disassembly::Disassembly;
use super::edits::{Edit, Edits};
use super::source::Sort;
use crate::model::{Case, Step};
use crate::rules::{Batch, BatchDigests, Rule};
use crate::sides::{Answer, GameRequest, Remote, Request, Side};

/// What is watched for an edit, from the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// The instructions of its changed lines, in a build with debugging information.
    Lines,
    /// The instructions that the old executable lacks.
    Instructions,
    /// Its start, as it compiles to the same instructions.
    Entry,
    /// The starts of the functions that use it.
    Users,
    /// The executable has no code for it.
    None,
}

pub struct Reach {
    pub edits: Edits,
    /// For each edit.
    watched: Vec<(Evidence, BTreeSet<u64>)>,
    /// Why nothing can be watched.
    pub obstacle: Option<String>,
    /// For each address that ran, the rules whose cases ran it.
    hits: Mutex<BTreeMap<u64, BTreeSet<&'static str>>>,
}

impl Reach {
    pub fn plan(edits: Edits, checkouts: [&Path; 2]) -> Self {
        let read = |n: usize| {
            if edits.changed.is_empty() {
                Ok(Disassembly::default())
            } else {
                Disassembly::of(&checkouts[n].join("bin/opendune"))
            }
        };
        match rayon::join(|| read(0), || read(1)) {
            (Ok(old), Ok(new)) => Self::of_code(edits, &old, &new),
            (Err(error), _) | (_, Err(error)) => Self {
                obstacle: Some(format!("{error:#}")),
                ..Self::of_code(edits, &Disassembly::default(), &Disassembly::default())
            },
        }
    }

    pub fn of_code(edits: Edits, old: &Disassembly, new: &Disassembly) -> Self {
        let watched = edits.changed.iter().map(|edit| watch(edit, &edits, old, new)).collect();
        Self { edits, watched, obstacle: None, hits: Mutex::default() }
    }

    fn hits(&self) -> MutexGuard<'_, BTreeMap<u64, BTreeSet<&'static str>>> {
        self.hits.lock().expect("nothing panics under this lock")
    }

    pub fn evidence(&self, edit: usize) -> Evidence {
        self.watched[edit].0
    }

    /// How many of an edit's watched instructions ran, and how many there are.
    pub fn share(&self, edit: usize) -> [usize; 2] {
        let (hits, watched) = (self.hits(), &self.watched[edit].1);
        [watched.iter().filter(|address| hits.contains_key(address)).count(), watched.len()]
    }

    pub fn rules_reaching(&self, edit: usize) -> BTreeSet<&'static str> {
        let hits = self.hits();
        self.watched[edit]
            .1
            .iter()
            .filter_map(|address| hits.get(address))
            .flatten()
            .copied()
            .collect()
    }

    pub fn reaching_rules(&self) -> BTreeSet<&'static str> {
        self.hits().values().flatten().copied().collect()
    }

    /// Whether some edit that has code has not run.
    pub fn awaits_an_edit(&self) -> bool {
        (0..self.watched.len()).any(|edit| matches!(self.share(edit), [0, all] if all > 0))
    }

    pub fn is_blind(&self) -> bool {
        self.watched.iter().all(|(_, addresses)| addresses.is_empty())
    }

    pub fn note(&self, rule: &'static Rule, addresses: &[u64]) {
        let mut hits = self.hits();
        addresses
            .iter()
            .for_each(|&address| _ = hits.entry(address).or_default().insert(rule.name));
    }

    pub fn edits_at(&self, addresses: &[u64]) -> BTreeSet<usize> {
        (0..self.watched.len())
            .filter(|&edit| addresses.iter().any(|address| self.watched[edit].1.contains(address)))
            .collect()
    }
}

fn watch(
    edit: &Edit,
    edits: &Edits,
    old: &Disassembly,
    new: &Disassembly,
) -> (Evidence, BTreeSet<u64>) {
    let own = (edit.sort == Sort::Function).then_some(&edit.name);
    let hosts = || own.into_iter().chain(&edit.users);
    let has_symbol = own.is_some_and(|name| new.entries(name).next().is_some());
    let is_changed_line = |(file, line): &(String, u32)| {
        edit.lines.contains(line) && Path::new(file).ends_with(&edit.file)
    };
    let lines = hosts()
        .flat_map(|host| new.instructions(host))
        .filter(|it| it.place.as_ref().is_some_and(is_changed_line));
    let earlier_name = |name: &String| {
        edits
            .renamed
            .iter()
            .find(|pair| pair[1] == *name)
            .map_or_else(|| name.clone(), |pair| pair[0].clone())
    };
    // A caller that has changed too accounts for its own instructions.
    let is_its_doing = |host: &&String| {
        Some(*host) == own || !has_symbol || edits.changed.iter().all(|other| other.name != **host)
    };
    let instructions = hosts()
        .filter(is_its_doing)
        .filter(|_| edit.sort != Sort::Table)
        .flat_map(|host| new.changed_since(old, host, &earlier_name(host)));
    let ways = [
        (Evidence::Lines, BTreeSet::from_iter(lines.map(|it| it.address))),
        (Evidence::Instructions, instructions.collect()),
        (Evidence::Entry, own.into_iter().flat_map(|name| new.entries(name)).collect()),
        (
            Evidence::Users,
            edit.users
                .iter()
                .filter(|user| own.is_none() || new.entries(user).next().is_some())
                .take(if own.is_some() { 1 } else { usize::MAX })
                .flat_map(|user| new.entries(user))
                .collect(),
        ),
    ];
    ways.into_iter()
        .find(|(_, addresses)| !addresses.is_empty())
        .unwrap_or((Evidence::None, BTreeSet::new()))
}

/// The new build as a side, which notes what each rule's batches reach.
pub struct Probed {
    game: Remote,
    reach: Arc<Reach>,
}

impl Probed {
    pub fn new(game: Remote, reach: &Arc<Reach>) -> Self {
        let addresses =
            reach.watched.iter().flat_map(|(_, addresses)| addresses).copied().collect();
        Self { game: game.greeting_with(GameRequest::SetProbes(addresses)), reach: reach.clone() }
    }

    /// What ran since the last call. A worker that died took its hits with it.
    pub fn take_hits(&mut self) -> Vec<u64> {
        self.game
            .is_running()
            .then(|| self.game.ask(&Request::Game(GameRequest::TakeHits)).ok())
            .flatten()
            .unwrap_or_default()
    }

    /// The edits that a case runs, as far as the build survives it. One that it crashes in counts too.
    pub fn edits_run_by(&mut self, rule: &'static Rule, case: &Case) -> BTreeSet<usize> {
        self.take_hits();
        let death = self.game.outcome(case).err().map(|why| why.to_string());
        let (reach, mut hits) = (self.reach.clone(), self.take_hits());
        if let Some(death) = death {
            _ = self.game.outcome(&case.cut_at(case.actions.len().saturating_sub(1), None));
            hits = self.take_hits();
            let culprits = reach.edits.changed.iter().zip(&reach.watched).filter(|(edit, _)| {
                let mut hosts = [&edit.name]
                    .into_iter()
                    .chain(edit.users.iter().filter(|_| edit.sort == Sort::Function));
                hosts.any(|name| death.ends_with(&format!(" in {name})")))
            });
            hits.extend(culprits.filter_map(|(_, (_, addresses))| addresses.first()));
        }
        reach.note(rule, &hits);
        reach.edits_at(&hits)
    }
}

impl Side for Probed {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.game.set_up(world)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        self.game.act(action)
    }

    fn act_by_frames(&mut self, action: &Action) -> Answer<Step> {
        self.game.act_by_frames(action)
    }

    fn is_remote(&self) -> bool {
        true
    }

    fn digest_in_worker(&mut self, batch: &Batch) -> Option<Answer<BatchDigests>> {
        // What ran since the last batch was of that one's rule, and is noted already.
        self.take_hits();
        let digests = self.game.digest_in_worker(batch);
        let hits = self.take_hits();
        self.reach.note(batch.rule, &hits);
        digests
    }
}
