//! Lines of a source tree, named by a hash so that their text stays with its owner.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dune_core::cases::Flaw;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::input::game_folder::read_limited;

pub const OPENDUNE: &str = "https://github.com/OpenDUNE/OpenDUNE";
const MOST_LINES: usize = 200;
const HASH_DIGITS: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Citation {
    /// What statements call it. The function unless given.
    pub name: Option<String>,
    pub repository: String,
    pub commit: String,
    pub file: String,
    /// The first and the last, from 1.
    pub lines: [usize; 2],
    pub function: String,
    pub hash: String,
}

/// Where a checkout has a citation's lines.
pub enum Whereabouts {
    Unchecked,
    InPlace(Vec<String>),
    /// To this first line.
    Moved(usize, Vec<String>),
    /// With the reason.
    Changed(String),
}

impl Citation {
    /// Cites lines of a git checkout as its last commit has them.
    pub fn make(checkout: &Path, repository: &str, file: &str, lines: [usize; 2]) -> Result<Self> {
        let mut citation = Self {
            name: None,
            repository: repository.to_owned(),
            commit: git(checkout, &["rev-parse", "HEAD"])?,
            // Readers follow it from the top of the repository.
            file: git(checkout, &["rev-parse", "--show-prefix"])? + file,
            lines,
            function: String::new(),
            hash: hash(&[]),
        };
        citation.check().map_err(|(_, reason)| anyhow::anyhow!(reason))?;
        let text = read_inside(checkout, file)?;
        let all = lines_of(&text);
        ensure!(lines[1] <= all.len(), "{file} has only {} lines", all.len());
        let edits = git(checkout, &["status", "--porcelain", "--ignored", "--", file])?;
        ensure!(
            edits.is_empty(),
            "{file} is not as the last commit has it, so nobody could follow the citation"
        );
        citation.hash = hash(&all[lines[0] - 1..lines[1]]);
        let mut openings = all[..lines[0]].iter().rev().filter_map(|line| defined_on(line));
        citation.function = openings.next().unwrap_or_else(|| file.to_owned());
        Ok(citation)
    }

    pub fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.function)
    }

    /// The last part of the repository's address.
    pub fn project(&self) -> &str {
        self.address().rsplit('/').next().unwrap_or_default()
    }

    pub fn address(&self) -> &str {
        self.repository.trim_end_matches('/').trim_end_matches(".git")
    }

    pub fn check(&self) -> Result<(), Flaw> {
        let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~/".contains(c);
        let address = self.repository.strip_prefix("https://").unwrap_or_default();
        let inside =
            Path::new(&self.file).components().all(|part| matches!(part, Component::Normal(_)));
        let [first, last] = self.lines;
        let (field, reason) = if address.is_empty() || !address.chars().all(is_plain) {
            ("repository", format!("a repository is an address like {OPENDUNE}"))
        } else if !(7..=64).contains(&self.commit.len()) || !is_hex(&self.commit) {
            ("commit", "a commit is 7 or more hexadecimal digits".to_owned())
        } else if self.file.is_empty() || !inside {
            ("file", "a cited file is a path inside the checkout, like src/unit.c".to_owned())
        } else if first == 0 || last < first || last - first >= MOST_LINES {
            (
                "lines",
                format!("give the first and last of at most {MOST_LINES} lines, counted from 1"),
            )
        } else if self.hash.len() != HASH_DIGITS || !is_hex(&self.hash) {
            ("hash", format!("a hash is {HASH_DIGITS} hexadecimal digits, which `cite` works out"))
        } else {
            return Ok(());
        };
        Err((field.to_owned(), reason))
    }

    pub fn link(&self) -> String {
        let escape = |byte: u8| match byte {
            _ if byte.is_ascii_alphanumeric() || b"-._/".contains(&byte) => char::from(byte).into(),
            _ => format!("%{byte:02X}"),
        };
        let (file, [first, last]) = (self.file.bytes().map(escape).collect::<String>(), self.lines);
        format!("{}/blob/{}/{file}#L{first}-L{last}", self.address(), self.commit)
    }

    /// Of several places with the same lines, the nearest counts.
    fn find_in(&self, checkout: &Path) -> Whereabouts {
        let text = match read_inside(checkout, &self.file) {
            Ok(text) => text,
            Err(error) => return Whereabouts::Changed(error.to_string()),
        };
        let (all, [first, last]) = (lines_of(&text), self.lines);
        let mut places: Vec<_> = (1..).zip(all.windows(last - first + 1)).collect();
        places.sort_by_key(|(start, _): &(usize, _)| start.abs_diff(first));
        let found =
            places.into_iter().find(|(_, lines)| hash(lines).eq_ignore_ascii_case(&self.hash));
        let shown = |lines: &[&[u8]]| {
            lines.iter().map(|line| String::from_utf8_lossy(line).into()).collect()
        };
        match found {
            Some((start, lines)) if start == first => Whereabouts::InPlace(shown(lines)),
            Some((start, lines)) => Whereabouts::Moved(start, shown(lines)),
            None => Whereabouts::Changed("the file no longer has these lines".to_owned()),
        }
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lines {
            [first, last] if first == last => write!(f, "{}:{first}", self.file),
            [first, last] => write!(f, "{}:{first}-{last}", self.file),
        }
    }
}

impl Whereabouts {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unchecked => "unchecked",
            Self::InPlace(_) => "in-place",
            Self::Moved(..) => "moved",
            Self::Changed(_) => "changed",
        }
    }
}

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unchecked => f.write_str("not checked"),
            Self::InPlace(_) => f.write_str("in place"),
            Self::Moved(line, _) => write!(f, "moved to line {line}"),
            Self::Changed(reason) => write!(f, "changed: {reason}"),
        }
    }
}

/// The reader's source trees, each with the last part of its repository's address.
pub struct Checkouts(pub Vec<(String, PathBuf)>);

impl Checkouts {
    pub fn find(&self, citation: &Citation) -> Whereabouts {
        let checkout =
            self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(citation.project()));
        checkout.map_or(Whereabouts::Unchecked, |(_, checkout)| citation.find_in(checkout))
    }
}

/// Links are followed first, so that none leads out.
fn read_inside(checkout: &Path, file: &str) -> Result<Vec<u8>> {
    let path = checkout.join(file).canonicalize();
    let path = path.with_context(|| format!("the checkout has no {file}"))?;
    let inside = path.starts_with(checkout.canonicalize()?) && path.is_file();
    ensure!(inside, "{file} is not a file inside the checkout");
    read_limited(&path)
}

/// Without their endings, which git changes from one system to another.
fn lines_of(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect()
}

fn hash(lines: &[&[u8]]) -> String {
    let mut hasher = Sha256::new();
    for line in lines {
        hasher.update(line);
        hasher.update(b"\n");
    }
    format!("{:x}", hasher.finalize())[..HASH_DIGITS].to_owned()
}

/// The function or table whose definition opens on a line of C or C++.
fn defined_on(line: &[u8]) -> Option<String> {
    let line = str::from_utf8(line).ok()?;
    let (head, _) =
        line.split_once(['(', '[']).filter(|_| line.starts_with(char::is_alphabetic))?;
    head.split([' ', '\t', '*', '&']).rfind(|word| !word.is_empty()).map(str::to_owned)
}

fn git(checkout: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").arg("-C").arg(checkout).args(arguments).output();
    let output = output.context("can't run git, which names the commit")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git can't read {}: {}", checkout.display(), complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
