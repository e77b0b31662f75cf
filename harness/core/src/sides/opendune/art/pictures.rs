//! Our palette, tiles and sprites: plain shapes, with a few letters on each unit and structure.

use dune_engine::screen::Art;
use dune_engine::{PictureGroup, Pictures};

use super::formats::{Canvas, sprite};

/// The game gives these places in the palette their meanings.
const BLACK: u8 = 12;
const WHITE: u8 = 15;
pub const PANEL: u8 = 20;
const HOUSE: u8 = 0x92;
const SAND: u8 = 88;
const DUNE: u8 = 92;
const ROCK: u8 = 28;
const MOUNTAIN: u8 = 30;
const SPICE: u8 = 215;
const THICK_SPICE: u8 = 216;
const CONCRETE: u8 = 133;
const FIRE: u8 = 6;
const RED: u8 = 8;

/// The colours of a tile or a unit, which has sixteen.
pub const FEW: [u8; 16] = [
    0,
    BLACK,
    WHITE,
    HOUSE,
    SAND,
    DUNE,
    ROCK,
    MOUNTAIN,
    SPICE,
    THICK_SPICE,
    CONCRETE,
    FIRE,
    RED,
    0,
    0,
    0,
];

fn of_few(canvas: Canvas) -> Canvas {
    let place = |colour: &u8| FEW.iter().position(|it| it == colour).unwrap_or(0) as u8;
    Canvas { pixels: canvas.pixels.iter().map(place).collect(), ..canvas }
}

pub fn palette() -> Vec<u8> {
    const HOUSES: [[u8; 3]; 6] =
        [[52, 8, 8], [10, 18, 56], [8, 42, 12], [34, 26, 20], [44, 12, 48], [50, 42, 8]];
    let colour = |place: u8| match place {
        0 | BLACK => [0; 3],
        WHITE | 231 | 232 | 238 | 239 => [63; 3],
        4 => [10, 54, 10],
        5 | FIRE => [63, 52, 10],
        RED => [60, 10, 6],
        PANEL | 116 => [46, 38, 22],
        29 => [8, 6, 4],
        SAND | 89 => [56, 47, 30],
        DUNE => [50, 40, 24],
        ROCK => [30, 27, 22],
        MOUNTAIN => [17, 14, 11],
        SPICE => [56, 30, 10],
        THICK_SPICE => [44, 18, 6],
        CONCRETE => [40; 3],
        0x90..0xF0 if place % 16 < 7 => HOUSES[usize::from(place / 16 - 9)],
        _ => [22, 22, 26],
    };
    (0..=u8::MAX).flat_map(colour).collect()
}

/// Where groups share a number, the later one is shown.
pub fn tiles(pictures: &Pictures) -> Vec<Canvas> {
    use PictureGroup as G;
    let plain = |colour| Canvas::new([16, 16], colour);
    let spot =
        |colour, reach| plain(0).painted(colour, move |x, y| x.abs_diff(8) + y.abs_diff(8) < reach);
    let mut tiles = vec![of_few(plain(ROCK)); Pictures::COUNT.into()];
    let mut paint = |group, places: std::ops::Range<usize>, tile: Canvas| {
        let tile = of_few(tile);
        pictures.group(group)[places]
            .iter()
            .for_each(|&number| tiles[usize::from(number)] = tile.clone());
    };
    for &group in G::ALL.iter().filter(|&&group| group >= G::Palace) {
        let name = group.name();
        let tile = plain(HOUSE).framed(BLACK).labelled(WHITE, &name[..name.len().min(3)]);
        paint(group, 0..Pictures::GROUP_SIZE, tile);
    }
    paint(G::Turret, 0..2, plain(MOUNTAIN).framed(HOUSE));
    paint(
        G::Walls,
        1..75,
        plain(CONCRETE).painted(BLACK, |x, y| y % 4 == 0 || (x + y / 4 * 4) % 8 == 0),
    );
    paint(G::Walls, 0..1, spot(CONCRETE, 5));
    paint(G::RockCraters, 0..11, spot(MOUNTAIN, 5));
    paint(G::SandCraters, 0..11, spot(DUNE, 6));
    paint(G::Wrecks, 0..5, spot(BLACK, 3));
    paint(G::Tracks, 0..4, spot(DUNE, 2));
    paint(G::Slab, 0..3, plain(CONCRETE).framed(ROCK));
    paint(G::Fog, 0..16, plain(0).painted(BLACK, |x, y| (x + y) % 4 == 0));
    paint(G::Fog, 16..17, plain(BLACK));
    let landscape = [
        (0..1, SAND),
        (1..17, ROCK),
        (17..33, DUNE),
        (33..49, MOUNTAIN),
        (49..65, SPICE),
        (65..81, THICK_SPICE),
    ];
    landscape.into_iter().for_each(|(places, colour)| paint(G::Landscape, places, plain(colour)));
    paint(G::Bloom, 0..2, plain(SAND).labelled(RED, "*"));
    tiles
}

