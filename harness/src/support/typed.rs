//! TOML files that people type: reading them within a limit, and errors that name the line.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::files::plain;

pub const MOST_BYTES: u64 = 1 << 20;
const MOST_DEPTH: usize = 100;

/// A file's bytes, unless there are over [`MOST_BYTES`].
pub fn read_limited(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("can't read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "{} is over the limit of 1 MiB", path.display());
    Ok(bytes)
}

pub struct TypedFile {
    pub name: String,
    pub text: String,
}

impl TypedFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::new(path, read_limited(path)?)
    }

    pub fn new(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let name = path.display().to_string();
        let text = String::from_utf8(bytes)
            .map_err(|_| anyhow!("{name} is not UTF-8 text; save it as UTF-8"))?;
        Ok(Self { name, text })
    }

    /// Checks the stated format version first, so that a newer file is not blamed for its fields.
    /// `foreign` is a top-level key that marks another sort of file, and what to say of one.
    pub fn parse<T: DeserializeOwned>(&self, format: i64, foreign: (&str, &str)) -> Result<T> {
        self.check_depth()?;
        let table = toml::from_str::<toml::Table>(&self.text).map_err(|error| self.explain(&error));
        let is_ini = self.name.to_lowercase().ends_with(".ini");
        if is_ini && !table.as_ref().is_ok_and(|table| table.contains_key("format")) {
            bail!("{} is no case or claim; `inspect` reads a profile or scenario", self.name);
        }
        let table = table?;
        match table.get("format") {
            Some(stated) if stated.as_integer() == Some(format) => {}
            Some(stated) => {
                let reason =
                    format!("this release reads `format = {format}`, and the file says {stated}");
                return Err(self.error_at("format", &reason));
            }
            None => {
                bail!("{}:1: the file must start with its version: format = {format}", self.name)
            }
        }
        let (key, what_it_is) = foreign;
        if table.contains_key(key) {
            return Err(self.error_at(key, &format!("a file with `{key}` here {what_it_is}")));
        }
        toml::from_str(&self.text).map_err(|error| self.explain(&error))
    }

    /// Reading a value takes stack for each level, and dotted keys can make thousands.
    fn check_depth(&self) -> Result<()> {
        let root = DeTable::parse_recoverable(&self.text).0;
        let mut pending = Vec::from_iter(root.get_ref().values().map(|value| (value, 1)));
        while let Some((value, depth)) = pending.pop() {
            match value.get_ref() {
                _ if depth > MOST_DEPTH => {
                    let reason =
                        format!("this is nested too deep: the limit is {MOST_DEPTH} levels");
                    return Err(self.error_in(value.span(), &reason));
                }
                DeValue::Table(entries) => {
                    pending.extend(entries.values().map(|it| (it, depth + 1)))
                }
                DeValue::Array(items) => pending.extend(items.iter().map(|it| (it, depth + 1))),
                _ => {}
            }
        }
        Ok(())
    }

    /// An error about the value at a dotted path such as `world.units.2.at`, or the nearest above it.
    pub fn error_at(&self, path: &str, reason: &str) -> Error {
        let mut span = 0..0;
        if let Ok(root) = DeTable::parse(&self.text) {
            let root = DeValue::Table(root.into_inner());
            let mut here = &root;
            for key in path.split('.') {
                let next =
                    key.parse::<usize>().map_or_else(|_| here.get(key), |index| here.get(index));
                let Some(next) = next else {
                    span = self.line_within(&span, key).unwrap_or(span);
                    break;
                };
                (span, here) = (next.span(), next.get_ref());
            }
        }
        self.error_in(span, reason)
    }

    /// A line, from 0, of a string in triple quotes. None if an escape could make its lines differ from the file's.
    fn line_within(&self, string: &Range<usize>, number: &str) -> Option<Range<usize>> {
        let quoted = self.text.get(string.clone())?;
        let plain = quoted.strip_prefix("\"\"\"").filter(|text| !text.contains('\\'));
        let text = plain.or_else(|| quoted.strip_prefix("'''"))?;
        // A line end just after the quotes is no part of the string.
        let first = usize::from(text.starts_with(['\r', '\n']));
        let before = text.split_inclusive('\n').take(first + number.parse::<usize>().ok()?);
        let start = string.end - text.len() + before.map(str::len).sum::<usize>();
        Some(start..start)
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let culprit = error.message().split(['`', '"']).nth(1);
        let exact = culprit.and_then(|culprit| self.find_within(&span, culprit));
        self.error_in(exact.unwrap_or(span), &with_suggestion(error.message()))
    }

    /// An error in an action points at its whole table, so look there for the key or value it quotes.
    fn find_within(&self, table: &Range<usize>, culprit: &str) -> Option<Range<usize>> {
        let root = DeTable::parse(&self.text).ok()?;
        let mut pending: Vec<&Spanned<DeValue>> = root.get_ref().values().collect();
        while let Some(value) = pending.pop() {
            match value.get_ref() {
                DeValue::Table(entries) if value.span() == *table => {
                    let quoted =
                        |span: Range<usize>| self.text[span].trim_matches(['"', '\'']) == culprit;
                    let spans = entries.iter().flat_map(|(key, value)| [key.span(), value.span()]);
                    return spans.into_iter().find(|span| quoted(span.clone()));
                }
                DeValue::Table(entries) => pending.extend(entries.values()),
                DeValue::Array(items) => pending.extend(items.iter()),
                _ => {}
            }
        }
        None
    }

    fn error_in(&self, span: Range<usize>, reason: &str) -> Error {
        let number = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let line = self.text.lines().nth(number).unwrap_or_default();
        let shown: String = line.trim().chars().take(160).collect();
        // A string may go on over more lines. A list's other lines have nothing to do with the error.
        let string =
            self.text.get(span).filter(|text| text.starts_with(['"', '\''])).unwrap_or_default();
        let advice = line.chars().chain(string.chars()).find_map(lookalike).unwrap_or_default();
        anyhow!("{}:{}: {}\n    {}{advice}", self.name, number + 1, plain(reason), plain(&shown))
    }
}

