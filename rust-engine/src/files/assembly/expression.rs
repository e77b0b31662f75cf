//! Expressions. Each leaves one value on the stack.

use super::names::{choices_for, constant, number_among, place};
use super::tokens::{is_name, quoted};
use super::{Assembler, Parsed};
use crate::basics::Tile;
use crate::state::{Binary, Opcode, Program, Ref, Register, Unary};
use crate::tables::Native;

/// From the loosest to the tightest, as in C.
const OPERATORS: [&[(&str, Binary)]; 10] = [
    &[("||", Binary::Or), ("or", Binary::Or)],
    &[("&&", Binary::And), ("and", Binary::And)],
    &[("|", Binary::BitOr)],
    &[("^", Binary::BitXor)],
    &[("&", Binary::BitAnd)],
    &[("==", Binary::Equal), ("!=", Binary::Unequal)],
    &[("<", Binary::Less), ("<=", Binary::AtMost), (">", Binary::Greater), (">=", Binary::AtLeast)],
    &[("<<", Binary::ShiftLeft), (">>", Binary::ShiftRight)],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)],
];

fn binary_operator(token: &str) -> Option<(usize, Binary)> {
    let mut levels = OPERATORS.iter().enumerate();
    levels.find_map(|(level, all)| {
        all.iter().find(|(sign, _)| *sign == token).map(|&(_, operator)| (level, operator))
    })
}

impl Assembler<'_> {
    pub(super) fn expression(&mut self) -> Parsed {
        self.operators_from(0)
    }

    fn operators_from(&mut self, loosest: usize) -> Parsed {
        self.nested(Self::operand)?;
        while let Some((level, operator)) =
            binary_operator(self.tokens.peek()).filter(|&(level, _)| level >= loosest)
        {
            self.tokens.take();
            self.operators_from(level + 1)?;
            self.emit(Opcode::Binary, operator as u16);
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        let mut ahead = self.tokens;
        let (token, next) = (ahead.take(), ahead.peek());
        let unary = match token {
            "!" | "not" => Some(Unary::Not),
            "~" => Some(Unary::Complement),
            "-" if !next.starts_with(|c: char| c.is_ascii_digit()) => Some(Unary::Negate),
            _ => None,
        };
        let question =
            token.strip_prefix("my.").and_then(|question| constant(&format!("info.{question}")));
        if let Some(operator) = unary {
            self.tokens = ahead;
            self.nested(Self::operand)?;
            self.emit(Opcode::Unary, operator as u16);
        } else if self.tokens.accept("(") {
            self.expression()?;
            self.tokens.expect(")")?;
        } else if next == "(" && is_name(token) && token != "tile" {
            self.call()?;
            self.emit(Opcode::PushRegister, Register::Result as u16);
        } else if let Some(question) = question {
            self.tokens = ahead;
            self.push_number(question);
            self.emit(Opcode::Call, self.native_number("info")?);
            self.emit(Opcode::Drop, 1);
            self.emit(Opcode::PushRegister, Register::Result as u16);
        } else if let Some(place) = place(token) {
            self.tokens = ahead;
            self.emit(place.push, place.number);
        } else {
            let number = self.number()?;
            self.push_number(number);
        }
        Ok(())
    }

    /// A number, a name for one, a `tile(x, y)`, or a quoted text, which stands for its number.
    pub(super) fn number(&mut self) -> Parsed<u16> {
        let token = self.tokens.take();
        if let Some(text) = token.strip_prefix('"') {
            return self.add_text(text.strip_suffix('"').ok_or("the text has no closing `\"`")?);
        } else if token == "tile" {
            return self.tile();
        } else if is_name(token) {
            let unknown = || {
                format!(
                    "unknown name {}. {}",
                    quoted(token),
                    choices_for(&token.replace("my.", "info."))
                )
            };
            return constant(token).ok_or_else(unknown);
        }
        let (sign, digits) = if token == "-" { (-1, self.tokens.take()) } else { (1, token) };
        let size = digits
            .strip_prefix("0x")
            .map_or_else(|| digits.parse(), |hex| u16::from_str_radix(hex, 16));
        let number = size
            .ok()
            .map(|size| sign * i32::from(size))
            .filter(|&number| number >= i16::MIN.into());
        number.map(|number| number as u16).ok_or_else(|| {
            format!("expected a number from -32768 to 65535, and found {}", quoted(digits))
        })
    }

    fn tile(&mut self) -> Parsed<u16> {
        let mut coordinate = |before| {
            self.tokens.expect(before)?;
            self.tokens
                .take()
                .parse::<i64>()
                .map_err(|_| "a tile is two numbers, as in `tile(30, 30)`".to_owned())
        };
        let tile = Tile::try_from(vec![coordinate("(")?, coordinate(",")?])?;
        self.tokens.expect(")").map(|()| Ref::Tile(tile).code())
    }

    fn add_text(&mut self, text: &str) -> Parsed<u16> {
        let most = Program::MOST_TEXTS;
        if self.texts.len() == most {
            return Err(format!("a program has at most {most} texts"));
        }
        self.texts.push(text.into());
        Ok(self.texts.len() as u16 - 1)
    }

    pub(super) fn native_number(&self, name: &str) -> Parsed<u16> {
        let native =
            number_among(Native::NAMES, name).map(|number| Native::ALL[usize::from(number)]);
        native.and_then(|native| native.number(self.role)).map(u16::from).ok_or_else(|| {
            let own = std::collections::BTreeSet::from_iter(
                self.role.natives().iter().map(|native| native.name()),
            );
            format!(
                "{} have no native {}. Theirs are: {}.",
                self.role,
                quoted(name),
                Vec::from_iter(own).join(", ")
            )
        })
    }

    /// Leaves the native's answer as the result.
    pub(super) fn call(&mut self) -> Parsed {
        let name = self.tokens.take();
        let number = self.native_number(name)?;
        let (given, needed) = (self.arguments()?, self.role.natives()[usize::from(number)].arity());
        if given != needed {
            return Err(format!("`{name}` takes {needed} in its brackets, and is given {given}"));
        }
        self.emit(Opcode::Call, number);
        self.drop_arguments(given);
        Ok(())
    }

    /// Pushes a list in brackets, the last first, and counts it. An expression has no jump, so its words can be moved.
    pub(super) fn arguments(&mut self) -> Parsed<usize> {
        self.tokens.expect("(")?;
        let (start, mut pushes) = (self.words.len(), Vec::new());
        while !self.tokens.accept(")") {
            if !pushes.is_empty() {
                self.tokens.expect(",")?;
            }
            self.expression()?;
            pushes.push(self.words.split_off(start));
        }
        self.words.extend(pushes.iter().rev().flatten());
        Ok(pushes.len())
    }

    pub(super) fn drop_arguments(&mut self, count: usize) {
        if count > 0 {
            self.emit(Opcode::Drop, count as u16);
        }
    }
}
