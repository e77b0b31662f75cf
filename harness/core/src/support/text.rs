//! Wording: users' text made harmless, counts, and the nearest name to a slip.

use std::path::Path;

use indicatif::HumanCount;

/// How the user started the program, for the commands that reports suggest.
pub fn program() -> String {
    std::env::var("DUNE_VERIFY_COMMAND").unwrap_or_else(|_| "dune-verify".to_owned())
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// The first few, and then what `rest` says of how many more there are.
pub fn at_most(
    most: usize,
    all: impl IntoIterator<Item = String>,
    rest: impl FnOnce(usize) -> String,
) -> Vec<String> {
    let mut all = all.into_iter();
    let mut first = Vec::from_iter(all.by_ref().take(most));
    first.extend(Some(all.count()).filter(|&more| more > 0).map(rest));
    first
}

/// A path as one word of a shell command.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| plain(&text), |quoted| plain(&quoted))
}

/// A user's text with its control characters spelled out, so that a terminal only shows it.
pub fn plain(text: &str) -> String {
    spelled_out(text, &[])
}

/// Likewise for a page, in which line ends and tabs are harmless.
pub fn plain_page(text: &str) -> String {
    spelled_out(text, &['\n', '\r', '\t'])
}

fn spelled_out(text: &str, kept: &[char]) -> String {
    let steers_direction = |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        match (c.is_control() || steers_direction(c)) && !kept.contains(&c) {
            true => spelled.extend(c.escape_default()),
            false => spelled.push(c),
        }
    }
    spelled
}

/// The known name that a slip is most like, in any letter case, if it is much like any.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = format!("{:.64}", typed.trim().to_lowercase());
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        // A name that is cut short is a likelier slip than its edits suggest.
        let is_start = typed.len() > 2 && name.starts_with(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if is_start { 0.6 } else { 0.0 })
    };
    let scored = known.into_iter().map(|name| (likeness(name), name));
    scored.filter(|it| it.0 >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// "Did you mean …?", or the choices if none is close.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known = Vec::from_iter(known);
    match nearest(typed, known.iter().copied()) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("The choices are: {}.", known.join(", ")),
    }
}
