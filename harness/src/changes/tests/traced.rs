//! Edits a toy program, runs both builds, and checks which lines are taken to have run.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use super::rule;
use crate::changes::disassembly::Disassembly;
use crate::changes::source::split;
use crate::changes::{Doubt, Edits, Finding, Reach, Version};

/// `rare` is never set, and `often` always is.
const GAME: &str = r#"
#define BONUS 31
#define FINE 41
#define REFUND refund()
#define APART __attribute__((noipa))
volatile int rare, often = 1, credits, waiting;
const char *volatile message;
int rates[2] = {3, 5};
APART void tell(int what) { credits = what; }

static void pay(void)
{
    credits += 11;
    if (rare) tell(12);
}

int refund(void) { return credits * 13; }

APART void click(void)
{
    pay();
    credits += BONUS;
    if (rare) {
        tell(FINE);
        message = "no room";
        waiting++;
    }
    tell(REFUND);
    waiting--;
    tell(rates[often]);
}

APART void search(void)
{
    for (int n = 0; n < often + 2; n++) {
        tell(n + 21);
        if (rare) continue;
        tell(n + 22);
    }
}

APART int choose(int price, int is_rare)
{
    if (is_rare) price = 51;
    return price;
}

int main(void) { click(); search(); tell(choose(often, rare)); return 0; }
"#;

const BUILDS: [&[&str]; 3] = [&["-O2"], &["-O2", "-g"], &["-O0", "-g"]];

/// The program's code, and the addresses that ran.
fn trace(text: &str, flags: &[&str]) -> (Disassembly, Vec<u64>) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/game.c"), text).unwrap();
    fs::write(folder.path().join("tracer.c"), include_str!("tracer.c")).unwrap();
    let mut compiler = Command::new("cc");
    compiler.current_dir(&folder).args(["-fPIE", "-pie", "src/game.c", "tracer.c"]).args(flags);
    assert!(compiler.status().unwrap().success());
    let program = folder.path().join("a.out");
    let printed = String::from_utf8(Command::new(&program).output().unwrap().stdout).unwrap();
    (Disassembly::of(&program).unwrap(), printed.lines().map(|it| it.parse().unwrap()).collect())
}

fn reach_after(replaced: &[[&str; 2]], flags: &[&str]) -> Reach {
    let changed = replaced.iter().fold(GAME.to_owned(), |text, [old, new]| text.replace(old, new));
    let edits = Edits::of_items(
        Default::default(),
        split("src/game.c", GAME),
        &split("src/game.c", &changed),
        &[],
    );
    let ((old, old_hits), (new, new_hits)) = (trace(GAME, flags), trace(&changed, flags));
    let reach = Reach::of_code(edits, old, &new);
    for (version, hits) in [(Version::Old, old_hits), (Version::New, new_hits)] {
        reach.note(rule("refine"), &Vec::from_iter(hits.into_iter().map(|at| (version, at))));
    }
    reach
}

fn finding(replaced: &[[&str; 2]], flags: &[&str]) -> Finding {
    let reach = reach_after(replaced, flags);
    assert_eq!((reach.edits.changed.len(), &reach.unexplained[..]), (1, &[][..]), "{replaced:?}");
    reach.finding(0, &BTreeSet::new())
}

fn line_of(text: &str) -> u32 {
    GAME.lines().position(|line| line.contains(text)).unwrap() as u32 + 1
}

#[test]
fn an_edit_that_ran_is_shown_to_have() {
    for edit in [
        ["waiting--;", ""],
        ["waiting--;", "waiting--; credits ^= 5;"],
        ["BONUS 31", "BONUS 32"],
        ["+= 11", "+= 14"],
        ["* 13", "* 1300"],
    ] {
        for flags in BUILDS {
            let found = finding(&[edit], flags);
            assert!(found.unproven.is_empty() && found.ran > 0, "{edit:?} {flags:?} {found:?}");
        }
    }
}

#[test]
fn an_edit_that_never_ran_is_named_though_its_function_did() {
    for edit in [
        ["waiting++;", ""],
        ["waiting++;", "waiting++; credits = 0;"],
        ["waiting--;", "if (rare) credits = 0; waiting--;"],
        ["FINE 41", "FINE 42"],
        ["tell(12)", "tell(15)"],
        ["no room", "no cash"],
        ["continue", "break"],
        ["if (rare) continue;", ""],
        ["tell(n + 22);", "if (waiting > 9) return; tell(n + 22);"],
        ["price = 51", "price = 52"],
        ["{3, 5}", "{4, 5}"],
    ] {
        for flags in BUILDS {
            let found = finding(&[edit], flags);
            assert_eq!(found.unproven.len(), 1, "{edit:?} {flags:?} {found:?}");
            assert!(found.unproven.first().unwrap().abs_diff(line_of(edit[0])) <= 1);
            let is_data = edit[0] == "{3, 5}";
            assert!(is_data || found.doubt != Some(Doubt::SameCode), "{edit:?} {flags:?}");
        }
    }
}

#[test]
fn an_edit_that_ran_does_not_cover_for_another_in_its_function() {
    for (ran, never_ran) in [
        (["waiting--", "waiting -= 2"], ["waiting++", "waiting += 2"]),
        (["waiting--", "waiting -= 2"], ["no room", "no cash"]),
        (["+= 11", "+= 14"], ["tell(12)", "tell(15)"]),
        (["n + 21", "n + 23"], ["continue", "break"]),
    ] {
        for flags in BUILDS {
            let (found, line) = (finding(&[ran, never_ran], flags), line_of(never_ran[0]));
            assert!(found.unproven.contains(&line), "{never_ran:?} {flags:?} {found:?}");
            assert!(flags[0] != "-O0" || found.unproven.len() == 1, "{never_ran:?} {found:?}");
        }
    }
}

#[test]
fn a_jump_that_was_taken_is_shown_to_have_run_in_unoptimised_code() {
    let found =
        finding(&[["tell(n + 22);", "if (n == 1) continue; tell(n + 22);"]], &["-O0", "-g"]);
    assert!(found.unproven.is_empty(), "{found:?}");
}

#[test]
fn an_inlined_function_has_run_though_its_caller_is_edited_too() {
    let reach = reach_after(&[["* 13", "* 1300"], ["waiting--", "waiting -= 2"]], &["-O2"]);
    assert_eq!(reach.edits.changed[0].name, "refund");
    assert_eq!(reach.finding(0, &BTreeSet::new()).rules, ["refine"].into());
}

#[test]
fn an_edit_that_leaves_no_trace_is_not_shown_to_have_run() {
    assert_eq!(finding(&[["n + 21", "21 + n"]], &["-O2"]).doubt, Some(Doubt::SameCode));
}

#[test]
fn a_difference_shows_that_the_only_edit_ran_but_not_which_of_two() {
    let is_proven = |entries| {
        let reach = reach_after(&[["{3, 5}", entries]], &["-O2"]);
        reach.finding(0, &["refine"].into()).unproven.is_empty()
    };
    assert_eq!([is_proven("{3, 6}"), is_proven("{4, 6}")], [true, false]);
}

#[test]
fn code_that_differs_with_no_edit_in_it_is_named() {
    let (old, new) = (trace(GAME, &["-O2"]).0, trace(GAME, &["-O2", "-Dcontinue=break"]).0);
    assert_eq!(Reach::of_code(Edits::default(), old, &new).unexplained, ["search"]);
    let renamed = reach_after(&[["tell", "announce"], ["price", "cost"]], &["-O2"]);
    assert_eq!((renamed.edits.changed.len(), renamed.unexplained.len()), (0, 0));
}
