//! Hears of each comparison that an instrumented engine makes, and notes how near its two numbers were.

use std::cell::UnsafeCell;

/// Calls are at least five bytes long, so four bytes of code can share a place.
pub const SITES: usize = 1 << 21;
/// How two numbers can stand to each other: see [`relations`].
pub const RELATIONS: usize = 9;

/// What one case did at one comparison.
#[derive(Clone, Copy)]
pub struct Site {
    /// A bit for each relation.
    pub relations: u16,
    /// The least gap with the first number below the second, and above it.
    pub gaps: [u16; 2],
}

const UNSEEN: Site = Site { relations: 0, gaps: [u16::MAX; 2] };

struct Notes {
    is_listening: bool,
    comparisons: u64,
    sites: Vec<Site>,
    touched: Vec<u32>,
}

thread_local! {
    static NOTES: UnsafeCell<Notes> = const {
        UnsafeCell::new(Notes { is_listening: false, comparisons: 0, sites: Vec::new(), touched: Vec::new() })
    };
}

fn with_notes<T>(work: impl FnOnce(&mut Notes) -> T) -> T {
    // SAFETY: no work here runs the engine, so none is ever within another.
    NOTES.with(|notes| work(unsafe { &mut *notes.get() }))
}

/// Gives the sites that some work reached, and how many comparisons it made.
pub fn during<T>(work: impl FnOnce() -> T) -> (T, Vec<(usize, Site)>, u64) {
    with_notes(|notes| {
        notes.sites.resize(SITES, UNSEEN);
        (notes.is_listening, notes.comparisons) = (true, 0);
    });
    let result = work();
    with_notes(|Notes { is_listening, comparisons, sites, touched }| {
        *is_listening = false;
        let take = |n: u32| (n as usize, std::mem::replace(&mut sites[n as usize], UNSEEN));
        (result, touched.drain(..).map(take).collect(), *comparisons)
    })
}

/// A mistake of one shows at the first four, a lost sign at the next, and the ends of a range at the last two.
fn relations(one: u32, other: u32, most: u32) -> u16 {
    let gap = one.wrapping_sub(other) & most;
    let all: [bool; RELATIONS] = [
        gap == 0 && one == 0,
        gap == 0 && one != 0,
        gap == 1,
        gap == most,
        (one > most / 2) != (other > most / 2),
        one < other,
        one > other,
        one == 0,
        one == most,
    ];
    all.iter().rev().fold(0, |bits, &holds| bits << 1 | u16::from(holds))
}

extern "C" fn note<const BYTES: u32, const IS_CONSTANT_FIRST: bool>(
    first: u32,
    second: u32,
    caller: usize,
) {
    with_notes(|notes| {
        if !notes.is_listening {
            return;
        }
        let most = u32::MAX >> (32 - 8 * BYTES);
        let [one, other] =
            if IS_CONSTANT_FIRST { [second, first] } else { [first, second] }.map(|it| it & most);
        let (place, gap) = (caller / 4 % SITES, one.abs_diff(other).min(u16::MAX.into()) as u16);
        let site = &mut notes.sites[place];
        if site.relations == 0 {
            notes.touched.push(place as u32);
        }
        site.relations |= relations(one, other, most);
        site.gaps[usize::from(one > other)] = site.gaps[usize::from(one > other)].min(gap);
        notes.comparisons += 1;
    });
}

/// The functions that LLVM's instrumentation calls. Only assembly can tell where a call came from.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod hooks {
    macro_rules! hooks {
        ($($name:ident => $note:path,)+ [ignoring $($ignored:ident)+]) => {
            $(#[unsafe(naked)]
            #[unsafe(no_mangle)]
            extern "C" fn $name() {
                std::arch::naked_asm!("mov rdx, [rsp]", "jmp {}", sym $note)
            })+
            $(#[unsafe(no_mangle)]
            extern "C" fn $ignored() {})+
        };
    }

    // Numbers of eight bytes are indexes and lengths, and none of the game's.
    hooks! {
        __sanitizer_cov_trace_cmp1 => super::note::<1, false>,
        __sanitizer_cov_trace_cmp2 => super::note::<2, false>,
        __sanitizer_cov_trace_cmp4 => super::note::<4, false>,
        __sanitizer_cov_trace_const_cmp1 => super::note::<1, true>,
        __sanitizer_cov_trace_const_cmp2 => super::note::<2, true>,
        __sanitizer_cov_trace_const_cmp4 => super::note::<4, true>,
        [ignoring __sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp8 __sanitizer_cov_trace_switch
            __sanitizer_cov_trace_pc_guard __sanitizer_cov_trace_pc_guard_init]
    }
}

#[test]
fn a_tie_a_near_miss_and_a_sign_are_told_apart() {
    let ((), sites, count) = during(|| {
        note::<2, false>(7, 7, 40);
        note::<2, true>(300, 290, 80);
        note::<1, false>(0xFF, 0, 120);
    });
    let found = Vec::from_iter(sites.iter().map(|(place, it)| (*place, it.relations, it.gaps[0])));
    assert_eq!(
        (found, count),
        (vec![(10, 0b10, 0), (20, 0b10_0000, 10), (30, 0b1_0101_1000, u16::MAX)], 3)
    );
}
