//! Small domains, tried completely.

use dune_engine::{
    Action, Blast, House, MapSize, Mode, StructureKind as S, Target, Terrain, Tile, UnitKind,
};

use crate::case::Case;
use crate::generate::base::{BUILDERS, PREREQUISITES};

pub struct Sweep {
    pub name: &'static str,
    /// How many values each varied input has.
    sizes: &'static [u64],
    build: fn(&mut Case, &[usize]),
}

impl Sweep {
    pub fn count(&self) -> u64 {
        self.sizes.iter().product()
    }

    pub fn case(&self, mut index: u64) -> Case {
        let mut digit = |size: &u64| {
            let value = index % size;
            index /= size;
            value as usize
        };
        let mut case = Case::default();
        (self.build)(&mut case, &self.sizes.iter().map(&mut digit).collect::<Vec<_>>());
        case
    }
}

const MIDDLE: Tile = Tile::new(30, 30);

pub const REFINING: Sweep = Sweep {
    name: "every hit point, load and owner",
    sizes: &[451, 101],
    build: |case, at| {
        case.world.seed = (at[0] * 101 + at[1]) as u32 * 331;
        for (structure, &house) in (0..).zip(House::ALL) {
            let site = Tile::new(10 + 3 * structure, 30);
            case.world.add_structure(S::Refinery, house, site).hitpoints = Some(at[0] as u16);
            case.world.add_docked(UnitKind::Harvester, house, structure).load = at[1] as u8;
            case.actions.push(Action::Refine { structure });
        }
    },
};

/// The blast takes every place within one tile, and a tank stands on each tile that it can reach.
pub const BLAST_OFFSETS: Sweep = Sweep {
    name: "every offset within reach of a blast",
    sizes: &[256, 2],
    build: |case, at| {
        case.world.figures.entry(UnitKind::Tank.into()).or_default().hitpoints = Some(u16::MAX);
        for n in 0..25 {
            case.world.add_unit(UnitKind::Tank, House::Ordos, Tile::new(28 + n % 5, 28 + n / 5));
        }
        let kind = [Blast::MediumImpact, Blast::DeathHand][at[1]];
        let blast = |dx| Action::Explode {
            kind,
            at: MIDDLE,
            offset: [dx, at[0] as i16 - 128],
            damage: 255,
            by: None,
        };
        case.actions.extend((-128..128).map(blast));
    },
};

pub const SITES: Sweep = Sweep {
    name: "every type on every tile of every map size",
    sizes: &[64, 19, 3],
    build: |case, at| {
        let kind = S::ALL[at[1]];
        case.world.map_size = Some(MapSize::ALL[at[2]]);
        case.world.ground = Some(Terrain::Slab);
        for x in (0..64).step_by(3) {
            case.world.add_tile(Terrain::Rock, Tile::new(x, at[0] as u8)).size =
                Some([2.min(64 - x), 2.min(64 - at[0] as u8)]);
        }
        case.actions
            .extend((0..64).map(|x| Action::CheckSite { kind, at: Tile::new(x, at[0] as u8) }));
    },
};

pub const WALL_SHAPES: Sweep = Sweep {
    name: "every neighbourhood of a wall",
    sizes: &[3, 3, 3, 3],
    build: |case, at| {
        case.world.add_tile(Terrain::Slab, Tile::new(29, 29));
        for (&side, (x, y)) in at.iter().zip([(30, 29), (31, 30), (30, 31), (29, 30)]) {
            case.world.add_tile(
                [Terrain::Rock, Terrain::Wall, Terrain::DestroyedWall][side],
                Tile::new(x, y),
            );
        }
        case.actions.push(Action::Place { kind: S::Wall, house: None, at: MIDDLE });
    },
};

pub const RANDOM_SEEDS: Sweep = Sweep {
    name: "every seed of the range generator",
    sizes: &[65_536],
    build: |case, at| {
        (case.world.range_seed, case.world.seed) = (at[0] as u16, at[0] as u32 * 257);
        case.actions = vec![Action::DrawRange { min: 0, max: 26 }, Action::DrawByte {}];
    },
};

pub const HEADINGS: Sweep = Sweep {
    name: "a shell's start toward every tile",
    sizes: &[64, 64],
    build: |case, at| {
        let target = Target::Tile(Tile::new(at[0] as u8, at[1] as u8));
        let shell =
            |from| Action::Launch { kind: UnitKind::Shell, house: None, from, damage: 25, target };
        case.actions.extend([MIDDLE, Tile::new(1, 2), Tile::new(62, 60)].map(shell));
    },
};

/// Adds and asks a builder at each upgrade level, with and without an upgrade to come.
fn ask_each_level(case: &mut Case, kind: S, owner: House, builder: House) {
    for n in 0..8 {
        let structure = case.world.structures.len() as u8;
        let site = Tile::new(2 + 3 * (structure % 16), 20 + 3 * (structure / 16));
        let added = case.world.add_structure(kind, owner, site);
        (added.upgrade_level, added.upgrade_left, added.builder) =
            (Some(n / 2), Some(n % 2 * 100), Some(builder));
        case.actions.push(Action::Offers { structure });
    }
}

fn set_owner(case: &mut Case, owner: House, is_player: bool, owned: usize) {
    case.world.player = Some(House::ALL[(owner as usize + usize::from(!is_player)) % 6]);
    for (n, kind) in (0..).zip(PREREQUISITES).filter(|(n, _)| owned >> n & 1 == 1) {
        case.world.add_structure(kind, owner, Tile::new(2 + 3 * n, 10));
    }
}

pub const YARD_OFFERS: Sweep = Sweep {
    name: "a yard of every house, side, mission, upgrade and set of prerequisites",
    sizes: &[128, 9, 6, 2],
    build: |case, at| {
        let owner = House::ALL[at[2]];
        case.world.mission = Some(at[1] as u8 + 1);
        set_owner(case, owner, at[3] == 1, at[0]);
        ask_each_level(case, S::Yard, owner, owner);
    },
};

/// A factory reads neither the mission nor the mode, so they only go round with the rest.
pub const FACTORY_OFFERS: Sweep = Sweep {
    name: "every factory of every builder, upgrade and set of prerequisites",
    sizes: &[128, 5, 6],
    build: |case, at| {
        let turn = at.iter().sum::<usize>();
        let owner = House::ALL[turn % 6];
        (case.world.mission, case.world.mode) =
            (Some((turn % 9) as u8 + 1), Some(Mode::ALL[turn % 2]));
        set_owner(case, owner, turn % 5 < 3, at[0]);
        ask_each_level(case, BUILDERS[1 + at[1]], owner, House::ALL[at[2]]);
    },
};
