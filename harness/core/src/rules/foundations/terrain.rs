use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "terrain",
    about: "the map generator",
    functions: &["Map_CreateLandscape", "Map_AddSpiceOnTile"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("mountains", |_, s| s.sets_in(field!(Tile, ground), 160..176)),
        Kind("thick spice", |_, s| s.sets_in(field!(Tile, ground), 192..)),
        Kind("no spice", |_, s| !s.sets_in(field!(Tile, ground), 176..)),
    ],
    sweeps: &[],
    full_run: 1_500,
};

fn generate(s: &mut Scene) {
    s.world.ground = Some(s.any_terrain());
    // Scenarios use seeds of up to five digits.
    let seed = if s.dice.percent(30) { s.dice.word() % 100_000 } else { s.dice.word() };
    s.act(Action::GenerateTerrain { seed });
    // The game never does this to a map in use, but a typed case can.
    if s.dice.percent(10) {
        s.some_structures(&[], None, 2);
        s.some_units(3, 3);
        s.act(Action::Destroy { structure: 0 });
        s.wait(2, 3, &[Phase::Units], None);
    }
}
