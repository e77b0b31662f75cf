//! Cases about building and keeping a base.

use dune_engine::clock::{Phase, Until};
use dune_engine::{
    Action, Activity, House, Item, LostStructure, StructureKind as S, Target, Terrain, Tile,
    UnitKind,
};

use super::Scene;

pub const BUILDERS: [S; 7] =
    [S::Yard, S::LightFactory, S::HeavyFactory, S::HighTech, S::Wor, S::Barracks, S::Yard];
/// The structures that something else requires.
pub const PREREQUISITES: [S; 7] =
    [S::Windtrap, S::Refinery, S::Outpost, S::LightFactory, S::Barracks, S::Starport, S::Ix];

pub fn placement(s: &mut Scene) {
    let kind = if s.dice.percent(25) {
        s.dice.pick(&[S::Slab, S::LargeSlab, S::Wall])
    } else {
        s.dice.pick(S::ALL)
    };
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
    s.stir();
    s.world.allowance = s.dice.pick(&[0, 1000]);
    if kind == S::Starport {
        stock_starport(s);
    }
    try_site(s, kind, site);
    if s.dice.percent(25) {
        try_site(s, s.dice.pick(S::ALL), s.nearby(3));
    }
}

pub fn try_site(s: &mut Scene, kind: S, at: Tile) {
    let (at, house) = (s.fitted(kind, at), s.dice.maybe(50, || s.house()));
    s.figures(kind);
    s.act(Action::CheckSite { kind, at });
    s.act(Action::Place { kind, house, at });
}

pub fn stock_starport(s: &mut Scene) {
    for _ in 0..s.dice.below(12) {
        s.world
            .stock
            .insert(s.dice.pick(UnitKind::ALL), s.dice.pick(&[-2, -1, 1, 2, 3, 9, 10, 12]));
    }
}

/// Something for a builder to make. A computer gets no palace, which would fire once it stood.
pub fn product(s: &Scene, builder: S, house: House) -> Item {
    match s.dice.pick(S::ALL) {
        _ if builder != S::Yard => s.dice.pick(&UnitKind::ALL[..18]).into(),
        S::Palace if house != s.player() => S::Windtrap.into(),
        kind => kind.into(),
    }
}

pub fn construction(s: &mut Scene) {
    let kind = if s.dice.one_in(30) { s.standing_kind() } else { s.dice.pick(&BUILDERS) };
    let (house, menu_works) = (s.house(), kind != S::Starport);
    s.scatter(
        &[Terrain::Slab, Terrain::Slab, Terrain::Mountain, Terrain::Wall, Terrain::Spice],
        3,
        3,
    );
    let structure = s.structure(kind, house, s.centre);
    s.last_structure().builder = s.dice.maybe(10, || s.house());
    s.last_structure().repairing = s.dice.percent(5);
    s.some_structures(&PREREQUISITES, Some(house), 3);
    s.some_units(1, 3);
    if s.dice.one_in(1000) {
        s.crowd_structures(S::Turret, house);
    }
    s.world.house(house).unit_cap = s.dice.maybe(15, || s.dice.between(0, 2));
    s.world.house(house).ai_active = Some(s.dice.percent(20));
    s.mid_game(&[30]);
    let item = product(s, kind, house);
    let figures = s.figures(item);
    s.credits(
        house,
        &[figures.cost, figures.cost, figures.cost / figures.build_time, figures.cost / 2],
    );
    s.act(Action::Build { structure, item, menu: menu_works && s.dice.percent(25) });
    for _ in 0..=s.dice.below(3) {
        let ticks =
            s.dice.leaning(&[1, figures.build_time, figures.build_time.saturating_mul(3)], 60);
        s.wait_structure_ticks(ticks.min(400), s.dice.maybe(50, || Until::Built(structure)));
        let item = if s.dice.percent(30) { item } else { product(s, kind, house) };
        s.act(match s.dice.below(8) {
            0 if menu_works => Action::Cancel { structure },
            1 | 2 => Action::Build { structure, item, menu: menu_works && s.dice.percent(30) },
            3 => Action::Hold { structure, on: s.dice.percent(30) },
            _ if kind == S::Yard => {
                Action::PlaceReady { structure, at: s.fitted(S::Palace, s.nearby(3)) }
            }
            _ => Action::Deploy { structure },
        });
    }
}

pub fn rebuild(s: &mut Scene) {
    let house = if s.dice.percent(90) { s.rival } else { s.player() };
    s.scatter(&[Terrain::Slab, Terrain::Wall], 2, 4);
    let kind = if s.dice.percent(70) {
        S::Yard
    } else {
        s.dice.pick(&[S::HighTech, S::Starport, s.dice.pick(&BUILDERS)])
    };
    let structure = s.structure(kind, house, s.centre);
    let runs = s.dice.percent(70);
    // Once time runs, a lost palace would be rebuilt, and fire.
    let losable = |s: &Scene| {
        Some(s.dice.pick(S::ALL)).filter(|&kind| !runs || kind != S::Palace).unwrap_or(S::Wall)
    };
    for _ in 0..s.dice.below(4) {
        let kind = Some(losable(s)).filter(|kind| !kind.becomes_ground()).unwrap_or(S::Outpost);
        s.structure(kind, if s.dice.percent(80) { house } else { s.house() }, s.nearby(4));
    }
    s.some_units(2, 4);
    if s.dice.percent(15) {
        s.unit(UnitKind::Carryall, house, s.centre);
    }
    s.stir();
    for _ in 0..s.dice.below(6) {
        let kind = losable(s);
        s.figures(kind);
        let lost = LostStructure::new(kind, s.fitted(S::Palace, s.nearby(8)));
        s.world.house(house).lost.push(lost);
    }
    s.figures(s.dice.pick(&UnitKind::ALL[..16]));
    s.credits(house, &[1, 300, 2000]);
    s.world.house(house).ai_active = Some(s.dice.percent(90));
    for _ in 0..s.dice.below(3) {
        let structure = s.any_structure();
        if s.dice.percent(50) {
            s.act(Action::Damage { target: Target::Structure(structure), damage: 2000 });
        }
        s.act(Action::Destroy { structure });
    }
    s.act(Action::PickNext { structure });
    if runs {
        s.wait_structure_ticks(s.dice.leaning(&[2, 130], 250), None);
    }
}

