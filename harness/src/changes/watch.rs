//! Chooses the instructions whose running shows that an edit ran.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;

use super::Version;
use super::alignment::{Indices, differing};
use super::constants::first_uses;
use super::disassembly::{Disassembly, Instruction, successors};
use super::edits::{ChangedLine, Edit, Edits};
use super::source::Sort;

/// An instruction's build and address.
pub type Probe = (Version, u64);

/// What is watched for an edit, from the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// The instructions of its changed lines, in a build with debugging information.
    Lines,
    /// The instructions that only one of the executables has.
    Instructions,
    /// Its start, as no instruction differs.
    Entry,
    /// The starts of the functions that use it.
    Users,
    /// The executable has no code for it.
    None,
}

/// Why no breakpoint can show that an edit ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It alters the entries of a table.
    Data,
    /// No instruction runs only when it does: its value is computed either way, or it jumps where other code does.
    SharedCode,
    /// Every function that could hold it has the same instructions and constants in both builds.
    SameCode,
    NoCode,
}

/// What has to run for some of an edit's lines.
pub struct Watch {
    /// In the new file.
    pub lines: BTreeSet<u32>,
    pub evidence: Evidence,
    pub probes: BTreeSet<Probe>,
    /// The lines ran if all of any one of these did. An inlined function may have one for each copy.
    pub proofs: Result<Vec<BTreeSet<Probe>>, Doubt>,
}

pub struct Planner<'a> {
    edits: &'a Edits,
    builds: [&'a Disassembly; 2],
    /// For each function that differs.
    differences: BTreeMap<&'a str, Indices>,
}

impl<'a> Planner<'a> {
    /// The old build must have been given the new names.
    pub fn new(edits: &'a Edits, old: &'a Disassembly, new: &'a Disassembly) -> Self {
        let compare = |name| (name, differing(&old[name].code, &new[name].code));
        let names = BTreeSet::from_iter(old.functions().chain(new.functions()));
        let differences = names.into_iter().map(compare).filter(|(_, found)| !found.is_empty());
        Self { edits, builds: [old, new], differences: differences.collect() }
    }

    /// The functions of both builds whose code differs though no edit is in them.
    pub fn unexplained(&self) -> Vec<String> {
        let explained = BTreeSet::from_iter(self.edits.changed.iter().flat_map(Edit::hosts));
        let is_in_both = |name: &str| self.builds.iter().all(|it| !it[name].entries.is_empty());
        let names = self.differences.keys().filter(|it| !explained.contains(*it) && is_in_both(it));
        names.map(|&name| name.to_owned()).collect()
    }

    /// Empty for a definition that nothing uses.
    pub fn watches(&self, edit: &Edit) -> Vec<Watch> {
        if edit.sort != Sort::Function && edit.users.is_empty() && !edit.alters_data {
            return Vec::new();
        }
        let (mut watches, mut others) = (Vec::new(), Vec::new());
        for changed in &edit.changed_lines {
            match self.watch_line(edit, changed) {
                Some(watch) => watches.push(watch),
                None => others.push(changed),
            }
        }
        watches.extend((!others.is_empty()).then(|| self.watch_differences(edit, &others)));
        if edit.alters_data {
            watches.iter_mut().for_each(|watch| watch.proofs = Err(Doubt::Data));
        }
        watches
    }

    fn code(&self, version: Version, function: &str) -> &[Instruction] {
        &self.builds[version as usize][function].code
    }

    fn watch_line(&self, edit: &Edit, changed: &ChangedLine) -> Option<Watch> {
        let is_on_it = |(file, line): &(String, u32)| {
            *line == changed.line && Path::new(file).ends_with(&edit.file)
        };
        let copy = |host| {
            let code = self.code(changed.version, host).iter().enumerate();
            let on_line = code.filter(|(_, it)| it.place.as_ref().is_some_and(is_on_it));
            (host, Vec::from_iter(on_line.map(|(index, _)| (changed.version, index))))
        };
        let copies = Vec::from_iter(edit.hosts().map(copy).filter(|(_, found)| !found.is_empty()));
        (!copies.is_empty()).then(|| self.watch(edit, &[changed], Evidence::Lines, &copies))
    }

