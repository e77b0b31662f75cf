//! A verdict or a measurement is right with no flag: about chance, scripts, time and what did not happen.

use crate::sandbox::{Ran, Sandbox};
use dune_engine::observe::{Field, Part};
use serde_json::{Value, json};

fn ask(command: &str, format: u8, statement: &str) -> Ran {
    let claim =
        format!("format = {format}\n[[statements]]\ntext = 'x'\nmode = 'enhanced'\n{statement}");
    Sandbox::new().write("a.toml", claim).run(&format!("{command} a.toml --format json"))
}

fn judged(format: u8, statement: &str) -> Value {
    ask("claims", format, statement).json()["claims"][0]["statements"][0].take()
}

fn says(result: &Value, caveat: &str) -> bool {
    result["caveats"].to_string().contains(caveat)
}

const FREMEN: &str = "cases = 20\nworld.hints_off = true\n\
    world.structures = [{ kind = 'palace', at = [30, 30] }]\n\
    actions = [{ do = 'order-palace', structure = 0 }]\n\
    expect = 'after.units[0].at[0] <= 3 && after.units[0].at[1] <= 3'";

#[test]
fn each_generator_that_is_drawn_from_is_varied_unless_it_is_set() {
    for format in [1, 2] {
        let result = judged(format, &format!("{FREMEN}\nvary.n = [1, 2]\nworld.seed = '=n'"));
        assert_eq!(
            (&result["verdict"], &result["varied_seeds"]),
            (&json!("refuted"), &json!(["range_seed"]))
        );
        let example = &result["counterexample"];
        assert_eq!(example["values"]["world.range_seed"], example["case"]["world"]["range_seed"]);
        assert!(example["values"]["world.range_seed"].as_u64() > Some(0));
    }
    let pinned = judged(2, &format!("{FREMEN}\nworld.seed = 0\nworld.range_seed = 0"));
    assert!(
        pinned["verdict"] == "holds" && pinned["exhaustive"] == true && says(&pinned, "Chance")
    );
    let measured = ask(
        "measure",
        1,
        "actions = [{ do = 'draw-range', min = 1, max = 6 }]\nlet.n = 'after.reply'",
    );
    let die = &measured.json()["statements"][0]["values"]["n"];
    assert_eq!((&die["min"], &die["max"]), (&json!(1), &json!(6)));
}

#[test]
fn a_varied_seed_with_no_effect_is_pointed_out() {
    let begin = "{ do = 'begin', text = [\"[MAP]\\nSeed=1\\n[Ordos]\\nBrain=Human\\n\"] },";
    let draw = "{ do = 'draw-byte' }";
    for (actions, has_effect) in [
        (draw.to_owned(), true),
        (format!("{begin}{draw}"), false),
        ("{ do = 'read-tables' }".to_owned(), false),
    ] {
        let lines = format!(
            "cases = 4\nvary.n = [1, 999]\nworld.seed = '=n'\nactions = [{actions}]\nexpect = 'true'"
        );
        assert_eq!(
            says(&judged(2, &lines), "`world.seed` is varied to no effect"),
            !has_effect,
            "{actions}"
        );
    }
}

#[test]
fn what_scripts_would_decide_depends_on_them_unless_they_are_chosen() {
    let turret = |x: u8, actions: &str, expect: &str| {
        format!(
            "cases = 8\nworld.structures = [{{ kind = 'turret', at = [10, 30] }}]\n\
             world.units = [{{ kind = 'tank', house = 'ordos', at = [{x}, 30] }}]\n\
             actions = [{actions}]\nexpect = 'after.units[0].hitpoints {expect}'"
        )
    };
    let wait = "{ do = 'advance', ticks = 600 }";
    let fire = "{ do = 'turret-fire', structure = 0, target = { unit = 0 } }, { do = 'advance', ticks = 999, until = 'impact' }";
    for (lines, verdict) in [
        (turret(11, wait, "== 200"), "depends-on-scripts"),
        (turret(11, wait, "< 200"), "depends-on-scripts"),
        (turret(50, fire, "< 200"), "depends-on-scripts"),
        (turret(17, fire, "< 200"), "depends-on-scripts"),
        (turret(13, fire, "< 200"), "holds"),
        (turret(50, wait, "== 7"), "refuted"),
        (turret(11, wait, "== 200") + "\nworld.scripts = 'idle'", "holds"),
        (turret(11, wait, "== 200") + "\nworld.scripts = 'stand-in'", "refuted"),
    ] {
        let result = judged(2, &lines);
        assert_eq!(result["verdict"], verdict, "{lines}");
        assert_eq!(result["counterexample"].is_null(), verdict != "refuted");
    }
}

