//! The natives of units.
//!
//! Each look at a missing argument is reported, so a native reads one only where the game does.

use super::natives::Word;
use super::{Actor, Machine};
use crate::basics::{Blast, Heading, Tile};
use crate::movement::{Idle, Relation};
use crate::state::{Event, Ref, UnitId, World};
use crate::tables::{Native, Question, Search};

/// The answer about something that does not exist.
const MISSING: u16 = u16::MAX;
/// The answer to `facing_of` for anything but a unit. No heading is widened to this.
const NO_FACING: u16 = 128;

impl Machine<'_> {
    pub(super) fn call_for_unit(&mut self, id: UnitId, native: Native) -> u16 {
        match native {
            // Asking.
            Native::Info => Question::from_number(self.argument(0))
                .map_or(0, |question| self.answer(id, question)),
            Native::Distance => {
                self.valid_reference().map_or(MISSING, |it| self.world.distance_to(id, it))
            }
            Native::FiringDistance => {
                self.valid_reference().map_or(MISSING, |it| self.world.firing_distance(id, it))
            }
            Native::HeadingTo => match self.valid_reference() {
                Some(other) => self.world.heading_to(id, other).word(),
                None => self.world.units[id].hull.facing.word(),
            },
            Native::FacingOf => self
                .reference()
                .and_then(|it| self.world.facing_of(it))
                .map_or(NO_FACING, Word::word),
            Native::IndexOf => self.valid_reference().map_or(MISSING, Ref::index),
            Native::SortOf => self.valid_reference().map_or(MISSING, |it| it.sort() as u16),
            Native::IsGone => self.reference().is_none_or(|it| self.world.is_gone(it)).word(),
            Native::IsEnemy => {
                self.reference().is_some_and(|it| self.world.is_foreign(id, it)).word()
            }
            Native::IsFriend => self.reference().map_or(0, |it| self.world.relation(id, it).word()),
            Native::CountUnits => {
                self.with_number(id, |world, id, kind| world.count_owners_units(id, kind))
            }
            Native::FindIdle => self.with_number(id, World::find_idle).word(),
            Native::FindSpice => {
                self.with_number(id, |world, id, radius| world.spice_near(id, radius)).word()
            }
            Native::RandomTile => {
                self.reference().and_then(|it| self.world.random_tile_near(id, it)).word()
            }
            Native::Random => {
                let (one, other) = (self.argument(0), self.argument(1));
                self.world.ranges.between(one, other)
            }

            // Taking orders.
            Native::SetOrder => self.with_number(id, World::order_from_script).word(),
            Native::DefaultOrder => self.world.give_usual_order(id, true).word(),

            // Moving.
            Native::Turn => {
                let goal = Heading(self.argument(0) as u8);
                self.world.units[id].turn_hull(goal);
                self.world.units[id].hull.facing.word()
            }
            Native::SetSpeed => {
                // The game looks at the argument twice.
                let throttle = self.argument(0).min(self.argument(0));
                self.world.open_throttle(id, throttle.min(255) as u8);
                self.world.units[id].stride.into()
            }
            Native::Stop => self.world.halt(id).word(),
            Native::SetDestination => {
                let goal = self.reference();
                self.world.choose_destination(id, goal).word()
            }
            Native::HeadFor => {
                self.valid_reference().map_or(0, |goal| self.world.head_for(id, goal).word())
            }
            Native::FollowRoute => {
                let goal = self.reference();
                self.world.follow_route(id, goal).word()
            }
            Native::Approach => self.approach(id).word(),
            Native::GoToNearest => self.with_number(id, World::go_to_nearest).word(),
            Native::Unfold => self.world.unfold(id).word(),

            // Fighting.
            Native::FindTarget => {
                let search = Search::from_number(self.argument(0)).unwrap_or(Search::UnitsOnly);
                self.world.find_target(id, search).word()
            }
            Native::FindPrey => self.world.find_prey(id).word(),
            Native::Priority => self.reference().map_or(0, |it| self.world.priority(id, it)),
            Native::Aim => {
                match self.valid_reference() {
                    Some(target) => self.world.aim(id, target),
                    None => self.world.units[id].target = None,
                }
                self.world.units[id].target.word()
            }
            Native::TurnToTarget => self.world.turn_to_target(id).word(),
            Native::Fire => self.world.fire(id).is_ok().word(),

            // Dying.
            Native::Explode => {
                let blast = Blast::from_number(self.argument(0));
                self.world.blow_up_unit(id, blast).word()
            }
            Native::ExplodeAround => {
                let reach = |world: &mut World| world.machine(Actor::Unit(id)).argument(0);
                self.world.self_destruct(id, reach).word()
            }
            Native::ReleaseSoldier => {
                let Some(soldier) = self.world.release_soldier(id) else { return 0 };
                self.with_number(soldier, World::give_numbered_order);
                1
            }
            Native::LeaveBody => {
                self.world.leave_body(id);
                1
            }
            Native::ReportLoss => self.world.report_loss(id).word(),
            Native::Die => self.world.remove_dead_unit(id).word(),

            // Harvesting and carrying.
            Native::Harvest => self.world.harvest(id).word(),
            Native::Load => self.world.load_of(id).into(),
            Native::IsLoaded => self.world.units[id].flags.loaded.word(),
            Native::CargoKind => self.world.cargo_of(id).map_or(MISSING, |cargo| cargo.kind as u16),
            Native::FindFreeStructure => {
                let kind = self.argument(0);
                self.world.free_structures(id, kind).next().map(|(it, _)| Ref::Structure(it)).word()
            }
            Native::BookStructure => {
                let home = self.world.book_home_of_cargo(id);
                home.or_else(|| self.with_number(id, World::book_structure)).word()
            }
            Native::CallCarrier if self.world.may_call_carrier(id) => {
                self.with_number(id, World::call_carrier).word()
            }
            Native::CallCarrier => self.world.units[id].script.booking().word(),
            Native::DismissCarrier => self.world.dismiss_carrier(id).word(),
            Native::CheckBooking => self.world.check_booking(id).word(),
            Native::IsBadLanding => {
                self.reference().is_none_or(|place| self.world.is_bad_landing(id, place)).word()
            }
            Native::PickUp => self.world.pick_up(id).word(),
            Native::Deliver => self.world.deliver(id).word(),

            // Being seen and heard.
            Native::Blink => self.world.start_blinking(id).word(),
            Native::SetPicture => self.with_number(id, World::show_own_picture).word(),
            Native::Fidget => self.world.fidget(id).word(),
            Native::LiftFog => self.world.lift_fog_around_unit(id).word(),
            Native::PlaySound => {
                let sound = Event::sound(self.argument(0) as i16, self.world.units[id].position);
                self.world.events.push(sound).word()
            }

            other => unreachable!("`{other}` is not in the table for units"),
        }
    }

    /// Applies a rule to a unit and the first argument.
    fn with_number<T>(&mut self, id: UnitId, rule: impl FnOnce(&mut World, UnitId, u16) -> T) -> T {
        let number = self.argument(0);
        rule(self.world, id, number)
    }

    fn answer(&mut self, id: UnitId, question: Question) -> u16 {
        let world = &mut *self.world;
        let unit = &world.units[id];
        match question {
            Question::Health => world.unit_health(id),
            Question::MoveTarget => unit.move_target.filter(|&goal| world.exists(goal)).word(),
            Question::Range => world.range_of(id),
            Question::Slot => id.0.into(),
            Question::Facing => unit.hull.facing.word(),
            Question::Target => unit.target.word(),
            Question::Home => world.ask_for_home(id).word(),
            Question::Kind => unit.kind as u16,
            Question::Itself => world.refer_to(id).word(),
            Question::Throttle => unit.throttle.into(),
            Question::HullTurnLeft => unit.hull.left_to_turn(),
            Question::IsBetweenTiles => unit.is_between_tiles().word(),
            Question::HasReloaded => (unit.reload == 0).word(),
            Question::ExplodesOnDeath => unit.kind.info().explodes_on_death.word(),
            Question::House => world.allegiance(id) as u16,
            Question::FromScenario => unit.flags.from_scenario.word(),
            Question::GunFacing => unit.gun().facing.word(),
            Question::GunTurnLeft => unit.gun().left_to_turn(),
            Question::Unused => 0,
            Question::IsSeen => unit.seen_by.contains(world.player).word(),
        }
    }

    /// Says whether it has arrived. Until then the script waits, and makes the same call again.
    fn approach(&mut self, id: UnitId) -> bool {
        let Some(goal) = self.world.units[id].move_target else { return false };
        let Some(delay) = self.world.approach(id, goal) else { return true };
        self.script().repeat_call_after(delay);
        false
    }
}

impl Word for Option<Tile> {
    fn word(self) -> u16 {
        self.map(Ref::Tile).word()
    }
}

impl Word for Relation {
    fn word(self) -> u16 {
        match self {
            Self::Absent => 0,
            Self::Friend => 1,
            Self::Foreign => -1_i16 as u16,
        }
    }
}

impl Word for Idle {
    fn word(self) -> u16 {
        match self {
            Self::No => 0,
            Self::Confirmed => 1,
            Self::Found(id) => Ref::Structure(id).code(),
        }
    }
}
