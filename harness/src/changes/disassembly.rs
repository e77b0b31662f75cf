//! An executable's instructions, as `objdump` lists them, in a form that two builds can be compared by.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::path::Path;

use anyhow::{Context, Result};
use dune_core::support::tools;

use super::executable::Executable;

/// GCC's name for the table that it makes of a `switch` which only picks a value.
const SWITCH_VALUES: &str = "CSWTCH";

#[derive(Default)]
pub struct Instruction {
    pub address: u64,
    pub operation: String,
    /// Without addresses, which move when other code does.
    pub operands: String,
    /// The function or variable that it names.
    pub symbol: String,
    /// The constant that it reads, such as a string.
    pub constant: Vec<u8>,
    /// Where in its own function it may jump, or where the cases are of the `switch` that it loads.
    pub targets: Vec<u64>,
    /// Its source file and line, if the build has debugging information.
    pub place: Option<(String, u32)>,
}

impl Instruction {
    pub fn goes_on(&self) -> bool {
        !matches!(&*self.operation, "jmp" | "ret" | "ud2")
    }

    pub fn reads_switch_values(&self) -> bool {
        self.symbol == SWITCH_VALUES
    }

    /// Such code holds line numbers, and no case is meant to run it.
    pub fn reports_failed_assertion(&self) -> bool {
        self.operation.is_empty()
    }
}

#[derive(Default)]
pub struct Function {
    /// In the order of their addresses, with those of the parts that the compiler split off.
    pub code: Vec<Instruction>,
    /// Where it and its parts start.
    pub entries: Vec<u64>,
    /// Whether all of it is under its own name, and not only in its callers or in specialised copies.
    pub is_whole: bool,
}

impl Function {
    pub fn calls(&self, function: &str) -> usize {
        self.code.iter().filter(|it| it.symbol == function).count()
    }
}

#[derive(Default)]
pub struct Disassembly {
    functions: BTreeMap<String, Function>,
}

/// A function that the executable lacks is an empty one.
impl Index<&str> for Disassembly {
    type Output = Function;

    fn index(&self, name: &str) -> &Function {
        static NONE: Function = Function { code: Vec::new(), entries: Vec::new(), is_whole: false };
        self.functions.get(name).unwrap_or(&NONE)
    }
}

impl Disassembly {
    pub fn of(program: &Path) -> Result<Self> {
        let flags = ["-d", "-l", "--no-show-raw-insn", "--section=.text", "--"];
        let listing = tools::run("objdump", &flags, program);
        let listing =
            listing.context("it needs objdump, from binutils; install that or set OBJDUMP")?;
        Ok(Self::parse(&listing, &Executable::read(program)?))
    }

    fn parse(listing: &str, executable: &Executable) -> Self {
        let data = BTreeSet::from_iter(listing.lines().filter_map(data_address));
        let (mut all, mut name, mut place) = (Self::default(), "", None);
        for line in listing.lines() {
            if let Some((at, text)) = line.split_once(":\t")
                && let Some(address) = hexadecimal(at)
            {
                if let Some(function) = all.functions.get_mut(name) {
                    let read = read_instruction(text, name, executable, &data);
                    function.code.push(Instruction { address, place: place.clone(), ..read });
                    blank_failed_assertion(&mut function.code);
                }
            } else if let Some((address, symbol)) =
                line.strip_suffix(">:").and_then(|line| line.split_once(" <"))
            {
                (name, place) = (base_name(symbol), None);
                let function = all.functions.entry(name.to_owned()).or_default();
                function.entries.extend(hexadecimal(address));
                function.is_whole |= symbol == name;
            } else if let Some((file, number)) =
                line.split(" (discriminator").next().and_then(|line| line.rsplit_once(':'))
                && let Ok(number) = number.parse()
            {
                place = Some((file.to_owned(), number));
            }
        }
        all.functions.values_mut().for_each(|function| drop_padding(&mut function.code));
        all
    }

    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str)
    }

    pub fn rename(&mut self, names: &BTreeMap<String, String>) {
        let renamed = |name: String| names.get(&name).cloned().unwrap_or(name);
        for (name, mut function) in std::mem::take(&mut self.functions) {
            for instruction in &mut function.code {
                instruction.symbol = renamed(std::mem::take(&mut instruction.symbol));
            }
            self.functions.insert(renamed(name), function);
        }
    }
}

/// The index of the instruction that a jump lands on.
pub fn landing(code: &[Instruction], target: u64) -> usize {
    code.partition_point(|it| it.address < target)
}

