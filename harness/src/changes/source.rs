//! Splits C source into its functions, tables and definitions, as words without comments or white space.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    Function,
    /// Any variable outside a function.
    Table,
    /// A macro, a type, or the file's conditions on what is compiled.
    Definition,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// From the checkout's top, as in `src/unit.c`.
    pub file: String,
    pub name: String,
    pub sort: Sort,
    pub tokens: Vec<Token>,
}

impl Item {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|token| token.text.as_str())
    }

    /// Whether a word is in what a table, or a function's `static` variable, holds at the start.
    pub fn is_initial_value(&self, index: usize) -> bool {
        let earlier = self.tokens.iter().take(index).rev().map(|token| token.text.as_str());
        let mut statement = earlier.take_while(|&word| word != ";").skip_while(|&word| word != "=");
        match self.sort {
            Sort::Table => statement.next().is_some(),
            // The `static` of the function itself comes before its opening brace.
            Sort::Function => {
                statement.take_while(|&word| word != "{").any(|word| word == "static")
            }
            Sort::Definition => false,
        }
    }

    /// The names by which other code uses it. An enumeration is used by its members.
    pub fn names(&self) -> BTreeSet<&str> {
        let is_enumeration =
            self.sort == Sort::Definition && self.words().take(2).any(|word| word == "enum");
        let members = self.tokens.windows(2).filter(|pair| {
            is_enumeration && matches!(&*pair[0].text, "{" | ",") && is_name(&pair[1].text)
        });
        members.map(|pair| pair[1].text.as_str()).chain([self.name.as_str()]).collect()
    }
}

pub fn read_checkout(checkout: &Path) -> Result<Vec<Item>> {
    let walk = |folder| walkdir::WalkDir::new(checkout.join(folder)).sort_by_file_name();
    let mut items = Vec::new();
    for path in ["src", "include"].into_iter().flat_map(walk).flatten().map(|it| it.into_path()) {
        let is_source = path.extension().is_some_and(|ending| ending == "c" || ending == "h");
        // The build writes `rev.c`, with the revision and the time of day.
        if is_source && !path.ends_with("src/rev.c") {
            let bytes =
                fs::read(&path).with_context(|| format!("can't read {}", path.display()))?;
            let name = path.strip_prefix(checkout)?.to_string_lossy();
            items.extend(split(&name, &String::from_utf8_lossy(&bytes)));
        }
    }
    Ok(items)
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// Ends the words of a preprocessor's line.
const END_OF_DIRECTIVE: &str = "\n";

fn tokens(text: &str) -> Vec<Token> {
    const PAIRS: [&str; 8] = ["++", "--", "&&", "||", "<<", ">>", "->", "##"];
    let (mut rest, mut line, mut in_directive, mut found) = (text, 1, false, Vec::new());
    while let Some(first) = rest.chars().next() {
        let is_of_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let (length, is_kept) = match first {
            '\\' if rest[1..].trim_start_matches('\r').starts_with('\n') => {
                (rest.find('\n').map_or(1, |at| at + 1), false)
            }
            '/' if rest.starts_with("/*") => {
                (rest[2..].find("*/").map_or(rest.len(), |at| at + 4), false)
            }
            '/' if rest.starts_with("//") => (rest.find('\n').unwrap_or(rest.len()), false),
            '\n' => (1, std::mem::take(&mut in_directive)),
            '"' | '\'' => (quoted_length(rest, first), true),
            _ if is_of_word(first) => (rest.find(|c| !is_of_word(c)).unwrap_or(rest.len()), true),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (2, true),
            _ => (first.len_utf8(), !first.is_whitespace() && first != '\u{feff}'),
        };
        let (word, after) = rest.split_at(length);
        found.extend(is_kept.then(|| Token { text: word.to_owned(), line }));
        in_directive |= word == "#";
        (rest, line) = (after, line + word.matches('\n').count() as u32);
    }
    found
}

/// One that is not closed ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '\n' => return at,
            _ if letter == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

pub fn split(file: &str, text: &str) -> Vec<Item> {
    let (mut items, mut pending, mut conditions) = (Vec::new(), Vec::<Token>::new(), Vec::new());
    let mut add =
        |name: String, sort, tokens| items.push(Item { file: file.to_owned(), name, sort, tokens });
    // The branches of an `#if` may each open the same brace.
    let (mut depth, mut depths_at_if, mut is_function) = (0usize, Vec::new(), false);
    let mut all = tokens(text).into_iter();
    while let Some(token) = all.next() {
        if token.text == "#" {
            let directive =
                Vec::from_iter(all.by_ref().take_while(|token| token.text != END_OF_DIRECTIVE));
            let word = |n: usize| directive.get(n).map_or("", |token| token.text.as_str());
            match word(0) {
                "if" | "ifdef" | "ifndef" => depths_at_if.push(depth),
                "else" | "elif" => depth = depths_at_if.last().copied().unwrap_or(depth),
                "endif" => drop(depths_at_if.pop()),
                _ => {}
            }
            match word(0) {
                "define" => add(word(1).to_owned(), Sort::Definition, directive),
                _ if depth > 0 => pending.extend(directive),
                "include" => {}
                _ => conditions.extend(directive),
            }
            continue;
        }
        match &*token.text {
            "{" => {
                let follows_bracket = pending.last().is_some_and(|last| last.text == ")");
                if depth == 0 {
                    is_function = follows_bracket && pending.iter().all(|it| it.text != "=");
                }
                depth += 1;
            }
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let ends = depth == 0 && (token.text == ";" || (token.text == "}" && is_function));
        pending.push(token);
        if ends {
            let tokens = std::mem::take(&mut pending);
            if let Some((name, sort)) = identify(&tokens, std::mem::take(&mut is_function)) {
                add(name, sort, tokens);
            }
        }
    }
    if !conditions.is_empty() {
        let name = file.rsplit('/').next().unwrap_or(file);
        add(format!("the conditions in {name}"), Sort::Definition, conditions);
    }
    items
}

/// None for a prototype or an `extern`, which make no code.
fn identify(tokens: &[Token], is_function: bool) -> Option<(String, Sort)> {
    let mut depth = 0;
    let outside_braces = tokens.iter().map(|token| token.text.as_str()).filter(|&word| {
        depth += i32::from(word == "{") - i32::from(word == "}");
        depth == 0 && word != "}"
    });
    let words = Vec::from_iter(outside_braces);
    let before = |stops: &[&str]| {
        let start = words.iter().take_while(|word| !stops.contains(word));
        start.filter(|word| is_name(word)).last().map(|&word| word.to_owned())
    };
    let first_bracket = words.iter().position(|&word| matches!(word, "(" | "[" | "="));
    let is_prototype =
        first_bracket.is_some_and(|at| words[at] == "(" && words.get(at + 1) != Some(&"*"));
    let first = *words.first()?;
    let is_bare_type = words.len() <= 3 && matches!(first, "struct" | "enum" | "union");
    match first {
        _ if is_function => Some((before(&["("])?, Sort::Function)),
        _ if first == "typedef" || is_bare_type => Some((before(&["[", ")"])?, Sort::Definition)),
        "extern" => None,
        _ if is_prototype => None,
        _ => Some((before(&["[", "=", ",", ")"])?, Sort::Table)),
    }
}
