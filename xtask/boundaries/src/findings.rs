//! Which cases have brought which comparison to which edge.

use std::collections::{BTreeSet, HashMap};

use dune_core::rules::Recipe;

use crate::comparisons::{RELATIONS, Site};

/// At an edge a wrong result may still have no effect, so several unrelated cases are kept for each.
const CASES_FOR_AN_EDGE: usize = 5;

#[derive(Default)]
struct Edge {
    /// How many fresh cases of each rule met it.
    fresh_hits: Vec<(usize, u32)>,
    /// The cheapest cases, each with its cost and its rule.
    cases: Vec<(u64, usize, Recipe)>,
}

#[derive(Default)]
struct Comparison {
    edges: [Edge; RELATIONS],
    least_gaps: Option<[u16; 2]>,
}

#[derive(Default)]
pub struct Findings(HashMap<usize, Comparison>);

impl Findings {
    /// Says whether the case is worth varying: it is one of the first at an edge, or came nearer to one than any.
    pub fn add(
        &mut self,
        rule: usize,
        recipe: &Recipe,
        sites: &[(usize, Site)],
        cost: u64,
    ) -> bool {
        let mut is_promising = false;
        for (place, site) in sites {
            let known = self.0.entry(*place).or_default();
            let gaps = known.least_gaps.get_or_insert(site.gaps);
            for (least, gap) in gaps.iter_mut().zip(site.gaps) {
                is_promising |= gap < *least;
                *least = gap.min(*least);
            }
            let edges =
                known.edges.iter_mut().enumerate().filter(|it| site.relations >> it.0 & 1 == 1);
            edges.for_each(|(_, edge)| is_promising |= edge.add(rule, recipe, cost));
        }
        is_promising
    }

    /// For each edge that has been met, whether a fresh case did.
    pub fn edges(&self) -> impl Iterator<Item = bool> {
        let met = self.0.values().flat_map(|it| &it.edges).filter(|it| !it.cases.is_empty());
        met.map(|it| !it.fresh_hits.is_empty())
    }

    /// The cases for the edges that a default run meets fewer than `rare` times. `runs` is how many such runs each rule has had.
    pub fn rare_cases(&self, rare: f64, runs: &[f64]) -> BTreeSet<(usize, &Recipe)> {
        let is_rare = |edge: &&Edge| {
            edge.fresh_hits
                .iter()
                .map(|&(rule, hits)| f64::from(hits) / runs[rule].max(1.0))
                .sum::<f64>()
                < rare
        };
        let edges = self.0.values().flat_map(|it| &it.edges).filter(is_rare);
        edges.flat_map(|it| &it.cases).map(|(_, rule, recipe)| (*rule, recipe)).collect()
    }
}

impl Edge {
    fn add(&mut self, rule: usize, recipe: &Recipe, cost: u64) -> bool {
        if recipe.changes.is_empty() {
            match self.fresh_hits.iter_mut().find(|it| it.0 == rule) {
                Some((_, hits)) => *hits += 1,
                None => self.fresh_hits.push((rule, 1)),
            }
        }
        let has_room = self.cases.len() < CASES_FOR_AN_EDGE;
        let is_cheaper = self.cases.last().is_some_and(|it| 2 * cost < it.0);
        let is_wanted =
            (has_room || is_cheaper) && self.cases.iter().all(|it| it.2.number != recipe.number);
        if is_wanted {
            self.cases
                .insert(self.cases.partition_point(|it| it.0 < cost), (cost, rule, recipe.clone()));
            self.cases.truncate(CASES_FOR_AN_EDGE);
        }
        is_wanted && has_room
    }
}
