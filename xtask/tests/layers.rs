//! Holds each crate to its layers: the groups of `mod` lines in its `lib.rs`, from the top.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

fn layers(source: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(source.join("lib.rs")).unwrap();
    let modules = |paragraph: &str| {
        let lines = paragraph.lines().map(|line| line.trim_start_matches("pub "));
        Vec::from_iter(
            lines.filter_map(|line| Some(line.strip_prefix("mod ")?.strip_suffix(';')?.to_owned())),
        )
    };
    text.split("\n\n")
        .map(modules)
        .filter(|layer| !layer.is_empty() && *layer != ["tests"])
        .collect()
}

/// What follows `crate::` in a module's code, comments aside.
fn imports(source: &Path, module: &str) -> BTreeSet<String> {
    let files =
        WalkDir::new(source.join(module)).into_iter().flatten().map(|file| file.into_path());
    let code = files
        .chain([source.join(format!("{module}.rs"))])
        .filter_map(|file| fs::read_to_string(file).ok());
    let code = String::from_iter(code);
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(|line| line.split("crate::").skip(1));
    paths
        .map(|path| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect())
        .collect()
}

#[test]
fn imports_run_downward() {
    for (package, fewest) in [("rust-engine", 6), ("harness", 4), ("harness/core", 6)] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src");
        let layers = layers(&source);
        assert!(layers.len() >= fewest, "{layers:?}");
        for (depth, layer) in layers.iter().enumerate() {
            let allowed = layers[depth..].concat();
            for module in layer {
                let mut upward = imports(&source, module);
                upward.retain(|name| !allowed.contains(name));
                assert!(
                    upward.is_empty(),
                    "{package}: `{module}` imports {upward:?}, which is not in its layer or below"
                );
            }
        }
    }
}

#[test]
fn no_test_stands_where_it_would_never_run() {
    for package in ["rust-engine", "harness/core"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src");
        for file in WalkDir::new(source).into_iter().flatten() {
            let code = fs::read_to_string(file.path()).unwrap_or_default();
            assert!(!code.contains("#[test]"), "its crate has `test = false`: {file:?}");
        }
    }
}
