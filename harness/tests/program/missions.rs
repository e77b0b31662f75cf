//! `play`, `--data` and caveats, as a user meets them.

use crate::sandbox::{Sandbox, block, data_files, pak};
use dune_engine::{Program, Programs, Role};
use serde_json::json;

const SCENARIO: &str = dune_engine::mission::BUNDLED[3].text;

fn with_data() -> Sandbox {
    let (sandbox, mut files) = (Sandbox::new(), data_files());
    files.iter().for_each(|(name, bytes)| _ = sandbox.write(&format!("loose/{name}"), bytes));
    files.push(("SCENA020.INI", SCENARIO.into()));
    sandbox.write("packed/dune.Pak", pak(&files)).write("packed/OTHER.PAK", "rubbish");
    sandbox
}

#[test]
fn a_bundled_mission_is_compared_with_its_recording_to_any_frame() {
    let sandbox = Sandbox::new();
    for (line, frames) in [
        // The view takes 40 ticks to fade in.
        ("play --ticks 1", 40),
        ("play --ticks 1003", 1003),
        ("play quota --original --orders none --ticks 500", 500),
    ] {
        let json = sandbox.run(&format!("{line} --format json")).expect(0, "").json();
        assert_eq!(
            (&json["oracle"]["kind"], &json["frames"], &json["ended"]),
            (&json!("recorded"), &json!(frames), &json!("time"))
        );
        assert_eq!((&json["scripts"], &json["difference"]), (&json!("stand-in"), &json!(null)));
    }
    sandbox
        .run("play last-stand")
        .expect(0, "Won at 2:0")
        .expect(0, "agree on every field for 7,")
        .expect(0, "Caveat: Our stand-in");
}

#[test]
fn any_other_run_says_that_only_the_engine_played() {
    let sandbox = Sandbox::new();
    sandbox.write("own.ini", SCENARIO.replace("LoseFlags=2", "LoseFlags=1"));
    sandbox.run("play own.ini --orders none").expect(0, "Lost at 2:01").expect(0, "engine only");
    let json = sandbox.run("play --seed 5 --orders none --ticks 99 --format json").json();
    assert_eq!(
        (&json["oracle"]["kind"], &json["frames"], &json["ticks"]),
        (&json!("engine"), &json!(0), &json!(99))
    );
    sandbox.run("play crosing").expect(2, "The bundled missions are: crossing");
}

#[test]
fn a_mission_that_the_game_leaves_undefined_falls_short_and_is_saved() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "port.ini",
        "[Atreides]\nBrain=Human\n[STRUCTURES]\nID000=Atreides,Starport,256,1950\n",
    );
    let buy = "{ do = 'order-buy', structure = 0, kind = 'tank' }";
    sandbox.write("orders.toml", format!("format = 1\norders = [{buy}, {buy}]"));
    let json = sandbox
        .run("play port.ini --orders orders.toml --format json --html page.html")
        .expect(1, "")
        .json();
    assert_eq!(
        (&json["ended"], &json["undefined"]["refusal"]),
        (&json!("undefined"), &json!("menu-size"))
    );
    sandbox
        .run(&format!("run {}", json["undefined"]["file"].as_str().unwrap()))
        .expect(2, "menu-size");
}

#[test]
fn the_manuals_orders_take_and_a_slip_is_named() {
    let manual = include_str!("../../../docs/reference/missions.md");
    let orders = block(manual, "toml", 0);
    let sandbox = Sandbox::new();
    let play = |orders: &str| {
        sandbox.write("o.toml", orders).run("play --orders o.toml --ticks 4000 --format json")
    };
    let json = play(orders).expect(0, "").json();
    assert_eq!(
        (&json["failed_orders"], &json["unused_orders"], &json["houses"][0]["structures_built"]),
        (&json!([]), &json!(0), &json!(1))
    );
    assert_eq!(
        play(&orders.replace("unit = 22, order", "unit = 99, order")).json()["failed_orders"],
        json!([3])
    );
    assert_eq!(play(&orders.replace("1800", "5000")).json()["unused_orders"], 2);
    play(&orders.replace("1800", "6")).expect(2, "o.toml:5: tick 6 is before tick 60");
    play(&orders.replace("idle", "idel")).expect(2, "idel");
    play(&orders.replace("order-place", "place-ready"))
        .expect(2, "no order that a player can give");
    play(&orders.replace("tick =", "tikc =")).expect(2, "tikc");
}

