//! The parts of the manual that are generated from the code, and the manual's links.
//!
//! A test fails if its page is stale. To rewrite the pages, run
//! `UPDATE_EXPECT=1 cargo test -p dune-verify --lib reference`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, Command, CommandFactory};
use dune_core::rules::RULES;
use dune_engine::Refusal;
use dune_engine::observe::Part;
use expect_test::expect_file;
use indicatif::HumanCount;
use serde_json::Value;
use walkdir::WalkDir;

use crate::cli::Cli;
use crate::report::vectors;

pub(super) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub(super) fn check(name: &str, blocks: &[String]) {
    const NOTICE: &str = "<!-- Generated from the code. Rewrite it with: UPDATE_EXPECT=1 cargo test -p dune-verify --lib reference -->";
    let page = format!("{NOTICE}\n\n{}\n", blocks.join("\n\n"));
    expect_file![repository().join("docs/reference").join(name)].assert_eq(&page);
}

pub(super) fn table<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    let top = [line(head.map(str::to_owned)), format!("|{}", "---|".repeat(N))];
    Vec::from_iter(top.into_iter().chain(rows.into_iter().map(line))).join("\n")
}

/// A list of names, each set as code.
pub(super) fn code(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(names.into_iter().map(|name| format!("`{}`", name.as_ref()))).join(", ")
}

/// How an argument is written, and what it means.
fn argument_row(argument: &Arg) -> [String; 2] {
    let takes_value = argument.get_action().takes_values();
    let choices =
        Vec::from_iter(argument.get_possible_values().iter().map(|it| it.get_name().to_owned()));
    let value = match argument.get_value_names() {
        _ if !choices.is_empty() => choices.join("|"),
        Some([name, ..]) => name.to_string(),
        _ => argument.get_id().as_str().to_uppercase(),
    };
    let written = match argument.get_long() {
        Some(flag) if takes_value => format!("--{flag} {value}"),
        Some(flag) => format!("--{flag}"),
        None => value,
    };
    let mut meaning = argument.get_help().map(ToString::to_string).unwrap_or_default();
    if let [default] = argument.get_default_values()
        && takes_value
    {
        meaning += &format!(" [default: {}]", default.display());
    }
    if let Some(variable) = argument.get_env() {
        meaning += &format!(" [env: {}]", variable.display());
    }
    for alias in argument.get_visible_aliases().unwrap_or_default() {
        meaning += &format!(" [alias: --{alias}]");
    }
    [code([written]), meaning.replace('*', "\\*")]
}

#[test]
fn commands() {
    let cli = Cli::command();
    let commands = Vec::from_iter(cli.get_subcommands().filter(|it| !it.is_hide_set()));
    let rows = |command: &Command| {
        Vec::from_iter(command.get_arguments().filter(|it| !it.is_hide_set()).map(argument_row))
    };
    let mut takers = BTreeMap::<_, Vec<_>>::new();
    for command in &commands {
        for row in rows(command).into_iter().filter(|[written, _]| written.starts_with("`--")) {
            takers.entry(row).or_default().push(command.get_name());
        }
    }
    takers.retain(|_, commands| commands.len() > 1);

    let mut blocks = vec![
        "# Commands".to_owned(),
        "Write `dune-verify COMMAND`, or `cargo xtask COMMAND` in a clone. Each command lists its own arguments, and \
         the [shared flags](#shared-flags) are at the end. [Results](results.md) explains what the commands print."
            .to_owned(),
    ];
    for command in commands {
        let mut command = command.clone().bin_name(format!("dune-verify {}", command.get_name()));
        let (shared, own): (Vec<_>, _) =
            rows(&command).into_iter().partition(|row| takers.contains_key(row));
        let usage = command.render_usage().to_string().replace("Usage: ", "");
        blocks.push(format!("## `{}`", command.get_name()));
        blocks.push(format!("`{usage}`"));
        blocks.push(format!("{}.", command.get_about().unwrap()));
        blocks.push(table(["Argument", "Meaning"], own));
        if !shared.is_empty() {
            let flags = shared.iter().filter_map(|[written, _]| written.split([' ', '`']).nth(1));
            blocks.push(format!("Shared flags: {}.", code(flags)));
        }
    }
    let shared =
        takers.into_iter().map(|([flag, meaning], commands)| [flag, meaning, code(commands)]);
    blocks.extend(["## Shared flags".to_owned(), table(["Flag", "Meaning", "Commands"], shared)]);
    check("commands.md", &blocks);
}

#[test]
fn rules() {
    let rows = RULES.iter().map(|rule| {
        let cases = HumanCount(rule.full_run).to_string();
        [code([rule.name]), rule.about.to_owned(), cases, code(rule.functions)]
    });
    let blocks = [
        "# Rules".to_owned(),
        "`dune-verify rules RULE` prints a case of a rule, and `cargo doc -p dune-engine --open` explains how the game plays it. \
         A `*` at the end of a function's name stands for any ending."
            .to_owned(),
        table(["Rule", "About", "Cases in a default run", "OpenDUNE's functions"], rows),
    ];
    check("rules.md", &blocks);
}

/// A JSON Schema's description on one line, without the links that only rustdoc can follow.
fn description(schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_default();
    let mut text = Vec::from_iter(text.split_whitespace()).join(" ");
    while let Some((before, link)) = text.split_once("](") {
        let (before, words) = before.rsplit_once('[').unwrap();
        text = format!("{before}{words}{}", link.split_once(')').unwrap().1);
    }
    text.replace("[`", "`").replace("`]", "`")
}

