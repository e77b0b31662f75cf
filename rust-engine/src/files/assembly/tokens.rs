//! Splits a line into names, numbers, quoted texts and signs. A `#` starts a comment.

use super::Parsed;

const PAIRS: [&str; 8] = ["==", "!=", "<=", ">=", "<<", ">>", "&&", "||"];

#[derive(Clone, Copy, Default)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| is_in_name(c) && !c.is_ascii_digit())
}

/// A token, for a message.
pub(super) fn quoted(token: &str) -> String {
    if token.is_empty() {
        "the end of the line".to_owned()
    } else {
        format!("`{}`", String::from_iter(token.chars().take(60)))
    }
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line }
    }

    /// Empty at the end of the line.
    pub fn take(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let length = match rest.chars().next() {
            None | Some('#') => 0,
            Some('"') => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            Some(first) if is_in_name(first) => rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()),
            Some(_) if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            Some(sign) => sign.len_utf8(),
        };
        let token;
        (token, self.rest) = rest.split_at(length);
        token
    }

    pub fn peek(mut self) -> &'a str {
        self.take()
    }

    /// Takes the next token if it is this one, and says whether it was.
    pub fn accept(&mut self, token: &str) -> bool {
        self.peek() == token && self.take() == token
    }

    pub fn expect(&mut self, token: &str) -> Parsed {
        match self.take() {
            found if found == token => Ok(()),
            found => Err(format!("expected {}, and found {}", quoted(token), quoted(found))),
        }
    }
}
