//! The natives of structures.

use super::Machine;
use super::natives::Word;
use crate::basics::Activity;
use crate::state::{ActivityNumber, Event, Ref, StructureId};
use crate::tables::Native;

impl Machine<'_> {
    pub(super) fn call_for_structure(&mut self, id: StructureId, native: Native) -> u16 {
        let structure = &self.world.structures[id];
        match native {
            Native::Activity => structure.activity.0 as u16,
            Native::SetActivity => {
                let detected = match (structure.link, structure.countdown) {
                    (None, _) => Activity::Idle,
                    (_, 0) => Activity::Ready,
                    _ => Activity::Busy,
                };
                let number = self.argument(0) as i16;
                let activity = if number == ActivityNumber::DETECT {
                    detected.into()
                } else {
                    ActivityNumber(number)
                };
                self.world.set_activity(id, activity).word()
            }
            Native::LookAround => self.world.lift_fog_around_structure(id).word(),
            Native::PlayOwnSound if structure.owner != self.world.player => 0,
            Native::PlayOwnSound => {
                let position = structure.position;
                let sound = Event::sound(self.argument(0) as i16, position);
                self.world.events.push(sound).word()
            }
            Native::Refine => self.world.refine(id).word(),
            Native::Deploy => self.world.deploy(id).word(),
            Native::SendForCarrier => {
                let Some(cargo) = self.world.ready_unit(id) else { return 0 };
                let kind = self.argument(0);
                self.world.send_for_carrier(id, cargo, kind).word()
            }
            Native::ConfirmBooking => self.world.confirm_booking(id).word(),
            Native::SendAway => match self.valid_reference() {
                Some(Ref::Unit(unit)) => self.world.call_off(unit).word(),
                _ => 0,
            },
            Native::FindIntruder => {
                let range = self.argument(0);
                self.world.find_intruder(id, range).word()
            }
            Native::DirectionTo => {
                let facing = structure.picture_offset;
                self.valid_reference()
                    .map_or(facing, |target| self.world.direction_from(id, target) as u16)
                    << 5
            }
            Native::TurnTurret => {
                self.reference().is_some_and(|target| self.world.turn_structure(id, target)).word()
            }
            Native::FireTurret => self.world.fire_turret(id),
            Native::BlowUp => self.world.blow_up_structure(id).word(),
            Native::Destroy => self.world.clear_ruin(id).word(),
            other => unreachable!("`{other}` is not in the table for structures"),
        }
    }
}