/// The indices of the instructions that may run next.
pub fn successors(code: &[Instruction], index: usize) -> impl Iterator<Item = usize> {
    let jumps = code[index].targets.iter().map(|&target| landing(code, target));
    jumps.chain(code[index].goes_on().then_some(index + 1)).filter(|&next| next < code.len())
}

fn hexadecimal(text: &str) -> Option<u64> {
    u64::from_str_radix(text.trim(), 16).ok()
}

fn base_name(symbol: &str) -> &str {
    symbol.split(['.', '+', '@', '>']).next().unwrap_or(symbol)
}

fn data_address(text: &str) -> Option<u64> {
    hexadecimal(text.split_once("# ")?.1.split(' ').next()?)
}

/// `data` has every address that the program's instructions name.
fn read_instruction(
    text: &str,
    function: &str,
    executable: &Executable,
    data: &BTreeSet<u64>,
) -> Instruction {
    let code = text.split('#').next().unwrap_or(text).trim_start_matches("notrack").trim();
    let (operation, operands) = code.split_once(' ').unwrap_or((code, ""));
    let mut read = Instruction { operation: operation.to_owned(), ..Instruction::default() };
    if let Some((target, symbol)) = operands.split_once(" <") {
        if operation != "call" && base_name(symbol) == function {
            read.targets.extend(hexadecimal(target));
        } else {
            read.symbol = base_name(symbol).to_owned();
        }
        return read;
    }
    let kept = operands.trim().split(',').map(|it| if it.ends_with("(%rip)") { "@" } else { it });
    read.operands = Vec::from_iter(kept).join(",");
    let Some(address) = data_address(text) else { return read };
    if let Some((symbol, offset, size)) = executable.symbol_at(address) {
        read.symbol = base_name(symbol).to_owned();
        read.operands = read.operands.replace('@', &format!("@{offset}"));
        if read.reads_switch_values() {
            read.constant = executable.constants(address, size - offset).to_vec();
        }
    } else if operation != "lea" {
        read.constant = executable.constants(address, size_read(operation, &read.operands)).into();
    } else {
        // A constant without a name is either a `switch`'s table of offsets or a string.
        let room = data.range(address + 1..).next().map_or(u64::MAX, |next| next - address);
        let (offsets, _) = executable.constants(address, room).as_chunks();
        let target = |&offset| address.wrapping_add_signed(i32::from_le_bytes(offset).into());
        let is_own =
            |&at: &u64| executable.symbol_at(at).is_some_and(|it| base_name(it.0) == function);
        read.targets = offsets.iter().map(target).take_while(is_own).collect();
        if read.targets.is_empty() {
            let rest = executable.constants(address, u64::MAX);
            read.constant = rest.iter().copied().take_while(|&byte| byte != 0).collect();
        }
    }
    read
}

/// How many bytes an instruction reads from memory. Too many would take in whatever lies next.
fn size_read(operation: &str, operands: &str) -> u64 {
    let register = operands.rsplit_once(",%").map_or("", |(_, register)| register);
    match operation {
        "movzbl" | "movsbl" => 1,
        "movzwl" | "movswl" | "pinsrw" => 2,
        "movd" => 4,
        "movq" | "movhps" => 8,
        _ if operation.ends_with("ss") => 4,
        _ if operation.ends_with("sd") => 8,
        _ if register.starts_with("xmm") => 16,
        _ if register.starts_with('e') || register.ends_with('d') => 4,
        _ => 8,
    }
}

/// Keeps a `nop` that is jumped to, which is how unoptimised code marks a `break` or a `continue`.
fn drop_padding(code: &mut Vec<Instruction>) {
    let targets = BTreeSet::from_iter(code.iter().flat_map(|it| it.targets.clone()));
    code.retain(|it| {
        let is_nop = it.operation.contains("nop")
            || it.operands.contains("nop")
            || it.operands == "%ax,%ax" && it.operation == "xchg";
        !is_nop || targets.contains(&it.address)
    });
}

/// Blanks the last instruction if it reports a failed `assert`, with those that load its arguments.
fn blank_failed_assertion(code: &mut [Instruction]) {
    if code.last().is_some_and(|it| it.symbol == "__assert_fail") {
        let is_of_call = |it: &&mut Instruction| {
            it.symbol == "__assert_fail" || matches!(&*it.operation, "lea" | "mov")
        };
        for it in code.iter_mut().rev().take_while(is_of_call) {
            *it = Instruction { address: it.address, ..Instruction::default() };
        }
    }
}
