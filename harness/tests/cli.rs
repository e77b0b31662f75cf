//! The program as its users meet it, with no OpenDUNE.

mod common;

use common::Desk;

#[test]
fn verify_says_who_answered_and_how_many_cases() {
    let report = Desk::new().run("verify tables flight --format json").expect(0, "").json();
    assert!(report["format"] == 1 && report["oracle"]["kind"] == "recorded");
    let [_, flight] = &report["rules"].as_array().unwrap()[..] else {
        panic!("two rules were named")
    };
    assert!(
        flight["name"] == "flight"
            && flight["cases"].as_u64() > Some(2000)
            && flight["diverged"] == 0
    );
    assert!(flight["undefined"].is_u64() && flight["seconds"].is_f64());
}

#[test]
fn an_example_can_be_printed_saved_and_run() {
    let desk = Desk::new();
    desk.write("case.toml", desk.run("rules construction").results);
    desk.run("run case.toml")
        .expect(0, "130 structure ticks")
        .expect(0, "(-301)")
        .expect(0, "engine only");
    desk.run("run case.toml --all").expect(0, "house.ordos.credits: 1000 → 699");
    desk.run("rules").expect(0, "placement").expect(0, "Structure_IsValidBuildLocation");
}

#[test]
fn a_wait_that_runs_out_says_so() {
    let desk = Desk::new();
    let example = desk.run("rules construction").results;
    desk.write("whole.toml", &example).write("short.toml", example.replace("10000", "100"));
    desk.run("run short.toml").expect(0, "`until` did not stop it");
    assert!(!desk.run("run whole.toml").text.contains("did not stop"));
}

#[test]
fn a_saved_failure_still_fails_without_opendune() {
    let desk = Desk::new();
    desk.write(
        "case.toml",
        "format = 1\nopendune_answer = \"00ff\"\nactions = [{ do = \"draw-byte\" }]",
    );
    desk.run("run case.toml").expect(1, "engine only").expect(1, "00000000000000ff");
}

#[test]
fn what_recordings_cannot_answer_is_an_error() {
    for arguments in
        ["verify --seed 1", "verify --cases 9", "fuzz", "record --check", "bench", "coverage"]
    {
        Desk::new().run(arguments).expect(2, "needs a live OpenDUNE").expect(2, "--opendune DIR");
    }
}

#[test]
fn bad_arguments_and_files_name_the_cause() {
    let desk = Desk::new();
    desk.write("big.toml", vec![b'#'; (1 << 20) + 1]);
    desk.write("wide.toml", b"\xff\xfef\0o\0");
    desk.write("palace.toml", include_str!("../examples/refused/palace-order.toml"));
    desk.run("verify placment").expect(2, "Did you mean `placement`?");
    desk.run("run big.toml").expect(2, "over the limit of 1 MiB");
    desk.run("run wide.toml").expect(2, "save it as UTF-8");
    desk.run("run absent.toml").expect(2, "can't read absent.toml");
    desk.run("run palace.toml")
        .expect(2, "palace.toml:4")
        .expect(2, "palace orders are not covered");
    desk.write("claim.toml", include_str!("../../fixtures/claims/refine.toml")).write("A.INI", "");
    desk.run("run claim.toml").expect(2, "is a claim, for `claims`");
    desk.run("claims palace.toml").expect(2, "is a case, for `run`");
    desk.run("run A.INI").expect(2, "`inspect` reads");
    desk.run("verify A.INI").expect(2, "A.INI is no rule");
    desk.run("export rng --out A.INI").expect(2, "is a file, not a folder");
    desk.run("fuzz --recorded --opendune game").expect(2, "can't take --recorded");
    desk.run("fuzz --seed 1 --shard 3/2").expect(2, "I from 1 to N");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_checkout_that_cannot_be_used_says_why() {
    let desk = Desk::new();
    desk.run("verify --opendune game").expect(2, "not an OpenDUNE checkout");
    desk.write("game/src/opendune.h", "");
    desk.run("verify --opendune game").expect(2, "not built yet");
    desk.write("game/bin/opendune", "#!/bin/sh");
    desk.run("verify --opendune game").expect(2, "can't be loaded").expect(2, "ELF");
    desk.write("game/bin/opendune", std::fs::read("/bin/sh").unwrap());
    desk.run("verify --opendune game").expect(2, "no C compiler").expect(2, "set CC");
    desk.run("verify tables --opendune game --recorded").expect(0, "recordings of OpenDUNE");
}
