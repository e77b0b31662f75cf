//! What the cases reach of the whole simulation, whether or not a rule is about it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Share;
use super::gcov::{Point, Reach};
use super::listed::{FILES, Listed};

pub fn includes(point: &Point, function: &str) -> bool {
    FILES.get(point.file).is_some_and(|listed| listed.functions.contains(function))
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
    pub never_entered: Vec<String>,
    /// Functions of these files that this build has and the list lacks.
    pub unlisted: BTreeSet<String>,
}

impl Simulation {
    pub(super) fn of(reach: &Reach) -> Self {
        let ran = reach.points(|at, function| includes(at, function) && reach.ran.contains(at));
        let entered = BTreeSet::from_iter(ran.iter().map(|point| &reach.functions[point]));
        let file_coverage = |name: &'static str| {
            let is_counted = |file: &str| name == "all" || name == file;
            let points = reach.points(|at, function| is_counted(at.file) && includes(at, function));
            let [lines, branches] = Share::of(&points, &reach.ran);
            let listed = FILES.iter().filter(|it| is_counted(it.0)).flat_map(|it| &it.1.functions);
            let reached = listed.clone().filter(|function| entered.contains(function)).count();
            let functions = Share { reached, total: listed.count() };
            FileCoverage { name, functions, lines, branches }
        };
        let listed = FILES.values().flat_map(|it| &it.functions);
        let unlisted = reach.points(|at, name| {
            let is_listed = |it: &Listed| it.functions.contains(name) || it.others.contains(name);
            !name.is_empty() && !FILES.get(at.file).is_none_or(is_listed)
        });
        Self {
            files: FILES.keys().map(String::as_str).chain(["all"]).map(file_coverage).collect(),
            never_entered: listed.filter(|function| !entered.contains(function)).cloned().collect(),
            unlisted: unlisted.iter().map(|point| reach.functions[point].clone()).collect(),
        }
    }
}

#[test]
fn a_function_that_the_list_lacks_is_named() {
    let point = |line| Point { file: "team.c", line, branch: None };
    let functions = [(point(1), "GameLoop_Team".into()), (point(2), "Team_Disband".into())].into();
    let simulation = Simulation::of(&Reach { functions, ran: [1, 2].map(point).into() });
    let all = &simulation.files.last().unwrap().functions;
    assert_eq!((all.reached, all.total, simulation.never_entered.len()), (1, 346, 345));
    assert_eq!(Vec::from_iter(simulation.unlisted), ["Team_Disband"]);
}
