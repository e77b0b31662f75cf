//! The language of scripts, and the files that hold scripts and picture numbers.

use dune_core::rules::Rule;
use dune_core::sides::{Engine, outcome};
use dune_engine::{Native, PictureGroup, Pictures, Program, Role};

use super::cases::parse;

const MANUAL: &str = include_str!("../../../docs/reference/scripts.md");

/// Those of the `script` rule, which use every opcode and some words that are none.
fn random_programs() -> Vec<(Role, Program)> {
    let rule = Rule::named("script").unwrap();
    let of_case = |index| {
        let world = serde_json::to_value(rule.case(1, index).world).unwrap();
        Role::ALL.iter().filter_map(move |&role| {
            let lines: Vec<String> =
                serde_json::from_value(world["scripts"][role.name()].clone()).ok()?;
            Some((role, Program::assemble(role, &lines).unwrap()))
        })
    };
    let programs = Vec::from_iter((0..150).flat_map(of_case));
    assert!(programs.len() > 200);
    programs
}

fn assemble(text: &str) -> Result<Program, String> {
    Program::assemble(Role::Units, &Vec::from_iter(text.lines())).map_err(|error| error.to_string())
}

/// A listing assembles to the same words, with the idle instruction added after them.
fn assert_listing_assembles(role: Role, program: &Program) {
    let mut again = Program::assemble(role, &program.listing(role)).unwrap();
    again.words.pop();
    assert_eq!(&again, program);
}

#[test]
fn a_program_survives_its_listing_and_its_emc_file() {
    for (role, program) in random_programs() {
        assert_listing_assembles(role, &program);
        assert_eq!(Program::read_emc(role, &program.to_emc()), Ok(program));
    }
}

#[test]
fn any_word_survives_a_listing() {
    let mut program = assemble("").unwrap();
    for first in (0..=u16::MAX).step_by(7) {
        program.words.extend([first, first.rotate_left(5)]);
    }
    assert_listing_assembles(Role::Units, &program);
}

#[test]
fn statements_become_the_games_words() {
    let program = assemble("on tank: top: var2 = 300 + -1; delay(5); goto top").unwrap();
    let words = [0x2300, 300, 0x44FF, 0x5108, 0x4902, 0x4405, 0x4E10, 0x4C01, 0x8000, 0x8009];
    assert_eq!((&program.words[..], program.entries[9], program.entries[0]), (&words[..], 0, 9));
}

#[test]
fn expressions_and_subroutines_compute_as_in_c() {
    let text = "format = 1\nworld.units = [{ kind = 'tank', at = [5, 5] }]\n\
        actions = [{ do = 'play', ticks = 5 }]\nworld.scripts.units = '''\n\
        minus: result = arg1 - arg2; return\n\
        on tank: gosub minus(50, 8); var2 = result\n\
        show_text(\"\", var2, 2 + 3 * 4 << 1, 20 - 5 - 3 == 12 && !0)'''";
    let outcome = outcome(&mut Engine::default(), &parse(text).unwrap().case()).unwrap();
    assert_eq!(outcome.steps[1].events[0].to_string(), "script text 0, with 42, 28 and 1");
}

#[test]
fn a_slip_in_a_program_is_named() {
    let deep = format!("var1 = {}1", "(".repeat(10_000));
    let long = "word 1\n".repeat(Program::MOST_WORDS);
    for (text, expected) in [
        ("on tnak:", "line 1 of the program: `tnak` can't follow `on`"),
        ("on tank:\non tank:", "line 2 of the program: `tank` already has a script"),
        ("a: a:", "the label `a` is used twice"),
        ("fire", "A call needs brackets"),
        ("delay()", "`delay` takes 1 in its brackets, and is given 0"),
        ("set_order(order.hnt)", "The choices after the dot are: attack,"),
        ("var1 = 65536", "a number from -32768 to 65535"),
        ("aim(tile(64, 0))", "is not a tile"),
        ("text \"open", "no closing"),
        ("var1 = é", "found `é`"),
        (&deep, "nests more than 64 deep"),
        (&long, "at most 32767 words"),
    ] {
        let error = assemble(text).unwrap_err();
        assert!(error.contains(expected), "{expected} is not in: {error}");
    }
}

/// Every shorter start of a file, and the file with each byte made 0 and 255.
fn damaged(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let with = move |at: usize, byte| [&file[..at], &[byte], &file[at + 1..]].concat();
    (0..file.len()).flat_map(move |at| [file[..at].to_vec(), with(at, 0), with(at, 255)])
}

#[test]
fn a_damaged_emc_file_is_an_error_or_a_program_that_can_be_listed() {
    let file = assemble("on tank: show_text(\"Hello\", 1, 2, 300)").unwrap().to_emc();
    let mut errors = String::new();
    for bytes in damaged(&file) {
        match Program::read_emc(Role::Units, &bytes) {
            Ok(program) => {
                let again = Program::assemble(Role::Units, &program.listing(Role::Units)).unwrap();
                assert!(again.words.starts_with(&program.words));
            }
            Err(error) => errors += &format!("{error}\n"),
        }
    }
    for expected in [
        "it is no EMC file",
        "its `ORDR` chunk is missing or empty",
        "its `DATA` chunk is missing or empty",
    ] {
        assert!(errors.contains(expected), "{expected} is not in: {errors}");
    }
}

#[test]
fn an_icon_map_gives_back_its_numbers_and_a_damaged_one_an_error() {
    let pictures = Pictures::new(&[(PictureGroup::SandCraters, vec![70, 9])].into());
    let file = pictures.to_icon_map();
    let read = Pictures::read(&file).unwrap();
    assert_eq!(read[&PictureGroup::SandCraters][..3], [70, 9, 10]);
    assert_eq!(Pictures::new(&read).to_icon_map(), file);

    let errors = damaged(&file).take(300).filter_map(|bytes| Pictures::read(&bytes).err());
    let errors = String::from_iter(errors.map(|error| format!("{error}\n")));
    for expected in ["within its list of groups", "outside its pictures", "holds none above 511"] {
        assert!(errors.contains(expected), "{expected} is not in: {errors}");
    }
}

#[test]
fn the_manual_has_each_native_with_its_number_of_arguments() {
    for native in Native::ALL {
        let described = MANUAL.lines().filter(|line| line.starts_with("| `")).find_map(|row| {
            row.split('|').nth(1)?.split_once(&format!("`{native}("))?.1.split(')').next()
        });
        let count = described.map(|list| list.split_terminator(',').count());
        assert_eq!(count, Some(native.arity()), "{native}");
    }
}

#[test]
fn the_manuals_case_runs() {
    let text = MANUAL.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let case = parse(text).unwrap().case();
    let told =
        crate::report::Narrator::story(&case, &outcome(&mut Engine::default(), &case).unwrap());
    let shown = MANUAL.split("```text\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert!(shown.lines().all(|line| told.contains(line)), "{told}");
}
