//! The functions, tables and definitions that differ between two checkouts' sources.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use similar::{Algorithm, DiffTag};

use super::Version;
use super::renames::{find_renames, is_same_but_for_locals, renamed_members};
use super::source::{Item, Sort, Token, read_checkout};

/// Changes that are no further apart than this many lines count as one.
const LINES_WITHIN_A_HUNK: u32 = 2;

/// Code here drives a device, or is another program.
const DEVICE_FOLDERS: [&str; 4] = ["src/audio/", "src/crashlog/", "src/tools/", "src/video/"];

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
#[derive(Debug)]
pub struct Edit {
    pub file: String,
    pub name: String,
    pub sort: Sort,
    /// In the new file.
    pub lines: BTreeSet<u32>,
    pub changed_lines: BTreeSet<ChangedLine>,
    /// How many separate places of it changed.
    pub hunks: usize,
    /// How many runs of words were added, deleted or replaced.
    replacements: usize,
    /// The functions that use it, nearest first. For a function these are only those that it may be inlined into.
    pub users: Vec<String>,
    /// How often each of them names it, itself or through a macro.
    pub mentions: BTreeMap<String, usize>,
    /// Whether it may alter what a variable holds at the start, as a table's entry does.
    pub alters_data: bool,
    pub can_touch_state: bool,
}

impl Edit {
    /// The functions whose code may hold it.
    pub fn hosts(&self) -> impl Iterator<Item = &str> {
        let own = (self.sort == Sort::Function).then_some(&self.name);
        own.into_iter().chain(&self.users).map(String::as_str)
    }

    /// Whether it is one run of words, on one line.
    pub fn is_one_place(&self) -> bool {
        self.replacements == 1 && self.changed_lines.len() == 1
    }
}

