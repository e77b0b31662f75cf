//! Small models of games that can't be run here. They share nothing with the Dune II engine, and
//! what they answer is never evidence from the game itself.

mod cnc;
mod starbound;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::input::values::read_value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// Where Command & Conquer lets a structure stand, after its published source.
    CncPlacement,
    /// The dungeons of a Starbound planet, after the Starbounder wiki's page on them.
    StarboundDungeons,
}

impl Model {
    /// The outcome of a case, or what is wrong with the case.
    pub fn run(self, case: &Value) -> Result<Value> {
        match self {
            Self::CncPlacement => through_json(case, cnc::judge_site),
            Self::StarboundDungeons => through_json(case, starbound::generate),
        }
    }
}

/// A site's case with its defaults written out, for drawing it.
pub fn complete_cnc_case(case: &Value) -> Result<Value> {
    through_json(case, Ok::<cnc::Case, _>)
}

fn through_json<C: DeserializeOwned, O: Serialize>(
    case: &Value,
    answer: impl FnOnce(C) -> Result<O>,
) -> Result<Value> {
    anyhow::ensure!(case.is_object(), "a case must be a table of fields");
    Ok(serde_json::to_value(answer(read_value(case).map_err(|(_, why)| anyhow::anyhow!(why))?)?)?)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_completed_case_names_its_defaults_and_has_the_same_outcome() {
        let case = json!({"things": [{"kind": "flag", "at": [29, 29]}]});
        let complete = complete_cnc_case(&case).unwrap();
        assert_eq!(complete["things"][0]["owner"], "own");
        let run = |case| Model::CncPlacement.run(case).unwrap();
        assert_eq!(run(&complete), run(&case));
    }

    #[test]
    fn a_case_is_a_table_of_known_fields() {
        for model in [Model::CncPlacement, Model::StarboundDungeons] {
            let error = |case| model.run(&case).unwrap_err().to_string();
            assert!(error(json!({"colour": 1})).contains("unknown field `colour`"));
            assert!(error(json!([])).contains("must be a table"));
        }
    }
}
