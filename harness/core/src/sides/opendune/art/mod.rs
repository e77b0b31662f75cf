//! Files of our own for all that OpenDUNE reads on its way through a mission, but for scripts and the scenario.

mod formats;
mod pictures;

use dune_engine::Pictures;
use dune_engine::screen::Art;

use self::formats::{animation, backdrop, font, form, sprites, texts};
pub use self::formats::{archive, words};

/// With how many sprites each has. The game numbers them in this order.
#[rustfmt::skip]
const SPRITE_FILES: [(&str, usize); 12] = [
    ("MOUSE.SHP", 7), ("BTTN.ENG", 5), ("SHAPES.SHP", 99), ("UNITS2.SHP", 40), ("UNITS1.SHP", 87),
    ("UNITS.SHP", 117), ("CHOAM.ENG", 18), ("MENTAT.ENG", 14), ("MENSHPH.SHP", 15), ("MENSHPA.SHP", 15),
    ("MENSHPO.SHP", 15), ("MENSHPM.SHP", 15),
];
const TEXT_FILES: [(&str, u16); 7] = [
    ("DUNE", 340),
    ("MESSAGE", 28),
    ("INTRO", 37),
    ("TEXTH", 40),
    ("TEXTA", 40),
    ("TEXTO", 40),
    ("PROTECT", 3),
];
/// The logo, and what a build menu shows of each type.
const ANIMATIONS: &str = "WESTWOOD SLAB 4SLAB PALACE LITEFTRY HVYFTRY HITCFTRY IX WOR CONSTRUC WINDTRAP BARRAC \
    STARPORT REFINERY REPAIR WALL TURRET RTURRET STORAGE HEADQRTS CARRYALL ORNI INFANTRY HYINFY SABOTURE RTANK \
    ORDRTANK LTANK HTANK HARKTANK STANK TRIKE OTRIKE QUAD HARVEST MCV GOLD-BB";
const HOUSE_LETTERS: &str = "HAOFSM";

pub fn own_files(tile_numbers: &Pictures) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut add = |names: &str, ending: &str, bytes: Vec<u8>| {
        files.extend(
            names.split_whitespace().map(|name| (format!("{name}{ending}"), bytes.clone())),
        );
    };
    add("IBM WESTWOOD BENE", ".PAL", pictures::palette());
    add("NEW8P INTRO", ".FNT", font(8, 1));
    add("NEW6P", ".FNT", font(6, 2));
    add("TITLE SCREEN CHOAM", ".CPS", backdrop(pictures::PANEL));
    add("ICON", ".ICN", formats::tiles(&pictures::tiles(tile_numbers), pictures::FEW));
    add("GRAYRMAP", ".TBL", (0..=u8::MAX).map(|colour| colour.min(30)).collect());
    add(ANIMATIONS, ".WSA", animation(1));
    add("STATIC", ".WSA", animation(Art::OWN_RADAR_FRAMES.into()));
    for house in HOUSE_LETTERS.chars() {
        add(&format!("MENTAT{house}"), ".CPS", backdrop(pictures::PANEL));
        add(&format!("MENTAT{house}"), ".ENG", mentat_subjects());
    }
    let mut numbers = 0..;
    for (name, count) in SPRITE_FILES {
        add(
            name,
            "",
            sprites(&Vec::from_iter(numbers.by_ref().take(count).map(pictures::numbered_sprite))),
        );
    }
    let mut numbers = 0..;
    for (name, count) in TEXT_FILES {
        add(name, ".ENG", texts(numbers.by_ref().take(count.into()).map(Art::own_text)));
    }
    files
}

/// Headings that lead nowhere, and more than the eleven that the mentat lists.
fn mentat_subjects() -> Vec<u8> {
    // Its length, where its page is, its sort, its title, and the first mission that has it.
    let heading = b"\x0A\0\0\0\0\x30\x30.\0\0";
    form("MENT", &[("NAME", heading.repeat(16))])
}
