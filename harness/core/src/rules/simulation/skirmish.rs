//! A game in progress, for scripts to run in.

use crate::rules::prelude::*;

impl Scene {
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
            let (d, house) = (&self.dice, self.usually(88, self.rival));
            let mut team = TeamSetup::new(house);
            (team.tactic, team.movement) = (d.pick(Tactic::ALL), movement);
            (team.fewest, team.most, team.target) =
                (d.between(0, 3), d.between(0, 6), d.maybe(50, || self.target()));
            if d.percent(50) {
                let at = self.nearby(5).centre();
                let given = [("x", at.x), ("y", at.y), ("target_tile", d.between(0, 1))];
                team.fields.extend(numbers(given));
            }
            self.world.house(house).ai_active = self.dice.maybe(85, || true);
            self.world.teams.push(team);
            for _ in 0..if number < 3 { self.dice.between(0, 4) } else { 0 } {
                self.unit(self.dice.pick(kinds), house, self.nearby(self.dice.pick(&[3, 6, 14])));
                self.last_unit().move_target = self.dice.maybe(30, || Target::Tile(self.nearby(9)));
                self.last_unit().team = self.dice.maybe(60, || number as u8);
                self.last_unit().from_scenario = self.dice.percent(85);
            }
        }
    }

    /// Two sides with a little of everything.
    pub(super) fn skirmish(&mut self) {
        self.landscape(5, 4);
        let depots = [S::Refinery, S::Refinery, S::RepairFacility, S::Starport, S::HeavyFactory];
        for _ in 0..self.dice.below(4) {
            self.depot(self.dice.pick(&depots), self.house());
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

    /// Plays under these programs, with the scene on the screen.
    pub(super) fn watch(&mut self, programs: [&str; 3], ticks: u16) {
        self.programs(programs);
        self.world.camera = self.shifted(self.centre, -7, -5);
        self.play(ticks, &[]);
    }
}
