//! What users' stored files depend on, and so can never change.

use std::path::Path;

use dune_core::cases::{Case, State, field};
use dune_core::sides::{Engine, outcome};
use dune_engine::clock::Phase;
use dune_engine::observe::Part;

use crate::input::case_file::read_case;
use crate::input::typed::TypedFile;
use crate::report::Narrator;

fn case(text: &str) -> Case {
    read_case(
        &TypedFile::new(Path::new("a.toml"), format!("format = 1\n{text}").into()).unwrap(),
        None,
    )
    .unwrap()
    .case()
}

#[test]
fn the_fields_of_version_1_keep_their_names_and_numbers() {
    let of_part = |part: &Part| {
        let first = part.descriptions().iter().take_while(|field| field.since == 1);
        let names = Vec::from_iter(first.map(|field| field.name));
        (!names.is_empty()).then(|| format!("{part}: {}\n", names.join(" ")))
    };
    assert_eq!(
        String::from_iter(Part::ALL.iter().filter_map(of_part)),
        include_str!("fields-1.txt")
    );
}

#[test]
fn an_advance_of_format_1_is_given_its_three_phases() {
    for phases in ["", ", phases = []"] {
        let case = case(&format!("actions = [{{ do = 'advance', ticks = 1{phases} }}]"));
        assert_eq!(case.actions[0].phases(), [Phase::Units, Phase::Structures, Phase::Houses]);
    }
}

#[test]
fn a_signed_field_reads_as_signed_and_keeps_its_exported_number() {
    let case = case(
        "world.units = [{ kind = 'tank', at = [5, 5], fields = { turn_rate = -4 } }]\n\
         actions = [{ do = 'die', unit = 0 }]",
    );
    let outcome = outcome(&mut Engine::default(), &case).unwrap();
    assert!(Narrator::story(&case, &outcome).contains("score 0 → -3"));
    let state = State::after(&outcome.steps);
    assert_eq!(
        [state.get(field!(Game, score), 0), state.get(field!(Unit, turn_rate), 22)],
        [65_533, -4]
    );
}
