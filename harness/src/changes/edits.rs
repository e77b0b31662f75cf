//! The functions, tables and definitions that differ between two checkouts' sources.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::Result;
use opendune_ffi::{Checkout, Family};
use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag};

use super::Version;
use super::renames::{find_renames, is_same_but_for_locals, renamed_members};
use super::source::{Item, Sort, Token, read_checkout};

/// Changes that are no further apart than this many lines count as one.
const LINES_WITHIN_A_HUNK: u32 = 2;

/// A line with words that the other checkout lacks.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChangedLine {
    pub version: Version,
    pub line: u32,
    /// For deleted words, the line that follows them in the new file.
    pub new_line: u32,
    /// Whether the change is to a jump, such as `continue` or `return 0`, which may have no instruction of its own.
    pub is_jump: bool,
}

/// Something that is new, or that reads otherwise than before.
#[derive(Debug, Serialize)]
pub struct Edit {
    pub file: String,
    #[serde(rename = "function")]
    pub name: String,
    pub sort: Sort,
    /// In the new file.
    pub lines: BTreeSet<u32>,
    #[serde(rename = "simulation")]
    pub can_touch_state: bool,
    /// Stand-ins take the place of such code, so no search waits for it to run.
    #[serde(skip)]
    pub drives_a_device: bool,
    #[serde(skip)]
    pub changed_lines: BTreeSet<ChangedLine>,
    /// How many runs of words were added, deleted or replaced.
    #[serde(skip)]
    replacements: usize,
    /// The functions that use it, nearest first, and how often each names it, itself or through a macro.
    /// For a function these are only those that it may be inlined into.
    #[serde(skip)]
    pub users: Vec<(String, usize)>,
    /// Whether it may alter what a variable holds at the start, as a table's entry does.
    #[serde(skip)]
    pub alters_data: bool,
}

impl Edit {
    /// The functions whose code may hold it.
    pub fn hosts(&self) -> impl Iterator<Item = &str> {
        let own = (self.sort == Sort::Function).then_some(&self.name);
        own.into_iter().chain(self.users.iter().map(|it| &it.0)).map(String::as_str)
    }

    /// Of two users with one name, the later counts.
    pub fn mentions_in(&self, function: &str) -> usize {
        self.users.iter().rfind(|it| it.0 == function).map_or(0, |it| it.1)
    }

    /// How many separate places of it changed.
    pub fn hunks(&self) -> usize {
        let neighbours = self.lines.iter().zip(self.lines.iter().skip(1));
        1 + neighbours.filter(|&(one, next)| next - one > LINES_WITHIN_A_HUNK).count()
    }

