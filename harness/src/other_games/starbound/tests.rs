use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::other_games::Model;

const SEEDS: u64 = 400;

fn outcomes(mut case: Value) -> impl Iterator<Item = Value> {
    (0..SEEDS).map(move |seed| {
        case["seed"] = seed.into();
        Model::StarboundDungeons.run(&case).unwrap()
    })
}

/// Every value that a field takes over the seeds, as sorted JSON.
fn seen(case: Value, field: &str) -> String {
    let values: BTreeSet<_> = outcomes(case).map(|outcome| outcome[field].to_string()).collect();
    Vec::from_iter(values).join(" ")
}

fn total(case: Value, field: &str) -> u64 {
    outcomes(case).map(|outcome| outcome[field].as_u64().unwrap()).sum()
}

#[test]
fn size_sets_the_count_and_ids_follow_the_order() {
    assert_eq!(seen(json!({"size": "small"}), "ids"), "[0]");
    assert_eq!(seen(json!({"size": "medium"}), "count"), "1 2");
    assert_eq!(seen(json!({"size": "large"}), "ids"), "[0,1,2] [0,1]");
    assert_eq!(seen(json!({"size": "large", "higher_count_percent": 0}), "count"), "2");
    assert_eq!(seen(json!({"size": "large", "higher_count_percent": 100}), "count"), "3");
    assert_eq!(seen(json!({"microdungeons": 2}), "microdungeon_ids"), "[65533,65533]");
}

#[test]
fn a_planets_type_limits_its_dungeons() {
    for planet in ["moon", "asteroid-field", "barren", "toxic", "arctic", "magma"] {
        assert_eq!(seen(json!({"planet": planet, "repeats": "freely"}), "count"), "0");
    }
    let kinds = |planet| seen(json!({"planet": planet, "size": "small"}), "dungeons");
    assert_eq!(kinds("garden"), r#"["mines"]"#);
    assert_eq!(kinds("ocean"), r#"["hylotl-underwater-city"] ["hylotl-underwater-ruins"]"#);
    let forest = kinds("forest");
    assert_eq!(forest.split(' ').count(), 23);
    assert!(!forest.contains("underwater") && !forest.contains("mines"));
}

#[test]
fn only_repeating_as_a_last_resort_suits_both_oceans_and_gardens() {
    for (repeats, ocean_kinds, garden_counts) in
        [("never", "2", "1"), ("when-exhausted", "2", "2 3"), ("freely", "1 2", "2 3")]
    {
        let large = |planet| json!({"planet": planet, "size": "large", "repeats": repeats});
        assert_eq!(seen(large("ocean"), "distinct"), ocean_kinds, "{repeats}");
        assert_eq!(seen(large("garden"), "count"), garden_counts, "{repeats}");
    }
}

#[test]
fn weights_set_the_odds() {
    let case =
        json!({"planet": "ocean", "size": "small", "weights": {"hylotl-underwater-city": 3}});
    let cities = total(case, "underwater_cities");
    assert!(cities.abs_diff(SEEDS * 3 / 4) < 30, "{cities}");
}

#[test]
fn a_shield_protects_its_own_dungeon_until_it_is_off() {
    for outcome in outcomes(json!({"planet": "ocean", "size": "large", "visit": 1})) {
        let in_ruins = outcome["dungeons"][1] == "hylotl-underwater-ruins";
        assert_eq!(outcome["can_mine"], in_ruins);
        assert_eq!(outcome["wiring_visible"], in_ruins);
    }
    let off = |id| json!({"planet": "garden", "shielded": ["mines"], "shields_off": [id]});
    assert_eq!(seen(off(0), "can_mine"), "true");
    assert_eq!(seen(off(1), "can_mine"), "false");
}

#[test]
fn a_reward_is_two_basic_treasures_and_one_weapon_at_even_odds() {
    let small = || json!({"size": "small"});
    assert_eq!(seen(small(), "basic_treasures"), "2");
    let unique = total(small(), "unique_weapons");
    assert_eq!(unique + total(small(), "good_weapons"), SEEDS);
    assert!(unique.abs_diff(SEEDS / 2) < 35, "{unique}");
    assert_eq!(
        seen(json!({"planet": "garden", "without_reward": ["mines"]}), "reward_chests"),
        "0"
    );
}

#[test]
fn a_parameter_out_of_range_is_refused() {
    for (case, fault) in [
        (json!({"higher_count_percent": 101}), "0 to 100"),
        (json!({"weights": {"mines": 0}}), "1 to 1000000"),
        (json!({"weights": {"mines": u32::MAX}}), "1 to 1000000"),
        (json!({"weights": {"mine": 1}}), "Did you mean `mines`?"),
        (json!({"rooms": 41}), "0 to 40"),
        (json!({"others": 1001}), "0 to 1000"),
        (json!({"microdungeons": 1001}), "0 to 1000"),
    ] {
        let error = Model::StarboundDungeons.run(&case).unwrap_err().to_string();
        assert!(error.contains(fault), "{case}: {error}");
    }
}

#[test]
fn rooms_never_overlap_and_doors_join_them_all() {
    let pair = |value: &Value| [0, 1].map(|axis| value[axis].as_i64().unwrap());
    for outcome in outcomes(json!({"rooms": 15})) {
        let mut room_at = std::collections::BTreeMap::new();
        let layout = outcome["layout"].as_array().unwrap();
        for (n, room) in layout.iter().enumerate() {
            let ([x, y], [width, height]) = (pair(&room["at"]), pair(&room["size"]));
            for cell in (x..x + width).flat_map(|x| (y..y + height).map(move |y| [x, y])) {
                assert_eq!(room_at.insert(cell, n), None, "{outcome}");
            }
        }
        let mut reached = BTreeSet::from([0]);
        for door in outcome["doors"].as_array().unwrap() {
            let [from, to] = [0, 1].map(|end| pair(&door[end]));
            assert_eq!((from[0] - to[0]).abs() + (from[1] - to[1]).abs(), 1);
            assert!(reached.contains(&room_at[&from]) && reached.insert(room_at[&to]));
        }
        assert_eq!((reached.len(), &outcome["overlaps"]), (layout.len(), &json!(0)));
    }
}

#[test]
fn a_seed_fixes_the_design_and_only_small_ones_repeat() {
    assert!(outcomes(json!({"rooms": 8})).eq(outcomes(json!({"rooms": 8}))));
    assert_eq!(seen(json!({"rooms": 1, "others": 3}), "twins"), "3");
    assert_eq!(seen(json!({"rooms": 20, "others": 1}), "twins"), "0");
}
