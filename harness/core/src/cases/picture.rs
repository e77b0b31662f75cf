//! A picture of the game's screen.

#[derive(Clone, Debug)]
pub struct Picture {
    /// 320 by 200 places in the palette.
    pub pixels: Vec<u8>,
    /// Red, green and blue for each, from 0 to 63.
    pub palette: Vec<u8>,
}

impl Picture {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 320, 200);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(self.palette.iter().map(|level| level % 64 * 4)));
        encoder.write_header()?.write_image_data(&self.pixels)?;
        Ok(file)
    }
}
