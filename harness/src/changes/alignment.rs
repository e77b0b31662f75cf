//! Which instructions of a function differ between two builds.

use similar::{Algorithm, DiffTag};

use super::disassembly::{Instruction, landing};

/// The indices of the old and of the new instructions that the other build lacks, or that jump elsewhere there.
/// Another register is a difference too, as it may hold another variable.
pub fn differing(old: &[Instruction], new: &[Instruction]) -> [Vec<usize>; 2] {
    let [old_forms, new_forms] = [old, new].map(|code| {
        Vec::from_iter(
            code.iter().map(|it| (&it.operation, &it.operands, &it.symbol, &it.constant)),
        )
    });
    let (mut found, mut pairs) = ([Vec::new(), Vec::new()], Vec::new());
    for op in similar::capture_diff_slices(Algorithm::Myers, &old_forms, &new_forms) {
        if op.tag() == DiffTag::Equal {
            pairs.extend(op.old_range().zip(op.new_range()).map(<[usize; 2]>::from));
        } else {
            found[0].extend(op.old_range());
            found[1].extend(op.new_range());
        }
    }
    // Two jumps agree if the first shared instruction from where each lands is the same one.
    let destinations = |side: usize, index: usize| {
        let code = [old, new][side];
        let shared = |&target: &u64| {
            let landed = landing(code, target);
            pairs.partition_point(|pair| pair[side] < landed)
        };
        Vec::from_iter(code[index].targets.iter().map(shared))
    };
    for &[before, after] in &pairs {
        if destinations(0, before) != destinations(1, after) {
            found[0].push(before);
            found[1].push(after);
        }
    }
    found
}
