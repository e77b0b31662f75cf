//! Events, many seeds, orders that wait, and questions about a mission, as a modder meets them.

use std::collections::BTreeSet;

use crate::sandbox::{Sandbox, block};
use serde_json::{Value, json};

const YARD: &str = "[BASIC]\nWinFlags=6\nLoseFlags=4\n[MAP]\nSeed=124\n[Ordos]\nBrain=Human\nCredits=1200\nQuota=2700\n\
                    [STRUCTURES]\nID000=Ordos,Const Yard,256,2072\n";

fn of_sort<'a>(json: &'a Value, what: &'a str) -> impl Iterator<Item = &'a Value> {
    json["events"].as_array().unwrap().iter().filter(move |it| it["what"] == what)
}

fn values(sandbox: &Sandbox, statement: &str) -> Value {
    sandbox.write(
        "q.toml",
        format!("format = 2\n[[statements]]\ntext = 'So?'\nmode = 'enhanced'\n{statement}"),
    );
    sandbox.run("measure q.toml --format json").expect(0, "").json()["statements"][0].take()
}

#[test]
fn the_events_add_up_to_the_totals_and_a_slot_has_many_lives() {
    let json = Sandbox::new().run("play --seed 1 --format json").expect(0, "").json();
    for house in json["houses"].as_array().unwrap() {
        let own = |what| of_sort(&json, what).filter(|it| it["house"] == house["name"]);
        let paid: u64 = own("unloaded").map(|it| it["amount"].as_u64().unwrap()).sum();
        // The last loads may not be empty yet.
        assert!((paid..paid + 2100).contains(&house["income"].as_u64().unwrap()), "{house}");
        assert_eq!(own("first-attack").count(), 1);
        assert!(own("destroyed").count() as u64 >= house["structures_lost"].as_u64().unwrap());
    }
    let distinct =
        |key| BTreeSet::from_iter(of_sort(&json, "destroyed").map(|it| it[key].to_string())).len();
    assert!(
        distinct("id") == of_sort(&json, "destroyed").count()
            && distinct("number") < distinct("id")
    );
    assert!(of_sort(&json, "destroyed").all(|it| it["by_kind"] != "shell"));
    let end = json["events"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&end["what"], &end["amount"], &json["winners"]),
        (&json!("won"), &json["score"]["total"], &json!(["atreides"]))
    );
}

#[test]
fn a_won_case_has_the_games_score() {
    let text = YARD.replace("1200", "2000").replace("2700", "1000").replace("124", "1");
    let case = format!(
        "format = 1\nworld.scripts = 'stand-in'\nactions = [{{ do = 'begin', text = [{text:?}] }}, {{ do = 'play', ticks = 7600 }}]"
    );
    Sandbox::new()
        .write("c.toml", case)
        .run("run c.toml")
        .expect(0, "Score 65, rank Desert Mongoose");
}

#[test]
fn written_orders_play_the_same_mission_and_replace_no_other_file() {
    let sandbox = Sandbox::new();
    for player in ["steady", "random"] {
        let play = |flags: &str| {
            sandbox.run(&format!("play --seed 3 --ticks 12000 --format json {flags}")).json()
        };
        let first = play(&format!("--orders {player} --write-orders o.toml"));
        assert!(first["events"].as_array().unwrap().len() > 20);
        assert_eq!(play("--orders o.toml")["events"], first["events"]);
    }
    sandbox
        .write("mine.toml", "format = 2")
        .run("play --write-orders mine.toml")
        .expect(2, "would overwrite");
    sandbox.run("play --orders o.toml --write-orders ./o.toml").expect(2, "the file of --orders");
    sandbox.run("play --html new --write-orders new").expect(2, "the file of --write-orders");
}

#[test]
fn an_order_waits_or_says_why_it_failed() {
    let sandbox = Sandbox::new();
    let play = |scenario: &str, top: &str, orders: &str| {
        sandbox.write("s.ini", scenario).write("o.toml", format!("{top}\norders = [{orders}]"));
        sandbox.run("play s.ini --orders o.toml --ticks 3000")
    };
    let build = "{ do = 'order-build', structure = 0, item = 'windtrap' }";
    let place = "{ do = 'order-place', structure = 0, at = [26, 30] }";
    play(YARD, "format = 1", &format!("{build}, {build}, {place}"))
        .expect(0, "the yard is still building the windtrap");
    play(YARD, "format = 2", &format!("{build}, {place}"))
        .expect(0, "ordos windtrap 1 is placed at [26, 30]");
    play(YARD, "format = 2", &build.replace("windtrap", "palace")).expect(1, "offers no palace");
    play(YARD, "format = 2\nwhen = { credits = 5000 }", build).expect(1, "of 5000 credits");
    play(YARD, "format = 2\nwhen = { has = ['yard', 1] }", build).expect(0, "Not over");
    play(YARD, "format = 2\nwhen = { gone = { structure = 0 } }", build)
        .expect(1, "the yard still stands");

    let turrets =
        (1..79).map(|n| format!("ID{n:03}=Ordos,Turret,256,{}\n", 650 + n % 40 + n / 40 * 64));
    let full =
        format!("{YARD}{}[UNITS]\nID000=Ordos,MCV,256,2076,0,Guard\n", String::from_iter(turrets));
    play(&full, "format = 2", "{ do = 'order', unit = 22, order = 'deploy' }")
        .expect(1, "the game's cap");
    let unfold = format!(
        "format = 2\nactions = [{{ do = 'begin', text = [{full:?}] }}, {{ do = 'unfold', unit = 22 }}]"
    );
    sandbox.write("c.toml", unfold).run("run c.toml").expect(0, "the game's cap");
}

