//! Holds the adapter's lists to the engine's, without OpenDUNE.

use std::path::Path;
use std::process::Command;

use dune_engine::internal::Verb;
use dune_engine::observe::Part;
use strum::VariantNames;

#[test]
#[cfg(target_os = "linux")]
fn the_adapter_has_the_engines_fields() {
    let header = Path::new(env!("CARGO_MANIFEST_DIR")).join("../opendune-ffi/adapter/fields.h");
    let program = tempfile::Builder::new().suffix(".c").tempfile().unwrap();
    let macros = ["F", "D", "T"].map(|sort| format!("#define {sort}(name, ...) name\n")).concat();
    std::fs::write(&program, macros + "#define LIST(part) @ part##_FIELDS\nPARTS(LIST)").unwrap();
    let output =
        Command::new("cc").args(["-E", "-P", "-include"]).arg(header).arg(program.path()).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let lists = Vec::from_iter(text.split('@').skip(1));
    assert_eq!(lists.len(), Part::ALL.len(), "PARTS in fields.h");
    for (part, list) in Part::ALL.iter().zip(lists) {
        assert_eq!(Vec::from_iter(list.split_whitespace()), part.fields(), "{part} in fields.h");
    }
}

#[test]
fn the_adapter_has_the_engines_actions() {
    let (_, table) = include_str!("../../../opendune-ffi/adapter/actions.c")
        .split_once("ACTIONS[] = {")
        .unwrap();
    let names = table.lines().filter_map(|row| row.strip_prefix("\t{\"")?.split('"').next());
    assert_eq!(Vec::from_iter(names), Verb::VARIANTS, "ACTIONS in actions.c");
}
