//! Saved games as users bring them.

use std::process::Stdio;

use crate::sandbox::Sandbox;

/// The game itself wrote it, with our stand-in scripts.
const SAVE: &[u8] = include_bytes!("../stored/_SAVE000.DAT");

fn with(save: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/_SAVE000.DAT", save);
    sandbox
}

/// With a byte of a chunk's contents replaced.
fn altered(chunk: &[u8; 4], at: usize, byte: u8) -> Vec<u8> {
    let mut save = SAVE.to_vec();
    save[SAVE.windows(4).position(|it| it == chunk).unwrap() + 8 + at] = byte;
    save
}

#[test]
fn a_save_of_the_games_is_written_again_byte_for_byte() {
    let dynastys = [SAVE, b"DDS3\0\0\0\x03abc\0"].concat();
    let again = |bytes| dune_engine::save::Save::read(bytes).unwrap().to_bytes();
    assert!(again(SAVE) == SAVE && again(&dynastys)[8..] == dynastys[8..]);
    with(&dynastys).run("inspect game/_SAVE000.DAT").expect(0, "skips its chunks DDS3");
}

#[test]
fn inspect_lists_a_save_and_a_folder_of_them() {
    let sandbox = with(SAVE);
    let found = sandbox.run("inspect game/_SAVE000.DAT --format json --png map.png").json();
    assert!(
        found["sort"] == "save"
            && found["scenario"].is_object()
            && found["ticks"].as_u64() > Some(1000)
    );
    sandbox.write("game/_save001.dat", &SAVE[..3000]);
    sandbox.run("inspect game --png maps").expect(1, "cut short in the chunk `UNIT`");
    assert!(sandbox.path("map.png").is_file() && sandbox.count_visible("maps") == 1);
}

#[test]
fn what_is_wrong_in_a_save_is_named() {
    let before_tiles = &SAVE[..SAVE.windows(4).position(|it| it == b"MAP ").unwrap()];
    for (save, inspected, played, said) in [
        (altered(b"UNIT", 0, 200), 1, 2, "200 as its slot in a pool of 102"),
        (
            altered(b"UNIT", 3, SAVE[SAVE.windows(4).position(|it| it == b"UNIT").unwrap() + 8]),
            1,
            2,
            "in a circle",
        ),
        (altered(b"UNIT", 3, 90), 0, 0, "links to unit 90, which does not exist"),
        (altered(b"PLYR", 45, 0), 1, 2, "starport's order"),
        (altered(b"INFO", 0, 0x80), 0, 2, "another version, 0x0280"),
        (before_tiles.to_vec(), 0, 0, "cut short after the chunk `BLDG`"),
        (b"SAVE of another game".to_vec(), 2, 2, "no save of Dune II"),
        ([SAVE, &[0; 500_000]].concat(), 2, 2, "over 400000 bytes"),
    ] {
        let sandbox = with(&save);
        sandbox.run("inspect game/_SAVE000.DAT").expect(inspected, said);
        let said = if played == 0 { "engine only" } else { said };
        sandbox.run("play game/_SAVE000.DAT --ticks 10").expect(played, said);
    }
}

#[test]
fn scripts_go_on_only_in_the_programs_that_wrote_them() {
    let sandbox = with(SAVE);
    sandbox.run("play game/_SAVE000.DAT --ticks 100 --save game").expect(0, "started afresh");
    let again = sandbox.run("play game/_SAVE001.DAT --ticks 100");
    assert!(!again.expect(0, "Not over").text.contains("started afresh"));
    sandbox
        .write("game/case.toml", "format = 2\nactions = [{ do = 'load', file = '_SAVE001.DAT' }]");
    sandbox
        .run("run game/case.toml --save out.dat")
        .expect(0, "started afresh")
        .expect(0, "idle scripts");
    sandbox.write("game/case.toml", "format = 2\nactions = [{ do = 'load', file = 'none' }]");
    sandbox.run("run game/case.toml").expect(2, "case.toml:2");
}

#[test]
fn save_replaces_only_a_save_that_is_named() {
    let sandbox = with(SAVE);
    let is_kept = || std::fs::read(sandbox.path("game/_SAVE000.DAT")).unwrap() == SAVE;
    sandbox.write("notes.txt", "mine");
    sandbox.run("play --ticks 10 --seed 1 --save notes.txt").expect(2, "no saved game");
    sandbox.run("play game/_SAVE000.DAT --save game/_SAVE000.DAT").expect(2, "being played");
    sandbox
        .write("game/case.toml", "format = 2\nactions = [{ do = 'load', file = '_SAVE000.DAT' }]");
    sandbox.run("run game/case.toml --save game/_SAVE000.DAT").expect(2, "being played");
    sandbox.run("play --ticks 10 --seed 1 --save game").expect(0, "_SAVE001.DAT");
    assert!(is_kept() && sandbox.read("notes.txt") == "mine");
    sandbox.run("play --ticks 10 --seed 1 --save game/_SAVE000.DAT").expect(0, "Saved as");
    assert!(!is_kept());
}

#[test]
fn runs_at_once_each_get_a_number_of_their_own() {
    let sandbox = with(SAVE);
    let start =
        |_| sandbox.offline("play --ticks 3000 --seed 1 --save game").stdout(Stdio::null()).spawn();
    assert!([1, 2, 3].map(start).into_iter().all(|it| it.unwrap().wait().unwrap().success()));
    assert_eq!(sandbox.count_visible("game"), 4);
}

#[test]
fn a_save_is_written_through_a_link_and_whatever_becomes_of_the_report() {
    let sandbox = with(SAVE);
    std::os::unix::fs::symlink("game/_SAVE000.DAT", sandbox.path("link")).unwrap();
    let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
    sandbox.offline("play --ticks 10 --seed 1 --save link").stdout(closed).status().unwrap();
    assert!(sandbox.path("link").is_symlink());
    assert!(std::fs::read(sandbox.path("game/_SAVE000.DAT")).unwrap() != SAVE);
    // A socket is no file, though it holds nothing.
    let _socket = std::os::unix::net::UnixListener::bind(sandbox.path("socket")).unwrap();
    sandbox.run("play --ticks 10 --save socket").expect(2, "no saved game");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn a_save_of_the_engines_loads_through_the_games_menu() {
    let sandbox = with(SAVE);
    sandbox.run_live("play game/_SAVE000.DAT --ticks 600 --save game").expect(0, "agree on every");
    let played = sandbox
        .run_live("play game/_SAVE001.DAT --ticks 600 --screen --format json")
        .expect(0, "")
        .json();
    assert_eq!(played["houses"][0]["name"], "atreides");
    assert!(played["houses"][0]["credits"].as_u64() > Some(1000));
}
