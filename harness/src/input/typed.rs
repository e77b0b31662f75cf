//! TOML files that people type: reading them within a limit, and errors that name the line.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail};
use dune_core::support::text::plain;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::de::{DeTable, DeValue, Deserializer};

use super::game_folder::read_limited;
use super::save_file::embed_saves;
use super::values::read_value;

const MOST_DEPTH: usize = 100;

#[derive(Default)]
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

    /// A file that has only one format. `foreign` is as for [`Self::keys`].
    pub fn parse<T: DeserializeOwned>(&self, format: i64, foreign: (&str, &str)) -> Result<T> {
        self.read_keys(&self.keys(format..=format, foreign)?.1)
    }

    pub fn read_keys<T: DeserializeOwned>(&self, keys: &Value) -> Result<T> {
        read_value(keys).map_err(|(path, reason)| self.error_at(&path, &reason))
    }

    /// Its format and all its keys. The format is checked first, so that a newer file is not blamed for its fields.
    /// `foreign` is a top-level key that marks another sort of file, and what to say of one.
    pub fn keys(
        &self,
        formats: RangeInclusive<i64>,
        foreign: (&str, &str),
    ) -> Result<(i64, Value)> {
        let (root, errors) = DeTable::parse_recoverable(&self.text);
        self.check_depth(root.get_ref())?;
        let keys = errors
            .into_iter()
            .next()
            .map_or_else(|| Value::deserialize(Deserializer::from(root)), Err);
        let keys = keys.map_err(|it| self.error_in(it.span().unwrap_or(0..0), it.message()));
        let is_ini = self.name.to_lowercase().ends_with(".ini");
        if is_ini && !keys.as_ref().is_ok_and(|keys| keys.get("format").is_some()) {
            bail!("{} is no case or claim; `inspect` reads a profile or scenario", self.name);
        }
        let (mut keys, newest) = (keys?, formats.end());
        let Some(stated) = keys.get("format") else {
            bail!("{}:1: the file must start with its version: format = {newest}", self.name)
        };
        let Some(format) = stated.as_i64().filter(|it| formats.contains(it)) else {
            let earlier = if formats.start() < newest { " and earlier" } else { "" };
            let known = format!("this release reads `format = {newest}`{earlier}");
            bail!(self.error_at("format", &format!("{known}, and the file says {stated}")));
        };
        let (key, what_it_is) = foreign;
        if keys.get(key).is_some() {
            return Err(self.error_at(key, &format!("a file with `{key}` here {what_it_is}")));
        }
        self.embed_saves(&mut keys)?;
        Ok((format, keys))
    }

    /// The saved games that its actions load.
    pub fn saves(&self) -> Result<Vec<PathBuf>> {
        self.embed_saves(&mut toml::from_str(&self.text)?)
    }

    fn embed_saves(&self, keys: &mut Value) -> Result<Vec<PathBuf>> {
        let folder = Path::new(&self.name).parent().unwrap_or(Path::new(""));
        embed_saves(keys, folder).map_err(|(path, reason)| self.error_at(&path, &reason))
    }

    /// Reading a value takes stack for each level, and dotted keys can make thousands.
    fn check_depth(&self, root: &DeTable) -> Result<()> {
        let too_deep = format!("this is nested too deep: the limit is {MOST_DEPTH} levels");
        let mut pending = Vec::from_iter(root.values().map(|value| (value, 1)));
        while let Some((value, depth)) = pending.pop() {
            match value.get_ref() {
                _ if depth > MOST_DEPTH => bail!(self.error_in(value.span(), &too_deep)),
                DeValue::Table(table) => pending.extend(table.values().map(|it| (it, depth + 1))),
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
    let code = u32::from(found);
    Some(format!("\n    There is a {name} here (U+{code:04X}). Outside of prose, {remedy}"))
}
