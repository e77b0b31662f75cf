//! Which of the game's functions are replaced, which depends on a world's mode.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char};
use std::io;
use std::ops::Range;

use crate::Error;
use crate::bindings::{Adapter, dv_mode};
use crate::executable::{Executable, JUMP_SIZE, can_redirect};
use crate::image::{Image, Patch};

struct StandIn {
    patch: Patch,
    replacement: usize,
    /// A bit for each mode in which it runs.
    modes: u32,
    is_in_place: bool,
}

#[derive(Default)]
pub(crate) struct StandIns {
    all: Vec<StandIn>,
    /// The bit of the mode whose stand-ins are in place, or 0.
    mode: u32,
    /// Where the jumps go, and the functions that are replaced wherever there is no real time.
    pub jumps: Vec<Range<u64>>,
    pub replaced: BTreeSet<String>,
}

impl StandIns {
    /// Redirects what the game takes from the C library. None of its own functions is replaced yet.
    ///
    /// # Safety
    /// The adapter must have been compiled for this file, of which the image is loaded and not running.
    pub unsafe fn prepare(
        adapter: &Adapter,
        file: &Executable,
        image: &mut Image,
    ) -> Result<Self, Error> {
        let mut stand_ins = Self::default();
        // SAFETY: the list ends with an empty entry, and its replacements accept the calls of the functions named.
        unsafe {
            let entries = (0..).map(|n| *adapter.dv_intercepts().add(n));
            for (entry, replacement) in entries.map_while(|it| Some((it, it.replacement? as usize)))
            {
                let name = text_at(entry.name);
                let failure =
                    |cause| Error::Unloadable(format!("{name} can't be intercepted: {cause}"));
                if entry.modes == 0 {
                    image
                        .redirect_imports(&file.import_slots(&name), replacement)
                        .map_err(failure)?;
                    continue;
                }
                let function = file.symbol(&name);
                if entry.optional != 0 && !function.as_ref().is_some_and(can_redirect) {
                    continue;
                }
                let function = function.ok_or_else(|| {
                    Error::Unloadable(format!(
                        "it has no {name}. If that has another name now, give --renamed {name}=NEW"
                    ))
                })?;
                stand_ins.jumps.push(function.start..function.start + JUMP_SIZE as u64);
                let patch = image.jump(function, replacement).map_err(failure)?;
                stand_ins.all.push(StandIn {
                    patch,
                    replacement,
                    modes: entry.modes,
                    is_in_place: false,
                });
                if entry.modes >> dv_mode::DV_LOOP as u32 & 1 == 1 {
                    stand_ins.replaced.insert(name);
                }
            }
        }
        Ok(stand_ins)
    }

    /// With no mode, all of the game is its own.
    ///
    /// # Safety
    /// No code of the game may be running, or be resumed within the first bytes of a function.
    pub unsafe fn choose(&mut self, mode: Option<dv_mode>) -> io::Result<()> {
        let bit = mode.map_or(0, |mode| 1 << mode as u32);
        if std::mem::replace(&mut self.mode, bit) == bit {
            return Ok(());
        }
        // A function may have two stand-ins, so the old ones go before the new ones come.
        for is_wanted in [false, true] {
            let changing = self.all.iter_mut().filter(|it| (it.modes & bit != 0) == is_wanted);
            let patches = changing.filter_map(|it| {
                (std::mem::replace(&mut it.is_in_place, is_wanted) != is_wanted)
                    .then_some(&mut it.patch)
            });
            // SAFETY: passed on to the caller.
            unsafe { Patch::toggle_all(&mut Vec::from_iter(patches)) }?;
        }
        Ok(())
    }

    /// Takes a replacement out, if this mode has it, or puts it back.
    ///
    /// # Safety
    /// As for [`Self::choose`], but the game may be running further into a function.
    pub unsafe fn swap(&mut self, replacement: usize) -> io::Result<()> {
        let is_meant =
            |it: &&mut StandIn| it.replacement == replacement && it.modes & self.mode != 0;
        let Some(stand_in) = self.all.iter_mut().find(is_meant) else { return Ok(()) };
        stand_in.is_in_place = !stand_in.is_in_place;
        // SAFETY: passed on to the caller.
        unsafe { Patch::toggle_all(&mut [&mut stand_in.patch]) }
    }
}

/// # Safety
/// It must point to a C string.
pub(crate) unsafe fn text_at(start: *const c_char) -> String {
    // SAFETY: passed on to the caller.
    unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned()
}
