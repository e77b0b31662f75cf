//! Untidy files that the game still plays must be read, and damage must show once it is reached.

use dune_engine::{
    Action, Argument, GameData, House, Native, PictureGroup, Pictures, Program, Refusal, Role,
    Scripts, Setup, TeamSetup, Tile, UnitKind, World, pak,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// Two instructions, each of which jumps to itself.
const CODE: [u16; 2] = [0x8000, 0x8001];
const UNIT_TYPES: usize = UnitKind::ALL.len();

fn chunk(name: &[u8; 4], words: &[u16]) -> Vec<u8> {
    let contents = Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    [&name[..], &(contents.len() as u32).to_be_bytes(), &contents].concat()
}

fn entries() -> Vec<u8> {
    chunk(b"ORDR", &[1; UNIT_TYPES])
}

fn code() -> Vec<u8> {
    chunk(b"DATA", &CODE)
}

fn read(role: Role, parts: &[&[u8]]) -> Result<Program, String> {
    let file = [&b"FORM\0\0\0\0EMC2"[..], &parts.concat()].concat();
    Program::read_emc(role, &file).map_err(|error| error.to_string())
}

fn read_units(parts: &[&[u8]]) -> Program {
    read(Role::Units, parts).unwrap()
}

fn world_running(role: Role, program: &Program, mut setup: Setup) -> World {
    let mut programs = [Role::Units, Role::Structures, Role::Teams]
        .map(|role| Program::assemble(role, &[""]).unwrap());
    programs[role as usize] = program.clone();
    let [units, structures, teams] = programs.map(|program| program.to_emc());
    let files = [units, structures, teams, Pictures::default().to_icon_map()];
    setup.data = Some(GameData::read("0".to_owned(), files).unwrap());
    setup.scripts = Scripts::Data("0".to_owned());
    World::new(&setup).unwrap()
}

/// Runs a program for a while in a world with one unit.
fn refusal_for(kind: UnitKind, units: &Program) -> Option<Refusal> {
    let mut setup = Setup::default();
    setup.add_unit(kind, House::Atreides, Tile::new(30, 30));
    world_running(Role::Units, units, setup).apply(&Action::wait(60)).err()
}

fn assert_only_the_tank_is_refused(program: &Program) {
    let relisted = Program::assemble(Role::Units, &program.listing(Role::Units)).unwrap();
    for program in [program, &relisted] {
        assert_eq!(refusal_for(UnitKind::Soldier, program), None);
        assert_eq!(refusal_for(UnitKind::Tank, program), Some(Refusal::ScriptOutOfBounds));
    }
}

#[test]
fn spare_bytes_after_the_last_chunk_are_ignored() {
    for spare in [[0; 12], [0x1A; 12], [0xFF; 12]] {
        assert_eq!(read_units(&[&entries(), &code(), &spare]), read_units(&[&entries(), &code()]));
    }
}

#[test]
fn one_word_of_zeros_between_chunks_is_skipped() {
    assert_eq!(read_units(&[&entries(), &[0; 4], &code()]).words, CODE);
    let error = read(Role::Units, &[&entries(), &[0; 8], &code()]).unwrap_err();
    assert!(error.contains("`DATA` chunk is missing"), "{error}");
}

#[test]
fn a_chunk_that_is_cut_short_gives_what_there_is_and_zeros_if_the_game_clears_its_memory() {
    let longer = chunk(b"DATA", &[CODE[0], CODE[1], 7]);
    let parts = [&entries()[..], &longer[..longer.len() - 2]];
    assert_eq!(read_units(&parts).words, CODE);
    assert_eq!(read(Role::Structures, &parts).unwrap().words, [CODE[0], CODE[1], 0]);
}

#[test]
fn an_entry_outside_the_code_is_refused_only_when_it_is_used() {
    for outside in [CODE.len() as u16, 0xFFFF] {
        let mut starts = [1; UNIT_TYPES];
        starts[UnitKind::Tank as usize] = outside;
        assert_only_the_tank_is_refused(&read_units(&[&chunk(b"ORDR", &starts), &code()]));
    }
}

#[test]
fn a_type_with_no_entry_is_refused_only_when_it_is_used() {
    let before_the_tank = chunk(b"ORDR", &[1; UnitKind::Tank as usize]);
    assert_only_the_tank_is_refused(&read_units(&[&before_the_tank, &code()]));
}

#[test]
fn a_call_can_send_a_team_from_the_first_word_to_an_entry_outside_the_code() {
    let teams = read(Role::Teams, &[&chunk(b"ORDR", &[0, 0xFFFF]), &code()]).unwrap();
    let mut setup = Setup::default();
    setup.teams.push(TeamSetup::new(House::Ordos));
    let mut world = world_running(Role::Teams, &teams, setup);
    let (native, with) = (Native::SetTactic, vec![Argument::Number(1)]);
    world
        .apply(&Action::Call { unit: None, structure: None, team: Some(0), native, with })
        .unwrap();
    let mut changes = Vec::new();
    world.collect_changes(&mut changes);
    let counter = changes.iter().find(|it| it.field.to_string() == "team.0.script_counter");
    assert_eq!(counter.map(|it| it.value), Some(0xFFFF));
}

#[test]
fn entries_that_no_type_can_use_are_dropped() {
    assert_eq!(read_units(&[&chunk(b"ORDR", &[1; 40_000]), &code()]).entries, [1; 256]);
}

#[test]
fn a_text_that_does_not_end_is_left_out() {
    let texts = chunk(b"TEXT", &[4, 6, u16::from_be_bytes(*b"A\0"), u16::from_be_bytes(*b"BC")]);
    assert_eq!(read_units(&[&texts, &entries(), &code()]).texts, [b"A"]);
    assert!(read_units(&[&chunk(b"TEXT", &[0xFFFF]), &entries(), &code()]).texts.is_empty());
}

#[test]
fn of_two_chunks_with_one_name_the_game_prefers_the_one_that_it_comes_to_next() {
    let (first, gap) = (chunk(b"DATA", &[0x8000]), chunk(b"NOTE", &[0]));
    assert_eq!(read_units(&[&first, &entries(), &code()]).words, CODE);
    assert_eq!(read_units(&[&first, &entries(), &gap, &code()]).words, [0x8000]);
}

#[test]
fn a_chunk_that_leads_back_to_itself_is_an_error() {
    let error = read(Role::Units, &[b"NOTE", &(-8_i32).to_be_bytes()]).unwrap_err();
    assert!(error.contains("in a circle"), "{error}");
}

#[test]
fn a_number_that_is_no_picture_matters_only_where_the_game_would_use_it() {
    // The last group is the outpost's, with six frames of four tiles.
    let with_outpost_ending_after = |count: usize| {
        let mut file = Pictures::default().to_icon_map();
        file.truncate(file.len() - 2 * (Pictures::GROUP_SIZE - count));
        Pictures::read(&[&file[..], &[0x1A; 12]].concat())
    };
    let outpost = &with_outpost_ending_after(24).unwrap()[&PictureGroup::Outpost];
    assert_eq!(outpost[..], Pictures::default().group(PictureGroup::Outpost)[..24]);
    assert!(with_outpost_ending_after(23).unwrap_err().to_string().contains("picture 6682"));
}

#[test]
fn a_bad_entry_of_an_archive_spoils_no_other() {
    let places = |offsets: [u8; 3], length| {
        let entries = offsets.map(|offset| [offset, 0, 0, 0, b'A', 0]);
        let listed = pak::list(&[entries.as_flattened(), &[0; 4]].concat(), length).ok()?;
        Some(Vec::from_iter(listed.into_iter().map(|(_, place)| place)))
    };
    assert_eq!(places([22, 30, 40], 35), Some(vec![22..30, 0..0, 0..0]), "cut short");
    assert_eq!(places([30, 22, 25], 35), Some(vec![0..0, 22..25, 25..35]), "out of order");
    assert_eq!(places([22, 30, 40], 25), None, "no file is whole");
}

/// A name, a length or a few stray bytes.
fn any_piece() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        select(&["TEXT", "ORDR", "DATA", "\0\0\0\0"][..]).prop_map(Vec::from),
        (-40..40_i32).prop_map(|length| length.to_be_bytes().to_vec()),
        vec(any::<u8>(), 0..6),
        Just(entries()),
        Just(code()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_chunks_give_an_error_or_a_script_for_every_type(pieces in vec(any_piece(), 0..10)) {
        if let Ok(program) = read(Role::Units, &[&pieces.concat()]) {
            prop_assert!(program.entries.len() >= UNIT_TYPES);
            let again = Program::assemble(Role::Units, &program.listing(Role::Units)).unwrap();
            prop_assert!(again.words.starts_with(&program.words));
        }
    }
}
