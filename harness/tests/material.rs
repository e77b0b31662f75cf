//! `inspect`, `--profile` and `--scenario`, as a modder uses them.

use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

const SCENARIO: &str = "\
[BASIC]
MapScale=1
Author=nobody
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

struct Folder(TempDir);

struct Ran {
    status: i32,
    text: String,
}

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    fn usual() -> Self {
        let files = [("SCENA005.INI", SCENARIO), ("PROFILE.INI", PROFILE), ("case.toml", CASE)];
        Self::with(&files.map(|(name, text)| (name, text.as_bytes())))
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dune-verify"));
        command.args(line.split(' ')).current_dir(self.0.path()).env_remove("OPENDUNE_DIR");
        command
    }

    fn run(&self, line: &str) -> Ran {
        finish(&mut self.command(line))
    }

    fn run_live(&self, line: &str) -> Ran {
        let checkout = env::var_os("OPENDUNE_DIR").expect("OPENDUNE_DIR names a built checkout");
        finish(self.command(line).env("OPENDUNE_DIR", fs::canonicalize(checkout).unwrap()))
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Ran { status: output.status.code().unwrap(), text }
}

impl Ran {
    #[track_caller]
    fn expect(&self, status: i32, said: &str) {
        assert!(
            self.status == status && self.text.contains(said),
            "{}: {}",
            self.status,
            self.text
        );
    }
}

fn inspect(bytes: &[u8]) -> Ran {
    Folder::with(&[("my.ini", bytes)]).run("inspect my.ini")
}

#[test]
fn a_scenario_is_shown_house_by_house() {
    let ran = Folder::usual().run("inspect SCENA005.INI --format json");
    let all: Value = serde_json::from_str(&ran.text).unwrap();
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
    let ran = Folder::usual().run("inspect PROFILE.INI --format json");
    let all: Value = serde_json::from_str(&ran.text).unwrap();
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
        (SCENARIO, "[UNITS]", "[UNTIS]", 0, ":13: warning: the game ignores the section `UNTIS`. Did you mean `UNITS`?"),
        (SCENARIO, "[TEAMS]", " [TEAMS]", 0, ":23: warning: the game ignores the section `TEAMS`: its `[`"),
        (SCENARIO, "[CHOAM]", "[UNITS]", 0, ":27: warning: the game ignores the section `UNITS`: it reads the one on line 13"),
        (SCENARIO, "Ordos,Tank", "Ordos,Tnak", 0, ":15: warning: the game skips this row: it knows no `Tnak` here. Did you mean `Tank`?"),
        (SCENARIO, "Credits=900", "Credit=900", 0, ":12: warning: the game does not read `Credit`. Did you mean `Credits`?"),
        (SCENARIO, "Credits=900", "Credits=70000", 0, ":12: warning: the game reads `70000` as 4464"),
        (SCENARIO, "Brain=CPU", "Brain= CPU", 0, ":11: warning: ` CPU` is not `Human` or `CPU`, and makes this house absent"),
        (SCENARIO, "ID002", ";ID002", 0, ":15: warning: the game has no comments: this row still loads"),
        (SCENARIO, "ID002", "; tanks\nID002", 0, ":15: warning: the game has no comments: this line makes it load line 16"),
        (SCENARIO, "ID003", "ID002", 0, ":16: warning: line 15 has this key"),
        (SCENARIO, "1,3,", "1,3", 0, ":24: warning: the game skips this row: a team loads only"),
        (SCENARIO, "Trike=4\n", "Trike=4", 0, ":28: warning: the last line has no newline"),
        (SCENARIO, "[BASIC]", "\u{feff}[BASIC]", 0, ":1: warning: the file starts with a byte-order mark"),
        (SCENARIO, "ID007", "ID082", 1, ":20: error: ID 82 is past the pool"),
        (SCENARIO, "Credits=900", "Credits=900 ; a little less", 1, ":12: error: with the space and line ends"),
        (SCENARIO, "Brain=Human", "Brain=CPU", 1, "error: the game finds no house with `Brain=Human`"),
        (SCENARIO, "256,2400", "256,4090", 1, ":20: error: a footprint runs past the last row"),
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
    inspect(rows.as_bytes()).expect(1, ":14: error: by here the section's keys overrun");
}

#[test]
fn the_map_shows_each_house_on_its_own_tiles() {
    let folder = Folder::usual();
    folder.run("inspect SCENA005.INI --png map.png").expect(0, "The map is in map.png");
    let bytes = fs::read(folder.0.path().join("map.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let middle = |along: usize| along * width / 64 + width / 128;
    let colour = |tile: usize| &pixels[(middle(tile / 64) * width + middle(tile % 64)) * 3..][..3];
    assert_eq!(colour(1629), colour(1300), "the Atreides yard and harvester");
    assert_eq!(colour(2400), colour(1632), "the Ordos yard and tank");
    assert_ne!(colour(1629), colour(2400));
    folder.run("inspect PROFILE.INI --png map.png").expect(2, "--png is for a scenario");
    folder.run("inspect SCENA005.INI --png SCENA005.INI").expect(2, "would overwrite");
}

#[test]
fn run_takes_a_mods_figures_under_the_cases_own() {
    let folder = Folder::usual();
    folder.run("run case.toml").expect(0, "with 200 hit points");
    folder.run("run case.toml --profile PROFILE.INI").expect(0, "with 90 hit points");
    let own = format!("{CASE}world.figures.windtrap.hitpoints = 70\n");
    fs::write(folder.0.path().join("own.toml"), own).unwrap();
    folder.run("run own.toml --profile PROFILE.INI").expect(0, "with 70 hit points");
    folder.run("run case.toml --profile SCENA005.INI").expect(2, "is a scenario, not a profile");
    fs::write(folder.0.path().join("PROFILE.INI"), "[construct]\nTank=1,2\n").unwrap();
    folder.run("run case.toml --profile PROFILE.INI").expect(2, "PROFILE.INI:2: error");
}

#[test]
fn recordings_cant_answer_for_a_users_files() {
    let folder = Folder::usual();
    folder.run("verify --profile PROFILE.INI").expect(2, "--profile needs a live OpenDUNE");
    folder.run("verify --scenario SCENA005.INI").expect(2, "--scenario needs a live OpenDUNE");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn opendune_agrees_on_a_users_files() {
    let folder = Folder::usual();
    folder.run_live("inspect SCENA005.INI --profile PROFILE.INI").expect(0, "loads the same world");
    folder.run_live("run case.toml --profile PROFILE.INI").expect(0, "agree on every field");
    for flags in ["--profile PROFILE.INI fire", "--scenario SCENA005.INI refine capture sequence"] {
        folder.run_live(&format!("verify --seed 1 --cases 40 {flags}")).expect(0, " 40 ");
    }
    folder.run_live("verify rng --scenario SCENA005.INI").expect(2, "`rng` reads no world");
}