    /// Whether it is one run of words, on one line.
    pub fn is_one_place(&self) -> bool {
        self.replacements == 1 && self.changed_lines.len() == 1
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Edits {
    #[serde(skip)]
    pub changed: Vec<Edit>,
    /// Old and new names: those that the user gave, and those of what is otherwise the same.
    pub renamed: Vec<[String; 2]>,
    /// The new name of each old one that has gone.
    #[serde(skip)]
    pub new_names: BTreeMap<String, String>,
    pub removed: Vec<Removed>,
}

#[derive(Debug, Serialize)]
pub struct Removed {
    file: String,
    pub function: String,
}

impl Edits {
    /// The two are of one family.
    pub fn between([old, new]: [&Checkout; 2], renamed: &[[String; 2]]) -> Result<Self> {
        let family = new.family;
        let (old, new) = rayon::join(|| read_checkout(&old.folder), || read_checkout(&new.folder));
        Ok(Self::of_items(family, old?, &new?, renamed))
    }

    pub fn of_items(
        family: Family,
        mut old: Vec<Item>,
        new: &[Item],
        given: &[[String; 2]],
    ) -> Self {
        let mut found = find_renames(&old, new);
        found.retain(|[name, _]| given.iter().all(|pair| !pair.contains(name)));
        let renamed = [given, &found].concat();
        let still_used = BTreeSet::from_iter(new.iter().flat_map(Item::words));
        let pairs = renamed.iter().flat_map(|[one, other]| [(one, other), (other, one)]);
        let mut new_names = renamed_members(&old, new);
        let gone = pairs.filter(|(name, _)| !still_used.contains(name.as_str()));
        new_names.extend(gone.map(|(name, other)| (name.clone(), other.clone())));
        for item in &mut old {
            let words = item.tokens.iter_mut().map(|token| &mut token.text).chain([&mut item.name]);
            for word in words {
                if let Some(name) = new_names.get(word) {
                    word.clone_from(name);
                }
            }
        }
        let mut unmatched = BTreeMap::<&str, Vec<&Item>>::new();
        old.iter().for_each(|item| unmatched.entry(&item.name).or_default().push(item));
        let mut take = |item: &Item, suits: &dyn Fn(&Item) -> bool| {
            let namesakes = unmatched.get_mut(item.name.as_str())?;
            Some(namesakes.remove(namesakes.iter().position(|it| suits(it))?))
        };
        // What has only moved to another file is no change.
        let mut differing = Vec::from_iter(new);
        differing.retain(|item| take(item, &|it| it.words().eq(item.words())).is_none());
        let globals = BTreeSet::from_iter(old.iter().chain(new).flat_map(Item::names));
        let changed = Vec::from_iter(differing.into_iter().filter_map(|item| {
            let before = take(item, &|it| it.file == item.file);
            let is_same = before.is_some_and(|it| is_same_but_for_locals(it, item, &globals));
            (!is_same).then(|| edit(family, before, item, new))
        }));
        let removed = |it: &Item| Removed { file: it.file.clone(), function: it.name.clone() };
        let removed = unmatched.into_values().flatten().map(removed).collect();
        Self { changed, removed, renamed, new_names }
    }

    pub fn names(&self, edits: &BTreeSet<usize>) -> Vec<String> {
        edits.iter().map(|&n| self.changed[n].name.clone()).collect()
    }
}

fn edit(family: Family, before: Option<&Item>, item: &Item, all: &[Item]) -> Edit {
    let [old, new] = [before.map_or(&[][..], |it| &it.tokens), &item.tokens];
    let [old_words, new_words] = [old, new].map(|it| Vec::from_iter(it.iter().map(|it| &it.text)));
    let mut replacements = similar::capture_diff_slices(Algorithm::Myers, &old_words, &new_words);
    replacements.retain(|op| op.tag() != DiffTag::Equal);
    let changed_lines =
        BTreeSet::from_iter(replacements.iter().flat_map(|op| lines_of(op, old, new)));
    // A deletion is taken to be at the word that follows it.
    let mut places =
        replacements.iter().flat_map(|op| op.new_range().chain([op.new_range().start]));

    let users = users(item, all);
    let of_sort = |sort| users.iter().copied().filter(move |it| it.sort == sort);
    let names = BTreeSet::from_iter(of_sort(Sort::Definition).chain([item]).flat_map(Item::names));
    let macros = of_sort(Sort::Definition).filter(|it| it.words().any(|word| word == item.name));
    let aliases = BTreeSet::from_iter(macros.chain([item]).map(|it| it.name.as_str()));
    let mentions = |user: &Item| user.words().filter(|word| aliases.contains(word)).count();
    let is_in_data = |user: &&Item| {
        user.words().enumerate().any(|(n, word)| names.contains(word) && user.is_initial_value(n))
    };
    Edit {
        file: item.file.clone(),
        name: item.name.clone(),
        sort: item.sort,
        lines: changed_lines.iter().map(|it| it.new_line).collect(),
        can_touch_state: before
            .into_iter()
            .chain([item])
            .any(|it| can_touch_state(family, it, all)),
        drives_a_device: is_device(family, item),
        changed_lines,
        replacements: replacements.len(),
        users: of_sort(Sort::Function).map(|it| (it.name.clone(), mentions(it))).collect(),
        alters_data: match item.sort {
            Sort::Function => places.any(|index| item.is_initial_value(index)),
            // A new variable with one value matters only through the edits that use it.
            Sort::Table if before.is_none() => item.words().any(|word| word == "{"),
            Sort::Table => old_words.iter().chain(&new_words).any(|word| *word == "="),
            Sort::Definition => users.iter().any(is_in_data),
        },
    }
}

fn lines_of(op: &DiffOp, old: &[Token], new: &[Token]) -> Vec<ChangedLine> {
    let [mut deleted, added] = [&old[op.old_range()], &new[op.new_range()]].map(telling_lines);
    // A line that is rewritten runs where the old one did.
    if deleted.len() == 1 && !added.is_empty() {
        deleted.clear();
    }
    let following = new.get(op.new_range().start).or(new.last()).map_or(1, |it| it.line);
    let is_jump = has_jump(old, op.old_range()) || has_jump(new, op.new_range());
    let changed = |version, line, new_line| ChangedLine { version, line, new_line, is_jump };
    let deleted = deleted.into_iter().map(|line| changed(Version::Old, line, following));
    deleted.chain(added.into_iter().map(|line| changed(Version::New, line, line))).collect()
}

/// Whether some words hold a jump, or what is returned by one that has next to nothing to compute.
fn has_jump(tokens: &[Token], range: Range<usize>) -> bool {
    range.into_iter().any(|index| {
        let mut earlier = tokens[..index].iter().rev().take(2).take_while(|it| it.text != ";");
        let ends_soon = tokens[index..].iter().take(3).any(|it| it.text == ";");
        matches!(&*tokens[index].text, "break" | "case" | "continue" | "goto" | "return")
            || (ends_soon && earlier.any(|it| it.text == "return"))
    })
}

/// The lines of some words, without those that only close or open a block, unless there are no others.
fn telling_lines(tokens: &[Token]) -> BTreeSet<u32> {
    let telling = tokens.iter().filter(|it| !matches!(&*it.text, "{" | "}" | ";" | "else"));
    let lines = BTreeSet::from_iter(telling.map(|it| it.line));
    if lines.is_empty() { tokens.iter().map(|it| it.line).collect() } else { lines }
}

fn is_device(family: Family, item: &Item) -> bool {
    family.device_folders.iter().any(|folder| item.file.starts_with(folder))
}

/// Anything can, but a device's code that names no function or variable of the rest, and that the rest does not name.
fn can_touch_state(family: Family, item: &Item, all: &[Item]) -> bool {
    let is_device = |it: &Item| is_device(family, it);
    let (words, names) = (BTreeSet::from_iter(item.words()), item.names());
    let is_linked = |other: &Item| {
        (other.sort != Sort::Definition && words.contains(other.name.as_str()))
            || other.words().any(|word| names.contains(word))
    };
    !is_device(item) || all.iter().filter(|it| !is_device(it)).any(is_linked)
}

/// Everything that uses an item, or uses something that does, nearest first.
fn users<'a>(item: &'a Item, all: &'a [Item]) -> Vec<&'a Item> {
    let is_static = |it: &Item| it.words().next() == Some("static");
    let is_private =
        |it: &Item| it.file.ends_with(".c") && (it.sort != Sort::Table || is_static(it));
    let may_use = |user: &Item, used: &Item| match (item.sort, used.sort, user.sort) {
        // A function is copied only within its own file, but a header's macro may lead there.
        (Sort::Function, _, Sort::Definition) => user.file == item.file || !is_private(user),
        (Sort::Function, _, Sort::Function) => user.file == item.file || !is_private(item),
        (Sort::Function, _, Sort::Table) => false,
        (_, Sort::Function, Sort::Table | Sort::Definition) => false,
        // That a caller ran says little about a table.
        (Sort::Table, Sort::Function, _) if !is_static(used) => false,
        _ => user.file == used.file || !is_private(used),
    };
    let (mut found, mut next) = (vec![item], 0);
    let mut others = Vec::from_iter(all.iter().filter(|&it| !std::ptr::eq(it, item)));
    while let Some(&used) = found.get(next) {
        let names = used.names();
        let uses =
            |it: &mut &Item| may_use(it, used) && it.words().any(|word| names.contains(word));
        found.extend(others.extract_if(.., uses));
        next += 1;
    }
    found.split_off(1)
}
