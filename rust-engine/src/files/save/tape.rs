//! Reads or writes a record by one description of its layout.

use crate::schema::{Decode, Encode};

pub(super) trait Record: Clone + Default {
    const BYTES: usize;

    fn lay_out(&mut self, tape: &mut Tape);
}

pub(super) struct Tape<'a> {
    /// None while writing.
    unread: Option<&'a [u8]>,
    written: Vec<u8>,
    /// The first value that its field can't hold.
    fault: Option<String>,
}

impl<'a> Tape<'a> {
    /// There must be just enough bytes.
    pub fn read<T: Record>(bytes: &'a [u8]) -> Result<T, String> {
        let (mut tape, mut record) =
            (Self { unread: Some(bytes), written: Vec::new(), fault: None }, T::default());
        record.lay_out(&mut tape);
        tape.fault.map_or(Ok(record), Err)
    }

    pub fn write<T: Record>(records: &[T]) -> Vec<u8> {
        let mut tape = Self { unread: None, written: Vec::new(), fault: None };
        records.iter().for_each(|record| record.clone().lay_out(&mut tape));
        debug_assert_eq!(tape.written.len(), records.len() * T::BYTES);
        tape.written
    }

    /// Writes the low bytes of a number, or else gives the one that is read.
    fn number(&mut self, width: usize, written: i32) -> Option<i32> {
        let Some(unread) = &mut self.unread else {
            self.written.extend(&written.to_le_bytes()[..width]);
            return None;
        };
        Some(unread.split_off(..width)?.iter().rfold(0, |high, &byte| high << 8 | i32::from(byte)))
    }

    pub fn require(&mut self, holds: bool, name: &str, number: i32) {
        if !holds {
            self.fault
                .get_or_insert_with(|| format!("{number} as its {name}, which is out of range"));
        }
    }

    fn decoded<T: Decode>(&mut self, width: usize, name: &str, number: i32) -> Option<T> {
        let spare = 32 - 8 * width;
        let value = T::decode(number).or_else(|| T::decode(number << spare >> spare));
        self.require(value.is_some(), name, number);
        value
    }

    pub fn field<T: Encode + Decode>(&mut self, width: usize, name: &str, place: &mut T) {
        if let Some(number) = self.number(width, place.encode()) {
            *place = self.decoded(width, name, number).unwrap_or(*place);
        }
    }

    /// With all of its bits set, it is none.
    pub fn optional<T: Encode + Decode>(
        &mut self,
        width: usize,
        name: &str,
        place: &mut Option<T>,
    ) {
        if let Some(number) = self.number(width, place.map_or(-1, T::encode)) {
            let is_none = number == (1 << (8 * width)) - 1;
            *place = if is_none { None } else { self.decoded(width, name, number) };
        }
    }

    /// Each of these takes its own size, in which any value fits.
    pub fn plain<'b, T: Encode + Decode + 'b>(
        &mut self,
        places: impl IntoIterator<Item = &'b mut T>,
    ) {
        places.into_iter().for_each(|place| self.field(size_of::<T>(), "number", place));
    }

    /// From the lowest bit.
    pub fn flags<const N: usize>(&mut self, width: usize, flags: [&mut bool; N]) {
        let bits = flags.iter().rfold(0, |high, flag| high << 1 | i32::from(**flag));
        if let Some(bits) = self.number(width, bits) {
            flags.into_iter().zip(0..).for_each(|(flag, bit)| *flag = bits >> bit & 1 == 1);
        }
    }

    pub fn unused(&mut self, bytes: usize) {
        (0..bytes).for_each(|_| _ = self.number(1, 0));
    }
}
