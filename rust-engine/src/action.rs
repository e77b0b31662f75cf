//! The ways into the game.

use serde::{Deserialize, Serialize};

use crate::base::placement::Site;
use crate::base::tech_tree::Offers;
use crate::basics::{Blast, House, Item, Refusal, StructureKind, Tile, UnitKind, is_default};
use crate::combat::fire::HeldFire;
use crate::files::ini::IniText;
use crate::state::{Ref, StructureId, World};
use crate::time::clock::{Phase, Until};

/// Something to aim at, typed as `{ unit = 1 }`, `{ structure = 0 }` or `{ tile = [3, 4] }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// A unit, by its number.
    Unit(u8),
    /// A structure, by its number.
    Structure(u8),
    /// The middle of a tile.
    Tile(Tile),
}

/// One entry into the game: a click, a step that a script would take, or the passing of time.
///
/// Structures are numbered by pool slot, which for those in the setup is their place in its list.
/// Units are numbered by their place in the setup's list, and later ones follow in pool order.
/// A house that is not given is the player's. An action on something that is not on the map, or
/// that can't do it, is [skipped](Reply::Skipped).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[strum_discriminants(
    name(Verb),
    doc = "An action without its fields. It is exhaustive, so that a match can't forget one.",
    derive(strum::Display, strum::VariantArray, strum::VariantNames),
    strum(serialize_all = "kebab-case"),
    allow(missing_docs)
)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's description covers its fields")]
pub enum Action {
    /// Asks whether the player may put a structure with its top left tile here.
    CheckSite { kind: StructureKind, at: Tile },
    /// Creates a structure and places it, free of charge.
    Place { kind: StructureKind, house: Option<House>, at: Tile },
    /// Places what a yard has finished.
    PlaceReady { structure: u8, at: Tile },
    /// Asks what a yard or factory offers.
    Offers { structure: u8 },
    /// Asks what the computer would build here next.
    PickNext { structure: u8 },
    /// Orders an item, offered or not: directly, or through the build menu.
    Build {
        structure: u8,
        item: Item,
        #[serde(default, skip_serializing_if = "is_default")]
        menu: bool,
    },
    /// Leaves the build menu with nothing chosen, which cancels the order under way.
    Cancel { structure: u8 },
    /// Puts a builder on hold, or lets it go on.
    Hold { structure: u8, on: bool },
    /// Starts or stops a repair. With no `on`, switches it.
    Repair { structure: u8, on: Option<bool> },
    /// Starts or stops an upgrade. With no `on`, switches it.
    Upgrade { structure: u8, on: Option<bool> },
    /// Sends out the unit that a structure holds.
    Deploy { structure: u8 },
    /// Takes one step of harvesting.
    Harvest { unit: u8 },
    /// Shows a unit's status line.
    Status { unit: u8 },
    /// Moves a unit into a structure: to dock in a friend's, or to storm an enemy's.
    Enter { unit: u8, structure: u8 },
    /// Takes one step of emptying the harvester in a refinery.
    Refine { structure: u8 },
    /// Gives a unit a target and starts it turning there.
    Aim { unit: u8, target: Target },
    /// Fires if the unit can. With a `target`, it first faces that at once.
    Fire { unit: u8, target: Option<Target> },
    /// Fires a turret.
    TurretFire { structure: u8, target: Target },
    /// Creates a projectile with no shooter, as the palace does.
    Launch { kind: UnitKind, house: Option<House>, from: Tile, damage: u16, target: Target },
    /// Sets off an explosion, `offset` 1/256ths of a tile from the middle of `at`, blamed on unit `by`.
    Explode {
        #[serde(default, skip_serializing_if = "is_default")]
        kind: Blast,
        at: Tile,
        #[serde(default, skip_serializing_if = "is_default")]
        offset: [i16; 2],
        damage: u16,
        by: Option<u8>,
    },
    /// Takes hit points from a unit or structure, with no explosion.
    Damage { target: Target, damage: u16 },
    /// Removes a unit, as the last step of its death does.
    Die { unit: u8 },
    /// Removes a structure, as the last step of its collapse does.
    Destroy { structure: u8 },
    /// Lets up to `ticks` pass, of which there are 60 a second.
    ///
    /// The game's loops run once every `frame` ticks (1 unless given). With no `phases`, those of
    /// units, structures and houses run. The reply is the number of ticks that passed before `until` was met.
    Advance {
        ticks: u32,
        frame: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")]
        phases: Vec<Phase>,
        until: Option<Until>,
    },
    /// Draws from the byte generator.
    DrawByte {},
    /// Draws from the range generator.
    DrawRange { min: u16, max: u16 },
    /// Makes the next observation list every built-in figure.
    ReadTables {},
    /// Replaces the map with the one that a scenario's seed stands for.
    GenerateTerrain { seed: u32 },
    /// Asks the INI reader for a key's value or, with no `key`, for a section's keys.
    ReadIni { section: String, key: Option<String>, text: IniText },
    /// Replaces the houses, the map and all on it with a scenario's, and readies the game to begin.
    ///
    /// If `unprepared`, it stops after the loader: units then hold no tiles and have lifted no fog.
    LoadScenario {
        #[serde(default, skip_serializing_if = "is_default")]
        unprepared: bool,
        text: IniText,
    },
    /// Replaces figures with a [profile's](crate::profile), as the game does when it starts.
    ///
    /// The next observation lists every figure. The game also seeds its range generator with the
    /// time of day, which counts as 0.
    LoadProfile { text: IniText },
}

