//! Compiles the adapter for a checkout, whose functions may have been renamed or removed.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use sha2::{Digest, Sha256};

use crate::executable::Executable;
use crate::{Choices, Error, Family};

const PRELUDE: &str = "prelude.h";
const CHECKSUM_SIZE: usize = 32;

pub(crate) struct Compilation<'a> {
    sources: &'a [(&'a Path, &'a [u8])],
    headers: &'a [PathBuf],
    /// C that comes before each source: the new names, a stand-in for each missing function, and the switches.
    prelude: String,
    /// A hash of all that the result depends on. Builds with the same headers share it.
    pub key: String,
}

fn words(text: &[u8]) -> impl Iterator<Item = &str> {
    text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')
        .filter_map(|word| str::from_utf8(word).ok())
}

/// The game names its functions like `Unit_Damage`, and the adapter has no such name of its own.
fn is_games_function(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.contains('_')
        && name.contains(|c: char| c.is_ascii_lowercase())
}

fn compiler() -> String {
    env::var("CC").ok().filter(|name| !name.trim().is_empty()).unwrap_or_else(|| "cc".to_owned())
}

impl<'a> Compilation<'a> {
    /// Of each pair of names, the adapter uses whichever the checkout has.
    pub fn plan(
        sources: &'a [(&'a Path, &'a [u8])],
        headers: &'a [PathBuf],
        program: &Executable,
        family: Family,
        Choices { renamed, switches }: &Choices,
    ) -> Result<Self, Error> {
        let files =
            headers.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name());
        let mut header_text = Vec::new();
        for file in files
            .flatten()
            .filter(|file| file.path().extension().is_some_and(|ending| ending == "h"))
        {
            header_text.extend(fs::read(file.path()).map_err(Error::io(file.path()))?);
        }
        let declared = BTreeSet::from_iter(words(&header_text));
        let exists = |name: &str| declared.contains(name) || program.symbol(name).is_some();
        let used = BTreeSet::from_iter(sources.iter().flat_map(|(_, text)| words(text)));
        let mut prelude =
            "void report_missing(const char *name) __attribute__((noreturn));\n".to_owned();
        for name in used.into_iter().filter(|name| !declared.contains(name)) {
            let other = renamed.iter().find_map(|[old, new]| {
                if old == name { Some(new) } else { (new == name).then_some(old) }
            });
            let _ = match other.filter(|other| exists(other) && !exists(name)) {
                Some(other) => writeln!(prelude, "#define {name} {other}"),
                None if is_games_function(name) && !exists(name) => {
                    writeln!(prelude, "static long {name}() {{ report_missing(\"{name}\"); }}")
                }
                None => Ok(()),
            };
        }
        if let Some(own) = &family.switches {
            prelude +=
                &format!("#define SWITCHES {}\n", own.assignments(switches, program, &declared)?);
        }
        let mut key = Sha256::new_with_prefix(env!("CARGO_PKG_VERSION"))
            .chain_update(compiler())
            .chain_update(&prelude);
        sources.iter().for_each(|(_, text)| key.update(text));
        Ok(Self {
            sources,
            headers,
            prelude,
            key: format!("{:.24x}", key.chain_update(header_text).finalize()),
        })
    }

    /// Gives the library, which it makes at a path unless the cache has a copy behind its checksum.
    pub fn make(&self, library: &Path, cache: &Path) -> Result<Vec<u8>, Error> {
        let kept = cache.join(format!("adapter-{}", self.key));
        let copy = fs::read(&kept).unwrap_or_default();
        if let Some((checksum, bytes)) = copy.split_at_checked(CHECKSUM_SIZE)
            && *checksum == Sha256::digest(bytes)[..]
        {
            return Ok(bytes.to_vec());
        }
        self.compile(library)?;
        let bytes = fs::read(library).map_err(Error::io(library))?;
        fs::write(&kept, [&Sha256::digest(&bytes)[..], &bytes].concat())
            .map_err(Error::io(kept))?;
        Ok(bytes)
    }

    fn compile(&self, library: &Path) -> Result<(), Error> {
        let compiler = compiler();
        let words = shlex::split(&compiler).unwrap_or_default();
        let (program, own_flags) =
            words.split_first().ok_or_else(|| Error::NoCompiler(compiler.clone()))?;
        let mut command = Command::new(program);
        // `CFLAGS` is for the user's own builds, and could change the layouts that we rely on.
        command.args(own_flags).args([
            "-O3",
            "-fPIC",
            "-shared",
            "-std=gnu11",
            "-fno-plt",
            "-DUNIX",
        ]);
        // A missing function's stand-in has no particular type.
        command.args(["-Wno-int-conversion", "-Wno-incompatible-pointer-types"]);
        command.arg("-o").arg(library).arg("-include").arg(library.with_file_name(PRELUDE));
        // Quote-only paths, as the game has a `string.h` of its own.
        for folder in self.headers {
            command.arg("-iquote").arg(folder);
        }
        for &(name, text) in
            self.sources.iter().chain([&(Path::new(PRELUDE), self.prelude.as_bytes())])
        {
            let path = library.with_file_name(name);
            fs::write(&path, text).map_err(Error::io(&path))?;
            command.args(name.extension().is_some_and(|ending| ending == "c").then_some(&path));
        }
        let output =
            command.output().map_err(|cause| Error::NoCompiler(format!("{program}: {cause}")))?;
        if output.status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let first = said.lines().find_map(|line| line.split_once("error: "));
        Err(Error::Incompatible(first.map_or(output.status.to_string(), |it| it.1.to_owned())))
    }
}
