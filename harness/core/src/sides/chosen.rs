//! The two sides that a command has chosen: how to start them, and what reports call them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use opendune_ffi::{Build, Checkout, Choices, Family, Identity};
use serde::{Serialize, Serializer};

use super::aligned::Aligned;
use super::engine::Engine;
use super::port::Port;
use super::remote::Remote;
use super::side::Side;
use crate::rules::Rule;
use crate::support::text::shell_word;

#[derive(Clone, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum SideKind {
    Engine,
    Live(Live),
    /// The engine answers, and recordings of this build vouch for it where they can.
    Recorded(Identity),
    Port(Port),
}

/// A built game.
#[derive(Clone)]
pub struct Live {
    pub build: Build,
    pub checkout: Checkout,
    /// Whether the command line named the checkout, and whether it named the executable.
    pub is_named: [bool; 2],
    /// Whether the executable is older than its sources.
    pub is_stale: bool,
    pub choices: Choices,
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

    /// That of the game which it is, or follows.
    pub fn family(&self) -> Family {
        self.identity().map(|it| it.family).unwrap_or_default()
    }

    pub fn name(&self) -> &'static str {
        self.into()
    }
}

impl Sides {
    pub fn start(&self) -> [Box<dyn Side>; 2] {
        match self.subject.live().filter(|_| self.are_of_two_families()) {
            Some(live) => [Box::new(Aligned::new(&live.build)), self.oracle.start()],
            None => [self.subject.start(), self.oracle.start()],
        }
    }

    /// Then OpenDUNE is the oracle.
    pub fn are_of_two_families(&self) -> bool {
        self.subject.live().is_some() && self.subject.family() != self.oracle.family()
    }

    /// The one that limits the cases.
    pub fn family(&self) -> Family {
        self.subject.family().max(self.oracle.family())
    }

    pub fn port(&self) -> Option<&Port> {
        if let SideKind::Port(port) = &self.subject { Some(port) } else { None }
    }

    pub fn offers(&self, rule: &Rule) -> bool {
        self.port().is_none_or(|port| port.rules.iter().any(|it| it.name == rule.name))
            && !self.family().lacks.rules.contains(&rule.name)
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
            SideKind::Live(_) if self.are_of_two_families() => format!("The {}", self.subject),
            SideKind::Live(_) => format!("Old, {},", self.subject),
            other => format!("The {}", other.name()),
        }
    }

    /// What a table of differences calls the subject and the oracle.
    pub fn columns(&self) -> [&'static str; 2] {
        match (&self.subject, &self.oracle) {
            (subject, oracle) if self.are_of_two_families() => {
                [subject, oracle].map(|it| it.family().name)
            }
            (SideKind::Live(_), _) => ["old", "new"],
            (SideKind::Port(_), SideKind::Engine) => ["port", "engine"],
            (subject, oracle) => [subject.name(), oracle.family().name],
        }
    }

    /// What a later command needs in order to choose the same sides.
    pub fn flags(&self) -> String {
        let path =
            |name, path: Option<&Path>| path.map(|it| format!(" --{name} {}", shell_word(it)));
        let checkout = |name, side: &SideKind| {
            path(name, side.live().filter(|it| it.is_named[0]).map(|it| &*it.checkout.folder))
        };
        // They go by their order, so if one is named then all are.
        let names_programs = self.builds().any(|it| it.is_named[1]);
        let programs =
            self.builds().filter_map(|it| path("executable", Some(&it.checkout.program)));
        let choices = self.oracle.live().map(|live| live.choices.clone()).unwrap_or_default();
        let switch =
            |(name, value)| format!(" --switch {}", shell_word(format!("{name}={value}").as_ref()));
        let flags = [
            self.port().map(Port::flags),
            checkout("old", &self.subject),
            checkout("opendune", &self.oracle),
            names_programs.then(|| programs.collect()),
            self.has_stale_build().then(|| " --allow-stale".to_owned()),
            Some(
                choices
                    .renamed
                    .iter()
                    .map(|[old, new]| format!(" --renamed {old}={new}"))
                    .collect(),
            ),
            Some(choices.switches.into_iter().map(switch).collect()),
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
    family: Family,
    switches: &'a BTreeMap<String, String>,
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
            family: it.family,
            switches: &it.switches,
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
