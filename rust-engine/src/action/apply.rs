//! Finds what an action names, and hands it to its rule.

use super::{Action, Argument, Gesture, MOST_ARGUMENTS, Operand, Reply, Target};
use crate::basics::{Item, Refusal, StructureKind, UnitKind};
use crate::combat::fire::HeldFire;
use crate::script::Actor;
use crate::state::{Input, Ref, StructureId, World, variable};
use crate::tables::Native;

impl World {
    /// Carries out an action.
    ///
    /// After a refusal the world is in no state that the game could be in, and refuses all else.
    pub fn apply(&mut self, action: &Action) -> Result<Reply, Refusal> {
        self.deeds.latest.clear();
        let reply = if self.refusal.is_none() { self.dispatch(action) } else { None };
        self.refusal.map_or(Ok(reply.unwrap_or(Reply::Skipped)), Err)
    }

    fn dispatch(&mut self, action: &Action) -> Option<Reply> {
        use Reply::{Done, Number, Succeeded};
        Some(match *action {
            _ if action.imitates_main_loop() && self.interface.is_some() => return None,
            Action::Begin { ref text } => self.begin_mission(text).map(|()| Done)?,
            Action::Click { on } if !self.is_real_time() => {
                Succeeded(self.click(on.locate(|at| self.resolve(at))?)?)
            }
            Action::Click { .. }
            | Action::Look { .. }
            | Action::Select { .. }
            | Action::Order { .. }
            | Action::OrderBuild { .. }
            | Action::OrderPlace { .. }
            | Action::OrderHold { .. }
            | Action::OrderRepair { .. }
            | Action::OrderUpgrade { .. }
            | Action::OrderBuy { .. }
            | Action::OrderPalace { .. } => {
                let (mut gesture, mut reply) = (Gesture::in_world(action, self)?, None);
                while let Some(piece) = gesture.next(reply, Some(self)) {
                    reply = self.apply(&piece).ok()?.code();
                }
                gesture.reply()
            }
            Action::Input { ref input } | Action::Pass { ref input } => {
                Number(self.take_input(input, matches!(action, Action::Input { .. }))?)
            }
            Action::Save {} => {
                self.saved = self.save().to_bytes().into();
                Number(self.saved.len() as u32)
            }
            Action::Load { ref bytes } => self.load_game(bytes).map(|()| Done)?,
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
            Action::Deploy { structure } => Succeeded(
                self.deploy(self.working_as(structure, |kind| kind != StructureKind::Yard)?),
            ),
            Action::Harvest { unit } => Succeeded(self.harvest(self.find_unit(unit)?)),
            Action::Status { unit } => {
                self.show_status(self.find_unit(unit)?);
                Done
            }
            Action::Enter { unit, structure } => {
                self.enter(self.find_unit(unit)?, self.find_structure(structure)?);
                Done
            }
            Action::Refine { structure } => Succeeded(
                self.refine(self.working_as(structure, |kind| kind == StructureKind::Refinery)?),
            ),
            Action::Aim { unit, target } => {
                self.aim(self.find_unit(unit)?, self.resolve(target)?);
                Done
            }
            Action::Fire { unit, target } => Succeeded(self.face_and_fire(unit, target)?.is_ok()),
            Action::TurretFire { structure, target } => {
                let (id, target) =
                    (self.working_as(structure, StructureKind::is_turret)?, self.resolve(target)?);
                self.structures[id].script.set(variable::AIM, Some(target));
                Number(self.fire_turret(id).into())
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
                Ref::Tile(_) | Ref::Other(_) => return None,
            }),
            Action::Die { unit } => {
                self.remove_dead_unit(self.find_unit(unit)?);
                Done
            }
            Action::Destroy { structure } => {
                self.clear_ruin(self.find_structure(structure)?);
                Done
            }
            Action::Advance { .. } | Action::Play { .. } => Number(self.advance(action.span())),
            Action::Drive { unit, to, .. } => {
                self.find_unit(unit)?;
                Number(self.drive(unit, to, action.span()))
            }
            Action::Unfold { unit } => {
                Succeeded(self.unfold(
                    self.find_unit(unit).filter(|&id| self.units[id].kind == UnitKind::Mcv)?,
                ))
            }
            Action::Call { unit, structure, team, native, ref with } => {
                let actor = match (unit, structure) {
                    (Some(n), _) => Actor::Unit(self.find_unit(n)?),
                    (_, Some(n)) => Actor::Structure(self.find_structure(n)?),
                    _ => Actor::Team(self.find_team(team?)?),
                };
                Number(self.call_native(actor, native, with)?.into())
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

    /// Makes one pass, or as many as it takes to use the input up. Returns their idle calls.
    fn take_input(&mut self, input: &[Input], uses_up: bool) -> Option<u32> {
        (self.is_real_time() && !self.is_over()).then(|| self.screen().queue.extend(input))?;
        let wanted: u64 = input.iter().filter(|_| uses_up).map(|it| it.calls()).sum();
        let mut calls = self.make_pass(|_| {});
        while u64::from(calls) < wanted && !self.is_over() && self.refusal.is_none() {
            calls = calls.saturating_add(self.make_pass(|_| {}));
        }
        Some(calls)
    }

    fn call_native(&mut self, actor: Actor, native: Native, with: &[Argument]) -> Option<u16> {
        native.number(actor.role())?;
        let word = |argument: &Argument| match argument.operand()? {
            Operand::Number(number) => Some(number as u16),
            Operand::Target(target) => self.resolve(target?).map(Ref::code),
            Operand::Object(_) | Operand::Text(_) => None,
        };
        let words = with.iter().take(MOST_ARGUMENTS).map(word).collect::<Option<Vec<_>>>()?;
        self.machine(actor).call_with(native, &words)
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

    fn working_as(&self, number: u8, suits: fn(StructureKind) -> bool) -> Option<StructureId> {
        self.working(number).filter(|&id| suits(self.structures[id].kind))
    }

    pub(crate) fn resolve(&self, target: Target) -> Option<Ref> {
        match target {
            Target::Unit(number) => self.refer_to(self.find_unit(number)?),
            Target::Structure(number) => self.find_structure(number).map(Ref::Structure),
            Target::Tile(tile) => Some(Ref::Tile(tile)),
        }
    }
}
