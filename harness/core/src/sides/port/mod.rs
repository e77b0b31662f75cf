//! Anyone's program as the subject, over lines of JSON.

mod process;
mod protocol;
mod warden;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use dune_engine::Mode;
use serde::de::DeserializeOwned;

use self::process::Process;
use self::protocol::{Hello, Offer, Request, Response, VERSION};
use super::partial::{Partial, Turn};
use super::scope::Scope;
use crate::rules::Rule;
use crate::support::text::{plain, shell_word};

#[cfg(feature = "schemars")]
pub use protocol::schema;

/// A program may have to be compiled first, so its start gets this much longer than an answer.
const TIME_TO_START: Duration = Duration::from_secs(5);
/// A port that has never answered is not waited for again after so many tries.
const MOST_SILENCES: u32 = 2;

/// A port that has said what it answers.
#[derive(Clone)]
pub struct Port {
    pub command: String,
    pub patience: Duration,
    pub rules: Vec<&'static Rule>,
    pub scope: Arc<Scope>,
    hello: Arc<str>,
    wants_draws: bool,
    /// Over all of a run's jobs: how often it has timed out and the latest fault, until it first answers.
    silences: Arc<Mutex<Option<(u32, String)>>>,
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    serde_json::from_slice(line).map_err(|error| {
        let reason = error.to_string();
        let shown = String::from_utf8_lossy(&line[..line.len().min(120)]);
        format!("printed a line that is no answer ({reason:.200}): {}", shown.trim_end())
    })
}

/// What went wrong, and below it the end of the standard error.
fn blame(process: Process, fault: &str) -> String {
    let errors = process.last_words();
    let heading = if errors.is_empty() { "" } else { "\n  The end of its standard error:" };
    let lines = errors.lines().map(|line| format!("\n    {}", plain(line)));
    plain(fault) + heading + &String::from_iter(lines)
}

fn start(command: &str, hello: &str, patience: Duration) -> Result<(Process, Offer), String> {
    let mut process =
        Process::start(command).map_err(|error| format!("can't be started: {error}"))?;
    let offer = process.ask(hello.to_owned(), patience + TIME_TO_START).and_then(|line| {
        let stated = parse::<serde_json::Value>(&line)?["protocol"].take();
        if stated == VERSION {
            parse(&line)
        } else {
            Err(format!("speaks protocol {stated:.40}, and this release speaks {VERSION}"))
        }
    });
    match offer {
        Ok(offer) => Ok((process, offer)),
        Err(fault) => Err(blame(process, &fault)),
    }
}

impl Port {
    pub const USUAL_PATIENCE: Duration = Duration::from_secs(3);

    /// Starts it once, to ask what it answers.
    pub fn meet(command: &str, patience: Duration) -> Result<Self> {
        let hello = serde_json::to_string(&Hello::new())?;
        let (_, offer) =
            start(command, &hello, patience).map_err(|fault| anyhow!("the port {fault}"))?;
        let slip = "the port's first line has a slip";
        let rules = match offer.rules.is_empty() {
            true => Vec::new(),
            false => Rule::select(&offer.rules).context(slip)?,
        };
        let mut modes = Mode::ALL.to_vec();
        modes.retain(|mode| offer.modes.as_ref().is_none_or(|own| own.contains(mode)));
        let scope = Scope::new(modes, offer.actions.as_deref(), &offer.fields).context(slip)?;
        Ok(Self {
            command: command.to_owned(),
            patience,
            rules,
            scope: scope.into(),
            hello: hello.into(),
            wants_draws: offer.draws,
            silences: Arc::new(Mutex::new(Some((0, String::new())))),
        })
    }

    /// What a later command needs in order to run it.
    pub fn flags(&self) -> String {
        let timeout = (self.patience != Self::USUAL_PATIENCE)
            .then(|| format!(" --port-timeout {}ms", self.patience.as_millis().max(1)));
        format!(" --port {}{}", shell_word(self.command.as_ref()), timeout.unwrap_or_default())
    }

    /// It has a process of its own, which is replaced after any fault.
    pub fn side(&self) -> Partial<'static> {
        let (port, mut running, mut id) = (self.clone(), None, 0);
        Partial::with_scope(self.scope.clone(), move |turn| {
            let silences = || port.silences.lock().expect("nothing panics under this lock");
            if let Some((MOST_SILENCES.., fault)) = &*silences() {
                return Err(fault.clone());
            }
            let mut process = match running.take() {
                Some(process) => process,
                None => start(&port.command, &port.hello, port.patience)?.0,
            };
            id += 1;
            let asked = Instant::now();
            let Err(fault) = port.ask(&mut process, turn, id) else {
                (running, *silences()) = (Some(process), None);
                return Ok(());
            };
            let (was_silent, fault) = (asked.elapsed() >= port.patience, blame(process, &fault));
            if let Some((count, latest)) = silences().as_mut().filter(|_| was_silent) {
                (*count, *latest) = (*count + 1, fault.clone());
            }
            Err(fault)
        })
    }

    fn ask(&self, process: &mut Process, turn: &mut Turn, id: u64) -> Result<(), String> {
        let request = serde_json::to_string(&Request::of(turn, id, self.wants_draws))
            .expect("a request is plain data");
        let response: Response = parse(&process.ask(request, self.patience)?)?;
        if response.id != id {
            return Err(
                "answered with another request's `id`; it must print one line for each".to_owned()
            );
        }
        response.apply_to(turn).map_err(|why| format!("gave an answer in which {why}"))
    }
}
