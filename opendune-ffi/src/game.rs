//! A build loaded into this process.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char};
use std::ops::Range;
use std::{fs, slice};

use crate::bindings::{Adapter, dv_change, dv_code, dv_op};
use crate::executable::{Executable, JUMP_SIZE, can_redirect};
use crate::image::{self, Image, Patch};
use crate::suitability::{Landmarks, explain_link_failure};
use crate::watchdog::{FRAMES, Watched};
use crate::{Build, Error};

/// OpenDUNE and its adapter, in this process. A process can load only one, and only once.
pub struct Game {
    image: Image,
    adapter: Adapter,
    /// The bytes that hold the random generators' state, wherever the compiler put them.
    random_state: Vec<(usize, u8)>,
    /// The stand-ins for the interface, and whether they have been taken out.
    interface: Vec<Patch>,
    has_own_interface: bool,
    /// The addresses of its code, and of the jumps to the stand-ins that always run.
    code: Range<u64>,
    jumps: Vec<Range<u64>>,
}

impl Game {
    /// Loads a build, intercepts its interface, and takes the state that [`reset`](Self::reset) restores.
    ///
    /// # Safety
    /// This and every method run the build's C, which may do anything to the process when it is given
    /// ops that it leaves undefined. [`worker::serve`](crate::worker::serve) contains that.
    pub(crate) unsafe fn load(build: &Build) -> Result<Self, Error> {
        let bytes = fs::read(build.program()).map_err(Error::io(build.program()))?;
        let file = Executable::parse(&bytes)?;
        let _watched = Watched::begin();
        // SAFETY: the caller accepts the build's code, and gives this thread over to it. The adapter was
        // compiled from the header that the bindings come from, and its texts are string constants.
        let mut game = unsafe {
            let mut image = Image::load(&build.program(), &file)?;
            let adapter = Adapter::new(build.adapter())
                .map_err(|cause| explain_link_failure(&cause.to_string(), &file))?;
            let landmarks = adapter.dv_get_landmarks();
            let landmarks = Landmarks {
                tiny_function: text_at(landmarks.tiny_function),
                device_prefixes: text_at(landmarks.device_prefixes),
            };
            landmarks.check_calls_between_files(&file)?;
            let StandIns { interface, jumps, replaced } = intercept(&adapter, &file, &mut image)?;
            image.name_faults(file.functions().map(|(mut span, name)| {
                // The jump to a stand-in is on its caller's behalf.
                span.start = jumps
                    .iter()
                    .find(|jump| jump.start == span.start)
                    .map_or(span.start, |jump| jump.end);
                (span, name, landmarks.role_of(name, &replaced))
            }));
            adapter.dv_start(FRAMES.as_ptr());
            image.snapshot().map_err(Error::unloadable)?;
            Self {
                image,
                adapter,
                random_state: Vec::new(),
                interface,
                has_own_interface: false,
                code: file.code(),
                jumps,
            }
        };
        game.find_random_state();
        Ok(game)
    }

    /// The generators' symbols can't be relied on, so they are found by what seeding and drawing change.
    fn find_random_state(&mut self) {
        self.run(&[dv_op { code: dv_code::DV_SEED, args: [-1; 8] }]);
        let mut addresses = BTreeSet::new();
        for _ in 0..8 {
            addresses.extend(self.image.changed_bytes());
            self.random_fingerprint();
        }
        self.random_state = addresses.into_iter().map(|address| (address, 0)).collect();
        self.reset();
    }

    /// Puts the game's variables back as they were after loading, but for the map, which `DV_BEGIN` fills.
    pub fn reset(&mut self) {
        self.image.restore();
    }

    /// Chooses between the game's own selection, panel and menus, which its main loop needs, and their stand-ins.
    pub fn use_own_interface(&mut self, wanted: bool) -> std::io::Result<()> {
        if std::mem::replace(&mut self.has_own_interface, wanted) == wanted {
            return Ok(());
        }
        // SAFETY: the game runs only within this type's methods, and its main loop waits inside a call to the adapter.
        self.interface.iter_mut().try_for_each(|patch| unsafe { patch.toggle() })
    }

    /// Watches instructions, given by their addresses in the file. One in the middle of an instruction makes the game crash.
    #[doc(hidden)]
    pub fn set_probes(&mut self, mut addresses: BTreeSet<u64>) -> std::io::Result<()> {
        addresses.retain(|at| {
            self.code.contains(at) && !self.jumps.iter().any(|jump| jump.contains(at))
        });
        self.use_own_interface(true)?;
        // SAFETY: the addresses are in the code, which runs only within this type's methods.
        unsafe { self.image.set_probes(&addresses) }
    }

    /// The watched instructions that ran since the last call. It ends the case under way.
    #[doc(hidden)]
    pub fn take_hits(&mut self) -> std::io::Result<Vec<u64>> {
        self.use_own_interface(true)?;
        // SAFETY: the code is patched as in `set_probes`, and runs only within this type's methods.
        unsafe { self.image.take_hits() }
    }

