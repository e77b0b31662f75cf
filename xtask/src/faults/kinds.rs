//! The mistakes that ports make, each as a change to a few bytes of x86-64 code.

use super::listing::{Instruction, Listing, hexadecimal};

const NO_OPERATION: u8 = 0x90;
const CALL: u8 = 0xE8;
const JUMP: u8 = 0xE9;
const DRAW: &str = "Tools_Random_256";

/// Places in the file, each with its new bytes.
pub type Patch = Vec<(usize, Vec<u8>)>;
/// It is given the code from an instruction on, and the instruction before.
pub type Maker = fn(&[Instruction], &Instruction, &Listing) -> Option<Patch>;

pub const KINDS: [(&str, Maker); 7] = [
    ("boundary", |code, _, _| {
        with_condition(&code[0], [2, 3, 6, 7, 12, 13, 14, 15], [6, 7, 2, 3, 14, 15, 12, 13])
    }),
    ("constant", |code, _, _| off_by_one(&code[0])),
    ("sign", |code, _, _| other_sign(&code[0])),
    ("mask", |code, before, _| lost_mask(&code[0]).or_else(|| lost_truncation(&code[0], before))),
    ("store", |code, _, _| dropped_store(code)),
    ("draws", |code, _, listing| swapped_draws(code, listing)),
    ("reversed", |code, _, _| {
        let all: [u8; 16] = std::array::from_fn(|n| n as u8);
        with_condition(&code[0], all, all.map(|it| it ^ 1))
            .filter(|_| code[0].operation.starts_with('j'))
    }),
];

impl Instruction {
    /// Where its opcode starts, after any prefixes of size.
    fn opcode(&self) -> usize {
        self.bytes.iter().take_while(|&&it| matches!(it, 0x40..=0x4F | 0x66)).count()
    }

    fn with_byte(&self, place: usize, byte: u8) -> Option<Patch> {
        Some(vec![(self.offset + place, vec![byte])])
    }

    fn destination(&self) -> &str {
        let is_last_comma = |&(n, c): &(usize, char)| {
            c == ','
                && self.operands[n..].matches(')').count()
                    == self.operands[n..].matches('(').count()
        };
        self.operands
            .char_indices()
            .rfind(is_last_comma)
            .map_or("", |(n, _)| &self.operands[n + 1..])
    }

    /// Such a register holds an address, which is no number of the game's.
    fn works_on_an_address(&self) -> bool {
        let register = self.destination().strip_prefix("%r");
        register.is_some_and(|it| !it.ends_with(['d', 'w', 'b']))
    }

    /// Where its constant starts, which is last.
    fn constant(&self) -> Option<usize> {
        let value = hexadecimal(self.operands.strip_prefix('$')?.split(',').next()?)? as i32;
        let size = match self.bytes[self.opcode()] {
            0x04 | 0x24 | 0x2C | 0x3C | 0x6B | 0x80 | 0x83 | 0xB0..=0xB7 | 0xC6 => 1,
            _ if self.bytes[0] == 0x66 => 2,
            _ => 4,
        };
        // A larger one is the compiler's own, for dividing.
        let is_the_games = value.unsigned_abs() < 0x1_0000 && !self.works_on_an_address();
        self.bytes.len().checked_sub(size).filter(|_| is_the_games)
    }

    fn is(&self, operations: &[&str]) -> bool {
        let is_sized = |name: &&str| {
            self.operation.strip_prefix(name).is_some_and(|it| ["", "b", "w", "l"].contains(&it))
        };
        operations.iter().any(is_sized)
    }

    /// Which byte has the condition in its low four bits, for a jump, a move or a flag that has one.
    fn condition(&self) -> Option<usize> {
        match self.bytes[self.opcode()..] {
            [0x70..=0x7F, _] => Some(self.opcode()),
            [0x0F, 0x40..=0x4F | 0x80..=0x9F, ..] => Some(self.opcode() + 1),
            _ => None,
        }
    }
}

fn with_condition<const N: usize>(it: &Instruction, old: [u8; N], new: [u8; N]) -> Option<Patch> {
    let (place, byte) = (it.condition()?, it.bytes[it.condition()?]);
    it.with_byte(place, byte & 0xF0 | new[old.iter().position(|&it| it == byte & 0xF)?])
}

/// Up or down by its place in the file, and never so that it carries.
fn off_by_one(it: &Instruction) -> Option<Patch> {
    let place = it.constant().filter(|_| it.is(&["cmp", "add", "sub", "mov", "imul"]))?;
    let goes_up = match it.bytes[place] {
        0x00 | 0x80 => true,
        0x7F | 0xFF => false,
        _ => it.offset.is_multiple_of(2),
    };
    it.with_byte(place, if goes_up { it.bytes[place] + 1 } else { it.bytes[place] - 1 })
}

/// A comparison of the other sort, or a signed number that is widened or shifted as if it had no sign.
fn other_sign(it: &Instruction) -> Option<Patch> {
    let next = it.opcode() + 1;
    match it.bytes[it.opcode()..] {
        [0x0F, 0xBE | 0xBF, ..] => it.with_byte(next, it.bytes[next] - 8),
        [_, _, ..] if it.is(&["sar"]) && !it.works_on_an_address() => {
            it.with_byte(next, it.bytes[next] - 0x10)
        }
        _ => with_condition(it, [2, 3, 6, 7, 12, 13, 14, 15], [12, 13, 14, 15, 2, 3, 6, 7]),
    }
}

