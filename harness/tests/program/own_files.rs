//! A command deletes only what it wrote, never writes over an input, and replaces another's file only if that was named.

use std::fs;

use crate::sandbox::{Sandbox, pak};

const FALSE_CLAIM: &str = "format = 2\n[[statements]]\ntext = 'x'\n\
    actions = [{ do = 'read-tables' }]\nlet.cost = 'table.tank.cost'\nexpect = 'cost == 1'";

#[test]
fn a_report_never_takes_an_authors_claim_for_its_copy() {
    for (command, status) in [("claims", 1), ("measure", 0)] {
        let sandbox = Sandbox::new();
        sandbox.write("claims/a.toml", FALSE_CLAIM).write("claims/b.toml", FALSE_CLAIM);
        for name in ["a", "b", "a"] {
            sandbox
                .run(&format!("{command} claims/{name}.toml --html ."))
                .expect(status, "index.html");
        }
        assert_eq!(
            ["a", "b"].map(|it| sandbox.read(&format!("claims/{it}.toml"))),
            [FALSE_CLAIM; 2]
        );
    }
}

#[test]
fn a_reports_copy_is_deleted_with_its_page_unless_it_has_been_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", FALSE_CLAIM).write("b.toml", FALSE_CLAIM);
    for claim in ["a.toml", "b.toml", "site/claims/b.toml", "a.toml"] {
        sandbox.run(&format!("claims {claim} --html site")).expect(1, "index.html");
        assert_eq!(sandbox.path("site/claims/a.toml").exists(), claim == "a.toml");
    }
    assert!(
        sandbox.path("site/claims/b.toml").exists() && !sandbox.path("site/claims/b.html").exists()
    );
}

#[test]
fn the_list_of_an_earlier_release_is_not_trusted_with_claims() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", FALSE_CLAIM).write("b.toml", FALSE_CLAIM).run("claims a.toml --html .");
    let list: serde_json::Value =
        serde_json::from_str(&sandbox.read(".dune-verify-report.json")).unwrap();
    let pairs = Vec::from_iter(list["files"].as_object().unwrap());
    sandbox.write(".dune-verify-report.json", serde_json::to_string(&pairs).unwrap());
    sandbox.run("claims b.toml --html .").expect(1, "index.html");
    assert!(sandbox.path("claims/a.toml").exists() && !sandbox.path("claims/a.html").exists());
}

#[test]
fn a_counterexample_is_saved_beside_anothers_file() {
    let (sandbox, claim) = (Sandbox::new(), format!("id = 'a'\n{FALSE_CLAIM}"));
    sandbox.write("a.1.toml", &claim);
    for _ in 0..2 {
        sandbox.run("claims a.1.toml --out .").expect(1, "run ./a.1-2.toml");
    }
    assert_eq!(sandbox.read("a.1.toml"), claim);
}

#[test]
fn vectors_and_maps_replace_only_their_own() {
    let sandbox = Sandbox::new();
    let scenario = dune_engine::mission::BUNDLED[1].text.as_bytes().to_vec();
    sandbox.write("x.pak", pak(&[("A.INI", scenario.clone()), ("B.INI", scenario)]));
    for (line, name, status) in [
        ("export rng --out out", "out/rng.jsonl", 2),
        ("export rng --out more", "more/schema.json", 2),
        ("inspect x.pak --png maps", "maps/A.png", 1),
    ] {
        (0..2).for_each(|_| _ = sandbox.run(line).expect(0, ""));
        let edited = [fs::read(sandbox.path(name)).unwrap(), b"mine".to_vec()].concat();
        sandbox.write(name, &edited).run(line).expect(status, "would be overwritten");
        assert_eq!(fs::read(sandbox.path(name)).unwrap(), edited);
    }
}

#[test]
fn every_file_of_a_run_is_replaced_by_the_next() {
    let sandbox = Sandbox::new();
    let maps = [0, 1].map(|n| {
        let scenario = dune_engine::mission::BUNDLED[n].text.as_bytes().to_vec();
        sandbox.write("x.pak", pak(&["A.INI", "B.INI", "C.INI"].map(|it| (it, scenario.clone()))));
        sandbox.run("inspect x.pak --png maps").expect(0, "3 files, 0 failed");
        fs::read(sandbox.path("maps/C.png")).unwrap()
    });
    assert_ne!(maps[0], maps[1]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_only_whole_files() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        let mut export = sandbox.offline("export --out out").spawn().unwrap();
        while !sandbox.path("out/placement.jsonl").exists() {
            assert!(export.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        crate::sandbox::signal(signal, export.id());
        assert!(!export.wait().unwrap().success());
        for entry in fs::read_dir(sandbox.path("out")).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            assert!(name.ends_with(".jsonl") || name == ".dune-verify-vectors.json", "{name}");
        }
    }
}
