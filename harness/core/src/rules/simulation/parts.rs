//! What the generators of several rules need of a game in progress.

use dune_engine::clock::Phase;
use dune_engine::scenario::{Tactic, TeamMovement};
use dune_engine::{
    Action, Activity, FieldValue, House, Native, PictureGroup, StructureKind as S, Target,
    TeamSetup, Terrain, Tile, UnitKind as U,
};

use crate::cases::Step;
use crate::rules::generate::Scene;

/// All that walk or drive.
pub const GROUND_UNITS: &[U] = U::ALL.split_at(18).0.split_at(2).1;

/// Whether the step is that of a call of a native, with a result that passes a test.
pub fn answers(action: &Action, step: &Step, wanted: Native, test: fn(i32) -> bool) -> bool {
    matches!(action, Action::Call { native, .. } if *native == wanted)
        && step.reply.is_some_and(test)
}

pub fn is_unit(result: i32) -> bool {
    result >> 14 == 1
}

pub fn is_structure(result: i32) -> bool {
    result >> 14 == 2
}

impl Scene {
    pub(super) fn play(&mut self, ticks: u16, phases: &[Phase]) {
        let frame = self.dice.maybe(40, || self.dice.between(1, 6));
        self.act(Action::Play {
            ticks: ticks.into(),
            frame,
            phases: phases.to_vec(),
            until: None,
            paused: false,
        });
    }

    /// Mostly sand or rock, with patches of anything. Now and then the pictures are numbered otherwise.
    pub(super) fn landscape(&mut self, patches: usize, reach: u16) {
        let d = &self.dice;
        self.world.ground = d.maybe(70, || {
            d.pick(&[Terrain::Sand, Terrain::Sand, Terrain::Dune, Terrain::Spice, Terrain::Slab])
        });
        if d.percent(8) {
            let any = || Vec::from_iter((0..d.between(1, 40)).map(|_| d.between(300, 511)));
            self.world.pictures.extend([
                (PictureGroup::RockCraters, vec![d.between(0, 140)]),
                (PictureGroup::SandCraters, vec![d.between(0, 30), d.between(0, 30)]),
                (d.pick(&PictureGroup::ALL[2..5]), vec![d.between(0, 140)]),
                (d.pick(&PictureGroup::ALL[10..]), any()),
                (PictureGroup::Landscape, vec![d.pick(&[127, 215, 400])]),
                (PictureGroup::Fog, vec![d.between(100, 111)]),
            ]);
        }
        self.scatter(&[], patches, reach);
        self.scatter(&[Terrain::Spice, Terrain::ThickSpice, Terrain::Bloom], patches / 2, reach);
    }

    /// A structure with a dock or a factory, often with a unit inside. Returns its number.
    pub(super) fn depot(&mut self, kind: S, house: House) -> u8 {
        let structure = self.structure(kind, house, self.nearby(5));
        let holds = self.dice.percent(45);
        self.last_structure().activity = match self.dice.below(10) {
            0 => self.dice.pick(Activity::ALL),
            1..4 if !holds => Activity::Busy,
            _ if holds => Activity::Ready,
            _ => Activity::Idle,
        };
        let is_ready = self.last_structure().activity == Activity::Ready;
        for _ in 0..if holds || is_ready { self.dice.pick(&[1, 1, 2]) } else { 0 } {
            let kind = if kind == S::Refinery || self.dice.percent(20) {
                U::Harvester
            } else {
                self.dice.pick(&U::ALL[..18])
            };
            self.docked(kind, house, structure);
            self.remember_field();
        }
        structure
    }

    /// The last unit may have stood somewhere before it was taken off the map.
    fn remember_field(&mut self) {
        if self.dice.percent(50) {
            let at = self.nearby(8).centre();
            self.last_unit().fields.extend(
                [("last_x", at.x), ("last_y", at.y)]
                    .map(|(name, along)| (name.to_owned(), FieldValue::Number(along.into()))),
            );
        }
    }

    /// A carryall or a frigate with some cargo. Returns its number.
    pub(super) fn carrier(&mut self, house: House, at: Tile, cargo: usize) -> u8 {
        let carrier = self.unit(
            self.dice.pick(&[U::Carryall, U::Carryall, U::Carryall, U::Frigate]),
            house,
            at,
        );
        for _ in 0..cargo {
            self.docked(self.dice.pick(&[U::Harvester, self.dice.pick(GROUND_UNITS)]), house, 0);
            (self.last_unit().inside, self.last_unit().aboard) = (None, Some(carrier));
            self.remember_field();
        }
        carrier
    }

    /// Teams of the rival's, with units to recruit and some members. Call it after `vary_state`.
    pub(super) fn teams(&mut self, count: usize) {
        const SORTS: [(TeamMovement, &[U]); 4] = [
            (TeamMovement::Foot, &[U::Soldier, U::Troopers, U::Infantry, U::Saboteur]),
            (TeamMovement::Tracked, &[U::Tank, U::Launcher, U::Deviator]),
            (TeamMovement::Wheeled, &[U::Trike, U::Quad]),
            (TeamMovement::Winged, &[U::Ornithopter]),
        ];
        let usual = self.dice.pick(&SORTS);
        for number in 0..count {
            let (movement, kinds) =
                if self.dice.percent(70) { usual } else { self.dice.pick(&SORTS) };
            let (d, house) =
                (&self.dice, if self.dice.percent(88) { self.rival } else { self.house() });
            let mut team = TeamSetup::new(house);
            (team.tactic, team.movement) = (d.pick(Tactic::ALL), movement);
            (team.fewest, team.most, team.target) =
                (d.between(0, 3), d.between(0, 6), d.maybe(50, || self.target()));
            if d.percent(50) {
                let at = self.nearby(5).centre();
                let given = [("x", at.x), ("y", at.y), ("target_tile", d.between(0, 1))];
                team.fields.extend(
                    given.map(|(name, value)| (name.to_owned(), FieldValue::Number(value.into()))),
                );
            }
            self.world.house(house).ai_active = self.dice.maybe(85, || true);
            self.world.teams.push(team);
            for _ in 0..if number < 3 { self.dice.between(0, 4) } else { 0 } {
                self.unit(self.dice.pick(kinds), house, self.nearby(self.dice.pick(&[3, 6, 14])));
                let (d, goal) = (&self.dice, self.dice.maybe(30, || Target::Tile(self.nearby(9))));
                let (team, from_scenario) = (d.maybe(60, || number as u8), d.percent(85));
                let unit = self.last_unit();
                (unit.team, unit.from_scenario, unit.move_target) = (team, from_scenario, goal);
            }
        }
    }

    /// Two sides with a little of everything.
    pub(super) fn skirmish(&mut self) {
        self.landscape(5, 4);
        for _ in 0..self.dice.below(4) {
            self.depot(
                self.dice.pick(&[
                    S::Refinery,
                    S::Refinery,
                    S::RepairFacility,
                    S::Starport,
                    S::HeavyFactory,
                ]),
                self.house(),
            );
        }
        self.some_structures(&[S::Turret, S::RocketTurret, self.standing_kind()], None, 2);
        self.some_units(5, 3);
        for _ in 0..self.dice.below(3) {
            self.carrier(self.house(), self.nearby(4), self.dice.pick(&[0, 0, 1, 2]));
        }
        self.vary_state();
    }

    /// The number of a unit that is on the map, or else 0.
    pub(super) fn unit_on_map(&self) -> u8 {
        let units = &self.world.units;
        let start = self.dice.below(units.len());
        (start..units.len()).chain(0..start).find(|&n| units[n].at.is_some()).unwrap_or(0) as u8
    }
}
