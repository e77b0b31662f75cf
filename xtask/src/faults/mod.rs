//! Puts small faults into a copy of OpenDUNE's executable, and sees whether `verify` or `fuzz` notices.

mod kinds;
mod listing;
mod trial;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;

use self::kinds::{KINDS, Patch};
use self::listing::{Instruction, Listing, functions_of_the_rules};
use self::trial::Trial;

const USAGE: &str = "usage: cargo xtask faults [--opendune DIR] [--seed N] [--count N] [--kind K]... [--time T] [--program FILE] [-- FLAG...]

Puts a seeded sample of faults into a copy of a built OpenDUNE, and sees which a default `verify` finds.
It needs objdump, and builds nothing of OpenDUNE's.
  --opendune DIR  the checkout [default: OPENDUNE_DIR, or vendor/opendune]
  --seed N        which sample, and the search's seed [default: 1]
  --count N       how many faults, of each kind in turn [default: 50]
  --kind K        boundary, constant, sign, mask, store, draws or reversed [default: all but the last]
  --off-by-one    short for --kind boundary
  --fault NAME    just this fault, as an earlier run named it
  --time T        search with `fuzz` for so long instead
  --program FILE  another dune-verify to search with
  -- FLAG...      more flags for the search";
/// The faults that no input can show, each with its reason.
const HARMLESS: &str = "xtask/harmless-faults.txt";

struct Fault {
    kind: &'static str,
    /// Its function, how far into it it is, and its kind.
    name: String,
    /// Its line of the source and its instruction.
    place: String,
    offset: usize,
    patch: Patch,
}

fn all_faults(listing: &Listing) -> Vec<Fault> {
    let (code, none) = (&listing.code, &Instruction::default());
    let of_kind = |(kind, make): (&'static str, kinds::Maker)| {
        code.iter().enumerate().filter_map(move |(n, it)| {
            let patch = make(&code[n..], n.checked_sub(1).map_or(none, |n| &code[n]), listing)?;
            let name = format!("{}+{:#x} {kind}", it.function, it.distance);
            let place = format!(
                "{} {} {}",
                it.source.as_deref().unwrap_or_default(),
                it.operation,
                it.operands
            );
            Some(Fault { kind, name, place, offset: it.offset, patch })
        })
    };
    KINDS.into_iter().flat_map(of_kind).collect()
}

/// Takes from each kind in turn, and at most one fault from an instruction.
fn sample(mut faults: Vec<Fault>, seed: u64, count: usize) -> Vec<Fault> {
    faults.sort_by_cached_key(|it| {
        (it.kind, xxhash_rust::xxh3::xxh3_64_with_seed(it.name.as_bytes(), seed))
    });
    let turns = Vec::from_iter(
        faults.chunk_by(|one, other| one.kind == other.kind).flat_map(|all| 0..all.len()),
    );
    let (mut faults, mut taken) = (Vec::from_iter(turns.into_iter().zip(faults)), BTreeSet::new());
    faults.sort_by_key(|it| it.0);
    faults.into_iter().map(|it| it.1).filter(|it| taken.insert(it.offset)).take(count).collect()
}

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let from_environment = env::var_os("OPENDUNE_DIR").filter(|it| !it.is_empty());
    let mut checkout =
        from_environment.map_or(crate::root().join("vendor/opendune"), PathBuf::from);
    let (mut seed, mut count, mut kinds, mut program) = (1u64, 50usize, Vec::new(), None);
    let (mut parser, mut search) =
        (lexopt::Parser::from_args(arguments), vec![OsString::from("verify")]);
    let mut names = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("opendune") => checkout = parser.value()?.into(),
            Long("seed") => seed = parser.value()?.parse()?,
            Long("count") => count = parser.value()?.parse()?,
            Long("kind") => kinds.push(parser.value()?.string()?),
            Long("fault") => names.push(parser.value()?.string()?),
            Long("off-by-one") => kinds.push("boundary".to_owned()),
            Long("time") => {
                _ = search.splice(..1, ["fuzz".into(), "--time".into(), parser.value()?])
            }
            Long("program") => program = Some(parser.value()?.into()),
            Long("help") | Short('h') => {
                say!("{USAGE}");
                return Ok(ExitCode::SUCCESS);
            }
            Value(flag) => search.push(flag),
            other => return Err(other.unexpected()).context(USAGE),
        }
    }
    ensure!(count > 0 && kinds.iter().all(|name| KINDS.iter().any(|it| it.0 == name)), USAGE);
    let executable = checkout.join("bin/opendune");
    ensure!(
        executable.is_file(),
        "there is no {}; give --opendune DIR, with a checkout that you have built",
        executable.display()
    );
    let mut faults = all_faults(&Listing::of(&executable, &functions_of_the_rules()?)?);
    faults.retain(|it| {
        if kinds.is_empty() {
            it.kind != "reversed"
        } else {
            kinds.iter().any(|name| name == it.kind)
        }
    });
    ensure!(!faults.is_empty(), "{} has none of the simulation's symbols", executable.display());
    faults.retain(|it| names.is_empty() || names.contains(&it.name));
    ensure!(
        faults.len() >= names.len(),
        "it has no fault of such a name, among the kinds that you chose"
    );
    let (all, faults) = (faults.len(), sample(faults, seed, count));

    search.extend(["--seed".into(), seed.to_string().into()]);
    let trial = Trial::new(&checkout, program.map_or_else(built_program, Ok)?, search)?;
    let mut found = Vec::new();
    trial.find_all(&faults, &mut |fault, finding| {
        say!("found {:5.2} s  {}: {}", finding.time.as_secs_f64(), fault.name, fault.place);
        found.push((&fault.name, finding.time));
    })?;
    let reasons = fs::read_to_string(crate::root().join(HARMLESS))?;
    let mut missed = 0;
    for fault in faults.iter().filter(|fault| found.iter().all(|it| *it.0 != fault.name)) {
        let is_harmless =
            reasons.lines().any(|line| line.starts_with(&format!("{}: ", fault.name)));
        say!(
            "{:14} {}: {}",
            if is_harmless { "harmless" } else { "MISSED" },
            fault.name,
            fault.place
        );
        missed += usize::from(!is_harmless);
    }
    found.sort_by_key(|it| it.1);
    let within = |tenths: usize| {
        found
            .get((found.len() * tenths).div_ceil(10).saturating_sub(1))
            .map_or(0.0, |it| it.1.as_secs_f64())
    };
    let (sampled, found) = (faults.len(), found.len());
    say!(
        "\nOf {sampled} faults sampled from {all}, {found} are found, {} are harmless and {missed} are missed.",
        sampled - found - missed
    );
    say!(
        "Half of those found took at most {:.2} s, and nine in ten {:.2} s.",
        within(5),
        within(9)
    );
    if missed > 0 {
        say!(
            "Make a generator reach each miss, or give the reason why no input can in {HARMLESS}."
        );
    }
    Ok(ExitCode::from(u8::from(missed > 0)))
}

fn built_program() -> Result<PathBuf> {
    let built = crate::cargo("build").args(["--release", "--package=dune-verify"]).status()?;
    ensure!(built.success(), "dune-verify does not build");
    Ok(crate::target_folder().join("release/dune-verify"))
}
