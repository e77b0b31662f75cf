//! `claims` and `cite` as their users meet them.

use std::fs;
use std::path::Path;

use crate::sandbox::{Ran, Sandbox, block};
use serde_json::{Value, json};

const GUIDE: &str = include_str!("../../../docs/claims.md");

fn judge_on(sandbox: &Sandbox, claim: &str, flags: &str) -> Ran {
    sandbox.write("refinery.toml", claim).run(&format!("claims refinery.toml {flags}"))
}

fn judge(claim: &str, flags: &str) -> Ran {
    judge_on(&Sandbox::new(), claim, flags)
}

fn first_statement(claim: &str) -> Value {
    judge(claim, "--format json").json()["claims"][0]["statements"][0].take()
}

fn statements(report: &Value) -> impl Iterator<Item = &Value> {
    let claims = report["claims"].as_array().unwrap();
    claims.iter().flat_map(|claim| claim["statements"].as_array().unwrap())
}

/// The guide's claim, with its last line replaced.
fn refinery(last_lines: &str) -> String {
    format!("{}{last_lines}\n", block(GUIDE, "toml", 0).split("expect = ").next().unwrap())
}

#[test]
fn the_guide_is_what_happens() {
    let sandbox = Sandbox::new();
    let first = block(GUIDE, "toml", 0);
    let units = first.lines().find(|line| line.starts_with("world.units")).unwrap();
    let second = first.replace(units, block(GUIDE, "toml", 1));
    for (n, claim) in [first, &second].into_iter().enumerate() {
        let (_, shown) = block(GUIDE, "console", n).split_once('\n').unwrap();
        judge_on(&sandbox, claim, "").expect(n as i32, shown);
    }
    sandbox.run("run dune-verify-out/refinery.1.toml").expect(0, "0 → 6");
    judge(&format!("{second}verdict = \"refuted\""), "").expect(0, "as expected");
    let (_, spread) = block(GUIDE, "console", 2).split_once('\n').unwrap();
    sandbox.write("rate.toml", block(GUIDE, "toml", 2)).run("measure rate.toml").expect(0, spread);
}

#[test]
fn the_references_examples_work() {
    const REFERENCE: &str = include_str!("../../../docs/reference/claim-files.md");
    judge(block(REFERENCE, "toml", 0), "").expect(0, "holds 1");
    const CASES: &str = include_str!("../../../docs/reference/cases.md");
    let run = |n| Sandbox::new().write("a.toml", block(CASES, "toml", n)).run("run a.toml");
    for shown in block(CASES, "text", 0).split("   …\n") {
        run(0).expect(0, shown);
    }
    assert_eq!(run(1).expect(0, "hitpoints 5 → 0").text.matches("It fires.").count(), 6);
    const OTHER_GAMES: &str = include_str!("../../../docs/reference/other-games.md");
    for n in 0..2 {
        judge(block(OTHER_GAMES, "toml", n), "").expect(0, "holds 1");
    }
    let premise = format!("{}premise = true", block(OTHER_GAMES, "toml", 0));
    assert_eq!(first_statement(&premise)["oracle"], "source-only");
}

#[test]
fn the_modders_guide_is_what_happens() {
    const MODS: &str = include_str!("../../../docs/mods.md");
    let (_, shown) = block(MODS, "console", 0).split_once('\n').unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("PROFILE.INI", block(MODS, "ini", 0)).run("inspect PROFILE.INI").expect(0, shown);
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
    let share = |flags| judge(&halves, flags).results.split("true in").nth(1).unwrap().to_owned();
    assert_eq!(share("--jobs 1"), share("--jobs 3"));
    assert_ne!(share(""), share("--seed 1"));
}