impl Action {
    /// Lets this many ticks pass, with the [default phases](Phase::DEFAULT) running.
    pub const fn wait(ticks: u32) -> Self {
        Self::Advance { ticks, frame: None, phases: Vec::new(), until: None }
    }

    /// What it gives to the game, in the order in which the adapter takes it.
    #[doc(hidden)]
    pub fn operands(&self) -> Vec<Operand<'_>> {
        use Operand::{Number, Text};
        let unit = |number| Operand::Object(Target::Unit(number));
        let structure = |number| Operand::Object(Target::Structure(number));
        let tile = |at| Operand::Object(Target::Tile(at));
        let or_minus_one = |given: Option<i32>| Number(given.unwrap_or(-1));
        let or_player = |house: Option<House>| or_minus_one(house.map(|house| house as i32));
        match *self {
            Self::CheckSite { kind, at } => vec![Number(kind as i32), tile(at)],
            Self::Place { kind, house, at } => {
                vec![Number(kind as i32), or_player(house), tile(at)]
            }
            Self::PlaceReady { structure: n, at } => vec![structure(n), tile(at)],
            Self::Offers { structure: n }
            | Self::PickNext { structure: n }
            | Self::Cancel { structure: n }
            | Self::Deploy { structure: n }
            | Self::Refine { structure: n }
            | Self::Destroy { structure: n } => vec![structure(n)],
            Self::Build { structure: n, item, menu } => {
                let is_structure = matches!(item, Item::Structure(_));
                vec![
                    structure(n),
                    Number(is_structure.into()),
                    Number(item.number().into()),
                    Number(menu.into()),
                ]
            }
            Self::Hold { structure: n, on } => vec![structure(n), Number(on.into())],
            Self::Repair { structure: n, on } | Self::Upgrade { structure: n, on } => {
                vec![structure(n), or_minus_one(on.map(i32::from))]
            }
            Self::Harvest { unit: n } | Self::Status { unit: n } | Self::Die { unit: n } => {
                vec![unit(n)]
            }
            Self::Enter { unit: n, structure: other } => vec![unit(n), structure(other)],
            Self::Aim { unit: n, target } => vec![unit(n), Operand::Target(Some(target))],
            Self::Fire { unit: n, target } => vec![unit(n), Operand::Target(target)],
            Self::TurretFire { structure: n, target } => {
                vec![structure(n), Operand::Target(Some(target))]
            }
            Self::Launch { kind, house, from, damage, target } => {
                let target = Operand::Target(Some(target));
                vec![
                    Number(kind as i32),
                    or_player(house),
                    tile(from),
                    Number(damage.into()),
                    target,
                ]
            }
            Self::Explode { kind, at, offset, damage, by } => {
                let [dx, dy] = offset.map(|along| Number(along.into()));
                let by = Operand::Target(by.map(Target::Unit));
                vec![Number(kind as i32), tile(at), dx, dy, Number(damage.into()), by]
            }
            Self::Damage { target, damage } => {
                vec![Operand::Target(Some(target)), Number(damage.into())]
            }
            Self::Advance { ticks, frame, ref phases, until } => {
                let phases = if phases.is_empty() { Phase::DEFAULT } else { phases };
                let phase_bits = phases.iter().fold(0, |bits, &phase| bits | 1 << phase as u8);
                let (condition, watched) = match until {
                    None => (0, Number(0)),
                    Some(Until::Impact) => (1, Number(0)),
                    Some(Until::Built(n)) => (2, structure(n)),
                };
                let frame = Number(frame.unwrap_or(1).into());
                vec![Number(ticks as i32), frame, Number(phase_bits), Number(condition), watched]
            }
            Self::DrawByte {} | Self::ReadTables {} => Vec::new(),
            Self::DrawRange { min, max } => vec![Number(min.into()), Number(max.into())],
            Self::GenerateTerrain { seed } => vec![Number(seed as i32)],
            Self::ReadIni { ref section, ref key, ref text } => {
                let key = key.as_ref().map_or(Number(-1), |key| Text(key.as_bytes()));
                vec![Text(section.as_bytes()), key, Text(text.bytes())]
            }
            Self::LoadScenario { unprepared, ref text } => {
                vec![Number(unprepared.into()), Text(text.bytes())]
            }
            Self::LoadProfile { ref text } => vec![Text(text.bytes())],
        }
    }
}

