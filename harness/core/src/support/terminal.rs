//! Standard output and standard error.

use std::io::Write;

use indicatif::{ProgressBar, ProgressStyle};

use super::text::plain;

/// Prints a line of results. Unlike `println!`, it reports a closed pipe or a full disk as an error.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => {
        std::io::Write::write_all(&mut std::io::stdout(), (format!($($text)*) + "\n").as_bytes())
    };
}
pub use say;

/// Prints to standard error. If that is closed or full, there is nobody to tell.
#[macro_export]
macro_rules! remark {
    ($($text:tt)*) => {
        $crate::support::terminal::write_remark(&format!($($text)*))
    };
}
pub use remark;

pub fn write_remark(text: &str) {
    let lines = String::from_iter(text.lines().map(|line| plain(&shortened(line)) + "\n"));
    _ = std::io::stderr().write_all(lines.as_bytes());
}

/// A line without its middle, if it quotes something huge.
fn shortened(line: &str) -> String {
    const HEAD: usize = 200;
    const TAIL: usize = 700;
    match line.chars().count().checked_sub(HEAD + TAIL) {
        Some(left_out @ 100..) => {
            let head = String::from_iter(line.chars().take(HEAD));
            let tail = String::from_iter(line.chars().skip(HEAD + left_out));
            format!("{head}… ({left_out} characters left out) …{tail}")
        }
        _ => line.to_owned(),
    }
}

pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(template).expect("the template is ours"))
}
