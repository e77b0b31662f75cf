//! The replay of a game that someone has played: its start, all its input, and digests of what OpenDUNE did.
//!
//! It is text, and is written a line at a time, so it survives a crash. After the first line, each is
//! JSON and a checksum of the file so far. `docs/reference/real-time.md` describes it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use dune_engine::Action;
use dune_engine::internal::STATE_VERSION;
use dune_engine::screen::Input;
use serde::{Deserialize, Serialize};

use super::case::{Case, MOST_WITH_ORDERS};
use super::digest::Digest;
use crate::support::json::to_json;

const TITLE: &str = "dune-verify replay ";
const FORMAT: u32 = 1;

/// For each of the user's files that the rules depend on, a digest of it.
pub type FileDigests = BTreeMap<String, Digest>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Start {
        /// The version of the state whose fields its digests cover.
        state: u8,
        case: Box<Case>,
        files: FileDigests,
    },
    /// A pass has just ended. This is of all the passes since the last such entry.
    Digest(Digest),
    End,
    #[serde(untagged)]
    Input(Input),
}

fn checksum(before: u64, json: &[u8]) -> u64 {
    Digest::of_all([Digest(before), Digest::of(json)]).0
}

pub struct ReplayWriter<W> {
    file: W,
    checksum: u64,
}

impl<W: Write> ReplayWriter<W> {
    pub fn new(mut file: W, case: Case, files: FileDigests) -> io::Result<Self> {
        writeln!(file, "{TITLE}{FORMAT}")?;
        let mut writer = Self { file, checksum: 0 };
        writer
            .add(&Entry::Start { state: STATE_VERSION, case: case.into(), files })
            .map(|()| writer)
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let mut line = to_json(entry);
        self.checksum = checksum(self.checksum, &line);
        writeln!(line, " {:04x}", self.checksum as u16)?;
        self.file.write_all(&line)
    }
}

pub struct Replay {
    /// It begins a mission, and then has an `input` for each digest and one for what follows the last.
    pub case: Case,
    pub digests: Vec<Digest>,
    /// The version of the state whose fields those cover.
    pub state: u8,
    pub files: FileDigests,
    /// Why it is not whole, if it is not.
    pub damage: Option<String>,
}

impl Replay {
    /// About five hours of play.
    pub const MOST_BYTES: u64 = 40 << 20;

    pub fn is_one(start: &[u8]) -> bool {
        String::from_utf8_lossy(start).trim_start_matches('\u{FEFF}').starts_with(TITLE)
    }

    /// It fails only if not even the start is whole.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let format =
            lines.next().and_then(|(_, line)| line.split_once(TITLE)?.1.trim().parse::<u32>().ok());
        let format = format.context("its first line names no version")?;
        ensure!(
            format == FORMAT,
            "it is a replay of version {format}, and this release reads version {FORMAT}"
        );
        let mut so_far = 0;
        let mut entries = lines.map(|(number, line)| {
            let (json, written) = line.trim().rsplit_once(' ').ok_or(number)?;
            so_far = checksum(so_far, json.as_bytes());
            let is_whole = written == format!("{:04x}", so_far as u16);
            serde_json::from_str(json).ok().filter(|_| is_whole).ok_or(number)
        });
        let Some(Ok(Entry::Start { state, case, files })) = entries.next() else {
            bail!("its second line, which has the mission, is cut short or damaged");
        };
        ensure!(state <= STATE_VERSION, "a later release recorded it");
        ensure!(
            case.world.screen && case.actions.len() == 1,
            "its second line starts no mission with a screen"
        );
        let (mut replay, mut input) =
            (Self { state, case: *case, digests: Vec::new(), files, damage: None }, Vec::new());
        replay.damage = loop {
            match entries.next() {
                _ if replay.case.actions.len() + 1 == MOST_WITH_ORDERS => {
                    break Some("is too long".to_owned());
                }
                Some(Ok(Entry::Input(next))) => input.push(next),
                Some(Ok(Entry::Digest(digest))) => {
                    replay.case.actions.push(Action::Input { input: std::mem::take(&mut input) });
                    replay.digests.push(digest);
                }
                Some(Ok(Entry::End)) => break None,
                Some(Ok(Entry::Start { .. })) => break Some("has a second start".to_owned()),
                Some(Err(line)) => break Some(format!("is cut short or damaged at line {line}")),
                None => {
                    break Some(
                        "has no end, so the game crashed or the file is cut short".to_owned(),
                    );
                }
            }
        };
        replay.case.actions.extend((!input.is_empty()).then_some(Action::Input { input }));
        Ok(replay)
    }
}