/// One thing that an action gives to the game.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    /// A quantity, a flag, or the number of a name. What is left out is -1.
    Number(i32),
    /// A unit, structure or tile, where the action takes only that sort.
    Object(Target),
    /// Any of the three, or nothing.
    Target(Option<Target>),
    /// The bytes of a file or a name.
    Text(&'a [u8]),
}

/// What an action returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// What it names is gone, or can't do that.
    Skipped,
    /// It has nothing to return.
    Done,
    /// Whether it took effect.
    Succeeded(bool),
    /// The verdict on a site.
    Site(Site),
    /// What a builder offers.
    Offers(Offers),
    /// What the computer picked.
    Picked(Option<Item>),
    /// A count of ticks, or a random number.
    Number(u32),
    /// How many bytes into a text something was found.
    Found(Option<u32>),
}

impl Reply {
    /// The number that OpenDUNE's function returns for this, or none if it was skipped.
    pub fn code(self) -> Option<i32> {
        Some(match self {
            Self::Skipped => return None,
            Self::Done | Self::Site(Site::Refused) => 0,
            Self::Succeeded(yes) => yes.into(),
            Self::Site(Site::Valid) => 1,
            Self::Site(Site::ShortOfSlabs(missing)) => -i32::from(missing),
            Self::Offers(offers) => offers.bits as i32,
            Self::Picked(item) => item.map_or(0xFFFF, |item| item.number().into()),
            Self::Number(number) => number as i32,
            Self::Found(at) => at.map_or(-1, |at| at as i32),
        })
    }
}

impl World {
    /// Carries out an action.
    ///
    /// After a refusal the world is in no state that the game could be in, and refuses all else.
    pub fn apply(&mut self, action: &Action) -> Result<Reply, Refusal> {
        let reply = if self.refusal.is_none() { self.dispatch(action) } else { None };
        self.refusal.map_or(Ok(reply.unwrap_or(Reply::Skipped)), Err)
    }

