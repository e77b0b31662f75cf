//! Any action in any world, or a quick rule's case with a few odd values.

use dune_engine::World;
use dune_engine::screen::{Input, KeyCode};
use strum::VariantArray;

use super::any_world::{self, RARELY, any_offset, any_target, any_tile};
use crate::rules::base::{
    construction, decay, placement, power, rebuild, repair, tech_tree, upgrade,
};
use crate::rules::combat::{capture, explosion, fire, flight};
use crate::rules::economy::{harvest, refine, storage};
use crate::rules::files::{profile, scenario};
use crate::rules::missions::any_click;
use crate::rules::prelude::*;
use crate::rules::simulation::arguments::{Sort, argument, call_with, sort_of};
use crate::rules::simulation::{delivery, natives, targeting, team};

static QUICK_RULES: [&Rule; 19] = [
    &construction::RULE,
    &decay::RULE,
    &placement::RULE,
    &power::RULE,
    &rebuild::RULE,
    &repair::RULE,
    &tech_tree::RULE,
    &upgrade::RULE,
    &capture::RULE,
    &explosion::RULE,
    &fire::RULE,
    &flight::RULE,
    &harvest::RULE,
    &refine::RULE,
    &storage::RULE,
    &delivery::RULE,
    &natives::RULE,
    &targeting::RULE,
    &team::RULE,
];

pub fn generate(s: &mut Scene) {
    if s.dice.percent(80) {
        s.dice.pick(&QUICK_RULES).generator.0(s);
        return any_world::add_odd_values(s);
    }
    any_world::fill(s);
    // The format takes a first action only if it names what is listed, and a wait names nothing.
    s.act(Action::wait(s.dice.below(2) as u32));
    for _ in 0..s.dice.between(1, 12) {
        let mut verb = if s.dice.percent(25) { Verb::Advance } else { s.dice.pick(Verb::VARIANTS) };
        if s.world.main_loop && s.dice.percent(30) {
            verb = s.dice.pick(&[Verb::Click, Verb::Select, Verb::Play, Verb::Input]);
        }
        let action =
            any_action(s, verb).filter(|action| s.world.main_loop || !action.needs_main_loop());
        s.actions.extend(action);
    }
}

fn any_input(s: &Scene) -> Option<Vec<Input>> {
    let d = &s.dice;
    let any = |_| {
        let (key, count, is_on) = (d.pick(KeyCode::ALL), d.between(0, 30), d.percent(50));
        d.pick(&[
            Input::Wait(count.into()),
            Input::Calls(count.into()),
            Input::Ticks(count),
            Input::Mouse([d.between(0, 330), d.between(0, 210)]),
            Input::Down(key),
            Input::Up(key),
            Input::Speaking(is_on),
            Input::Tune(is_on),
            Input::Mentat(count),
        ])
    };
    s.world.real_time.then(|| (0..d.below(12)).map(any).collect())
}

