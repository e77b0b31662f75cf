//! Turns a [`Setup`] into a [`World`], much as the game loads a scenario: everything is created by
//! the ordinary rules with their checks relaxed, and then given its stated condition.

use std::sync::Arc;

use super::fields::out_of_range;
use super::{Setup, SetupError, StructureSetup, TeamSetup, UnitSetup};
use crate::action::Target;
use crate::basics::{
    Activity, ByteGenerator, Heading, House, Item, Position, RangeGenerator, StructureKind,
    Terrain, UnitKind,
};
use crate::schema::{Part, state};
use crate::state::{
    Credits, Deeds, HouseState, Interface, Listing, Map, Marks, Numbering, Pictures, Pool, Program,
    Reported, Screen, Sound, Square, Structure, StructureId, Tally, Team, TeamId, Timers, Tracked,
    Unit, UnitId, World, built_in_figures, variable,
};
use crate::time::clock::{Phase, Span};

type Checked<T = ()> = Result<T, SetupError>;

/// Returns an error about a field unless the condition holds.
macro_rules! require {
    ($condition:expr, $path:literal, $($reason:tt)+) => {
        if !$condition {
            return Err(SetupError { path: format!($path), reason: format!($($reason)+) });
        }
    };
}

fn screen_of(setup: &Setup) -> Screen {
    let art = setup.screen_files().map(|it| it.art.clone()).unwrap_or_default();
    let sound = Sound { has_voices: !setup.no_voices, has_music: setup.midi, ..Sound::default() };
    let (music, sounds, auto_scroll) = (!setup.music_off, !setup.sounds_off, setup.auto_scroll);
    Screen { music, sounds, auto_scroll, ..Screen::new(art, sound) }
}

