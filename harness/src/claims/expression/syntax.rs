//! What an expression mentions, by Rhai's own parser and lexer.

use std::ops::Range;

use rhai::{AST, ASTNode, Expr, Position, Token};

use super::language::LANGUAGE;

/// Each variable that is read, with its place in the text.
pub fn variables(tree: &AST) -> Vec<(String, Position)> {
    let mut found = Vec::new();
    tree.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::Variable(variable, _, position))) = path.last() {
            found.push((variable.1.to_string(), *position));
        }
        true
    });
    found.sort_by_key(|(_, position)| (position.line(), position.position()));
    found
}

/// Either quote will do, as the TOML string around an expression has taken one of them.
pub fn with_double_quotes(text: &str) -> String {
    text.replace('\'', "\"")
}

fn offset(text: &str, position: Position) -> usize {
    let before =
        text.split_inclusive('\n').take(position.line().unwrap_or(1) - 1).map(str::len).sum();
    let mut characters = text[before..].char_indices();
    characters.nth(position.position().unwrap_or(1) - 1).map_or(text.len(), |(n, _)| before + n)
}

/// The tokens but for comments, each with the bytes that it takes up.
pub fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let source = [with_double_quotes(text)];
    let (mut lexer, _) = LANGUAGE.lex(&source);
    lexer.state.include_comments = true;
    let all = lexer.take_while(|(token, _)| !matches!(token, Token::EOF | Token::LexError(_)));
    let all = Vec::from_iter(all.map(|(token, position)| (token, offset(text, position))));
    let ends = all.iter().skip(1).map(|(_, start)| *start).chain([text.len()]);
    let spans = all.iter().zip(ends).map(|((token, start), end)| {
        (token.clone(), *start..start + text[*start..end.max(*start)].trim_end().len())
    });
    spans.filter(|(token, _)| !matches!(token, Token::Comment(_))).collect()
}

/// The names in quotes.
pub fn quoted(text: &str) -> impl Iterator<Item = String> {
    tokens(text).into_iter().filter_map(|(token, _)| match token {
        Token::StringConstant(name) => Some(name.to_string()),
        _ => None,
    })
}

/// The variable at a place, with the fields, calls and indexes that follow it.
pub fn reading(text: &str, variable: Position) -> &str {
    let start = offset(text, variable);
    let (mut end, mut depth, mut wants_name) = (start, 0, true);
    for (token, span) in tokens(text).into_iter().skip_while(|(_, span)| span.start < start) {
        match token {
            Token::LeftBracket | Token::LeftParen => depth += 1,
            Token::RightBracket | Token::RightParen if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            Token::Period => wants_name = true,
            _ if wants_name => wants_name = false,
            _ => break,
        }
        end = span.end;
    }
    &text[start..end]
}
