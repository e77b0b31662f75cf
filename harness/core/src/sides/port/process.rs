//! A user's program that answers a line with a line. Whatever it does costs only a bounded wait and memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::warden::Warden;

const MOST_LINE_BYTES: u64 = 1 << 22;
const KEPT_ERROR_BYTES: usize = 1200;
const KEPT_ERROR_LINES: usize = 8;
/// How long it may take to end by itself.
const GRACE: Duration = Duration::from_millis(300);

pub struct Process {
    child: Child,
    warden: Option<Warden>,
    requests: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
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
        let (requests, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|it| input.write_all(it.as_bytes())));
        let (read, answers) = mpsc::sync_channel(0);
        thread::spawn(move || lines(output).try_for_each(|line| read.send(line)));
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
        Ok(Self { child, warden, requests: Some(requests), answers, errors, error_reader })
    }

    /// The error says what the program did instead of answering.
    pub fn ask(&mut self, request: String, patience: Duration) -> Result<Vec<u8>, String> {
        self.requests.iter().for_each(|requests| _ = requests.send(request.clone() + "\n"));
        match self.answers.recv_timeout(patience) {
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

/// A line that is too long is cut off.
fn lines(output: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = output.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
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