#[test]
fn a_page_replaces_only_an_earlier_page() {
    let sandbox = Sandbox::new();
    sandbox
        .write("notes.html", "mine")
        .run("play --ticks 9 --html notes.html")
        .expect(2, "would overwrite");
    assert_eq!(sandbox.read("notes.html"), "mine");
    (0..2).for_each(|_| {
        _ = sandbox.run("play --ticks 9 --html page.html").expect(0, "The page: page.html")
    });
}

#[test]
fn a_users_scripts_run_loose_or_packed_and_are_known_by_their_hash() {
    let sandbox = with_data();
    for line in ["last-stand --data loose", "scena020.ini --data packed", "SCENA020 --data packed"]
    {
        let json = sandbox
            .run(&format!("play {line} --ticks 60 --orders none --format json"))
            .expect(0, "")
            .json();
        assert_eq!(
            (&json["scripts"], &json["caveats"], &json["mission"]),
            (&json!("data"), &json!([]), &json!(8))
        );
        assert_eq!(json["houses"][0]["units_lost"], 1);
    }
    sandbox.write("c.toml", "format = 1\n[[statements]]\ntext = 'It stays.'\nworld.units = [{ kind = 'tank', at = [5, 5] }]\nactions = [{ do = 'play', ticks = 30 }]\nexpect = 'after.units[0].used'");
    sandbox.run("claims c.toml").expect(0, "holds");
    sandbox
        .run("claims c.toml --data loose")
        .expect(1, "run dune-verify-out/c.1.toml --data loose");
    let saved = sandbox.read("dune-verify-out/c.1.toml");
    assert!(saved.contains("world.scripts.data = ") && !saved.contains("die"), "{saved}");
    sandbox.run("run dune-verify-out/c.1.toml --data packed").expect(0, "gone");
    sandbox.run("run dune-verify-out/c.1.toml").expect(2, "--data DIR");
    let other = Program::assemble(Role::Teams, &Programs::stand_in().teams.0).unwrap();
    sandbox
        .write("loose/TEAM.EMC", other.to_emc())
        .run("run dune-verify-out/c.1.toml --data loose")
        .expect(2, "those given have");
}

