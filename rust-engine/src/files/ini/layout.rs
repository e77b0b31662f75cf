//! Notes on how a file is saved and laid out, whatever its values mean.

use super::notes::{Notes, Severity, quoted};
use super::reader::Section;
use super::{IniText, names, until_zero};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Whether people take a line for a comment.
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b';' | b'#', ..] | [b'/', b'/', ..])
}

/// A line's key, if it has one.
fn key_of(line: &[u8]) -> Option<&[u8]> {
    Some(line[..line.iter().position(|&byte| byte == b'=')?].trim_ascii_end())
}

impl Notes {
    /// Checks the encoding, the line ends and the headers of a file with these sections.
    pub fn check_layout(&mut self, file: &IniText, sections: &'static [&'static str]) {
        let text = until_zero(&file.0);
        if matches!(file.0[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            return self.error(0, "the file is UTF-16, which the game can't read; save it as ANSI");
        }
        if file.0[text.len()..].iter().any(|&byte| byte != 0) {
            self.warn(text.len(), "the game reads nothing after the zero byte on this line");
        }
        if text.starts_with(BYTE_ORDER_MARK) {
            let text = "the file starts with a byte-order mark, which hides any header on this line \
                        from the game; save it as ANSI, or UTF-8 without BOM";
            self.warn(0, text);
        }
        if text.contains(&b'\r') && !text.contains(&b'\n') {
            return self
                .error(0, "lines end in CR alone, so the game finds no value; use CRLF or LF");
        }
        let (mut at, mut seen, mut in_section) = (0, vec![None; sections.len()], false);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let bare = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
            if let Some(header) = bare.strip_prefix(b"[") {
                in_section = true;
                self.check_header(at, line, header, sections, &mut seen);
            } else if bare.contains(&b'=') && !is_comment(bare) {
                if !in_section {
                    self.warn(at, "the game ignores this row: it comes before any section");
                } else if !line.ends_with(b"\n") {
                    self.warn(at, "the last line has no newline, so the game finds no value in it");
                }
            } else if is_comment(bare) && bare[1..].trim_ascii_start().starts_with(b"[") {
                let name = bare.split(|byte| b"[]".contains(byte)).nth(1).unwrap_or_default();
                if in_section && names::find(sections, name).is_some() {
                    self.warn(at, "with this header hidden, its rows join the section above");
                }
            }
            at += line.len();
        }
    }

    fn check_header(
        &mut self,
        at: usize,
        line: &[u8],
        header: &[u8],
        sections: &'static [&'static str],
        seen: &mut [Option<usize>],
    ) {
        let name = header.split(|&byte| byte == b']').next().unwrap_or_default();
        let ignored = format!("the game ignores the section {}", quoted(name));
        match names::find(sections, name) {
            _ if !line.starts_with(b"[") => {
                self.warn(at, format!("{ignored}: its `[` is not the first byte of the line"));
            }
            _ if name.len() == header.len() => self.warn(at, format!("{ignored}: it has no `]`")),
            None => self.add(at, Severity::Warning, ignored, Some((name, sections))),
            Some(number) => match seen[number] {
                Some(first) => {
                    self.warn(at, format!("{ignored}: it reads the one on line {first}"))
                }
                None => seen[number] = Some(self.line(at)),
            },
        }
    }

    /// Checks a section from which the game asks for these keys, and takes some others as rows.
    pub fn check_keys(
        &mut self,
        section: &Section,
        known: &'static [&'static str],
        is_row: fn(&[u8]) -> bool,
    ) {
        let mut seen = vec![None; known.len()];
        for (at, line) in section.lines().filter(|(_, line)| !is_comment(line)) {
            let Some(key) = key_of(line) else {
                // DOS editors end a file with Ctrl-Z.
                if line != b"\x1A" {
                    self.warn(at, "the game ignores this line: it has no `=`");
                }
                continue;
            };
            match names::find(known, key).map(|number| &mut seen[number]) {
                Some(Some(first)) => {
                    self.warn(at, format!("the game takes {} from line {first}", quoted(key)));
                }
                Some(first) => *first = Some(self.line(at)),
                None if is_row(key) => {}
                None => {
                    let text = format!("the game does not read {}", quoted(key));
                    self.add(at, Severity::Unread, text, Some((key, known)));
                }
            }
        }
    }
}
