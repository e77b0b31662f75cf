//! The published list of fields, with their places in OpenDUNE. It is rewritten as the other generated pages are.

use std::io::Write;
use std::process::{Command, Stdio};

use dune_core::cases::Signature;
use dune_engine::internal::{Description, Record, STATE_VERSION, Verb};
use expect_test::expect_file;
use strum::VariantArray;

use super::reference::{check, code, repository, table};
use crate::report::fields::{member, type_name};

/// What the adapter calls each record, and the C type or table that it is.
const VARIABLES: [(&str, &str, &str); 14] = [
    ("tile", "t", "Tile"),
    ("default-tile", "t", "Tile"),
    ("house", "h", "House"),
    ("structure", "it", "Structure"),
    ("unit", "it", "Unit"),
    ("team", "t", "Team"),
    ("explosion", "e", "Explosion"),
    ("animation", "it", "Animation"),
    ("reinforcement", "r", "Reinforcement"),
    ("catalogue", "info", "ObjectInfo"),
    ("structure-table", "it", "StructureInfo"),
    ("unit-table", "it", "UnitInfo"),
    ("explosion-table", "step", "ExplosionCommandStruct"),
    ("animation-table", "step", "AnimationCommandStruct"),
];

/// Where the adapter goes by way of a name of its own, or has more to do than to read.
const REWORDED: [(&str, &str); 14] = [
    ("tile.base", "g_mapTileID[n]"),
    ("default-tile.base", "g_mapTileID[n]"),
    ("catalogue.stock", "g_starportAvailable[n - 19]"),
    ("explosion.kind", "Explosion.commands"),
    ("structure-order.slot", "g_structureFindArray[n]"),
    ("unit-order.slot", "g_unitFindArray[n]"),
    ("structure-table.products", "StructureInfo.buildableUnits"),
    ("game.battle_music", "g_musicInBattle"),
    ("game.team_alerted", ""),
    ("interface.ending", ""),
    ("screen.clock_stopped", ""),
    ("screen.buttons", ""),
    ("screen.mentat_visits", ""),
    ("screen.left", ""),
];

#[test]
fn members() {
    let mut source = String::from(
        "#include \"fields.h\"\n#define F T\n#define D(name, read, write) T(name, read)\n#define T(name, read) @ name read\n",
    );
    for record in Record::all() {
        source += &format!("$ {}_FIELDS\n", record.name.to_uppercase().replace('-', "_"));
    }
    let mut cc = Command::new("cc");
    cc.args(["-E", "-P", "-xc", "-", "-iquote"]).arg(repository().join("opendune-ffi/adapter"));
    let mut cc = cc.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    cc.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let expanded = String::from_utf8(cc.wait_with_output().unwrap().stdout).unwrap();
    let mut list = String::new();
    for (record, places) in Record::all().zip(expanded.split('$').skip(1)) {
        let places = places
            .split('@')
            .skip(1)
            .map(|it| it.trim().split_once(' ').unwrap_or((it.trim(), "")));
        let (names, places): (Vec<_>, Vec<_>) = places.unzip();
        assert_eq!(names, Vec::from_iter(record.fields.iter().map(|it| it.name)));
        let variable = VARIABLES.iter().find(|it| it.0 == record.name);
        for (name, place) in names.into_iter().zip(places) {
            let name = format!("{}.{name}", record.name);
            let place = REWORDED.iter().find(|it| it.0 == name).map_or(place, |it| it.1);
            let place = variable.map_or(place.to_owned(), |(_, own, kind)| {
                let place = format!(" {place}")
                    .replace("(it->o.script)", "it->o.script")
                    .replace("(t->script)", "t->script");
                let with_type = |text: String, before| {
                    text.replace(&format!("{before}{own}->"), &format!("{before}{kind}."))
                };
                " ([)".chars().fold(place, with_type)
            });
            list.extend((!place.trim().is_empty()).then(|| format!("{name} {}\n", place.trim())));
        }
    }
    expect_file![repository().join("harness/src/report/members.txt")].assert_eq(&list);
}

/// A run such as `stack_0` to `stack_14` has one row.
fn rows(record: Record) -> Vec<[String; 3]> {
    let stem = |it: &Description| it.name.trim_end_matches(|c: char| c.is_ascii_digit());
    let row = |run: &[Description]| {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let names = code([first.name])
            + &*(if run.len() > 1 { format!(" to `{}`", last.name) } else { String::new() });
        let since =
            (first.since > 1 && record.part.is_some()).then(|| format!("since {}", first.since));
        let sort = Some(type_name(first).to_owned()).filter(|it| it != "number");
        [
            names,
            Vec::from_iter(sort.into_iter().chain(since)).join(", "),
            code(member(record, first)),
        ]
    };
    record
        .fields
        .chunk_by(|one, next| stem(one) == stem(next) && stem(one) != one.name)
        .map(row)
        .collect()
}

#[test]
fn fields() {
    let mut blocks = vec![
        "# Fields of the state".to_owned(),
        format!(
            "These are the fields of state version {STATE_VERSION}, each with its place in OpenDUNE. A field's full name has its record and, where \
             there are several, which one: `game.score`, `house.ordos.credits`, `unit.22.load` or `tile.30,31.ground`. \
             A field is a plain number of version 1 unless its [type or version](vectors.md#fieldsjson) is given. In a place, `n` is the record's index. \
             [The protocol](port-protocol.md#fields-that-are-no-plain-member) explains those that are no plain member."
        ),
        "The `-table` records are built-in figures, and are listed only after `read-tables` or `load-profile`. \
         `default-tile` has the fields of `tile`."
            .to_owned(),
    ];
    for record in Record::all().filter(|it| it.name != "default-tile") {
        let is_compared =
            if record.part.is_some() { "" } else { " It is sent to ports, and never compared." };
        blocks.push(format!("## `{}`", record.name));
        blocks.push(format!("There can be {}.{is_compared}", record.count));
        blocks.push(table(["Field", "Type", "In OpenDUNE"], rows(record)));
    }
    check("fields.md", &blocks);
}

#[test]
fn the_protocols_page_has_each_action_with_its_operands() {
    let page = include_str!("../../../docs/reference/port-protocol.md");
    for (verb, signature) in Verb::VARIANTS.iter().filter_map(|&it| Some((it, Signature::of(it)?)))
    {
        let is_own = |line: &&str| {
            line.split(" | ").next().is_some_and(|it| it.contains(&format!("`{verb}`")))
        };
        let operands = format!(" | {} | ", code(signature.operands));
        assert!(page.lines().filter(is_own).any(|line| line.contains(&operands)), "{verb}");
    }
}