#[derive(Debug, Default)]
pub struct Edits {
    pub changed: Vec<Edit>,
    /// Old and new names: those that the user gave, and those of what is otherwise the same.
    pub renamed: Vec<[String; 2]>,
    /// The new name of each old one that has gone.
    pub new_names: BTreeMap<String, String>,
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
        let mut new_names = renamed_members(&old, new);
        let gone = pairs.filter(|(name, _)| !still_used.contains(name.as_str()));
        new_names.extend(gone.map(|(name, other)| (name.clone(), other.clone())));
        for item in &mut old {
            for word in item.tokens.iter_mut().map(|token| &mut token.text).chain([&mut item.name])
            {
                new_names.get(&*word).into_iter().for_each(|name| word.clone_from(name));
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
        let globals = BTreeSet::from_iter(old.iter().chain(new).flat_map(Item::names));
        let changed = Vec::from_iter(differing.into_iter().filter_map(|item| {
            let before = take(item, &|it| it.file == item.file);
            let is_same = before.is_some_and(|it| is_same_but_for_locals(it, item, &globals));
            (!is_same).then(|| edit(before, item, new))
        }));
        let removed =
            unmatched.into_values().flatten().map(|it| [it.file.clone(), it.name.clone()]);
        Self { changed, removed: removed.collect(), renamed, new_names }
    }
}

fn edit(before: Option<&Item>, item: &Item, all: &[Item]) -> Edit {
    let [old, new] = [before.map_or(&[][..], |it| &it.tokens), &item.tokens];
    let [old_words, new_words] = [old, new].map(|it| Vec::from_iter(it.iter().map(|it| &it.text)));
    let mut replacements = similar::capture_diff_slices(Algorithm::Myers, &old_words, &new_words);
    replacements.retain(|op| op.tag() != DiffTag::Equal);
    let (mut lines, mut changed_lines, mut alters_data) = (BTreeSet::new(), BTreeSet::new(), false);
    for op in &replacements {
        let [deleted, added] = [&old[op.old_range()], &new[op.new_range()]].map(telling_lines);
        let following = new.get(op.new_range().start).or(new.last()).map_or(1, |it| it.line);
        let is_jump = has_jump(old, op.old_range()) || has_jump(new, op.new_range());
        // A line that is rewritten runs where the old one did.
        if added.is_empty() || deleted.len() > 1 {
            let changed =
                |&line| ChangedLine { version: Version::Old, line, new_line: following, is_jump };
            changed_lines.extend(deleted.iter().map(changed));
        }
        let changed = |&line| ChangedLine { version: Version::New, line, new_line: line, is_jump };
        changed_lines.extend(added.iter().map(changed));
        lines.extend(changed_lines.iter().map(|it| it.new_line));
        let (start, end) = (op.new_range().start, op.new_range().end.max(op.new_range().start + 1));
        alters_data |= (start..end).any(|index| item.is_initial_value(index));
    }
    let gaps = lines
        .iter()
        .zip(lines.iter().skip(1))
        .filter(|&(one, next)| next - one > LINES_WITHIN_A_HUNK)
        .count();
    let users = users(item, all);
    let functions = || users.iter().filter(|it| it.sort == Sort::Function);

    let definitions = users.iter().filter(|it| it.sort == Sort::Definition);
    let names = BTreeSet::from_iter(definitions.chain([&item]).flat_map(|it| it.names()));
    let macros = users
        .iter()
        .filter(|it| it.sort == Sort::Definition && it.words().any(|word| word == item.name));
    let aliases = BTreeSet::from_iter(macros.chain([&item]).map(|it| it.name.as_str()));
    let mentions = |user: &Item| user.words().filter(|word| aliases.contains(word)).count();
    let is_in_data = |user: &&Item| {
        let mut uses = user.words().enumerate().filter(|(_, word)| names.contains(word));
        uses.any(|(index, _)| user.is_initial_value(index))
    };
    Edit {
        file: item.file.clone(),
        name: item.name.clone(),
        sort: item.sort,
        lines,
        changed_lines,
        hunks: gaps + 1,
        replacements: replacements.len(),
        users: functions().map(|it| it.name.clone()).collect(),
        mentions: functions().map(|it| (it.name.clone(), mentions(it))).collect(),
        alters_data: match item.sort {
            Sort::Function => alters_data,
            // A new variable with one value matters only through the edits that use it.
            Sort::Table if before.is_none() => item.words().any(|word| word == "{"),
            Sort::Table => old_words.iter().chain(&new_words).any(|word| *word == "="),
            Sort::Definition => users.iter().any(is_in_data),
        },
        can_touch_state: can_touch_state(item, all)
            || before.is_some_and(|it| can_touch_state(it, all)),
    }
}

/// Whether some words hold a jump, or what is returned by one that has next to nothing to compute.
fn has_jump(tokens: &[Token], range: Range<usize>) -> bool {
    let is_short_return = |index: usize| {
        let earlier = tokens[..index].iter().rev().take(2);
        earlier.take_while(|it| it.text != ";").any(|it| it.text == "return")
            && tokens[index..].iter().take(3).any(|it| it.text == ";")
    };
    range.into_iter().any(|index| {
        matches!(&*tokens[index].text, "break" | "case" | "continue" | "goto" | "return")
            || is_short_return(index)
    })
}

/// The lines of some words, without those that only close or open a block, unless there are no others.
fn telling_lines(tokens: &[Token]) -> BTreeSet<u32> {
    let telling = tokens.iter().filter(|it| !matches!(&*it.text, "{" | "}" | ";" | "else"));
    Some(BTreeSet::from_iter(telling.map(|it| it.line)))
        .filter(|lines| !lines.is_empty())
        .unwrap_or_else(|| tokens.iter().map(|it| it.line).collect())
}

/// Anything can, but a device's code that names no function or variable of the rest, and that the rest does not name.
fn can_touch_state(item: &Item, all: &[Item]) -> bool {
    let is_device = |it: &Item| DEVICE_FOLDERS.iter().any(|folder| it.file.starts_with(folder));
    let (words, names) = (BTreeSet::from_iter(item.words()), item.names());
    let is_linked = |other: &Item| {
        (other.sort != Sort::Definition && words.contains(other.name.as_str()))
            || other.words().any(|word| names.contains(word))
    };
    !is_device(item) || all.iter().filter(|it| !is_device(it)).any(is_linked)
}

fn users<'a>(item: &'a Item, all: &'a [Item]) -> Vec<&'a Item> {
    let is_private = |it: &Item| {
        it.file.ends_with(".c") && (it.sort != Sort::Table || it.words().next() == Some("static"))
    };
    let (mut found, mut next) = (vec![item], 0);
    while let Some(&used) = found.get(next) {
        next += 1;
        // That a caller ran says little about a table.
        if used.sort == Sort::Function
            && item.sort == Sort::Table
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
    found.split_off(1)
}
