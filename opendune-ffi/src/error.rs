use std::path::PathBuf;

/// Why OpenDUNE could not be loaded. Each message gives the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(
        "{0} is not an OpenDUNE checkout: it has no src/opendune.h\n\
         Give the top folder of a checkout of https://github.com/OpenDUNE/OpenDUNE."
    )]
    NotOpenDune(PathBuf),
    #[error(
        "{0} is not built yet: it has no bin/opendune\n\
         Build it as OpenDUNE's own project describes, or use --recorded."
    )]
    NotBuilt(PathBuf),
    #[error(
        "OpenDUNE's executable can't be loaded: {0}\n\
         It must be an ordinary build of release 0.9 or later, made for this machine."
    )]
    Unloadable(String),
    #[error(
        "OpenDUNE's executable can't be loaded: it is not position-independent (PIE)\n\
         Some distributions' compilers make such programs by default. Live runs need a position-independent build."
    )]
    NotPositionIndependent,
    #[error(
        "no C compiler could be run ({0})\n\
         Live runs compile a small adapter. Install a C compiler or set CC, or use --recorded."
    )]
    NoCompiler(String),
    #[error(
        "the adapter does not compile against this checkout's headers:\n{0}\n\
         It needs release 0.9 or later, and --renamed OLD=NEW for any of the simulation's names that has changed."
    )]
    Incompatible(String),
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
