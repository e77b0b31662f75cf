//! Random scenarios that can be played: bases on rock, with forces, teams and reinforcements.

use crate::rules::prelude::*;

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
        let ([win, lose], scale, home) = (self.flags, s.world.map_size() as u8, bases[0].1);
        let mut text = format!("[BASIC]\nWinFlags={win}\nLoseFlags={lose}\nMapScale={scale}\n");
        let (cursor, view) = (home.index(), s.shifted(home, -6, -4).index());
        text += &format!("CursorPos={cursor}\nTacticalPos={view}\n[MAP]\nSeed={seed}\n");
        for key in ["Bloom", "Field"] {
            let tiles = (0..d.below(4)).filter_map(|_| map.sand_near(d.pick(&bases).1));
            let tiles = Vec::from_iter(tiles.map(|tile| tile.index().to_string()));
            text.extend((!tiles.is_empty()).then(|| format!("{key}={}\n", tiles.join(","))));
        }
        text.extend(houses.iter().map(|&house| self.house(s, house)));
        // A third house may have nothing on the map, and its reinforcements then no base to aim for.
        let bases = &bases[..if d.percent(30) { 2 } else { bases.len() }];
        text += &section("STRUCTURES", bases.iter().flat_map(|&it| self.structures(&mut map, it)));
        text += &section("UNITS", bases.iter().flat_map(|&it| self.units(&mut map, it)));
        let teams = (0..d.between(0, self.most_units / 3)).map(|n| team(d, n, &houses[1..]));
        text += &section("TEAMS", teams);
        let coming = (0..self.reinforcements).map(|n| self.reinforcement(s, n, &houses));
        text += &section("REINFORCEMENTS", coming);
        let ware = |_| format!("{}={}", ground_unit(d), d.between(1, 6));
        text += &section("CHOAM", (0..d.between(2, 8)).map(ware));
        text.into_bytes().into()
    }

    fn house(&self, s: &Scene, house: House) -> String {
        let (brain, credits, quota) = match house == s.player() {
            true => ("Human", self.credits, self.quota),
            false => ("CPU", s.dice.between(0, 3000), 0),
        };
        let cap = s.dice.pick(&[10, 25, 25, 40]);
        format!("[{house}]\nBrain={brain}\nCredits={credits}\nQuota={quota}\nMaxUnit={cap}\n")
    }

    fn reinforcement(&self, s: &Scene, slot: u16, houses: &[House]) -> String {
        let (d, arrival) = (&s.dice, s.dice.pick(Arrival::ALL));
        // On the smaller maps an edge is out of play. Units stay there, and once they fill it the game hangs.
        let piles_up = arrival < Arrival::Air && s.world.map_size() != MapSize::Large;
        let again = if d.one_in(if piles_up { 60 } else { 3 }) { "+" } else { "" };
        let (house, unit) = (d.pick(houses), ground_unit(d));
        format!("{slot}={house},{unit},{arrival},{}{again}", d.between(0, self.latest_minute))
    }

    fn structures(&self, map: &mut Layout, (house, centre): (House, Tile)) -> Vec<String> {
        let (s, d) = (map.scene, &map.scene.dice);
        let count = usize::from(d.between(1, self.most_structures));
        let kind = |n: usize| match BASE.get(n) {
            Some(&usual) if n == 0 || d.percent(85) => usual,
            _ => d.pick(&[S::Palace, S::Starport, s.standing_kind()]),
        };
        let mut rows = Vec::new();
        for kind in Vec::from_iter((0..count).map(kind)) {
            let Some(at) = map.claim_near(centre, kind.size()) else { continue };
            let (name, health) = (Item::from(kind).ini_name(), d.pick(&[256, 256, 256, 100]));
            rows.push(format!("{house},{name},{health},{}", at.index()));
        }
        for _ in 0..d.below(count.min(5)) {
            let Some(at) = map.claim_near(centre, (1, 1)) else { continue };
            rows.push(format!("GEN{}={house},{}", at.index(), d.pick(&["Wall", "Concrete"])));
        }
        rows
    }

    fn units(&self, map: &mut Layout, (house, centre): (House, Tile)) -> Vec<String> {
        use Order::{Ambush, AreaGuard, Guard, Hunt};
        let (s, d) = (map.scene, &map.scene.dice);
        let row = |_| {
            let kind = if d.one_in(25) { U::Sandworm } else { d.pick(BUILT_UNITS) };
            let at = match kind {
                U::Sandworm => map.sand_near(centre)?,
                _ => map.claim_near(s.near(centre, 5), (1, 1))?,
            };
            let order = d.pick(&[Guard, Guard, AreaGuard, AreaGuard, Ambush, Hunt]).ini_name();
            let (name, health) = (Item::from(kind).ini_name(), d.pick(&[256, 256, 256, 90]));
            Some(format!("{house},{name},{health},{},{},{order}", at.index(), d.byte()))
        };
        (0..d.between(self.fewest_units, self.most_units)).filter_map(row).collect()
    }
}