fn any_action(s: &Scene, verb: Verb) -> Option<Action> {
    let d = &s.dice;
    let unit = d.below(s.world.units.len() + 2) as u8;
    let structure = d.below(s.world.structures.len() + 1) as u8;
    let (kind, house, target) = (d.pick(S::ALL), d.maybe(70, || s.house()), any_target(s));
    let (on, damage, tile) = (d.maybe(60, || d.percent(50)), d.any_number(), any_tile(s));
    let at = if d.one_in(RARELY) { tile } else { Tile::new(tile.x(), tile.y().min(60)) };
    // These take far longer than the rest, and leave little of the world.
    let seldom = d.one_in(8);
    let item = || d.pick(&[Item::Unit(d.pick(U::ALL)), kind.into()]);
    let phases = |chance| Phase::ALL.iter().copied().filter(|_| d.percent(chance)).collect();
    Some(match verb {
        Verb::CheckSite => Action::CheckSite { kind, at: tile },
        Verb::Place => Action::Place { kind, house, at },
        Verb::PlaceReady => Action::PlaceReady { structure, at },
        Verb::Offers => Action::Offers { structure },
        Verb::PickNext => Action::PickNext { structure },
        Verb::Build => Action::Build { structure, item: item(), menu: d.percent(40) },
        Verb::Cancel => Action::Cancel { structure },
        Verb::Hold => Action::Hold { structure, on: d.percent(50) },
        Verb::Repair => Action::Repair { structure, on },
        Verb::Upgrade => Action::Upgrade { structure, on },
        Verb::Deploy => Action::Deploy { structure },
        Verb::Harvest => Action::Harvest { unit },
        Verb::Status => Action::Status { unit },
        Verb::Enter => Action::Enter { unit, structure },
        Verb::Refine => Action::Refine { structure },
        Verb::Aim => Action::Aim { unit, target },
        Verb::Fire => Action::Fire { unit, target: d.maybe(70, || target) },
        Verb::TurretFire => Action::TurretFire { structure, target },
        Verb::Launch => {
            let kind = d.pick(unit_kinds(U::Harvester, U::Frigate));
            Action::Launch { kind, house, from: tile, damage, target }
        }
        Verb::Explode => {
            let (kind, offset) = (d.pick(Blast::ALL), any_offset(d));
            Action::Explode { kind, at: tile, offset, damage, by: d.maybe(60, || unit) }
        }
        Verb::Damage => Action::Damage { target, damage },
        Verb::Die => Action::Die { unit },
        Verb::Destroy => Action::Destroy { structure },
        Verb::Advance => {
            let frame = d.maybe(70, || d.biased(&[3, 30, 60, 180, 900], 2000).max(1));
            let ticks = u32::from(d.between(0, 40)) * u32::from(frame.unwrap_or(2));
            let phases = phases(60);
            let until =
                d.pick(&[None, None, None, Some(Until::Impact), Some(Until::Built(structure))]);
            Action::Advance { ticks, frame, phases, until }
        }
        Verb::Play => {
            let Action::Advance { ticks, frame, phases, until } = any_action(s, Verb::Advance)?
            else {
                return None;
            };
            let (ticks, frame) =
                if s.world.real_time { (ticks % 200, None) } else { (ticks, frame) };
            Action::Play { ticks, frame, phases, until, paused: d.percent(20) }
        }
        Verb::Drive => {
            let ticks = Some(d.between(0, 200).into());
            Action::Drive { unit, to: tile, ticks, phases: phases(50) }
        }
        Verb::Unfold => Action::Unfold { unit },
        Verb::Call => {
            let (role, caller) = d.pick(&[
                (Role::Units, unit),
                (Role::Units, unit),
                (Role::Structures, structure),
                (Role::Teams, d.below(2) as u8),
            ]);
            // Most worlds have no texts to show.
            let native = Some(d.pick(role.natives()))
                .filter(|&it| sort_of(it, 0) != Sort::Text || d.one_in(RARELY))?;
            let any = |place| match (argument(s, sort_of(native, place)), d.below(8)) {
                (Argument::Number(number @ 0x8000..), 0..4) => Argument::Negative(number as i16),
                (_, 4) => Argument::Name("order.move".to_owned()),
                (suitable, _) => suitable,
            };
            call_with(role, caller, native, (0..native.arity()).map(any).collect())
        }
        Verb::Begin => Action::Begin { text: seldom.then(|| scenario::text(s))? },
        Verb::Click => Action::Click { on: any_click(d, target) },
        Verb::Look => Action::Look { at: target },
        Verb::Select => Action::Select { target },
        Verb::Order => {
            Action::Order { unit, order: d.pick(Order::ALL), target: d.maybe(60, || target) }
        }
        Verb::OrderBuild => Action::OrderBuild { structure, item: item() },
        Verb::OrderPlace => Action::OrderPlace { structure, at },
        Verb::OrderHold => Action::OrderHold { structure },
        Verb::OrderRepair => Action::OrderRepair { structure },
        Verb::OrderUpgrade => Action::OrderUpgrade { structure },
        Verb::OrderBuy => Action::OrderBuy {
            structure,
            kind: d.pick(U::ALL),
            count: d.maybe(50, || d.any_byte()),
        },
        Verb::OrderPalace => Action::OrderPalace { structure, target: d.maybe(60, || target) },
        Verb::Save => seldom.then_some(Action::Save {})?,
        Verb::Load if seldom => {
            Action::Load { bytes: World::new(&s.world).ok()?.save().to_bytes() }
        }
        Verb::Load => Action::Load { bytes: Vec::new() },
        Verb::Input => Action::Input { input: any_input(s)? },
        Verb::Pass => Action::Pass { input: any_input(s)? },
        Verb::DrawByte => Action::DrawByte {},
        Verb::DrawRange => Action::DrawRange { min: d.any_number(), max: d.any_number() },
        Verb::ReadTables => seldom.then_some(Action::ReadTables {})?,
        Verb::GenerateTerrain => seldom.then(|| Action::GenerateTerrain { seed: d.word() })?,
        Verb::ReadIni => {
            let (section, key) = ("UNITS".to_owned(), d.maybe(50, || "ID001".to_owned()));
            Action::ReadIni { section, key, text: seldom.then(|| scenario::text(s))? }
        }
        Verb::LoadScenario => Action::LoadScenario {
            unprepared: d.percent(50),
            text: seldom.then(|| scenario::text(s))?,
        },
        Verb::LoadProfile => Action::LoadProfile { text: seldom.then(|| profile::text(s))? },
    })
}
