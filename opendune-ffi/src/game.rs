//! A build loaded into this process.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::Relaxed;
use std::{fs, io, slice};

use crate::bindings::{Adapter, dv_change, dv_code, dv_mode, dv_op, dv_picture};
use crate::death::HAS_DEVICES;
use crate::executable::Executable;
use crate::image::{self, Image};
use crate::machine::{Host, Machine};
use crate::stand_ins::{StandIns, text_at};
use crate::suitability::{Landmarks, explain_link_failure};
use crate::watchdog::{FRAMES, Watched};
use crate::{Build, Error};

/// A game and its adapter, in this process. A process can load only one, and only once.
pub struct Game {
    image: Image,
    /// It is never unloaded, as the game's imports lead into it even while the process exits.
    adapter: ManuallyDrop<Adapter>,
    /// The bytes that hold the random generators' state, wherever the compiler put them.
    random_state: Vec<(usize, u8)>,
    stand_ins: StandIns,
    /// The watched instructions that ran in the start-up, on which every case builds.
    start_up_hits: Vec<u64>,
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
        let library = fs::read(build.adapter()).map_err(Error::io(build.adapter()))?;
        let library = Executable::parse(&library)?;
        let start = library.symbol("dv_start").unwrap_or_default().start as usize;
        let _watched = Watched::begin();
        // SAFETY: the caller accepts the build's code, and gives this thread over to it. The adapter was
        // compiled from the header that the bindings come from, and its texts are string constants.
        let mut game = unsafe {
            let mut image = Image::load(&build.program(), &file, build.identity().family.refilled)?;
            let adapter = Adapter::new(build.adapter())
                .map(ManuallyDrop::new)
                .map_err(|cause| explain_link_failure(&cause.to_string(), &file))?;
            let base = adapter.dv_start as usize - start;
            image.link(base, &library.links_to(&file)).map_err(Error::unloadable)?;
            let landmarks = adapter.dv_get_landmarks();
            let landmarks = Landmarks {
                tiny_function: text_at(landmarks.tiny_function),
                device_prefixes: text_at(landmarks.device_prefixes),
            };
            landmarks.check_calls_between_files(&file)?;
            let mut stand_ins = StandIns::prepare(&adapter, &file, &mut image)?;
            let (jumps, replaced) = (&stand_ins.jumps, &stand_ins.replaced);
            image.name_faults(file.functions().map(|(mut span, name)| {
                // The jump to a stand-in is on its caller's behalf.
                span.start = jumps
                    .iter()
                    .find(|jump| jump.start == span.start)
                    .map_or(span.start, |jump| jump.end);
                (span, name, landmarks.role_of(name, replaced))
            }));
            let probes = build.probes.range(file.code()).copied().collect();
            image.set_probes(&probes).map_err(Error::unloadable)?;
            stand_ins.choose(Some(dv_mode::DV_RULES)).map_err(Error::unloadable)?;
            adapter.dv_start(FRAMES.as_ptr());
            image.snapshot().map_err(Error::unloadable)?;
            Self { image, adapter, random_state: Vec::new(), stand_ins, start_up_hits: Vec::new() }
        };
        game.start_up_hits = game.take_hits().map_err(Error::unloadable)?;
        game.find_random_state();
        game.take_hits().and_then(|_| game.reset(dv_mode::DV_RULES)).map_err(Error::unloadable)?;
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
    }

    /// Puts the game's variables back as they were after loading, but for the map, which `DV_BEGIN` fills.
    ///
    /// It frees all that the game has opened, and puts the stand-ins of a mode in place.
    pub fn reset(&mut self, mode: dv_mode) -> io::Result<()> {
        self.image.restore();
        HAS_DEVICES.store(mode as u32 >= dv_mode::DV_REAL_TIME as u32, Relaxed);
        // SAFETY: the game runs only within this type's methods, and is never resumed after a reset.
        unsafe {
            self.adapter.dv_reset(mode);
            self.stand_ins.choose(Some(mode))
        }
    }

    /// The watched instructions that ran since the last call, or in the start-up. It ends the case under way.
    #[doc(hidden)]
    pub fn take_hits(&mut self) -> io::Result<Vec<u64>> {
        // SAFETY: the code is as it was when the probes were set, and runs only within this type's methods.
        let hits = unsafe { self.stand_ins.choose(None).and_then(|()| self.image.take_hits()) };
        Ok([hits?, self.start_up_hits.clone()].concat())
    }

    /// Runs ops, and returns the last one's reply unless it was skipped.
    ///
    /// The adapter checks every index in an op, and aborts the process on one that is out of range.
    /// What the game's own code then does with a world is for [`serve`](crate::worker::serve) to contain.
    pub fn run(&mut self, ops: &[dv_op]) -> Option<i32> {
        self.run_on(&mut (), ops)
    }

    /// Likewise for a game in real time.
    pub fn run_on(&mut self, machine: &mut dyn Machine, ops: &[dv_op]) -> Option<i32> {
        let (_watched, mut reply) = (Watched::begin(), 0);
        let mut host = Host { machine, stand_ins: &mut self.stand_ins };
        let host = host.for_adapter();
        // SAFETY: the pointers are valid for the call, and the adapter checks the ops' arguments. The
        // game's own code was accepted by the caller of `load`.
        (unsafe { self.adapter.dv_run(ops.as_ptr(), ops.len() as u32, &mut reply, &host) } != 0)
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

    /// What a game with a screen shows: 320 by 200 colours, and red, green and blue for each from 0 to 63.
    pub fn picture(&mut self) -> (&[u8], &[u8]) {
        // SAFETY: the adapter gives arrays of these sizes, which change only while the game runs.
        unsafe {
            let dv_picture { pixels, palette } = self.adapter.dv_get_picture();
            (slice::from_raw_parts(pixels, 320 * 200), slice::from_raw_parts(palette, 3 * 256))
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
