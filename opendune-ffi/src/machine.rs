//! What the adapter asks of its caller while a game in real time runs.

use std::ffi::c_void;

use crate::bindings::{dv_host, dv_idle, dv_signal, dv_waiting};
use crate::stand_ins::StandIns;

/// The clock and the devices under a game in real time.
pub trait Machine {
    /// The ticks that pass while the game sleeps, and what the devices then report.
    ///
    /// `seen` is what a real window has reported since the last sleep.
    fn idle(&mut self, waiting: dv_waiting, seen: &[dv_signal]) -> (u32, &[dv_signal]);
}

/// For a world with no real time, which never sleeps.
impl Machine for () {
    fn idle(&mut self, _: dv_waiting, _: &[dv_signal]) -> (u32, &[dv_signal]) {
        (1, &[])
    }
}

pub(crate) struct Host<'a> {
    pub machine: &'a mut dyn Machine,
    pub stand_ins: &'a mut StandIns,
}

impl Host<'_> {
    /// It is valid while this is neither moved nor used.
    pub fn for_adapter(&mut self) -> dv_host {
        dv_host { context: (&raw mut *self).cast(), idle: Some(idle), swap: Some(swap) }
    }
}

unsafe extern "C" fn idle(
    host: *mut c_void,
    waiting: dv_waiting,
    seen: *const dv_signal,
    count: u32,
) -> dv_idle {
    // SAFETY: the adapter passes the context back, and an array of its own.
    let (host, seen) =
        unsafe { (&mut *host.cast::<Host>(), std::slice::from_raw_parts(seen, count as usize)) };
    let (ticks, signals) = host.machine.idle(waiting, seen);
    dv_idle { ticks, signals: signals.as_ptr(), count: signals.len() as u32 }
}

unsafe extern "C" fn swap(host: *mut c_void, replacement: Option<unsafe extern "C" fn()>) {
    // SAFETY: the adapter passes the context back, and asks from outside the function's first bytes.
    let swapped =
        unsafe { (*host.cast::<Host>()).stand_ins.swap(replacement.map_or(0, |it| it as usize)) };
    swapped.expect("the game's code was patched when it was loaded");
}
