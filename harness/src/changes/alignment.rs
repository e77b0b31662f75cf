//! Which instructions of a function differ between two builds.

use similar::{Algorithm, DiffTag};

use super::Version;
use super::disassembly::{Instruction, landing};

/// Instructions by their build and their index in a function.
pub type Indices = Vec<(Version, usize)>;

/// The instructions that the other build lacks, or that jump elsewhere there.
/// Another register is a difference too, as it may hold another variable.
pub fn differing(old: &[Instruction], new: &[Instruction]) -> Indices {
    let [old_forms, new_forms] = [old, new].map(|code| {
        Vec::from_iter(
            code.iter().map(|it| (&it.operation, &it.operands, &it.symbol, &it.constant)),
        )
    });
    let (mut found, mut pairs) = (Vec::new(), Vec::new());
    for op in similar::capture_diff_slices(Algorithm::Myers, &old_forms, &new_forms) {
        if op.tag() == DiffTag::Equal {
            pairs.extend(op.old_range().zip(op.new_range()).map(<[usize; 2]>::from));
        } else {
            found.extend(op.old_range().map(|index| (Version::Old, index)));
            found.extend(op.new_range().map(|index| (Version::New, index)));
        }
    }
    // Two jumps agree if the first shared instruction from where each lands is the same one.
    let destinations = |side: usize, index: usize| {
        let code = [old, new][side];
        let landings = code[index].targets.iter().map(|&target| landing(code, target));
        Vec::from_iter(landings.map(|landed| pairs.partition_point(|pair| pair[side] < landed)))
    };
    let moved = pairs.iter().filter(|pair| destinations(0, pair[0]) != destinations(1, pair[1]));
    found.extend(moved.flat_map(|pair| [(Version::Old, pair[0]), (Version::New, pair[1])]));
    // The last doubt that is met is the one told, so the new build comes last.
    found.sort_by_key(|&(version, _)| version);
    found
}
