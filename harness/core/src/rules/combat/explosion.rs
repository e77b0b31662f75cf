use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "explosion",
    about: "blast damage, deaths, walls, and how victims react",
    functions: &[
        "Map_MakeExplosion",
        "Unit_Damage",
        "Structure_Damage",
        "Structure_Destroy",
        "Structure_HouseUnderAttack",
        "Map_UpdateWall",
        "Map_FillCircleWithSpice",
        "Script_Unit_Die",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("unit hurt", |_, s| s.alters(field!(Unit, hitpoints))),
        Kind("unit killed", |_, s| unit_dies(s)),
        Kind("squad thinned", |a, s| does(a, Verb::Explode) && s.alters(field!(Unit, kind))),
        Kind("retaliation", |_, s| s.sets(field!(Unit, target), |target| target != 0)),
        Kind("structure destroyed", |_, s| collapses(s)),
        Kind("wall broken", |_, s| s.sets_to(field!(Tile, overlay), 33)),
        Kind("spice spilled", |_, s| unit_dies(s) && s.alters(field!(Tile, base))),
    ],
    sweeps: &[BLAST_OFFSETS],
    full_run: 15_000,
};

fn generate(s: &mut Scene) {
    s.world.ground =
        s.dice.maybe(40, || s.dice.pick(&[Terrain::Sand, Terrain::Dune, Terrain::Spice]));
    s.scatter(&[], 2, 2);
    let mut thresholds = vec![1, 50];
    match s.dice.below(10) {
        0 | 1 => {
            s.scatter(&[Terrain::Wall, Terrain::DestroyedWall], 5, 1);
            s.patch(Terrain::Wall, s.centre, 1, 1);
            thresholds.push(s.figures(S::Wall).hitpoints);
        }
        2..5 => {
            let (kind, house) = (s.standing_kind(), s.house());
            let structure = s.structure(kind, house, s.centre);
            let full = s.world.figures_of(kind).hitpoints;
            thresholds.extend([s.last_structure().hitpoints.unwrap_or(full); 3]);
            s.credits(house, &[1000]);
            if kind == S::Yard {
                s.act(Action::Build { structure, item: s.dice.pick(S::ALL).into(), menu: false });
            } else {
                (0..s.dice.pick(&[0, 0, 1, 2]))
                    .for_each(|_| _ = s.docked(U::Harvester, house, structure));
            }
            s.some_structures(&[S::Silo], Some(house), 1);
        }
        _ => {}
    }
    s.some_units(8, s.dice.pick(&[1, 2, 4]));
    let suspects = unit_kinds(U::Infantry, U::Devastator);
    let culprit = s.dice.percent(70).then(|| s.unit(s.dice.pick(suspects), s.house(), s.nearby(5)));
    s.figures(s.dice.pick(&[U::Soldier, U::Trooper]));
    s.vary_state();
    for n in 0..=s.dice.below(30) {
        let any = || s.dice.pick(Blast::ALL);
        let kind = s.dice.pick(&[Blast::DeathHand, Blast::LargeImpact, any(), any()]);
        let (mut at, mut offset) = (s.centre, s.dice.offset());
        let mut thresholds = thresholds.clone();
        if !s.world.units.is_empty() && s.dice.percent(if n < 2 { 50 } else { 80 }) {
            let victim = s.any_unit();
            let (dx, dy) = step_of_length(s, s.dice.around(&[1, 1, 64, 128, 192, 256, 512]));
            (at, offset) = split(position_of(s, victim).shifted(dx, dy));
            let victim = &s.world.units[usize::from(victim)];
            let full = s.world.figures_of(victim.kind).hitpoints;
            let left = victim.hitpoints.unwrap_or(full);
            thresholds.extend([left, left.saturating_sub(full / 2), left.saturating_mul(2)]);
        }
        let damage = match s.dice.below(100) {
            0 => u16::MAX,
            // Most leave something for the next blast to hit.
            30.. if n > 0 => s.dice.between(1, 25),
            _ => s.dice.biased(&thresholds, 300),
        };
        s.act(Action::Explode { kind, at, offset, damage, by: culprit });
    }
    match s.dice.below(200) {
        0..20 => s.act(Action::Die { unit: s.any_unit() }),
        20..30 => s.act(Action::Destroy { structure: 0 }),
        30..36 => s.wait(s.dice.biased(&[130], 20), 5, &[Phase::Units], None),
        // More than the game has slots to show.
        36 => (0..40).for_each(|_| s.act(blast(Blast::Smoke, s.nearby(9), 0, None))),
        _ => {}
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (_, at) = anything(s, roster)?;
    s.act(Action::Explode {
        kind: s.dice.pick(Blast::ALL),
        at: s.near(at, 1),
        offset: s.dice.offset(),
        damage: s.dice.between(0, 400),
        by: one_of(s, &roster.units, |_| true).map(|one| one.number),
    });
    Some(())
}

/// The blast takes every place within one tile, and a tank stands on each tile that it can reach.
const BLAST_OFFSETS: Sweep = Sweep {
    name: "every offset within reach of a blast",
    sizes: &[256, 2],
    build: |case, at| {
        case.world.figures.entry(U::Tank.into()).or_default().hitpoints = Some(u16::MAX);
        for n in 0..25 {
            case.world.add_unit(U::Tank, House::Ordos, Tile::new(28 + n % 5, 28 + n / 5));
        }
        let kind = [Blast::MediumImpact, Blast::DeathHand][at[1]];
        let explode = |offset| Action::Explode { kind, at: MIDDLE, offset, damage: 255, by: None };
        case.actions.extend((-128..128).map(|dx| explode([dx, at[0] as i16 - 128])));
    },
};
