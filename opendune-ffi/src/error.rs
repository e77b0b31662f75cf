use std::path::PathBuf;

use crate::Family;

/// Why a game could not be loaded. Each message is one line, with the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(
        "{0} is not an OpenDUNE checkout, nor one of Dune Dynasty: it has no src/opendune.h. Give a checkout's top folder"
    )]
    NotOpenDune(PathBuf),
    #[error(
        "{0} is not built yet: it has no {usual}. Build it as {1}'s own project describes, or name its executable with --executable",
        usual = .1.executables[0]
    )]
    NotBuilt(PathBuf, Family),
    #[error("the game's executable can't be loaded: {0}")]
    Unloadable(String),
    #[error(
        "the game's executable can't be loaded: it is not position-independent (PIE), which live runs need and some compilers leave off"
    )]
    NotPositionIndependent,
    #[error(
        "no C compiler could be run ({0}). Live runs compile a small adapter, so install one or set CC, or use --recorded"
    )]
    NoCompiler(String),
    #[error(
        "the adapter does not compile against this checkout's headers ({0}). It may be too old or too far from its family. If a name has changed, give --renamed OLD=NEW"
    )]
    Incompatible(String),
    #[error("{0}")]
    Switch(String),
    #[error("live runs need x86-64 Linux; use --recorded")]
    Unsupported,
    #[error("can't use {path}: {cause}")]
    Io { path: PathBuf, cause: std::io::Error },
}

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        let path = path.into();
        |cause| Self::Io { path, cause }
    }

    pub(crate) fn unloadable(cause: impl ToString) -> Self {
        Self::Unloadable(cause.to_string())
    }
}