pub fn tech_tree(s: &mut Scene) {
    let kind = if s.dice.percent(10) { s.standing_kind() } else { s.dice.pick(&BUILDERS) };
    let house = s.house();
    let structure = s.structure(kind, house, s.centre);
    s.last_structure().builder = s.dice.maybe(30, || s.dice.pick(House::ALL));
    s.last_structure().upgrade_level = s.dice.maybe(70, || s.dice.between(0, 3) as u8);
    s.last_structure().upgrade_left = s.dice.maybe(50, || s.dice.pick(&[0, 100]));
    let likelihood = s.dice.pick(&[20, 50, 90]);
    for owned in PREREQUISITES {
        if s.dice.percent(likelihood) {
            s.structure(owned, if s.dice.percent(90) { house } else { s.house() }, s.nearby(6));
        }
    }
    (0..4).for_each(|_| _ = s.figures(s.dice.pick(S::ALL)));
    s.act(Action::Offers { structure });
    if s.dice.percent(30) {
        s.act(Action::Offers { structure: s.any_structure() });
    }
}

pub fn decay(s: &mut Scene) {
    for _ in 0..=s.dice.below(4) {
        s.structure(s.standing_kind(), s.house(), s.nearby(5));
        s.last_structure().decays = s.dice.percent(75);
    }
    if s.dice.percent(30) {
        s.patch(Terrain::Slab, s.centre, s.dice.between(1, 3) as u8, 3);
        let kind = s.standing_kind();
        s.act(Action::Place { kind, house: Some(s.house()), at: s.fitted(kind, s.centre) });
    }
    let period = [21_600, 16_200, 10_800, 8_100, 5_400][s.world.speed() as usize];
    s.mid_game(&[period]);
    for _ in 0..=s.dice.below(2) {
        s.wait(s.dice.between(0, 6), period, &[Phase::Structures], None);
    }
}

pub fn repair(s: &mut Scene) {
    let house = s.house();
    let kind = if s.dice.percent(35) { S::RepairFacility } else { s.standing_kind() };
    let structure = s.structure(kind, house, s.centre);
    let (upgrading, repairing, on_hold) =
        (s.dice.percent(8), s.dice.percent(15), s.dice.percent(15));
    let mended = s.last_structure();
    (mended.upgrading, mended.repairing, mended.on_hold) = (upgrading, repairing, on_hold);
    mended.upgrade_level = Some(0);
    s.world.house(house).ai_active = Some(kind != S::Palace && s.dice.percent(50));
    let figures = s.figures(kind);
    let mut prices = [1, 10, (u32::from(figures.cost) * 2 / u32::from(figures.hitpoints)) as u16];
    if kind == S::RepairFacility && s.dice.percent(85) {
        let vehicle = s.dice.pick(&UnitKind::ALL[7..18]);
        prices[1] = s.figures(vehicle).cost / 128;
        if s.dice.percent(60) {
            let unit = s.unit(vehicle, house, s.nearby(3));
            s.act(Action::Enter { unit, structure });
        } else {
            s.docked(vehicle, house, structure);
            s.last_structure().countdown = s.dice.leaning(&[1, 128, 256, 512], 4000);
            s.last_structure().activity = s.dice.pick(Activity::ALL);
        }
    }
    s.credits(house, &prices);
    for _ in 0..=s.dice.below(3) {
        s.act(match s.dice.below(10) {
            0 => Action::Damage {
                target: Target::Structure(structure),
                damage: s.dice.between(1, 300),
            },
            1 => Action::Deploy { structure },
            2 | 3 => Action::Hold { structure, on: false },
            _ => Action::Repair { structure, on: s.dice.maybe(70, || s.dice.percent(80)) },
        });
        s.wait_structure_ticks(
            s.dice.leaning(&[1, 20], 60),
            s.dice.maybe(30, || Until::Built(structure)),
        );
    }
}

pub fn upgrade(s: &mut Scene) {
    let (kind, house) =
        (s.dice.pick(&BUILDERS), if s.dice.percent(70) { s.player() } else { s.house() });
    let structure = s.structure(kind, house, s.centre);
    let level = s.dice.maybe(50, || s.dice.between(0, 2) as u8);
    s.last_structure().upgrade_level = level;
    s.last_structure().upgrade_left =
        level.and(s.dice.maybe(60, || s.dice.leaning(&[1, 5, 10], 100) as u8));
    s.last_structure().repairing = s.dice.percent(10);
    s.some_structures(&[S::Windtrap, S::Outpost], Some(house), 4);
    let price = s.figures(kind).cost / 40;
    s.credits(house, &[price, price * 20, price * 40]);
    for _ in 0..=s.dice.below(3) {
        s.act(Action::Upgrade { structure, on: s.dice.maybe(70, || s.dice.percent(85)) });
        match s.dice.below(10) {
            0 => s.act(Action::Repair { structure, on: None }),
            1 | 2 => s.act(Action::Cancel { structure }),
            _ => {}
        }
        s.wait_structure_ticks(
            s.dice.leaning(&[1, 20, 21], 30),
            s.dice.maybe(30, || Until::Built(structure)),
        );
    }
}
