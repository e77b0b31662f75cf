//! A game that was played in OpenDUNE's window replays on the engine, whole or not.

use crate::sandbox::{Ran, Sandbox, data_files};
use dune_core::cases::Digest;
use dune_core::cases::replay::{Entry, Replay, ReplayWriter};

const PLAYED: &str = include_str!("../stored/version-1.replay");

fn play(replay: impl AsRef<[u8]>, flags: &str) -> Ran {
    Sandbox::new().write("my.replay", replay).run(&format!("play my.replay {flags}"))
}

fn frames(ran: &Ran) -> u64 {
    ran.json()["frames"].as_u64().unwrap()
}

#[test]
fn a_stored_replay_plays_as_the_recorded_game_did() {
    for saved in [PLAYED.to_owned(), format!("\u{FEFF}{}\r\n", PLAYED.replace('\n', "\r\n"))] {
        let played = play(saved, "--format json").expect(0, "").json();
        assert_eq!((&played["ended"], &played["mentat_visits"]), (&"left".into(), &1.into()));
        assert!(played["frames"] == played["ticks"] && played["ticks"].as_u64() > Some(300));
    }
}

#[test]
fn a_damaged_replay_plays_as_far_as_it_is_whole() {
    let whole = frames(&play(PLAYED, "--format json"));
    let lines = Vec::from_iter(PLAYED.split_inclusive('\n'));
    let (before, after) = lines.split_at(500);
    let (before, without_a_line) = (before.concat(), after[1..].concat());
    for (rest, said) in [
        ("", "has no end"),
        ("{\"tic", "damaged at line 501"),
        (&without_a_line, "damaged at line 501"),
    ] {
        play(before.clone() + rest, "").expect(1, said);
        assert!((1..whole).contains(&frames(&play(before.clone() + rest, "--format json"))));
    }
    play(&PLAYED[..100], "").expect(2, "second line");
    play(PLAYED.replacen("replay 1", "replay 2", 1), "").expect(2, "replay of version 2");
}

#[test]
fn a_replay_is_played_only_as_it_was_made() {
    let sandbox = Sandbox::new();
    sandbox.write("my.replay", PLAYED);
    data_files().iter().for_each(|(name, bytes)| _ = sandbox.write(&format!("game/{name}"), bytes));
    sandbox.run("play my.replay --data game").expect(2, "made with no game's files");
    sandbox.run("play my.replay --original").expect(2, "leave out --original");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn a_stored_replay_plays_the_same_in_opendune() {
    Sandbox::new()
        .write("my.replay", PLAYED)
        .run_live("play my.replay")
        .expect(0, "agree on every");
}

/// The stored replay, as a game that went otherwise would have written it.
fn of_another_game() -> Vec<u8> {
    let (replay, mut bytes) = (Replay::read(PLAYED.as_bytes()).unwrap(), Vec::new());
    let mut writer = ReplayWriter::new(&mut bytes, replay.case.first(1), replay.files).unwrap();
    for (n, line) in PLAYED.lines().enumerate().skip(2) {
        let entry = match serde_json::from_str(line.rsplit_once(' ').unwrap().0).unwrap() {
            Entry::Digest(_) if n > 500 => Entry::Digest(Digest(0)),
            entry => entry,
        };
        writer.add(&entry).unwrap();
    }
    bytes
}

#[test]
fn a_replay_of_another_game_differs() {
    play(of_another_game(), "").expect(1, "until it differs at tick");
}

#[test]
#[ignore = "needs OpenDUNE"]
fn a_replay_of_another_game_is_not_blamed_on_opendune() {
    Sandbox::new()
        .write("my.replay", of_another_game())
        .run_live("play my.replay")
        .expect(1, "neither does as the recorded game did");
}
