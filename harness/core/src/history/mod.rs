//! What happened in a mission, as observers of the engine's play: a list of events, and a film for its page.

mod cast;
mod ending;
mod event;
mod film;

use std::collections::HashSet;
use std::mem::replace;

use dune_engine::view::{Act, Deed};
use dune_engine::{Action, Ending, House, Item, UnitKind, World};

use self::cast::Cast;
pub use self::cast::Object;
pub use self::ending::{condition, reason_for_ending, winners};
pub use self::event::{Event, What};
pub use self::film::{Camera, Film};
use crate::sides::{Moment, Observer};

/// A house that was out of money is taken to have some again from so many credits on.
const SOLVENT: u16 = 100;

#[derive(Default)]
pub struct History {
    pub events: Vec<Event>,
    cast: Cast,
    houses: [Standing; 6],
    /// The houses that the player has seen, with the sandworms apart from their owner.
    sighted: HashSet<(House, bool)>,
    has_ended: bool,
}

#[derive(Default)]
struct Standing {
    is_out_of_money: bool,
    is_short_of_power: bool,
    was_attacked: bool,
}

impl History {
    /// The tick at which an enemy first hit something of this house's.
    pub fn first_attack_on(&self, house: House) -> Option<u32> {
        let is_it = |it: &&Event| it.what == What::FirstAttack && it.house == house;
        self.events.iter().find(is_it).map(|it| it.tick)
    }

    fn see_deed(&mut self, deed: &Deed, world: &World) {
        if deed.act == Act::Created {
            return self.cast.add(deed);
        }
        if matches!(deed.to.item, Item::Unit(kind) if kind.is_projectile()) {
            return;
        }
        let object = self.cast.object(deed.to);
        let by = deed.by.map(|it| self.cast.behind(it));
        let other = by.filter(|it| it.id != object.id);
        let event = |what| Event::about(world.clock(), what, object, deed.to.at);
        let is_worm = |it: Object| it.kind == UnitKind::Sandworm.into();
        let standing = &mut self.houses[object.house as usize];
        let enemy = other.filter(|&it| !is_worm(it) && !world.are_allied(it.house, object.house));
        if matches!(deed.act, Act::Hurt | Act::Killed)
            && enemy.is_some()
            && !replace(&mut standing.was_attacked, true)
        {
            self.events.push(Event { by: enemy, ..event(What::FirstAttack) });
        }
        let life = self.cast.life(object);
        self.events.extend(match deed.act {
            Act::Built => {
                Some(Event { by: other, at: deed.by.and_then(|it| it.at), ..event(What::Built) })
            }
            Act::Placed => Some(event(What::Placed)),
            Act::Docked => Some(event(What::Docked)),
            Act::Refined(credits) => {
                life.earned += u32::from(credits);
                None
            }
            Act::Emptied => {
                let amount = Some(std::mem::take(&mut life.earned));
                Some(Event { amount, ..event(What::Unloaded) })
            }
            Act::Unpaid => {
                (!replace(&mut standing.is_out_of_money, true)).then(|| event(What::OutOfMoney))
            }
            Act::Sighted => {
                let is_foe = is_worm(object) || !world.are_allied(world.player(), object.house);
                let is_first = is_foe && self.sighted.insert((object.house, is_worm(object)));
                is_first.then(|| event(What::FirstSighted))
            }
            Act::Captured => Some(Event { by: other, ..event(What::Captured) }),
            Act::Removed if other.is_none() => {
                (!replace(&mut life.is_over, true)).then(|| event(What::Removed))
            }
            // What is eaten, or is inside something that falls, is removed unhurt.
            Act::Killed | Act::Removed => (!replace(&mut life.is_over, true))
                .then(|| Event { by: other, ..event(What::Destroyed) }),
            _ => None,
        });
    }

    fn see_houses(&mut self, world: &World) {
        for (&house, standing) in House::ALL.iter().zip(&mut self.houses) {
            let Some(now) = world.house(house) else { continue };
            standing.is_out_of_money &= now.credits.0 < SOLVENT;
            let lack = now.power_used.saturating_sub(now.power_made);
            if !replace(&mut standing.is_short_of_power, lack > 0) && lack > 0 {
                let event = Event::of_house(world.clock(), What::LowPower, house);
                self.events.push(Event { amount: Some(lack.into()), ..event });
            }
        }
    }

    fn see_ending(&mut self, world: &World, ending: Ending) {
        let what = if ending == Ending::Won { What::Won } else { What::Lost };
        self.events.push(Event {
            amount: world.final_score().map(|it| it.total.into()),
            reason: reason_for_ending(world),
            ..Event::of_house(world.clock(), what, world.player())
        });
    }
}

impl Observer for History {
    fn see_moment(&mut self, moment: &Moment) {
        // Before the first action there is no mission yet.
        let Some(world) = moment.action.and(moment.world()) else { return };
        // A scenario's own structures are placed as it loads.
        let is_start = matches!(moment.piece, Some(Action::Begin { .. }));
        let deeds = world.deeds().iter().filter(|it| !(is_start && it.act == Act::Placed));
        deeds.for_each(|deed| self.see_deed(deed, world));
        self.see_houses(world);
        if let Some(ending) = world.ending().filter(|_| !replace(&mut self.has_ended, true)) {
            self.see_ending(world, ending);
        }
    }
}
