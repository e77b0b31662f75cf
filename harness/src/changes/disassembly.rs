//! An executable's instructions, as `objdump` lists them.

use std::collections::BTreeMap;
use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use similar::{Algorithm, DiffTag};

pub struct Instruction {
    pub address: u64,
    /// Without what moves when other code does.
    text: String,
    /// Its source file and line, if the build has debugging information.
    pub place: Option<(String, u32)>,
}

/// By function. The parts that the compiler split off one follow it.
#[derive(Default)]
pub struct Disassembly {
    functions: BTreeMap<String, Vec<Vec<Instruction>>>,
}

impl Disassembly {
    pub fn of(program: &Path) -> Result<Self> {
        const ADVICE: &str = "it needs objdump, from binutils; install that or set OBJDUMP";
        let mut objdump = Command::new(env::var_os("OBJDUMP").unwrap_or("objdump".into()));
        let output = objdump
            .args(["-d", "-l", "--no-show-raw-insn", "--section=.text", "--"])
            .arg(program)
            .env("LC_ALL", "C")
            .output()
            .context(ADVICE)?;
        ensure!(
            output.status.success(),
            "{ADVICE}. It said: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(Self::parse(&String::from_utf8_lossy(&output.stdout)))
    }

    pub fn parse(listing: &str) -> Self {
        let (mut all, mut name, mut place) = (Self::default(), String::new(), None);
        for line in listing.lines() {
            let instruction = line.split_once(":\t").and_then(|(address, text)| {
                Some((u64::from_str_radix(address.trim(), 16).ok()?, text))
            });
            if let Some((address, text)) = instruction {
                let is_padding = text.contains("nop") || text.starts_with("xchg   %ax,%ax");
                let part = all
                    .functions
                    .get_mut(&name)
                    .and_then(|parts| parts.last_mut())
                    .filter(|_| !is_padding);
                part.into_iter().for_each(|part| {
                    part.push(Instruction {
                        address,
                        text: without_addresses(text, &name),
                        place: place.clone(),
                    })
                });
            } else if let Some((_, symbol)) =
                line.strip_suffix(">:").and_then(|line| line.split_once(" <"))
            {
                (name, place) = (base_name(symbol).to_owned(), None);
                all.functions.entry(name.clone()).or_default().push(Vec::new());
            } else if let Some((file, number)) =
                line.split(" (discriminator").next().and_then(|line| line.rsplit_once(':'))
                && let Ok(number) = number.parse()
            {
                place = Some((file.to_owned(), number));
            }
        }
        all
    }

    pub fn instructions(&self, function: &str) -> impl Iterator<Item = &Instruction> {
        self.functions.get(function).into_iter().flatten().flatten()
    }

    /// Where a function and its parts start.
    pub fn entries(&self, function: &str) -> impl Iterator<Item = u64> {
        self.functions
            .get(function)
            .into_iter()
            .flatten()
            .filter_map(|part| Some(part.first()?.address))
    }

    /// The instructions of a function that an earlier build's lacks, and those that follow what has gone.
    /// A compiler picks other registers after the least change, so those count only if nothing else differs.
    pub fn changed_since(&self, earlier: &Self, function: &str, earlier_name: &str) -> Vec<u64> {
        let own = Vec::from_iter(self.instructions(function));
        let changed = |view: fn(&str) -> String| {
            let old = Vec::from_iter(earlier.instructions(earlier_name).map(|it| view(&it.text)));
            let new = Vec::from_iter(own.iter().map(|it| view(&it.text)));
            let differing = similar::capture_diff_slices(Algorithm::Myers, &old, &new)
                .into_iter()
                .filter(|op| op.tag() != DiffTag::Equal);
            let places = differing.flat_map(|op| {
                op.new_range().start..op.new_range().end.max(op.new_range().start + 1)
            });
            Vec::from_iter(places.filter_map(|place| Some(own.get(place)?.address)))
        };
        Some(changed(without_registers))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| changed(str::to_owned))
    }
}

fn base_name(symbol: &str) -> &str {
    symbol.split(['.', '+', '@']).next().unwrap_or(symbol)
}

/// Keeps the name of what an instruction calls or reads, and drops where that is.
fn without_addresses(text: &str, function: &str) -> String {
    let Some((start, symbol)) =
        text.trim_end().strip_suffix('>').and_then(|text| text.rsplit_once('<'))
    else {
        return text.to_owned();
    };
    let is_variable = (symbol.starts_with("g_") || symbol.starts_with("s_"))
        && symbol.split_once("+0x").is_none_or(|(_, offset)| offset.len() <= 2);
    let name = match base_name(symbol) {
        _ if is_variable => symbol.split('.').next().unwrap_or(symbol),
        name if name == function || symbol.contains('+') => "",
        name => name,
    };
    let words =
        start.split('#').next().unwrap_or(start).split([' ', ',']).filter(|word| !word.is_empty());
    let is_address = |&(n, word): &(usize, &str)| {
        n > 0 && (word.ends_with("(%rip)") || word.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    Vec::from_iter(
        words.enumerate().filter(|word| !is_address(word)).map(|(_, word)| word).chain([name]),
    )
    .join(" ")
}

fn without_registers(text: &str) -> String {
    let words =
        text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty() && !word.starts_with('%'));
    // Places on the stack move as registers do.
    Vec::from_iter(words.take(if text.contains("(%rsp") { 1 } else { usize::MAX })).join(" ")
}
