//! Names the program's function in which the process is about to die.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::sync::OnceLock;

use super::system::handle;
use crate::death::FAULT_MARK;

/// Each function's addresses, and the line that names it. A handler may not allocate.
static LINES: OnceLock<Vec<(Range<usize>, String)>> = OnceLock::new();

/// # Safety
/// It replaces the process's handlers of fatal signals, but for that of `SIGSEGV`, which is to call [`die`].
pub(super) unsafe fn install(functions: impl Iterator<Item = (Range<usize>, String)>) {
    LINES.get_or_init(|| {
        functions.map(|(span, name)| (span, format!("\n{FAULT_MARK}{name}\n"))).collect()
    });
    // SAFETY: the buffer holds what is asked for. The first call loads a library, which a handler must not do.
    unsafe {
        libc::backtrace([std::ptr::null_mut()].as_mut_ptr(), 1);
        [libc::SIGFPE, libc::SIGILL, libc::SIGBUS, libc::SIGABRT]
            .into_iter()
            .for_each(|signal| handle(signal, die));
    }
}

pub(super) extern "C" fn die(signal: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    let line_at = |address: usize| LINES.get()?.iter().find(|(span, _)| span.contains(&address));
    let mut callers = [std::ptr::null_mut(); 24];
    // SAFETY: the kernel passes a valid context, the buffers hold what is asked for, and the rest are plain system calls.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        let here = (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs[libc::REG_RIP as usize];
        let line = line_at(here as usize).or_else(|| {
            let count = libc::backtrace(callers.as_mut_ptr(), callers.len() as c_int);
            // A return address may be just past a function that ends in its call.
            callers[..count as usize]
                .iter()
                .find_map(|&address| line_at((address as usize).wrapping_sub(1)))
        });
        if let Some((_, line)) = line {
            libc::write(libc::STDOUT_FILENO, line.as_ptr().cast(), line.len());
        }
        libc::raise(signal);
    }
}
