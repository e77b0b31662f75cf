//! What `fuzz` learns as it goes: which cases did something new, and how far it has got.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::cases::Case;
use crate::rules::{Batch, Discovery, Experience, FeatureSet, Rule, Source, Touched};

/// The first cases of a run are new only because they are first, so a rule keeps its latest finds.
const MOST_FINDS: usize = 100;
/// How many of a rule's cases one batch is given to vary.
const PARENTS: usize = 12;
/// A rule with fewer cases than this in a default run plays whole missions, which are too long to vary.
const FEWEST_CASES_TO_VARY: u64 = 200;

#[derive(Default)]
struct OfRule {
    seen: FeatureSet,
    /// Given at the start, and replayed first.
    given: Vec<Case>,
    finds: Vec<Case>,
}

pub struct Learning {
    /// Otherwise it only counts.
    varies: bool,
    rules: BTreeMap<&'static str, OfRule>,
    touched: Touched,
    started: Instant,
    latest_find: Option<(Duration, &'static str)>,
}

/// How far a search got.
pub struct Reach {
    pub features: u32,
    pub time: Duration,
    /// When a case last did something new, and its rule.
    pub latest_find: Option<(Duration, &'static str)>,
    pub touched: Touched,
}

impl Learning {
    pub fn new(varies: bool) -> Self {
        let (rules, touched, latest_find) = Default::default();
        Self { varies, rules, touched, started: Instant::now(), latest_find }
    }

    pub fn give(&mut self, rule: &'static Rule, case: Case) {
        self.rules.entry(rule.name).or_default().given.push(case);
    }

    /// This run's, each with its rule.
    pub fn finds(&self) -> impl Iterator<Item = (&str, &Case)> {
        self.rules.iter().flat_map(|(&rule, it)| it.finds.iter().map(move |case| (rule, case)))
    }

    /// The batch that replays what a rule was given.
    pub fn replay_of(&self, rule: &'static Rule) -> Batch {
        let given = self.rules.get(rule.name).map_or(0, |it| it.given.len());
        Batch::new(rule, Source::Kept, given as u64)
    }

    pub fn reach(&self) -> Reach {
        let features = self.rules.values().map(|it| it.seen.count()).sum();
        let (latest_find, touched) = (self.latest_find, self.touched.clone());
        Reach { features, time: self.started.elapsed(), latest_find, touched }
    }

    pub(super) fn instruct(&mut self, batch: &mut Batch) {
        let known = self.rules.entry(batch.rule.name).or_default();
        let count = known.given.len() + known.finds.len();
        // Until then fresh cases find more, and are quicker to make.
        let has_had_a_run = batch.first >= batch.rule.full_run;
        let kept = if batch.source == Source::Kept {
            let part = batch.first as usize..batch.end as usize;
            (batch.first, batch.end) = (0, part.len() as u64);
            known.given[part].to_vec()
        } else if self.varies
            && batch.rule.full_run >= FEWEST_CASES_TO_VARY
            && count > 0
            && has_had_a_run
        {
            let any =
                |_| known.given.iter().chain(&known.finds).nth(fastrand::usize(..count)).cloned();
            (0..PARENTS).filter_map(any).collect()
        } else {
            Vec::new()
        };
        batch.experience = Some(Experience { seen: known.seen.clone(), kept });
    }

    pub(super) fn absorb(&mut self, batch: &Batch, discoveries: Vec<Discovery>, touched: &Touched) {
        let known = self.rules.entry(batch.rule.name).or_default();
        let may_keep = self.varies
            && batch.source != Source::Kept
            && batch.rule.full_run >= FEWEST_CASES_TO_VARY;
        self.touched.add(touched);
        for Discovery { index, features } in discoveries {
            // Another job may have met them in the meantime.
            if features.into_iter().fold(false, |any, it| known.seen.insert(it) | any) {
                self.latest_find = Some((self.started.elapsed(), batch.rule.name));
                known.finds.extend(may_keep.then(|| batch.case(index)));
            }
        }
        known.finds.drain(..known.finds.len().saturating_sub(MOST_FINDS));
    }
}
