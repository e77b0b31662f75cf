use super::placement;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "tech-tree",
    about: "what each yard and factory offers",
    functions: &["Structure_GetBuildable"],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("offers", |_, s| s.reply > Some(0)),
        Kind("nothing", |_, s| s.replies(0)),
        Kind("greyed out", |_, s| s.sets(field!(Catalogue, offered), |offered| offered < 0)),
    ],
    sweeps: &[YARD_OFFERS, FACTORY_OFFERS],
    full_run: 10_000,
};

fn generate(s: &mut Scene) {
    let (house, likelihood) = (s.house(), s.dice.pick(&[20, 50, 90]));
    for owned in PREREQUISITES {
        if s.dice.percent(likelihood) {
            s.structure(owned, s.usually(90, house), s.nearby(6));
        }
    }
    (0..4).for_each(|_| _ = s.figures(s.dice.pick(S::ALL)));
    for _ in 0..=s.dice.below(8) {
        let kind = if s.dice.percent(10) { s.standing_kind() } else { s.dice.pick(&BUILDERS) };
        let structure = s.structure(kind, s.usually(80, house), s.nearby(9));
        s.last_structure().builder = s.dice.maybe(30, || s.dice.pick(House::ALL));
        s.last_structure().upgrade_level = s.dice.maybe(70, || s.dice.between(0, 3) as u8);
        s.last_structure().upgrade_left = s.dice.maybe(50, || s.dice.pick(&[0, 100]));
        s.act(Action::Offers { structure });
        s.actions.extend(s.dice.maybe(30, || Action::Offers { structure: s.any_structure() }));
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let structure = builder(s, roster)?.number;
    s.act(Action::Offers { structure });
    placement::in_scenario(s, roster);
    s.act(Action::Offers { structure });
    Some(())
}

/// Adds and asks a builder at each upgrade level, with and without an upgrade to come.
fn ask_each_level(case: &mut Case, kind: S, owner: House, builder: House) {
    for n in 0..8 {
        let structure = case.world.structures.len() as u8;
        let site = Tile::new(2 + 3 * (structure % 16), 20 + 3 * (structure / 16));
        let added = case.world.add_structure(kind, owner, site);
        (added.upgrade_level, added.upgrade_left, added.builder) =
            (Some(n / 2), Some(n % 2 * 100), Some(builder));
        case.actions.push(Action::Offers { structure });
    }
}

fn set_owner(case: &mut Case, owner: House, is_player: bool, owned: usize) {
    case.world.player = Some(House::ALL[(owner as usize + usize::from(!is_player)) % 6]);
    for (n, kind) in (0..).zip(PREREQUISITES).filter(|(n, _)| owned >> n & 1 == 1) {
        case.world.add_structure(kind, owner, Tile::new(2 + 3 * n, 10));
    }
}

const YARD_OFFERS: Sweep = Sweep {
    name: "a yard of every house, side, mission, upgrade and set of prerequisites",
    sizes: &[128, 9, 6, 2],
    build: |case, at| {
        let owner = House::ALL[at[2]];
        case.world.mission = Some(at[1] as u8 + 1);
        set_owner(case, owner, at[3] == 1, at[0]);
        ask_each_level(case, S::Yard, owner, owner);
    },
};

/// A factory reads neither the mission nor the mode, so they only go round with the rest.
const FACTORY_OFFERS: Sweep = Sweep {
    name: "every factory of every builder, upgrade and set of prerequisites",
    sizes: &[128, 5, 6],
    build: |case, at| {
        let turn = at.iter().sum::<usize>();
        let owner = House::ALL[turn % 6];
        (case.world.mission, case.world.mode) =
            (Some((turn % 9) as u8 + 1), Some(Mode::ALL[turn % 2]));
        set_owner(case, owner, turn % 5 < 3, at[0]);
        ask_each_level(case, BUILDERS[1 + at[1]], owner, House::ALL[at[2]]);
    },
};