    /// Runs ops, and returns the last one's reply unless it was skipped.
    ///
    /// The adapter checks every index in an op, and aborts the process on one that is out of range.
    /// What the game's own code then does with a world is for [`serve`](crate::worker::serve) to contain.
    pub fn run(&mut self, ops: &[dv_op]) -> Option<i32> {
        let (_watched, mut reply) = (Watched::begin(), 0);
        // SAFETY: the pointers are valid for the call, and the adapter checks the ops' arguments. The
        // game's own code was accepted by the caller of `load`.
        (unsafe { self.adapter.dv_run(ops.as_ptr(), ops.len() as u32, &mut reply) } != 0)
            .then_some(reply)
    }

    /// What has changed, and the events, since the last observation.
    pub fn observe(&mut self) -> (&[dv_change], impl Iterator<Item = [i32; 6]>) {
        /// # Safety
        /// Unless it is 0, `count` items must stay valid at `items` for `'a`.
        unsafe fn list<'a, T>(items: *const T, count: u32) -> &'a [T] {
            // SAFETY: passed on to the caller.
            if count == 0 { &[] } else { unsafe { slice::from_raw_parts(items, count as usize) } }
        }
        let _watched = Watched::begin();
        // SAFETY: a report is valid until the next call into the adapter, which the borrow prevents.
        unsafe {
            let report = self.adapter.dv_observe();
            let events = list(report.events, report.event_count).iter().map(|event| event.code);
            (list(report.changes, report.change_count), events)
        }
    }

    /// What both generators would give next. It leaves them as they were.
    pub fn random_fingerprint(&mut self) -> [u32; 2] {
        let (_watched, mut words) = (Watched::begin(), [0; 2]);
        // SAFETY: the addresses are of variables that the game has written, and there are two words.
        unsafe {
            self.random_state.iter_mut().for_each(|(at, saved)| *saved = *(*at as *const u8));
            self.adapter.dv_draw_fingerprint(words.as_mut_ptr());
            self.random_state.iter().for_each(|&(at, saved)| *(at as *mut u8) = saved);
        }
        words
    }

    /// The names that the adapter gives to a part's fields.
    pub fn field_names(&self, part: u32) -> Vec<String> {
        // SAFETY: the adapter returns null or a string constant.
        let names = unsafe {
            self.adapter.dv_field_names(part).as_ref().map(|names| CStr::from_ptr(names))
        };
        names.unwrap_or_default().to_string_lossy().split_whitespace().map(str::to_owned).collect()
    }

    /// The names of the adapter's actions, in the order of their numbers.
    #[doc(hidden)]
    pub fn action_names(&self) -> Vec<String> {
        // SAFETY: the adapter returns null or a string constant.
        let name = |number| unsafe {
            self.adapter.dv_action_name(number).as_ref().map(|name| CStr::from_ptr(name))
        };
        (0..).map_while(name).map(|name| name.to_string_lossy().into_owned()).collect()
    }

    /// Runs a job in a fork, for benchmarks to compare with a reset. Says whether it returned true.
    ///
    /// A fork copies one thread, and any lock that another holds stays held. So this forks only if
    /// the process has no thread but the caller and the watchdog, and otherwise returns false.
    pub fn in_fork(&mut self, job: impl FnOnce(&mut Self) -> bool) -> bool {
        let is_alone = fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 2);
        // SAFETY: only `serve` makes a game, and its watchdog, the one other thread, takes no lock.
        is_alone && unsafe { image::in_fork(|| job(self)) }
    }
}

/// The stand-ins that are in place.
#[derive(Default)]
struct StandIns {
    /// Those for the interface, which can be taken out.
    interface: Vec<Patch>,
    /// Where the jumps to the others are, and the functions that those replace.
    jumps: Vec<Range<u64>>,
    replaced: BTreeSet<String>,
}

/// # Safety
/// The adapter must have been compiled for this file, of which the image is loaded and not running.
unsafe fn intercept(
    adapter: &Adapter,
    file: &Executable,
    image: &mut Image,
) -> Result<StandIns, Error> {
    let mut stand_ins = StandIns::default();
    // SAFETY: the list ends with an empty entry, and its replacements accept the calls of the functions named.
    unsafe {
        let entries = (0..).map(|n| *adapter.dv_intercepts().add(n));
        for (entry, replacement) in entries.map_while(|entry| Some((entry, entry.replacement?))) {
            let name = text_at(entry.name);
            let function = file.symbol(&name);
            if entry.optional != 0 && !function.as_ref().is_some_and(can_redirect) {
                continue;
            }
            let function = function.ok_or_else(|| {
                Error::Unloadable(format!(
                    "it does not export {name}. If that has another name now, give --renamed {name}=NEW"
                ))
            })?;
            let jump = function.start..function.start + JUMP_SIZE as u64;
            let patch = image.redirect(function, replacement as usize).map_err(|cause| {
                Error::Unloadable(format!("{name} can't be intercepted: {cause}"))
            })?;
            if entry.is_interface != 0 {
                stand_ins.interface.push(patch);
            } else {
                stand_ins.jumps.push(jump);
                stand_ins.replaced.insert(name);
            }
        }
    }
    Ok(stand_ins)
}

/// # Safety
/// It must point to a C string.
unsafe fn text_at(start: *const c_char) -> String {
    // SAFETY: passed on to the caller.
    unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned()
}
