//! Random programs whose natives get the sorts of argument that they expect.

use super::arguments::{Sort, TEXTS, number, sort_of};
use crate::rules::prelude::*;

const LABELS: usize = 3;
const OPERATORS: [&str; 18] = [
    "&&", "||", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", ">>", "<<", "&", "|", "%",
    "^",
];

/// The references that a unit has at hand.
const OF_UNIT: [&str; 6] =
    ["my.target", "my.move_target", "my.home", "my.itself", "booking", "find_target(0)"];

/// Each fails in a way that the game reports, except in a team's script.
const FAULTS: [&str; 29] = [
    "pop var1",
    "pop result",
    "pop local1",
    "unary negate",
    "binary add",
    "push 1; binary subtract",
    "jump_if_zero 0",
    "return",
    "resume",
    "push 7; resume",
    "push arg1",
    "push local0",
    "push 1; pop local0",
    "push 1; pop arg3",
    "push register2",
    "pop register3",
    "push 1; unary 3",
    "push 1; push 2; binary 18",
    "word 0x1300",
    "call 64",
    "reserve 15; push 1",
    "reserve 14; push frame",
    // Each operand has its top bit set.
    "push 1; push 2; binary 0x8001",
    "push 1; unary 0x8001",
    "push arg32768",
    "pop arg32768",
    // The stack pointer wraps round to above 127.
    "reserve 40; jump_if_zero 0",
    "reserve 40; pop var1",
    "reserve 40; return",
];
/// Each leaves the stack as it was, and is seldom written.
const ODDITIES: [&str; 7] = [
    "push 0; push 9; resume",
    "word 0x0100",
    "word 0x2100; word 0x1234",
    "word 0x4300; drop 1",
    "word 0x2400; word 0xFFF0; pop var1",
    "reserve 3; drop 3",
    "drop 3; reserve 3",
];
/// Each leads to a refusal.
const UNDEFINED: [&str; 5] =
    ["var1 = 1 / var1", "push var5", "jump 30000", "drop 2; push 1", "push local20"];

struct Writer<'a> {
    s: &'a Scene,
    role: Role,
    /// Whether the code is in the subroutine, which has one local and two arguments.
    is_in_subroutine: bool,
}

/// Gives each role a random program at this chance. `entries` may name a type for each to start elsewhere.
pub fn random_programs(s: &mut Scene, chance: usize, entries: [Option<&str>; 3]) {
    let roles = [Role::Units, Role::Structures, Role::Teams];
    let source = |n: usize| s.dice.maybe(chance, || program(s, roles[n], entries[n]));
    s.programs([0, 1, 2].map(|n| source(n).unwrap_or_default()));
}

/// A loop of statements that all types share, with an entry or two in its middle.
fn program(s: &Scene, role: Role, entry: Option<&str>) -> Source {
    let (d, mut writer) = (&s.dice, Writer { s, role, is_in_subroutine: false });
    let mut lines = Vec::from_iter((0..d.between(1, 10)).map(|_| writer.statement()));
    let entry = entry.map(|name| format!("on {}:", name.replace('-', "_")));
    let marks = (0..LABELS).map(|n| format!("label{n}:")).chain(entry);
    marks.for_each(|mark| lines.insert(d.below(lines.len() + 1), mark));
    lines.extend(["goto start", "subroutine: reserve 1"].map(str::to_owned));
    writer.is_in_subroutine = true;
    lines.extend((0..d.below(3)).map(|_| writer.plain_statement()));
    lines.extend(["drop 1; return", "on others:", "goto start"].map(str::to_owned));
    lines.insert(0, "start:".to_owned());
    lines.extend(texts());
    Source(lines)
}

pub fn texts() -> impl Iterator<Item = String> {
    (0..TEXTS).map(|n| format!("text \"Text {n}\""))
}

impl Writer<'_> {
    fn statement(&self) -> String {
        let (d, may_fail) = (&self.s.dice, self.role != Role::Teams || self.s.dice.one_in(150));
        match d.below(40) {
            _ if d.one_in(3000) => d.pick(&UNDEFINED).to_owned(),
            0..2 if may_fail => d.pick(&FAULTS).to_owned(),
            // A native that is given no argument, and a number that only some roles have a native for.
            2 if may_fail => {
                let (any, own) = (d.between(0, 70), self.native().number(self.role));
                format!("call {}", d.pick(&[any, own.map_or(0, u16::from)]))
            }
            3..5 => d.pick(&ODDITIES).to_owned(),
            5..9 => format!("if {}: goto label{}", self.expression(2), d.below(LABELS)),
            9..12 => format!("if {}: {}", self.expression(2), self.plain_statement()),
            12..15 => format!("gosub subroutine({}, {})", self.expression(1), self.expression(1)),
            15..17 => format!("delay({})", d.between(0, 20)),
            _ => self.plain_statement(),
        }
    }

    fn plain_statement(&self) -> String {
        let d = &self.s.dice;
        match d.below(10) {
            0..5 => self.call(self.native(), 1),
            5 => format!("set_result {}", d.any_number()),
            // The game takes these two variables for references.
            6 if d.percent(20) => {
                format!("{} = {}", d.pick(&["aimed_at", "booking"]), self.reference())
            }
            _ => format!("{} = {}", self.place(), self.expression(3)),
        }
    }

    /// Those that end their caller are picked less often, so that programs get to run.
    fn native(&self) -> Native {
        let pick = || self.s.dice.pick(self.role.natives());
        match pick() {
            Native::Die | Native::Destroy | Native::ExplodeAround | Native::Nothing => pick(),
            other => other,
        }
    }

    fn place(&self) -> &'static str {
        let places = ["var0", "var1", "var1", "var3", "result", "local1", "arg1", "arg2"];
        self.s.dice.pick(&places[..if self.is_in_subroutine { 8 } else { 5 }])
    }

    fn expression(&self, depth: usize) -> String {
        let (d, inner) = (&self.s.dice, || self.expression(depth - 1));
        match d.below(if depth == 0 { 4 } else { 12 }) {
            0 => d.spread(130).to_string(),
            1 => d.any_number().to_string(),
            2 | 3 => d.pick(&[self.place(), self.place(), "var2", "var4"]).to_owned(),
            4 => format!("{}({})", d.pick(&["!", "-", "~"]), inner()),
            5 => self.call(self.native(), depth - 1),
            _ => match d.pick(&OPERATORS) {
                divide @ ("/" | "%") => {
                    format!("({} {divide} ({} | {}))", inner(), inner(), d.pick(&[1, 2, 64]))
                }
                operator => format!("({} {operator} {})", inner(), inner()),
            },
        }
    }

    fn call(&self, native: Native, depth: usize) -> String {
        let argument = |place| match sort_of(native, place) {
            Sort::Reference => self.reference(),
            Sort::Below(_) if depth > 0 && self.s.dice.percent(15) => self.expression(depth - 1),
            sort => number(self.s, sort).to_string(),
        };
        format!("{native}({})", Vec::from_iter((0..native.arity()).map(argument)).join(", "))
    }

    fn reference(&self) -> String {
        let (d, tile) = (&self.s.dice, self.s.nearby(5));
        let own: &[&str] = match self.role {
            Role::Units => &OF_UNIT,
            Role::Structures => &["aimed_at", "booking", "find_intruder(2000)"],
            Role::Teams => &["team_target()"],
        };
        match d.below(10) {
            0..6 => d.pick(own).to_owned(),
            6..9 => format!("tile({}, {})", tile.x(), tile.y()),
            _ => number(self.s, Sort::Reference).to_string(),
        }
    }
}
