//! The two sides that a command has chosen: how to start them, and what reports call them.

use std::fmt;
use std::path::{Path, PathBuf};

use opendune_ffi::{Build, Identity};
use serde::{Serialize, Serializer};

use super::engine::Engine;
use super::port::Port;
use super::remote::Remote;
use super::side::Side;
use crate::rules::Rule;
use crate::support::text::shell_word;

#[derive(Clone)]
pub enum SideKind {
    Engine,
    Live(Live),
    /// The engine answers, and recordings of this build vouch for it where they can.
    Recorded(Identity),
    Port(Port),
}

/// A built OpenDUNE.
#[derive(Clone)]
pub struct Live {
    pub build: Build,
    /// If the command line named it.
    pub checkout: Option<PathBuf>,
    /// Whether the executable is older than its sources.
    pub is_stale: bool,
    /// Pairs of C names that stand for the same thing.
    pub renamed: Vec<[String; 2]>,
}

#[derive(Clone)]
pub struct Sides {
    pub subject: SideKind,
    pub oracle: SideKind,
    /// The folder of the user's scripts, which both run.
    pub data: Option<PathBuf>,
}

impl SideKind {
    /// Each job needs its own.
    pub fn start(&self) -> Box<dyn Side> {
        match self {
            Self::Engine | Self::Recorded(_) => Box::new(Engine::default()),
            Self::Live(live) => Box::new(Remote::opendune(&live.build)),
            Self::Port(port) => Box::new(port.side()),
        }
    }

    pub fn live(&self) -> Option<&Live> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    pub fn identity(&self) -> Option<&Identity> {
        match self {
            Self::Live(live) => Some(live.build.identity()),
            Self::Recorded(identity) => Some(identity),
            Self::Engine | Self::Port(_) => None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Live(_) => "live",
            Self::Recorded(_) => "recorded",
            Self::Port(_) => "port",
        }
    }
}

impl Sides {
    pub fn start(&self) -> [Box<dyn Side>; 2] {
        [self.subject.start(), self.oracle.start()]
    }

    pub fn port(&self) -> Option<&Port> {
        if let SideKind::Port(port) = &self.subject { Some(port) } else { None }
    }

    pub fn offers(&self, rule: &Rule) -> bool {
        self.port().is_none_or(|port| port.rules.iter().any(|it| it.name == rule.name))
    }

    fn builds(&self) -> impl Iterator<Item = &Live> {
        self.subject.live().into_iter().chain(self.oracle.live())
    }

    pub fn has_stale_build(&self) -> bool {
        self.builds().any(|live| live.is_stale)
    }

    pub fn are_one_executable(&self) -> bool {
        let builds = self.subject.identity().zip(self.oracle.identity());
        builds.is_some_and(|(one, other)| one.executable == other.executable)
    }

    /// At the start of a sentence.
    pub fn subject_name(&self) -> String {
        match &self.subject {
            SideKind::Live(_) => format!("Old, {},", self.subject),
            other => format!("The {}", other.name()),
        }
    }

    /// What a table of differences calls the subject and the oracle.
    pub fn columns(&self) -> [&'static str; 2] {
        match (&self.subject, &self.oracle) {
            (SideKind::Live(_), _) => ["old", "new"],
            (SideKind::Port(_), SideKind::Engine) => ["port", "engine"],
            (subject, _) => [subject.name(), "OpenDUNE"],
        }
    }

    /// What a later command needs in order to choose the same sides.
    pub fn flags(&self) -> String {
        let path =
            |name, path: Option<&Path>| path.map(|it| format!(" --{name} {}", shell_word(it)));
        let checkout = |name, side: &SideKind| path(name, side.live()?.checkout.as_deref());
        let renamed = self.oracle.live().into_iter().flat_map(|live| &live.renamed);
        let flags = [
            self.port().map(Port::flags),
            checkout("old", &self.subject),
            checkout("opendune", &self.oracle),
            self.has_stale_build().then(|| " --allow-stale".to_owned()),
            Some(renamed.map(|[old, new]| format!(" --renamed {old}={new}")).collect()),
            path("data", self.data.as_deref()),
        ];
        flags.into_iter().flatten().collect()
    }
}

impl fmt::Display for SideKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine => f.write_str("our engine (not OpenDUNE)"),
            Self::Live(Live { build, is_stale, .. }) => {
                let stale = if *is_stale { " (older than its sources)" } else { "" };
                write!(f, "live {}{stale}", build.identity())
            }
            Self::Recorded(identity) => write!(f, "recordings of {identity}"),
            Self::Port(_) => f.write_str("the port"),
        }
    }
}

#[derive(Serialize)]
struct SideJson<'a> {
    kind: &'a str,
    #[serde(flatten)]
    build: Option<BuildJson<'a>>,
}

#[derive(Serialize)]
struct BuildJson<'a> {
    revision: &'a str,
    pinned: bool,
    commit: Option<&'a str>,
    compiler: &'a str,
    executable: &'a str,
    stale: bool,
}

impl Serialize for SideKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let build = self.identity().map(|it| BuildJson {
            revision: &it.revision,
            pinned: it.commit.is_some(),
            commit: it.commit.as_deref(),
            compiler: &it.compiler,
            executable: &it.executable,
            stale: self.live().is_some_and(|live| live.is_stale),
        });
        SideJson { kind: self.name(), build }.serialize(serializer)
    }
}
