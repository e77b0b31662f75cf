//! Flips one conditional jump in a copy of OpenDUNE's executable, and sees whether `fuzz` notices.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail, ensure};
use lexopt::prelude::*;
use toml::de::DeTable;
use walkdir::WalkDir;

const USAGE: &str = "usage: cargo xtask faults [--opendune DIR] [--seed N] [--count N] [--time T] [--off-by-one] [-- FLAG...]

Flips a seeded sample of the conditional jumps in the simulation's functions, one at a time, in a copy of
a built OpenDUNE, and runs `fuzz` on each. It needs objdump, and builds nothing of OpenDUNE's.
  --opendune DIR  the checkout [default: OPENDUNE_DIR, or vendor/opendune]
  --seed N        which sample [default: 1]
  --count N       how many jumps [default: 50]
  --time T        how long `fuzz` may take over each [default: 15s]
  --off-by-one    a subtler fault: make a < into <=, or the like, in place of reversing it
  -- FLAG...      more flags for `fuzz`";
const SIMULATION: &str = "harness/src/coverage/simulation.toml";
const REQUIRED_PERCENT: usize = 90;

#[derive(Debug, PartialEq)]
struct Jump {
    function: String,
    /// How far into its function it is.
    distance: u64,
    /// Where in the file the byte is whose low four bits are the condition.
    opcode: usize,
    /// Its file and line, if the build has debugging information.
    source: Option<String>,
}

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let from_environment = env::var_os("OPENDUNE_DIR").filter(|it| !it.is_empty());
    let mut checkout =
        from_environment.map_or(crate::root().join("vendor/opendune"), PathBuf::from);
    let (mut seed, mut count, mut time) = (1u64, 50usize, OsString::from("15s"));
    let (mut parser, mut flags) = (lexopt::Parser::from_args(arguments), Vec::new());
    let mut alter: fn(u8) -> Option<u8> = reversed;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("opendune") => checkout = parser.value()?.into(),
            Long("seed") => seed = parser.value()?.parse()?,
            Long("count") => count = parser.value()?.parse()?,
            Long("time") => time = parser.value()?,
            Long("off-by-one") => alter = off_by_one,
            Long("help") | Short('h') => {
                println!("{USAGE}");
                return Ok(ExitCode::SUCCESS);
            }
            Value(flag) => flags.push(flag),
            other => return Err(other.unexpected()).context(USAGE),
        }
    }
    ensure!(count > 0, "--count must be above 0");
    let program = checkout.join("bin/opendune");
    let original = fs::read(&program).with_context(|| {
        format!(
            "can't read {}; give --opendune DIR, with a checkout that you have built",
            program.display()
        )
    })?;
    let mut jumps = conditional_jumps(&disassemble(&program)?, &simulation_functions()?);
    ensure!(!jumps.is_empty(), "{} has none of the simulation's symbols", program.display());
    jumps.retain(|jump| alter(original[jump.opcode]).is_some());
    jumps.sort_by_cached_key(|jump| {
        xxhash_rust::xxh3::xxh3_64_with_seed(&jump.opcode.to_le_bytes(), seed)
    });
    let (all, sample) = (jumps.len(), &jumps[..count.min(jumps.len())]);

    flags.extend(["--time".into(), time]);
    let trial = Trial::new(&checkout, flags)?;
    if let Some(found) = trial.first_difference(&original, seed)? {
        bail!("with no jump flipped, {found}");
    }
    let mut times = Vec::new();
    for (jump, fuzz_seed) in sample.iter().zip(0..) {
        let (mut faulty, started) = (original.clone(), Instant::now());
        faulty[jump.opcode] = alter(original[jump.opcode]).context("the jump can be altered")?;
        let found = trial.first_difference(&faulty, seed.wrapping_add(fuzz_seed))?;
        let seconds = started.elapsed().as_secs_f64();
        let source = jump.source.as_ref().map_or(String::new(), |it| format!(" ({it})"));
        let place = format!("{}+{:#x}{source}", jump.function, jump.distance);
        match &found {
            Some(found) => println!("found  {seconds:4.1} s  {place}: {found}"),
            None => println!("MISSED         {place}"),
        }
        times.extend(found.map(|_| seconds));
    }
    times.sort_by(f64::total_cmp);
    let median = times
        .get(times.len() / 2)
        .map_or(String::new(), |it| format!(", half of them within {it:.1} s"));
    println!(
        "\nOf {} jumps sampled from {all}, `fuzz` found {}{median}.",
        sample.len(),
        times.len()
    );
    let passed = times.len() * 100 >= sample.len() * REQUIRED_PERCENT;
    if !passed {
        println!(
            "That is under {REQUIRED_PERCENT}%. A missed jump may be one that changes nothing."
        );
    }
    Ok(ExitCode::from(u8::from(!passed)))
}

