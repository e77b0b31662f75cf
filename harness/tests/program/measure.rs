//! `measure`, `repeat` and the caveat on chance, as a modder meets them.

use crate::sandbox::{Ran, Sandbox, block, find_block};
use serde_json::{Value, json};

const COOKBOOK: &str = include_str!("../../../docs/cookbook.md");
const REFINERY: &str = r#"format = 1
[[statements]]
text = "What does a step pay?"
vary.load = { from = 1, to = 4 }
world.structures = [{ kind = "refinery", at = [30, 30] }]
world.units = [{ kind = "harvester", inside = 0, load = "=load" }]
actions = [{ do = "refine", structure = 0 }]
let.paid = "after.player.credits"
"#;
const WILD_MISS: &str = r#"world.units = [{ kind = "launcher", at = [30, 30] }, { kind = "tank", house = "ordos", at = [35, 30] }]
actions = [{ do = "fire", unit = 0, target = { unit = 1 } }, { do = "advance", ticks = 900, phases = ["units"], until = "impact" }]
"#;

fn measure(claim: &str, flags: &str) -> Ran {
    Sandbox::new().write("q.toml", claim).run(&format!("measure q.toml {flags}"))
}

fn first_statement(claim: &str, flags: &str) -> Value {
    measure(claim, &format!("--format json {flags}")).json()["statements"][0].take()
}

/// With a full harvester in a refinery. The actions start on line 4.
fn run(actions: &str, flags: &str) -> Ran {
    let world = REFINERY.lines().filter(|line| line.starts_with("world"));
    let world = Vec::from_iter(world).join("\n").replace("\"=load\"", "100");
    let case = format!("format = 1\n{world}\nactions = [{actions}]\n");
    Sandbox::new().write("c.toml", case).run(&format!("run c.toml {flags}"))
}

/// Each question's file if it has one, its command and its output.
fn recipes() -> Vec<[&'static str; 3]> {
    let recipe = |part| {
        let (command, output) = block(part, "console", 0).split_once('\n').unwrap();
        let file = find_block(part, "toml", 0).or(find_block(part, "ini", 0)).unwrap_or_default();
        [file, command.strip_prefix("$ dune-verify ").unwrap(), output]
    };
    COOKBOOK.split("\n## ").skip(1).map(recipe).collect()
}

fn with_file(file: &str, command: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    command.split(' ').filter(|it| it.contains('.')).for_each(|name| _ = sandbox.write(name, file));
    sandbox
}

#[test]
fn the_cookbook_is_what_happens() {
    assert_eq!(recipes().len(), 10);
    for [file, command, output] in recipes() {
        let ran = with_file(file, command).run(command);
        output.split("…\n").for_each(|part| _ = ran.expect(0, part));
        assert!(file.lines().count() <= 20 && ran.text.lines().count() <= 24, "{command}");
        let has_stand_in = file.contains("stand-in") || command.starts_with("play");
        assert_eq!(has_stand_in, output.contains("Caveat: Our stand-in"), "{command}");
        assert!(!ran.text.contains("no value") && !file.contains("vary.seed"), "{command}");
        assert_eq!(ran.text.matches("Caveat:").count(), output.matches("Caveat:").count());
    }
}

#[test]
#[ignore = "needs OpenDUNE"]
fn live_opendune_gives_the_cookbooks_answers() {
    for [file, command, output] in recipes() {
        let ran = with_file(file, command).run_live(command);
        let live = output.replace("engine only", "live OpenDUNE");
        live.split("…\n").for_each(|part| _ = ran.expect(0, part));
    }
}

#[test]
fn numbers_truths_and_names_each_get_their_figures() {
    let claim = format!(
        "{REFINERY}let.empty = 'after.units[0].load == 0'\nlet.who = 'after.units[0].owner'"
    );
    let found = first_statement(&claim, "");
    let figures =
        |name: &str| json!(["count", "min", "mean", "max"].map(|it| &found["values"][name][it]));
    assert_eq!(figures("paid"), json!([8, 7, 15.75, 21]));
    assert_eq!(found["values"]["paid"]["median"], 17.5);
    assert_eq!(figures("empty"), json!([8, 0, 0.75, 1]));
    assert_eq!(found["values"]["who"]["shares"][0]["value"], "atreides");
    assert_eq!(found["oracle"], "engine");
    measure(&claim, "")
        .expect(0, "paid: count 8, least 7, median 17.5, mean 15.8, most 21")
        .expect(0, "75.0% ± 44.9");
    let groups = first_statement(&claim, "--by load")["groups"].take();
    let rows = groups
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["value"], it["values"]["paid"]["max"]]));
    assert_eq!(Value::from_iter(rows), json!([[1, 7], [2, 14], [3, 21], [4, 21]]));
}

