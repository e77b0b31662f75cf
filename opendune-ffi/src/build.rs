//! Readies a built checkout for loading. All that is written goes to a cache of ours.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Error;
use crate::executable::Executable;

/// The commit of OpenDUNE that the engine follows.
pub const PIN: &str = "a714c897264110ac206da3aa3d9419f3d0424607";

static ADAPTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/adapter");

/// Which OpenDUNE an executable is, by its own account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Identity {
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
        match &self.commit {
            Some(commit) => write!(f, "OpenDUNE {commit:.8}"),
            None => {
                write!(f, "OpenDUNE {} (not the pinned {PIN:.8})", self.revision.escape_debug())
            }
        }
    }
}

/// An executable and an adapter for it, ready to load.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    identity: Identity,
    folder: PathBuf,
}

impl Build {
    /// Readies the executable in a checkout, compiling our adapter for it on first use.
    pub fn prepare(checkout: &Path) -> Result<Self, Error> {
        if !checkout.join("src/opendune.h").is_file() {
            return Err(Error::NotOpenDune(checkout.to_owned()));
        }
        let program = checkout.join("bin/opendune");
        if !program.is_file() {
            return Err(Error::NotBuilt(checkout.to_owned()));
        }
        let sources =
            ADAPTER.files().map(|file| (file.path(), file.contents())).collect::<Vec<_>>();
        let cache = env::var_os("DUNE_VERIFY_CACHE").map(PathBuf::from);
        let cache = cache.or(dirs::cache_dir().map(|all| all.join("dune-verify")));
        let cache = cache
            .ok_or_else(|| Error::unloadable("there is no cache folder; set DUNE_VERIFY_CACHE"))?;
        Self::from_parts(
            &program,
            &sources,
            &[checkout.join("src"), checkout.join("include")],
            &cache,
        )
    }

    /// Readies any program, given the named sources of an adapter and the folders of its headers.
    #[doc(hidden)]
    pub fn from_parts(
        program: &Path,
        sources: &[(&Path, &[u8])],
        headers: &[PathBuf],
        cache: &Path,
    ) -> Result<Self, Error> {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err(Error::Unsupported);
        }
        let bytes = fs::read(program).map_err(Error::io(program))?;
        let executable = Executable::parse(&bytes)?;
        let identity = identify(&executable, &bytes);
        let folder = cache.join(cache_key(&identity, sources, headers)?);
        if !folder.is_dir() {
            fs::create_dir_all(cache).map_err(Error::io(cache))?;
            let staging = tempfile::tempdir_in(cache).map_err(Error::io(cache))?;
            let staged = Self { identity: identity.clone(), folder: staging.path().to_owned() };
            fs::write(staged.program(), executable.as_library()).map_err(Error::io(cache))?;
            staged.compile_adapter(sources, headers)?;
            // Losing a race to another run leaves the same files in place.
            if let (Err(cause), false) = (fs::rename(staging.path(), &folder), folder.is_dir()) {
                return Err(Error::io(folder)(cause));
            }
        }
        Ok(Self { identity, folder })
    }

    /// Which OpenDUNE it is.
    pub fn identity(&self) -> &Identity {
        &self.identity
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

    fn compile_adapter(
        &self,
        sources: &[(&Path, &[u8])],
        headers: &[PathBuf],
    ) -> Result<(), Error> {
        const TARGET: &str = "x86_64-unknown-linux-gnu";
        let mut settings = cc::Build::new();
        settings.target(TARGET).host(TARGET).opt_level(3).debug(false).out_dir(&self.folder);
        settings.cargo_metadata(false).cargo_warnings(false).emit_rerun_if_env_changed(false);
        let compiler =
            settings.try_get_compiler().map_err(|cause| Error::NoCompiler(cause.to_string()))?;
        let mut command = compiler.to_command();
        command.args(["-shared", "-std=gnu11", "-fno-plt", "-DUNIX", "-o"]).arg(self.adapter());
        // Quote-only paths, as the game has a `string.h` of its own.
        for folder in headers {
            command.arg("-iquote").arg(folder);
        }
        for (name, text) in sources {
            let path = self.folder.join(name);
            fs::write(&path, text).map_err(Error::io(&path))?;
            command.args(name.extension().is_some_and(|ending| ending == "c").then_some(&path));
        }
        let not_run = |cause| Error::NoCompiler(format!("{}: {cause}", compiler.path().display()));
        let output = command.output().map_err(not_run)?;
        if output.status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let errors: Vec<_> = said.lines().filter(|line| line.contains("error")).take(5).collect();
        Err(Error::Incompatible(errors.join("\n")))
    }
}

fn identify(executable: &Executable, bytes: &[u8]) -> Identity {
    let revision = executable.constant("g_opendune_revision").unwrap_or(b"of unknown revision");
    let revision = String::from_utf8_lossy(revision).trim_end_matches('\0').to_owned();
    // An untagged build is called "g", a short hash, "M" if modified, and perhaps "-" and a branch.
    let hash = revision.strip_prefix('g').and_then(|rest| rest.split('-').next());
    let is_pin = hash.is_some_and(|hash| hash.len() >= 7 && PIN.starts_with(hash));
    Identity {
        commit: is_pin.then(|| PIN.to_owned()),
        revision,
        compiler: executable.compilers(),
        executable: format!("{:x}", Sha256::digest(bytes)),
    }
}

fn cache_key(
    identity: &Identity,
    sources: &[(&Path, &[u8])],
    headers: &[PathBuf],
) -> Result<String, Error> {
    let mut key = Sha256::new_with_prefix(&identity.executable);
    key.update(env!("CARGO_PKG_VERSION"));
    sources.iter().for_each(|(_, text)| key.update(text));
    let files = headers.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name());
    for file in
        files.flatten().filter(|file| file.path().extension().is_some_and(|ending| ending == "h"))
    {
        key.update(fs::read(file.path()).map_err(Error::io(file.path()))?);
    }
    Ok(format!("{:.24x}", key.finalize()))
}
