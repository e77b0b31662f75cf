//! The loaded program's memory: redirecting its functions, and putting its variables back.
//!
//! Its variables start write-protected. The first write to a page faults, and the handler notes the
//! page and lets all further writes through. A reset then copies back the noted pages only, which
//! needs no symbol names and misses nothing.

mod fault;
mod probes;
mod system;

use std::collections::BTreeSet;
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{io, ptr, slice};

use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};

use self::system::{PAGE, handle, protect};
use crate::Error;
use crate::death::Role;
use crate::executable::{Executable, JUMP, JUMP_SIZE, can_redirect};

/// The guarded pages of the process's one image.
struct Guard {
    first_page: usize,
    written: Box<[AtomicBool]>,
    written_count: AtomicUsize,
}

static GUARD: OnceLock<Guard> = OnceLock::new();

pub(crate) struct Image {
    base: usize,
    variables: Range<usize>,
    /// Stretches of the variables that a reset leaves alone, in order.
    kept: Vec<Range<usize>>,
    original: Vec<u8>,
    /// What a reset copies, as of when this many pages had been written.
    to_restore: (usize, Vec<Range<usize>>),
}

/// The other version of a function's first bytes: the jump to a replacement, or its own.
pub(crate) struct Patch {
    entry: usize,
    bytes: [u8; JUMP_SIZE],
}

impl Patch {
    /// Swaps the two versions of each.
    ///
    /// # Safety
    /// No code of the program may be running, or be resumed, within these bytes.
    pub unsafe fn toggle_all(patches: &mut [&mut Self]) -> io::Result<()> {
        let entries = patches.iter().map(|patch| patch.entry);
        let Some((first, last)) = entries.clone().min().zip(entries.max()) else { return Ok(()) };
        // SAFETY: `jump` checked that the bytes lie within a function, and all functions are in one section.
        unsafe {
            protect(first..last + JUMP_SIZE, libc::PROT_READ | libc::PROT_WRITE)?;
            for Self { entry, bytes } in patches {
                *bytes = (*entry as *mut [u8; JUMP_SIZE]).replace(*bytes);
            }
            protect(first..last + JUMP_SIZE, libc::PROT_READ | libc::PROT_EXEC)
        }
    }
}

