//! The program as its users meet it, with no OpenDUNE.

use crate::sandbox::Sandbox;

#[test]
fn verify_says_who_answered_and_how_many_cases() {
    let report = Sandbox::new().run("verify tables flight --format json").expect(0, "").json();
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
    let sandbox = Sandbox::new();
    sandbox.write("case.toml", sandbox.run("rules construction").results);
    sandbox
        .run("run case.toml")
        .expect(0, "130 structure ticks")
        .expect(0, "(-301)")
        .expect(0, "engine only");
    sandbox.run("run case.toml --all").expect(0, "house.ordos.credits: 1000 → 699");
    sandbox.run("rules").expect(0, "placement").expect(0, "Structure_IsValidBuildLocation");
}

#[test]
fn a_wait_that_runs_out_says_so() {
    let sandbox = Sandbox::new();
    let example = sandbox.run("rules construction").results;
    sandbox.write("whole.toml", &example).write("short.toml", example.replace("10000", "100"));
    sandbox.run("run short.toml").expect(0, "`until` did not stop it");
    assert!(!sandbox.run("run whole.toml").text.contains("did not stop"));
}

#[test]
fn a_saved_failure_still_fails_without_opendune() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "case.toml",
        "format = 1\nopendune_answer = \"00ff\"\nactions = [{ do = \"draw-byte\" }]",
    );
    sandbox.run("run case.toml").expect(1, "engine only").expect(1, "00000000000000ff");
}

#[test]
fn what_recordings_cannot_answer_is_an_error() {
    for arguments in
        ["verify --seed 1", "verify --cases 9", "fuzz", "record --check", "bench", "coverage"]
    {
        Sandbox::new()
            .run(arguments)
            .expect(2, "needs a live OpenDUNE")
            .expect(2, "--opendune DIR");
    }
}

#[test]
fn bad_arguments_and_files_name_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("big.toml", vec![b'#'; (1 << 20) + 1]);
    sandbox.write("wide.toml", b"\xff\xfef\0o\0");
    sandbox.write("starport.toml", include_str!("../../examples/refused/product-past-table.toml"));
    sandbox.run("verify placment").expect(2, "Did you mean `placement`?");
    sandbox.run("run big.toml").expect(2, "over the limit of 1 MiB");
    sandbox.run("run wide.toml").expect(2, "save it as UTF-8");
    sandbox.run("run absent.toml").expect(2, "can't read absent.toml");
    sandbox.run("run starport.toml").expect(2, "starport.toml:5").expect(2, "product-past-table");
    sandbox
        .write("claim.toml", include_str!("../../../fixtures/claims/refine.toml"))
        .write("A.INI", "");
    sandbox.run("run claim.toml").expect(2, "is a claim, for `claims`");
    sandbox.run("claims starport.toml").expect(2, "is a case, for `run`");
    sandbox.run("run A.INI").expect(2, "`inspect` reads");
    sandbox.run("verify A.INI").expect(2, "A.INI is no rule");
    sandbox.run("export rng --out A.INI").expect(2, "is a file, not a folder");
    sandbox.run("fuzz --recorded --opendune game").expect(2, "can't take --recorded");
    sandbox.run("fuzz --seed 1 --shard 3/2").expect(2, "I from 1 to N");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_checkout_that_cannot_be_used_says_why() {
    let sandbox = Sandbox::new();
    sandbox.run("verify --opendune game").expect(2, "can't use game");
    sandbox.write("game/README", "");
    sandbox.run("verify --opendune game").expect(2, "not an OpenDUNE checkout");
    sandbox.write("game/src/opendune.h", "");
    sandbox.run("verify --opendune game").expect(2, "not built yet");
    sandbox.write("game/bin/opendune", "#!/bin/sh");
    sandbox.run("verify --opendune game").expect(2, "can't be loaded").expect(2, "ELF");
    sandbox.write("game/bin/opendune", std::fs::read("/bin/sh").unwrap());
    sandbox.run("verify --opendune game").expect(2, "no C compiler").expect(2, "set CC");
    sandbox.run("verify tables --opendune game --recorded").expect(0, "recordings of OpenDUNE");
}
