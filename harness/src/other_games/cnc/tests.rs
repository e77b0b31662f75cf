use serde_json::{Value, json};

use crate::other_games::Model;

fn run(case: Value) -> Value {
    Model::CncPlacement.run(&case).unwrap()
}

#[track_caller]
fn check(case: Value, reason: &str) {
    let outcome = run(case.clone());
    assert_eq!(outcome["reason"], reason, "{case}");
    assert_eq!(outcome["allowed"], reason == "allowed", "{case}");
}

/// The footprint in rows, with `#` for the body and `b` for the rest of the bib.
fn picture(structure: &str) -> String {
    let outcome = run(json!({"structure": structure, "at": [0, 0]}));
    let has = |part: &str, x, y| outcome[part].as_array().unwrap().contains(&json!([x, y]));
    let mark = |x, y| match (has("body", x, y), has("bib", x, y)) {
        (true, _) => '#',
        (_, true) => 'b',
        _ => '.',
    };
    let row = |y| (0..5).map(|x| mark(x, y)).collect::<String>().trim_end_matches('.').to_owned();
    (0..5).map(row).collect::<Vec<_>>().join("/").trim_end_matches('/').to_owned()
}

#[test]
fn a_bib_lies_under_the_last_row_and_one_more() {
    assert_eq!(picture("power-plant"), "#/##/bb");
    assert_eq!(picture("refinery"), ".#/###/bbb/bbb");
    assert_eq!(picture("silo"), "##/bb");
    assert_eq!(picture("hand-of-nod"), "/##/b#/bb");
    assert_eq!(picture("airstrip"), "####/####/bbbb");
    assert_eq!(picture("obelisk"), "/#");
    assert_eq!(picture("sam-site"), "##");
    assert_eq!(picture("sandbags"), "#");
}

#[test]
fn ground_matters_under_the_body_and_bib_but_not_in_a_gap() {
    let on = |ground, at: [i32; 2]| json!({"by": "computer-plan", "patches": [{"at": at, "ground": ground}]});
    check(on("road", [30, 30]), "allowed");
    for ground in ["tiberium", "beach", "rock", "water"] {
        check(on(ground, [30, 30]), "ground");
        check(on(ground, [31, 32]), "ground");
        check(on(ground, [31, 30]), "allowed");
    }
    assert_eq!(run(on("rock", [31, 32]))["blocked"], json!([[31, 32]]));
}

#[test]
fn what_blocks_a_cell() {
    for (list, kind, owner, reason) in [
        ("things", "unit", "own", "object"),
        ("things", "tree", "nobody", "object"),
        ("things", "bib", "own", "owned-bib"),
        ("things", "bib", "enemy", "owned-bib"),
        ("things", "bib", "nobody", "allowed"),
        ("things", "crate", "nobody", "allowed"),
        ("things", "flag", "enemy", "flag"),
        ("things", "flag-spot", "nobody", "flag"),
        ("structures", "turret", "own", "object"),
        ("structures", "sandbags", "nobody", "wall"),
    ] {
        let standing = json!([{"kind": kind, "owner": owner, "at": [30, 32]}]);
        check(json!({"by": "computer-plan", list: standing}), reason);
    }
}

#[test]
fn only_the_builders_buildings_walls_bibs_and_flag_extend_the_base() {
    for (list, kind, fact) in [
        ("structures", "turret", "beside_building"),
        ("structures", "sandbags", "beside_wall"),
        ("things", "bib", "beside_bib"),
        ("things", "flag", "beside_flag"),
    ] {
        let beside =
            |owner, at: [i32; 2]| json!({list: [{"kind": kind, "owner": owner, "at": at}]});
        let corner = run(beside("own", [32, 33]));
        assert!(corner["allowed"] == true && corner[fact] == true && corner["corner_only"] == true);
        assert_eq!(run(beside("own", [32, 32]))["corner_only"], false);
        check(beside("own", [33, 33]), "not-adjacent");
        check(beside("own", [32, 29]), "not-adjacent");
        check(beside("ally", [32, 33]), "not-adjacent");
        check(beside("enemy", [32, 33]), "not-adjacent");
    }
    check(json!({"things": [{"kind": "unit", "at": [29, 30]}]}), "not-adjacent");
}

#[test]
fn a_standing_bib_takes_one_row_and_reaches_the_next() {
    let yard = json!([{"kind": "construction-yard", "at": [30, 30]}]);
    for (row, reason) in [(31, "object"), (32, "owned-bib"), (33, "allowed"), (34, "not-adjacent")]
    {
        check(json!({"structure": "turret", "at": [30, row], "structures": yard}), reason);
    }
}

#[test]
fn each_route_has_its_own_tests() {
    for (by, alone, on_water, over_the_edge) in [
        ("player", "not-adjacent", "ground", "off-map"),
        ("computer-search", "not-adjacent", "ground", "off-map"),
        ("computer-plan", "allowed", "ground", "off-map"),
        ("mcv", "allowed", "ground", "off-map"),
        ("scenario", "allowed", "allowed", "allowed"),
    ] {
        let structure = "construction-yard";
        check(json!({"structure": structure, "by": by}), alone);
        check(json!({"structure": structure, "by": by, "ground": "water"}), on_water);
        check(json!({"structure": structure, "by": by, "at": [30, 61]}), over_the_edge);
    }
    check(json!({"by": "scenario", "at": [30, 60]}), "allowed");
    check(json!({"by": "scenario", "at": [30, 61]}), "off-map");
}

#[test]
fn an_impossible_case_is_refused_with_its_fault() {
    let turret = json!({"kind": "turret", "at": [5, 5]});
    for (case, fault) in [
        (json!({"at": [i32::MAX, 0]}), "from 0 to 63"),
        (json!({"things": [{"kind": "unit", "at": [-1, 5]}]}), "from 0 to 63"),
        (json!({"by": "mcv"}), "construction-yard"),
        (json!({"patches": [{"at": [5, 5], "size": [i32::MAX, 1], "ground": "rock"}]}), "patch"),
        (json!({"structures": [turret, turret]}), "share [5, 5]"),
        (json!({"structures": vec![&turret; 257]}), "at most 256"),
        (json!({"structures": [{"kind": "silo", "at": [5, 62]}]}), "stand at [5, 63]"),
        (json!({"structures": [{"kind": "silo", "at": [5, 5], "owner": "nobody"}]}), "an owner"),
        (json!({"things": [{"kind": "flag", "at": [5, 5], "owner": "nobody"}]}), "an owner"),
    ] {
        let error = Model::CncPlacement.run(&case).unwrap_err().to_string();
        assert!(error.contains(fault), "{case}: {error}");
    }
}
