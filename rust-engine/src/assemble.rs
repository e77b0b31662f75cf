//! Turns a [`Setup`] into a [`World`], much as the game loads a scenario: everything is created by
//! the ordinary rules with their checks relaxed, and then given its stated condition.

use crate::clock::Phase;
use crate::geometry::Heading;
use crate::random::{ByteGenerator, RangeGenerator};
use crate::state::{Lost, Square, StructureId, UnitId};
use crate::{
    Credits, House, Item, Position, Setup, SetupError, Sprites, StructureKind, StructureSetup,
    Target, Terrain, UnitSetup, World,
};

type Checked<T = ()> = Result<T, SetupError>;

/// Returns an error about a field unless the condition holds.
macro_rules! require {
    ($condition:expr, $path:literal, $($reason:tt)+) => {
        if !$condition {
            return Err(SetupError { path: format!($path), reason: format!($($reason)+) });
        }
    };
}

impl World {
    /// The world that a setup describes, or the field that makes it inconsistent.
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let mission = setup.mission();
        require!((1..=9).contains(&mission), "mission", "{mission} is not a mission from 1 to 9");
        require!(setup.ground() != Terrain::Structure, "ground", "list it under `structures`");
        let mut world = Self::blank(setup);
        if let Some(elapsed) = setup.elapsed {
            world.run_phases(Phase::ALL);
            world.clock = elapsed.into();
        }
        world.override_figures(setup)?;
        world.lay_tiles(setup)?;
        for &house in House::ALL {
            let state = &mut world.houses[house];
            (state.present, state.human) = (true, house == setup.player());
            state.unit_cap = Setup::UNIT_CAP;
        }
        (world.lenient, world.briefing) = (true, true);
        for (n, structure) in setup.structures.iter().enumerate() {
            world.add_structure(n, structure)?;
        }
        for (n, unit) in setup.units.iter().enumerate() {
            world.add_unit(n, unit)?;
        }
        for (n, unit) in setup.units.iter().enumerate() {
            world.brief_unit(setup, n, unit)?;
        }
        for &house in House::ALL {
            world.count_structures(house);
            world.balance_power(house);
        }
        (world.lenient, world.briefing) = (false, false);
        world.brief_houses(setup)?;
        world.allowance = Credits(setup.allowance);
        world.tally.score = setup.scores.score;
        world.tally.harvested = [setup.scores.harvested_allied, setup.scores.harvested_enemy];
        for (&kind, &stock) in &setup.stock {
            world.catalogue[Item::Unit(kind)].stock = stock.into();
        }
        world.bytes = ByteGenerator::new(setup.seed);
        world.ranges = RangeGenerator::new(setup.range_seed);
        Ok(world)
    }

    fn override_figures(&mut self, setup: &Setup) -> Checked {
        for (&item, overrides) in &setup.figures {
            let combat = [overrides.range, overrides.damage, overrides.fire_delay, overrides.speed];
            require!(
                matches!(item, Item::Unit(_)) || combat == [None; 4],
                "figures.{item}",
                "only units have a range, damage, fire delay or speed"
            );
            self.set_figures(item, setup.figures_of(item));
        }
        Ok(())
    }

    fn lay_tiles(&mut self, setup: &Setup) -> Checked {
        let most = Setup::MOST_TILES;
        require!(setup.tiles.len() <= most, "tiles", "at most {most} entries may be listed");
        for (n, patch) in setup.tiles.iter().enumerate() {
            let [width, height] = patch.size.unwrap_or([1, 1]).map(i16::from);
            let fits = width.min(height) > 0 && patch.at.beside(width - 1, height - 1).is_some();
            require!(fits, "tiles.{n}.size", "the rectangle is empty or runs past the grid");
            require!(
                patch.ground != Terrain::Structure,
                "tiles.{n}.ground",
                "list it under `structures`"
            );
            require!(
                patch.sprite < Some(512),
                "tiles.{n}.sprite",
                "pictures are numbered below 512"
            );
            let fog = patch.fog.unwrap_or(setup.fog);
            let owner = patch.owner.unwrap_or(self.player);
            let mut square = Square::new(Sprites::of(patch.ground, fog), fog, owner);
            square.ground = patch.sprite.unwrap_or(square.ground);
            patch.tiles().for_each(|tile| self.map[tile] = square);
        }
        Ok(())
    }

    fn add_structure(&mut self, n: usize, wanted: &StructureSetup) -> Checked {
        let StructureSetup { kind, at, .. } = *wanted;
        let most = StructureId::RESERVED;
        require!(n < most.into(), "structures.{n}", "the game has room for {most} structures");
        require!(!kind.becomes_ground(), "structures.{n}.kind", "list a {kind} under `tiles`");
        let (width, height) = kind.size();
        let fits = at.beside(i16::from(width) - 1, i16::from(height) - 1).is_some();
        require!(fits, "structures.{n}.at", "a {kind} at {at} runs past the grid");
        for &step in kind.info().layout.footprint() {
            let other = self.map[at.wrapping_step(step)].structure().map_or(n, |id| id.0.into());
            require!(other == n, "structures.{n}.at", "it overlaps structure {other}");
        }
        let level = wanted.upgrade_level;
        require!(level <= Some(3), "structures.{n}.upgrade_level", "levels run from 0 to 3");

        let owner = wanted.house.unwrap_or(self.player);
        self.found_structure(kind, owner, at);
        let full = self.figures(kind).hitpoints;
        let structure = &mut self.structures[StructureId(n as u8)];
        structure.hitpoints = wanted.hitpoints.unwrap_or(full);
        structure.builder = wanted.builder.unwrap_or(owner);
        structure.activity = wanted.activity;
        structure.upgrade_level = level.unwrap_or(structure.upgrade_level);
        structure.upgrade_left = wanted.upgrade_left.unwrap_or(structure.upgrade_left);
        structure.countdown = wanted.countdown;
        structure.flags.decays = wanted.decays;
        structure.flags.repairing = wanted.repairing;
        structure.flags.upgrading = wanted.upgrading;
        structure.flags.on_hold = wanted.on_hold;
        Ok(())
    }

    fn add_unit(&mut self, n: usize, wanted: &UnitSetup) -> Checked {
        let kind = wanted.kind;
        let placed = wanted.at.is_some() != wanted.inside.is_some();
        require!(placed, "units.{n}", "give one of `at` and `inside`");
        let position = wanted.at.map(|at| at.centre().shifted(wanted.offset[0], wanted.offset[1]));
        if let Some(position) = position {
            require!(position.on_grid(), "units.{n}.offset", "it moves the unit off the grid");
            let (tile, square) = (position.tile(), self.map[position.tile()]);
            let terrain = square.terrain();
            require!(kind.flies() || !square.occupied(), "units.{n}.at", "{tile} is occupied");
            require!(
                kind.can_stand_on(terrain),
                "units.{n}.at",
                "a {kind} can't stand on {terrain}"
            );
        }
        let owner = wanted.house.unwrap_or(self.player);
        let position = position.unwrap_or(Position::NOWHERE);
        let Some(id) = self.create_unit(kind, owner, position, Heading(wanted.facing)) else {
            let reason = format!("the game has no slot for another {kind}");
            return Err(SetupError { path: format!("units.{n}"), reason });
        };
        self.listed_units.push(id);
        if let Some(number) = wanted.inside {
            let holder = self.find_structure(number);
            let holder =
                holder.filter(|&holder| self.structures[holder].kind != StructureKind::Yard);
            require!(
                holder.is_some(),
                "units.{n}.inside",
                "structure {number} is a yard, or not listed"
            );
            holder.into_iter().for_each(|holder| self.queue_inside(id, holder));
        }
        Ok(())
    }

    fn brief_unit(&mut self, setup: &Setup, n: usize, wanted: &UnitSetup) -> Checked {
        let references = [
            ("target", wanted.target),
            ("move_target", wanted.move_target),
            ("booking", wanted.booking),
        ];
        for (field, target) in references {
            let listed = match target {
                Some(Target::Unit(other)) => {
                    setup.units.get(usize::from(other)).is_some_and(|u| u.at.is_some())
                }
                Some(Target::Structure(other)) => usize::from(other) < setup.structures.len(),
                _ => true,
            };
            require!(listed, "units.{n}.{field}", "it names nothing that is listed and on the map");
        }
        let free = wanted.booking.is_none() || wanted.at.is_some();
        require!(free, "units.{n}.booking", "a unit inside a structure has no booking");

        let id: UnitId = self.listed_units[n];
        let [target, move_target, booking] = references.map(|(_, target)| self.resolve(target?));
        let unit = &mut self.units[id];
        unit.hitpoints = wanted.hitpoints.unwrap_or(unit.hitpoints);
        unit.load = wanted.load;
        unit.order = wanted.order.unwrap_or(unit.order);
        (unit.target, unit.move_target) = (target, move_target);
        unit.destination = wanted.destination.map_or(Position::NONE, |tile| tile.centre());
        unit.reload = wanted.reload;
        unit.deviation = wanted.deviation;
        if wanted.deviation != 0 {
            unit.deviated_to = wanted.deviated_to.unwrap_or(House::Ordos);
        }
        unit.flags.second_shot_due = wanted.second_shot_due;
        unit.flags.from_scenario = wanted.from_scenario;
        unit.flags.loaded = wanted.load != 0;
        if let Some(other) = booking {
            self.book(id, other);
        }
        Ok(())
    }

    fn brief_houses(&mut self, setup: &Setup) -> Checked {
        for (n, wanted) in setup.houses.iter().enumerate() {
            let name = wanted.name;
            let first = setup.houses[..n].iter().all(|earlier| earlier.name != name);
            require!(first, "houses.{n}.name", "{name} is listed twice");
            require!(wanted.lost.len() <= 5, "houses.{n}.lost", "a rebuild list has five slots");
            let house = &mut self.houses[name];
            house.credits = Credits(wanted.credits);
            house.unit_cap = wanted.unit_cap.unwrap_or(house.unit_cap);
            house.ai_active = wanted.ai_active.unwrap_or(house.ai_active);
            house.radar = wanted.radar;
            house.was_attacked = wanted.was_attacked;
            [house.unit_alarm, house.worm_alarm, house.base_alarm] = [wanted.alarms; 3];
            house.harvesters_due = wanted.harvesters_due;
            for (slot, lost) in house.lost.iter_mut().zip(&wanted.lost) {
                *slot = Lost { kind: lost.kind, at: lost.at };
            }
        }
        Ok(())
    }
}
