//! The functions, tables and definitions that differ between two checkouts' sources.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use similar::{Algorithm, DiffTag};

use super::source::{Item, Sort, read_checkout};

/// Changes that are no further apart than this many lines count as one.
const LINES_WITHIN_A_HUNK: u32 = 2;

const SIMULATION: [&str; 12] = [
    "animation",
    "explosion",
    "house",
    "map",
    "object",
    "opendune",
    "scenario",
    "structure",
    "team",
    "tile",
    "tools",
    "unit",
];
const SIMULATION_TABLES: [&str; 10] = [
    "actioninfo",
    "animation",
    "explosion",
    "houseinfo",
    "landscapeinfo",
    "movementtype",
    "structureinfo",
    "teamaction",
    "tilediff",
    "unitinfo",
];

/// Something that is new, or that reads otherwise than before.
#[derive(Debug)]
pub struct Edit {
    pub file: String,
    pub name: String,
    pub sort: Sort,
    /// In the new file.
    pub lines: BTreeSet<u32>,
    /// How many separate places of it changed.
    pub hunks: usize,
    /// The functions that use it, nearest first. For a function these are only those that it may be inlined into.
    pub users: Vec<String>,
}

impl Edit {
    pub fn is_in_simulation(&self) -> bool {
        let path = self.file.trim_start_matches("src/");
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        match stem.split_once('/') {
            Some(("table", table)) => SIMULATION_TABLES.contains(&table),
            Some((folder, _)) => matches!(folder, "pool" | "script"),
            None => SIMULATION.contains(&stem),
        }
    }
}

#[derive(Debug, Default)]
pub struct Edits {
    pub changed: Vec<Edit>,
    /// Old and new names: those that the user gave, and those of what is otherwise the same.
    pub renamed: Vec<[String; 2]>,
    /// Files and names.
    pub removed: Vec<[String; 2]>,
}

impl Edits {
    pub fn between(old: &Path, new: &Path, renamed: &[[String; 2]]) -> Result<Self> {
        let (old, new) = rayon::join(|| read_checkout(old), || read_checkout(new));
        Ok(Self::of_items(old?, &new?, renamed))
    }

    pub fn of_items(mut old: Vec<Item>, new: &[Item], given: &[[String; 2]]) -> Self {
        let mut renamed = given.to_vec();
        renamed.extend(
            find_renames(&old, new)
                .into_iter()
                .filter(|[name, _]| given.iter().all(|pair| !pair.contains(name))),
        );
        let still_used = BTreeSet::from_iter(new.iter().flat_map(Item::words));
        let pairs = renamed.iter().flat_map(|[one, other]| [(one, other), (other, one)]);
        let new_names =
            BTreeMap::from_iter(pairs.filter(|(name, _)| !still_used.contains(name.as_str())));
        for item in &mut old {
            for word in item.tokens.iter_mut().map(|token| &mut token.text).chain([&mut item.name])
            {
                new_names.get(&*word).into_iter().for_each(|&name| word.clone_from(name));
            }
        }
        let mut unmatched = BTreeMap::<&str, Vec<&Item>>::new();
        old.iter().for_each(|item| unmatched.entry(&item.name).or_default().push(item));
        let mut take = |item: &Item, suits: &dyn Fn(&Item) -> bool| {
            let namesakes = unmatched.get_mut(item.name.as_str())?;
            Some(namesakes.remove(namesakes.iter().position(|it| suits(it))?))
        };
        // What has only moved to another file is no change.
        let differing = Vec::from_iter(
            new.iter().filter(|item| take(item, &|it| it.words().eq(item.words())).is_none()),
        );
        let changed = Vec::from_iter(differing.into_iter().map(|item| {
            let before = take(item, &|it| it.file == item.file);
            edit(before, item, new)
        }));
        let removed =
            unmatched.into_values().flatten().map(|it| [it.file.clone(), it.name.clone()]);
        Self { changed, removed: removed.collect(), renamed }
    }
}

/// Pairs each name that has gone with the one new name, if there is just one, whose words are otherwise the same.
fn find_renames(old: &[Item], new: &[Item]) -> Vec<[String; 2]> {
    let [before, after] =
        [old, new].map(|items| BTreeSet::from_iter(items.iter().map(|it| it.name.as_str())));
    let is_unpaired = |word: &str| before.contains(word) != after.contains(word);
    let shape = |item: &Item| {
        Vec::from_iter(
            item.words()
                .map(|word| if is_unpaired(word) { String::new() } else { word.to_owned() }),
        )
    };
    let added = Vec::from_iter(
        new.iter().filter(|it| is_unpaired(&it.name)).map(|it| (shape(it), &it.name)),
    );
    let pair = |item: &Item| {
        let own = shape(item);
        let mut alike = added.iter().filter(|(other, _)| *other == own);
        let (_, name) = alike.next().filter(|_| alike.next().is_none())?;
        Some([item.name.clone(), (*name).clone()])
    };
    old.iter().filter(|it| is_unpaired(&it.name)).filter_map(pair).collect()
}

fn edit(before: Option<&Item>, item: &Item, all: &[Item]) -> Edit {
    let [old, new] =
        [before, Some(item)].map(|item| Vec::from_iter(item.into_iter().flat_map(Item::words)));
    let differing = similar::capture_diff_slices(Algorithm::Myers, &old, &new)
        .into_iter()
        .filter(|op| op.tag() != DiffTag::Equal);
    // A deletion counts for the line that follows it.
    let places = differing
        .flat_map(|op| op.new_range().start..op.new_range().end.max(op.new_range().start + 1));
    let lines = BTreeSet::from_iter(
        places
            .filter_map(|place| item.tokens.get(place).or(item.tokens.last()))
            .map(|token| token.line),
    );
    let gaps = lines
        .iter()
        .zip(lines.iter().skip(1))
        .filter(|&(one, next)| next - one > LINES_WITHIN_A_HUNK)
        .count();
    Edit {
        file: item.file.clone(),
        name: item.name.clone(),
        sort: item.sort,
        hunks: gaps + 1,
        lines,
        users: users(item, all),
    }
}

fn users(item: &Item, all: &[Item]) -> Vec<String> {
    let is_private = |it: &Item| {
        it.file.ends_with(".c") && (it.sort != Sort::Table || it.words().next() == Some("static"))
    };
    let (mut found, mut next) = (vec![item], 0);
    while let Some(&used) = found.get(next) {
        next += 1;
        // A function's callers matter only where the compiler may have copied it into them.
        if used.sort == Sort::Function
            && item.sort != Sort::Function
            && used.words().next() != Some("static")
        {
            continue;
        }
        let names = used.names();
        let uses = |it: &&Item| {
            let may_use = match (item.sort, it.sort) {
                // A function is copied only within its own file, but a header's macro may lead there.
                (Sort::Function, Sort::Definition) => it.file == item.file || !is_private(it),
                (Sort::Function, sort) => {
                    sort == Sort::Function && (it.file == item.file || !is_private(item))
                }
                _ => {
                    (it.file == used.file || !is_private(used))
                        && (used.sort != Sort::Function || it.sort == Sort::Function)
                }
            };
            may_use && it.words().any(|word| names.contains(word))
        };
        let more = Vec::from_iter(
            all.iter()
                .filter(uses)
                .filter(|&it| !found.iter().any(|&known| std::ptr::eq(known, it))),
        );
        found.extend(more);
    }
    found[1..].iter().filter(|it| it.sort == Sort::Function).map(|it| it.name.clone()).collect()
}
