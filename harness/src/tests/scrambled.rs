//! Cases that no generator makes: generated ones with their numbers and names scrambled.

use dune_core::cases::Case;
use dune_core::rules::RULES;
use dune_engine::{Blast, House, Order, Speed, StructureKind, Terrain, UnitKind, World};
use fastrand::Rng;
use serde_json::Value;

fn scramble(value: &mut Value, random: &mut Rng) {
    let chosen = random.u8(..) < 14;
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| scramble(item, random)),
        Value::Object(fields) => {
            let free = fields.iter_mut().filter(|(name, _)| *name != "ticks" && *name != "do");
            free.for_each(|(_, field)| scramble(field, random));
        }
        Value::Number(number) if chosen => {
            let most = [63, 255, 65_535]
                .into_iter()
                .find(|&most| number.as_i64() <= Some(most))
                .unwrap_or(65_535);
            *value = [0, 1, most, most / 2 + 1, random.i64(0..=most), 255, 65_535]
                [random.usize(..7)]
            .into();
        }
        Value::String(name) if chosen => {
            let lists = [
                House::NAMES,
                UnitKind::NAMES,
                StructureKind::NAMES,
                Terrain::NAMES,
                Order::NAMES,
                Blast::NAMES,
            ];
            if let Some(list) = lists.into_iter().find(|list| list.contains(&name.as_str())) {
                *value = list[random.usize(..list.len())].into();
            }
        }
        _ => {}
    }
}

pub fn cases(seed: u64, per_rule: u64) -> impl Iterator<Item = Case> {
    let mut random = Rng::with_seed(seed);
    let tame = RULES.iter().flat_map(move |rule| {
        (0..per_rule.min(rule.full_run / 4)).map(move |index| rule.case(seed, index))
    });
    tame.filter_map(move |case| {
        let mut data = serde_json::to_value(case).unwrap();
        scramble(&mut data, &mut random);
        serde_json::from_value(data).ok()
    })
}

/// Tests are built with overflow checks, so this finds arithmetic that only happens to wrap.
#[test]
fn no_case_makes_the_engine_panic() {
    let (mut answered, mut refused, mut inconsistent) = (0, 0, 0);
    for case in cases(1, 750) {
        let Ok(mut world) = World::new(&case.world) else {
            inconsistent += 1;
            continue;
        };
        for action in &case.actions {
            *if world.apply(action).is_ok() { &mut answered } else { &mut refused } += 1;
        }
        world.collect_changes(&mut Vec::new());
    }
    assert!(
        answered > 5000 && refused > 10 && inconsistent > 10,
        "{answered} {refused} {inconsistent}"
    );
}

#[test]
fn the_formulas_keep_their_bounds_at_every_extreme() {
    use dune_engine::{
        Mode, Position, Tile, capture, construction, explosion, placement, refining, repair,
    };
    const EDGES: [u16; 7] = [0, 1, 255, 256, 32_767, 32_768, 65_535];
    for (a, b, c) in EDGES
        .into_iter()
        .flat_map(|a| EDGES.into_iter().flat_map(move |b| EDGES.map(|c| (a, b, c))))
    {
        assert!(placement::starting_hitpoints(StructureKind::Palace, a, b as u8) >= a / 2);
        assert!(construction::pace(a, Some(b as u8)) <= 256);
        assert_eq!(construction::instalment(a, b, c).is_none(), b == 0);
        assert!(
            Mode::ALL.iter().all(|&mode| repair::cost_per_tick(mode, a, b).is_none() == (b == 0))
        );
        assert!(explosion::damage_at(Blast::DeathHand, a, b) <= Some(a));
        assert!(capture::assault_damage(a, b) <= b / 2);
        let loads =
            [a.min(b), a.max(b)].map(|health| refining::load_per_step(health.min(256).into()));
        assert!(loads[0] <= loads[1] && loads[1] <= 3);
        assert!(Speed::ALL.iter().all(|speed| speed.scale_delay(a) >= a / 2));
        let (one, other) =
            (Position { x: a, y: b }, Position { x: c, y: a }.shifted(b as i16, c as i16));
        assert_eq!(one.distance(other), other.distance(one));
        assert!(
            Tile::from_index(a).beside(b as i16, c as i16).is_none_or(|tile| tile.index() < 4096)
        );
    }
}
