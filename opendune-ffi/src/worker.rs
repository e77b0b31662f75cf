//! Keeps a [`Game`] in a process of its own, so that a crash or a hang costs one request.
//!
//! Requests and replies are lines of JSON. A worker ends when its input closes, so none outlives its
//! parent for longer than one request.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use crate::death::Death;
use crate::watchdog::watch;
pub use crate::watchdog::{HANG_LIMIT, set_hang_limit};
use crate::{Build, Error, Game};

/// Starts each reply, as the game may print too.
const REPLY_MARK: &str = "reply ";

/// The parent's end of a worker. Dropping it lets the worker finish, and waits for that.
pub struct Worker {
    child: Child,
    replies: BufReader<ChildStdout>,
    /// The last line of its output that was no reply.
    last_words: String,
}

impl Worker {
    /// Runs a command that calls [`serve`], and has it load a build.
    pub fn start(mut command: Command, build: &Build) -> Result<Self, Error> {
        // An instrumented build would write its counts into the checkout.
        if !command.get_envs().any(|(name, _)| name == "GCOV_PREFIX") {
            command.env("GCOV_PREFIX", build.stray_counts());
        }
        let mut worker = Self::spawn(&mut command)?;
        match worker.ask::<Result<(), String>>(build) {
            Ok(loaded) => loaded.map(|()| worker).map_err(Error::Unloadable),
            Err(Death::Killed) => Self::start(command, build),
            Err(death) => Err(Error::Unloadable(format!("it {death} while loading"))),
        }
    }

    /// Runs a command that calls [`answer_requests`].
    #[doc(hidden)]
    pub fn spawn(command: &mut Command) -> Result<Self, Error> {
        // Ctrl-C is for the parent, which may want to finish what it is doing.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(Error::io(command.get_program()))?;
        let replies = BufReader::new(child.stdout.take().expect("its output is piped"));
        Ok(Self { child, replies, last_words: String::new() })
    }

    /// Sends a request and waits for the reply. After a death the worker is of no more use.
    pub fn ask<Reply: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
    ) -> Result<Reply, Death> {
        self.exchange(request).map_err(|cause| {
            self.child.stdin = None;
            let death = match self.child.wait() {
                Ok(status) if !status.success() => status.into(),
                Ok(_) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    Death::Crashed("it exited".to_owned())
                }
                _ => Death::Crashed(cause.to_string()),
            };
            death.explained_by(&self.last_words)
        })
    }

    fn exchange<Reply: DeserializeOwned>(&mut self, request: &impl Serialize) -> io::Result<Reply> {
        let requests = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all((serde_json::to_string(request)? + "\n").as_bytes())?;
        for line in (&mut self.replies).split(b'\n') {
            let line = line?;
            match line.strip_prefix(REPLY_MARK.as_bytes()) {
                Some(reply) => return Ok(serde_json::from_slice(reply)?),
                None => self.last_words = String::from_utf8_lossy(&line).into_owned(),
            }
        }
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes its input first. There is nothing to do about an error here.
        let _ = self.child.wait();
    }
}

/// Makes this process a worker: loads the build that the parent sends, then answers each request with JSON.
///
/// Call it only in a process that does nothing else, as the game may corrupt or end it.
pub fn serve<Request: DeserializeOwned>(
    mut answer: impl FnMut(&mut Game, Request) -> Vec<u8>,
) -> io::Result<()> {
    thread::spawn(watch);
    let first_request = io::stdin().lines().next().ok_or(io::ErrorKind::UnexpectedEof)??;
    let build: Build = serde_json::from_slice(first_request.as_bytes())?;
    // SAFETY: this process is given over to the game, and the parent expects that it may die.
    let loaded = unsafe { Game::load(&build) }.map_err(|error| match error {
        Error::Unloadable(cause) => cause,
        other => other.to_string(),
    });
    send(&serde_json::to_vec(&loaded.as_ref().map(drop))?)?;
    let Ok(mut game) = loaded else { return Ok(()) };
    answer_requests(|request| answer(&mut game, request))
}

/// Answers the parent's requests until it closes this process's input.
#[doc(hidden)]
pub fn answer_requests<Request: DeserializeOwned>(
    mut answer: impl FnMut(Request) -> Vec<u8>,
) -> io::Result<()> {
    io::stdin()
        .lines()
        .try_for_each(|line| send(&answer(serde_json::from_slice(line?.as_bytes())?)))
}

fn send(reply: &[u8]) -> io::Result<()> {
    io::stdout().write_all(&[b"\n", REPLY_MARK.as_bytes(), reply, b"\n"].concat())
}
