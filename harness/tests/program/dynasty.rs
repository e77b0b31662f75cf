//! Dune Dynasty as a side. The live tests need `DYNASTY_DIR` as well as `OPENDUNE_DIR`.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::{env, fs};

use crate::sandbox::{Ran, Sandbox};

const REPAIR: &str = r#"
format = 2
world.houses = [{ name = "atreides", credits = 100 }]
world.structures = [{ kind = "windtrap", at = [9, 9], hitpoints = 50 }]
actions = [{ do = "repair", structure = 0 }, { do = "advance", ticks = 1, phases = ["structures"] }]
"#;

/// With the two checkouts at `dynasty` and `opendune`.
fn with_checkouts() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, variable) in [("dynasty", "DYNASTY_DIR"), ("opendune", "OPENDUNE_DIR")] {
        let checkout = fs::canonicalize(env::var_os(variable).expect(variable)).unwrap();
        std::os::unix::fs::symlink(checkout, sandbox.path(name)).unwrap();
    }
    sandbox
}

fn is_one_line(ran: &Ran) -> bool {
    ran.text.trim().lines().count() == 1
}

#[test]
fn a_checkout_that_cannot_be_used_gets_one_line_with_the_cause() {
    let sandbox = Sandbox::new();
    let says = |line, cause| assert!(is_one_line(sandbox.run(line).expect(2, cause)), "{line}");
    sandbox.write("game/src/opendune.h", "").write("game/src/enhancement.h", "");
    says("diff game game", "it has no dist/dunedynasty");
    says("diff game gone", "not built yet");
    sandbox.write("elsewhere", "#!/bin/sh");
    says("diff game game --executable elsewhere --executable elsewhere", "no 64-bit ELF");
    says("diff game game --executable a --executable b --executable c", "needs a checkout");
    sandbox.write("game/build/dist/dunedynasty", fs::read("/bin/sh").unwrap());
    says("diff game game --mode original", "Dune Dynasty has no original mode");
    says("diff game game --switch brutal_ai=on", "no such switch");
    says("diff game game --switch raise_unit_cap=on", "more objects than");
    sandbox.write("old/src/opendune.h", "").write("old/bin/opendune", "");
    says("diff old old --switch brutal_ai=on", "needs a checkout of Dune Dynasty");
    says("diff old game --strict", "two builds of one game");
}

#[test]
#[ignore = "needs Dune Dynasty"]
fn a_switch_changes_the_answer_of_dynasty_and_the_result_names_it() {
    let sandbox = with_checkouts();
    sandbox.write("repair.toml", REPAIR);
    let run = |flags| sandbox.run_live(&format!("run repair.toml --opendune dynasty {flags}"));
    run("").expect(0, "credits 100 → 97").expect(0, "Answered by live Dune Dynasty");
    run("--old opendune").expect(0, "agree on what they share");
    let switch = "--switch repair_cost_formula=REPAIR_COST_v100";
    run(switch).expect(0, "credits 100 → 86").expect(0, "repair_cost_formula=REPAIR_COST_v100");
    sandbox
        .run_live(&format!("run repair.toml --old opendune --opendune dynasty {switch}"))
        .expect(1, "house.atreides.credits");
    sandbox.run_live("verify --opendune dynasty").expect(2, "needs OpenDUNE");
}

#[test]
#[ignore = "needs Dune Dynasty"]
fn dynasty_agrees_with_itself_and_says_what_it_lacks() {
    let json = with_checkouts()
        .run_live("diff dynasty dynasty fire palace --cases 200 --format json")
        .json();
    assert_eq!(json["passed"], true);
    assert_eq!(json["oracle"]["family"], "dynasty");
    assert_eq!(json["lacking"]["modes"][0], "original");
    assert!(json["lacking"]["actions_left_out"].as_u64() > Some(0));
}

#[test]
#[ignore = "needs Dune Dynasty 1.6.4"]
fn the_catalogue_has_all_that_dynasty_differs_in() {
    let sandbox = with_checkouts();
    sandbox.write("known.toml", include_str!("../../../vendor/dynasty.expected.toml"));
    sandbox.run_live("diff opendune dynasty --expected known.toml").expect(0, "No new difference");
    sandbox.run_live("diff dynasty opendune terrain --seed 1").expect(1, "Map_CreateLandscape");
}