#[test]
fn a_missing_or_damaged_file_is_named() {
    let sandbox = with_data();
    sandbox.run("play --data nowhere").expect(2, "nowhere");
    sandbox.run("play SCENX001.INI --data packed").expect(2, "packed has no SCENX001.INI");
    sandbox
        .write("loose/build.emc", &data_files()[1].1[..20])
        .run("play --data loose")
        .expect(2, "build.emc is damaged");
    sandbox
        .write("packed/dune.Pak", &pak(&data_files())[..70])
        .run("play --data packed")
        .expect(2, "has no UNIT.EMC")
        .expect(2, "dune.Pak");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn a_users_scripts_run_on_both_sides() {
    let sandbox = with_data();
    sandbox.run_live("play SCENA020.INI --data packed").expect(0, "agree on every field");
    sandbox
        .run_live("verify orders flight mission --cases 20 --data packed")
        .expect(0, "No difference");
}

#[test]
fn a_verdict_that_scripts_decide_has_a_caveat_and_no_other_does() {
    let statement = |world: &str, action: &str, expect: &str| {
        format!(
            "[[statements]]\ntext = 'So.'\nworld.structures = [{{ kind = 'turret', at = [30, 30] }}]\n{world}\nactions = [{action}]\nexpect = '{expect}'\n"
        )
    };
    let tank_at = |x| {
        format!(
            "world.units = [{{ kind = 'tank', house = 'ordos', at = [{x}, 30], order = 'guard' }}]"
        )
    };
    let (wait, unhurt) = ("{ do = 'advance', ticks = 900 }", "after.units[0].hitpoints == 200");
    let fire = "{ do = 'turret-fire', structure = 0, target = { unit = 0 } }";
    let statements = [
        statement(&tank_at(31), wait, unhurt),
        statement(&tank_at(60), fire, "after.reply > 0"),
        statement(&(tank_at(60) + "\nworld.scripts = 'stand-in'"), wait, unhurt),
        statement(&tank_at(60), wait, unhurt),
        statement(&tank_at(33), fire, "after.reply > 0"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", format!("format = 1\n{}", statements.concat()));
    let json =
        sandbox.run("claims c.toml --format json --html site --cases 8").expect(1, "").json();
    let results = json["claims"][0]["statements"].as_array().unwrap();
    let depend = Vec::from_iter(results.iter().map(|it| it["verdict"] == "depends-on-scripts"));
    assert_eq!(depend, [true, true, false, false, false]);
    let caveats = results.iter().map(|it| it["caveats"].to_string());
    for (found, start) in caveats.zip(["[]", "[\"`turret-fire`", "[\"Our stand-in", "[]", "[]"]) {
        assert!(found.starts_with(start), "{found}");
    }
    assert_eq!(sandbox.read("site/claims/c.html").matches("Caveat").count(), 2);
    for (x, has_caveat) in [(31, true), (60, false)] {
        sandbox.write("r.toml", format!("format = 1\nworld.structures = [{{ kind = 'turret', at = [30, 30] }}]\n{}\nactions = [{wait}]", tank_at(x)));
        assert_eq!(
            sandbox.run("run r.toml").expect(0, "").text.contains("Caveat: No script"),
            has_caveat
        );
    }
}

#[test]
fn orders_do_what_the_older_actions_leave_out() {
    let sandbox = Sandbox::new();
    let run = |world: &str, actions: &str| {
        let base = "format = 1\nworld.mission = 7\nworld.allowance = 2000\nworld.houses = [{ name = 'atreides', credits = 2000 }]";
        sandbox.write("c.toml", format!("{base}\n{world}\nactions = [{actions}]")).run("run c.toml")
    };
    let (yard, order) = (
        "world.structures = [{ kind = 'yard', at = [30, 30], hitpoints = 100 }]",
        "{ do = 'order-build', structure = 0, item = 'windtrap' }",
    );
    run(&format!("{yard}\nworld.hints_off = true"), &format!("{order}, {{ do = 'order-repair', structure = 0 }}, {{ do = 'order-hold', structure = 0 }}")).expect(0, "repairing 1 → 0");
    let starport =
        "world.stock = { tank = 3 }\nworld.structures = [{ kind = 'starport', at = [30, 30] }]";
    run(
        starport,
        "{ do = 'offers', structure = 0 }, { do = 'build', structure = 0, item = 'shell', bare = true }",
    )
    .expect(0, "It offers: tank.")
    .expect(0, "no purchase");
    sandbox
        .write("c.toml", include_str!("../../examples/orders.toml"))
        .run("run c.toml")
        .expect(0, "atreides harvester (slot");
}

#[test]
fn a_file_of_orders_of_which_none_takes_falls_short() {
    let sandbox = Sandbox::new();
    for order in
        ["do = 'order-hold', structure = 70", "tick = 999, do = 'look', at = { tile = [30, 30] }"]
    {
        sandbox.write("o.toml", format!("format = 1\norders = [{{ {order} }}]"));
        sandbox
            .run("play --orders o.toml --ticks 50")
            .expect(1, "Fell short: no order of the file took");
    }
}

#[test]
fn archives_and_a_folders_profile_are_read_as_the_game_reads_them() {
    let sandbox = with_data();
    let as_house = |name: &str| format!("[MAP]\nSeed=1\n[{name}]\nBrain=Human\n").into_bytes();
    let profile = b"[construct]\nTank=7,64,200,3,0,80,100\n".to_vec();
    let twice =
        [("S.INI", as_house("Ordos")), ("s.ini", as_house("Harkonnen")), ("PROFILE.INI", profile)];
    sandbox.write("loose/A.PAK", pak(&twice));
    sandbox.run("play loose/A.PAK/s.ini --ticks 1").expect(0, "as harkonnen");
    sandbox.run("play loose/A.PAK").expect(2, "is an archive");
    sandbox
        .run("play S --data loose --ticks 1")
        .expect(0, "as harkonnen")
        .expect(0, "A.PAK/PROFILE.INI apply");

    let claim = "format = 2\n[[statements]]\ntext = 'x'\nactions = [{ do = 'read-tables' }]\nexpect = 'table.tank.cost == 7'";
    sandbox.write("a.toml", claim).write("other.ini", "[construct]\nQuad=7,48,130,2,0,60,60\n");
    for (flags, status) in [
        ("--data loose", 0),
        ("--profile loose/A.PAK/PROFILE.INI", 0),
        ("--data loose --profile other.ini", 1),
    ] {
        sandbox.run(&format!("claims a.toml {flags}")).expect(status, "Statements: 1");
    }

    sandbox.write("loose/B.PAK", pak(&[("S.INI", as_house("Ordos"))]));
    sandbox
        .run("play S --data loose --ticks 1")
        .expect(2, "loose/A.PAK/S.INI and loose/B.PAK/S.INI differ");
    sandbox.write("loose/s.ini", as_house("Atreides"));
    sandbox.run("play S --data loose --ticks 1").expect(0, "as atreides");
}