    /// Nothing says which line an instruction is of, so all that differ must run for any of the lines to count.
    fn watch_differences(&self, edit: &Edit, lines: &[&ChangedLine]) -> Watch {
        // A caller that is edited too answers for its own instructions, unless this edit may be among them.
        let may_hold_it = |host: &&str| {
            *host == edit.name
                || self.edits.changed.iter().all(|it| it.name != *host)
                || !self.builds[1][&*edit.name].is_whole
                || self.may_have_inlined(host, edit)
        };
        let copy = |host| Some((host, self.differences.get(host)?.clone()));
        let copies = Vec::from_iter(edit.hosts().filter(may_hold_it).filter_map(copy));
        let is_all_data = edit.sort == Sort::Table && edit.alters_data;
        if !copies.is_empty() && !is_all_data {
            return self.watch(edit, lines, Evidence::Instructions, &copies);
        }
        let entries = edit.hosts().map(|host| (host, &self.builds[1][host].entries));
        let compiled = Vec::from_iter(entries.filter(|(_, entries)| !entries.is_empty()));
        let stands_alone = edit.users.iter().all(|it| !self.has_inlined(&it.0, edit));
        let (evidence, doubt, watched) = match &compiled[..] {
            [] => (Evidence::None, Doubt::NoCode, &[][..]),
            [(own, _), ..] if *own == edit.name && stands_alone => {
                (Evidence::Entry, Doubt::SameCode, &compiled[..1])
            }
            all => (Evidence::Users, Doubt::SameCode, all),
        };
        let probes = watched.iter().flat_map(|(_, entries)| *entries).map(|&at| (Version::New, at));
        let lines = lines.iter().map(|it| it.new_line).collect();
        Watch { lines, evidence, probes: probes.collect(), proofs: Err(doubt) }
    }

    fn has_inlined(&self, host: &str, edit: &Edit) -> bool {
        edit.mentions_in(host) > 0 && self.builds.iter().all(|it| it[host].calls(&edit.name) == 0)
    }

    /// Whether a caller has fewer calls than its source has, of the function or of those that lead to it.
    fn may_have_inlined(&self, host: &str, edit: &Edit) -> bool {
        let calls = |function| self.builds[1][host].calls(function);
        match edit.mentions_in(host) {
            0 => edit.hosts().all(|function| calls(function) == 0),
            count => calls(&edit.name) < count,
        }
    }

    /// Whether one copy of an edit is sure to hold all of it. An inlined copy may lack what its caller never needs.
    fn suffices(&self, host: &str, edit: &Edit) -> bool {
        let hosted = self.edits.changed.iter().filter(|it| it.hosts().any(|other| other == host));
        let differs_by_it_alone = || self.differences.contains_key(host) && hosted.count() == 1;
        match edit.sort {
            Sort::Function if host == edit.name => self.builds[1][host].is_whole,
            Sort::Function => {
                edit.is_one_place() && self.has_inlined(host, edit) && differs_by_it_alone()
            }
            Sort::Table | Sort::Definition => false,
        }
    }

    fn watch(
        &self,
        edit: &Edit,
        lines: &[&ChangedLine],
        evidence: Evidence,
        copies: &[(&str, Indices)],
    ) -> Watch {
        let (mut probes, mut proofs, mut doubt) = (BTreeSet::new(), Vec::new(), None);
        let is_jump = lines.iter().any(|it| it.is_jump);
        for (host, indices) in copies {
            let mut copy = BTreeSet::new();
            for &(version, index) in indices {
                let other = if version == Version::Old { Version::New } else { Version::Old };
                let code = self.code(version, host);
                let uses = first_uses(code, index, self.code(other, host));
                if uses.iter().any(|&at| code[at].operation.starts_with("cmov"))
                    || (is_jump && branches_to_shared_code(code, index))
                {
                    doubt = Some(Doubt::SharedCode);
                } else if code[index].reads_switch_values() {
                    doubt = Some(Doubt::Data);
                }
                // A jump's running does not show which way it went.
                let ways = successors(code, index).filter(|_| !code[index].targets.is_empty());
                let needed = [index].into_iter().chain(uses).chain(ways).map(|at| &code[at]);
                let needed = needed.filter(|it| !it.reports_failed_assertion());
                copy.extend(needed.map(|it| (version, it.address)));
            }
            probes.extend(&copy);
            proofs.extend(self.suffices(host, edit).then_some(copy));
        }
        proofs.push(probes.clone());
        proofs.retain(|proof| !proof.is_empty());
        let lines = lines.iter().map(|it| it.new_line).collect();
        Watch { lines, evidence, probes, proofs: doubt.map_or(Ok(proofs), Err) }
    }
}

/// Whether an instruction chooses between ways of which one leads where another instruction does too.
fn branches_to_shared_code(code: &[Instruction], index: usize) -> bool {
    let ways = BTreeSet::from_iter(successors(code, index));
    let others = (0..code.len()).filter(|&other| other != index);
    ways.len() > 1 && others.flat_map(|other| successors(code, other)).any(|at| ways.contains(&at))
}
