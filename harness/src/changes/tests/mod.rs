//! The parts of `diff` that need no OpenDUNE, on a small C program of our own.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod traced;

use std::collections::BTreeSet;
use std::sync::Arc;

use dune_core::rules::Rule;

use super::disassembly::Disassembly;
use super::source::split;
use super::*;
use crate::causes::tests::expected;

const PROGRAM: &str = r#"
#include <stdio.h>
#define PRICE \
    7
typedef enum Size { SMALL, LARGE } Size;
extern int elsewhere(int);
static const int rates[2] = {3, 5};
int (*hooks[1])(int) = {0};
int total;

static int pay(int load) { return load * PRICE; /* a "brace": } */ }

int refine(int load, Size size)
{
    total += pay(load);
    puts("} // no comment");



    if (size == LARGE) total = rates[load & 1] + 900;
    return total;
}

#ifdef OTHER_SYSTEM
int idle(int a, int b) {
#else
int idle(int a) {
#endif
    return a + 12345;
}

int main(int count, char **words) { (void)words; return refine(count, SMALL); }
"#;

fn edits_of(changed: &str) -> Edits {
    Edits::of_items(
        Default::default(),
        split("src/unit.c", PROGRAM),
        &split("src/unit.c", changed),
        &[],
    )
}

fn names(edits: &Edits) -> Vec<&str> {
    edits.changed.iter().map(|edit| edit.name.as_str()).collect()
}

#[test]
fn a_file_is_split_into_what_makes_code() {
    let items = split("src/unit.c", PROGRAM);
    let of_sort =
        |sort| Vec::from_iter(items.iter().filter(|it| it.sort == sort).map(|it| it.name.as_str()));
    assert_eq!(of_sort(Sort::Function), ["pay", "refine", "idle", "main"]);
    assert_eq!(of_sort(Sort::Table), ["rates", "hooks", "total"]);
    assert_eq!(of_sort(Sort::Definition), ["PRICE", "Size", "the conditions in unit.c"]);
}

#[test]
fn no_piece_of_a_file_makes_the_splitter_panic() {
    let cuts = (0..PROGRAM.len()).flat_map(|at| [&PROGRAM[..at], &PROGRAM[at..]]);
    assert!(
        cuts.chain(["é\"é", "};", "/*", "'", "#"])
            .map(|text| split("a.c", text).len())
            .sum::<usize>()
            > 1000
    );
}

#[test]
fn comments_white_space_and_a_rename_are_no_change() {
    let restyled = PROGRAM.replace("total += pay", "total+=\t/* more */pay").replace('\n', "\r\n");
    assert_eq!(names(&edits_of(&restyled)), [""; 0]);
    let renamed = edits_of(&PROGRAM.replace("refine", "empty"));
    assert_eq!(
        (names(&renamed).len(), &renamed.renamed[..]),
        (0, &[["refine", "empty"].map(str::to_owned)][..])
    );
    for (old, new) in [("load", "cargo"), ("LARGE", "HUGE")] {
        assert_eq!(names(&edits_of(&PROGRAM.replace(old, new))), [""; 0]);
    }
    assert_eq!(names(&edits_of(&PROGRAM.replace("rates[load", "rates[size"))), ["refine"]);
    assert_eq!(names(&edits_of(&PROGRAM.replace("no comment", "no  comment"))), ["refine"]);
}

#[test]
fn a_function_that_is_called_through_a_macro_has_the_macros_users() {
    let program = PROGRAM.replace("+= pay(load)", "+= PAY") + "#define PAY pay(load)\n";
    let [old, new] = ["load * PRICE", "load + PRICE"]
        .map(|body| split("src/unit.c", &program.replace("load * PRICE", body)));
    assert!(
        Edits::of_items(Default::default(), old, &new, &[]).changed[0]
            .hosts()
            .any(|it| it == "refine")
    );
}

#[test]
fn an_edit_has_its_lines_its_places_and_its_users() {
    let edits = edits_of(
        &PROGRAM
            .replace("total += pay", "total -= pay")
            .replace("900", "901")
            .replace("{3, 5}", "{3, 6}")
            .replace("    7", "    8"),
    );
    assert_eq!(names(&edits), ["PRICE", "rates", "refine"]);
    let [price, rates, refine] = &edits.changed[..] else { panic!() };
    assert_eq!(
        (&refine.lines, refine.hunks(), refine.can_touch_state),
        (&BTreeSet::from([15, 20]), 2, true)
    );
    assert_eq!(Vec::from_iter(price.hosts()), ["pay", "refine", "main"]);
    assert_eq!(Vec::from_iter(rates.hosts()), ["refine"]);
}

fn rule(name: &str) -> &'static Rule {
    Rule::named(name).unwrap()
}

fn blind_reach(edits: Edits) -> Arc<Reach> {
    Reach::of_code(edits, Disassembly::default(), &Disassembly::default()).into()
}

#[test]
fn only_a_devices_code_that_keeps_to_itself_is_taken_to_leave_the_state_alone() {
    let can_touch_state = |file, body: &str| {
        let items = |body| {
            let driver = format!("static int level; void mix(void) {{ {body} }}");
            split("src/unit.c", PROGRAM).into_iter().chain(split(file, &driver)).collect::<Vec<_>>()
        };
        Edits::of_items(Default::default(), items("level = 1;"), &items(body), &[]).changed[0]
            .can_touch_state
    };
    assert!(!can_touch_state("src/audio/mixer.c", "level = 2;"));
    assert!(can_touch_state("src/audio/mixer.c", "total = 2;"));
    assert!(can_touch_state("src/gui/viewport.c", "level = 2;"));
}

/// For a run in which each pair of texts was replaced in the program, and nothing of that ran.
pub fn focus_on(replaced: &[[&str; 2]], entries: &str, is_strict: bool) -> Focus {
    let changed =
        replaced.iter().fold(PROGRAM.to_owned(), |text, [old, new]| text.replace(old, new));
    Focus::new(
        blind_reach(edits_of(&changed)),
        expected(entries).unwrap().into(),
        Default::default(),
        None,
        is_strict,
    )
}