impl World {
    /// The world that a setup describes, or the field that makes it inconsistent.
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let mission = setup.mission();
        require!((1..=9).contains(&mission), "mission", "{mission} is not a mission from 1 to 9");
        require!(setup.ground() != Terrain::Structure, "ground", "list it under `structures`");
        require!(setup.main_loop || !setup.real_time, "real_time", "it needs `main_loop`");
        require!(setup.real_time || !setup.screen, "screen", "it needs `real_time`");
        for (group, list) in &setup.pictures {
            let (most, count) = (Pictures::GROUP_SIZE, Pictures::COUNT);
            let fits = list.len() <= most && list.iter().all(|&picture| picture < count);
            require!(
                fits,
                "pictures.{group}",
                "a group has at most {most} pictures, numbered below {count}"
            );
        }
        let mut world = Self::blank(setup, setup.programs()?, setup.picture_numbers());
        if let Some(elapsed) = setup.elapsed {
            world.advance(Span::new(1, Phase::bits(&[], Phase::OBJECTS)));
            world.clock = elapsed.into();
        }
        world.override_figures(setup)?;
        world.lay_tiles(setup)?;
        for &house in House::ALL {
            let state = &mut world.houses[house];
            (state.present, state.human) = (true, house == setup.player());
            state.unit_cap = Setup::UNIT_CAP;
        }
        (world.lenient, world.loading_scenario) = (true, true);
        for (n, structure) in setup.structures.iter().enumerate() {
            world.add_structure(n, structure)?;
        }
        for (n, unit) in setup.units.iter().enumerate() {
            world.add_unit(setup, n, unit)?;
        }
        for (n, team) in setup.teams.iter().enumerate() {
            world.add_team(setup, n, team)?;
        }
        for (n, unit) in setup.units.iter().enumerate() {
            world.set_unit_state(setup, n, unit)?;
        }
        for &house in House::ALL {
            world.count_structures(house);
            world.balance_power(house);
        }
        (world.lenient, world.loading_scenario) = (false, false);
        world.set_house_states(setup)?;
        write_fields(&mut world, Part::Game, state::game::write, setup.given_fields())?;
        for (&kind, &stock) in &setup.stock {
            world.catalogue[Item::Unit(kind)].stock = stock.into();
        }
        if setup.main_loop {
            world.interface =
                Some(Interface { hints_off: setup.hints_off, ..Interface::default() });
            world.reset_counter();
        }
        world.screen = setup.real_time.then(|| screen_of(setup).into());
        world.bytes = ByteGenerator::new(setup.seed);
        world.ranges = RangeGenerator::new(setup.range_seed);
        Ok(world)
    }

    /// A world with the setup's settings and default tile, and nothing in it.
    pub(crate) fn blank(setup: &Setup, programs: Arc<[Program; 3]>, pictures: Pictures) -> Self {
        let fill =
            Square::new(pictures.sprites(setup.ground(), setup.fog), setup.fog, setup.player());
        Self {
            mode: setup.mode(),
            player: setup.player(),
            mission: setup.mission(),
            scenario_number: setup.scenario_number.unwrap_or(setup.mission()),
            speed: setup.speed(),
            map_size: setup.map_size(),
            camera: setup.camera.index(),
            figures: built_in_figures(),
            programs,
            has_games_scripts: setup.has_games_scripts(),
            saved: Arc::default(),
            message_key: setup.message_key(),
            clock: 0,
            second_clock: 0,
            timers: Timers::default(),
            bytes: ByteGenerator::new(0),
            ranges: RangeGenerator::new(0),
            map: Map::new(fill, pictures),
            houses: Tracked::new(HouseState::default()),
            structures: Pool::new(Structure::unused()),
            units: Pool::new(Unit::unused()),
            catalogue: Tracked::new(Listing::default()),
            allowance: Credits(0),
            tally: Tally::default(),
            battle_music: false,
            teams: Tracked::new(Team::default()),
            numbering: Numbering::InOrder,
            interface: None,
            screen: None,
            last_starport: StructureId(0),
            file_state: None,
            lenient: false,
            loading_scenario: false,
            listed_units: Vec::with_capacity(setup.units.len().min(UnitId::COUNT)),
            events: Vec::new(),
            deeds: Deeds::default(),
            refusal: None,
            reported: Reported::new(fill),
        }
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
            let mut square = Square::new(self.map.pictures.sprites(patch.ground, fog), fog, owner);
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
        self.create_and_place(kind, owner, at);
        let full = self.figures(kind).hitpoints;
        let structure = &mut self.structures[StructureId(n as u8)];
        (structure.hitpoints, structure.flags.decays, structure.activity) =
            (full, false, Activity::Idle.into());
        write_fields(structure, Part::Structure, state::structure::write, wanted.given_fields())
            .map_err(within("structures", n))
    }

    fn add_unit(&mut self, setup: &Setup, n: usize, wanted: &UnitSetup) -> Checked {
        let kind = wanted.kind;
        let places = [wanted.at.is_some(), wanted.inside.is_some(), wanted.aboard.is_some()];
        require!(
            places.into_iter().filter(|&given| given).count() == 1,
            "units.{n}",
            "give one of `at`, `inside` and `aboard`"
        );
        let position = wanted.position();
        if let Some(position) = position {
            require!(position.on_grid(), "units.{n}.offset", "it moves the unit off the grid");
            let tile = position.tile();
            let holder = self.map[tile].unit().map(|id| self.units[id].kind);
            if holder == Some(UnitKind::Sandworm) && setup.displaces_worm(n) {
                self.map[tile].marks.remove(Marks::UNIT);
                self.map[tile].occupant = 0;
            }
            let terrain = self.map.terrain(tile);
            let shares = kind.flies()
                || kind == UnitKind::Sandworm && !self.map[tile].marks.contains(Marks::STRUCTURE);
            require!(shares || !self.map[tile].occupied(), "units.{n}.at", "{tile} is occupied");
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
        if let Some(number) = wanted.aboard.map(usize::from) {
            let is_listed = number < n && setup.units[number].at.is_some();
            require!(
                is_listed,
                "units.{n}.aboard",
                "unit {number} must be listed earlier, and on the map"
            );
            self.load_aboard(id, self.listed_units[number]);
        }
        Ok(())
    }

    fn add_team(&mut self, setup: &Setup, n: usize, wanted: &TeamSetup) -> Checked {
        let TeamSetup { house, tactic, movement, fewest, most, target, .. } = *wanted;
        require!(n < TeamId::COUNT, "teams.{n}", "the game has room for {} teams", TeamId::COUNT);
        require!(is_on_map(setup, target), "teams.{n}.target", "{NOT_ON_MAP}");
        self.create_team(house, tactic, movement, fewest..=most);
        let target = target.and_then(|target| self.resolve(target));
        let team = &mut self.teams[TeamId(n as u8)];
        team.target = target;
        write_fields(team, Part::Team, state::team::write, wanted.given_fields())
            .map_err(within("teams", n))
    }

    fn set_unit_state(&mut self, setup: &Setup, n: usize, wanted: &UnitSetup) -> Checked {
        let references = [
            ("target", wanted.target),
            ("move_target", wanted.move_target),
            ("booking", wanted.booking),
        ];
        for (field, target) in references {
            require!(is_on_map(setup, target), "units.{n}.{field}", "{NOT_ON_MAP}");
        }
        let free = wanted.booking.is_none() || wanted.at.is_some();
        require!(free, "units.{n}.booking", "a unit that is off the map has no booking");

        let id: UnitId = self.listed_units[n];
        let [target, move_target, booking] = references.map(|(_, target)| self.resolve(target?));
        let unit = &mut self.units[id];
        (unit.target, unit.move_target) = (target, move_target);
        if let Some(order) = setup.first_task(wanted) {
            unit.script.variables[variable::TASK] = order as u16;
        }
        write_fields(unit, Part::Unit, state::unit::write, wanted.given_fields())
            .map_err(within("units", n))?;
        if let Some(other) = booking {
            self.book(id, other);
        }
        if let Some(team) = wanted.team {
            require!(
                usize::from(team) < setup.teams.len(),
                "units.{n}.team",
                "there is no team {team}; `teams` is numbered from 0"
            );
            self.join_team(id, TeamId(team));
        }
        Ok(())
    }

    fn set_house_states(&mut self, setup: &Setup) -> Checked {
        for (n, wanted) in setup.houses.iter().enumerate() {
            let name = wanted.name;
            let first = setup.houses[..n].iter().all(|earlier| earlier.name != name);
            require!(first, "houses.{n}.name", "{name} is listed twice");
            require!(wanted.lost.len() <= 5, "houses.{n}.lost", "a rebuild list has five slots");
            write_fields(
                &mut self.houses[name],
                Part::House,
                state::house::write,
                wanted.given_fields(),
            )
            .map_err(within("houses", n))?;
        }
        Ok(())
    }
}

const NOT_ON_MAP: &str = "it names nothing that is listed and on the map";

fn is_on_map(setup: &Setup, target: Option<Target>) -> bool {
    match target {
        Some(Target::Unit(number)) => {
            setup.units.get(usize::from(number)).is_some_and(|unit| unit.at.is_some())
        }
        Some(Target::Structure(number)) => usize::from(number) < setup.structures.len(),
        Some(Target::Tile(_)) | None => true,
    }
}

fn write_fields<Record>(
    record: &mut Record,
    part: Part,
    write: fn(&mut Record, u8, i32) -> Option<()>,
    given: Checked<Vec<(u8, i32)>>,
) -> Checked {
    given?.into_iter().try_for_each(|(number, value)| {
        write(record, number, value).ok_or_else(|| out_of_range(part.fields()[usize::from(number)]))
    })
}

/// Makes an error's path start from the entry of a list that it is about.
fn within(list: &str, n: usize) -> impl FnOnce(SetupError) -> SetupError {
    move |error| SetupError { path: format!("{list}.{n}.{}", error.path), ..error }
}
