use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "placement",
    about: "where a structure may stand, and what placing it does",
    functions: &[
        "Structure_IsValidBuildLocation",
        "Structure_Place",
        "Structure_Create",
        "Structure_ConnectWall",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("valid", |a, s| does(a, Verb::CheckSite) && succeeds(s)),
        Kind("short of slabs", |a, s| does(a, Verb::CheckSite) && s.reply < Some(0)),
        Kind("refused", |a, s| does(a, Verb::CheckSite) && s.replies(0)),
        Kind("slab or wall laid", |_, s| s.alters(field!(Tile, base))),
        Kind("unit removed", |_, s| s.alters(field!(Unit, used))),
    ],
    sweeps: &[SITES, WALL_SHAPES],
    full_run: 15_000,
};

fn generate(s: &mut Scene) {
    let kind = s.dice.pick_either(25, &[S::Slab, S::LargeSlab, S::Wall], S::ALL);
    let (site, (width, height)) = (s.centre, kind.size());
    s.world.ground = s.dice.maybe(20, || s.any_terrain()).filter(|&ground| ground != Terrain::Wall);
    s.scatter(&[], 2, 3);
    if s.dice.percent(35) {
        let side = |whole: u8| {
            if s.dice.percent(60) { whole } else { s.dice.between(1, whole.into()) as u8 }
        };
        s.patch(Terrain::Slab, site, side(width), side(height));
    }
    if kind == S::Wall {
        s.scatter(&[Terrain::Wall, Terrain::DestroyedWall], 6, 2);
    }
    // A neighbour on the ring, or one tile too far.
    let gap = 1 + i16::from(s.dice.percent(15));
    let along = |side: u8| s.dice.between(0, u16::from(side) + 1) as i16 - 1;
    let outside = |side: u8| if s.dice.percent(50) { -gap } else { i16::from(side) - 1 + gap };
    let (dx, dy) = if s.dice.percent(50) {
        (along(width), outside(height))
    } else {
        (outside(width), along(height))
    };
    let neighbour = s.shifted(site, dx, dy);
    match s.dice.below(10) {
        0..5 => s.patch(s.dice.pick(&[Terrain::Slab, Terrain::Wall]), neighbour, 1, 1),
        5..8 => _ = s.structure(S::Turret, s.house(), neighbour),
        _ => {}
    }
    s.some_structures(&[], None, 1);
    s.some_units(2, 3);
    if s.dice.one_in(1000) {
        s.crowd_structures(S::Turret, s.rival);
    }
    s.vary_state();
    s.world.allowance = s.dice.pick(&[0, 1000]);
    if kind == S::Starport {
        stock_starport(s);
    }
    try_site(s, kind, site);
    if s.dice.percent(25) {
        try_site(s, s.dice.pick(S::ALL), s.nearby(3));
    }
    // Each structure that is placed makes new neighbours for the next.
    let mut last = site;
    for _ in 0..s.dice.below(28) {
        let (kind, near) =
            (s.dice.pick_either(30, &[S::Slab, S::LargeSlab, S::Wall], S::ALL), s.near(last, 3));
        let at = Tile::new(near.x(), near.y().clamp(1, 60));
        if !s.world.structures.is_empty() && s.dice.one_in(40) {
            // Rubble is built on too.
            let structure = s.any_structure();
            last = s.world.structures[usize::from(structure)].at;
            wreck(s, structure);
        }
        s.act(Action::CheckSite { kind, at });
        if s.dice.percent(35) {
            s.act(Action::Place { kind, house: s.dice.maybe(50, || s.house()), at });
            last = s.dice.pick(&[at, site]);
        }
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let (_, near) = anything(s, roster)?;
    for _ in 0..=s.dice.below(4) {
        let (kind, at) = (s.dice.pick(S::ALL), site_near(s, near));
        s.act(Action::CheckSite { kind, at });
        s.act(Action::Place { kind, house: Some(s.dice.pick(&roster.houses)), at });
    }
    Some(())
}

const SITES: Sweep = Sweep {
    name: "every type on every tile of every map size",
    sizes: &[64, 19, 3],
    build: |case, at| {
        let (kind, y) = (S::ALL[at[1]], at[0] as u8);
        case.world.map_size = Some(MapSize::ALL[at[2]]);
        case.world.ground = Some(Terrain::Slab);
        for x in (0..64).step_by(3) {
            let rock = case.world.add_tile(Terrain::Rock, Tile::new(x, y));
            rock.size = Some([2.min(64 - x), 2.min(64 - y)]);
        }
        case.actions.extend((0..64).map(|x| Action::CheckSite { kind, at: Tile::new(x, y) }));
    },
};

const WALL_SHAPES: Sweep = Sweep {
    name: "every neighbourhood of a wall",
    sizes: &[3, 3, 3, 3],
    build: |case, at| {
        case.world.add_tile(Terrain::Slab, Tile::new(29, 29));
        for (&side, (x, y)) in at.iter().zip([(30, 29), (31, 30), (30, 31), (29, 30)]) {
            let ground = [Terrain::Rock, Terrain::Wall, Terrain::DestroyedWall][side];
            case.world.add_tile(ground, Tile::new(x, y));
        }
        case.actions.push(Action::Place { kind: S::Wall, house: None, at: MIDDLE });
    },
};