/// Each key of an object, with whether it is required and its schema. The required ones come first.
fn keys(object: &Value) -> Vec<(&str, bool, &Value)> {
    let is_required =
        |key| object["required"].as_array().is_some_and(|all| all.iter().any(|it| it == key));
    let properties = object["properties"].as_object().into_iter().flatten();
    let mut keys = Vec::from_iter(properties.map(|(key, it)| (key.as_str(), is_required(key), it)));
    keys.sort_by_key(|&(key, is_required, _)| (!is_required, key));
    keys
}

fn names(enumeration: &Value) -> String {
    code(enumeration["enum"].as_array().unwrap().iter().filter_map(Value::as_str))
}

#[test]
fn world() {
    let types = vectors::schema()["$defs"].take();
    let mut blocks = vec![
        "# The world of a case".to_owned(),
        "These are the keys of `world` in [a case](cases.md). A key with no stated default is 0, false or empty.".to_owned(),
    ];
    for (heading, name, part) in [
        ("`world`", "Setup", Some(Part::Game)),
        ("`world.scores`", "Scores", None),
        ("`world.houses`", "HouseSetup", Some(Part::House)),
        ("A house's `lost`", "LostStructure", None),
        ("`world.tiles`", "TileSetup", None),
        ("`world.structures`", "StructureSetup", Some(Part::Structure)),
        ("`world.units`", "UnitSetup", Some(Part::Unit)),
        ("`world.teams`", "TeamSetup", Some(Part::Team)),
    ] {
        let rows = keys(&types[name]).into_iter().map(|(key, is_required, schema)| {
            let mut meaning = description(schema);
            if key == "fields" {
                let settable = part.unwrap().descriptions().iter().filter(|it| it.settable);
                meaning += &format!(" They are {}.", code(settable.map(|it| it.name)));
            } else if key == "figures" {
                let figures = keys(&types["FigureOverrides"]).into_iter().map(|(key, ..)| key);
                meaning += &format!(" A type may have {}.", code(figures));
            }
            [code([key]) + if is_required { " (required)" } else { "" }, meaning]
        });
        blocks.extend([
            format!("## {heading}"),
            description(&types[name]),
            table(["Key", "Meaning"], rows),
        ]);
    }
    let enumerations = [
        ("Houses", "House"),
        ("Structures", "StructureKind"),
        ("Units and projectiles", "UnitKind"),
        ("Ground", "Terrain"),
        ("Orders of a unit", "Order"),
        ("Activities", "Activity"),
        ("Tactics", "Tactic"),
        ("A team's movement", "TeamMovement"),
        ("Explosions", "Blast"),
        ("Modes", "Mode"),
        ("Speeds", "Speed"),
        ("Map sizes", "MapSize"),
    ];
    let rows = enumerations.map(|(sort, name)| [sort.to_owned(), names(&types[name])]);
    blocks.extend(["## Names".to_owned(), table(["Sort", "Names"], rows)]);
    check("world.md", &blocks);
}

#[test]
fn actions() {
    let types = vectors::schema()["$defs"].take();
    let variants = |name: &str| types[name]["oneOf"].as_array().unwrap().iter();
    let actions = variants("Action").map(|action| {
        let operands = keys(action).into_iter().filter(|&(key, ..)| key != "do");
        let operands = operands.map(|(key, is_required, _)| match is_required {
            true => format!("`{key}`"),
            false => format!("[`{key}`]"),
        });
        let verb = code(action["properties"]["do"]["const"].as_str());
        [verb, Vec::from_iter(operands).join(", "), description(action)]
    });
    let choices = |name| {
        let rows = variants(name).map(|choice| match choice["const"].as_str() {
            Some(word) => [format!("`\"{word}\"`"), description(choice)],
            None => [format!("`{{ {} = … }}`", keys(choice)[0].0), description(choice)],
        });
        table(["Value", "Meaning"], rows)
    };
    let blocks = [
        "# Actions".to_owned(),
        "An action of [a case](cases.md#actions) is written as `{ do = \"refine\", structure = 0 }`. Keys in brackets are optional. \
         [Missions](missions.md#orders) says more about `begin`, `click` and the orders that follow them."
            .to_owned(),
        table(["`do`", "Keys", "What it does"], actions),
        "## `until`".to_owned(),
        choices("Until"),
        "## A click's `on`".to_owned(),
        choices("Click"),
    ];
    check("actions.md", &blocks);
}

/// The table stands within a page that is otherwise written by hand.
#[test]
fn refusals() {
    let mut rows =
        Vec::from_iter(Refusal::ALL.iter().map(|it| {
            [code([it.name()]), it.reason().to_owned(), code(it.c_line().split(" or "))]
        }));
    rows.sort();
    let table = table(["Name", "Refused when", "C line"], rows);
    let (start, end) = ("<!-- generated -->", "<!-- /generated -->");
    let path = repository().join("docs/limits.md");
    let page = fs::read_to_string(&path).unwrap();
    let (above, below) = (page.split_once(start).unwrap().0, page.split_once(end).unwrap().1);
    expect_file![path].assert_eq(&format!("{above}{start}\n\n{table}\n\n{end}{below}"));
}

/// The lines of a page that are not in a block of code.
fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).flat_map(str::lines).map(str::to_owned).collect()
}

/// What a link calls a heading.
fn anchor(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    Some(String::from_iter(kept).replace(' ', "-"))
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let docs =
        WalkDir::new(repository().join("docs")).into_iter().map(|it| it.unwrap().into_path());
    let pages = docs.chain(["README.md", "CHANGELOG.md"].map(|name| repository().join(name)));
    let mut broken = Vec::new();
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = prose(&page).join("\n");
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || prose(&target).iter().filter_map(|it| anchor(it)).any(|it| it == heading);
            if !target.exists() || !(heading.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.file_name().unwrap().display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
