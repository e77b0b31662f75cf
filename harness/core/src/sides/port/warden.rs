//! Ends every process of a port when we are done with it, or are ourselves ended in any way.

use std::io;
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Every process of a port inherits this variable, with a value of that port's own.
const MARK: &str = "DUNE_VERIFY_PORT";

/// It waits for the end of its input, which comes even if we are killed. It then ends the marked
/// processes, on a system that can list them, and its own process group, which the port has joined.
const SCRIPT: &str = r#"
read -r _
for file in $(grep -lszx -e "$1" /proc/[0-9]*/environ); do
  file=${file%/environ}
  kill -s KILL "${file#/proc/}"
done
kill -s KILL 0
"#;

pub struct Warden(Child);

impl Warden {
    /// Takes charge of a command that is about to start. None on a system without process groups.
    pub fn watch(port: &mut Command) -> io::Result<Option<Self>> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        if !cfg!(unix) {
            return Ok(None);
        }
        let mark = format!("{}-{}", process::id(), STARTED.fetch_add(1, Relaxed));
        let mut shell = Command::new("sh");
        shell.args(["-c", SCRIPT, "warden", &format!("{MARK}={mark}")]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of their own, the two don't get the terminal's Ctrl-C.
        join_group(&mut shell, 0);
        let warden = shell.spawn()?;
        join_group(port.env(MARK, mark), warden.id());
        Ok(Some(Self(warden)))
    }
}

fn join_group(_command: &mut Command, _leader: u32) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(_command, _leader as i32);
}

impl Drop for Warden {
    fn drop(&mut self) {
        // This closes its input first.
        _ = self.0.wait();
    }
}
