//! The other rules' cases in circumstances that their own generators seldom bring about.

use super::{save, sequence};
use crate::rules::base::{construction, placement, rebuild, upgrade};
use crate::rules::combat::{capture, explosion, fire, flight};
use crate::rules::economy::{harvest, refine};
use crate::rules::missions::{orders, palace, reinforcement, starport};
use crate::rules::prelude::*;
use crate::rules::simulation::{delivery, drive, natives, playback, targeting, team};

/// Those that make or move objects, or change tiles.
static RULES: [&Rule; 22] = [
    &construction::RULE,
    &placement::RULE,
    &rebuild::RULE,
    &upgrade::RULE,
    &capture::RULE,
    &explosion::RULE,
    &fire::RULE,
    &flight::RULE,
    &harvest::RULE,
    &refine::RULE,
    &delivery::RULE,
    &drive::RULE,
    &natives::RULE,
    &playback::RULE,
    &targeting::RULE,
    &team::RULE,
    &orders::RULE,
    &palace::RULE,
    &reinforcement::RULE,
    &starport::RULE,
    &save::RULE,
    &sequence::RULE,
];

/// What is done to a scene before a rule's generator runs, and after.
const STRAINS: [[fn(&mut Scene); 2]; 4] = [
    [|_| {}, fill_pools],
    [renumber_pictures, |_| {}],
    [Scene::move_to_far_edge, |_| {}],
    [|_| {}, deviate_most],
];

pub const STRAINED: Sweep = Sweep {
    name: "other rules' cases with full pools, odd picture numbers, the grid's far edge, or gas",
    sizes: &[RULES.len() as u64, STRAINS.len() as u64, 70],
    build: |case, at| {
        let [before, after] = STRAINS[at[1]];
        *case = Scene::case((at[0] << 16 | at[1] << 8 | at[2]) as u64, None, |s| {
            before(s);
            RULES[at[0]].generator.0(s);
            after(s);
        });
    },
};

fn deviate_most(s: &mut Scene) {
    for n in 0..s.world.units.len() {
        if s.dice.percent(70) {
            let (deviation, house) = (s.dice.between(1, 120) as u8, s.house());
            (s.world.units[n].deviation, s.world.units[n].deviated_to) = (deviation, Some(house));
        }
    }
}

fn fill_pools(s: &mut Scene) {
    for (kind, chance) in [(U::Carryall, 70), (U::Shell, 40), (U::Trike, 40), (U::Frigate, 20)] {
        if s.dice.percent(chance) {
            s.crowd_units(kind, s.dice.pick(&[0, 0, 1]));
        }
    }
    if s.dice.percent(30) {
        s.crowd_structures(S::Turret, s.rival);
    }
}

/// A tile has seven bits for an overlay, and nine for the ground.
fn renumber_pictures(s: &mut Scene) {
    for &group in PictureGroup::ALL {
        let first = match group {
            PictureGroup::Landscape => continue,
            PictureGroup::Fog => s.dice.pick(&[30, 108, 120, 240]),
            _ if group < PictureGroup::Fog => s.dice.pick(&[120, 250, 380]),
            _ => s.dice.between(496, 511),
        };
        if s.dice.percent(40) {
            s.world.pictures.insert(group, vec![first]);
        }
    }
}
