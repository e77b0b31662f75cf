//! Writes the game's formats for pictures, fonts and texts, as far as the game reads them.

use crate::support::lettering::dots;

/// Colours by their place in the palette. 0 is clear.
#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<u8>,
}

impl Canvas {
    pub fn new([width, height]: [usize; 2], colour: u8) -> Self {
        Self { width, pixels: vec![colour; width * height] }
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn painted(mut self, colour: u8, is_covered: impl Fn(usize, usize) -> bool) -> Self {
        for (n, pixel) in self.pixels.iter_mut().enumerate() {
            *pixel = if is_covered(n % self.width, n / self.width) { colour } else { *pixel };
        }
        self
    }

    pub fn framed(self, colour: u8) -> Self {
        let last = [self.width - 1, self.height() - 1];
        self.painted(colour, |x, y| x % last[0] == 0 || y % last[1] == 0)
    }

    /// In its middle.
    pub fn labelled(self, colour: u8, text: &str) -> Self {
        let (dots, width) = dots(text);
        let (left, top) =
            ((self.width + 1).saturating_sub(width) / 2, self.height().saturating_sub(5) / 2);
        self.painted(colour, |x, y| dots.contains(&[x.wrapping_sub(left), y.wrapping_sub(top)]))
    }
}

pub fn words(numbers: impl IntoIterator<Item = usize>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u16).to_le_bytes()).collect()
}

fn long_words(numbers: impl IntoIterator<Item = usize>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u32).to_le_bytes()).collect()
}

/// Where each part starts if the first starts here, and where the last ends.
fn offsets(first: usize, parts: &[Vec<u8>]) -> Vec<usize> {
    let ends = parts.iter().scan(first, |end, part| {
        *end += part.len();
        Some(*end)
    });
    [first].into_iter().chain(ends).collect()
}

pub fn texts(texts: impl IntoIterator<Item = String>) -> Vec<u8> {
    let texts = Vec::from_iter(texts.into_iter().map(|text| (text + "\0").into_bytes()));
    [words(offsets(2 * texts.len(), &texts).into_iter().take(texts.len())), texts.concat()].concat()
}

/// With a palette of its own, the game can give a sprite a house's colours.
pub fn sprite(canvas: &Canvas, palette: Option<[u8; 16]>) -> Vec<u8> {
    const UNCOMPRESSED: usize = 2;
    let clear_run = |&pixel: &u8| if pixel == 0 { vec![0, 1] } else { vec![pixel] };
    let pixels = Vec::from_iter(canvas.pixels.iter().flat_map(clear_run));
    let (height, palette) = (vec![canvas.height() as u8], palette.map_or(Vec::new(), Vec::from));
    let flags = words([UNCOMPRESSED + usize::from(!palette.is_empty())]);
    let sizes = words([10 + palette.len() + pixels.len(), pixels.len()]);
    [flags, height.clone(), words([canvas.width]), height, sizes, palette, pixels].concat()
}

pub fn sprites(sprites: &[Vec<u8>]) -> Vec<u8> {
    [words([sprites.len()]), long_words(offsets(4 + 4 * sprites.len(), sprites)), sprites.concat()]
        .concat()
}

/// A whole screen of one colour.
pub fn backdrop(colour: u8) -> Vec<u8> {
    const PACKED: usize = 4;
    let fill = [vec![0xFE], words([64_000]), vec![colour, 0x80]].concat();
    [words([8 + fill.len(), PACKED]), long_words([64_000]), words([0]), fill].concat()
}

/// One in which no picture changes anything.
pub fn animation(frames: usize) -> Vec<u8> {
    const BUFFER_BYTES: usize = 1000;
    let pictures = vec![vec![0x83, 0x80, 0, 0, 0x80]; frames];
    let offsets = offsets(18 + 4 * frames, &pictures).into_iter().chain([0]);
    [words([frames, 8, 8, BUFFER_BYTES, 0]), long_words(offsets), pictures.concat()].concat()
}

/// Two pixels to a byte.
fn nibbles(pixels: &[u8], is_high_first: bool) -> impl Iterator<Item = u8> {
    pixels.chunks(2).map(move |pair| {
        let [first, second] = [pair[0], pair.get(1).copied().unwrap_or(0)];
        if is_high_first { first * 16 + second } else { second * 16 + first }
    })
}

/// The game sets letters closer than their width by so many pixels.
pub fn font(height: usize, overlap: usize) -> Vec<u8> {
    const HEADER_BYTES: usize = 20;
    let letter = |code: u8| {
        let (dots, width) = dots(&char::from(code).to_string());
        Canvas::new([width + overlap, 5], 0).painted(1, |x, y| dots.contains(&[x, y]))
    };
    let letters = Vec::from_iter((0..u8::MAX).map(letter));
    let packed = |it: &Canvas| {
        Vec::from_iter(it.pixels.chunks(it.width).flat_map(|row| nibbles(row, false)))
    };
    let (shapes, count) = (Vec::from_iter(letters.iter().map(packed)), letters.len());
    let [starts_at, widths_at, rows_at, shapes_at] =
        [0, 2, 3, 5].map(|each| HEADER_BYTES + each * count);
    let header =
        words([0, 0x0500, 14, starts_at, widths_at, rows_at, rows_at, 0, 0, height + 256 * 8]);
    let starts = words(offsets(shapes_at, &shapes).into_iter().take(count));
    let widths = Vec::from_iter(letters.iter().map(|it| it.width as u8));
    [header, starts, widths, [(height as u8 - 5) / 2, 5].repeat(count), shapes.concat()].concat()
}

pub fn form(sort: &str, chunks: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let chunk = |name: &str, bytes: &[u8]| {
        [name.as_bytes(), &(bytes.len() as u32).to_be_bytes(), bytes, &[0][..bytes.len() % 2]]
            .concat()
    };
    let body = chunks.iter().flat_map(|(name, bytes)| chunk(name, bytes));
    chunk("FORM", &Vec::from_iter(sort.bytes().chain(body)))
}

/// Tiles of 16 by 16, whose pixels are places in one palette.
pub fn tiles(tiles: &[Canvas], palette: [u8; 16]) -> Vec<u8> {
    let pixels = Vec::from_iter(tiles.iter().flat_map(|it| nibbles(&it.pixels, true)));
    // The game copies a tile quicker if its palette has no clear colour.
    let mut opaque = palette;
    opaque[0] = palette[1];
    let palette_of = |tile: &Canvas| u8::from(!tile.pixels.contains(&0));
    let chunks = [
        ("SINF", vec![2, 2, 3, 4]),
        ("SSET", [words([0]), long_words([pixels.len()]), words([0]), pixels].concat()),
        ("RPAL", [palette, opaque].concat()),
        ("RTBL", tiles.iter().map(palette_of).collect()),
    ];
    form("ICON", &chunks)
}

pub fn archive(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let contents = Vec::from_iter(files.iter().map(|(_, bytes)| bytes.clone()));
    let list_bytes = files.iter().map(|(name, _)| name.len() + 5).sum::<usize>() + 4;
    let entry = |((name, _), start): (&(String, _), _)| {
        [long_words([start]), name.clone().into(), vec![0]].concat()
    };
    let list = Vec::from_iter(files.iter().zip(offsets(list_bytes, &contents)).flat_map(entry));
    [list, long_words([0]), contents.concat()].concat()
}
