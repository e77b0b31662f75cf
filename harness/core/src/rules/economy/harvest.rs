use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "harvest",
    about: "gathering spice, thinning it, and the status line",
    functions: &[
        "Script_Unit_Harvest",
        "Unit_DisplayStatusText",
        "Map_ChangeSpiceAmount",
        "Map_FixupSpiceEdges",
    ],
    generator: Generator(generate),
    in_scenario: Some(in_scenario),
    kinds: &[
        Kind("gathered", |_, s| s.alters(field!(Unit, load))),
        Kind("filled", |_, s| s.sets_to(field!(Unit, load), 100)),
        Kind("thinned", |_, s| s.alters(field!(Tile, ground))),
        Kind("shown harvesting", |_, s| s.says(Message::LoadHarvesting)),
        Kind("shown returning", |_, s| s.says(Message::LoadReturning)),
        Kind("shown waiting", |_, s| s.says(Message::LoadAwaitingPickup)),
    ],
    sweeps: &[],
    full_run: 30_000,
};

fn generate(s: &mut Scene) {
    // The grid's own edge matters here, in play or not.
    if s.dice.percent(10) {
        s.centre = Tile::new(s.dice.pick(&[0, 30, 63]), s.dice.pick(&[0, 30, 63]));
    }
    s.world.ground = Some(s.dice.pick(&SANDS));
    s.scatter(&SANDS, 5, 2);
    s.scatter(&[], 1, 1);
    if s.dice.percent(4) {
        // A wall that was built on spice leaves its rubble there.
        s.world.add_tile(Terrain::DestroyedWall, s.centre).sprite = Some(s.dice.between(176, 207));
    }
    s.some_structures(&[S::Refinery], None, 1);
    let kind = if s.dice.percent(85) { U::Harvester } else { s.dice.pick(U::ALL) };
    let unit = s.unit(kind, s.house(), s.centre);
    if s.dice.percent(15) {
        s.unit(U::Carryall, s.house(), s.nearby(3));
    }
    s.vary_state();
    if s.dice.percent(40) {
        s.world.units[0].order = Some(s.dice.pick(&[Order::Harvest, Order::Move]));
        s.world.units[0].move_target = Some(s.target());
    }
    for _ in 0..=s.dice.below(16) {
        s.act(if s.dice.percent(85) { Action::Harvest { unit } } else { Action::Status { unit } });
    }
    if s.dice.percent(15) {
        s.wait(s.dice.between(1, 40), 5, &[Phase::Units], None);
    }
}

pub fn in_scenario(s: &mut Scene, roster: &Roster) -> Option<()> {
    let unit = one_of(s, &roster.units, |one| one.kind == U::Harvester)?.number;
    (0..=s.dice.below(16)).for_each(|_| s.act(Action::Harvest { unit }));
    s.act(Action::Status { unit });
    Some(())
}
