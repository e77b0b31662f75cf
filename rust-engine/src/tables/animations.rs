//! The animations of tiles: what structures, tracks, bodies and wrecks show, one step a frame.

use AnimationStep::{Back, Ground, Leave, Overlay, Restart, Sound, Wait};

/// An animation that runs out of steps clears its tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AnimationStep {
    /// Ends, and leaves its last picture.
    Leave,
    /// Shows this picture of its group over the ground.
    Overlay(u8),
    /// For this many ticks of the second clock, and up to 3 more.
    Wait(u16),
    Restart,
    Sound(i16),
    /// Shows this frame of its group on all of its tiles.
    Ground(u8),
    /// Goes back this many steps.
    Back(u8),
}

pub(crate) type Steps = &'static [AnimationStep];

/// Every animation, in the order of the table that is compared.
pub(crate) fn all() -> impl Iterator<Item = Steps> {
    [&TRACKS[..], &BODIES, &WRECKS, &STRUCTURES].into_iter().flatten().copied()
}

/// For each direction of travel.
#[rustfmt::skip]
pub(crate) const TRACKS: [Steps; 8] = [
    &[Overlay(0), Wait(600), Overlay(4), Wait(600)],
    &[Overlay(1), Wait(600), Overlay(5), Wait(600)],
    &[Overlay(2), Wait(600), Overlay(6), Wait(600)],
    &[Overlay(3), Wait(600), Overlay(7), Wait(600)],
    &[Overlay(0), Wait(600), Overlay(4), Wait(600)],
    &[Overlay(1), Wait(600), Overlay(5), Wait(600)],
    &[Overlay(2), Wait(600), Overlay(6), Wait(600)],
    &[Overlay(3), Wait(600), Overlay(7), Wait(600)],
];

/// A man's and then a squad's: on sand, on rock, and each of those when crushed.
#[rustfmt::skip]
pub(crate) const BODIES: [Steps; 8] = [
    &[Overlay(0), Wait(600), Overlay(1), Wait(600)],
    &[Overlay(0), Wait(600)],
    &[Overlay(4), Sound(35), Wait(600)],
    &[Overlay(5), Sound(35), Wait(600)],
    &[Overlay(2), Wait(600), Overlay(3), Wait(600)],
    &[Overlay(2), Wait(600)],
    &[Overlay(4), Sound(35), Wait(600)],
    &[Overlay(5), Sound(35), Wait(600)],
];

/// An ornithopter's and then a carryall's: two on sand, and two on rock.
#[rustfmt::skip]
pub(crate) const WRECKS: [Steps; 8] = [
    &[Overlay(1), Wait(600), Overlay(2), Wait(600)],
    &[Overlay(1), Wait(600), Overlay(2), Wait(600)],
    &[Overlay(0), Wait(600)],
    &[Overlay(0), Wait(600)],
    &[Overlay(4), Wait(600), Overlay(5), Wait(600)],
    &[Overlay(4), Wait(600), Overlay(5), Wait(600)],
    &[Overlay(3), Wait(600)],
    &[Overlay(3), Wait(600)],
];

pub(crate) const RUIN: Steps = STRUCTURES[0];
pub(crate) const BUILDING_SITE: Steps = STRUCTURES[1];

/// The table of structure types refers to these by number.
#[rustfmt::skip]
pub(crate) const STRUCTURES: [Steps; 29] = [
    &[Ground(1), Wait(300), Leave],
    &[Ground(0), Leave],
    &[Ground(2), Wait(300), Leave],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Ground(4), Wait(30), Ground(5), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(5), Wait(30), Ground(6), Wait(30), Ground(7), Wait(30), Restart],
    &[Ground(8), Wait(30), Ground(9), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(7), Wait(30), Ground(6), Wait(30), Ground(5), Wait(30), Ground(4), Wait(30), Back(4)],
    &[Ground(4), Wait(30), Ground(5), Wait(30), Ground(6), Wait(30), Ground(7), Wait(30), Back(4)],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(4), Wait(30), Ground(5), Wait(30), Ground(6), Wait(30), Ground(7), Wait(30), Back(4)],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[
        Ground(2), Wait(30), Ground(5), Wait(30), Ground(3), Wait(30), Ground(4), Wait(30),
        Ground(2), Wait(30), Ground(5), Wait(30), Ground(4), Wait(30), Back(4),
    ],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(5), Wait(30), Ground(6), Wait(30), Ground(7), Wait(30), Restart],
    &[Ground(8), Wait(30), Ground(9), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[
        Ground(8), Wait(60), Ground(9), Wait(60), Ground(6), Wait(60), Ground(5), Wait(60),
        Ground(2), Wait(60), Ground(3), Wait(60), Back(4),
    ],
    &[Ground(2), Wait(60), Ground(3), Wait(60), Restart],
    &[
        Ground(2), Wait(60), Ground(5), Wait(60), Ground(6), Wait(60), Ground(9), Wait(60),
        Ground(8), Wait(60), Back(4),
    ],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
    &[Ground(2), Wait(30), Ground(3), Wait(30), Restart],
];