    fn dispatch(&mut self, action: &Action) -> Option<Reply> {
        use Reply::{Done, Number, Succeeded};
        Some(match *action {
            Action::CheckSite { kind, at } => Reply::Site(self.check_site(kind, at)),
            Action::Place { kind, house, at } => {
                Succeeded(self.create_and_place(kind, house.unwrap_or(self.player), at))
            }
            Action::PlaceReady { structure, at } => {
                Succeeded(self.place_ready(self.working(structure)?, at)?)
            }
            Action::Offers { structure } => Reply::Offers(self.offers(self.working(structure)?)),
            Action::PickNext { structure } => {
                Reply::Picked(self.pick_next(self.working(structure)?))
            }
            Action::Build { structure, item, menu } => {
                let id = self.working(structure)?;
                let item = Item::made_by(self.structures[id].kind, item.number())
                    .filter(|&own| own == item)?;
                Succeeded(if menu {
                    self.order_from_menu(id, Some(item))
                } else {
                    self.order(id, item)
                })
            }
            Action::Cancel { structure } => {
                Succeeded(self.order_from_menu(self.working(structure)?, None))
            }
            Action::Hold { structure, on } => {
                let id = self.working(structure)?;
                self.structures[id].flags.on_hold = on;
                Done
            }
            Action::Repair { structure, on } => {
                Succeeded(self.switch_repair(self.find_structure(structure)?, on))
            }
            Action::Upgrade { structure, on } => {
                Succeeded(self.switch_upgrade(self.working(structure)?, on))
            }
            Action::Deploy { structure } => Succeeded(self.deploy(self.working(structure)?)?),
            Action::Harvest { unit } => Succeeded(self.harvest(self.find_unit(unit)?)),
            Action::Status { unit } => {
                self.show_status(self.find_unit(unit)?);
                Done
            }
            Action::Enter { unit, structure } => {
                self.enter(self.find_unit(unit)?, self.find_structure(structure)?);
                Done
            }
            Action::Refine { structure } => Succeeded(self.refine(self.working(structure)?)?),
            Action::Aim { unit, target } => {
                self.aim(self.find_unit(unit)?, self.resolve(target)?);
                Done
            }
            Action::Fire { unit, target } => Succeeded(self.face_and_fire(unit, target)?.is_ok()),
            Action::TurretFire { structure, target } => {
                Number(self.fire_turret(self.working(structure)?, self.resolve(target)?)?.into())
            }
            Action::Launch { kind, house, from, damage, target } => {
                let (house, target) = (house.unwrap_or(self.player), self.resolve(target)?);
                Succeeded(self.launch(kind, house, from.centre(), damage, target).is_some())
            }
            Action::Explode { kind, at, offset: [dx, dy], damage, by } => {
                let culprit = by.and_then(|by| self.resolve(Target::Unit(by)));
                self.explode(kind, at.centre().shifted(dx, dy), damage, culprit);
                Done
            }
            Action::Damage { target, damage } => Succeeded(match self.resolve(target)? {
                Ref::Unit(id) => self.damage_unit(id, damage),
                Ref::Structure(id) => self.damage_structure(id, damage),
                Ref::Tile(_) => return None,
            }),
            Action::Die { unit } => {
                self.remove_dead_unit(self.find_unit(unit)?);
                Done
            }
            Action::Destroy { structure } => {
                self.clear_ruin(self.find_structure(structure)?);
                Done
            }
            Action::Advance { ticks, frame, ref phases, until } => {
                Number(self.advance(ticks, frame.unwrap_or(1).max(1), phases, until))
            }
            Action::DrawByte {} => Number(self.bytes.byte().into()),
            Action::DrawRange { min, max } => Number(self.ranges.between(min, max).into()),
            Action::ReadTables {} => {
                self.reported.tables_wanted = true;
                Done
            }
            Action::GenerateTerrain { seed } => {
                self.generate_terrain(seed);
                Done
            }
            Action::ReadIni { ref section, ref key, ref text } => {
                Reply::Found(self.read_ini(text, section, key.as_deref()))
            }
            Action::LoadScenario { unprepared, ref text } => {
                self.load_scenario(text, !unprepared);
                Done
            }
            Action::LoadProfile { ref text } => {
                self.load_profile(text);
                Done
            }
        })
    }

    pub(crate) fn face_and_fire(
        &mut self,
        unit: u8,
        target: Option<Target>,
    ) -> Option<Result<(), HeldFire>> {
        let id = self.find_unit(unit)?;
        if let Some(target) = target {
            self.face(id, self.resolve(target)?);
        }
        Some(self.fire(id))
    }

    /// A structure that is not collapsing.
    fn working(&self, number: u8) -> Option<StructureId> {
        self.find_structure(number).filter(|&id| self.structures[id].flags.alive)
    }

    pub(crate) fn resolve(&self, target: Target) -> Option<Ref> {
        match target {
            Target::Unit(number) => self.refer_to(self.find_unit(number)?),
            Target::Structure(number) => self.find_structure(number).map(Ref::Structure),
            Target::Tile(tile) => Some(Ref::Tile(tile)),
        }
    }
}
