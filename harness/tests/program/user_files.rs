//! `inspect`, `--profile` and `--scenario`, as a modder uses them.

use std::fs;

use crate::sandbox::{Ran, Sandbox};
use serde_json::json;

const SCENARIO: &str = "\
[BASIC]
MapScale=1
Author=nobody
WinFlags=3
LoseFlags=1
[MAP]
Seed=353
Field=1300
[Atreides]
Brain=Human
Credits=1000
[Ordos]
Brain=CPU
Credits=900
[UNITS]
ID001=Atreides,Harvester,256,1300,64,Harvest
ID002=Ordos,Tank,128,1632,0,Hunt
ID003=Atreides,Soldier,256,1566,0,Guard
[STRUCTURES]
ID000=Atreides,Const Yard,256,1629
ID001=Atreides,Refinery,256,1757
ID007=Ordos,Const Yard,256,2400
ID008=Sardaukar,Light Fctry,256,2404
GEN1631=Atreides,Wall
[TEAMS]
1=Ordos,Kamikaze,Tracked,1,3,
[REINFORCEMENTS]
1=Ordos,Quad,Enemybase,1+
[CHOAM]
Trike=4
";
const PROFILE: &str = "[construct]\nWindtrap=300,48,90,2,1,0,300\n[combat]\nTank=4,99,80,25\n";
const CASE: &str = r#"format = 1
actions = [{ do = "place", kind = "windtrap", house = "ordos", at = [0, 0] }]
"#;

fn usual() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("SCENA005.INI", SCENARIO).write("PROFILE.INI", PROFILE).write("case.toml", CASE);
    sandbox
}

fn inspect(bytes: &[u8]) -> Ran {
    Sandbox::new().write("my.ini", bytes).run("inspect my.ini")
}

#[test]
fn a_scenario_is_shown_house_by_house() {
    let ran = usual().run("inspect SCENA005.INI --format json");
    let all = ran.json();
    assert_eq!((ran.status, &all["notes"], &all["mission"]), (0, &json!([]), &json!(3)));
    let [atreides, ordos, sardaukar] = &all["scenario"]["houses"].as_array().unwrap()[..] else {
        panic!("{all}")
    };
    assert_eq!([&atreides["role"], &sardaukar["role"]], ["player", "absent"]);
    assert_eq!([&atreides["credits"], &atreides["walls"]], [1000, 1]);
    let tank =
        json!({"number": 1, "kind": "tank", "owner": "ordos", "at": [32, 25], "hitpoints": 100});
    assert_eq!(ordos["units"], json!([tank]));
    assert_eq!(ordos["teams"][0]["tactic"], "kamikaze");
    let quad = json!({"kind": "quad", "arrival": "enemybase", "minutes": 1, "repeats": true});
    assert_eq!(ordos["reinforcements"], json!([quad]));
    assert_eq!(all["scenario"]["starport"], json!({"trike": 4}));
}

#[test]
fn a_profile_lists_only_what_it_changes() {
    let ran = usual().run("inspect PROFILE.INI --format json");
    let all = ran.json();
    let changed = json!([
        {"item": "windtrap", "figure": "hitpoints", "default": 200, "value": 90},
        {"item": "tank", "figure": "damage", "default": 25, "value": 99},
    ]);
    assert_eq!(all["figures"], changed);
}

#[test]
fn files_as_editors_save_them_read_alike() {
    for clean in [SCENARIO, PROFILE] {
        let dos = clean.replace('\n', "\r\n");
        let saved = [
            dos.as_bytes().to_vec(),
            [b"; caf\x82 \xC9\xCD\xBB\r\n", dos.as_bytes(), b"\x1A"].concat(),
            clean.to_uppercase().into_bytes(),
            clean.to_lowercase().into_bytes(),
            clean.replace("\n[", " \n\n[").into_bytes(),
        ];
        let wanted = inspect(clean.as_bytes());
        wanted.expect(0, "0 errors, 0 warnings");
        saved.iter().for_each(|bytes| assert_eq!(inspect(bytes).text, wanted.text));
    }
}

