//! What lies at an executable's addresses: its named variables, and its constants.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol};

pub struct Executable {
    /// Names and sizes, by address.
    symbols: BTreeMap<u64, (String, u64)>,
    constants_start: u64,
    constants: Vec<u8>,
}

impl Executable {
    pub fn read(path: &Path) -> Result<Self> {
        let unreadable = || format!("{} can't be read", path.display());
        let bytes = fs::read(path).with_context(unreadable)?;
        let file = object::File::parse(&*bytes).with_context(unreadable)?;
        let symbols = file
            .symbols()
            .filter(|it| it.size() > 0)
            .filter_map(|it| Some((it.address(), (it.name().ok()?.to_owned(), it.size()))));
        let constants = file.section_by_name(".rodata").with_context(unreadable)?;
        Ok(Self {
            symbols: symbols.collect(),
            constants_start: constants.address(),
            constants: constants.data().with_context(unreadable)?.to_vec(),
        })
    }

    /// The symbol that an address is in, how far into it, and its size. A loop may point just past a variable.
    pub fn symbol_at(&self, address: u64) -> Option<(&str, u64, u64)> {
        let (start, (name, size)) = self.symbols.range(..=address).next_back()?;
        let offset = address - start;
        (offset < *size || (offset == *size && self.constants(address, 1).is_empty()))
            .then_some((name, offset, *size))
    }

    /// At most `length` bytes, and none if the address is not among the constants.
    pub fn constants(&self, address: u64, length: u64) -> &[u8] {
        let offset = address.checked_sub(self.constants_start);
        let rest = offset.and_then(|at| self.constants.get(at as usize..)).unwrap_or_default();
        &rest[..rest.len().min(length as usize)]
    }
}
