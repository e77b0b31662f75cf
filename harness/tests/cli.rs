//! The program as its users meet it, with no OpenDUNE.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// The exit status, and what it printed: results if it could run, else the error.
    fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dune-verify"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env_remove("OPENDUNE_DIR");
        command.env("DUNE_VERIFY_CACHE", self.0.path().join("cache")).env("CC", "no-such-compiler");
        let output = command.output().unwrap();
        let status = output.status.code().unwrap();
        (
            status,
            String::from_utf8(if status == 2 { output.stderr } else { output.stdout }).unwrap(),
        )
    }

    fn check(&self, arguments: &str, status: i32, expected: &[&str]) {
        let (found, text) = self.run(arguments);
        assert!(
            found == status && expected.iter().all(|part| text.contains(part)),
            "{arguments} gave {found}:\n{text}"
        );
    }
}

#[test]
fn verify_says_who_answered_and_how_many_cases() {
    let (status, text) = Desk::new().run("verify tables flight --format json");
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (status, &report["format"], &report["oracle"]["kind"]),
        (0, &1.into(), &"recorded".into())
    );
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
    desk.write("case.toml", desk.run("rules construction").1);
    desk.check("run case.toml", 0, &["130 structure ticks", "(-301)", "engine only"]);
    desk.check("run case.toml --all", 0, &["house.ordos.credits: 1000 → 699"]);
    desk.check("rules", 0, &["placement", "Structure_IsValidBuildLocation"]);
}

#[test]
fn a_saved_failure_still_fails_without_opendune() {
    let desk = Desk::new();
    desk.write(
        "case.toml",
        "format = 1\nopendune_answer = \"00ff\"\nactions = [{ do = \"draw-byte\" }]",
    );
    desk.check("run case.toml", 1, &["engine only", "00000000000000ff"]);
}

#[test]
fn what_recordings_cannot_answer_is_an_error() {
    for arguments in
        ["verify --seed 1", "verify --cases 9", "fuzz", "record --check", "bench", "coverage"]
    {
        Desk::new().check(arguments, 2, &["needs a live OpenDUNE", "--opendune DIR"]);
    }
}

#[test]
fn bad_arguments_and_files_name_the_cause() {
    let desk = Desk::new();
    desk.write("big.toml", vec![b'#'; (1 << 20) + 1]);
    desk.write("wide.toml", b"\xff\xfef\0o\0");
    desk.write("palace.toml", include_str!("../examples/refused/palace-order.toml"));
    desk.check("verify placment", 2, &["Did you mean `placement`?"]);
    desk.check("run big.toml", 2, &["over the limit of 1 MiB"]);
    desk.check("run wide.toml", 2, &["save it as UTF-8"]);
    desk.check("run absent.toml", 2, &["can't read absent.toml"]);
    desk.check("run palace.toml", 2, &["palace.toml:4", "palace orders are not covered"]);
    desk.check("fuzz --seed 1 --shard 3/2", 2, &["I from 1 to N"]);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_checkout_that_cannot_be_used_says_why() {
    let desk = Desk::new();
    desk.check("verify --opendune game", 2, &["not an OpenDUNE checkout"]);
    desk.write("game/src/opendune.h", "");
    desk.check("verify --opendune game", 2, &["not built yet"]);
    desk.write("game/bin/opendune", "#!/bin/sh");
    desk.check("verify --opendune game", 2, &["can't be loaded", "ELF"]);
    desk.write("game/bin/opendune", fs::read("/bin/sh").unwrap());
    desk.check("verify --opendune game", 2, &["no C compiler", "set CC"]);
    desk.check("verify tables --opendune game --recorded", 0, &["recordings of OpenDUNE"]);
}