#[test]
fn what_the_figures_leave_out_is_said() {
    let partial =
        format!("{REFINERY}let.share = '12 / (load - 1)'\nlet.mended = 'after.game.enhanced'");
    measure(&partial, "")
        .expect(0, "`share` has no value in 2 of the cases")
        .expect(0, "The two modes differ");
    let ledger = Sandbox::new().run("measure everyday/ten-tiles --format json").json();
    assert_eq!(ledger["statements"][0]["oracle"], "recorded");
}

#[test]
fn a_slip_is_an_error_with_a_way_out() {
    measure(REFINERY, "--by laod").expect(2, "Did you mean `load`?");
    measure(&REFINERY.replace(".credits", ".credit"), "")
        .expect(2, "q.toml:8: unknown field `credit`");
    measure(REFINERY.split("let.").next().unwrap(), "").expect(2, "nothing to measure");
    Sandbox::new().write("q.toml", REFINERY).run("claims q.toml").expect(2, "use `measure`");
}

#[test]
fn rows_are_safe_in_a_spreadsheet() {
    let claim = REFINERY.replace("to = 4", "to = 1")
        + "mode = 'original'\nlet.owed = '-paid'\nvary.word = ['=1+1', ' @x', 'a,\"b\";+c', \"\\t-1\"]";
    let rows = [
        "statement,oracle,load,word,mode,owed,paid",
        "q/1,engine,1,'=1+1,original,-7,7",
        "q/1,engine,1,' @x,original,-7,7",
        "q/1,engine,1,\"a,\"\"b\"\";'+c\",original,-7,7",
        "q/1,engine,1,\\t-1,original,-7,7",
    ];
    let ran = measure(&claim, "--format csv");
    assert_eq!(Vec::from_iter(ran.expect(0, "engine only").results.lines()), rows);
}

#[test]
fn run_repeats_actions_and_groups_until_they_stop() {
    const STEP: &str = "do = 'refine', structure = 0";
    let stopping = |load| format!("repeat = 50, stop_when = 'after.units[0].load <= {load}'");
    for (actions, count) in [
        (format!("{{ {STEP}, repeat = 3 }}"), 3),
        (
            format!(
                "{{ repeat = 4, actions = [{{ {STEP}, repeat = 2 }}, {{ do = 'draw-byte' }}] }}"
            ),
            12,
        ),
        (format!("{{ {STEP}, {} }}, {{ {STEP} }}", stopping(90)), 5),
        (
            format!(
                "{{ {}, actions = [{{ {STEP}, repeat = 5, stop_when = 'after.units[0].load == 94' }}] }}",
                stopping(70)
            ),
            12,
        ),
    ] {
        let steps = run(&actions, "--format json").json()["steps"].take();
        assert_eq!(steps.as_array().unwrap().len(), count + 1, "{actions}");
    }
    run(&format!("{{ {STEP}, repeat = 2, stop_when = 'false' }}"), "")
        .expect(0, "Caveat: A `repeat` ran out");
    for (actions, said) in [
        (format!("{{ {STEP}, stop_when = 'true' }}"), "needs `repeat`"),
        (
            format!("{{ {STEP}, repeat = 2, stop_when = 'aftr.reply == 0' }}"),
            "Did you mean `after`?",
        ),
        (format!("{{ {STEP}, repeat = 2001 }}"), "1 to 2000 actions"),
        (format!("{{ {STEP}, repeat = 'after.reply' }}"), "its own outcome"),
        ("{ repeat = 999999999999, actions = [] }".to_owned(), "50000 values"),
        ("{ repeat = 2, until = 'impact', actions = [] }".to_owned(), "a group has no `until`"),
        ("{ repeat = 2, actions = [{ do = 'refin' }] }".to_owned(), "Did you mean `refine`?"),
        ("{ repeat = 2, actions = [7] }".to_owned(), "integer"),
    ] {
        run(&actions, "").expect(2, "c.toml:4: ").expect(2, said);
    }
}

#[test]
fn a_result_that_one_seed_decided_says_so() {
    const SAID: &str = "Caveat: Chance decided";
    let sandbox = Sandbox::new();
    let says = |command: &str, file: String| {
        let ran = sandbox.write("a.toml", file).run(&format!("{command} a.toml"));
        assert!(ran.status < 2, "{}", ran.text);
        ran.text.contains(SAID)
    };
    let claim = format!(
        "format = 1\n[[statements]]\ntext = 'It hits.'\n{WILD_MISS}expect = 'after.units[1].hitpoints < 200'\n"
    );
    let case = format!("format = 1\n{WILD_MISS}");
    let pinned = format!("{claim}world.seed = 0\nworld.range_seed = 0\n");
    for (command, file) in [("run", &case), ("claims", &pinned), ("measure", &pinned)] {
        assert!(says(command, file.clone()), "{command}");
        assert!(!says(command, file.replace("launcher", "tank").replace("35", "32")), "{command}");
    }
    assert!(!says("claims", claim.clone()));
    assert!(!says("claims", claim + "vary.seed = { from = 0, to = 20 }\nworld.seed = '=seed'"));
}
