//! What the cases reach of the whole simulation, whether or not a rule is about it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Share;
use super::gcov::{Point, Reach};

#[derive(Deserialize)]
struct Listed {
    functions: BTreeSet<String>,
    #[serde(default)]
    others: BTreeSet<String>,
}

static FILES: LazyLock<BTreeMap<String, Listed>> =
    LazyLock::new(|| toml::from_str(include_str!("simulation.toml")).expect("the list is ours"));

pub(super) fn includes(point: &Point, function: &str) -> bool {
    FILES
        .get(&format!("{}.c", point.file))
        .is_some_and(|listed| listed.functions.contains(function))
}

#[derive(Serialize)]
pub struct FileCoverage {
    pub name: &'static str,
    pub functions: Share,
    pub lines: Share,
    pub branches: Share,
}

#[derive(Serialize)]
pub struct Simulation {
    /// The last is their sum, `all`.
    pub files: Vec<FileCoverage>,
    /// Listed functions that no case entered, or that this build lacks.
    pub never_entered: Vec<&'static str>,
    /// Functions of these files that this build has and the list lacks.
    pub unlisted: BTreeSet<String>,
}

impl Simulation {
    pub(super) fn of(reach: &Reach) -> Self {
        let points = Vec::from_iter(
            reach.0.iter().filter(|(point, (function, _))| includes(point, function)),
        );
        let entered = BTreeSet::from_iter(
            points.iter().filter(|(_, (_, ran))| *ran).map(|(_, (function, _))| function),
        );
        let figures = |name: &'static str| {
            let is_counted = |file: &str| name == "all" || name.strip_suffix(".c") == Some(file);
            let share = |of_branches: bool| {
                Share::of(
                    points
                        .iter()
                        .filter(|(point, _)| {
                            is_counted(point.file) && point.branch.is_some() == of_branches
                        })
                        .map(|(_, (_, ran))| *ran),
                )
            };
            let listed = FILES
                .iter()
                .filter(|(file, _)| is_counted(file.trim_end_matches(".c")))
                .flat_map(|(_, listed)| &listed.functions);
            FileCoverage {
                name,
                functions: Share::of(listed.map(|function| entered.contains(function))),
                lines: share(false),
                branches: share(true),
            }
        };
        let is_unlisted = |point: &Point, function: &str| {
            FILES
                .get(&format!("{}.c", point.file))
                .is_some_and(|it| !it.functions.contains(function) && !it.others.contains(function))
        };
        Self {
            files: FILES.keys().map(String::as_str).chain(["all"]).map(figures).collect(),
            never_entered: FILES
                .values()
                .flat_map(|listed| &listed.functions)
                .filter(|function| !entered.contains(function))
                .map(String::as_str)
                .collect(),
            unlisted: reach
                .0
                .iter()
                .filter(|(point, (function, _))| {
                    !function.is_empty() && is_unlisted(point, function)
                })
                .map(|(_, (function, _))| function.clone())
                .collect(),
        }
    }
}

#[test]
fn a_function_that_the_list_lacks_is_named() {
    let point = |line, function: &str| {
        (Point { file: "team", line, branch: None }, (function.to_owned(), true))
    };
    let simulation =
        Simulation::of(&Reach([point(1, "GameLoop_Team"), point(2, "Team_Disband")].into()));
    let all = simulation.files.last().unwrap();
    assert_eq!(
        (all.functions.reached, all.functions.total, simulation.never_entered.len()),
        (1, 314, 313)
    );
    assert_eq!(Vec::from_iter(simulation.unlisted), ["Team_Disband"]);
}
