//! A user's program that answers a line with a line. Whatever it does costs only a bounded wait and memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::warden::Warden;

const MOST_LINE_BYTES: u64 = 1 << 22;
const MOST_UNREAD_BURSTS: usize = 8;
/// Waking for each line slows both programs. So while it owes many, they are left to gather for this long.
const GATHERING: Duration = Duration::from_micros(400);
const MANY_LINES: i64 = 48;
const KEPT_ERROR_BYTES: usize = 1200;
const KEPT_ERROR_LINES: usize = 8;
/// How long it may take to end by itself.
const GRACE: Duration = Duration::from_millis(300);

pub struct Process {
    child: Child,
    warden: Option<Warden>,
    requests: Option<Sender<Vec<u8>>>,
    bursts: Receiver<Vec<Vec<u8>>>,
    unread: std::vec::IntoIter<Vec<u8>>,
    lines_owed: Arc<AtomicI64>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    error_reader: JoinHandle<()>,
}

impl Process {
    /// The system's shell runs the command.
    pub fn start(command: &str) -> io::Result<Self> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut shell = Command::new(shell);
        shell.args([flag, command]);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let warden = Warden::watch(&mut shell)?;
        let mut child = shell.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), mut error_output) = pipes.expect("all three are piped");
        let (requests, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|it| input.write_all(&it)));
        let ((read, bursts), lines_owed) = (mpsc::sync_channel(MOST_UNREAD_BURSTS), Arc::default());
        let owed = Arc::clone(&lines_owed);
        thread::spawn(move || read_bursts(output, &owed).try_for_each(|lines| read.send(lines)));
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let tail = errors.clone();
        let error_reader = thread::spawn(move || {
            let mut piece = [0; 1 << 14];
            while let Ok(length @ 1..) = error_output.read(&mut piece)
                && let Ok(mut tail) = tail.lock()
            {
                tail.extend(&piece[..length]);
                let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
                tail.drain(..excess);
            }
        });
        let (requests, unread) = (Some(requests), Default::default());
        Ok(Self { child, warden, requests, bursts, unread, lines_owed, errors, error_reader })
    }

    /// It never waits. `answers` is how many lines the program is to write for these.
    pub fn send(&self, lines: Vec<u8>, answers: u64) {
        self.lines_owed.fetch_add(answers as i64, Relaxed);
        _ = self.requests.as_ref().map(|requests| requests.send(lines));
    }

    /// The error says what the program did instead of answering.
    pub fn next_line(&mut self, patience: Duration) -> Result<Vec<u8>, String> {
        let line = self.unread.next().map_or_else(|| self.await_burst(patience), Ok);
        match line {
            Ok(line) if line.len() as u64 == MOST_LINE_BYTES => {
                Err("flooded its output, with a line of over 4 MiB".to_owned())
            }
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no answer within {patience:?}; does it flush its output after each line?"
            )),
            Err(RecvTimeoutError::Disconnected) => {
                wait_until(|| !matches!(self.child.try_wait(), Ok(None)));
                let status = self.child.try_wait().ok().flatten();
                Err(status.map_or("closed its output".to_owned(), |it| format!("ended ({it})")))
            }
        }
    }

    fn await_burst(&mut self, patience: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        self.unread = self.bursts.recv_timeout(patience)?.into_iter();
        Ok(self.unread.next().expect("a burst has a line"))
    }

    /// Stops it, and gives the end of its standard error.
    pub fn last_words(mut self) -> String {
        self.kill();
        wait_until(|| self.error_reader.is_finished());
        let bytes = self.errors.lock().map_or(Vec::new(), |tail| tail.iter().copied().collect());
        let text = String::from_utf8_lossy(&bytes);
        let lines = Vec::from_iter(text.trim_end().lines());
        lines[lines.len().saturating_sub(KEPT_ERROR_LINES)..].join("\n")
    }

    fn kill(&mut self) {
        self.warden = None;
        _ = self.child.kill();
    }
}

/// The lines that have come by each time. One that is too long is cut off.
fn read_bursts(output: impl Read, owed: &AtomicI64) -> impl Iterator<Item = Vec<Vec<u8>>> {
    let mut output = BufReader::with_capacity(1 << 16, output);
    std::iter::from_fn(move || {
        if owed.load(Relaxed) > MANY_LINES {
            thread::sleep(GATHERING);
        }
        let mut lines = Vec::new();
        while lines.is_empty() || output.buffer().contains(&b'\n') {
            let mut line = Vec::new();
            let length = output.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
            lines.push((length > 0).then_some(line)?);
        }
        owed.fetch_sub(lines.len() as i64, Relaxed);
        Some(lines)
    })
}

fn wait_until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its input asks it to finish.
        self.requests = None;
        wait_until(|| self.error_reader.is_finished());
        self.kill();
        _ = self.child.wait();
    }
}
