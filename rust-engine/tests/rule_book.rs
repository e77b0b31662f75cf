//! Every rule file must have a page in `cargo doc` that tells its rule in words.

use std::fs;
use std::path::Path;

/// The layer of `lib.rs` that holds the rules, and `time`, which runs them.
fn topics(lib: &str) -> Vec<&str> {
    let layer = lib.split("\n\n").find(|layer| layer.contains("mod base;")).unwrap();
    let names = layer.lines().filter_map(|line| line.rsplit(' ').next()?.strip_suffix(';'));
    names.chain(["time"]).collect()
}

fn shows(parent: &str, module: &str) -> bool {
    let line = format!("\npub mod {module};");
    parent.contains(&line) && !parent.contains(&format!("#[doc(hidden)]{line}"))
}

#[test]
fn every_rule_file_has_a_page_with_more_than_a_title() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let lib = read(&source.join("lib.rs"));
    for topic in topics(&lib) {
        assert!(shows(&lib, topic), "lib.rs needs `pub mod {topic};`");
        assert!(lib.contains(&format!("| [`{topic}`] |")), "lib.rs's table leaves out `{topic}`");
        let index = read(&source.join(topic).join("mod.rs"));
        for path in fs::read_dir(source.join(topic)).unwrap().map(|entry| entry.unwrap().path()) {
            let rule = path.file_stem().unwrap().to_str().unwrap();
            if rule == "mod" {
                continue;
            }
            assert!(shows(&index, rule), "{topic}/mod.rs needs `pub mod {rule};`");
            let code = read(&if path.is_dir() { path.join("mod.rs") } else { path.clone() });
            let mut page = code.lines().map_while(|line| line.strip_prefix("//!"));
            let has_text_after_title = page.any(str::is_empty) && page.next().is_some();
            assert!(has_text_after_title, "{topic}/{rule} must open with a title and its rule");
        }
    }
}
