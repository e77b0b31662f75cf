//! The instructions of the game's rules, as `objdump` lists them for x86-64.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use toml::de::DeTable;

/// It has saving and loading too.
const SIMULATION: &str = "harness/src/coverage/simulation.toml";
/// What turns a player's clicks and keys into orders.
const INTERFACE: [&str; 18] = [
    "GUI_ChangeSelectionType",
    "GUI_Production_BuildThis_Click",
    "GUI_Production_Upgrade_Click",
    "GUI_Purchase_Minus_Click",
    "GUI_Purchase_Plus_Click",
    "GUI_Widget_Cancel_Click",
    "GUI_Widget_HandleEvents",
    "GUI_Widget_Name_Click",
    "GUI_Widget_Picture_Click",
    "GUI_Widget_RepairUpgrade_Click",
    "GUI_Widget_SpriteTextButton_Click",
    "GUI_Widget_TextButton_Click",
    "GUI_Widget_Viewport_Click",
    "InGame_Numpad_Move",
    "Input_EventHandler",
    "Map_MoveDirection",
    "Map_SelectNext",
    "Map_SetViewportPosition",
];

#[derive(Default)]
pub struct Instruction {
    pub function: String,
    /// How far into its function it is.
    pub distance: usize,
    pub address: usize,
    /// Where it is in the file.
    pub offset: usize,
    pub bytes: Vec<u8>,
    pub operation: String,
    pub operands: String,
    /// Its file and line, if the build has debugging information.
    pub source: Option<String>,
}

#[derive(Default)]
pub struct Listing {
    pub code: Vec<Instruction>,
    /// The address of each function, and its place in the file.
    pub functions: BTreeMap<String, (usize, usize)>,
    /// The address of each variable that an instruction names.
    pub variables: BTreeMap<String, usize>,
}

pub fn functions_of_the_rules() -> Result<BTreeSet<String>> {
    let text = fs::read_to_string(crate::root().join(SIMULATION))?;
    let files = DeTable::parse(&text).map_err(|error| anyhow!("{SIMULATION}: {error}"))?;
    let lists = files.get_ref().values().filter_map(|file| file.get_ref().get("functions"));
    let names = lists.filter_map(|list| list.get_ref().as_array()).flatten();
    let names = names.filter_map(|name| name.get_ref().as_str()).chain(INTERFACE);
    Ok(names.map(str::to_owned).collect())
}

pub fn hexadecimal(text: &str) -> Option<usize> {
    usize::from_str_radix(text.trim().trim_start_matches("0x"), 16).ok()
}

impl Listing {
    pub fn of(program: &Path, wanted: &BTreeSet<String>) -> Result<Self> {
        let output = Command::new(env::var_os("OBJDUMP").unwrap_or("objdump".into()))
            .args(["-d", "-l", "-F", "--wide", "--section=.text", "--"])
            .arg(program)
            .env("LC_ALL", "C")
            .output()
            .context("it needs objdump, from binutils; install that or set OBJDUMP")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(Self::parse(&String::from_utf8_lossy(&output.stdout), wanted))
    }

    pub fn parse(text: &str, wanted: &BTreeSet<String>) -> Self {
        let (mut listing, mut function, mut source) = (Self::default(), "", None);
        for line in text.lines() {
            if let Some((name, start)) = heading(line) {
                listing.functions.insert(name.to_owned(), start);
                (function, source) = (name, None);
            } else if let [address, bytes, text] = Vec::from_iter(line.splitn(3, '\t'))[..]
                && let Some(address) = hexadecimal(address.trim_end_matches(':'))
                && let Some(&(start, offset)) = listing.functions.get(function)
            {
                let (text, remark) = text.split_once('#').unwrap_or((text, ""));
                listing.variables.extend(variable(remark));
                let (operation, operands) = text.split_once(' ').unwrap_or((text, ""));
                // A part that the compiler split off is named like `Unit_Move.part.0`.
                let is_wanted = function.split('.').next().is_some_and(|it| wanted.contains(it));
                listing.code.extend(is_wanted.then(|| {
                    Instruction {
                        function: function.to_owned(),
                        distance: address - start,
                        address,
                        offset: offset + address - start,
                        bytes: bytes
                            .split_whitespace()
                            .filter_map(hexadecimal)
                            .map(|it| it as u8)
                            .collect(),
                        operation: operation.to_owned(),
                        operands: operands
                            .split(" (File")
                            .next()
                            .unwrap_or_default()
                            .trim()
                            .to_owned(),
                        source: source.clone(),
                    }
                }));
            } else if line.contains(".c:") {
                let place = line.split(" (").next().and_then(|path| path.rsplit("src/").next());
                source = place.map(str::to_owned);
            }
        }
        listing
    }
}

fn heading(line: &str) -> Option<(&str, (usize, usize))> {
    let (address, rest) = line.strip_suffix("):")?.split_once(" <")?;
    let (name, offset) = rest.split_once("> (File Offset: ")?;
    Some((name, (hexadecimal(address)?, hexadecimal(offset)?)))
}

fn variable(remark: &str) -> Option<(String, usize)> {
    let (address, rest) = remark.split_once(" <")?;
    Some((rest.split_once('>')?.0.to_owned(), hexadecimal(address)?))
}

#[test]
fn the_rules_are_the_simulation_and_the_interface() {
    assert_eq!(functions_of_the_rules().unwrap().len(), 346 + INTERFACE.len());
}
