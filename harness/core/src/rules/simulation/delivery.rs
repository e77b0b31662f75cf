//! `delivery`: carryalls and frigates book, pick up and set down.

use dune_engine::{
    Action, Argument, Native, Role, StructureKind as S, Target, Terrain, UnitKind as U,
};

use super::arguments::call_with;
use super::parts::{GROUND_UNITS, answers, is_structure, is_unit};
use crate::cases::field;
use crate::rules::generate::{Generator, Scene};
use crate::rules::kind::Kind;
use crate::rules::rule::Rule;

pub const NATIVES: [Native; 14] = [
    Native::CallCarrier,
    Native::DismissCarrier,
    Native::CheckBooking,
    Native::BookStructure,
    Native::FindFreeStructure,
    Native::GoToNearest,
    Native::PickUp,
    Native::Deliver,
    Native::IsBadLanding,
    Native::Approach,
    Native::SendForCarrier,
    Native::ConfirmBooking,
    Native::SendAway,
    Native::Deploy,
];

pub static RULE: Rule = Rule {
    name: "delivery",
    about: "carryalls and frigates: booking, pickup and setting down",
    functions: &[
        "Script_Unit_TransportDeliver",
        "Script_Unit_Pickup",
        "Script_Unit_MoveToTarget",
        "Script_Unit_MoveToStructure",
        "Unit_CallUnitByType",
        "Script_Structure_FindUnitByType",
        "Object_Script_Variable4_Link",
    ],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("carrier called", |a, s| answers(a, s, Native::CallCarrier, is_unit)),
        Kind("sent for", |a, s| answers(a, s, Native::SendForCarrier, is_unit)),
        Kind("dock booked", |a, s| answers(a, s, Native::BookStructure, is_structure)),
        Kind("lifted", |_, s| s.sets(field!(Unit, off_map), |off| off == 1)),
        Kind("collected", |a, s| answers(a, s, Native::PickUp, |result| result == 1)),
        Kind("delivered", |a, s| answers(a, s, Native::Deliver, |result| result == 1)),
        Kind("set down", |_, s| s.sets(field!(Unit, off_map), |off| off == 0)),
    ],
    sweeps: &[],
    full_run: 4_000,
};

/// Carriers serve whoever calls, and every vehicle does.
const CARRIERS: &str = "on carryall, frigate:
wait: delay(10); if !my.move_target && cargo_kind() >= 0: book_structure(structure.refinery)
if !my.move_target: goto wait
approach(); if cargo_kind() < 0: pick_up(); goto wait
deliver(); goto wait
on others:
hail: call_carrier(unit.carryall); delay(60); check_booking(); goto hail";
const DOCKS: &str = "on refinery, repair_facility, starport, heavy_factory:
serve: if !confirm_booking(): if !send_for_carrier(unit.carryall): deploy()
delay(30); goto serve";

/// The numbers of the parties to a delivery.
struct Depot {
    structure: u8,
    carrier: u8,
    passenger: u8,
}

fn depot(s: &mut Scene, cargo: usize) -> Depot {
    s.landscape(5, 4);
    if s.dice.percent(10) {
        s.world.ground = Some(Terrain::Mountain);
    }
    let house = s.house();
    let usually = |s: &Scene| if s.dice.percent(88) { house } else { s.house() };
    let kinds = [
        S::Refinery,
        S::Refinery,
        S::RepairFacility,
        S::RepairFacility,
        S::Starport,
        S::HeavyFactory,
    ];
    let structure = (0..s.dice.between(1, 4))
        .map(|_| s.depot(s.dice.pick(&kinds), usually(s)))
        .last()
        .unwrap_or(0);
    let passenger =
        s.unit(s.dice.pick(&[U::Harvester, s.dice.pick(GROUND_UNITS)]), usually(s), s.nearby(3));
    if s.dice.percent(30) {
        s.carrier(usually(s), s.nearby(6), s.dice.below(2));
    }
    let carrier = s.carrier(house, s.nearby(3), cargo);
    if s.dice.percent(20) {
        s.some_units(3, 3);
        s.vary_state();
    }
    Depot { structure, carrier, passenger }
}

impl Depot {
    fn send_carrier(&self, s: &mut Scene) {
        let (structure, passenger) =
            (Target::Structure(self.structure), Target::Unit(self.passenger));
        let goal = s.dice.pick(&[structure, structure, passenger, Target::Tile(s.nearby(4))]);
        let (booking, carrier) =
            (s.dice.maybe(50, || goal), &mut s.world.units[usize::from(self.carrier)]);
        (carrier.move_target, carrier.booking) = (Some(goal), booking);
    }

    fn call(&self, s: &mut Scene, native: Native) {
        match native {
            _ if native.number(Role::Units).is_none() => {
                s.call(Role::Structures, self.structure, native)
            }
            Native::CallCarrier | Native::DismissCarrier | Native::GoToNearest => {
                s.call(Role::Units, self.passenger, native)
            }
            _ => s.call(Role::Units, self.carrier, native),
        }
    }
}

/// One call, with a carrier that is ready for it.
pub fn call_in_depot(s: &mut Scene, native: Native) {
    let is_loaded =
        matches!(native, Native::Deliver | Native::IsBadLanding | Native::BookStructure);
    let depot = depot(s, if is_loaded { s.dice.between(1, 2).into() } else { 0 });
    if !matches!(native, Native::CallCarrier | Native::SendForCarrier) {
        depot.send_carrier(s);
    }
    depot.call(s, native);
}

fn generate(s: &mut Scene) {
    const ERRANDS: [&[Native]; 4] = [
        &[
            Native::CallCarrier,
            Native::Approach,
            Native::PickUp,
            Native::CheckBooking,
            Native::Deliver,
        ],
        &[
            Native::SendForCarrier,
            Native::ConfirmBooking,
            Native::PickUp,
            Native::IsBadLanding,
            Native::Deliver,
        ],
        &[
            Native::BookStructure,
            Native::Deliver,
            Native::SendForCarrier,
            Native::PickUp,
            Native::Deploy,
        ],
        &[Native::Deliver, Native::Deliver, Native::Deploy, Native::CallCarrier, Native::PickUp],
    ];
    let errand = s.dice.below(ERRANDS.len());
    let depot = depot(s, if errand < 2 { 0 } else { s.dice.between(1, 3).into() });
    if errand == 3 || s.dice.percent(15) {
        depot.send_carrier(s);
    }
    if s.dice.percent(12) {
        s.programs([CARRIERS, DOCKS, ""].map(Into::into));
        return s.play(s.dice.between(50, 900), &[]);
    }
    let has_home = errand == 0 && s.dice.percent(40);
    if has_home {
        let home = vec![Argument::Name("info.home".to_owned())];
        s.act(call_with(Role::Units, depot.passenger, Native::Info, home));
    }
    for &native in ERRANDS[errand] {
        match s.dice.below(25) {
            0..3 => depot.call(s, s.dice.pick(&NATIVES)),
            3 => s.act(Action::Die { unit: s.dice.pick(&[depot.passenger, depot.carrier]) }),
            4 => s.act(Action::Damage { target: s.target(), damage: 2000 }),
            _ => {}
        }
        depot.call(s, native);
        if has_home && native == Native::PickUp {
            depot.call(s, Native::BookStructure);
        }
    }
}
