//! Odd input and an odd machine get a right answer or a clear message, and never an abort.

use crate::sandbox::{Ran, Sandbox, finish};

fn run(case: &str) -> Ran {
    Sandbox::new().write("a.toml", format!("format = 1\n{case}")).run("run a.toml")
}

const REFUTED: &str =
    "format = 1\n[[statements]]\ntext = 'x'\nactions = [{ do = 'draw-byte' }]\nexpect = 'false'";

#[test]
fn deep_nesting_is_an_error() {
    let key = ["a"; 78].join(".");
    let deep = format!("{}1{}", format!("{{{key}=").repeat(78), "}".repeat(78));
    run(&format!("world.x = {deep}")).expect(2, "a.toml:2: this is nested too deep");
    Sandbox::new()
        .write("a.toml", format!("{REFUTED}\nworld.x = {deep}"))
        .run("claims a.toml")
        .expect(2, "too deep");
}

#[test]
fn lookalike_characters_are_named() {
    run("actions = [{ do = “draw-byte” }]").expect(2, "curly quote here (U+201C)");
    run("actions =\u{a0}[{ do = 'draw-byte' }]").expect(2, "no-break space");
    run("actions = [{ do = 'draw–byte' }]").expect(2, "typographic dash");
    let claim = REFUTED.replace("'false'", "\"\"\"\nmode == ‘original’\"\"\"");
    Sandbox::new().write("a.toml", claim).run("claims a.toml").expect(2, "curly quote");
}

#[test]
fn a_huge_name_is_not_echoed_whole() {
    let name = "x".repeat(1_000_000);
    for case in [
        format!("world.player = '{name}'"),
        format!("world.{name} = 1"),
        format!("rule = '{name}'"),
    ] {
        let ran = run(&format!("{case}\nactions = [{{ do = 'draw-byte' }}]"));
        assert!(ran.expect(2, "a.toml:2").text.len() < 2_000);
    }
}

#[test]
fn claim_files_with_non_latin_names_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox
        .write("танк.toml", REFUTED)
        .write("戦車.toml", REFUTED)
        .run("claims танк.toml 戦車.toml")
        .expect(1, "refuted 2");
    assert_eq!(sandbox.count_visible("dune-verify-out"), 2);
}

#[test]
fn control_and_direction_characters_do_not_reach_the_report() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", REFUTED.replace("'x'", r#""x\u202Ey\u0007\u200F""#))
        .run("claims a.toml --html site");
    for page in ["site/index.html", "site/claims/a.html"].map(|name| sandbox.read(name)) {
        assert!(
            page.contains(r"x\u{202e}y\u{7}") && !page.contains(['\u{202e}', '\u{7}', '\u{200f}'])
        );
    }
}

#[test]
fn verdicts_are_printed_even_if_no_file_can_be_written() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", REFUTED).write("file", "");
    for flag in ["--out", "--html"] {
        let ran = sandbox.run(&format!("claims a.toml {flag} file/inside"));
        assert!(ran.expect(2, "can't write").results.contains("refuted 1"));
        assert_eq!(ran.results.contains("Replay"), flag == "--html");
    }
}

#[test]
fn export_writes_to_standard_output_and_leaves_no_draft() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("export rng --out -");
    assert!(
        ran.expect(0, "Wrote").results.lines().all(|line| line.starts_with('{'))
            && !ran.results.is_empty()
    );
    assert!(!sandbox.path("-").exists());
    sandbox.write("out/rng.jsonl/taken", "").run("export rng --out out").expect(2, "move it");
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_or_closed_standard_error_changes_no_exit_status() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("{REFUTED}\nvary.unread = [1, 2]"));
    for (line, status) in [("run absent.toml", 2), ("claims a.toml", 1), ("no-such-command", 2)] {
        let full = std::fs::File::create("/dev/full").unwrap();
        assert_eq!(finish(sandbox.offline(line).stderr(full)).status, status, "{line}");
        let (_, closed) = std::io::pipe().unwrap();
        assert_eq!(finish(sandbox.offline(line).stderr(closed)).status, status, "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn repainting_the_map_takes_the_memory_of_one_map() {
    let tiles = ["{ at = [0, 0], size = [64, 64], ground = 'sand' }"; 1024].join(",");
    let actions = Vec::from_iter(
        (0..150).map(|seed| format!("{{ do = 'generate-terrain', seed = {seed} }}")),
    );
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.toml",
        format!("format = 1\nworld.tiles = [{tiles}]\nactions = [{}]", actions.join(",")),
    );
    sandbox.run_case_within(24_000, "a.toml").expect(0, "150. generate-terrain");
}

#[test]
fn a_worm_shares_its_preys_tile_and_has_three_meals_in_a_scenario() {
    let worm = "{ kind = 'sandworm', house = 'fremen', at = [30, 30], from_scenario = true }";
    let prey = "{ kind = 'devastator', at = [30, 30] }";
    for (units, eater) in [([worm, prey], 0), ([prey, worm], 1)] {
        let case = format!(
            "world.ground = 'sand'\nworld.units = [{}]\nactions = [{{ do = 'fire', unit = {eater}, target = {{ unit = {} }} }}]",
            units.join(","),
            1 - eater
        );
        run(&case).expect(0, "load 3 → 2").expect(0, "gone");
        run(&case.replace("true", "true, load = 0")).expect(0, "load 0 → 255");
    }
}

#[test]
fn run_says_which_condition_kept_a_unit_from_firing() {
    let fire = |x: u8| format!("{{ do = 'fire', unit = 0, target = {{ tile = [{x}, 30] }} }}");
    let at_will = "{ do = 'fire', unit = 0 }".to_owned();
    let aim = "{ do = 'aim', unit = 0, target = { tile = [32, 30] } }".to_owned();
    let shell =
        "{ do = 'launch', kind = 'shell', from = [5, 5], damage = 1, target = { tile = [9, 9] } }";
    for (actions, reason) in [
        (vec![at_will.clone()], "it has no target"),
        (vec![fire(30)], "its own tile"),
        (vec![fire(35)], "at 5.00 tiles against 4"),
        (vec![fire(33), fire(33)], "it is reloading"),
        (vec![aim, at_will], "still turning"),
        (vec![[shell; 4].join(","), fire(33)], "slots for projectiles"),
    ] {
        let case = format!(
            "world.units = [{{ kind = 'tank', at = [30, 30] }}]\nactions = [{}]",
            actions.join(",")
        );
        run(&case).expect(0, reason);
    }
}

#[test]
fn a_spice_field_at_the_top_edge_loads() {
    let scenario =
        "[BASIC]\nWinFlags=3\nLoseFlags=1\n[MAP]\nSeed=77\nField=140\n[Atreides]\nBrain=Human\n";
    Sandbox::new().write("SCENA001.INI", scenario).run("inspect SCENA001.INI").expect(0, "");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn the_users_cflags_do_not_reach_the_adapter() {
    let sandbox = Sandbox::new();
    let mut verify = sandbox.live("verify tables");
    verify.env("DUNE_VERIFY_CACHE", sandbox.path("cache")).env("CFLAGS", "-fpack-struct");
    finish(&mut verify).expect(0, "No difference");
}
