//! Random scenarios that can be played: bases on rock, with forces, teams and reinforcements.

use std::fmt::Write;

use dune_engine::ini::IniText;
use dune_engine::scenario::{Arrival, Tactic, TeamMovement};
use dune_engine::{
    Action, House, Item, MapSize, Order, Setup, StructureKind as S, Terrain, Tile, UnitKind as U,
    World,
};

use crate::rules::generate::Scene;

/// In the order in which a base usually grows.
const BASE: [S; 16] = [
    S::Yard,
    S::Windtrap,
    S::Refinery,
    S::LightFactory,
    S::Windtrap,
    S::Outpost,
    S::Barracks,
    S::HeavyFactory,
    S::Turret,
    S::Silo,
    S::Wor,
    S::Windtrap,
    S::RepairFacility,
    S::HighTech,
    S::RocketTurret,
    S::Ix,
];

/// How much of each thing a scenario gets.
pub struct Plan {
    /// `WinFlags` and `LoseFlags`.
    pub flags: [u16; 2],
    pub credits: u16,
    pub quota: u16,
    pub reinforcements: u16,
    pub latest_minute: u16,
    most_structures: u16,
    fewest_units: u16,
    most_units: u16,
}

impl Plan {
    pub fn small(s: &Scene) -> Self {
        Self {
            flags: [3, 1],
            credits: s.dice.between(1, 2000),
            quota: 0,
            reinforcements: 0,
            latest_minute: 0,
            most_structures: 3,
            fewest_units: 1,
            most_units: 3,
        }
    }

    pub fn full(s: &Scene) -> Self {
        let d = &s.dice;
        Self {
            flags: d.pick(&[[3, 1], [3, 1], [3, 3], [6, 4], [7, 5]]),
            credits: d.between(500, 5000),
            quota: d.between(1000, 6000),
            reinforcements: d.pick(&[0, 2, 6, 15]),
            latest_minute: d.pick(&[2, 8]),
            most_structures: d.pick(&[4, 10, 20]),
            fewest_units: 1,
            most_units: d.pick(&[4, 12, 25]),
        }
    }

    /// As many units as the game has room for.
    pub fn busy(s: &Scene) -> Self {
        Self { most_structures: 20, fewest_units: 45, most_units: 45, ..Self::full(s) }
    }

    pub fn write(&self, s: &Scene) -> IniText {
        let (d, seed) = (&s.dice, s.dice.word() % 100_000);
        let mut houses = vec![s.player(), s.rival];
        houses.extend(d.maybe(25, || d.pick(House::ALL)).filter(|house| !houses.contains(house)));
        let mut map = Layout::new(s, seed);
        let bases = Vec::from_iter(houses.iter().map(|&house| (house, map.choose_base())));
        let [win, lose] = self.flags;
        let (home, scale) = (bases[0].1, s.world.map_size() as u8);
        let mut text = format!(
            "[BASIC]\nWinFlags={win}\nLoseFlags={lose}\nMapScale={scale}\nCursorPos={}\nTacticalPos={}\n[MAP]\nSeed={seed}\n",
            home.index(),
            s.shifted(home, -6, -4).index()
        );
        for key in ["Bloom", "Field"] {
            let tiles = Vec::from_iter(
                (0..d.below(4))
                    .filter_map(|_| map.sand_near(d.pick(&bases).1))
                    .map(|tile| tile.index().to_string()),
            );
            text.extend((!tiles.is_empty()).then(|| format!("{key}={}\n", tiles.join(","))));
        }
        for &house in &houses {
            let (brain, credits, quota) = if house == s.player() {
                ("Human", self.credits, self.quota)
            } else {
                ("CPU", d.between(0, 3000), 0)
            };
            let _ = write!(
                text,
                "[{house}]\nBrain={brain}\nCredits={credits}\nQuota={quota}\nMaxUnit={}\n",
                d.pick(&[10, 25, 25, 40])
            );
        }
        // A third house may have nothing on the map, and its reinforcements then no base to aim for.
        let bases = &bases[..if d.percent(30) { 2 } else { bases.len() }];
        let structures =
            Vec::from_iter(bases.iter().flat_map(|&base| self.structures(&mut map, base)));
        let units = Vec::from_iter(bases.iter().flat_map(|&base| self.units(&mut map, base)));
        for (section, rows) in [("STRUCTURES", structures), ("UNITS", units)] {
            let _ = writeln!(text, "[{section}]");
            rows.iter().enumerate().for_each(|(n, row)| {
                _ = if row.starts_with("GEN") {
                    writeln!(text, "{row}")
                } else {
                    writeln!(text, "ID{n:03}={row}")
                }
            });
        }
        let unit = || Item::from(d.pick(&U::ALL[2..18])).ini_name();
        let team = |n| {
            format!(
                "{n}={},{},{},{},{},\n",
                d.pick(&houses[1..]),
                d.pick(&[Tactic::Normal, d.pick(Tactic::ALL)]),
                d.pick(&[
                    TeamMovement::Foot,
                    TeamMovement::Tracked,
                    TeamMovement::Wheeled,
                    d.pick(TeamMovement::ALL)
                ]),
                d.between(1, 3),
                d.between(2, 6)
            )
        };
        let coming = |n| {
            let arrival = d.pick(Arrival::ALL);
            // On the smaller maps an edge is out of play. Units stay there, and once they fill it the game hangs.
            let piles_up = arrival < Arrival::Air && s.world.map_size() != MapSize::Large;
            let again = if d.one_in(if piles_up { 60 } else { 3 }) { "+" } else { "" };
            format!(
                "{n}={},{},{arrival},{}{again}\n",
                d.pick(&houses),
                unit(),
                d.between(0, self.latest_minute)
            )
        };
        text += &format!(
            "[TEAMS]\n{}",
            String::from_iter((0..d.between(0, self.most_units / 3)).map(team))
        );
        text += &format!(
            "[REINFORCEMENTS]\n{}",
            String::from_iter((0..self.reinforcements).map(coming))
        );
        text += &format!(
            "[CHOAM]\n{}",
            String::from_iter((0..d.between(2, 8)).map(|_| format!(
                "{}={}\n",
                unit(),
                d.between(1, 6)
            )))
        );
        text.into_bytes().into()
    }

