//! Readies a built checkout for loading. All that is written goes to a cache of ours.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::compile::Compilation;
use crate::executable::Executable;
use crate::{Checkout, Error, Family};

/// The commit of OpenDUNE that the engine follows.
pub const PIN: &str = "a714c897264110ac206da3aa3d9419f3d0424607";

/// The file, in a build's folder, that tells whether the others are whole.
const CHECKSUM: &str = "checksum";

static ADAPTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/adapter");

/// Which game an executable is, by its own account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Identity {
    /// Which game it is.
    #[serde(default, skip_serializing_if = "Family::is_followed")]
    pub family: Family,
    /// Those that the user has set.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub switches: BTreeMap<String, String>,
    /// The revision that it shows on its title screen.
    pub revision: String,
    /// The pin's full commit, if it is an unmodified build of that.
    pub commit: Option<String>,
    /// What compiled it.
    pub compiler: String,
    /// The SHA-256 of its file.
    pub executable: String,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { family, executable, .. } = self;
        let revision = self.revision.escape_debug();
        match &self.commit {
            Some(commit) => write!(f, "{family} {commit:.8}"),
            None if family.is_followed() => {
                write!(f, "{family} {revision} (not the pinned {PIN:.8})")
            }
            None => {
                write!(f, "{family} {revision} (executable {executable:.8}")?;
                self.switches.iter().try_for_each(|(name, value)| write!(f, ", {name}={value}"))?;
                f.write_str(")")
            }
        }
    }
}

/// What a user may say of a checkout.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Pairs of C names that stand for the same thing in different revisions.
    pub renamed: Vec<[String; 2]>,
    /// Values by name. A family that has no switches ignores them.
    pub switches: BTreeMap<String, String>,
}

/// An executable and an adapter for it, ready to load.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    identity: Identity,
    folder: PathBuf,
    pub(crate) probes: BTreeSet<u64>,
}

impl Build {
    /// Readies the executable in a checkout, compiling our adapter for it on first use.
    pub fn prepare(checkout: &Path) -> Result<Self, Error> {
        Self::of(&Checkout::find(checkout, None)?, &Choices::default())
    }

    /// Likewise, with the user's choices.
    pub fn of(checkout: &Checkout, choices: &Choices) -> Result<Self, Error> {
        let own = ADAPTER.get_dir(checkout.family.folder).expect("each family has a folder");
        let files = ADAPTER.files().chain(own.files());
        let named = files.filter_map(|it| Some((Path::new(it.path().file_name()?), it.contents())));
        let sources = Vec::from_iter(named);
        let cache = env::var_os("DUNE_VERIFY_CACHE").map(PathBuf::from);
        let cache = cache.or(dirs::cache_dir().map(|all| all.join("dune-verify")));
        let cache = cache
            .ok_or_else(|| Error::unloadable("there is no cache folder; set DUNE_VERIFY_CACHE"))?;
        let (headers, family) = (checkout.header_folders(), checkout.family);
        let mut build =
            Self::from_parts(&checkout.program, family, &sources, &headers, &cache, choices)?;
        build.identity.revision = checkout.version().unwrap_or(build.identity.revision);
        Ok(build)
    }

    /// Readies any program, given the named sources of an adapter and the folders of its headers.
    #[doc(hidden)]
    pub fn from_parts(
        program: &Path,
        family: Family,
        sources: &[(&Path, &[u8])],
        headers: &[PathBuf],
        cache: &Path,
        choices: &Choices,
    ) -> Result<Self, Error> {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err(Error::Unsupported);
        }
        let bytes = fs::read(program).map_err(Error::io(program))?;
        let executable = Executable::parse(&bytes)?;
        let switches = family.switches.as_ref().map(|_| choices.switches.clone());
        let identity = Identity {
            family,
            switches: switches.unwrap_or_default(),
            ..identify(&executable, &bytes)
        };
        let adapter = Compilation::plan(sources, headers, &executable, family, choices)?;
        let build = Self {
            folder: cache.join(format!("{:.16}-{:.16}", identity.executable, adapter.key)),
            identity,
            probes: BTreeSet::new(),
        };
        if !build.is_intact() {
            fs::create_dir_all(cache).map_err(Error::io(cache))?;
            let staging = tempfile::tempdir_in(cache).map_err(Error::io(cache))?;
            let staged = Self { folder: staging.path().to_owned(), ..build.clone() };
            fs::write(staged.program(), executable.as_library()).map_err(Error::io(cache))?;
            let library = adapter.make(&staged.adapter(), cache)?;
            let library = Executable::parse(&library)?.with_weak_links_to(&executable);
            fs::write(staged.adapter(), library).map_err(Error::io(cache))?;
            let checksum = staged.checksum().map_err(Error::io(cache))?;
            fs::write(staged.folder.join(CHECKSUM), checksum).map_err(Error::io(cache))?;
            build.replace_with(&staged, cache).map_err(Error::io(&build.folder))?;
        }
        Ok(build)
    }

    fn checksum(&self) -> io::Result<String> {
        let both = Sha256::new_with_prefix(fs::read(self.program())?)
            .chain_update(fs::read(self.adapter())?);
        Ok(format!("{:x}", both.finalize()))
    }

    fn is_intact(&self) -> bool {
        let stated = fs::read_to_string(self.folder.join(CHECKSUM));
        matches!((stated, self.checksum()), (Ok(stated), Ok(found)) if stated == found)
    }

    /// Runs take turns here, and one that finds the files in place leaves them for their users.
    fn replace_with(&self, staged: &Self, cache: &Path) -> io::Result<()> {
        let turn = File::create(cache.join("lock"))?;
        turn.lock()?;
        if self.is_intact() {
            return Ok(());
        }
        if self.folder.exists() {
            fs::remove_dir_all(&self.folder)?;
        }
        fs::rename(&staged.folder, &self.folder)
    }

    /// Which game it is.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Has instructions watched, given by their addresses in the file. One in the middle of an instruction makes the game crash.
    #[doc(hidden)]
    pub fn watching(self, probes: BTreeSet<u64>) -> Self {
        Self { probes, ..self }
    }

    /// Whether it was instrumented for gcov.
    pub fn counts_coverage(&self) -> Result<bool, Error> {
        let bytes = fs::read(self.program()).map_err(Error::io(self.program()))?;
        Ok(!Executable::parse(&bytes)?.coverage_counters().is_empty())
    }

    /// Where an instrumented build's counts go when nobody has asked for them.
    pub(crate) fn stray_counts(&self) -> PathBuf {
        self.folder.join("counts")
    }

    pub(crate) fn program(&self) -> PathBuf {
        self.folder.join("program.so")
    }

    pub(crate) fn adapter(&self) -> PathBuf {
        self.folder.join("adapter.so")
    }
}

fn identify(executable: &Executable, bytes: &[u8]) -> Identity {
    let revision = executable.constant("g_opendune_revision").unwrap_or(b"of unknown revision");
    let revision = String::from_utf8_lossy(revision).trim_end_matches('\0').to_owned();
    // An untagged build is called "g", a short hash, "M" if modified, and perhaps "-" and a branch.
    let hash = revision.strip_prefix('g').and_then(|rest| rest.split('-').next());
    let is_pin = hash.is_some_and(|hash| hash.len() >= 7 && PIN.starts_with(hash));
    Identity {
        family: Family::default(),
        switches: BTreeMap::new(),
        commit: is_pin.then(|| PIN.to_owned()),
        revision,
        compiler: executable.compilers(),
        executable: format!("{:x}", Sha256::digest(bytes)),
    }
}