#[test]
fn scripts_may_decide_which_cases_count() {
    let duel = "cases = 8\nvary.dealt = [0, 10]\n\
        world.units = [{ kind = 'tank', at = [30, 30] }, { kind = 'quad', house = 'ordos', at = [30, 33] }]\n\
        actions = [{ do = 'damage', target = { unit = 1 }, damage = '=dealt' }, { do = 'advance', ticks = 600 }]";
    for (when, expect) in [("< 130", "dealt > 0"), ("== 130", "dealt == 0")] {
        let lines =
            format!("{duel}\nwhen = 'after.units[1].hitpoints {when}'\nexpect = '{expect}'");
        assert_eq!(judged(2, &lines)["verdict"], "depends-on-scripts", "{when}");
    }
}

#[test]
fn a_reply_that_is_no_time_of_arrival_is_not_measured_and_is_pointed_out() {
    let world = "cases = 2\nworld.scripts = 'idle'\nworld.ground = 'sand'\n\
        world.structures = [{ kind = 'yard', at = [10, 10] }]\n\
        world.units = [{ kind = 'tank', at = [30, 30], hitpoints = 1 }]\n\
        world.tiles = [{ at = [33, 30], ground = 'bloom' }]";
    for (action, reason, caveat) in [
        ("do = 'drive', unit = 0, to = [30, 40], ticks = 50", "did not arrive", "all of its ticks"),
        ("do = 'drive', unit = 0, to = [40, 30]", "was gone", "no time of arrival"),
        ("do = 'advance', ticks = 99, until = { built = 0 }", "nothing was under way", "A hint"),
    ] {
        let case = format!("{world}\nactions = [{{ {action} }}]");
        ask("measure", 2, &format!("{case}\nlet.pair = '[after.reply, 1]'")).expect(1, reason);
        assert!(says(&judged(2, &format!("{case}\nexpect = 'after.reply < 9999'")), caveat));
    }
}

#[test]
fn a_printed_name_of_no_field_is_an_error() {
    for (name, said) in [("unit.102.load", "there is no unit 102"), ("unit.22.lod", "`load`")] {
        let lines =
            format!("actions = [{{ do = 'draw-byte' }}]\nexpect = \"after['{name}'] == 0\"");
        ask("claims", 2, &lines).expect(2, said);
    }
}

#[test]
fn a_number_from_after_what_did_not_happen_is_missing() {
    let world = "cases = 2\nvary.can = [true, false]\nworld.hints_off = true\nworld.allowance = 999\n\
        world.houses = [{ name = 'atreides', credits = 999 }]\n\
        world.structures = [{ kind = 'yard', at = [10, 10] }]\nworld.units = [{ kind = 'trike', at = [30, 30] }]\n\
        world.tiles = [{ if = '!can', at = [32, 30], ground = 'mountain' }]\n\
        let.n = 'after.reply'\nlet.start = 'before.units[0].hitpoints'\nlet.moved = 'after.units[0].at[0] == 32'";
    for (actions, reason) in [
        ("{ do = 'drive', unit = 0, to = [32, 30] }", "did not arrive"),
        ("{ do = 'advance', ticks = 1, repeat = 3, stop_when = 'can' }", "`repeat` ran out"),
        (
            "{ do = 'order-build', structure = 0, item = \"=if can { 'windtrap' } else { 'palace' }\" }, \
             { do = 'advance', ticks = 9000, frame = 30, until = { built = 0 } }",
            "order did not take",
        ),
        (
            "{ do = 'build', structure = 0, item = 'windtrap' }, \
             { do = 'advance', ticks = '=if can { 9000 } else { 60 }', frame = 30, until = { built = 0 } }",
            "`until`",
        ),
    ] {
        let json =
            ask("measure", 2, &format!("{world}\nactions = [{actions}]")).expect(0, "").json();
        let result = &json["statements"][0];
        let counts =
            ["n", "start", "moved"].map(|name| result["values"][name]["count"].as_u64().unwrap());
        assert_eq!(counts, [1, 2, 2], "{actions}");
        assert!(result["missing"]["n"]["reason"].as_str().unwrap().contains(reason), "{result}");
        ask("measure", 2, &format!("{world}\nwhen = '!can'\nactions = [{actions}]"))
            .expect(1, reason);
    }
}

#[test]
fn a_plain_advance_bursts_a_bloom_and_one_of_format_1_says_what_waits() {
    let case = "world.ground = 'sand'\nworld.tiles = [{ at = [30, 33], ground = 'bloom' }]\n\
        world.units = [{ kind = 'tank', at = [30, 30] }]\n\
        actions = [{ do = 'fire', unit = 0, target = { tile = [30, 33] } }, { do = 'advance', ticks = 600 }]";
    for (format, bursts) in [(1, false), (2, true)] {
        let ran =
            Sandbox::new().write("a.toml", format!("format = {format}\n{case}")).run("run a.toml");
        assert_eq!(ran.expect(0, "").text.contains("74 tiles change"), bursts);
        assert_eq!(ran.text.contains("explosion is still waiting"), !bursts);
        let lines =
            format!("cases = 4\n{case}\nexpect = \"after.tile(30, 33).terrain != 'bloom'\"");
        let result = judged(format, &lines);
        assert_eq!(
            (result["verdict"] == "holds", says(&result, "still waiting")),
            (bursts, !bursts)
        );
    }
}

