//! The natives of units.

use super::natives::Word;
use super::{Actor, Machine};
use crate::basics::{Activity, Blast, Heading, Order, Refusal, UnitKind};
use crate::movement::Presence;
use crate::state::{Event, Ref, RefSort, Turn, UnitId};
use crate::tables::{Native, Question, Search};

/// The answer about something that does not exist.
const NONE: u16 = u16::MAX;
const NO_ORDER: u16 = 255;
/// In sixteenths of a tile.
const RANDOM_TILE_REACH: u16 = 80;

impl Machine<'_> {
    /// Each group passes on the natives that are not its own.
    pub(super) fn call_for_unit(&mut self, id: UnitId, native: Native) -> u16 {
        let groups = [Self::ask_about, Self::move_about, Self::fight, Self::carry, Self::attend];
        let answer = groups.into_iter().find_map(|group| group(self, id, native));
        answer.unwrap_or_else(|| unreachable!("`{native}` is not in the table for units"))
    }

    fn ask_about(&mut self, id: UnitId, native: Native) -> Option<u16> {
        Some(match native {
            Native::Info => Question::from_number(self.argument(0))
                .map_or(0, |question| self.answer(id, question)),
            Native::Distance => self.valid_reference().map_or(NONE, |it| {
                self.world.units[id].position.distance(self.world.position_of(it))
            }),
            Native::FiringDistance => {
                self.valid_reference().map_or(NONE, |it| self.world.firing_distance(id, it))
            }
            Native::HeadingTo => self
                .valid_reference()
                .map_or(self.world.units[id].hull.facing, |it| self.world.heading_to(id, it))
                .word(),
            Native::FacingOf => match self.reference() {
                Some(Ref::Unit(other)) => self.world.units[other].hull.facing.word(),
                _ => 128,
            },
            Native::IndexOf => self
                .valid_reference()
                .map_or(NONE, |it| it.as_tile().map_or(it.code() % 0x4000, |tile| tile.index())),
            Native::SortOf => self.valid_reference().map_or(NONE, |it| it.sort() as u16),
            // A freed slot still counts. Only a structure's that was never used does not.
            Native::IsGone => match self.reference() {
                Some(Ref::Unit(_)) => false,
                Some(Ref::Structure(other)) => {
                    self.world.structures[other].slot.unwrap_or(0) != other.0
                }
                _ => true,
            }
            .word(),
            Native::IsEnemy => self.is_of_other_house(id).word(),
            Native::IsFriend => match self
                .reference()
                .and_then(|it| self.world.object(it))
                .is_some_and(|it| it.on_map())
            {
                false => 0,
                true if self.is_of_other_house(id) => NONE,
                true => 1,
            },
            Native::CountUnits => {
                let kind = self.argument(0);
                self.world.units_typed(self.world.units[id].owner, kind).count() as u16
            }
            Native::FindIdle => self.find_idle(id),
            Native::FindSpice => {
                let radius = self.argument(0);
                self.world
                    .nearest_spice(self.world.units[id].position.tile(), radius)
                    .map(Ref::Tile)
                    .word()
            }
            _ => return None,
        })
    }

    fn answer(&mut self, id: UnitId, question: Question) -> u16 {
        let world = &mut *self.world;
        let unit = &world.units[id];
        let left_to_turn = |turn: Turn| turn.goal.minus(turn.facing).unsigned_abs();
        match question {
            Question::Health => world
                .per(i32::from(unit.hitpoints) * 256, world.figures(unit.kind).hitpoints)
                as u16,
            Question::MoveTarget => unit.move_target.filter(|&goal| world.exists(goal)).word(),
            Question::Range => world.range_of(id),
            Question::Slot => id.0.into(),
            Question::Facing => unit.hull.facing.word(),
            Question::Target => unit.target.word(),
            Question::Home => {
                if unit.origin.is_none() || unit.kind == UnitKind::Harvester {
                    world.find_home(id);
                }
                world.units[id].origin.word()
            }
            Question::Kind => unit.kind as u16,
            Question::Itself => world.refer_to(id).word(),
            Question::Throttle => unit.throttle.into(),
            Question::HullTurnLeft => left_to_turn(unit.hull),
            Question::IsBetweenTiles => unit.is_between_tiles().word(),
            Question::HasReloaded => (unit.reload == 0).word(),
            Question::ExplodesOnDeath => unit.kind.info().explodes_on_death.word(),
            Question::House => world.allegiance(id) as u16,
            Question::FromScenario => unit.flags.from_scenario.word(),
            Question::GunFacing => unit.gun().facing.word(),
            Question::GunTurnLeft => left_to_turn(unit.gun()),
            Question::Unused => 0,
            Question::IsSeen => unit.seen_by.contains(world.player).word(),
        }
    }

    /// An ally counts too.
    fn is_of_other_house(&mut self, id: UnitId) -> bool {
        match self.valid_reference() {
            Some(Ref::Unit(other)) => self.world.allegiance(other) != self.world.allegiance(id),
            Some(Ref::Structure(other)) => {
                self.world.structures[other].owner != self.world.allegiance(id)
            }
            _ => false,
        }
    }

    /// Given a structure, whether it is its owner's and idle. Given a type, the first such.
    fn find_idle(&mut self, id: UnitId) -> u16 {
        let (given, owner) = (self.argument(0), self.world.units[id].owner);
        match (Ref::from_code(given), Ref::Other(given).sort()) {
            (Some(Ref::Structure(other)), _) => {
                let structure = &self.world.structures[other];
                (structure.owner == owner && structure.activity == Activity::Idle).word()
            }
            (_, RefSort::Structure) => self.world.refuse(Refusal::ReferencePastPool).word(),
            (_, RefSort::Number) => {
                let idle = self
                    .world
                    .structures_typed(owner, given)
                    .find(|(_, it)| it.activity == Activity::Idle);
                idle.map(|(other, _)| Ref::Structure(other)).word()
            }
            (_, RefSort::Unit | RefSort::Tile) => 0,
        }
    }

    fn move_about(&mut self, id: UnitId, native: Native) -> Option<u16> {
        Some(match native {
            Native::Turn => {
                let goal = Heading(self.argument(0) as u8);
                self.world.units[id].turn_hull(goal);
                self.world.units[id].hull.facing.word()
            }
            Native::SetSpeed => {
                // The game looks at the argument twice, which shows if it is missing.
                let throttle = self.argument(0).min(self.argument(0)).min(255);
                self.world.open_throttle(id, throttle as u8);
                self.world.units[id].stride.into()
            }
            Native::Stop => {
                self.world.set_speed(id, 0);
                self.world.update_presence(id, Presence::Changes).word()
            }
            Native::SetDestination => {
                let goal = self.reference();
                self.world.choose_destination(id, goal).word()
            }
            Native::HeadFor => {
                self.valid_reference().map_or((), |goal| self.world.head_for(id, goal)).word()
            }
            Native::FollowRoute => {
                let goal = self.reference();
                self.world.follow_route(id, goal).word()
            }
            Native::Approach => {
                let Some(goal) = self.world.units[id].move_target else { return Some(0) };
                let Some(delay) = self.world.approach(id, goal) else { return Some(1) };
                // It steps back one word, so as to be called again.
                let script = self.script();
                (script.delay, script.counter) =
                    (delay, script.counter.map(|next| next.wrapping_sub(1)));
                0
            }
            Native::RandomTile => {
                let is_given_a_tile = self.reference().and_then(Ref::as_tile).is_some();
                let from = self.world.units[id].position;
                is_given_a_tile
                    .then(|| Ref::Tile(self.world.bytes.scatter(from, RANDOM_TILE_REACH).tile()))
                    .word()
            }
            Native::GoToNearest => {
                let kind = self.argument(0);
                self.world.go_to_nearest(id, kind).word()
            }
            Native::Unfold => self.world.unfold(id).word(),
            _ => return None,
        })
    }

    fn fight(&mut self, id: UnitId, native: Native) -> Option<u16> {
        Some(match native {
            Native::FindTarget => {
                let search = Search::from_number(self.argument(0)).unwrap_or(Search::UnitsOnly);
                self.world.find_target(id, search).word()
            }
            Native::FindPrey => self.world.find_prey(id).word(),
            Native::Priority => {
                self.reference().map_or(0, |target| self.world.priority(id, target))
            }
            Native::Aim => {
                match self.valid_reference() {
                    Some(target) => self.world.aim(id, target),
                    None => self.world.units[id].target = None,
                }
                self.world.units[id].target.word()
            }
            Native::TurnToTarget => self.world.turn_to_target(id).word(),
            Native::Fire => self.world.fire(id).is_ok().word(),
            Native::Explode => {
                let blast = Blast::from_number(self.argument(0));
                self.world.blow_up_unit(id, blast).word()
            }
            Native::ExplodeAround => self
                .world
                .self_destruct(id, |world| world.machine(Actor::Unit(id)).argument(0))
                .word(),
            Native::ReleaseSoldier => {
                let Some(soldier) = self.world.release_soldier(id) else { return Some(0) };
                let order = self.argument(0);
                self.give_numbered_order(soldier, order);
                1
            }
            Native::LeaveBody => {
                self.world.leave_body(id);
                1
            }
            Native::ReportLoss => {
                let loss =
                    Event::unit_destroyed(self.world.allegiance(id), self.world.units[id].kind);
                self.world.events.push(loss).word()
            }
            Native::Die => self.world.remove_dead_unit(id).word(),
            _ => return None,
        })
    }

    fn carry(&mut self, id: UnitId, native: Native) -> Option<u16> {
        let (world, unit) = (&*self.world, &self.world.units[id]);
        Some(match native {
            Native::Harvest => self.world.harvest(id).word(),
            Native::Load => world.units[unit.linked_unit().unwrap_or(id)].load.into(),
            Native::IsLoaded => unit.flags.loaded.word(),
            Native::CargoKind => {
                unit.linked_unit().map_or(NONE, |cargo| world.units[cargo].kind as u16)
            }
            Native::FindFreeStructure => {
                let kind = self.argument(0);
                self.world
                    .free_structures(id, kind)
                    .next()
                    .map(|(free, _)| Ref::Structure(free))
                    .word()
            }
            Native::BookStructure => self
                .world
                .book_home_of_cargo(id)
                .or_else(|| {
                    let kind = self.argument(0);
                    self.world.book_structure(id, kind)
                })
                .word(),
            Native::CallCarrier if unit.script.booking().is_some() || !world.can_be_lifted(id) => {
                unit.script.booking().word()
            }
            Native::CallCarrier => {
                let kind = self.argument(0);
                self.world.call_carrier(id, kind).word()
            }
            Native::DismissCarrier => self.world.dismiss_carrier(id).word(),
            Native::CheckBooking => self.world.check_booking(id).word(),
            Native::IsBadLanding => {
                self.reference().is_none_or(|place| self.world.is_bad_landing(id, place)).word()
            }
            Native::PickUp => self.world.pick_up(id).word(),
            Native::Deliver => self.world.deliver(id).word(),
            _ => return None,
        })
    }

    /// Orders, looks and sounds.
    fn attend(&mut self, id: UnitId, native: Native) -> Option<u16> {
        match native {
            Native::SetOrder => {
                let (order, unit) = (self.argument(0), &self.world.units[id]);
                // A harvester does not go back to work over an order that the player has just given.
                let is_overruled = order == Order::Harvest as u16
                    && unit.owner == self.world.player
                    && unit.next_order.is_some();
                if !is_overruled {
                    self.give_numbered_order(id, order);
                }
            }
            Native::DefaultOrder => self.world.give_usual_order(id, true),
            Native::Blink => self.world.start_blinking(id),
            Native::SetPicture => {
                let frame = self.argument(0).wrapping_neg() as i8;
                self.world.set_frame(id, frame);
            }
            Native::Fidget => self.world.fidget(id),
            Native::LiftFog => self.world.lift_fog_around_unit(id),
            Native::PlaySound => {
                let sound = Event::sound(self.argument(0) as i16, self.world.units[id].position);
                self.world.events.push(sound);
            }
            Native::Random => {
                let (one, other) = (self.argument(0), self.argument(1));
                return Some(self.world.ranges.between(one, other));
            }
            _ => return None,
        }
        Some(0)
    }

    fn give_numbered_order(&mut self, id: UnitId, number: u16) {
        match Order::from_number(number) {
            Some(order) => self.world.give_order(id, order),
            None if number == NO_ORDER || self.world.units[id].order.is_final() => {}
            None => self.world.refuse(Refusal::OrderPastTable),
        }
    }
}