#[test]
fn each_slip_is_named_with_its_line() {
    #[rustfmt::skip]
    let slips = [
        (SCENARIO, "[UNITS]", "[UNTIS]", 0, ":15: warning: the game ignores the section `UNTIS`. Did you mean `UNITS`?"),
        (SCENARIO, "[TEAMS]", " [TEAMS]", 0, ":25: warning: the game ignores the section `TEAMS`: its `[`"),
        (SCENARIO, "[CHOAM]", "[UNITS]", 0, ":29: warning: the game ignores the section `UNITS`: it reads the one on line 15"),
        (SCENARIO, "Ordos,Tank", "Ordos,Tnak", 0, ":17: warning: the game skips this row: it knows no `Tnak` here. Did you mean `Tank`?"),
        (SCENARIO, "Credits=900", "Credit=900", 0, ":14: warning: the game does not read `Credit`. Did you mean `Credits`?"),
        (SCENARIO, "Credits=900", "Credits=70000", 0, ":14: warning: the game reads `70000` as 4464"),
        (SCENARIO, "Brain=CPU", "Brain= CPU", 0, ":13: warning: ` CPU` is not `Human` or `CPU`, and makes this house absent"),
        (SCENARIO, "ID002", ";ID002", 0, ":17: warning: the game has no comments: this row still loads"),
        (SCENARIO, "ID002", "; tanks\nID002", 0, ":17: warning: the game has no comments: this line makes it load line 18"),
        (SCENARIO, "ID003", "ID002", 0, ":18: warning: line 17 has this key"),
        (SCENARIO, "1,3,", "1,3", 0, ":26: warning: the game skips this row: a team loads only"),
        (SCENARIO, "Trike=4\n", "Trike=4", 0, ":30: warning: the last line has no newline"),
        (SCENARIO, "[BASIC]", "\u{feff}[BASIC]", 0, ":1: warning: the file starts with a byte-order mark"),
        (SCENARIO, "ID007", "ID082", 1, ":22: error: ID 82 is past the pool"),
        (SCENARIO, "Credits=900", "Credits=900 ; a little less", 1, ":14: error: with the space and line ends"),
        (SCENARIO, "Brain=Human", "Brain=CPU", 1, "error: the game finds no house with `Brain=Human`"),
        (SCENARIO, "256,2400", "256,4090", 1, ":22: error: a footprint runs past the last row"),
        (PROFILE, ",1,0,300", "", 1, ":2: error: the game finds 4 of the 7"),
        (PROFILE, "300,48", "300,0", 1, ":2: error: a windtrap can be built, and the game divides"),
        (PROFILE, "4,99", "4 ,99", 0, ":4: warning: the game skips this row: it needs 4"),
        (PROFILE, "Tank", "Ta\x1B[2Jnk", 0, "it knows no `Ta\\u{1b}[2Jnk`"),
    ];
    for (clean, old, new, status, said) in slips {
        inspect(clean.replacen(old, new, 1).as_bytes()).expect(status, said);
    }
}

