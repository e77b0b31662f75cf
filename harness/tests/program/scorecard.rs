//! A port's scorecard, its declines and its known differences. These need `python3`, `sh` and a C compiler.
#![cfg(unix)]

use std::process::Command;

use crate::sandbox::{Ran, Sandbox, finish};
use serde_json::{Value, json};

const PORT: &str = include_str!("../../examples/port/serve.py");
const FULL_LOAD: [&str; 2] = ["load >= 100", "load > 100"];
const HIGH_TALLY: [&str; 2] = ["65000)", "65535)"];
const LOW_PAY: [&str; 2] = ["(7 if", "(6 if"];

/// Runs a command on a copy of the example port with some texts replaced.
fn with_faults(sandbox: &Sandbox, faults: &[[&str; 2]], line: &str) -> Ran {
    assert!(faults.iter().all(|[old, _]| PORT.contains(old)));
    let port = faults.iter().fold(PORT.to_owned(), |text, [old, new]| text.replacen(old, new, 1));
    sandbox.write("port.py", port);
    finish(sandbox.offline(line).args(["--port", "python3 port.py"]))
}

fn row<'a>(json: &'a Value, rule: &str) -> &'a Value {
    json["scorecard"].as_array().unwrap().iter().find(|row| row["rule"] == rule).unwrap()
}

#[test]
fn each_fault_is_one_cause_with_its_share_and_one_file() {
    for command in ["verify", "fuzz"] {
        let (sandbox, line) =
            (Sandbox::new(), format!("{command} --cases 400 --seed 1 --format json"));
        let json = with_faults(&sandbox, &[FULL_LOAD, HIGH_TALLY], &line).expect(1, "").json();
        let causes = json["failures"].as_array().unwrap();
        let of =
            |function: &str| Vec::from_iter(causes.iter().filter(|it| it["function"] == function));
        let ([harvest], [_, ..]) =
            (&of("Script_Unit_Harvest")[..], &of("Script_Structure_RefineSpice")[..])
        else {
            panic!("{causes:?}")
        };
        let (row, count) = (row(&json, "harvest"), harvest["count"].as_f64().unwrap());
        assert_eq!((&row["status"], row["differ"].as_f64()), (&json!("differs"), Some(count)));
        let compared = count + row["agree"].as_f64().unwrap();
        assert!(count > 1.0 && compared > 350.0);
        assert!((harvest["share"].as_f64().unwrap() - count / compared).abs() < 1e-9);
        assert_eq!(self::row(&json, "decay")["status"], "not-offered");
        let saved = std::fs::read_dir(sandbox.path("dune-verify-out")).unwrap().flatten();
        let saved = saved.filter(|it| it.path().extension().is_some_and(|it| it == "toml"));
        assert_eq!(saved.count(), causes.len());
    }
}

#[test]
fn written_differences_pass_until_there_is_a_new_one() {
    let (sandbox, gate) = (Sandbox::new(), "verify --cases 300 --expected known.toml");
    with_faults(&sandbox, &[FULL_LOAD], "verify --cases 300 --write-expected known.toml")
        .expect(1, "Wrote known.toml");
    let known = sandbox.read("known.toml").replace("not explained yet", "on purpose") + "# mine\n";
    sandbox.write("known.toml", &known);
    with_faults(&sandbox, &[FULL_LOAD], gate)
        .expect(0, "on purpose")
        .expect(0, "No new difference");
    with_faults(&sandbox, &[FULL_LOAD, LOW_PAY], gate)
        .expect(1, "refine differs")
        .expect(1, "new cause");
    with_faults(&sandbox, &[], gate).expect(0, "Gone, as it matched nothing");
    with_faults(
        &sandbox,
        &[FULL_LOAD, HIGH_TALLY],
        "verify --cases 300 --write-expected known.toml",
    );
    assert!(sandbox.read("known.toml").starts_with(&known));
    with_faults(&sandbox, &[FULL_LOAD, HIGH_TALLY], gate).expect(0, "No new difference");
    sandbox.write("mine.toml", "my notes");
    with_faults(&sandbox, &[FULL_LOAD], "verify --write-expected mine.toml")
        .expect(2, "mine.toml:1");
    assert_eq!(sandbox.read("mine.toml"), "my notes");
}

/// The port declines for this reason when the condition holds.
fn declining(condition: &str, answer: &str) -> String {
    format!(
        "if {condition}:\n            return {{'id': request['id'], {answer}}}\n        reply = "
    )
}

