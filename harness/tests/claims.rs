//! `claims` and `cite` as their users meet them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dune-verify");
const GUIDE: &str = include_str!("../../docs/claims.md");

/// The exit status, and all that it printed.
fn run(folder: &Path, program: &str, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(program);
    let output = command.args(arguments).current_dir(folder).env_remove("OPENDUNE_DIR").output();
    let output = output.unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

fn judge_in(folder: &Path, claim: &str, flags: &[&str]) -> (i32, String) {
    fs::write(folder.join("refinery.toml"), claim).unwrap();
    run(folder, PROGRAM, &[&["claims", "refinery.toml"], flags].concat())
}

fn judge(claim: &str, flags: &[&str]) -> (i32, String) {
    judge_in(tempfile::tempdir().unwrap().path(), claim, flags)
}

fn first_statement(claim: &str) -> Value {
    let (_, text) = judge(claim, &["--format", "json"]);
    serde_json::from_str::<Value>(&text).expect(&text)["claims"][0]["statements"][0].take()
}

fn ledger(words: &[&str]) -> Value {
    let arguments = [&["claims", "--format", "json"], words].concat();
    let (status, text) = run(tempfile::tempdir().unwrap().path(), PROGRAM, &arguments);
    assert_eq!(status, 0, "{text}");
    serde_json::from_str(&text).unwrap()
}

fn statements(report: &Value) -> impl Iterator<Item = &Value> {
    let claims = report["claims"].as_array().unwrap();
    claims.iter().flat_map(|claim| claim["statements"].as_array().unwrap())
}

fn block(page: &'static str, language: &str, n: usize) -> &'static str {
    page.split(&format!("```{language}\n")).nth(n + 1).unwrap().split("```").next().unwrap()
}

/// The guide's claim, with its last line replaced.
fn refinery(last_lines: &str) -> String {
    format!("{}{last_lines}\n", block(GUIDE, "toml", 0).split("expect = ").next().unwrap())
}

#[test]
fn the_guide_is_what_happens() {
    let folder = tempfile::tempdir().unwrap();
    let first = block(GUIDE, "toml", 0);
    let units = first.lines().find(|line| line.starts_with("world.units")).unwrap();
    let second = first.replace(units, block(GUIDE, "toml", 1));
    for (n, claim) in [first, &second].into_iter().enumerate() {
        let (status, text) = judge_in(folder.path(), claim, &[]);
        let (_, shown) = block(GUIDE, "console", n).split_once('\n').unwrap();
        assert!(status == n as i32 && text.starts_with(shown), "{text}");
    }
    let (_, replay) = run(folder.path(), PROGRAM, &["run", "dune-verify-out/refinery.1.toml"]);
    assert!(replay.contains("0 → 6"), "{replay}");
    assert_eq!(judge(&format!("{second}verdict = \"refuted\""), &[]).0, 0);
    let on_a_model = block(include_str!("../../docs/claims-format.md"), "toml", 0);
    assert_eq!(first_statement(on_a_model)["oracle"], "source-only");
}

#[test]
fn verdicts_follow_the_modes_and_shares() {
    for (lines, verdict, cases) in [
        ("expect = 'after.game.enhanced'", "mode-dependent", 200),
        ("expect = 'after.game.enhanced'\nmode = 'enhanced'", "holds", 100),
        ("expect = 'after.game.enhanced'\nmode = 'original'", "refuted", 100),
        ("expect = 'load <= 3'\nwhen = 'after.units[0].load == 0'", "holds", 6),
        ("expect = 'load <= 25'\npercent = [24.5, 26]", "holds", 200),
        ("expect = 'load <= 25'\npercent = [26, 100]", "refuted", 200),
        ("undecidable = 'Scripts decide.'", "undecidable", 0),
    ] {
        let found = first_statement(&refinery(lines));
        assert_eq!(
            [&found["verdict"], &found["cases"]],
            [&json!(verdict), &json!(cases)],
            "{lines}"
        );
    }
}

#[test]
fn a_sample_is_fixed_by_its_seed_and_its_counterexample_is_shrunk() {
    let claim = refinery(
        "vary.n = { from = 0, to = 999999999 }\ncases = 20\nexpect = 'n < 12345 || load < 7'",
    );
    let found = first_statement(&claim);
    assert_eq!([&found["exhaustive"], &found["cases"]], [&json!(false), &json!(40)]);
    assert_eq!(
        found["counterexample"]["values"],
        json!({"load": 7, "n": 12345, "mode": "enhanced"})
    );
    let halves = refinery("cases = 50\nexpect = 'load > 50'\npercent = [0, 100]");
    let share =
        |flags: &[&str]| judge(&halves, flags).1.split("true in").nth(1).unwrap().to_owned();
    assert_eq!(share(&["--jobs", "1"]), share(&["--jobs", "3"]));
    assert_ne!(share(&[]), share(&["--seed", "1"]));
}

#[test]
fn only_the_very_cases_that_opendune_answered_count_as_recorded() {
    let report = ledger(&["unit-table/tank", "splash/lands-on-target", "cnc-placement/same-site"]);
    let found = Vec::from_iter(statements(&report).map(|it| json!([it["verdict"], it["oracle"]])));
    assert_eq!(
        json!(found),
        json!([["holds", "recorded"], ["refuted", "recorded"], ["holds", "model"]])
    );
    let tables = include_str!("../../fixtures/claims/unit-table.toml");
    assert_eq!(first_statement(tables)["oracle"], "recorded");
    let modded = tables.replacen("actions =", "world.figures.trike.damage = 6\nactions =", 1);
    let found = first_statement(&modded);
    assert_eq!([&found["verdict"], &found["oracle"]], ["refuted", "engine"]);
}

#[test]
fn the_ledger_corrects_what_it_refutes_and_names_real_functions() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = dune_fixtures::files("claims");
    let claims: Vec<Value> = files.map(|(_, bytes)| toml::from_slice(bytes).unwrap()).collect();
    assert_eq!(claims.iter().filter(|claim| claim["game"] == "dune2").count(), 13);
    for all in claims.iter().map(|claim| claim["statements"].as_array().unwrap()) {
        for statement in all {
            let corrected = all.iter().any(|other| other["corrects"] == statement["id"]);
            assert_eq!(corrected, statement["verdict"].is_string(), "{}", statement["text"]);
            if let Some((module, name)) =
                statement["engine"].as_str().and_then(|it| it.rsplit_once("::"))
            {
                let file = format!("rust-engine/src/{}.rs", module.replace("::", "/"));
                let code = fs::read_to_string(root.join(file)).unwrap();
                let defines = [format!("fn {name}("), format!("const {name}:")];
                assert!(defines.iter().any(|opening| code.contains(opening)), "{module}::{name}");
            }
        }
    }
}

#[test]
fn a_slip_gets_its_line_and_a_way_out() {
    let edited = |old, new| refinery("expect = 'true'").replace(old, new);
    let expecting = |text: &str| refinery(&format!("expect = \"{text}\""));
    for (claim, line, advice) in [
        (refinery("expct = 'true'"), 9, "Did you mean `expect`?"),
        (expecting("after.player.credit == 7"), 9, "Did you mean `credits`?"),
        (expecting("laod > 0"), 9, "Did you mean `load`?"),
        (expecting("after.units[0].kind == 'harvestor'"), 9, "Did you mean `harvester`?"),
        (expecting("after.units[0].kind == tank"), 9, "in quotes"),
        (expecting("after.units[1].load == 0"), 9, "there is no unit 1"),
        (expecting("after.units[0].alive == 1"), 9, "can't compare"),
        (expecting("load > 0 and load < 9"), 9, "`&&` for and"),
        (expecting("mni(load, 3) == 3"), 9, "unknown function `mni`"),
        (expecting("load"), 9, "true or false"),
        (expecting("1 / (load - 5) < 2"), 9, "with load = 5"),
        (expecting("print(1)"), 9, "can't read"),
        (expecting("eval('true')"), 9, "can't read"),
        (expecting("{ loop {} }"), 9, "can't read"),
        (expecting(&format!("{}true{}", "(".repeat(400), ")".repeat(400))), 9, "48 deep"),
        (expecting(&"1+".repeat(600)), 9, "1000 bytes"),
        (expecting("[0].pad(999999999999, 0) == []"), 9, "too large"),
        (refinery("expect = 'a'\nlet.a = 'b'\nlet.b = 'a'"), 10, "defined by itself"),
        (refinery("expect = 'true'\nwhen = 'load > 100'"), 3, "exercised no case"),
        (refinery("expect = 'true'\ncases = 100001"), 10, "1 to 100000"),
        (refinery("expect = 'true'\nlike = 'other'"), 10, "no earlier statement"),
        (refinery("expect = 'true'\nid = '../up'"), 10, "an id is"),
        (refinery("expect = 'true'\nvary.who = 'house'"), 10, "Did you mean `houses`?"),
        (refinery(""), 3, "needs `actions` and `expect`"),
        (edited("\"refinery\"", "\"refinary\""), 6, "Did you mean `refinery`?"),
        (edited("to = 100", "to = 300"), 7, "0 to 255"),
        (edited("to = 100", "to = 0"), 5, "runs upward"),
        (edited("=load", "=after.reply"), 7, "its own outcome"),
        (edited("structure = 0 }", "structure = 0, repeat = 999999999999 }"), 8, "50000 values"),
        (edited("structure = 0 }", "structure = 1 }"), 8, "there is no structure 1"),
        (edited("\"refine\", structure = 0", "\"die\", unit = 0"), 8, "was skipped"),
        (edited("format = 1", "format = 2"), 1, "reads `format = 1`"),
    ] {
        let (status, text) = judge(&claim, &[]);
        let placed = text.contains(&format!("refinery.toml:{line}: "));
        assert!(status == 2 && placed && text.contains(advice), "{advice} at {line} in {text}");
    }
    assert!(judge(&"#".repeat(2 << 20), &[]).1.contains("limit of 1 MiB"));
    assert!(judge(&expecting("true"), &["splsh"]).1.contains("Did you mean `splash`?"));
}

#[test]
fn a_claims_text_cannot_act_on_the_terminal() {
    let claim = refinery("expect = 'false'").replace("A refinery", "\\u001b[2J\\nFAILED");
    let (_, text) = judge(&claim, &[]);
    assert!(
        text.contains("\\u{1b}[2J\\nFAILED at full health") && !text.contains('\u{1b}'),
        "{text}"
    );
}

#[test]
fn a_citation_is_found_in_place_moved_or_changed_and_never_outside() {
    const CODE: &str = "int other;\n\nstatic int pay(int units)\n{\n\treturn units < 3;\n}\n";
    let folder = tempfile::tempdir().unwrap();
    let (desk, source) = (folder.path(), folder.path().join("tree/pay.c"));
    fs::create_dir(desk.join("tree")).unwrap();
    fs::write(&source, CODE).unwrap();
    for words in ["init", "add .", "-c user.name=test -c user.email=test commit -m test"] {
        assert_eq!(run(&desk.join("tree"), "git", &Vec::from_iter(words.split(' '))).0, 0);
    }
    let cite = |place| run(desk, PROGRAM, &["cite", place, "--checkout", "tree"]);
    let (_, citation) = cite("pay.c:4-5");
    assert!(citation.contains("function = \"pay\"") && !citation.contains("return"), "{citation}");
    for (place, error) in [("pay.c:6-7", "only 6 lines"), ("../x.c:1", "inside the checkout")] {
        assert!(cite(place).0 == 2 && cite(place).1.contains(error), "{place}");
    }

    let claim = refinery(&format!("undecidable = 'No.'\n{citation}"));
    let check = |status, told: &str, is_shown| {
        let found = judge_in(desk, &claim, &["--checkout", "opendune=tree", "--html", "site"]);
        assert!(found.0 == status && found.1.contains(told), "{found:?}");
        let page = fs::read_to_string(desk.join("site/claims/refinery.html")).unwrap();
        assert_eq!(page.contains("return units &lt; 3;"), is_shown);
    };
    check(0, "1 in-place", true);
    fs::write(&source, format!("\n\n{CODE}").replace('\n', "\r\n")).unwrap();
    check(0, "pay.c:4-5 moved to line 6", true);
    assert!(cite("pay.c:4").1.contains("not as the last commit has it"));
    fs::write(&source, CODE.replace('3', "4")).unwrap();
    check(1, "pay.c:4-5 changed", false);
    #[cfg(unix)]
    {
        fs::write(desk.join("secret.c"), CODE).unwrap();
        fs::remove_file(&source).unwrap();
        std::os::unix::fs::symlink(desk.join("secret.c"), &source).unwrap();
        check(1, "not a file inside the checkout", false);
    }
    for outside in ["../secret.c", "/secret.c"] {
        let (status, text) = judge_in(desk, &claim.replace("pay.c", outside), &[]);
        assert!(status == 2 && text.contains("inside the checkout"), "{text}");
    }
}

#[test]
#[ignore = "needs OpenDUNE"]
fn live_opendune_gives_the_ledgers_verdicts_and_has_its_lines() {
    let checkout = fs::canonicalize(std::env::var("OPENDUNE_DIR").unwrap()).unwrap();
    let report = ledger(&["--opendune", checkout.to_str().unwrap()]);
    assert!(statements(&report).filter(|it| it["oracle"] == "live").count() > 100);
    assert!(statements(&report).all(|it| it["oracle"] != "engine" && it["oracle"] != "recorded"));
    let claims = report["claims"].as_array().unwrap().iter().filter(|it| it["game"] == "dune2");
    let mut citations = claims.flat_map(|claim| claim["citations"].as_array().unwrap());
    assert!(citations.all(|citation| citation["status"] == "in-place"));
}