#[test]
fn an_action_that_cannot_do_what_it_says_names_the_one_that_can() {
    let world = "world.structures = [{ kind = 'starport', at = [30, 30] }]\nworld.stock.tank = 1";
    for (action, said) in [
        ("do = 'explode', kind = 'gas', at = [5, 5], damage = 0", "gas-rocket"),
        ("do = 'explode', kind = 'swallow', at = [5, 5], damage = 0", "`fire` with a sandworm"),
        (
            "do = 'launch', kind = 'tank', from = [5, 5], damage = 1, target = { tile = [6, 6] }",
            "projectile",
        ),
        ("do = 'build', structure = 0, item = 'tank'", "`order-buy`"),
    ] {
        let run = |head: &str, more: &str| {
            let case = format!("{head}\n{world}\nactions = [{{ {action}{more} }}]");
            Sandbox::new().write("a.toml", case).run("run a.toml")
        };
        run("format = 1", "").expect(2, said);
        run("format = 2", ", bare = true").expect(0, "");
        run("format = 1\nrule = 'sequence'", "").expect(0, "");
        run("format = 1\nquestion = 'Is this true? It is.'", "").expect(0, "");
        ask("measure", 1, &format!("{world}\nactions = [{{ {action} }}]\nlet.n = '1'"))
            .expect(2, said);
    }
}

#[test]
fn a_statement_of_format_1_may_still_try_every_kind_of_explosion() {
    let statement = "vary.blast = ['gas', 'swallow', 'death-hand']\nexpect = 'true'\n\
        actions = [{ do = 'explode', kind = '=blast', at = [5, 5], damage = 9 }]";
    assert_eq!(judged(1, statement)["verdict"], "holds");
    ask("claims", 2, statement).expect(2, "gas-rocket");
}

#[test]
fn a_message_is_closed_by_a_click_except_in_a_case_that_was_answered_with_a_key() {
    let case = "world.scripts.teams = 'text \"Hello\"'\nworld.teams = [{ house = 'ordos' }]\n\
        actions = [{ do = 'call', team = 0, native = 'show_message', with = [0] }]";
    for (head, key) in
        [("format = 1", 0xC6), ("format = 2", 0xC6), ("format = 1\nopendune_answer = '3:0'", 0x41)]
    {
        let ran = Sandbox::new()
            .write("a.toml", format!("{head}\n{case}"))
            .run("run a.toml --format json");
        assert_eq!(ran.json()["steps"][1]["reply"], key, "{head}");
    }
}

#[test]
fn inspect_says_that_a_mission_ends_by_itself_only_if_play_ends_it() {
    for (credits, ends) in [(1000, false), (1100, true)] {
        let sandbox = Sandbox::new();
        sandbox.write("a.ini", format!(
            "[BASIC]\nWinFlags=6\nLoseFlags=4\n[MAP]\nSeed=124\n[Ordos]\nBrain=Human\nCredits={credits}\nQuota=1000\n\
             [STRUCTURES]\nID000=Ordos,Const Yard,256,2072\n"
        ));
        assert_eq!(sandbox.run("inspect a.ini").text.contains("ends by itself, won"), ends);
        sandbox
            .run("play a.ini --orders none --ticks 8000")
            .expect(0, if ends { "Won at 2:0" } else { "Not over" });
    }
}

#[test]
fn every_field_of_the_state_is_read_by_the_name_that_run_prints() {
    let mut claim = "format = 2".to_owned();
    for &part in Part::ALL {
        let names = (0..part.fields().len()).map(|n| Field::new(part, 0, n as u8).to_string());
        let readings = names.flat_map(|name| {
            let dotted = name.replace('-', "_").replace(".0,0.", "(0, 0).").replace(".0.", "[0].");
            [format!("after['{name}']"), format!("after.{dotted}")]
        });
        for (n, some) in Vec::from_iter(readings).chunks(30).enumerate() {
            claim += &format!(
                "\n[[statements]]\ntext = '{part} {n}'\nmode = 'enhanced'\nworld.structures = [{{ kind = 'yard', at = [5, 5] }}]\n\
                 world.units = [{{ kind = 'carryall', at = [9, 9] }}]\nactions = [{{ do = 'read-tables' }}]"
            );
            claim.extend(some.iter().enumerate().map(|(n, it)| format!("\nlet.f{n} = \"{it}\"")));
        }
    }
    let json = Sandbox::new()
        .write("a.toml", &claim)
        .run("measure a.toml --format json")
        .expect(0, "")
        .json();
    let statements = json["statements"].as_array().unwrap();
    let read: usize = statements.iter().map(|it| it["values"].as_object().unwrap().len()).sum();
    assert_eq!(read, 2 * Part::ALL.iter().map(|part| part.fields().len()).sum::<usize>());
}