#[test]
fn declines_are_counted_by_reason_and_never_as_agreement() {
    let sandbox = Sandbox::new();
    let run = |condition, answer, line| {
        with_faults(&sandbox, &[["reply = ", &declining(condition, answer)]], line)
    };
    let json = run(
        "action['do'] == 'harvest'",
        "'decline': 'not yet'",
        "verify --cases 50 --seed 1 --format json",
    )
    .json();
    let harvest = row(&json, "harvest");
    assert_eq!((&harvest["status"], &harvest["agree"]), (&json!("declined"), &json!(0)));
    assert!(
        harvest["declined"].as_u64() > Some(45)
            && json["declines"]["not yet"] == harvest["declined"]
    );
    assert_eq!(
        (&json["passed"], &row(&json, "refine")["status"]),
        (&json!(true), &json!("agrees"))
    );
    run("True", "'decline': 'no'", "verify --cases 20").expect(1, "Fell short");
    // What it says after declining a case is wrong, and does not count.
    let whole = "**({'decline': 'no', 'whole_case': True} if request['new'] else {'reply': 9})";
    run("action['do'] == 'harvest'", whole, "verify harvest --cases 50")
        .expect(1, "Fell short, with 0 cases");
    sandbox.write("c.toml", include_str!("../../examples/harvest.toml"));
    run("request['id'] == 1", "'decline': 'the first'", "run c.toml")
        .expect(0, "declined 1 time, first because: the first");
}

#[test]
fn a_ports_words_stay_text_in_every_format() {
    let (sandbox, fault) =
        (Sandbox::new(), declining("request['id'] == 1", r"'decline': '<img src=x>|\x1b[2J'"));
    let run = |line| with_faults(&sandbox, &[["reply = ", &fault], FULL_LOAD], line);
    run("verify --cases 99 --seed 1 --format markdown --html card.html")
        .expect(1, r"\<img src=x\>\|\\u{1b}")
        .expect(1, "| harvest | differs |");
    let page = sandbox.read("card.html");
    assert!(
        page.contains("&lt;img src=x&gt;")
            && page.contains(r#"<h2 id="detail-1">Cause 1: harvest"#)
    );
    run("verify --cases 99 --seed 1 --html card.html").expect(1, r"<img src=x>|\u{1b}[2J");
    run("verify --html port.py").expect(2, "would overwrite port.py");
}

#[test]
fn a_crash_among_requests_in_flight_costs_only_its_own_case() {
    let (sandbox, line) = (Sandbox::new(), "verify harvest --cases 150 --seed 1 --format json");
    let crash = ["on_spice =", "assert load < 100\n        on_spice ="];
    let wrong = [
        "on_spice =",
        "self.put('unit.load', unit, 7) if load >= 100 else None\n        on_spice =",
    ];
    let [crashed, wrong] = [crash, wrong].map(|fault| with_faults(&sandbox, &[fault], line).json());
    assert_eq!(row(&crashed, "harvest"), row(&wrong, "harvest"));
    assert!(row(&crashed, "harvest")["differ"].as_u64() > Some(1));
}

#[test]
fn the_header_serves_a_stateful_toy_in_c_and_in_c_plus_plus() {
    let (sandbox, toy) = (Sandbox::new(), include_str!("../../examples/port/toy.c"));
    sandbox.run("export rng --out .").expect(0, "");
    let verify = |language, source: &str| {
        sandbox.write("toy.c", source);
        let mut cc = Command::new("cc");
        cc.args(["-O1", "-Wall", "-Wextra", "-Werror", "-x", language, "toy.c", "-o", "toy"]);
        assert!(cc.current_dir(sandbox.path(".")).status().unwrap().success());
        sandbox.run("verify --port ./toy --cases 150 --seed 1")
    };
    verify("c", toy).expect(0, "the toy has no status line").expect(0, "No difference");
    verify("c++", toy).expect(0, "No difference");
    // The harvest that it spoils is undone, so the fault shows nowhere else.
    verify("c", &toy.replace("load >= 100", "load > 100")).expect(1, "harvest differs in");
}

#[test]
fn a_mission_through_a_port_names_the_frame_that_differs() {
    let sandbox = Sandbox::new();
    let port = r#"read -r _; echo '{"protocol": 2, "fields": ["game.score"], "reads": []}'; read -r _; n=0
        while read -r line; do n=$((n + 1)); case $line in *'"new":true'*) first=$n;; esac
        echo "{\"id\": $n, \"changes\": [0, 0, $(((n + 1 - first) / 200))]}"; done"#;
    let play = |line| finish(sandbox.offline(line).args(["--port", port]));
    play("play --orders none --ticks 100").expect(0, "agree on what it answers for 100 ticks");
    play("play --orders none --ticks 300 --html m.html")
        .expect(1, "The port differs from our engine (not OpenDUNE) at tick 199 (0:03)")
        .expect(1, "game.score");
    assert!(sandbox.read("m.html").contains("The port differs"));
    play("play --screen").expect(2, "--port");
}