#[test]
fn only_the_very_cases_that_opendune_answered_count_as_recorded() {
    let report = Sandbox::new()
        .run("claims --format json unit-table/tank splash/lands-on-target cnc-placement/same-site")
        .expect(0, "")
        .json();
    let found = Vec::from_iter(statements(&report).map(|it| json!([it["verdict"], it["oracle"]])));
    assert_eq!(
        json!(found),
        json!([["holds", "recorded"], ["refuted", "recorded"], ["holds", "model"]])
    );
    let tables = include_str!("../../../fixtures/claims/unit-table.toml");
    assert_eq!(first_statement(tables)["oracle"], "recorded");
    let modded = tables.replacen("actions =", "world.figures.trike.damage = 6\nactions =", 1);
    let found = first_statement(&modded);
    assert_eq!([&found["verdict"], &found["oracle"]], ["refuted", "engine"]);
}

/// The source of one of the engine's modules, whichever layer it is in.
fn engine_module(name: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../rust-engine/src");
    let layers = fs::read_dir(&source).unwrap().map(|layer| layer.unwrap().path());
    let file = format!("{}.rs", name.replace("::", "/"));
    layers
        .chain([source])
        .find_map(|folder| fs::read_to_string(folder.join(&file)).ok())
        .expect(name)
}

