//! A player who mostly gives sensible orders: builds a base, harvests, gathers an army and attacks.
//!
//! Now and then it clicks at random, to reach what no sensible player would.

use dune_engine::placement::Site;
use dune_engine::view::{StructureView, UnitView};
use dune_engine::{
    Action, Click, Item, Order, StructureKind as S, Target, Tile, UnitKind as U, World,
};

use super::conduct::Commander;
use super::parts::any_click;
use super::situation::{ALARM, Situation, tiles_between};
use crate::rules::generate::Dice;

/// What it builds, in order.
const WISHES: [S; 18] = [
    S::Windtrap,
    S::Refinery,
    S::LightFactory,
    S::Outpost,
    S::Refinery,
    S::HeavyFactory,
    S::Barracks,
    S::RocketTurret,
    S::Turret,
    S::Refinery,
    S::Starport,
    S::RepairFacility,
    S::HighTech,
    S::Ix,
    S::Palace,
    S::Wor,
    S::RocketTurret,
    S::RocketTurret,
];

pub struct RandomPlayer {
    dice: Dice,
    /// How many fighters it gathers before it attacks.
    army: usize,
    is_attacking: bool,
    /// It pauses after most orders.
    is_rested: bool,
}

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        let dice = Dice::new(seed);
        Self { army: dice.between(6, 16).into(), dice, is_attacking: false, is_rested: true }
    }
}

impl Commander for RandomPlayer {
    fn decide(&mut self, world: &World) -> Action {
        let was_rested = std::mem::replace(&mut self.is_rested, true);
        let order = (was_rested || self.dice.percent(50)).then(|| {
            let view = Situation::of(world, &self.dice);
            let fighters = view.fighters().count();
            self.is_attacking =
                fighters >= if self.is_attacking { self.army / 3 } else { self.army };
            view.choose(self.is_attacking)
        });
        self.is_rested = !matches!(order, Some(Some(_)));
        order.flatten().unwrap_or_else(|| Action::play(self.dice.between(30, 240).into()))
    }
}

