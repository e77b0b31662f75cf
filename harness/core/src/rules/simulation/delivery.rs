use dune_engine::Native::*;

use super::arguments::call_with;
use crate::rules::prelude::*;

pub const NATIVES: [Native; 14] = [
    CallCarrier,
    DismissCarrier,
    CheckBooking,
    BookStructure,
    FindFreeStructure,
    GoToNearest,
    PickUp,
    Deliver,
    IsBadLanding,
    Approach,
    SendForCarrier,
    ConfirmBooking,
    SendAway,
    Deploy,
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
        Kind("carrier called", |a, s| is_unit(result_of(CallCarrier, a, s))),
        Kind("sent for", |a, s| is_unit(result_of(SendForCarrier, a, s))),
        Kind("dock booked", |a, s| is_structure(result_of(BookStructure, a, s))),
        Kind("lifted", |_, s| s.sets_to(field!(Unit, off_map), 1)),
        Kind("collected", |a, s| result_of(PickUp, a, s) == Some(1)),
        Kind("delivered", |a, s| result_of(Deliver, a, s) == Some(1)),
        Kind("set down", |_, s| s.sets_to(field!(Unit, off_map), 0)),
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
    let (refinery, repair) = (S::Refinery, S::RepairFacility);
    let docks = [refinery, refinery, repair, repair, S::Starport, S::HeavyFactory];
    let mut structure = 0;
    for _ in 0..s.dice.between(1, 4) {
        structure = s.depot(s.dice.pick(&docks), s.usually(88, house));
    }
    let kind = s.dice.pick(&[U::Harvester, s.dice.pick(GROUND_UNITS)]);
    let passenger = s.unit(kind, s.usually(88, house), s.nearby(3));
    if s.dice.percent(30) {
        s.carrier(s.usually(88, house), s.nearby(6), s.dice.below(2));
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
        let (dock, passenger) = (Target::Structure(self.structure), Target::Unit(self.passenger));
        let goal = s.dice.pick(&[dock, dock, passenger, Target::Tile(s.nearby(4))]);
        let carrier = &mut s.world.units[usize::from(self.carrier)];
        (carrier.move_target, carrier.booking) = (Some(goal), s.dice.maybe(50, || goal));
    }

    fn call(&self, s: &mut Scene, native: Native) {
        let (role, caller) = match native {
            _ if native.number(Role::Units).is_none() => (Role::Structures, self.structure),
            CallCarrier | DismissCarrier | GoToNearest => (Role::Units, self.passenger),
            _ => (Role::Units, self.carrier),
        };
        s.call(role, caller, native);
    }
}

/// One call, with a carrier that is ready for it.
pub fn call_in_depot(s: &mut Scene, native: Native) {
    let is_loaded = matches!(native, Deliver | IsBadLanding | BookStructure);
    let depot = depot(s, if is_loaded { s.dice.between(1, 2).into() } else { 0 });
    if !matches!(native, CallCarrier | SendForCarrier) {
        depot.send_carrier(s);
    }
    depot.call(s, native);
}

fn generate(s: &mut Scene) {
    const ERRANDS: [&[Native]; 4] = [
        &[CallCarrier, Approach, PickUp, CheckBooking, Deliver],
        &[SendForCarrier, ConfirmBooking, PickUp, IsBadLanding, Deliver],
        &[BookStructure, Deliver, SendForCarrier, PickUp, Deploy],
        &[Deliver, Deliver, Deploy, CallCarrier, PickUp],
    ];
    let errand = s.dice.below(ERRANDS.len());
    let depot = depot(s, if errand < 2 { 0 } else { s.dice.between(1, 3).into() });
    if errand == 3 || s.dice.percent(15) {
        depot.send_carrier(s);
    }
    if s.dice.percent(12) {
        s.programs([CARRIERS, DOCKS, ""]);
        return s.play(s.dice.between(50, 900), &[]);
    }
    let has_home = errand == 0 && s.dice.percent(40);
    if has_home {
        let home = vec![Argument::Name("info.home".to_owned())];
        s.act(call_with(Role::Units, depot.passenger, Info, home));
    }
    for &native in ERRANDS[errand] {
        match s.dice.below(25) {
            0..3 => depot.call(s, s.dice.pick(&NATIVES)),
            3 => s.act(Action::Die { unit: s.dice.pick(&[depot.passenger, depot.carrier]) }),
            4 => s.act(Action::Damage { target: s.target(), damage: 2000 }),
            _ => {}
        }
        depot.call(s, native);
        if has_home && native == PickUp {
            depot.call(s, BookStructure);
        }
    }
}