/// Each pair of opcodes tests opposite conditions.
fn reversed(opcode: u8) -> Option<u8> {
    Some(opcode ^ 1)
}

/// The same comparison, but for what it does with equal numbers. None if it is not one of order.
fn off_by_one(opcode: u8) -> Option<u8> {
    match opcode % 16 {
        2 | 3 | 6 | 7 => Some(opcode ^ 4),
        12..=15 => Some(opcode ^ 2),
        _ => None,
    }
}

fn simulation_functions() -> Result<BTreeSet<String>> {
    let text = fs::read_to_string(crate::root().join(SIMULATION))?;
    let files = DeTable::parse(&text).map_err(|error| anyhow!("{SIMULATION}: {error}"))?;
    let lists = files.get_ref().values().filter_map(|file| file.get_ref().get("functions"));
    let names = lists.filter_map(|list| list.get_ref().as_array()).flatten();
    Ok(names.filter_map(|name| name.get_ref().as_str()).map(str::to_owned).collect())
}

fn disassemble(program: &Path) -> Result<String> {
    let output = Command::new(env::var_os("OBJDUMP").unwrap_or("objdump".into()))
        .args(["-d", "-l", "-F", "--section=.text", "--"])
        .arg(program)
        .env("LC_ALL", "C")
        .output()
        .context("it needs objdump, from binutils; install that or set OBJDUMP")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// On x86-64 these are 70 to 7f, and 0f 80 to 0f 8f.
fn conditional_jumps(listing: &str, functions: &BTreeSet<String>) -> Vec<Jump> {
    let number = |text: &str| u64::from_str_radix(text.trim(), 16).ok();
    let heading = |line: &'_ str| {
        let (address, rest) = line.strip_suffix("):")?.split_once(" <")?;
        let (symbol, offset) = rest.split_once("> (File Offset: 0x")?;
        Some((symbol.to_owned(), number(address)?, number(offset)?))
    };
    let (mut jumps, mut current, mut source) = (Vec::new(), None, None);
    for line in listing.lines() {
        if let Some(next) = heading(line) {
            // A part that the compiler split off is named like `Unit_Move.part.0`.
            let is_wanted = next.0.split('.').next().is_some_and(|name| functions.contains(name));
            (current, source) = (is_wanted.then_some(next), None);
        } else if let Some(((function, start, offset), (address, bytes))) =
            current.as_ref().zip(line.split_once(":\t"))
        {
            let bytes = Vec::from_iter(bytes.split_whitespace().take(2).map_while(number));
            let skipped = match bytes[..] {
                _ if !line.contains("\tj") => continue,
                [0x70..=0x7F, _] => 0,
                [0x0F, 0x80..=0x8F] => 1,
                _ => continue,
            };
            jumps.extend(number(address).map(|address| Jump {
                function: function.clone(),
                distance: address - start,
                opcode: (offset + address - start + skipped) as usize,
                source: source.clone(),
            }));
        } else if line.contains(".c:") {
            let place = line.split(" (").next().and_then(|path| path.rsplit('/').next());
            source = place.map(str::to_owned);
        }
    }
    jumps
}