impl Situation<'_> {
    fn choose(&self, is_attacking: bool) -> Option<Action> {
        if self.dice.percent(4) {
            return self.whim();
        }
        self.place()
            .or_else(|| self.use_palace())
            .or_else(|| self.extend_base())
            .or_else(|| self.make_unit())
            .or_else(|| self.fight(is_attacking))
            .or_else(|| self.look_after_base())
            .or_else(|| self.look_after_units())
    }

    /// The best of some sites beside the base, by how much of it has slabs.
    fn site_for(&self, kind: S) -> Option<Tile> {
        let tried = (0..60).filter_map(|_| Some(self.near(self.one_of(&self.base)?.at, 3)));
        let missing = |at| match self.world.site(kind, at) {
            Site::Valid => Some((0, at)),
            Site::ShortOfSlabs(missing) => Some((missing, at)),
            _ => None,
        };
        tried.filter_map(missing).min().map(|(_, at)| at)
    }

    fn place(&self) -> Option<Action> {
        let yard = self
            .owned(S::Yard)
            .find(|it| it.holds.is_some() && it.countdown == 0 && !it.on_hold && !it.upgrading)?;
        let Item::Structure(kind) = yard.holds? else { return None };
        match self.site_for(kind) {
            Some(at) => Some(Action::OrderPlace { structure: yard.number, at }),
            None => self
                .dice
                .maybe(10, || Action::OrderBuild { structure: yard.number, item: S::Slab.into() }),
        }
    }

    fn extend_base(&self) -> Option<Action> {
        let yard =
            self.owned(S::Yard).find(|it| it.holds.is_none() && !it.upgrading && !it.repairing)?;
        let (house, menu) = (self.world.house(yard.owner)?, self.world.menu(yard.number));
        let needs = [
            (S::Windtrap, house.power_made < house.power_used),
            (
                S::Silo,
                self.credits.saturating_add(200) > house.storage.0
                    && self.owned(S::Refinery).count() > 1,
            ),
            (self.dice.pick(&[S::Slab, S::LargeSlab, S::Wall]), self.dice.percent(8)),
        ];
        let needs = needs.into_iter().filter_map(|(kind, is_needed)| is_needed.then_some(kind));
        let kind = needs.chain(self.lacking(&WISHES)).find(|&kind| menu.contains(&kind.into()))?;
        // Once it has the basics, the army comes first.
        let reserve = if self.base.len() > 7 && kind != S::Windtrap { 700 } else { 100 };
        (self.credits >= reserve)
            .then_some(Action::OrderBuild { structure: yard.number, item: kind.into() })
    }

    fn make_unit(&self) -> Option<Action> {
        let house = self.world.house(self.world.player()).filter(|it| it.units < it.unit_cap)?;
        let reserve = if self.owned(S::Refinery).count() < 2 { 700 } else { 300 };
        let is_free = |it: &&StructureView| {
            it.kind != S::Yard && it.holds.is_none() && !it.upgrading && !it.repairing
        };
        let makers = self
            .base
            .iter()
            .filter(is_free)
            .map(|it| (it, self.world.menu(it.number)))
            .filter(|(_, menu)| !menu.is_empty());
        let (maker, menu) = self.one_of(makers).filter(|_| house.credits.0 >= reserve)?;
        let harvesters = self.units.iter().filter(|it| it.kind == U::Harvester).count();
        let is_wanted = |item: &Item| match item {
            Item::Unit(U::Harvester) => harvesters < 3,
            Item::Unit(U::Mcv | U::Carryall | U::Soldier) => self.dice.percent(5),
            _ => true,
        };
        Some(match (maker.kind, self.one_of(menu.into_iter().filter(is_wanted))?) {
            (S::Starport, Item::Unit(kind)) => {
                Action::OrderBuy { structure: maker.number, kind, count: self.dice.maybe(30, || 2) }
            }
            _ if maker.can_upgrade && self.dice.percent(30) => {
                Action::OrderUpgrade { structure: maker.number }
            }
            (_, item) => Action::OrderBuild { structure: maker.number, item },
        })
    }

    fn use_palace(&self) -> Option<Action> {
        let palace =
            self.owned(S::Palace).find(|it| it.countdown == 0).filter(|_| self.dice.percent(50))?;
        Some(Action::OrderPalace {
            structure: palace.number,
            target: self.one_of(&self.enemies).map(|&(target, _)| target),
        })
    }

    /// Sends a fighter at the nearest enemy: one that is idle, or that is passing an enemy unit on its way.
    fn fight(&self, is_attacking: bool) -> Option<Action> {
        let is_threat = |at: Tile| self.base.iter().any(|it| tiles_between(it.at, at) <= ALARM);
        let order = |unit: &UnitView| {
            let distance = |&&(_, at): &&(Target, Tile)| tiles_between(unit.position.tile(), at);
            let enemy = self
                .enemies
                .iter()
                .filter(|&&(_, at)| is_attacking || is_threat(at))
                .min_by_key(distance)?;
            let is_due =
                unit.order != Order::Attack || (distance(&enemy) < 4 && self.dice.percent(15));
            is_due.then_some(Action::Order {
                unit: unit.number,
                order: Order::Attack,
                target: Some(enemy.0),
            })
        };
        self.one_of(self.fighters().filter_map(order))
    }

    fn look_after_base(&self) -> Option<Action> {
        let it = self
            .one_of(&self.base)
            .filter(|it| self.credits > 100 && !it.repairing && !it.upgrading)?;
        let structure = it.number;
        if it.on_hold && it.holds.is_some() {
            Some(Action::OrderHold { structure })
        } else if it.hitpoints < it.full_hitpoints / 4 * 3 {
            Some(Action::OrderRepair { structure })
        } else {
            (it.can_upgrade && it.holds.is_none() && self.credits > 600)
                .then_some(Action::OrderUpgrade { structure })
        }
    }

    fn look_after_units(&self) -> Option<Action> {
        let it = self.one_of(&self.units)?;
        let stroll = Some(Target::Tile(self.near(it.position.tile(), 5)));
        let (order, target) = match (it.kind, it.order) {
            (U::Mcv, _) if self.dice.percent(50) => (Order::Deploy, None),
            (U::Harvester, Order::Stop) => (Order::Harvest, stroll),
            (U::Harvester, _) | (_, Order::Attack) => return None,
            _ => self.dice.maybe(15, || (Order::Move, stroll))?,
        };
        Some(Action::Order { unit: it.number, order, target })
    }

    fn whim(&self) -> Option<Action> {
        let (d, structure) = (self.dice, self.one_of(&self.base)?);
        let any = self.one_of(
            self.enemies
                .iter()
                .map(|&(target, _)| target)
                .chain(self.units.iter().map(|it| Target::Unit(it.number))),
        )?;
        let target = d.pick(&[
            any,
            Target::Tile(self.near(structure.at, 12)),
            Target::Structure(structure.number),
        ]);
        Some(match d.below(8) {
            0 => Action::Look { at: target },
            1 => Action::Select { target },
            2 => Action::OrderHold { structure: structure.number },
            3 => Action::OrderRepair { structure: structure.number },
            4 | 5 => Action::Click {
                on: d.pick(&[Click::Cancel, any_click(d, target), any_click(d, target)]),
            },
            _ => {
                let unit = self.one_of(&self.units)?;
                let order = d.pick(&[d.pick(&unit.kind.buttons()), Order::AreaGuard]);
                Action::Order {
                    unit: unit.number,
                    order,
                    target: order.needs_target().then_some(target),
                }
            }
        })
    }
}
