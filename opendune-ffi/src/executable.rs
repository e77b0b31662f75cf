//! What the loader needs to know from an executable's file.

use std::mem::offset_of;
use std::ops::Range;

use object::read::elf::ElfFile64;
use object::{
    Architecture, LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, ObjectSymbolTable,
    RelocationTarget, SymbolKind, elf,
};

use crate::Error;

/// The first bytes of two instructions, whose other four give a distance from their end.
const CALL: u8 = 0xE8;
pub(crate) const JUMP: u8 = 0xE9;
pub(crate) const JUMP_SIZE: usize = 5;

/// Whether a function is long enough to hold a jump.
pub(crate) fn can_redirect(function: &Range<u64>) -> bool {
    function.end - function.start >= JUMP_SIZE as u64
}

pub(crate) struct Executable<'a>(ElfFile64<'a, LittleEndian>);

impl<'a> Executable<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let not_elf = |cause| Error::Unloadable(format!("it is no 64-bit ELF file ({cause})"));
        let file = ElfFile64::parse(bytes).map_err(not_elf)?;
        match (file.architecture(), file.kind()) {
            (Architecture::X86_64, ObjectKind::Dynamic) => Ok(Self(file)),
            (Architecture::X86_64, ObjectKind::Executable) => Err(Error::NotPositionIndependent),
            _ => Err(Error::unloadable("it is no program for x86-64")),
        }
    }

    /// A copy that the dynamic loader will accept: it refuses only the mark of being a program.
    pub fn as_library(&self) -> Vec<u8> {
        let mut bytes = self.0.data().to_vec();
        let place = self.0.section_by_name(".dynamic").and_then(|section| section.file_range());
        let entries = place
            .and_then(|(start, size)| bytes.get_mut(start as usize..)?.get_mut(..size as usize));
        for entry in entries.unwrap_or_default().as_chunks_mut::<8>().0.chunks_exact_mut(2) {
            if u64::from_le_bytes(entry[0]) == u64::from(elf::DT_FLAGS_1) {
                entry[1] = (u64::from_le_bytes(entry[1]) & !u64::from(elf::DF_1_PIE)).to_le_bytes();
            }
        }
        bytes
    }

    /// The addresses of a global symbol, before relocation.
    pub fn symbol(&self, name: &str) -> Option<Range<u64>> {
        let mut all = self.0.dynamic_symbols().chain(self.0.symbols());
        all.find(|it| it.is_global() && it.is_definition() && it.name() == Ok(name)).map(span)
    }

    /// The address of a global symbol that only its symbol table has, so that the dynamic loader can't find it.
    fn unexported(&self, name: &str) -> Option<u64> {
        let is_exported = self.0.dynamic_symbols().any(|it| it.name() == Ok(name));
        self.symbol(name).filter(|_| !is_exported).map(|it| it.start)
    }

    pub fn has_symbol_table(&self) -> bool {
        self.0.symbol_table().is_some_and(|it| it.symbols().next().is_some())
    }

    /// A copy of a library that loads though a program does not export what it uses. See [`Self::links_to`].
    pub fn with_weak_links_to(&self, program: &Executable) -> Vec<u8> {
        type Entry = elf::Sym64<LittleEndian>;
        let mut bytes = self.0.data().to_vec();
        let table = self.0.section_by_name(".dynsym").and_then(|section| section.file_range());
        let start = table.unwrap_or_default().0 as usize + offset_of!(Entry, st_info);
        for symbol in self.0.dynamic_symbols().filter(ObjectSymbol::is_undefined) {
            if symbol.name().is_ok_and(|name| program.unexported(name).is_some()) {
                bytes[start + symbol.index().0 * size_of::<Entry>()] = elf::STB_WEAK << 4;
            }
        }
        bytes
    }

    /// What the dynamic loader leaves undone: each slot of a library, with the address in a program that belongs there.
    pub fn links_to(&self, program: &Executable) -> Vec<(u64, u64)> {
        let link = |(slot, name, addend): (u64, &str, i64)| {
            Some((slot, program.unexported(name)?.wrapping_add_signed(addend)))
        };
        self.imports().filter_map(link).collect()
    }

    /// Each slot that is to hold another file's address, with the symbol's name and what is added to it.
    fn imports(&self) -> impl Iterator<Item = (u64, &'a str, i64)> {
        let relocations = self.0.dynamic_relocations().into_iter().flatten();
        relocations.filter_map(|(slot, relocation)| {
            let RelocationTarget::Symbol(index) = relocation.target() else { return None };
            let symbol = self.0.dynamic_symbol_table()?.symbol_by_index(index).ok()?;
            symbol.is_undefined().then_some((slot, symbol.name().ok()?, relocation.addend()))
        })
    }

    /// Where the loader puts the address of a function that it takes from a library.
    pub fn import_slots(&self, name: &str) -> Vec<u64> {
        self.imports().filter(|it| it.1 == name).map(|it| it.0).collect()
    }

    /// Every function that has a symbol. A part that the compiler split off goes by the whole's name.
    pub fn functions(&self) -> impl Iterator<Item = (Range<u64>, &'a str)> {
        let code = self
            .0
            .symbols()
            .chain(self.0.dynamic_symbols())
            .filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.is_definition());
        code.filter_map(|symbol| Some((symbol.name().ok()?.split('.').next()?, symbol)))
            .map(|(name, symbol)| (span(symbol), name))
    }

    /// The addresses of its code.
    pub fn code(&self) -> Range<u64> {
        self.0
            .section_by_name(".text")
            .map_or(0..0, |text| text.address()..text.address() + text.size())
    }

    /// Whether any code calls the function that starts at this address, or jumps to it.
    pub fn calls(&self, function: u64) -> bool {
        let text = self.0.section_by_name(".text").and_then(|text| text.data().ok());
        let ends = self.code().start + JUMP_SIZE as u64..;
        text.unwrap_or_default().windows(JUMP_SIZE).zip(ends).any(|(bytes, end)| {
            matches!(*bytes, [CALL | JUMP, a, b, c, d]
                if end.wrapping_add_signed(i32::from_le_bytes([a, b, c, d]).into()) == function)
        })
    }

    /// The bytes of an exported constant.
    pub fn constant(&self, name: &str) -> Option<&'a [u8]> {
        let Range { start, end } = self.symbol(name)?;
        self.0.sections().find_map(|section| section.data_range(start, end - start).ok()?)
    }

    /// From the start of `.data` to the end of `.bss`.
    pub fn variables(&self) -> Option<Range<u64>> {
        let bss = self.0.section_by_name(".bss")?;
        Some(self.0.section_by_name(".data")?.address()..bss.address() + bss.size())
    }

    /// The names of the global variables that are not constant.
    pub fn variable_names(&self) -> impl Iterator<Item = &'a str> {
        let variables = self.variables().unwrap_or_default();
        let global = self.0.symbols().filter(ObjectSymbol::is_global);
        global.filter(move |it| variables.contains(&it.address())).filter_map(|it| it.name().ok())
    }

    /// The counters of a build instrumented for gcov, which must outlive each reset.
    pub fn coverage_counters(&self) -> Vec<Range<u64>> {
        let counts =
            |name: &str| name.starts_with("__gcov0.") || name.starts_with("__llvm_gcov_ctr");
        self.0.symbols().filter(|symbol| symbol.name().is_ok_and(counts)).map(span).collect()
    }

    /// The names of the C files that it was linked from, without their folders.
    pub fn source_names(&self) -> Vec<&'a str> {
        let files = self.0.symbols().filter(|symbol| symbol.kind() == SymbolKind::File);
        files.filter_map(|symbol| symbol.name().ok()?.rsplit('/').next()).collect()
    }

    /// The compilers that left their names in it.
    pub fn compilers(&self) -> String {
        let comment = self.0.section_by_name(".comment").and_then(|section| section.data().ok());
        let text = String::from_utf8_lossy(comment.unwrap_or_default());
        text.split('\0').filter(|name| !name.is_empty()).collect::<Vec<_>>().join("; ")
    }
}

fn span<'a>(symbol: impl ObjectSymbol<'a>) -> Range<u64> {
    symbol.address()..symbol.address().saturating_add(symbol.size())
}