#[test]
fn a_loss_names_the_player_and_inspect_tells_when_nothing_can_be_earned() {
    let sandbox = Sandbox::new();
    sandbox
        .write("s.ini", YARD)
        .run("play s.ini")
        .expect(0, "by ordos: the player has 2700 credits");
    assert!(!sandbox.run("inspect s.ini").expect(0, "0 warnings").text.contains("income"));
    sandbox
        .write("s.ini", YARD.replace("1200", "699"))
        .run("inspect s.ini")
        .expect(0, "can't be won")
        .expect(0, "No income is possible: ");
    sandbox
        .write("s.ini", YARD.replace("1200", "700"))
        .run("inspect s.ini")
        .expect(0, "0 warnings");
    sandbox.write("s.ini", YARD.replace("ID000", ";").replace(",Const Yard,256,2072", ""));
    sandbox.run("play s.ini").expect(0, "may still be winnable");
}

#[test]
fn each_seed_is_the_mission_that_it_gives_alone_whatever_the_jobs() {
    let sandbox = Sandbox::new();
    let study = |flags: &str| {
        sandbox.run(&format!("play quota --seed 5 --seeds 3 --format json {flags}")).json()
    };
    let (runs, alone) =
        (study("--jobs 1")["runs"].take(), sandbox.run("play quota --seed 6 --format json").json());
    assert_eq!(
        (&runs[1]["ticks"], &runs[1]["income"]),
        (&alone["ticks"], &alone["houses"][0]["income"])
    );
    let same = study("--against quota");
    assert_eq!((&same["runs"], &same["against"]["runs"]), (&runs, &runs));
    assert_eq!(
        same["changes"]["ticks"],
        json!({ "up": 0, "down": 0, "p": 1.0, "beyond_chance": false })
    );
    assert_ne!(study("--speed fast")["runs"], runs);
    sandbox
        .run("play quota --seed 6 --format csv")
        .expect(0, &format!("quota,6,won,the player has 2700 credits,{}", alone["ticks"]));
    sandbox.run("play --seeds 2 --html m.html").expect(2, "for one mission");
    sandbox.run("play --against nothing.ini").expect(2, "nothing.ini");
}

#[test]
fn the_manuals_question_about_a_mission_is_answered() {
    let manual = include_str!("../../../docs/reference/claim-files.md");
    let claim = block(manual, "toml", 1);
    Sandbox::new()
        .write("q.toml", claim)
        .run("measure q.toml --cases 2")
        .expect(0, "attacked: count 4, least");
}

#[test]
fn expressions_count_and_sum_and_measure_finds_the_best_site() {
    let sandbox = Sandbox::new();
    let terrain = "actions = [{ do = 'generate-terrain', seed = 0 }]\nlet.short = 'after.tiles.spice'\n\
                   let.long = \"after.tiles.where('terrain', ['spice', 'thick-spice']).len()\"";
    let found = values(&sandbox, terrain)["values"].take();
    assert_eq!([&found["short"]["max"], &found["long"]["max"]], [49, 49]);
    let units = "world.units = [{ kind = 'tank', at = [5, 5] }, { kind = 'quad', at = [9, 5] }, { kind = 'tank', at = [30, 5] }]\n\
                 actions = [{ do = 'read-tables' }]\nlet.near = \"after.units.near(5, 5, 4).sum('hitpoints')\"\n\
                 let.strong = \"after.units.within(0, 0, 29, 9).where('hitpoints', 131..=200).len()\"";
    let found = values(&sandbox, units)["values"].take();
    assert_eq!([&found["near"]["max"], &found["strong"]["max"]], [330, 1]);

    sandbox.write("s.ini", YARD);
    let site = "scenario = 's.ini'\nvary.x = { from = 20, to = 28 }\nactions = [{ do = 'check-site', kind = 'windtrap', at = ['=x', 30] }]\n\
                when = 'step[1].reply != 0'\nlet.from_yard = 'abs(x - before.structures[0].at[0])'";
    assert_eq!(values(&sandbox, site)["extremes"]["from_yard"]["least"]["values"]["x"], 24);
    sandbox.write(
        "q.toml",
        sandbox.read("q.toml") + "\nlet.slip = \"after.history.where('what', 'destroid').len()\"",
    );
    sandbox.run("measure q.toml").expect(2, "Did you mean `destroyed`?");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn many_seeds_and_a_history_are_compared_with_opendune() {
    let sandbox = Sandbox::new();
    sandbox.run_live("play quota --seeds 4 --speed fast").expect(0, "agree for");
    let claim = "format = 2\n[[statements]]\ntext = 'It is won.'\nscenario = 'quota'\ncases = 2\nexpect = \"after.history.where('what', 'won').len() == 1\"";
    sandbox.write("q.toml", claim).run_live("claims q.toml").expect(0, "live OpenDUNE");
}
