//! Lists the numbers and pointers within C variables, from a library's debugging information.

use gimli::{AttributeValue, DebuggingInformationEntry, EndianSlice, LittleEndian, UnitOffset};
use object::{Object, ObjectSection};

type Bytes<'a> = EndianSlice<'a, LittleEndian>;
type Entry<'a> = DebuggingInformationEntry<'a, 'a, Bytes<'a>>;

pub struct Member {
    /// As C would write it.
    pub expression: String,
    pub bits: u64,
}

/// The library is of one C file, whose variable `copy_N` has the type of the Nth expression.
pub fn members(library: &[u8], expressions: &[&str]) -> Vec<Member> {
    let file = object::read::elf::ElfFile64::<object::LittleEndian>::parse(library).unwrap();
    let dwarf = gimli::Dwarf::load(|id| {
        let section = file.section_by_name(id.name());
        section.map_or(Ok(&[][..]), |it| it.data()).map(|bytes| Bytes::new(bytes, LittleEndian))
    });
    let dwarf = dwarf.unwrap();
    let unit = dwarf.unit(dwarf.units().next().unwrap().unwrap()).unwrap();
    let (types, mut found) = (Types(unit.unit_ref(&dwarf)), Vec::new());
    let top = types.children(unit.entries_tree(None).unwrap().root().unwrap().entry());
    for (n, expression) in expressions.iter().enumerate() {
        let copy = top.iter().find(|entry| types.name(entry) == Some(format!("copy_{n}")));
        types.take_apart(copy.unwrap(), (*expression).to_owned(), &mut found);
    }
    found
}

struct Types<'a>(gimli::UnitRef<'a, Bytes<'a>>);

fn number(entry: &Entry, attribute: gimli::DwAt) -> Option<u64> {
    entry.attr_value(attribute).unwrap()?.udata_value()
}

impl<'a> Types<'a> {
    fn entry(&self, offset: UnitOffset) -> Entry<'a> {
        self.0.unit.entry(offset).unwrap()
    }

    fn name(&self, entry: &Entry<'a>) -> Option<String> {
        let name = self.0.attr_string(entry.attr_value(gimli::DW_AT_name).unwrap()?).unwrap();
        Some(name.to_string_lossy().into_owned())
    }

    fn children(&self, entry: &Entry) -> Vec<Entry<'a>> {
        let mut tree = self.0.entries_tree(Some(entry.offset())).unwrap();
        let mut children = tree.root().unwrap().children();
        std::iter::from_fn(|| Some(self.entry(children.next().unwrap()?.entry().offset())))
            .collect()
    }

    /// Goes by the type of a variable, a member, an array's elements or an alias.
    fn take_apart(&self, typed: &Entry, expression: String, found: &mut Vec<Member>) {
        if let Some(bits) = number(typed, gimli::DW_AT_bit_size) {
            return found.push(Member { expression, bits });
        }
        let Ok(Some(AttributeValue::UnitRef(offset))) = typed.attr_value(gimli::DW_AT_type) else {
            panic!("{expression} has no type");
        };
        let its_type = self.entry(offset);
        let children = self.children(&its_type);
        match its_type.tag() {
            gimli::DW_TAG_typedef | gimli::DW_TAG_volatile_type => {
                self.take_apart(&its_type, expression, found)
            }
            tag @ (gimli::DW_TAG_structure_type | gimli::DW_TAG_union_type) => {
                // A union's other members are the same bytes again.
                let count = if tag == gimli::DW_TAG_union_type { 1 } else { usize::MAX };
                for member in
                    children.iter().filter(|it| it.tag() == gimli::DW_TAG_member).take(count)
                {
                    self.take_apart(
                        member,
                        format!("{expression}.{}", self.name(member).unwrap()),
                        found,
                    );
                }
            }
            gimli::DW_TAG_array_type => {
                let mut elements = vec![expression];
                for dimension in &children {
                    let last = number(dimension, gimli::DW_AT_upper_bound);
                    let count = last
                        .map(|last| last + 1)
                        .or(number(dimension, gimli::DW_AT_count))
                        .unwrap();
                    let within = |outer| (0..count).map(move |n| format!("{outer}[{n}]"));
                    elements = elements.into_iter().flat_map(within).collect();
                }
                elements.into_iter().for_each(|element| self.take_apart(&its_type, element, found));
            }
            gimli::DW_TAG_pointer_type => {
                found.push(Member { expression, bits: usize::BITS.into() })
            }
            _ => found.push(Member {
                expression,
                bits: 8 * number(&its_type, gimli::DW_AT_byte_size).unwrap(),
            }),
        }
    }
}