/// A scratch checkout with the real one's headers, in which the executable can be replaced.
struct Trial {
    scratch: PathBuf,
    flags: Vec<OsString>,
}

impl Trial {
    fn new(checkout: &Path, flags: Vec<OsString>) -> Result<Self> {
        let built = crate::cargo("build").args(["--release", "--package=dune-verify"]).status()?;
        ensure!(built.success(), "dune-verify does not build");
        let scratch = crate::target_folder().join(format!("faults-{}", std::process::id()));
        let trial = Self { scratch, flags };
        fs::create_dir_all(trial.scratch.join("bin"))?;
        let files = ["src", "include"].into_iter().flat_map(|it| WalkDir::new(checkout.join(it)));
        for file in files.flatten().filter(|it| it.file_type().is_file()) {
            let copy = trial.scratch.join(file.path().strip_prefix(checkout)?);
            fs::create_dir_all(copy.parent().unwrap_or(&trial.scratch))?;
            fs::copy(file.path(), copy)?;
        }
        Ok(trial)
    }

    /// What `fuzz` first announces. A fault that keeps the game from loading is noticed too.
    fn first_difference(&self, program: &[u8], seed: u64) -> Result<Option<String>> {
        fs::write(self.scratch.join("bin/opendune"), program)?;
        let mut fuzz = Command::new(crate::target_folder().join("release/dune-verify"))
            .args(["fuzz", "--seed", &seed.to_string(), "--opendune"])
            .arg(&self.scratch)
            .arg("--out")
            .arg(self.scratch.join("out"))
            .args(&self.flags)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let said = BufReader::new(fuzz.stderr.take().context("its standard error is piped")?);
        let is_news = |line: &String| line.contains(" differs in ") || line.starts_with("error:");
        let found = said.lines().map_while(Result::ok).find(is_news);
        fuzz.kill().and_then(|()| fuzz.wait())?;
        match found {
            Some(error) if error.starts_with("error:") && !error.contains("while loading") => {
                bail!("`fuzz` could not run, with the {error}")
            }
            found => Ok(found.map(|line| line.split(": /").next().unwrap_or(&line).to_owned())),
        }
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.scratch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_conditional_jumps_of_the_listed_functions_are_found() {
        let listing = "\
0000000000002000 <Listed.part.0> (File Offset: 0x1000):
/home/src/unit.c:12 (discriminator 1)
    2000:\t74 05                \tje     2007 <Listed.part.0+0x7> (File Offset: 0x1007)
    2002:\teb 03                \tjmp    2007 <Listed.part.0+0x7> (File Offset: 0x1007)
    2004:\t48 c7 05 00 00 00 00 \tmovq   $0x7475,0x0(%rip)
    200b:\t75 74 00 00
    200f:\t0f 8f 00 01 00 00    \tjg     2115 <Other> (File Offset: 0x1115)
0000000000002115 <Other> (File Offset: 0x1115):
    2115:\t74 05                \tje     211c <Other+0x7> (File Offset: 0x111c)
";
        let jumps = conditional_jumps(listing, &BTreeSet::from(["Listed".to_owned()]));
        let found =
            Vec::from_iter(jumps.iter().map(|it| (it.distance, it.opcode, it.source.as_deref())));
        assert_eq!(found, [(0, 0x1000, Some("unit.c:12")), (0xF, 0x1010, Some("unit.c:12"))]);
    }

    #[test]
    fn a_fault_is_another_condition() {
        let [below, at_most, less, less_or_equal, equal] = [0x72, 0x76, 0x8C, 0x8E, 0x74];
        assert_eq!(
            [below, less_or_equal, equal].map(off_by_one),
            [Some(at_most), Some(less), None]
        );
        assert_eq!(reversed(equal), Some(0x75));
    }

    #[test]
    fn the_simulation_has_346_functions() {
        assert_eq!(simulation_functions().unwrap().len(), 346);
    }
}