fn lost_mask(it: &Instruction) -> Option<Patch> {
    let place = it.constant().filter(|_| it.is(&["and"]) && it.destination().starts_with('%'))?;
    Some(vec![(it.offset + place, vec![0xFF; it.bytes.len() - place])])
}

/// The result of a sum or product keeps all of its 32 bits.
fn lost_truncation(it: &Instruction, before: &Instruction) -> Option<Patch> {
    let [0x0F, 0xB6 | 0xB7, registers @ 0xC0..=0xFF] = it.bytes[it.opcode()..] else { return None };
    let is_of_a_result = before.is(&["add", "sub", "imul", "lea", "shl", "neg"])
        && before.destination() == it.destination();
    let is_low_part = !it.operands.contains("h,");
    (is_of_a_result && is_low_part)
        .then(|| vec![(it.offset + it.opcode(), vec![0x8B, registers, NO_OPERATION])])
}

/// The stack is left alone, as is a sum whose flags are used.
fn dropped_store(code: &[Instruction]) -> Option<Patch> {
    let (it, next) = (&code[0], code.get(1)?);
    let stores =
        it.is(&["mov"]) || (it.is(&["or", "and", "add", "sub"]) && next.condition().is_none());
    let is_to_memory = it.destination().contains('(') && !it.destination().contains("%rsp");
    (stores && is_to_memory).then(|| vec![(it.offset, vec![NO_OPERATION; it.bytes.len()])])
}

/// The first of two draws with no branch between them makes both, and gets the second's byte.
///
/// Its code takes the place of `_start`, which never runs here. The other byte waits in a flag that only the program's exit reads.
fn swapped_draws(code: &[Instruction], listing: &Listing) -> Option<Patch> {
    let draws =
        |it: &&Instruction| it.bytes[0] == CALL && it.operands.ends_with(&format!("<{DRAW}>"));
    let first = code.first().filter(draws)?;
    let mut straight =
        code[1..].iter().take_while(|it| !it.operation.starts_with(['j']) && it.operation != "ret");
    let second = straight.find(draws)?;
    let is_jumped_to = |it: &Instruction| {
        let target = it
            .operands
            .split(' ')
            .next()
            .and_then(hexadecimal)
            .filter(|_| it.operation.starts_with('j'));
        target.is_some_and(|it| it > first.address && it <= second.address)
    };
    let (&(draw, _), &(spare, offset)) =
        (listing.functions.get(DRAW)?, listing.functions.get("_start")?);
    let (_, &kept) = listing
        .variables
        .iter()
        .find(|it| it.0.starts_with("__TMC_END__") || it.0.starts_with("completed."))?;
    // An address is given from the end of its instruction.
    let to = |opcode: &[u8], at: usize, target: usize| {
        [opcode, &(target.wrapping_sub(at + opcode.len() + 4) as u32).to_le_bytes()].concat()
    };
    let (push, pop, store_byte, load_byte, back) =
        (0x51, 0x59, [0x88, 0x05], [0x0F, 0xB6, 0x05], 0xC3);
    let both = [
        vec![push],
        to(&[CALL], spare + 1, draw),
        to(&store_byte, spare + 6, kept),
        vec![pop],
        to(&[JUMP], spare + 13, draw),
    ];
    let recall = [to(&load_byte, spare + 18, kept), vec![back]];
    (!listing.code.iter().any(is_jumped_to)).then(|| {
        vec![
            (offset, [both.concat(), recall.concat()].concat()),
            (first.offset, to(&[CALL], first.address, spare)),
            (second.offset, to(&[CALL], second.address, spare + 18)),
        ]
    })
}

#[test]
fn each_kind_changes_just_its_own_bytes() {
    let text = "\
0000000000002000 <Listed.part.0> (File Offset: 0x1000):
/home/src/unit.c:12 (discriminator 1)
    2000:\t80 b8 00 01 00 00 00 \tcmpb   $0x0,0x100(%rax)
    2007:\t7c 05 \tjl     200e <Listed.part.0+0xe> (File Offset: 0x100e)
    2009:\t83 e0 3f \tand    $0x3f,%eax
    200c:\t01 d0 \tadd    %edx,%eax
    200e:\t0f b7 c0 \tmovzwl %ax,%eax
    2011:\t66 89 04 4b \tmov    %ax,(%rbx,%rcx,2)
    2015:\t89 04 24 \tmov    %eax,(%rsp)
    2018:\t48 83 c4 08 \tadd    $0x8,%rsp
0000000000002115 <Other> (File Offset: 0x1115):
    2115:\t74 05 \tje     211c <Other+0x7> (File Offset: 0x111c)
";
    let listing = Listing::parse(text, &["Listed".to_owned()].into());
    assert_eq!(listing.code[1].source.as_deref(), Some("unit.c:12"));
    let found = super::all_faults(&listing)
        .into_iter()
        .map(|it| (it.kind, it.patch[0].0 - 0x1000, it.patch[0].1.clone()));
    let wanted: [(_, _, &[u8]); 7] = [
        ("boundary", 7, &[0x7E]),
        ("constant", 6, &[1]),
        ("sign", 7, &[0x72]),
        ("mask", 11, &[0xFF]),
        ("mask", 14, &[0x8B, 0xC0, NO_OPERATION]),
        ("store", 17, &[NO_OPERATION; 4]),
        ("reversed", 7, &[0x7D]),
    ];
    assert_eq!(
        Vec::from_iter(found),
        wanted.map(|(kind, place, bytes)| (kind, place, bytes.to_vec()))
    );
}