impl Image {
    /// Loads a program for good, and lets later libraries link to it. Its `main` does not run.
    ///
    /// # Safety
    /// The file's initialisers run, and `file` must be its parsed contents.
    pub unsafe fn load(path: &Path, file: &Executable, refilled: &[&str]) -> Result<Self, Error> {
        let no_core = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: it only reads the limit. A crash is an ordinary result here, and should leave no file.
        unsafe { libc::setrlimit(libc::RLIMIT_CORE, &no_core) };
        // SAFETY: the caller accepts the initialisers.
        let library = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_GLOBAL) };
        let mut link_map: *const usize = ptr::null();
        let handle = library.map_err(Error::unloadable)?.into_raw();
        // SAFETY: the handle is open, and a link map's first member is the load address.
        let base = unsafe {
            if libc::dlinfo(handle, libc::RTLD_DI_LINKMAP, (&raw mut link_map).cast()) != 0 {
                return Err(Error::unloadable("its load address is unknown"));
            }
            *link_map
        };
        let relocate = |span: Range<u64>| base + span.start as usize..base + span.end as usize;
        let variables =
            file.variables().ok_or_else(|| Error::unloadable("it has no .data and .bss"))?;
        let refilled = refilled.iter().filter_map(|name| file.symbol(name));
        let mut kept: Vec<_> =
            file.coverage_counters().into_iter().chain(refilled).map(relocate).collect();
        kept.sort_by_key(|span| span.start);
        Ok(Self {
            base,
            variables: relocate(variables),
            kept,
            original: Vec::new(),
            to_restore: (0, Vec::new()),
        })
    }

    /// Has a crash or hang name the function that it is in, given their addresses in the file.
    ///
    /// # Safety
    /// It takes over the process's fatal signals, and this thread must last as long as the process.
    pub unsafe fn name_faults<'a>(
        &self,
        functions: impl Iterator<Item = (Range<u64>, &'a str, Role)>,
    ) {
        let relocate =
            |span: Range<u64>| self.base + span.start as usize..self.base + span.end as usize;
        // SAFETY: passed on to the caller.
        unsafe { fault::install(functions.map(|(span, name, role)| (relocate(span), name, role))) }
    }

    /// Makes the program call a replacement for one of a library's functions, for good.
    ///
    /// # Safety
    /// The slots must be those that hold that function's address, and the replacement must accept its
    /// calls. No snapshot may have been taken yet.
    pub unsafe fn redirect_imports(&mut self, slots: &[u64], replacement: usize) -> io::Result<()> {
        // SAFETY: passed on to the caller.
        slots
            .iter()
            .try_for_each(|&slot| unsafe { fill_slot(self.base + slot as usize, replacement) })
    }

    /// Gives a library, loaded at `base`, the addresses that the dynamic loader could not.
    ///
    /// # Safety
    /// The links must be that library's to this program, and none of its code may have run.
    pub unsafe fn link(&self, base: usize, links: &[(u64, u64)]) -> io::Result<()> {
        // SAFETY: passed on to the caller.
        links.iter().try_for_each(|&(slot, address)| unsafe {
            fill_slot(base + slot as usize, self.base + address as usize)
        })
    }

    /// The patch that makes a function of the program jump to a replacement.
    ///
    /// # Safety
    /// `function` must be a function's addresses in the file, and the replacement must accept its calls.
    pub unsafe fn jump(&self, function: Range<u64>, replacement: usize) -> io::Result<Patch> {
        let entry = self.base + function.start as usize;
        if !can_redirect(&function) {
            return Err(io::Error::other("it is too short to hold a jump"));
        }
        let distance = i32::try_from(replacement.wrapping_sub(entry + JUMP_SIZE) as isize);
        let [a, b, c, d] = distance.map_err(io::Error::other)?.to_le_bytes();
        Ok(Patch { entry, bytes: [JUMP, a, b, c, d] })
    }

    /// # Safety
    /// As for [`probes::set`].
    pub unsafe fn set_probes(&mut self, addresses: &BTreeSet<u64>) -> io::Result<()> {
        // SAFETY: passed on to the caller.
        unsafe { probes::set(self.base, addresses) }
    }

    /// # Safety
    /// As for [`probes::take_hits`].
    pub unsafe fn take_hits(&mut self) -> io::Result<Vec<u64>> {
        // SAFETY: passed on to the caller.
        unsafe { probes::take_hits(self.base) }
    }

    /// Takes the variables as they are now to be the original ones.
    pub fn snapshot(&mut self) -> io::Result<()> {
        // SAFETY: the variables are mapped, and no code of the program is running.
        self.original = unsafe {
            slice::from_raw_parts(self.variables.start as *const u8, self.variables.len())
        }
        .to_vec();
        let first_page = self.variables.start / PAGE;
        let written = (first_page..self.variables.end.div_ceil(PAGE))
            .map(|_| AtomicBool::new(false))
            .collect();
        let guard = Guard { first_page, written, written_count: AtomicUsize::new(0) };
        GUARD.set(guard).map_err(|_| io::Error::other("a process can hold only one game"))?;
        // SAFETY: the handler is installed before any page can fault, and calls only signal-safe functions.
        unsafe {
            handle(libc::SIGSEGV, on_fault);
            protect(self.variables.clone(), libc::PROT_READ)
        }
    }

    /// The addresses of the bytes that differ from the snapshot.
    pub fn changed_bytes(&mut self) -> Vec<usize> {
        self.plan_restore();
        let addresses = self.to_restore.1.iter().flat_map(Range::clone);
        // SAFETY: each address is that of a mapped variable.
        addresses
            .filter(|&at| unsafe { *(at as *const u8) } != self.original[at - self.variables.start])
            .collect()
    }

    pub fn restore(&mut self) {
        self.plan_restore();
        for span in &self.to_restore.1 {
            let original = &self.original[span.start - self.variables.start..][..span.len()];
            // SAFETY: the span lies in written, and so writable, pages of the variables.
            unsafe {
                ptr::copy_nonoverlapping(original.as_ptr(), span.start as *mut u8, span.len())
            };
        }
    }

    fn plan_restore(&mut self) {
        let Some(guard) =
            GUARD.get().filter(|guard| guard.written_count.load(Relaxed) != self.to_restore.0)
        else {
            return;
        };
        let mut spans: Vec<Range<usize>> = Vec::new();
        let mut add = |span: Range<usize>| match spans.last_mut() {
            _ if span.is_empty() => {}
            Some(last) if last.end == span.start => last.end = span.end,
            _ => spans.push(span),
        };
        for (page, _) in
            (guard.first_page..).zip(&guard.written).filter(|(_, written)| written.load(Relaxed))
        {
            let mut start = self.variables.start.max(page * PAGE);
            let end = self.variables.end.min((page + 1) * PAGE);
            for kept in self.kept.iter().filter(|kept| kept.start < end) {
                add(start..kept.start);
                start = start.max(kept.end);
            }
            add(start..end);
        }
        self.to_restore = (guard.written_count.load(Relaxed), spans);
    }
}

/// # Safety
/// The slot must be one that the dynamic loader has written, and so is aligned.
unsafe fn fill_slot(slot: usize, address: usize) -> io::Result<()> {
    // SAFETY: passed on to the caller.
    unsafe {
        protect(slot..slot + size_of::<usize>(), libc::PROT_READ | libc::PROT_WRITE)?;
        *(slot as *mut usize) = address;
    }
    Ok(())
}

extern "C" fn on_fault(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid record, and `protect` is a plain system call.
    unsafe {
        let address = (*info).si_addr() as usize;
        if let Some(guard) = GUARD.get()
            && let Some(written) =
                guard.written.get((address / PAGE).wrapping_sub(guard.first_page))
            && !written.swap(true, Relaxed)
            && protect(address..address + 1, libc::PROT_READ | libc::PROT_WRITE).is_ok()
        {
            guard.written_count.fetch_add(1, Relaxed);
        } else {
            fault::die(signal, info, context);
        }
    }
}

/// Runs a job in a copy of this process, and says whether it returned true.
///
/// # Safety
/// No other thread may hold a lock that the job needs.
pub(crate) unsafe fn in_fork(job: impl FnOnce() -> bool) -> bool {
    // SAFETY: the caller answers for the locks, and the child leaves without running destructors.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            // A panic must not unwind into the parent's code, which the child has a copy of.
            let succeeded = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
            libc::_exit((!succeeded.unwrap_or(false)).into());
        }
        let mut status = 0;
        child > 0 && libc::waitpid(child, &mut status, 0) == child && status == 0
    }
}
