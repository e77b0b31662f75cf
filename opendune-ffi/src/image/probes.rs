//! Shows which instructions of the program run. Each gets a breakpoint that removes itself when it is hit.

use std::collections::BTreeSet;
use std::ffi::{c_int, c_void};
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::fault;
use super::system::{handle, swap_code};

const BREAKPOINT: [u8; 1] = [0xCC];

struct Probe {
    address: usize,
    original: [u8; 1],
    is_hit: AtomicBool,
}

/// In the order of their addresses.
static PROBES: OnceLock<Vec<Probe>> = OnceLock::new();

/// # Safety
/// Each address must be in the file's code, and no code of the program may be running.
pub(super) unsafe fn set(base: usize, addresses: &BTreeSet<u64>) -> io::Result<()> {
    if PROBES.get().is_some() {
        return Err(io::Error::other("a process takes one set of probes"));
    }
    let arm = |&offset: &u64| {
        let address = base + offset as usize;
        // SAFETY: passed on to the caller.
        let original = unsafe { swap_code(address, BREAKPOINT) }?;
        Ok(Probe { address, original, is_hit: false.into() })
    };
    let probes = addresses.iter().map(arm).collect::<io::Result<_>>()?;
    PROBES.get_or_init(|| probes);
    // SAFETY: the handler calls only signal-safe functions.
    unsafe { handle(libc::SIGTRAP, on_breakpoint) };
    Ok(())
}

/// The probes that were hit since the last call, which are then set again.
///
/// # Safety
/// No code of the program may be running, and it must be patched as it was for [`set`].
pub(super) unsafe fn take_hits(base: usize) -> io::Result<Vec<u64>> {
    let hit = PROBES.get().into_iter().flatten().filter(|probe| probe.is_hit.swap(false, Relaxed));
    let rearm = |probe: &Probe| {
        // SAFETY: passed on to the caller.
        unsafe { swap_code(probe.address, BREAKPOINT) }?;
        Ok((probe.address - base) as u64)
    };
    hit.map(rearm).collect()
}

extern "C" fn on_breakpoint(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid context. The program waits for this handler, and goes on from the restored byte.
    unsafe {
        let next =
            &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs[libc::REG_RIP as usize];
        let probes = PROBES.get().map_or(&[][..], Vec::as_slice);
        match probes
            .binary_search_by_key(&(*next as usize - 1), |probe| probe.address)
            .map(|n| &probes[n])
        {
            Ok(probe) if swap_code(probe.address, probe.original).is_ok() => {
                probe.is_hit.store(true, Relaxed);
                *next -= 1;
            }
            _ => fault::die(signal, info, context),
        }
    }
}
