//! Finding sections, keys, values and numbers. Places are byte offsets into the file.

/// Unlike Rust's, C's white space includes the vertical tab.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0B
}

fn after_space(text: &[u8], from: usize) -> usize {
    from + text[from..].iter().take_while(|&&byte| is_space(byte)).count()
}

pub(super) fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.len() - text.iter().rev().take_while(|&&byte| is_space(byte)).count()]
}

fn starts_with(text: &[u8], word: &[u8]) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The whole number at the start of a text, after any space, and what follows it.
pub(crate) fn leading_number(text: &[u8]) -> Option<(i128, &[u8])> {
    let (sign, rest) = match &text[after_space(text, 0)..] {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        rest => (1, rest),
    };
    let (digits, rest) = rest.split_at(rest.iter().take_while(|c| c.is_ascii_digit()).count());
    let grow =
        |size: i128, digit: &u8| size.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty()).then(|| (sign * digits.iter().fold(0, grow), rest))
}

pub(crate) struct Section<'a> {
    text: &'a [u8],
    /// Where its first line starts.
    pub start: usize,
    end: usize,
    /// Where each line that is not blank starts, and then its end if a newline comes before that.
    line_starts: Vec<usize>,
}

/// A key that was found.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub at: usize,
    /// What the game copies: the value and all the space after it, blank lines included.
    pub copied: &'a [u8],
}

impl<'a> Entry<'a> {
    pub fn value(&self) -> &'a [u8] {
        trim_end(self.copied)
    }

    pub fn fits(&self, room: usize) -> bool {
        self.copied.len() < room
    }
}

impl<'a> Section<'a> {
    pub(super) fn find(text: &'a [u8], name: &[u8]) -> Option<Self> {
        let opens = |&at: &usize| text[at] == b'[' && (at == 0 || b"\r\n".contains(&text[at - 1]));
        let header = [b"[", name, b"]"].concat();
        let at = (0..text.len()).filter(opens).find(|&at| starts_with(&text[at..], &header))?;
        let start = after_space(text, at + header.len());
        let end = (start..text.len()).find(opens).unwrap_or(text.len());
        let next_line = |&from: &usize| {
            let length = text[from..end].iter().position(|&byte| byte == b'\n')?;
            Some(after_space(text, from + length))
        };
        let line_starts = std::iter::successors(Some(start), next_line).collect();
        Some(Self { text, start, end, line_starts })
    }

    /// Each line that is not blank, and where it starts.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &'a [u8])> {
        let ends = self.line_starts[1..].iter().chain([&self.end]);
        let lines = self.line_starts.iter().zip(ends).filter(|(start, end)| start < end);
        lines.map(|(&start, &end)| (start, trim_end(&self.text[start..end])))
    }

    pub fn entry(&self, key: &[u8]) -> Option<Entry<'a>> {
        let (at, sign) = self.line_starts.iter().find_map(|&at| {
            let named = at < self.end && starts_with(&self.text[at..], key);
            let sign = named.then(|| after_space(self.text, at + key.len()))?;
            (self.text.get(sign) == Some(&b'=')).then_some((at, sign))
        })?;
        let next = self.line_starts.get(self.line_starts.partition_point(|&line| line <= sign))?;
        Some(Entry { at, copied: &self.text[sign + 1..*next] })
    }

    /// The keys before the first empty one, or the place of the key at which `room` runs out.
    pub fn keys(&self, room: usize) -> Result<Vec<(usize, &'a [u8])>, usize> {
        let (mut keys, mut used) = (Vec::new(), 0);
        for &at in &self.line_starts {
            let rest = &self.text[at..self.end];
            let Some(length) = rest.iter().position(|&byte| byte == b'=') else { break };
            let key = trim_end(&rest[..length]);
            // The key is copied before it is trimmed, and two more zeros may end the list.
            if used + length.max(key.len() + 2) >= room {
                return Err(at);
            }
            used += key.len() + 1;
            keys.push((at, key));
        }
        keys.truncate(keys.iter().take_while(|(_, key)| !key.is_empty()).count());
        Ok(keys)
    }
}