/// Advice on a character that word processors and web pages put in place of a plain one.
fn lookalike(found: char) -> Option<String> {
    let (name, remedy) = match found {
        '“' | '”' | '„' | '«' | '»' => ("curly quote", "type a straight one, \""),
        '‘' | '’' | '‚' => ("curly quote", "type a straight one, '"),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("no-break space", "type an ordinary space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => ("typographic space", "type an ordinary space"),
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' => ("hidden character", "delete it"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("typographic dash", "type a hyphen, -"),
        _ => return None,
    };
    Some(format!(
        "\n    There is a {name} here (U+{:04X}). Outside of prose, {remedy}",
        u32::from(found)
    ))
}

/// Rewrites serde's messages in a user's terms, with the nearest name in place of a long list.
pub fn with_suggestion(message: &str) -> String {
    let terms = [
        ("unknown variant", "unknown name"),
        ("invalid type: map", "found a table"),
        ("invalid type: sequence", "found a list"),
        (
            "expected a sequence",
            "expected a list, such as [1, 2] or a [[header]] in double brackets",
        ),
        ("expected string or map", "expected a name, or a table such as { unit = 1 }"),
        ("expected struct", "expected a table of"),
    ];
    let message = terms.iter().fold(message.to_owned(), |text, (old, new)| text.replace(old, new));
    if let (true, Some((complaint, expected))) =
        (message.starts_with("unknown "), message.split_once(", expected "))
    {
        let typed = complaint.split('`').nth(1).unwrap_or_default();
        return format!("{complaint}. {}", suggest(typed, expected.split('`').skip(1).step_by(2)));
    }
    let ranges = [
        ("u8", "0 to 255"),
        ("i8", "-128 to 127"),
        ("u16", "0 to 65535"),
        ("i16", "-32768 to 32767"),
        ("u32", "0 to 4294967295"),
    ];
    let spelled = |message: String, (kind, range): &(&str, &str)| {
        message
            .replace(&format!("expected {kind}"), &format!("expected a whole number from {range}"))
    };
    ranges.iter().fold(message, spelled)
}

/// "Did you mean …?", or the choices if none is close.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = |name: &&str| strsim::jaro_winkler(&typed, name);
    match known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(best) if likeness(&best) > 0.78 => format!("Did you mean `{best}`?"),
        _ => format!("The choices are: {}.", known.join(", ")),
    }
}

/// The known name that a slip is most like, in any letter case, if it is much like any.
pub fn nearest(typed: &str, known: &[&'static str]) -> Option<&'static str> {
    let typed = typed.trim().to_lowercase();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase());
    let scored = known.iter().map(|&name| (likeness(name), name));
    scored
        .filter(|(score, _)| *score >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
