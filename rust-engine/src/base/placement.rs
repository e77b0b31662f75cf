//! Where a structure may stand, and what placing it does.
//!
//! - Every footprint tile must be in play, free, and rock, slab or a destroyed wall. Slabs and the
//!   yard need bare rock.
//! - One tile of the ring around the footprint, corners included, must hold a structure, slab or
//!   wall *of the player's*, whoever is building. The yard is exempt.
//! - A computer's structure is placed whatever the verdict, and removes the units in its way. Its
//!   slabs and walls are checked like the player's.
//! - Each tile without a slab costs health: see [`starting_hitpoints`]. It also marks the structure
//!   for [`decay`](crate::decay); in original mode every structure is marked.
//!
//! ```
//! use dune_engine::placement::Site;
//! use dune_engine::{Action, House, Reply, Setup, StructureKind, Terrain, Tile, World};
//!
//! let mut setup = Setup::default();
//! setup.add_tile(Terrain::Slab, Tile::new(30, 30));
//! let mut world = World::new(&setup)?;
//! let mut check = |x, y| world.apply(&Action::CheckSite { kind: StructureKind::Silo, at: Tile::new(x, y) });
//! assert_eq!(check(31, 31)?, Reply::Site(Site::ShortOfSlabs(4)), "a corner is enough");
//! assert_eq!(check(32, 31)?, Reply::Site(Site::Refused));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{Activity, House, HouseSet, Refusal, StructureKind, Terrain, Tile};
use crate::state::{ALTERED, Act, StructureId, World, variable};

/// The verdict on a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// The player may not build here.
    Refused,
    /// It is allowed, at no cost in health.
    Valid,
    /// It is allowed, with this many tiles lacking a slab.
    ShortOfSlabs(u8),
}

/// The health of a new structure: half of it is lost in proportion to the tiles without a slab.
pub fn starting_hitpoints(kind: StructureKind, full: u16, missing_slabs: u8) -> u16 {
    let tiles = kind.info().layout.footprint().len() as u32;
    full - (u32::from(full / 2) * tiles.min(missing_slabs.into()) / tiles) as u16
}

impl Site {
    /// The game's number for it.
    pub(crate) fn code(self) -> i32 {
        match self {
            Self::Refused => 0,
            Self::Valid => 1,
            Self::ShortOfSlabs(missing) => -i32::from(missing),
        }
    }
}

impl World {
    pub(crate) fn check_site(&self, kind: StructureKind, at: Tile) -> Site {
        let info = kind.info();
        let far_corner =
            at.beside(i16::from(info.layout.width) - 1, i16::from(info.layout.height) - 1);
        if !self.in_play(at) || !far_corner.is_some_and(|corner| self.in_play(corner)) {
            return Site::Refused;
        }
        let mut missing_slabs = 0;
        for &step in info.layout.footprint() {
            let tile = at.wrapping_step(step);
            let terrain = self.terrain(tile);
            let firm = if info.needs_bare_rock {
                terrain.is_bare_rock()
            } else {
                terrain.bears_structures()
            };
            if self.map[tile].occupied() || !(firm || self.lenient) {
                return Site::Refused;
            }
            missing_slabs += u8::from(!info.needs_bare_rock && terrain != Terrain::Slab);
        }
        let exempt = self.lenient || kind == StructureKind::Yard;
        let mut ring = info.layout.ring().iter();
        match missing_slabs {
            _ if !exempt && !ring.any(|&step| self.is_players_base(at.wrapping_step(step))) => {
                Site::Refused
            }
            0 => Site::Valid,
            missing => Site::ShortOfSlabs(missing),
        }
    }

    fn is_players_base(&self, tile: Tile) -> bool {
        let square = &self.map[tile];
        match square.structure() {
            Some(id) => self.structures[id].owner == self.player,
            None => {
                square.owner == self.player
                    && matches!(self.terrain(tile), Terrain::Slab | Terrain::Wall)
            }
        }
    }

    /// Creates a structure and places it. One that can't be placed is dropped.
    pub(crate) fn create_and_place(&mut self, kind: StructureKind, owner: House, at: Tile) -> bool {
        let Some(id) = self.create_structure(kind, owner, None) else { return false };
        let placed = self.place(id, at);
        if !placed {
            self.free_structure(id);
        }
        placed
    }

