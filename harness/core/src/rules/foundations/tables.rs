use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "tables",
    about: "every unit, structure, house and terrain figure that the engine holds",
    functions: &[
        "g_table_unitInfo",
        "g_table_structureInfo",
        "g_table_houseInfo",
        "g_table_landscapeInfo",
    ],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[Kind("listed", |_, s| s.alters(field!(UnitTable, cost)))],
    sweeps: &[],
    full_run: 1_000,
};

fn generate(s: &mut Scene) {
    Item::all().for_each(|item| _ = s.figures(item));
    s.act(Action::ReadTables {});
}
