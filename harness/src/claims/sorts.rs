//! What a value read from the game stands for. A value carries its sort as Rhai's tag, so that a
//! comparison can take a field's name or its number, and refuse a name that it can never have.

use std::collections::HashSet;
use std::sync::LazyLock;

use dune_core::history::What;
use dune_engine::internal::{Description, Type};
use dune_engine::observe::Part;
use dune_engine::{Item, Message, Mode, StructureKind, Terrain};
use rhai::Dynamic;
use strum::VariantNames;

/// Claims of every format read these as numbers, whatever their type, and may do sums with them.
const READ_AS_NUMBERS: [&str; 21] = [
    "speed",
    "map_size",
    "lenient",
    "battle_music",
    "team_alerted",
    "script_player",
    "product",
    "link",
    "starport_link",
    "seen_by",
    "flicker",
    "big",
    "wobbling",
    "highlighted",
    "redraw",
    "script_loaded",
    "shown",
    "movement",
    "animated",
    "dies_silently",
    "bursts_on_sand",
];

/// The sort of a name from a claim's own data, which may mix sorts, as a list of all that can be built does.
pub const ANY: &str = "any";

pub struct Sort {
    /// What a claim calls the value.
    pub name: &'static str,
    /// Every name that it can have, or hold if it is a list.
    pub names: Vec<&'static str>,
    /// The field, unless the value is worked out from several.
    pub field: Option<Description>,
}

/// A sort's tag is its place here, from 1.
static SORTS: LazyLock<Vec<Sort>> = LazyLock::new(|| {
    let items = Vec::from_iter(Item::all().map(Item::name));
    let derived = [
        (ANY, &[][..]),
        ("mode", Mode::NAMES),
        ("terrain", Terrain::NAMES),
        ("structure", StructureKind::NAMES),
        ("lost", StructureKind::NAMES),
        ("messages", Message::NAMES),
        ("offers", &items),
        ("pick", &items),
        ("what", What::VARIANTS),
    ];
    let derived = derived.map(|(name, names)| Sort { name, names: names.to_vec(), field: None });
    let fields = Part::ALL.iter().flat_map(|part| part.descriptions());
    let builders = [StructureKind::Yard, StructureKind::HeavyFactory];
    let fields = fields.flat_map(|field| builders.map(|kind| field.for_structure(kind)));
    let mut sorts = Vec::from(derived);
    for field in fields.filter(|field| field.kind != Type::Number || field.none.is_some()) {
        if !sorts.iter().any(|sort| sort.is_of(&field)) {
            let names = field.names().chain(field.members(-1)).collect();
            sorts.push(Sort { name: field.name, names, field: Some(field) });
        }
    }
    sorts
});

impl Sort {
    pub fn of(value: &Dynamic) -> Option<&'static Self> {
        SORTS.get(usize::try_from(value.tag()).ok()?.checked_sub(1)?)
    }

    /// Every name that any value can have.
    pub fn all_names() -> impl Iterator<Item = &'static str> {
        SORTS.iter().flat_map(|sort| sort.names.iter().copied())
    }

    /// Whether one field could have each of these names.
    pub fn has_all(names: &[&str]) -> bool {
        let mut fields = SORTS.iter().filter(|sort| sort.field.is_some() || sort.name == "terrain");
        fields.any(|sort| names.iter().all(|name| sort.names.contains(name)))
    }

    fn is_of(&self, field: &Description) -> bool {
        let key = |it: &Description| (it.name, it.kind, it.none);
        self.field.is_some_and(|own| key(&own) == key(field))
    }
}

fn tagged(mut value: Dynamic, wanted: impl Fn(&Sort) -> bool) -> Dynamic {
    let tag = SORTS.iter().position(wanted).map_or(0, |place| place + 1) as _;
    if let Ok(mut items) = value.as_array_mut() {
        items.iter_mut().for_each(|item| _ = item.set_tag(tag));
    }
    value.set_tag(tag);
    value
}

/// A name, or a list of names, that is no field's.
pub fn derived(sort: &str, value: impl Into<Dynamic>) -> Dynamic {
    tagged(value.into(), |known| known.name == sort)
}

/// A name from a claim's own data. One that nothing in the game has gets no sort, and may be a slip.
pub fn from_data(name: &str) -> Dynamic {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| Sort::all_names().collect());
    if KNOWN.contains(name) { derived(ANY, name) } else { name.into() }
}

pub fn list(names: impl Iterator<Item = &'static str>) -> Dynamic {
    Dynamic::from_array(names.map(Dynamic::from).collect())
}

/// A field's value, as expressions have it.
pub fn field_value(field: &Description, number: i32) -> Dynamic {
    let value = match field.kind {
        Type::Number if field.none.is_none() => return i64::from(number).into(),
        _ if READ_AS_NUMBERS.contains(&field.name) && field.since == 1 => {
            field.quantity(number).into()
        }
        Type::Flag => (number != 0).into(),
        Type::Set(_) => list(field.members(number)),
        Type::Target => field.show(number).into(),
        Type::Name(..) | Type::Product => {
            field.name_of(number).map_or(i64::from(number).into(), Dynamic::from)
        }
        Type::Number | Type::Signed16 | Type::Unsigned32 => field.quantity(number).into(),
    };
    tagged(value, |sort| sort.is_of(field))
}

/// What a number stands for, if it is a field's: a name, a truth or a list of names.
pub fn meaning(value: &Dynamic) -> Option<Dynamic> {
    let (field, number) = (Sort::of(value)?.field?, value.as_int().ok()? as i32);
    let mut meant = match field.kind {
        Type::Flag => (number != 0).into(),
        Type::Set(_) => tagged(list(field.members(number)), |sort| sort.is_of(&field)),
        _ => field.name_of(number)?.into(),
    };
    meant.set_tag(value.tag());
    Some(meant)
}
