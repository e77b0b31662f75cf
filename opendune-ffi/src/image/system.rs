//! The system calls that change this process's memory and signal handlers.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::{io, ptr};

pub(super) const PAGE: usize = 4096;

/// # Safety
/// Nothing may need the access that is taken away from the pages under these addresses.
pub(super) unsafe fn protect(addresses: Range<usize>, access: c_int) -> io::Result<()> {
    let start = addresses.start / PAGE * PAGE;
    // SAFETY: passed on to the caller.
    match unsafe { libc::mprotect(start as *mut c_void, addresses.end - start, access) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Writes bytes over code, and returns those that were there.
///
/// # Safety
/// The addresses must be mapped code of the program, none of which is running.
pub(super) unsafe fn swap_code<const N: usize>(
    address: usize,
    bytes: [u8; N],
) -> io::Result<[u8; N]> {
    // SAFETY: passed on to the caller.
    unsafe {
        protect(address..address + N, libc::PROT_READ | libc::PROT_WRITE)?;
        let before = (address as *mut [u8; N]).replace(bytes);
        protect(address..address + N, libc::PROT_READ | libc::PROT_EXEC).map(|()| before)
    }
}

/// # Safety
/// The handler may call only signal-safe functions.
pub(super) unsafe fn handle(
    signal: c_int,
    handler: extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void),
) {
    // SAFETY: all zeros is a valid action.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}