/// A row that has no key gets an ID.
fn section(name: &str, rows: impl Iterator<Item = String>) -> String {
    let line = |(n, row): (usize, String)| match row.contains('=') {
        true => row + "\n",
        false => format!("ID{n:03}={row}\n"),
    };
    format!("[{name}]\n{}", String::from_iter(rows.enumerate().map(line)))
}

fn ground_unit(d: &Dice) -> &'static str {
    Item::from(d.pick(GROUND_UNITS)).ini_name()
}

fn team(d: &Dice, slot: u16, houses: &[House]) -> String {
    use TeamMovement::{Foot, Tracked, Wheeled};
    let (house, tactic) = (d.pick(houses), d.pick(&[Tactic::Normal, d.pick(Tactic::ALL)]));
    let movement = d.pick(&[Foot, Tracked, Wheeled, d.pick(TeamMovement::ALL)]);
    format!("{slot}={house},{tactic},{movement},{},{},", d.between(1, 3), d.between(2, 6))
}

/// The map that a seed makes, and what has been put on it.
struct Layout<'a> {
    scene: &'a Scene,
    ground: World,
    taken: Taken,
    bases: Vec<Tile>,
}

impl<'a> Layout<'a> {
    fn new(scene: &'a Scene, seed: u32) -> Self {
        let mut ground = World::new(&Setup::default()).expect("the default world is consistent");
        _ = ground.apply(&Action::GenerateTerrain { seed });
        Self { scene, ground, taken: Taken::NONE, bases: Vec::new() }
    }

    fn is_in_play(&self, tile: Tile) -> bool {
        self.scene.world.map_size().contains(tile)
    }

    fn is_rock(&self, tile: Tile) -> bool {
        matches!(self.ground.terrain(tile), Terrain::Rock | Terrain::MostlyRock)
    }

    /// The best of some tiles: with much rock around it, and away from the other bases.
    fn choose_base(&mut self) -> Tile {
        let (d, span) = (&self.scene.dice, self.scene.world.map_size().span());
        let along = || d.between(u16::from(span.start) + 2, u16::from(span.end) - 4) as u8;
        let worth = |&tile: &Tile| {
            let around = (0..49).filter_map(|n| tile.beside(n % 7 - 3, n / 7 - 3));
            let apart = self.bases.iter().map(|other| other.centre().distance(tile.centre()) / 256);
            around.filter(|&it| self.is_rock(it)).count() as u16 + 3 * apart.fold(24, u16::min)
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
    fn claim_near(&mut self, centre: Tile, size: (u8, u8)) -> Option<Tile> {
        let (width, height) = (i16::from(size.0), i16::from(size.1));
        (0..64).find_map(|attempt| {
            let at = self.scene.near(centre, attempt % 32 / 4);
            let suits = |tile| self.is_in_play(tile) && (attempt >= 32 || self.is_rock(tile));
            let fits =
                (0..width * height).all(|n| at.beside(n % width, n / width).is_some_and(suits));
            (fits && self.taken.claim(at, size).is_some()).then_some(at)
        })
    }
}
