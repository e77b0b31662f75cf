//! Checks as much of the adapter's C as a compiler can without the game's headers.
//!
//! Those are replaced by empty files, so a compiler has many complaints. Only those count that no
//! header could cure: bad syntax, and a name of ours that is unknown, declared twice or called wrongly.
//! Whatever touches the game's types is left to the live test of the adapter's warnings.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// How GCC words the complaints that count.
const ALWAYS_WRONG: [&str; 10] = [
    "error: expected",
    "too few arguments",
    "too many arguments",
    "conflicting types",
    "redefinition",
    "redeclar",
    "duplicate case",
    "error: macro",
    "unterminated",
    "missing terminating",
];
/// These count if the name that follows is not one of the game's.
const UNKNOWN_NAME: [&str; 3] = ["undeclared", "implicit declaration", "unknown type name"];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Like `Unit` or `uint16`.
fn is_named_like_a_type(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    word == "bool"
        || stem != word && ["int", "uint", "tile"].contains(&stem)
        || word.starts_with(|c: char| c.is_ascii_uppercase())
            && word.contains(|c: char| c.is_ascii_lowercase())
            && !word.contains('_')
}

/// Like `Unit_Damage`, `HOUSE_MAX` or `g_map`. Our own constants can't be told from the game's.
fn is_named_like_the_games(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        || word.starts_with("g_")
        || ["true", "false"].contains(&word)
}

/// A copy of one family's adapter, beside an empty file for each header that it does not have.
struct Adapter(TempDir);

impl Adapter {
    fn copy(family: &str) -> Self {
        let (folder, mut all) = (tempfile::tempdir().unwrap(), String::new());
        let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("adapter");
        let files =
            [shared.join(family), shared].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
        for file in files.flatten().filter(|file| file.path().is_file()) {
            assert!(!folder.path().join(file.file_name()).exists(), "two files are {file:?}");
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
            all += &fs::read_to_string(file.path()).unwrap();
        }
        let included =
            all.lines().filter_map(|line| line.strip_prefix("#include \"")?.strip_suffix('"'));
        for header in included.map(|name| folder.path().join(name)).filter(|path| !path.exists()) {
            fs::create_dir_all(header.parent().unwrap()).unwrap();
            fs::write(header, "").unwrap();
        }
        // C can't be parsed without knowing which words are types.
        let own = all.lines().filter(|line| line.contains("typedef") || line.starts_with('}'));
        let own = BTreeSet::from_iter(
            own.flat_map(words).filter(|word| word.starts_with(char::is_uppercase)),
        );
        let types = BTreeSet::from_iter(words(&all).filter(|word| is_named_like_a_type(word)));
        let declare = |name| {
            let is_enum =
                all.contains(&format!("enum {name} ")) && !all.contains(&format!("enum {name} {{"));
            let tag =
                if is_enum { format!("enum {name} {{ FIRST_{name} }};\n") } else { String::new() };
            format!("{tag}typedef int {name};\n")
        };
        let types = types.difference(&own).map(declare);
        fs::write(folder.path().join("type_names.h"), String::from_iter(types)).unwrap();
        Self(folder)
    }

    fn mistakes_in(&self, file: &str) -> Vec<String> {
        // Clang loses its place after an unknown name, and then sees bad syntax where there is none.
        let mut compile = Command::new("gcc");
        compile.args([
            "-std=gnu11",
            "-fsyntax-only",
            "-DSWITCHES=",
            "-include",
            "type_names.h",
            file,
        ]);
        let output =
            compile.current_dir(&self.0).env("LC_ALL", "C").output().expect("it needs GCC");
        let is_mistake = |line: &&str| {
            let says = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
            let is_ours =
                line.split('\'').nth(1).is_some_and(|name| !is_named_like_the_games(name));
            says(&[": error:", ": warning:"])
                && (says(&ALWAYS_WRONG) || says(&UNKNOWN_NAME) && is_ours)
                || says(&["fatal error"])
        };
        String::from_utf8_lossy(&output.stderr)
            .lines()
            .filter(is_mistake)
            .map(str::to_owned)
            .collect()
    }

    fn c_files(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0)
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.ends_with(".c")).collect()
    }
}

#[test]
fn no_file_has_a_mistake_that_shows_without_the_game() {
    for adapter in ["opendune", "dynasty"].map(Adapter::copy) {
        let mistakes =
            Vec::from_iter(adapter.c_files().iter().flat_map(|file| adapter.mistakes_in(file)));
        assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    }
}

#[test]
fn a_mistake_in_a_file_that_uses_the_game_is_found() {
    let adapter = Adapter::copy("opendune");
    let path = adapter.0.path().join("setup.c");
    let sound = fs::read_to_string(&path).unwrap();
    for mistake in [
        "int planted(Unit *unit) { int kind = 1 return unit->o.type + kind; }",
        "void planted(void) { Unit_Sort(); drop_txet(); }",
        "void planted(void) { g_timerGame = numbring; }",
        "void planted(void) { set_field(1); }",
        "void planted(void) { COUNT_OF(1, 2); }",
        "int drop_text(int length) { return length; }",
        "void planted(void) { if (g_timerGame) {",
    ] {
        fs::write(&path, format!("{sound}{mistake}\n")).unwrap();
        assert!(!adapter.mistakes_in("setup.c").is_empty(), "{mistake}");
    }
}