/// What the portraits show, from sprite 65.
const PORTRAITS: &str = "slab palace light heavy hitech ix wor yard wind barrack port refiner repair wall \
    turret rocket silo outpost slabs siege launch quad devast trooper carry tank sonic trike squad fremen . \
    sabot orni deviat raider harvest mcv soldier troops . worm";
/// From sprite 355, each twice.
const BUTTONS: &str = "up down upgrade send build resume + less invoice yes no exit next again . .";
/// The radar's dots, from sprite 31, each in two sizes.
const DOTS: [u8; 14] = [
    HOUSE,
    HOUSE + 16,
    HOUSE + 32,
    SAND,
    ROCK,
    DUNE,
    ROCK,
    MOUNTAIN,
    BLACK,
    SPICE,
    CONCRETE,
    THICK_SPICE,
    WHITE,
    RED,
];

/// One of the game's sprites, by its number.
pub fn numbered_sprite(number: usize) -> Vec<u8> {
    let word = |list: &'static str, place| list.split_whitespace().nth(place).unwrap_or_default();
    let button = |size, text: &str| Canvas::new(size, CONCRETE).framed(BLACK).labelled(BLACK, text);
    let unit = |size, text| {
        sprite(
            &of_few(Canvas::new([size; 2], HOUSE).framed(BLACK).labelled(WHITE, text)),
            Some(FEW),
        )
    };
    let canvas = match number {
        0 => Canvas::new([8, 8], 0).painted(WHITE, |x, y| x + y < 8),
        1..=5 => Canvas::new([16, 16], 0).painted(WHITE, |x, y| x == 8 || y == 8),
        6 => Canvas::new([16, 16], 0).framed(WHITE),
        7..=10 => button(
            Art::OWN_TOP_BUTTON.map(usize::from),
            if number < 9 { "mentat" } else { "options" },
        ),
        11 => Canvas::new([60, 16], 0).labelled(BLACK, "credits"),
        12 => Canvas::new([64, 9], BLACK),
        14..=23 => Canvas::new([8, 7], 0).labelled(WHITE, &(number - 14).to_string()),
        24 => Canvas::new([4, 4], BLACK),
        31..=58 => Canvas::new([2 + (number - 31) % 2; 2], DOTS[(number - 31) / 2]),
        65..=105 => button([32, 24], word(PORTRAITS, number - 65)),
        111..=115 => return unit(14, "T"),
        121..=125 => return unit(15, "TT"),
        131..=135 => return unit(16, "D"),
        141..=145 => return unit(9, "S"),
        146..=150 => return unit(9, "L"),
        160 | 161 => Canvas::new([20, 20], WHITE),
        174 | 175 | 258..=282 => Canvas::new([3, 3], WHITE),
        151..=222 => Canvas::new([12, 12], 0).painted(FIRE, |x, y| x == y || x + y == 11),
        238..=242 => return unit(12, "Q"),
        243..=247 => return unit(10, "Y"),
        248..=252 => return unit(16, "H"),
        253..=257 => return unit(16, "M"),
        283..=288 => return unit(18, "AIR"),
        289..=297 => return unit(12, "O"),
        298..=300 => return unit(24, "F"),
        301..=310 => return unit(7, "X"),
        311..=319 => return unit(7, "I"),
        320..=328 => return unit(7, "V"),
        329..=340 => return unit(11, "II"),
        341..=354 => return unit(13, "VV"),
        355..=386 => {
            let width =
                [48, 48, 88, 120, 120, 120, 40, 40, 88].get((number - 355) / 2).unwrap_or(&64);
            button([*width, 16], word(BUTTONS, (number - 355) / 2))
        }
        _ => Canvas::new([2, 2], 0),
    };
    sprite(&canvas, None)
}