    fn structures(&self, map: &mut Layout, (house, centre): (House, Tile)) -> Vec<String> {
        let (d, count) =
            (&map.scene.dice, usize::from(map.scene.dice.between(1, self.most_structures)));
        let kind = |n: usize| {
            BASE.get(n)
                .copied()
                .filter(|_| n == 0 || d.percent(85))
                .unwrap_or_else(|| d.pick(&[S::Palace, S::Starport, map.scene.standing_kind()]))
        };
        let mut rows = Vec::new();
        for kind in Vec::from_iter((0..count).map(kind)) {
            let name = Item::from(kind).ini_name();
            rows.extend(map.claim_near(centre, kind.size()).map(|at| {
                format!("{house},{name},{},{}", d.pick(&[256, 256, 256, 100]), at.index())
            }));
        }
        for _ in 0..d.below(count.min(5)) {
            rows.extend(
                map.claim_near(centre, (1, 1)).map(|at| {
                    format!("GEN{}={house},{}", at.index(), d.pick(&["Wall", "Concrete"]))
                }),
            );
        }
        rows
    }

    fn units(&self, map: &mut Layout, (house, centre): (House, Tile)) -> Vec<String> {
        let (s, d) = (map.scene, &map.scene.dice);
        let mut row = |_| {
            let kind = if d.one_in(25) { U::Sandworm } else { d.pick(&U::ALL[..18]) };
            let at = if kind == U::Sandworm {
                map.sand_near(centre)?
            } else {
                map.claim_near(s.near(centre, 5), (1, 1))?
            };
            let order = d.pick(&[
                Order::Guard,
                Order::Guard,
                Order::AreaGuard,
                Order::AreaGuard,
                Order::Ambush,
                Order::Hunt,
            ]);
            Some(format!(
                "{house},{},{},{},{},{}",
                Item::from(kind).ini_name(),
                d.pick(&[256, 256, 256, 90]),
                at.index(),
                d.byte(),
                order.ini_name()
            ))
        };
        (0..d.between(self.fewest_units, self.most_units)).filter_map(&mut row).collect()
    }
}

/// The map that a seed makes, and what has been put on it.
struct Layout<'a> {
    scene: &'a Scene,
    ground: World,
    taken: Vec<bool>,
    bases: Vec<Tile>,
}

impl<'a> Layout<'a> {
    fn new(scene: &'a Scene, seed: u32) -> Self {
        let mut ground = World::new(&Setup::default()).expect("the default world is consistent");
        _ = ground.apply(&Action::GenerateTerrain { seed });
        Self { scene, ground, taken: Tile::all().map(|_| false).collect(), bases: Vec::new() }
    }

    fn is_in_play(&self, tile: Tile) -> bool {
        let span = self.scene.world.map_size().span();
        span.contains(&tile.x()) && span.contains(&tile.y())
    }

    fn is_rock(&self, tile: Tile) -> bool {
        matches!(self.ground.terrain(tile), Terrain::Rock | Terrain::MostlyRock)
    }

    /// The best of some tiles: with much rock around it, and away from the other bases.
    fn choose_base(&mut self) -> Tile {
        let (d, span) = (&self.scene.dice, self.scene.world.map_size().span());
        let along = || d.between(u16::from(span.start) + 2, u16::from(span.end) - 4) as u8;
        let worth = |&tile: &Tile| {
            let rock = (0..49)
                .filter_map(|n| tile.beside(n % 7 - 3, n / 7 - 3))
                .filter(|&it| self.is_rock(it))
                .count() as u16;
            rock + 3 * self
                .bases
                .iter()
                .map(|other| other.centre().distance(tile.centre()) / 256)
                .fold(24, u16::min)
        };
        let best =
            (0..12).map(|_| Tile::new(along(), along())).max_by_key(worth).unwrap_or_default();
        self.bases.push(best);
        best
    }

    fn sand_near(&self, centre: Tile) -> Option<Tile> {
        (0..20)
            .map(|_| self.scene.near(centre, 10))
            .find(|&tile| self.is_in_play(tile) && self.ground.terrain(tile) == Terrain::Sand)
    }

    /// A free rectangle, on rock if some is near. A scenario may put a structure on any ground.
    fn claim_near(&mut self, centre: Tile, (width, height): (u8, u8)) -> Option<Tile> {
        let tiles = |at: Tile| {
            (0..i16::from(width * height))
                .map(move |n| at.beside(n % i16::from(width), n / i16::from(width)))
        };
        let suits = |tile: Tile, needs_rock: bool| {
            self.is_in_play(tile)
                && !self.taken[usize::from(tile.index())]
                && (!needs_rock || self.is_rock(tile))
        };
        let attempt = |n: u16| {
            Some(self.scene.near(centre, n % 32 / 4))
                .filter(|&at| tiles(at).all(|tile| tile.is_some_and(|tile| suits(tile, n < 32))))
        };
        let at = (0..64).find_map(attempt)?;
        tiles(at).flatten().for_each(|tile| self.taken[usize::from(tile.index())] = true);
        Some(at)
    }
}