#[test]
fn the_ledger_corrects_what_it_refutes_and_names_real_functions() {
    let files = dune_fixtures::files("claims");
    let claims: Vec<Value> = files.map(|(_, bytes)| toml::from_slice(bytes).unwrap()).collect();
    assert_eq!(claims.iter().filter(|claim| claim["game"] == "dune2").count(), 15);
    for all in claims.iter().map(|claim| claim["statements"].as_array().unwrap()) {
        for statement in all {
            let corrected = all.iter().any(|other| other.get("corrects") == Some(&statement["id"]));
            assert_eq!(corrected, statement["verdict"].is_string(), "{}", statement["text"]);
            if let Some((module, name)) =
                statement["engine"].as_str().and_then(|it| it.rsplit_once("::"))
            {
                let code = engine_module(module);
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
    let long_lists = format!("structure = '=[{}]', repeat = 999 }}", "0,".repeat(99));
    for (claim, line, advice) in [
        (refinery("expct = 'true'"), 9, "Did you mean `expect`?"),
        (expecting("after.player.credit == 7"), 9, "Did you mean `credits`?"),
        (expecting("laod > 0"), 9, "Did you mean `load`?"),
        (expecting("after.units[0].kind == 'harvestor'"), 9, "Did you mean `harvester`?"),
        (expecting("after.units[0].kind == tank"), 9, "in quotes"),
        (expecting("after.units[1].load == 0"), 9, "there is no unit 1"),
        (expecting("after.units[0].alive == 1"), 9, "can't compare"),
        (expecting("after.units[0] != 'tank'"), 9, "name one of its fields"),
        (expecting("after.units != []"), 9, "name one of its fields"),
        (expecting("load != 1..3"), 9, "use `in`"),
        (expecting("[after.player].without([after.game]) == []"), 9, "can't compare records"),
        (expecting("step.tile(1, 1).unveiled"), 9, "follows a moment"),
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
        (edited("structure = 0 }", &long_lists), 8, "50000 values"),
        (edited("structure = 0 }", "structure = 1 }"), 8, "there is no structure 1"),
        (edited("\"refine\", structure = 0", "\"die\", unit = 0"), 8, "was skipped"),
        (edited("format = 2", "format = 3"), 1, "format = 2"),
    ] {
        judge(&claim, "").expect(2, &format!("refinery.toml:{line}: ")).expect(2, advice);
    }
    judge(&"#".repeat(2 << 20), "").expect(2, "limit of 1 MiB");
    judge(&expecting("true"), "splsh").expect(2, "Did you mean `splash`?");
}

#[test]
fn a_verdict_that_says_less_than_it_seems_to_gets_a_warning() {
    judge(&refinery("expect = 'true'\nvary.driver = [1, 2]"), "")
        .expect(0, "refinery.toml:10: nothing reads `driver`");
    judge(&refinery("expect = 'false'\npercent = [0, 100]"), "").expect(0, "any share at all");
    assert!(!judge(&refinery("expect = 'true'"), "").text.contains("warning"));
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let claim = refinery("expect = 'true'");
    for own in ["site/index.html", "site/style.css"] {
        let sandbox = Sandbox::new();
        judge_on(sandbox.write(own, "mine"), &claim, "--html site")
            .expect(2, "would be overwritten");
        assert_eq!(sandbox.read(own), "mine");
    }
    let sandbox = Sandbox::new();
    (0..2).for_each(|_| _ = judge_on(&sandbox, &claim, "--html site").expect(0, "The report"));
}

#[test]
fn a_claims_text_cannot_act_on_the_terminal() {
    let claim = refinery("expect = 'false'").replace("A refinery", "\\u001b[2J\\nFAILED");
    let text = judge(&claim, "").text;
    assert!(
        text.contains("\\u{1b}[2J\\nFAILED at full health") && !text.contains('\u{1b}'),
        "{text}"
    );
}

#[test]
fn a_citation_is_found_in_place_moved_or_changed_and_never_outside() {
    const CODE: &str = "int other;\n\nstatic int pay(int units)\n{\n\treturn units < 3;\n}\n";
    let sandbox = Sandbox::new();
    sandbox.write("tree/src/pay.c", CODE);
    for words in ["init", "add .", "-c user.name=test -c user.email=test commit -m test"] {
        sandbox.git(&format!("-C tree {words}"));
    }
    let cite = |place: &str| sandbox.run(&format!("cite {place} --checkout tree"));
    let citation = cite("src/pay.c:4-5").expect(0, "does not look like OpenDUNE").results.clone();
    assert!(citation.contains("function = \"pay\"") && !citation.contains("return"), "{citation}");
    assert_eq!(sandbox.run("cite pay.c:4-5 --checkout OpenDUNE=tree/src").results, citation);
    cite("src/pay.c:6-7").expect(2, "only 6 lines");
    cite("../x.c:1").expect(2, "inside the checkout");

    let claim = refinery("undecidable = 'No.'").trim_end().to_owned() + citation.as_str();
    let check = |status, told: &str, is_shown| {
        judge_on(&sandbox, &claim, "--checkout opendune=tree --html site").expect(status, told);
        let page = sandbox.read("site/claims/refinery.html");
        assert_eq!(page.contains("return units &lt; 3;"), is_shown);
    };
    check(0, "1 in-place", true);
    sandbox.write("tree/src/pay.c", format!("\n\n{CODE}").replace('\n', "\r\n"));
    check(0, "pay.c:4-5 moved to line 6", true);
    cite("src/pay.c:4").expect(2, "not as the last commit has it");
    sandbox.write("tree/src/pay.c", CODE.replace('3', "4"));
    check(1, "pay.c:4-5 changed", false);
    #[cfg(unix)]
    {
        let source = sandbox.write("secret.c", CODE).path("tree/src/pay.c");
        fs::remove_file(&source).unwrap();
        std::os::unix::fs::symlink(sandbox.path("secret.c"), &source).unwrap();
        check(1, "not a file inside the checkout", false);
    }
    for outside in ["../secret.c", "/secret.c"] {
        judge(&claim.replace("src/pay.c", outside), "").expect(2, "inside the checkout");
    }
}

#[test]
#[ignore = "needs OpenDUNE"]
fn live_opendune_gives_the_ledgers_verdicts_and_has_its_lines() {
    let report = Sandbox::new().run_live("claims --format json").expect(0, "").json();
    assert!(statements(&report).filter(|it| it["oracle"] == "live").count() > 100);
    assert!(statements(&report).all(|it| it["oracle"] != "engine" && it["oracle"] != "recorded"));
    let claims = report["claims"].as_array().unwrap().iter().filter(|it| it["game"] == "dune2");
    let citations: Vec<_> = claims.flat_map(|it| it["citations"].as_array().unwrap()).collect();
    assert!(citations.len() > 50 && citations.iter().all(|it| it["status"] == "in-place"));
}
