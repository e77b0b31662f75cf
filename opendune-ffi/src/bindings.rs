// Generated from adapter/adapter.h by `cargo xtask bindgen`.

#[repr(u32)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub enum dv_code {
    DV_BEGIN = 0,
    DV_SET = 1,
    DV_SET_UNIT = 2,
    DV_SET_UNIT_TARGET = 3,
    DV_SET_TILES = 4,
    DV_LOADING = 5,
    DV_ADD_HOUSE = 6,
    DV_ADD_STRUCTURE = 7,
    DV_ADD_UNIT = 8,
    DV_BOOK = 9,
    DV_COUNT_UP = 10,
    DV_SEED = 11,
    DV_TEXT = 12,
    DV_ADD_TEAM = 13,
    DV_JOIN_TEAM = 14,
    DV_BOARD = 15,
    DV_PROGRAM = 16,
    DV_PICTURES = 17,
    DV_START_MAIN_LOOP = 18,
    DV_START_GAME = 19,
    DV_SHOW_GAME = 20,
    DV_MESSAGE_KEY = 21,
    DV_ACT = 22,
}
#[repr(u32)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub enum dv_target {
    DV_NO_TARGET = 0,
    DV_UNIT = 1,
    DV_STRUCTURE = 2,
    DV_TILE = 3,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_op {
    pub code: dv_code,
    pub args: [i32; 8usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_change {
    pub field: u32,
    pub value: i32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_event {
    pub code: [i32; 6usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_report {
    pub changes: *const dv_change,
    pub change_count: u32,
    pub events: *const dv_event,
    pub event_count: u32,
}
#[repr(u32)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub enum dv_mode {
    DV_RULES = 0,
    DV_LOOP = 1,
    DV_REAL_TIME = 2,
    DV_SCREEN = 3,
    DV_WINDOW = 4,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_intercept {
    pub name: *const ::std::os::raw::c_char,
    pub replacement: ::std::option::Option<unsafe extern "C" fn()>,
    pub optional: i32,
    pub modes: u32,
}
#[repr(u32)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub enum dv_waiting {
    DV_TIME = 0,
    DV_KEY_PRESS = 1,
    DV_MENU = 2,
    DV_MENTAT = 3,
    DV_RETURN = 4,
}
#[repr(u32)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub enum dv_device {
    DV_MOUSE = 0,
    DV_KEY = 1,
    DV_SPEAKING = 2,
    DV_TUNE = 3,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_signal {
    pub sort: dv_device,
    pub values: [i32; 4usize],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_idle {
    pub ticks: u32,
    pub signals: *const dv_signal,
    pub count: u32,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_host {
    pub context: *mut ::std::os::raw::c_void,
    pub idle: ::std::option::Option<
        unsafe extern "C" fn(
            context: *mut ::std::os::raw::c_void,
            waiting: dv_waiting,
            seen: *const dv_signal,
            count: u32,
        ) -> dv_idle,
    >,
    pub swap: ::std::option::Option<
        unsafe extern "C" fn(
            context: *mut ::std::os::raw::c_void,
            replacement: ::std::option::Option<unsafe extern "C" fn()>,
        ),
    >,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_picture {
    pub pixels: *const u8,
    pub palette: *const u8,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dv_landmarks {
    pub tiny_function: *const ::std::os::raw::c_char,
    pub device_prefixes: *const ::std::os::raw::c_char,
}
pub struct Adapter {
    __library: ::libloading::Library,
    pub dv_get_landmarks: unsafe extern "C" fn() -> dv_landmarks,
    pub dv_intercepts: unsafe extern "C" fn() -> *const dv_intercept,
    pub dv_start: unsafe extern "C" fn(frames: *mut u64),
    pub dv_run: unsafe extern "C" fn(
        ops: *const dv_op,
        count: u32,
        reply: *mut i32,
        host: *const dv_host,
    ) -> i32,
    pub dv_reset: unsafe extern "C" fn(mode: dv_mode),
    pub dv_get_picture: unsafe extern "C" fn() -> dv_picture,
    pub dv_observe: unsafe extern "C" fn() -> dv_report,
    pub dv_draw_fingerprint: unsafe extern "C" fn(words: *mut u32),
    pub dv_field_names: unsafe extern "C" fn(part: u32) -> *const ::std::os::raw::c_char,
    pub dv_action_name: unsafe extern "C" fn(number: u32) -> *const ::std::os::raw::c_char,
}
impl Adapter {
    pub unsafe fn new<P>(path: P) -> Result<Self, ::libloading::Error>
    where
        P: AsRef<::std::ffi::OsStr>,
    {
        let library = unsafe { ::libloading::Library::new(path) }?;
        unsafe { Self::from_library(library) }
    }
    pub unsafe fn from_library<L>(library: L) -> Result<Self, ::libloading::Error>
    where
        L: Into<::libloading::Library>,
    {
        let __library = library.into();
        let dv_get_landmarks = unsafe { __library.get(b"dv_get_landmarks\0") }.map(|sym| *sym)?;
        let dv_intercepts = unsafe { __library.get(b"dv_intercepts\0") }.map(|sym| *sym)?;
        let dv_start = unsafe { __library.get(b"dv_start\0") }.map(|sym| *sym)?;
        let dv_run = unsafe { __library.get(b"dv_run\0") }.map(|sym| *sym)?;
        let dv_reset = unsafe { __library.get(b"dv_reset\0") }.map(|sym| *sym)?;
        let dv_get_picture = unsafe { __library.get(b"dv_get_picture\0") }.map(|sym| *sym)?;
        let dv_observe = unsafe { __library.get(b"dv_observe\0") }.map(|sym| *sym)?;
        let dv_draw_fingerprint =
            unsafe { __library.get(b"dv_draw_fingerprint\0") }.map(|sym| *sym)?;
        let dv_field_names = unsafe { __library.get(b"dv_field_names\0") }.map(|sym| *sym)?;
        let dv_action_name = unsafe { __library.get(b"dv_action_name\0") }.map(|sym| *sym)?;
        Ok(Adapter {
            __library,
            dv_get_landmarks,
            dv_intercepts,
            dv_start,
            dv_run,
            dv_reset,
            dv_get_picture,
            dv_observe,
            dv_draw_fingerprint,
            dv_field_names,
            dv_action_name,
        })
    }
    pub unsafe fn dv_get_landmarks(&self) -> dv_landmarks {
        unsafe { (self.dv_get_landmarks)() }
    }
    pub unsafe fn dv_intercepts(&self) -> *const dv_intercept {
        unsafe { (self.dv_intercepts)() }
    }
    pub unsafe fn dv_start(&self, frames: *mut u64) {
        unsafe { (self.dv_start)(frames) }
    }
    pub unsafe fn dv_run(
        &self,
        ops: *const dv_op,
        count: u32,
        reply: *mut i32,
        host: *const dv_host,
    ) -> i32 {
        unsafe { (self.dv_run)(ops, count, reply, host) }
    }
    pub unsafe fn dv_reset(&self, mode: dv_mode) {
        unsafe { (self.dv_reset)(mode) }
    }
    pub unsafe fn dv_get_picture(&self) -> dv_picture {
        unsafe { (self.dv_get_picture)() }
    }
    pub unsafe fn dv_observe(&self) -> dv_report {
        unsafe { (self.dv_observe)() }
    }
    pub unsafe fn dv_draw_fingerprint(&self, words: *mut u32) {
        unsafe { (self.dv_draw_fingerprint)(words) }
    }
    pub unsafe fn dv_field_names(&self, part: u32) -> *const ::std::os::raw::c_char {
        unsafe { (self.dv_field_names)(part) }
    }
    pub unsafe fn dv_action_name(&self, number: u32) -> *const ::std::os::raw::c_char {
        unsafe { (self.dv_action_name)(number) }
    }
}