#[test]
fn what_is_no_readable_ini_file_is_turned_away() {
    let wide: Vec<_> =
        format!("\u{feff}{PROFILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    inspect(&wide).expect(1, "the file is UTF-16");
    inspect(b"").expect(2, "neither a profile nor a scenario");
    inspect(&vec![b'\n'; (1 << 20) + 1]).expect(2, "over the limit of 1 MiB");
    let rows = SCENARIO.replace("[UNITS]\n", &format!("[UNITS]\n{}", "; x\n".repeat(250_000)));
    inspect(rows.as_bytes()).expect(1, ":16: error: by here the section's keys overrun");
}

#[test]
fn the_map_shows_each_house_on_its_own_tiles() {
    let sandbox = usual();
    sandbox.run("inspect SCENA005.INI --png map.png").expect(0, "The map is in map.png");
    let bytes = fs::read(sandbox.path("map.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let middle = |along: usize| along * width / 64 + width / 128;
    let colour = |tile: usize| &pixels[(middle(tile / 64) * width + middle(tile % 64)) * 3..][..3];
    assert_eq!(colour(1629), colour(1300), "the Atreides yard and harvester");
    assert_eq!(colour(2400), colour(1632), "the Ordos yard and tank");
    assert_ne!(colour(1629), colour(2400));
    sandbox.run("inspect PROFILE.INI --png map.png").expect(2, "--png is for a scenario");
    sandbox.run("inspect SCENA005.INI --png map.png").expect(0, "The map is in map.png");
    sandbox.run("inspect SCENA005.INI --png PROFILE.INI").expect(2, "would overwrite PROFILE.INI");
    assert_eq!(sandbox.read("PROFILE.INI"), PROFILE);
}

#[test]
fn run_takes_a_mods_figures_under_the_cases_own() {
    let sandbox = usual();
    sandbox.run("run case.toml").expect(0, "with 200 hit points");
    sandbox.run("run case.toml --profile PROFILE.INI").expect(0, "with 90 hit points");
    let own = format!("{CASE}world.figures.windtrap.hitpoints = 70\n");
    sandbox.write("own.toml", own);
    sandbox.run("run own.toml --profile PROFILE.INI").expect(0, "with 70 hit points");
    sandbox.run("run case.toml --profile SCENA005.INI").expect(2, "is a scenario, not a profile");
    sandbox.write("PROFILE.INI", "[construct]\nTank=1,2\n");
    sandbox.run("run case.toml --profile PROFILE.INI").expect(2, "PROFILE.INI:2: error");
}

#[test]
fn a_statement_that_a_mod_keeps_from_being_tried_is_a_finding() {
    let claim = r#"format = 1
        [[statements]]
        text = "A tank can have 150 hit points."
        vary.x = [1, 2]
        world.units = [{ kind = "tank", at = ["=x", 5], hitpoints = 150 }]
        actions = [{ do = "status", unit = 0 }]
        expect = "100 / (table.tank.damage - 99) < 0"
        plot = { x = "x", y = "0", value = "x" }"#;
    let sandbox = usual();
    sandbox.write("tank.toml", claim).run("claims tank.toml").expect(0, "holds 1");
    sandbox
        .run("claims tank.toml --profile PROFILE.INI --html site")
        .expect(1, "1 that the mod keeps from being tried");
    assert!(sandbox.read("site/claims/tank.html").contains("The mod keeps it from being tried"));
}

#[test]
fn recordings_cant_answer_for_a_users_files() {
    let sandbox = usual();
    sandbox.run("verify --profile PROFILE.INI").expect(2, "--profile needs a live OpenDUNE");
    sandbox.run("verify --scenario SCENA005.INI").expect(2, "--scenario needs a live OpenDUNE");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn opendune_agrees_on_a_users_files() {
    let sandbox = usual();
    sandbox.run_live("inspect SCENA005.INI --profile PROFILE.INI").expect(0, "reads the same");
    sandbox.run_live("inspect PROFILE.INI").expect(0, "reads the same");
    sandbox.run_live("run case.toml --profile PROFILE.INI").expect(0, "agree on every field");
    for flags in ["--profile PROFILE.INI fire", "--scenario SCENA005.INI refine capture sequence"] {
        let ran = sandbox.run_live(&format!("verify --seed 1 --cases 40 --format json {flags}"));
        let report = ran.expect(0, "").json();
        let cases = report["rules"].as_array().unwrap().iter().map(|rule| &rule["cases"]);
        assert_eq!(Vec::from_iter(cases), vec![40; flags.split(' ').count() - 2]);
    }
    sandbox
        .run_live("verify rng --scenario SCENA005.INI")
        .expect(2, "`rng` makes a world of its own, or reads none");
}
