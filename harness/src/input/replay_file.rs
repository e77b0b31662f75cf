//! Reads a replay, and checks that it is played with the files that it was made with.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use dune_core::cases::Digest;
use dune_core::cases::replay::{FileDigests, Replay};
use dune_engine::GameData;
use dune_engine::screen::Art;

use super::game_folder::GameFolder;

/// Of the files in the folder that the rules depend on.
pub fn file_digests(data: Option<&GameData>) -> Result<FileDigests> {
    let Some(data) = data else { return Ok(FileDigests::new()) };
    let named = GameData::NAMES.into_iter().zip(data.files());
    let mut digests =
        FileDigests::from_iter(named.map(|(name, bytes)| (name.to_owned(), Digest::of(bytes))));
    let folder = data.folder.as_ref().map(|it| GameFolder::open(&it.path)).transpose()?;
    for (folder, name) in folder.iter().flat_map(|it| Art::NAMES.map(|name| (it, name))) {
        if let Some(file) = folder.look_for(name)? {
            digests.insert(name.to_owned(), Digest::of(&file.read()?));
        }
    }
    Ok(digests)
}

/// None for any other sort of file, and for one that can't be opened.
pub fn read_replay(path: &Path, data: Option<&GameData>) -> Result<Option<Replay>> {
    let (Ok(mut file), mut bytes) = (File::open(path), Vec::new()) else { return Ok(None) };
    if file.by_ref().take(64).read_to_end(&mut bytes).is_err() || !Replay::is_one(&bytes) {
        return Ok(None);
    }
    let mut read = || {
        ensure!(
            file.metadata()?.len() <= Replay::MOST_BYTES,
            "it is over the limit of {} MiB",
            Replay::MOST_BYTES >> 20
        );
        file.read_to_end(&mut bytes)?;
        let mut replay = Replay::read(&bytes)?;
        check_files(&replay.files, &file_digests(data)?)?;
        replay.case.world.data = data.cloned();
        replay.case.check().map_err(|(path, reason)| anyhow!("{path}: {reason}"))?;
        anyhow::Ok(replay)
    };
    read().map(Some).with_context(|| format!("can't play the replay {}", path.display()))
}

fn check_files(made_with: &FileDigests, given: &FileDigests) -> Result<()> {
    ensure!(
        !given.is_empty() || made_with.is_empty(),
        "it was made with a game's own files; name their folder with --data DIR"
    );
    ensure!(
        given.is_empty() || !made_with.is_empty(),
        "it was made with no game's files; leave out --data"
    );
    let names = GameData::NAMES.into_iter().chain(Art::NAMES);
    let others = Vec::from_iter(names.filter(|&name| made_with.get(name) != given.get(name)));
    ensure!(
        others.is_empty(),
        "it was made with other data files than those of --data: {}",
        others.join(", ")
    );
    Ok(())
}
