//! Lines of a source tree, named by a hash so that their text stays with its owner.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dune_core::cases::Flaw;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::flaw;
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

/// A citation, and where the reader's checkout has its lines.
#[derive(Serialize)]
pub struct Cited<'a> {
    #[serde(flatten)]
    pub citation: &'a Citation,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_to: Option<usize>,
    /// The status in words.
    #[serde(skip)]
    pub remark: String,
    /// Empty unless they were found.
    #[serde(skip)]
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    InPlace,
    Moved,
    Changed,
    Unchecked,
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
        if address.is_empty() || !address.chars().all(is_plain) {
            flaw("repository", format!("a repository is an address like {OPENDUNE}"))
        } else if !(7..=64).contains(&self.commit.len()) || !is_hex(&self.commit) {
            flaw("commit", "a commit is 7 or more hexadecimal digits")
        } else if self.file.is_empty() || !inside {
            flaw("file", "a cited file is a path inside the checkout, like src/unit.c")
        } else if first == 0 || last < first || last - first >= MOST_LINES {
            flaw("lines", format!("give the first and last of at most {MOST_LINES} lines, from 1"))
        } else if self.hash.len() != HASH_DIGITS || !is_hex(&self.hash) {
            flaw("hash", format!("a hash is {HASH_DIGITS} hexadecimal digits, which `cite` gives"))
        } else {
            Ok(())
        }
    }

    pub fn link(&self) -> String {
        let escape = |byte: u8| match byte {
            _ if byte.is_ascii_alphanumeric() || b"-._/".contains(&byte) => char::from(byte).into(),
            _ => format!("%{byte:02X}"),
        };
        let (file, [first, last]) = (self.file.bytes().map(escape).collect::<String>(), self.lines);
        format!("{}/blob/{}/{file}#L{first}-L{last}", self.address(), self.commit)
    }

    /// Each checkout comes with the last part of its repository's address.
    pub fn look_in(&self, checkouts: &[(String, PathBuf)]) -> Cited<'_> {
        let checkout = checkouts.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.project()));
        let (status, moved_to, remark, lines) = match checkout.map(|it| self.find_in(&it.1)) {
            None => (Status::Unchecked, None, "not checked".to_owned(), Vec::new()),
            Some(Err(why)) => (Status::Changed, None, format!("changed: {why}"), Vec::new()),
            Some(Ok((first, lines))) if first == self.lines[0] => {
                (Status::InPlace, None, "in place".to_owned(), lines)
            }
            Some(Ok((to, lines))) => {
                (Status::Moved, Some(to), format!("moved to line {to}"), lines)
            }
        };
        Cited { citation: self, status, moved_to, remark, lines }
    }

    /// The lines, and the number of the first. Of several places with the same lines, the nearest counts.
    fn find_in(&self, checkout: &Path) -> Result<(usize, Vec<String>)> {
        let text = read_inside(checkout, &self.file)?;
        let (all, [first, last]) = (lines_of(&text), self.lines);
        let mut places = Vec::from_iter((1..).zip(all.windows(last - first + 1)));
        places.sort_by_key(|(start, _): &(usize, _)| start.abs_diff(first));
        let found = places.iter().find(|(_, lines)| hash(lines).eq_ignore_ascii_case(&self.hash));
        let &(start, lines) = found.context("the file no longer has these lines")?;
        Ok((start, lines.iter().map(|line| String::from_utf8_lossy(line).into()).collect()))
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
