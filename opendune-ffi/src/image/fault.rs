//! Names the program's function in which the process is about to die.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use super::system::handle;
use crate::death::{HAS_DEVICES, Role};
use crate::watchdog;

/// Asks the game's thread where it is, and stops it there.
const HANG_SIGNAL: c_int = libc::SIGXCPU;
/// The handlers' own, as the game may have used its stack up.
const HANDLER_STACK_BYTES: usize = 1 << 16;

struct Function {
    addresses: Range<usize>,
    role: Role,
    /// Made beforehand, as a handler may not allocate. The second is for a game that has its devices.
    last_words: [String; 2],
}

static FUNCTIONS: OnceLock<Vec<Function>> = OnceLock::new();

/// # Safety
/// It replaces the process's handlers of fatal signals, but for that of `SIGSEGV`, which is to call [`die`].
/// The calling thread must be the one that runs the game, until the process ends.
pub(super) unsafe fn install<'a>(functions: impl Iterator<Item = (Range<usize>, &'a str, Role)>) {
    let describe = |(addresses, name, role): (_, _, Role)| Function {
        addresses,
        role,
        last_words: [role, Role::Rules].map(|role| role.last_words(name)),
    };
    FUNCTIONS.get_or_init(|| functions.map(describe).collect());
    let stack = libc::stack_t {
        ss_sp: vec![0_u8; HANDLER_STACK_BYTES].leak().as_mut_ptr().cast(),
        ss_flags: 0,
        ss_size: HANDLER_STACK_BYTES,
    };
    // SAFETY: the buffers hold what is asked for, and the caller answers for the thread.
    unsafe {
        // The first backtrace loads a library, which a handler must not do.
        libc::backtrace([ptr::null_mut()].as_mut_ptr(), 1);
        libc::sigaltstack(&stack, ptr::null_mut());
        [libc::SIGFPE, libc::SIGILL, libc::SIGBUS, libc::SIGABRT]
            .into_iter()
            .for_each(|signal| handle(signal, die));
        handle(HANG_SIGNAL, stop);
        let game_thread = libc::pthread_self();
        watchdog::on_hang(move || _ = libc::pthread_kill(game_thread, HANG_SIGNAL));
    }
}

pub(super) extern "C" fn die(signal: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid context, and the rest are plain system calls.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        say_where(context);
        libc::raise(signal);
    }
}

extern "C" fn stop(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid context. The watchdog ends the process.
    unsafe {
        say_where(context);
        loop {
            libc::pause();
        }
    }
}

/// Names the innermost function, or else a replaced one that led to it. The last line written counts.
///
/// # Safety
/// The context must be that of a running signal handler.
unsafe fn say_where(context: *mut c_void) {
    let function_at = |address| FUNCTIONS.get()?.iter().find(|it| it.addresses.contains(&address));
    let has_devices = HAS_DEVICES.load(Relaxed);
    let mut returns = [ptr::null_mut(); 48];
    // SAFETY: the caller answers for the context, and the buffers hold what is asked for.
    unsafe {
        let say = |Function { last_words, .. }: &Function| {
            let last_words = &last_words[usize::from(has_devices)];
            libc::write(libc::STDOUT_FILENO, last_words.as_ptr().cast(), last_words.len());
        };
        let next = (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs[libc::REG_RIP as usize];
        // Said at once, as walking a damaged stack can end the process.
        let here = function_at(next as usize).inspect(|function| say(function));
        let count = libc::backtrace(returns.as_mut_ptr(), returns.len() as c_int) as usize;
        // A return address may be just past a function that ends in its call.
        let callers =
            returns[..count].iter().filter_map(|&at| function_at((at as usize).wrapping_sub(1)));
        let mut chain = here.into_iter().chain(callers);
        let innermost = chain.clone().next();
        if let Some(function) =
            chain.find(|it| it.role == Role::Replaced && !has_devices).or(innermost)
        {
            say(function);
        }
    }
}