    pub(crate) fn place_ready(&mut self, yard: StructureId, at: Tile) -> Option<bool> {
        let builder = &self.structures[yard];
        let ready = builder.kind == StructureKind::Yard && builder.activity == Activity::Ready;
        let id = ready.then(|| self.unfinished_in(yard))??;
        let placed = self.place(id, at);
        if placed {
            self.structures[yard].link = None;
            self.set_activity(yard, Activity::Idle);
        }
        Some(placed)
    }

    pub(crate) fn place(&mut self, id: StructureId, at: Tile) -> bool {
        let (kind, owner) = (self.structures[id].kind, self.structures[id].owner);
        let last_step = kind.info().layout.footprint().last().copied().unwrap_or_default();
        let checked_first = owner == self.player && !self.lenient && !kind.becomes_ground();
        if at.step(last_step).is_none() && !checked_first {
            self.refuse(Refusal::FootprintOffGrid);
            return false;
        }
        let placed = match kind {
            StructureKind::Wall if self.check_site(kind, at) == Site::Refused => false,
            StructureKind::Wall => {
                self.raise_wall(owner, at);
                true
            }
            StructureKind::Slab | StructureKind::LargeSlab => self.pour_slabs(kind, owner, at),
            _ => match self.check_site(kind, at) {
                Site::Refused if checked_first => false,
                site => {
                    self.erect(id, at, site);
                    true
                }
            },
        };
        if placed && kind.becomes_ground() {
            self.free_structure(id);
        }
        placed
    }

    /// A large slab is four small ones, each tried twice, as one may be allowed only once its
    /// neighbour is there.
    fn pour_slabs(&mut self, kind: StructureKind, owner: House, at: Tile) -> bool {
        let passes: &[bool] =
            if kind == StructureKind::LargeSlab { &[false, true] } else { &[false] };
        let mut poured = false;
        for &second_pass in passes {
            for tile in kind.info().layout.footprint().iter().map(|&step| at.wrapping_step(step)) {
                if self.check_site(StructureKind::Slab, tile) == Site::Refused {
                    continue;
                }
                poured = true;
                self.touch(tile);
                self.cover_ground(tile, self.map.pictures.landmarks().slab, owner);
                // The second pass wipes the overlay by owner, where the first goes by fog.
                if !second_pass {
                    self.map.clear_overlay_if_in_view(tile);
                } else if owner == self.player {
                    self.map[tile].overlay = 0;
                }
            }
        }
        poured
    }

    pub(crate) fn cover_ground(&mut self, tile: Tile, ground: u16, owner: House) {
        let square = &mut self.map[tile];
        square.set_ground(ground);
        square.owner = owner.into();
        square.base |= ALTERED;
        if owner == self.player {
            self.lift_fog(tile, 1);
        }
    }

    fn erect(&mut self, id: StructureId, at: Tile, site: Site) {
        let (kind, owner) = (self.structures[id].kind, self.structures[id].owner);
        let (players, enhanced) = (owner == self.player, self.enhanced());
        if players && !enhanced {
            self.lift_fog(at, 2);
        }
        let missing_slabs = if let Site::ShortOfSlabs(missing) = site { missing } else { 0 };
        let full = self.figures(kind).hitpoints;
        let structure = &mut self.structures[id];
        structure.seen_by.insert_all(if players { HouseSet::FULL } else { HouseSet::of(&[owner]) });
        structure.position = at.corner();
        structure.picture_offset = 0;
        structure.hitpoints = starting_hitpoints(kind, full, missing_slabs);
        structure.powered_hitpoints = full;
        structure.flags.off_map = false;
        structure.flags.decays |= missing_slabs > 0 || !enhanced;
        let script = &mut structure.script;
        (script.delay, script.variables[variable::TASK], script.variables[variable::BOOKING]) =
            (0, 0, 0);
        self.restart_structure_script(id);
        self.note(Act::Placed, id);

        for tile in self.footprint(id) {
            if let Some(unit) = self.map[tile].unit() {
                self.remove_unit(unit);
            }
            if players && enhanced {
                self.lift_fog(tile, 2);
            }
        }
        // Power is added up before the new structure is counted. For the player's first structure
        // the count is then still 0, which ends the allowance.
        if !self.lenient {
            self.balance_power(owner);
        }
        self.draw_structure(id);
        self.count_structures(owner);
    }
}
