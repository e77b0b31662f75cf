//! `inspect` on a whole campaign, on a mission's ending, and on files that the game can't load.

use std::fs;

use crate::sandbox::{Ran, Sandbox, pak};
use serde_json::json;

fn scenario(flags: [u8; 2], quota: u16, seed: usize) -> String {
    let [win, lose] = flags;
    format!(
        "[BASIC]\nWinFlags={win}\nLoseFlags={lose}\nMapScale=1\n[MAP]\nSeed={seed}\n\
         [Atreides]\nBrain=Human\nCredits=700\nQuota={quota}\n[Ordos]\nBrain=CPU\n\
         [STRUCTURES]\nID001=Atreides,Const Yard,256,1300\nID002=Ordos,Const Yard,256,2600\n\
         ID003=Atreides,Spice Silo,256,1304\n"
    )
}

fn inspect(text: &str, flags: &str) -> Ran {
    Sandbox::new().write("my.ini", text).run(&format!("inspect my.ini {flags}"))
}

/// Three houses' 22 scenarios, of which every eleventh has a misspelt row, and two other files.
fn campaign() -> Sandbox {
    let mut files = Vec::from_iter((0..66).map(|n| {
        let slip = if n % 11 == 0 {
            format!("[UNITS]\nID001=Ordos,Tnak{n},256,2610,0,Hunt\n")
        } else {
            String::new()
        };
        (
            format!("SCEN{}{:03}.INI", ["A", "H", "O"][n / 22], n % 22 + 1),
            scenario([3, 1], 0, n) + slip.as_str(),
        )
    }));
    files.extend(
        [("REGIONA.INI", "[PIECES]\n1=2,3\n"), ("TITLE.CPS", "x")]
            .map(|it| (it.0.into(), it.1.into())),
    );
    let sandbox = Sandbox::new();
    sandbox.write("game/scenario.pak", pak(&files));
    sandbox
}

#[test]
fn a_pak_gets_a_line_for_each_file_and_each_kind_of_warning_once() {
    let sandbox = campaign();
    let ran = sandbox.run("inspect game/scenario.pak");
    ran.expect(0, "6 warnings in 6 files").expect(0, "66 files, 0 failed");
    assert_eq!((ran.text.matches(" ok ").count(), ran.text.matches("knows no").count()), (66, 1));
    assert_eq!(sandbox.run("inspect game").text, ran.text);
    let mut all = sandbox.run("inspect game --format json").json();
    assert_eq!(all["skipped"].as_array().unwrap().len(), 2);
    let last = all["files"][65].as_object_mut().unwrap();
    assert_eq!(last.remove("name").unwrap(), "SCENO022.INI");
    let path = last.remove("path").unwrap();
    let alone = sandbox.run(&format!("inspect {} --format json", path.as_str().unwrap())).json();
    assert_eq!((&alone["mission"], &alone), (&json!(9), &json!(last)));
}

#[test]
#[ignore = "needs OpenDUNE"]
fn live_opendune_reads_a_whole_pak_alike() {
    campaign().run_live("inspect game/scenario.pak").expect(0, "in every field, in 66 files.");
}

#[test]
fn one_bad_file_hides_none_of_the_others() {
    let (sandbox, sound) = (Sandbox::new(), scenario([3, 1], 0, 1));
    sandbox.write("a/good.ini", &sound).write("a/bad.ini", sound.replace("ID002", "ID099"));
    sandbox.run("inspect a/good.ini a/bad.ini").expect(1, "1 error in 1 file, a/bad.ini:15");
    let missing = sandbox.run("inspect a/good.ini gone.ini");
    assert!(
        missing.status == 2 && missing.results.contains("2 files, 1 failed"),
        "{}",
        missing.text
    );
    sandbox.write("a/cut.pak", b"\x40\0\0\0A").run("inspect a").expect(1, "cut short");
    sandbox.run("inspect a/cut.pak").expect(2, "cut short");
    sandbox.write("b/notes.txt", "").run("inspect b").expect(2, "there is no scenario");
    sandbox.write("c.pak", pak(&[("../UP.INI", sound)])).run("inspect c.pak a/bad.ini --png maps");
    assert!(sandbox.count_visible("maps") == 2 && sandbox.path("maps/UP.png").exists());
    sandbox.run("inspect a --png map.png").expect(2, "needs a folder");
}

#[test]
fn an_ending_is_told_in_words_and_warned_of_as_it_plays() {
    for (flags, quota, said, warning, ended) in [
        ([3, 1], 0, "won when no other house has a structure", "", "time"),
        (
            [6, 4],
            2700,
            "won when the player has 2700 credits.\nIt is lost when the player has no",
            "",
            "time",
        ),
        (
            [0, 0],
            0,
            "never won.\nIt is never lost",
            "my.ini:2: warning: the mission can't end",
            "time",
        ),
        ([3, 0], 0, "never won", "my.ini:3: warning: the mission can't be won", "time"),
        ([23, 5], 0, "has 0 credits", "ends by itself, won at two minutes", "won"),
        (
            [7, 1],
            400,
            "or when the player has 400 credits",
            "ends by itself, lost at two minutes",
            "lost",
        ),
        ([11, 1], 0, "two minutes have passed", "ends by itself, lost at two minutes", "lost"),
        ([8, 2], 0, "won when two minutes", "ends by itself, won at two minutes", "won"),
    ] {
        let sandbox = Sandbox::new();
        let ran = sandbox.write("my.ini", scenario(flags, quota, 77)).run("inspect my.ini");
        ran.expect(0, said).expect(0, if warning.is_empty() { "0 warnings" } else { warning });
        let played = sandbox.run("play my.ini --orders none --ticks 7600 --format json").json();
        assert_eq!(played["ended"], ended, "{flags:?}");
    }
}

#[test]
fn another_programs_file_gets_one_message() {
    let rows = format!("000={}\n", "-".repeat(128));
    for (text, said) in [
        (
            format!(
                "[BASIC]\nVersion=2\n[MAP]\nSizeX=128\nSizeY=1\n{rows}[Atreides]\nBrain=Human\n"
            ),
            "a Dune Legacy map",
        ),
        ("[MAP]\nSeed=1\n[Player1]\nCredits=900\n".to_owned(), "a Dune Legacy map"),
        (format!("[SKIRMISH]\nTitle=x\n[MAP]\n{rows}"), "another program's map or settings"),
        ("[Video]\nWidth=640\n".to_owned(), "neither a profile nor a scenario"),
    ] {
        assert_eq!(inspect(&text, "").expect(2, said).text.lines().count(), 1);
    }
    inspect("[BASIC]\nMapScale=1\n[UNTIS]\n", "").expect(1, "no house with `Brain=Human`");
}

#[test]
fn a_file_with_an_error_is_still_drawn_with_its_legend() {
    let sandbox = Sandbox::new();
    sandbox.write("my.ini", scenario([3, 1], 0, 77).replace("ID001", "ID099"));
    sandbox.run("inspect my.ini --png map.png").expect(1, "in spite of the errors");
    let bytes = fs::read(sandbox.path("map.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let (pixels, tile) = (pixels.as_chunks::<3>().0, width / 64);
    let (map, legend) = pixels.split_at(width * width);
    let [ordos, atreides] =
        [2600, 1304].map(|at| map[(at / 64 + 1) * tile * width + (at % 64 + 1) * tile]);
    assert!(ordos[1] > ordos[2] && atreides[2] > atreides[0], "the rows after the error load");
    assert!(legend.contains(&ordos) && legend.contains(&atreides));
    assert!(map[..tile * width].contains(&[255; 3]), "the first row is numbered");
}
