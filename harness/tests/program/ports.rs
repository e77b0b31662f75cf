//! `--port`, with the example port and faulty copies of it. These need `python3` and `sh`.
#![cfg(unix)]

use crate::sandbox::{Ran, Sandbox, finish};
use serde_json::{Value, json};

const PORT: &str = include_str!("../../examples/port/serve.py");

/// Runs a command on a copy of the port with one text replaced.
fn with_port(sandbox: &Sandbox, old: &str, new: &str, line: &str) -> Ran {
    assert!(PORT.contains(old), "{old}");
    sandbox.write("port.py", PORT.replacen(old, new, 1));
    finish(sandbox.offline(line).args(["--port", "python3 port.py"]))
}

#[test]
fn the_example_port_agrees_and_the_report_says_how_far_that_goes() {
    let sandbox = Sandbox::new();
    let ran = with_port(&sandbox, "", "", "verify --cases 300 --seed 1");
    ran.expect(0, "The port against our engine (not OpenDUNE)")
        .expect(0, "answers 2 of")
        .expect(0, "No difference in 5");
    let json = with_port(
        &sandbox,
        "\"draws\": True",
        "\"draws\": True, \"modes\": [\"original\"]",
        "fuzz harvest --cases 50 --format json",
    )
    .json();
    assert_eq!(
        (&json["passed"], &json["oracle"]["kind"], &json["port"]["modes"]),
        (&json!(true), &json!("engine"), &json!(["original"]))
    );
    assert!(
        json["port"]["actions_asked"].as_u64() > Some(50)
            && json["port"]["left_out"]["values"].as_u64() > Some(0)
    );
    with_port(&sandbox, "", "", "verify decay").expect(2, "does not answer `decay`");
}

#[test]
fn a_planted_bug_is_shrunk_saved_and_replayed() {
    for (rule, old, new) in [
        ("refine", "65000)", "65535)"),
        ("refine", "or {owner, player} == {ATREIDES, FREMEN}", ""),
        ("harvest", "load >= 100", "load > 100"),
        ("harvest", "self.draw() % 32 != 0", "self.draw() % 32 != 0 and self.draw() < 999"),
    ] {
        let sandbox = Sandbox::new();
        let json = with_port(
            &sandbox,
            old,
            new,
            &format!("verify {rule} --cases 3000 --seed 1 --jobs 1 --format json"),
        )
        .expect(1, "")
        .json();
        let failure = &json["failures"][0];
        let case: Value = toml::from_str(failure["case"].as_str().unwrap()).unwrap();
        let count = |list: &Value| list.as_array().map_or(0, Vec::len);
        assert!(
            count(&case["world"]["units"]) + count(&case["world"]["structures"]) <= 3
                && count(&case["actions"]) <= 2,
            "{case}"
        );
        assert!(
            case.get("opendune_answer").is_none()
                && failure["replay"].as_str().unwrap().contains("--port 'python3 port.py'")
        );
        let replay = format!("run {}", failure["file"].as_str().unwrap());
        with_port(&sandbox, old, new, &replay).expect(1, "The port differs");
        with_port(&sandbox, "", "", &replay).expect(0, "agree on what it answers");
    }
}

