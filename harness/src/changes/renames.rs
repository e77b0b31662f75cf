//! Recognises what has only been given another name.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{Item, Sort, is_name};

const KEYWORDS: &str = "auto break case char const continue default do double else enum extern false \
    float for goto if inline int long register return short signed sizeof static struct switch true \
    typedef union unsigned void volatile while";

/// Pairs each name that has gone with the one new name, if there is just one, whose words are otherwise the same.
pub fn find_renames(old: &[Item], new: &[Item]) -> Vec<[String; 2]> {
    let [before, after] =
        [old, new].map(|items| BTreeSet::from_iter(items.iter().map(|it| it.name.as_str())));
    let is_unpaired = |word: &str| before.contains(word) != after.contains(word);
    let masked = |word: &str| if is_unpaired(word) { String::new() } else { word.to_owned() };
    let shape = |item: &Item| Vec::from_iter(item.words().map(masked));
    let added = new.iter().filter(|it| is_unpaired(&it.name));
    let added = Vec::from_iter(added.map(|it| (shape(it), &it.name)));
    let pair = |item: &Item| {
        let own = shape(item);
        let mut alike = added.iter().filter(|(other, _)| *other == own);
        let (_, name) = alike.next().filter(|_| alike.next().is_none())?;
        Some([item.name.clone(), (*name).clone()])
    };
    old.iter().filter(|it| is_unpaired(&it.name)).filter_map(pair).collect()
}

/// The new names of a type's members: each stands where one did that has gone from all of the source.
pub fn renamed_members(old: &[Item], new: &[Item]) -> BTreeMap<String, String> {
    let [before, after] =
        [old, new].map(|items| BTreeSet::from_iter(items.iter().flat_map(Item::words)));
    let is_type = |it: &&Item| it.sort == Sort::Definition && it.words().next() != Some("define");
    let mut found = BTreeMap::new();
    for item in old.iter().filter(is_type) {
        let is_twin = |it: &&Item| it.name == item.name && it.tokens.len() == item.tokens.len();
        let pairs = new.iter().filter(is_twin).flat_map(|it| item.words().zip(it.words()));
        let renamed = pairs.filter(|&(one, other)| {
            is_name(one) && is_name(other) && !after.contains(one) && !before.contains(other)
        });
        found.extend(renamed.map(|(one, other)| (one.to_owned(), other.to_owned())));
    }
    found
}

/// Whether two functions differ only in what they call their parameters and variables.
pub fn is_same_but_for_locals(old: &Item, new: &Item, globals: &BTreeSet<&str>) -> bool {
    new.sort == Sort::Function && numbered(old, globals) == numbered(new, globals)
}

/// A function's words, with a number for each local name, in the order in which they first appear.
fn numbered(item: &Item, globals: &BTreeSet<&str>) -> Vec<String> {
    let (words, mut locals) = (Vec::from_iter(item.words()), BTreeMap::new());
    let number = |(index, &word): (usize, &&str)| {
        let is_member = matches!(words[..index].last(), Some(&"." | &"->"));
        let next = words.get(index + 1).copied().unwrap_or_default();
        let is_local = word.starts_with(|c: char| c.is_ascii_lowercase())
            && !(is_member || next == "(" || is_name(next) || globals.contains(word))
            && !KEYWORDS.split(' ').any(|keyword| keyword == word);
        let count = locals.len();
        match is_local {
            true => format!("local {}", locals.entry(word.to_owned()).or_insert(count)),
            false => word.to_owned(),
        }
    };
    words.iter().enumerate().map(number).collect()
}
