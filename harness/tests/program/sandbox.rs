//! A scratch folder in which to run the program, as a user would.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use dune_engine::{Pictures, Program, Role};
use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

pub struct Ran {
    pub status: i32,
    pub results: String,
    /// The results, and then the errors and warnings.
    pub text: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn count_visible(&self, folder: &str) -> usize {
        let names = self.path(folder).read_dir().unwrap().map(|it| it.unwrap().file_name());
        names.filter(|name| !name.to_string_lossy().starts_with('.')).count()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// With no OpenDUNE, and no C compiler.
    pub fn run(&self, line: &str) -> Ran {
        finish(&mut self.offline(line))
    }

    pub fn offline(&self, line: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_dune-verify"), line);
        command.env("DUNE_VERIFY_CACHE", self.path("cache")).env("CC", "no-such-compiler");
        command.env_remove("OPENDUNE_DIR");
        command
    }

    /// Runs a case with little memory to spare.
    #[cfg(target_os = "linux")]
    pub fn run_case_within(&self, kilobytes: u32, name: &str) -> Ran {
        let script = format!(r#"ulimit -d {kilobytes} && exec "$0" run "$1" --recorded"#);
        let program = env!("CARGO_BIN_EXE_dune-verify");
        finish(Command::new("sh").args(["-c", &script, program]).arg(self.path(name)))
    }

    pub fn run_live(&self, line: &str) -> Ran {
        finish(&mut self.live(line))
    }

    pub fn live(&self, line: &str) -> Command {
        let checkout = env::var_os("OPENDUNE_DIR").expect("OPENDUNE_DIR names a built checkout");
        let mut command = self.command(env!("CARGO_BIN_EXE_dune-verify"), line);
        command.env("OPENDUNE_DIR", fs::canonicalize(checkout).unwrap());
        command
    }

    pub fn git(&self, line: &str) {
        finish(&mut self.command("git", line)).expect(0, "");
    }

    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [results, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Ran { status: output.status.code().unwrap(), text: format!("{results}{errors}"), results }
}

impl Ran {
    #[track_caller]
    pub fn expect(&self, status: i32, said: &str) -> &Self {
        let Self { status: found, results, text } = self;
        assert!(*found == status && text.contains(said), "wanted {said:?}, got {found}: {text}");
        assert!(status != 2 || !results.contains(said), "an error is no result: {text}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.results).expect(&self.text)
    }
}

/// Scripts in which nothing but a tank acts: it removes itself.
pub fn data_files() -> Vec<(&'static str, Vec<u8>)> {
    let emc = |role, text: &str| Program::assemble(role, &[text.to_owned()]).unwrap().to_emc();
    let pictures = Pictures::new(&Default::default()).to_icon_map();
    vec![
        ("Unit.emc", emc(Role::Units, "on tank: die()")),
        ("build.emc", emc(Role::Structures, "")),
        ("TEAM.EMC", emc(Role::Teams, "")),
        ("icon.map", pictures),
    ]
}

pub fn pak(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let files = Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_ref())));
    let mut offset = files.iter().map(|(name, _)| name.len() + 5).sum::<usize>() + 4;
    let mut archive = Vec::new();
    for (name, bytes) in &files {
        archive.extend([&(offset as u32).to_le_bytes(), name.as_bytes(), &[0]].concat());
        offset += bytes.len();
    }
    archive.extend([0; 4]);
    archive.extend(files.iter().flat_map(|&(_, bytes)| bytes));
    archive
}

pub fn signal(name: &str, process: u32) {
    finish(Command::new("sh").args(["-c", &format!("kill -s {name} {process}")])).expect(0, "");
}

/// A page's example in some language, counted from 0.
pub fn find_block<'a>(page: &'a str, language: &str, n: usize) -> Option<&'a str> {
    page.split(&format!("```{language}\n")).nth(n + 1)?.split("```").next()
}

pub fn block<'a>(page: &'a str, language: &str, n: usize) -> &'a str {
    find_block(page, language, n).unwrap()
}
