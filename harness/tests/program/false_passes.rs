//! A pass must say no more than was shown.

use crate::sandbox::{Ran, Sandbox};

const REFINERY: &str = r#"
    world.structures = [{ kind = "refinery", at = [30, 30] }]
    world.units = [{ kind = "harvester", inside = 0, load = 5 }]
    actions = [{ do = "refine", structure = 0 }]"#;

fn judge(case: &str, lines: &str) -> Ran {
    let claim = format!("format = 1\n[[statements]]\ntext = 'x'\n{case}\n{lines}");
    Sandbox::new().write("a.toml", claim).run("claims a.toml")
}

#[test]
fn a_skipped_action_is_an_error_unless_the_statement_means_it() {
    let case = "world.units = [{ kind = 'tank', at = [30, 30] }]\n\
        actions = [{ do = 'status', unit = 0 }, { do = 'damage', target = { unit = 1 }, damage = 5 }]";
    judge(case, "expect = 'after.units[0].hitpoints == 200'").expect(2, "action 2 was skipped");
    judge(case, "expect = 'after.units[0].hitpoints == 200'\nmay_skip = true").expect(0, "holds 1");
    judge(case, "expect = 'after.skipped'").expect(0, "holds 1");
}

#[test]
fn a_comparison_that_can_never_be_true_is_an_error() {
    for (values, said) in [
        ("['harvster']", "Did you mean `harvester`?"),
        ("['tank', 'harvster']", "Did you mean `harvester`?"),
        ("['sand']", "which it can never be"),
        ("'houses'", "which it can never be"),
        ("[true]", "can't compare"),
    ] {
        judge(REFINERY, &format!("vary.k = {values}\nexpect = 'after.units[0].kind != k'"))
            .expect(2, said);
    }
    judge(REFINERY, "expect = 'after.units[0].kind != after.units[0].order'")
        .expect(2, "no name in common");
    judge(REFINERY, "vary.k = ['tank', 'silo']\nexpect = 'after.units[0].kind != k'")
        .expect(0, "holds 1");
}

#[test]
fn a_statement_whose_cases_are_mostly_undefined_does_not_hold() {
    let case = "vary.y = { from = 56, to = 63 }\n\
        actions = [{ do = 'place', kind = 'palace', house = 'ordos', at = [30, '=max(y, 61)'] }]";
    judge(case, "expect = 'after.reply == 1'").expect(0, "holds 1");
    judge(case, "expect = 'after.reply == 1'\nwhen = 'y > 60'").expect(1, "undecidable 1");
}

#[test]
fn a_shift_that_c_would_read_otherwise_gets_brackets() {
    judge(REFINERY, "expect = '25 * 128 >> 8 == 12'").expect(1, "(25 * 128) >> 8");
    assert!(
        !judge(REFINERY, "expect = '(25 * 128) >> 8 == 12'")
            .expect(0, "holds 1")
            .text
            .contains("warning")
    );
}

#[test]
fn expressions_take_comments_ranges_counts_names_and_numbers() {
    for expression in [
        "// the load falls\nafter.units[0].load < 5",
        "after.units[0].load in 0 .. before.units[0].load",
        "after.units.len() == 1 && after.structures.len() == 1 && !after.units[1].used",
        "after.game.speed == 2 && after.game.speed == 'normal'",
    ] {
        judge(REFINERY, &format!("expect = \"\"\"{expression}\"\"\"")).expect(0, "holds 1");
    }
    let loss =
        "world.units = [{ kind = 'harvester', at = [9, 9] }]\nactions = [{ do = 'die', unit = 0 }]";
    judge(loss, "expect = 'after.game.score == -3 && after.game.score == 65533'")
        .expect(0, "holds 1");
}

#[test]
fn a_case_in_which_no_action_ran_falls_short() {
    let sandbox = Sandbox::new();
    let case = "format = 1\nworld.structures = [{ kind = 'silo', at = [5, 5] }]\n\
        actions = [{ do = 'refine', structure = 0 }]";
    sandbox.write("a.toml", case).run("run a.toml").expect(1, "no action ran");
    let report = sandbox.run("run a.toml --format json").json();
    assert!(report["passed"] == false && report["skipped"] == 1);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn an_executable_older_than_its_sources_is_not_run() {
    let sandbox = Sandbox::new();
    sandbox
        .write("game/src/opendune.h", "")
        .write("game/bin/opendune", std::fs::read("/bin/sh").unwrap());
    for source in ["game/src/pool/unit.c", "game/include/types.h"] {
        let file = std::fs::File::open(sandbox.write(source, "").path(source)).unwrap();
        file.set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(9))
            .unwrap();
        for command in ["verify --opendune game", "diff game game", "claims --opendune game"] {
            sandbox.run(command).expect(2, &format!("is older than {source}"));
            sandbox.run(&format!("{command} --allow-stale")).expect(2, "no C compiler");
        }
        std::fs::remove_file(sandbox.path(source)).unwrap();
    }
}

#[cfg(target_os = "linux")]
mod live {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::Sandbox;

    #[test]
    #[ignore = "needs OpenDUNE"]
    fn diff_says_when_the_executables_are_identical() {
        let checkout = std::env::var("OPENDUNE_DIR").unwrap();
        let line = format!("diff {checkout} {checkout} tables");
        Sandbox::new().run_live(&line).expect(0, "executables are identical");
    }

    /// Runs `fuzz` under `nohup`, and sends it a signal.
    fn signalled(signal: &str, flags: &str) -> (Option<i32>, String) {
        let mut fuzz = Command::new("nohup");
        fuzz.arg(env!("CARGO_BIN_EXE_dune-verify"))
            .args(["fuzz", "rng"])
            .args(flags.split_whitespace());
        let mut fuzz = fuzz.stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut text) = (BufReader::new(fuzz.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        std::thread::sleep(Duration::from_secs(2));
        assert!(
            Command::new("kill")
                .args(["-s", signal, &fuzz.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        output.read_to_string(&mut text).unwrap();
        (fuzz.wait().unwrap().code(), text)
    }

    #[test]
    #[ignore = "needs OpenDUNE"]
    fn a_run_that_is_stopped_before_its_size_or_time_falls_short() {
        for flags in ["--cases 10000000000", "--time 1h"] {
            let (status, text) = signalled("TERM", flags);
            assert!(
                status == Some(1) && text.contains("Fell short") && !text.contains("No diff"),
                "{text}"
            );
        }
        let (status, text) = signalled("HUP", "--time 3s");
        assert!(status == Some(0) && text.contains("No difference"), "{text}");
    }
}
