//! A running port, in whichever version of the protocol it speaks.

use std::time::Duration;

use serde::Serialize;

use super::lines::{Draws, LATEST_VERSION, Offer, Response, Said, parse};
use super::numbered::{Files, FilesJson, Numbering};
use super::process::Process;
use super::{named, numbered};
use crate::sides::following::Question;
use crate::support::json::to_json;
use crate::support::text::plain;

/// A program may have to be compiled first, so its start gets this much longer than an answer.
const TIME_TO_START: Duration = Duration::from_secs(5);

/// What was agreed when the port was first started.
pub struct Terms {
    pub command: String,
    pub hello: Vec<u8>,
    pub offer_line: serde_json::Value,
    /// None for version 1.
    pub numbering: Option<Numbering>,
    pub wants_draws: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Request {
    Named(named::Request),
    Numbered(numbered::Request),
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct RequestLine<'a> {
    /// To be repeated in the answer.
    id: u64,
    #[serde(flatten)]
    files: FilesJson<'a>,
    #[serde(flatten)]
    request: &'a Request,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<Draws>,
}

pub struct Connection {
    process: Process,
    files: Files,
    /// How many requests it has been sent, and how many it has answered.
    sent: u64,
    answered: u64,
}

impl Connection {
    fn start(command: &str, hello: &[u8], patience: Duration) -> Result<(Self, Vec<u8>), String> {
        let process =
            Process::start(command).map_err(|error| format!("can't be started: {error}"))?;
        process.send([hello, b"\n"].concat(), 1);
        let mut started = Self { process, files: Files::default(), sent: 0, answered: 0 };
        match started.process.next_line(patience + TIME_TO_START) {
            Ok(offer) => Ok((started, offer)),
            Err(fault) => Err(started.blame(&fault)),
        }
    }

    /// A started port, with its offer as it is written and as it is read.
    pub fn ask_offer(
        command: &str,
        hello: &[u8],
        patience: Duration,
    ) -> Result<(Self, serde_json::Value, Offer), String> {
        let (started, line) = Self::start(command, hello, patience)?;
        let offer =
            parse::<serde_json::Value>(&line).and_then(|written| match &written["protocol"] {
                stated if (1..=LATEST_VERSION).any(|it| stated == it) => {
                    Ok((written, parse(&line)?))
                }
                stated => Err(format!(
                    "speaks protocol {stated:.40}, and this release speaks 1 to {LATEST_VERSION}"
                )),
            });
        match offer {
            Ok((written, offer)) => Ok((started, written, offer)),
            Err(fault) => Err(started.blame(&fault)),
        }
    }

    pub fn open(terms: &Terms, patience: Duration) -> Result<Self, String> {
        let (started, line) = Self::start(&terms.command, &terms.hello, patience)?;
        if parse(&line).as_ref() != Ok(&terms.offer_line) {
            return Err(started.blame("made another offer when it was started again"));
        }
        started.list_fields(terms);
        Ok(started)
    }

    pub fn list_fields(&self, terms: &Terms) {
        if let Some(numbering) = &terms.numbering {
            self.process.send([&to_json(&numbering.list), &b"\n"[..]].concat(), 0);
        }
    }

    /// It does not wait for the answers.
    pub fn send<'a>(
        &mut self,
        terms: &Terms,
        all: impl Iterator<Item = (&'a Request, &'a Question)>,
    ) {
        let (mut lines, before) = (Vec::new(), self.sent);
        let read = terms.numbering.as_ref().map_or([true; 2], Numbering::reads_generators);
        for (request, question) in all {
            self.sent += 1;
            let files = match request {
                Request::Numbered(numbered::Request { files: Some(it), .. }) => {
                    it.tell(&mut self.files)
                }
                _ => FilesJson::default(),
            };
            let draws = terms.wants_draws.then(|| Draws::of(question, read));
            serde_json::to_writer(
                &mut lines,
                &RequestLine { id: self.sent, files, request, draws },
            )
            .expect("a request is plain data");
            lines.push(b'\n');
        }
        self.process.send(lines, self.sent - before);
    }

    /// The answer to the earliest request that has none yet.
    pub fn receive(
        &mut self,
        terms: &Terms,
        question: &Question,
        patience: Duration,
    ) -> Result<Said, String> {
        let line = self.process.next_line(patience)?;
        self.answered += 1;
        let Some(numbering) = &terms.numbering else {
            return Response::read(&line, self.answered, question, named::apply);
        };
        Response::read(&line, self.answered, question, |changes, own| {
            own.only_draws = terms.wants_draws;
            numbering.apply(&changes, own)
        })
    }

    /// Ends it. Gives what went wrong, and below that the end of its standard error.
    pub fn blame(self, fault: &str) -> String {
        let errors = self.process.last_words();
        let heading = if errors.is_empty() { "" } else { "\n  The end of its standard error:" };
        let lines = errors.lines().map(|line| format!("\n    {}", plain(line)));
        plain(fault) + heading + &String::from_iter(lines)
    }
}

/// Any line of the protocol, in either direction.
#[cfg(feature = "schemars")]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[schemars(title = "A line of dune-verify's protocol for ports, versions 1 and 2")]
#[expect(dead_code, reason = "only its schema is used")]
enum Line<'a> {
    Hello(super::lines::Hello),
    Offer(Offer),
    Fields(numbered::FieldList),
    Request(RequestLine<'a>),
    NamedResponse(Response<named::Changes>),
    NumberedResponse(Response<numbered::Changes>),
}

#[cfg(feature = "schemars")]
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(Line).into()
}
