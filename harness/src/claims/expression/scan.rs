//! Finds the names in an expression that Rhai has already accepted.

const KEYWORDS: [&str; 6] = ["if", "else", "in", "true", "false", "switch"];

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn is_quote(c: char) -> bool {
    c == '"' || c == '\''
}

pub fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_quote).skip(1).step_by(2)
}

/// Each variable, and the variable with the fields and indexes that follow it.
pub fn readings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (bytes, mut in_quotes) = (text.as_bytes(), false);
    (0..bytes.len()).filter_map(move |start| {
        in_quotes ^= is_quote(bytes[start].into());
        let (before, rest) = bytes.split_at(start);
        let is_field = before.trim_ascii_end().ends_with(b".") && !before.ends_with(b"..");
        if in_quotes || is_field || before.last().is_some_and(is_word) {
            return None;
        }
        let length = rest.iter().take_while(|byte| is_word(byte)).count();
        let name = text.get(start..start + length).filter(|_| rest[0].is_ascii_alphabetic())?;
        let is_call = rest[length..].trim_ascii_start().starts_with(b"(");
        (!is_call && !KEYWORDS.contains(&name))
            .then(|| (name, &text[start..start + chain_length(rest)]))
    })
}

fn chain_length(bytes: &[u8]) -> usize {
    let mut depth = 0;
    let goes_on = |&n: &usize| match bytes[n] {
        b'[' | b'(' => {
            depth += 1;
            true
        }
        b']' | b')' => {
            depth -= 1;
            depth >= 0
        }
        b'.' => depth > 0 || bytes.get(n + 1).is_some_and(u8::is_ascii_alphabetic),
        other => depth > 0 || is_word(&other),
    };
    (0..bytes.len()).take_while(goes_on).count()
}
