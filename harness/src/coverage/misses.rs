//! The lines that are not wholly reached, and why those of the pin can't be.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::gcov::{Point, Reach};

#[derive(Serialize)]
pub struct Miss {
    /// As in `structure.c:748`.
    pub place: String,
    pub function: String,
    /// False if the line ran, and only some of its branches did not.
    pub whole_line: bool,
    pub branches: usize,
    pub reason: Option<String>,
}

#[derive(Deserialize)]
struct Reasons {
    missed: Vec<Reason>,
}

#[derive(Deserialize)]
struct Reason {
    /// By file. Each is a line, or the first and last of a run.
    lines: BTreeMap<String, Vec<Vec<u32>>>,
    reason: String,
}

/// One for each line with a wanted point that did not run. The reasons go by the pin's line numbers.
pub fn among(mut wanted: Vec<Point>, reach: &Reach, is_pin: bool) -> Result<Vec<Miss>> {
    let Reasons { missed: reasons } = toml::from_str(include_str!("reasons.toml"))?;
    let miss = |points: &[Point]| {
        let Point { file, line, branch } = points[0];
        let within = |run: &Vec<u32>| run.first() <= Some(&line) && Some(&line) <= run.last();
        let covers = |it: &&Reason| it.lines.get(file).is_some_and(|runs| runs.iter().any(within));
        Miss {
            place: format!("{file}:{line}"),
            function: reach.functions[&points[0]].clone(),
            whole_line: branch.is_none(),
            branches: points.iter().filter(|it| it.branch.is_some()).count(),
            reason: reasons.iter().find(covers).filter(|_| is_pin).map(|it| it.reason.clone()),
        }
    };
    wanted.retain(|point| !reach.ran.contains(point));
    Ok(wanted.chunk_by(|a, b| (a.file, a.line) == (b.file, b.line)).map(miss).collect())
}
