//! Writing files. A command deletes only what it wrote, and replaces another's file only if the user named that file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::json::to_json;

/// Fails unless a path holds nothing, or an earlier file of this `sort`, as its start shows.
pub fn check_replaceable(
    path: &Path,
    [flag, sort]: [&str; 2],
    is_of_sort: impl Fn(&[u8]) -> bool,
) -> Result<()> {
    let mut start = Vec::new();
    let mut read = || File::open(path)?.take(300).read_to_end(&mut start);
    let may_replace = !path.exists()
        || (path.is_file() && read().is_ok() && (start.is_empty() || is_of_sort(&start)));
    ensure!(may_replace, "{flag} would overwrite {}, which is no {sort}", path.display());
    Ok(())
}

/// Likewise, for a text that names its command near the start.
pub fn check_marked(path: &Path, flag: &str, mark: &str) -> Result<()> {
    let has_mark = |start: &[u8]| String::from_utf8_lossy(start).contains(mark);
    check_replaceable(path, [flag, "file of this command"], has_mark)
}

/// Neither needs to exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    real(one) == real(other)
}

/// As [`write_whole`], for a path that the user named. A link there stays a link.
pub fn write_named(path: &Path, contents: impl Read) -> Result<()> {
    let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    write_whole(target.as_deref().unwrap_or(path), contents)
}

/// Writes a file so that, whatever happens, it holds either what it held or all of the new bytes.
pub fn write_whole(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        ensure!(folder != Path::new("-"), "this needs a folder, and `-` is none");
        ensure!(!folder.is_file(), "{} is a file, not a folder", folder.display());
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        io::copy(&mut contents, &mut draft)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop).map_err(|failed| failed.error)?)
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

fn digest(mut contents: impl Read) -> io::Result<String> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut contents, &mut hasher).map(|_| format!("{:016x}", hasher.digest()))
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Listing {
    /// Each file's path within the folder, and its digest.
    Current { format: u8, files: BTreeMap<String, String> },
    /// It took an author's claim for a report's copy, if the two were alike.
    Unversioned(Vec<(String, String)>),
}

impl Listing {
    fn files(self) -> BTreeMap<String, String> {
        let is_claim = |name: &str| name.starts_with("claims/") && name.ends_with(".toml");
        match self {
            Self::Current { files, .. } => files,
            Self::Unversioned(files) => files.into_iter().filter(|it| !is_claim(&it.0)).collect(),
        }
    }
}

/// A folder in which a command names the files. A hidden list there says which ones it wrote, and
/// one that has been edited since counts as the user's.
pub struct OutputFolder {
    path: PathBuf,
    list: PathBuf,
    own: BTreeMap<String, String>,
    /// Whether the list has been written whole. After that, each file only adds a listing to its end.
    is_listed: bool,
}

impl OutputFolder {
    /// Each `purpose` has its own list, so that several can share a folder.
    pub fn open(path: &Path, purpose: &str) -> Self {
        let list = path.join(format!(".dune-verify-{purpose}.json"));
        let bytes = fs::read(&list).unwrap_or_default();
        let listings = serde_json::Deserializer::from_slice(&bytes).into_iter();
        let mut own = BTreeMap::from_iter(listings.map_while(Result::ok).flat_map(Listing::files));
        own.retain(|name, _| {
            Path::new(name).components().all(|it| matches!(it, Component::Normal(_)))
        });
        Self { path: path.to_owned(), list, own, is_listed: false }
    }

    /// A file that the command reads is the user's from now on, whoever wrote it.
    pub fn spare(&mut self, input: &Path) {
        let Ok(input) = input.canonicalize() else { return };
        self.own.retain(|name, _| !self.path.join(name).canonicalize().is_ok_and(|it| it == input));
    }

    fn digest_of(&self, name: &str) -> Option<String> {
        let path = Some(self.path.join(name)).filter(|path| path.is_file())?;
        File::open(path).and_then(digest).ok()
    }

    fn is_own(&self, name: &str) -> bool {
        self.own.get(name).is_some_and(|listed| self.digest_of(name).as_ref() == Some(listed))
    }

    fn is_free(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_err() || self.is_own(name)
    }

    /// Fails if another's file has the name, and holds something else.
    fn check(&self, name: &str, contents: impl Read) -> Result<()> {
        ensure!(
            self.is_free(name) || self.digest_of(name) == Some(digest(contents)?),
            "{} is not as this command wrote it, and would be overwritten; move it, or name another folder",
            self.path.join(name).display()
        );
        Ok(())
    }

    /// Another's file that holds the same already is left as it is, and stays theirs.
    pub fn write(&mut self, name: &str, mut contents: impl Read + Seek) -> Result<PathBuf> {
        let path = self.path.join(name);
        contents.rewind()?;
        if !self.is_free(name) {
            return self.check(name, contents).map(|()| path);
        }
        let written = digest(&mut contents)?;
        contents.rewind()?;
        write_whole(&path, contents)?;
        self.own.insert(name.to_owned(), written.clone());
        if self.is_listed { self.add_to_list(name, written) } else { self.save_list() }?;
        Ok(path)
    }

    /// Likewise, but where another's file is in the way it takes `NAME-2.toml`, and so on.
    pub fn write_beside(&mut self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let others = (2..).map(|n| format!("{stem}-{n}.{ending}"));
        let mut names = [name.to_owned()].into_iter().chain(others);
        let name = names.find(|name| self.check(name, contents).is_ok());
        self.write(&name.expect("the names have no end"), Cursor::new(contents))
    }

    /// Deletes a file, if it is as this command wrote it.
    pub fn remove(&self, path: &Path) {
        if path.file_name().and_then(|it| it.to_str()).is_some_and(|name| self.is_own(name)) {
            _ = fs::remove_file(path);
        }
    }

    /// Writes all of these files or none, and deletes those of an earlier run that are not among them.
    pub fn replace_all(&mut self, files: &BTreeMap<String, String>) -> Result<()> {
        files.iter().try_for_each(|(name, text)| self.check(name, text.as_bytes()))?;
        files.iter().try_for_each(|(name, text)| self.write(name, Cursor::new(text)).map(drop))?;
        for name in self.own.keys().filter(|&name| !files.contains_key(name) && self.is_own(name)) {
            let path = self.path.join(name);
            fs::remove_file(&path).with_context(|| format!("can't remove {}", path.display()))?;
        }
        self.own.retain(|name, _| files.contains_key(name));
        self.save_list()
    }

    fn save_list(&mut self) -> Result<()> {
        let listing = Listing::Current { format: 1, files: self.own.clone() };
        write_whole(&self.list, to_json(&listing).as_slice()).map(|()| self.is_listed = true)
    }

    fn add_to_list(&self, name: &str, digest: String) -> Result<()> {
        let listing = Listing::Current { format: 1, files: [(name.to_owned(), digest)].into() };
        let list = File::options().append(true).open(&self.list);
        list.and_then(|mut list| list.write_all(&to_json(&listing)))
            .with_context(|| format!("can't write {}", self.list.display()))
    }
}
