//! Finds where Rhai groups a formula otherwise than C does. People copy formulas from the C.

use std::ops::Range;

use rhai::Token;

use super::syntax::tokens;

/// Operands with an arithmetic or bitwise operator between each two, as places in the text.
#[derive(Default)]
struct Formula {
    operands: Vec<Range<usize>>,
    operators: Vec<Token>,
}

fn c_precedence(token: &Token) -> Option<u8> {
    Some(match token {
        Token::Pipe => 1,
        Token::XOr => 2,
        Token::Ampersand => 3,
        Token::LeftShift | Token::RightShift => 4,
        Token::Plus | Token::Minus => 5,
        Token::Multiply | Token::Divide | Token::Modulo => 6,
        _ => return None,
    })
}

fn rhai_precedence(token: &Token) -> Option<u8> {
    token.precedence().map(u8::from)
}

impl Formula {
    fn extend_operand(&mut self, span: &Range<usize>) {
        match self.operands.get_mut(self.operators.len()) {
            Some(operand) => operand.end = span.end,
            None => self.operands.push(span.clone()),
        }
    }

    /// The operands from `first` to `last`, with brackets around all but the outermost operation.
    fn bracketed(
        &self,
        text: &str,
        [first, last]: [usize; 2],
        precedence: fn(&Token) -> Option<u8>,
    ) -> String {
        let Some(split) = (first..last).rev().min_by_key(|&n| precedence(&self.operators[n]))
        else {
            return text[self.operands[first].clone()].to_owned();
        };
        let [left, right] = [[first, split], [split + 1, last]].map(|part| {
            let inner = self.bracketed(text, part, precedence);
            if part[0] == part[1] { inner } else { format!("({inner})") }
        });
        format!("{left} {} {right}", self.operators[split].literal_syntax())
    }

    fn warning(&self, text: &str) -> Option<String> {
        let whole =
            (self.operands.len() > self.operators.len()).then_some([0, self.operators.len()])?;
        let [rhai, c] =
            [rhai_precedence, c_precedence].map(|rule| self.bracketed(text, whole, rule));
        (rhai != c).then(|| {
            format!(
                "this is read as `{rhai}`, where C reads `{c}`; write the brackets that you mean"
            )
        })
    }
}

pub fn warnings(text: &str) -> Vec<String> {
    let (mut current, mut outer, mut finished) = (Formula::default(), Vec::new(), Vec::new());
    for (token, span) in tokens(text) {
        match token {
            Token::LeftParen | Token::LeftBracket | Token::LeftBrace => {
                current.extend_operand(&span);
                outer.push(std::mem::take(&mut current));
            }
            Token::RightParen | Token::RightBracket | Token::RightBrace => {
                finished.push(std::mem::replace(&mut current, outer.pop().unwrap_or_default()));
                current.extend_operand(&span);
            }
            _ if c_precedence(&token).is_some()
                && current.operands.len() > current.operators.len() =>
            {
                current.operators.push(token);
            }
            Token::Comma | Token::If | Token::DoubleArrow => {
                finished.push(std::mem::take(&mut current))
            }
            _ if token != Token::PowerOf && rhai_precedence(&token).is_some() => {
                finished.push(std::mem::take(&mut current));
            }
            _ => current.extend_operand(&span),
        }
    }
    finished.iter().chain([&current]).filter_map(|formula| formula.warning(text)).collect()
}