#[test]
fn a_port_that_misbehaves_costs_one_case_and_shows_its_last_words() {
    let sandbox = Sandbox::new();
    let faults = [
        ("1 / 0", "ZeroDivisionError"),
        ("__import__('time').sleep(99)", "no answer within 2s"),
        ("print('debugging', flush=True)", "no answer (expected value"),
        ("[sys.stdout.write('x' * 9999) for _ in iter(int, 1)]", "flooded its output"),
        ("print('{\"id\": 0}', flush=True)", "another request's `id`"),
        ("self.changes += (999, 0, 1)", "no field number 999"),
        ("self.put('unit.load', 102, 1)", "unit.load has no index 102"),
        ("self.changes.append(1)", "three numbers for each field"),
    ];
    for (fault, said) in faults {
        let faulty = format!(
            "if load >= 100:\n            print('last words', file=sys.stderr); {fault}\n        on_spice ="
        );
        let case = "format = 1\nworld.units = [{ kind = 'harvester', at = [5, 5], load = 100 }]\nactions = [{ do = 'harvest', unit = 0 }]";
        sandbox.write("c.toml", case);
        with_port(&sandbox, "on_spice =", &faulty, "run c.toml --port-timeout 2s")
            .expect(1, said)
            .expect(1, "last words");
    }
    let crash = "assert load != 100\n        on_spice =";
    let json = with_port(&sandbox, "on_spice =", crash, "fuzz --cases 150 --seed 1 --format json")
        .expect(1, "AssertionError")
        .json();
    let harvest =
        json["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == "harvest").unwrap();
    assert!(
        (1..30).contains(&harvest["diverged"].as_u64().unwrap()) && harvest["cases"] == 150,
        "{harvest}"
    );
}

#[test]
fn a_port_that_answers_nothing_does_not_pass() {
    let sandbox = Sandbox::new();
    let empty = |key: &str| {
        with_port(
            &sandbox,
            "\"draws\": True",
            &format!("\"draws\": True, \"{key}\": []"),
            "verify --cases 20",
        )
    };
    ["rules", "modes", "actions", "fields"]
        .into_iter()
        .for_each(|key| _ = empty(key).expect(1, "the port answered nothing"));
    with_port(
        &sandbox,
        "[\"refine\", \"harvest\"],",
        "[\"refine\", \"rng\"],",
        "verify --cases 20",
    )
    .expect(1, "rng fell short");
    with_port(&sandbox, "\"protocol\": 2", "\"protocol\": 3", "verify")
        .expect(2, "speaks protocol 3");
    with_port(&sandbox, "\"unit.owner\", ", "\"unit.ownr\", ", "verify")
        .expect(2, "Did you mean `unit.owner`?");
    with_port(&sandbox, "unit.load\", ", "unit.lod\", ", "verify")
        .expect(2, "Did you mean `unit.load`?");
    sandbox.run("verify --port no-such-program").expect(2, "not found");
}

#[test]
fn a_port_of_the_first_protocol_works_unchanged() {
    let (sandbox, port) = (Sandbox::new(), include_str!("../stored/port-1.py"));
    let run = |text: String| {
        sandbox.write("port.py", text);
        finish(sandbox.offline("verify --cases 200 --seed 1").args(["--port", "python3 port.py"]))
    };
    run(port.to_owned()).expect(0, "No difference in");
    run(port.replace("load >= 100", "load > 100")).expect(1, "harvest differs in reply");
}

#[test]
fn a_generator_is_left_out_of_an_action_that_seeds_it() {
    let sandbox = Sandbox::new();
    let offer = r#"{"protocol": 1, "fields": ["random.*", "reply", "unit.load"]}"#;
    let port = format!(r#"read -r _; echo '{offer}'; read -r _; echo '{{"id": 1}}'"#);
    sandbox.write("c.toml", "format = 2\nactions = [{ do = 'generate-terrain', seed = 5 }]");
    finish(sandbox.offline("run c.toml").args(["--port", &port]))
        .expect(0, "agree on what it answers");
}

#[test]
fn a_port_whose_offer_changes_is_told_so() {
    let sandbox = Sandbox::new();
    let port = r#"read -r _; [ -e met ] && f=event || f=reply; touch met
        echo "{\"protocol\": 1, \"rules\": [\"rng\"], \"fields\": [\"$f\"]}"; read -r _"#;
    finish(sandbox.offline("verify --cases 2").args(["--port", port]))
        .expect(1, "made another offer");
}

#[test]
fn run_takes_a_line_of_an_export() {
    let sandbox = Sandbox::new();
    sandbox.run("export refine --out v").expect(0, "");
    sandbox.run("run v/refine.jsonl --line 3").expect(0, "have this case, and agree");
    with_port(&sandbox, "", "", "run v/refine.jsonl --line 1")
        .expect(0, "agree on what it answers");
    sandbox
        .write("one.json", sandbox.read("v/refine.jsonl").lines().nth(2).unwrap())
        .run("run one.json")
        .expect(0, "and agree");
    sandbox.run("run v/refine.jsonl").expect(2, "--line N");
    sandbox.run("run v/refine.jsonl --line 99999").expect(2, "has only");
    sandbox.run("run v/schema.json").expect(2, "no exported case");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn a_live_export_begins_with_the_corpus_and_takes_a_mod() {
    let sandbox = Sandbox::new();
    sandbox.write("PROFILE.INI", "[construct]\nRefinery=400,80,999,4,1,0,300\n");
    let recorded = sandbox.run("export refine --out -").results.lines().count();
    let live = sandbox.run_live("export refine --cases 5 --profile PROFILE.INI --out -").results;
    assert_eq!(live.lines().count(), recorded + 5);
    assert!(live.lines().last().unwrap().contains("\"hitpoints\":999"));
}

/// A port in the shell's language, which offers these fields of `rng` and then does what it is told.
fn shell_port(fields: &str, then: &str) -> String {
    format!(
        r#"read -r _; echo '{{"protocol": 1, "rules": ["rng"], "fields": [{fields}]}}'; {then}"#
    )
}

#[test]
fn a_port_that_is_never_put_to_the_test_falls_short() {
    let only_ids = r#"n=0; while read -r _; do n=$((n + 1)); echo "{\"id\": $n}"; done"#;
    for fields in [r#""unit.load""#, r#""event", "house.*""#] {
        let port = shell_port(fields, only_ids);
        let ran = finish(Sandbox::new().offline("verify --cases 20").args(["--port", &port]));
        assert!(!ran.expect(1, "rng fell short").text.contains("No difference"));
    }
}

#[test]
fn a_port_that_never_answers_is_given_up() {
    let (sandbox, port) = (Sandbox::new(), shell_port(r#""reply""#, "echo >> starts; sleep 99"));
    finish(sandbox.offline("verify --jobs 1 --port-timeout 300ms").args(["--port", &port]))
        .expect(1, "no answer within");
    // Once to ask what it offers, and once for each wait.
    assert_eq!(sandbox.read("starts").lines().count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_of_a_port_outlives_the_run() {
    let wait_until = |is_done: &dyn Fn() -> bool| {
        let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
        assert!((0..3000).any(|_| is_done() || {
            pause();
            false
        }));
    };
    for signal in ["TERM", "KILL"] {
        let sandbox = Sandbox::new();
        let port = "sleep 99 & a=$!; setsid sleep 99 & echo $$ $a $! > draft; mv draft pids; wait";
        let mut run =
            sandbox.offline("verify --port-timeout 60").args(["--port", port]).spawn().unwrap();
        wait_until(&|| sandbox.path("pids").exists());
        crate::sandbox::signal(signal, run.id());
        run.wait().unwrap();
        for pid in sandbox.read("pids").split_whitespace() {
            // One that has ended and is not yet reaped has no command line.
            wait_until(&|| {
                std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty()
            });
        }
    }
}
