//! What each type of explosion does as it plays, one step a frame.

use crate::basics::Blast;

/// How far smoke and flames rise, in 1/256ths of a tile.
pub(crate) const RISE: i16 = 80;

/// Waits are in ticks of the second clock.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ExplosionStep {
    Show(u16),
    Wait(u16),
    WaitUpTo(u16),
    Rise,
    Crater,
    Sound(i16),
    Shake,
    /// With the number of the first of four wrecks.
    Wreck(u8),
    BurstBloom,
}

impl Blast {
    #[rustfmt::skip]
    pub(crate) const fn steps(self) -> &'static [ExplosionStep] {
        use ExplosionStep::{BurstBloom, Crater, Rise, Shake, Show, Sound, Wait, WaitUpTo, Wreck};
        match self {
            Self::SmallImpact => &[Show(153), Wait(3), BurstBloom, Show(153), Wait(3)],
            Self::MediumImpact => &[
                Show(154), BurstBloom, Wait(3), Show(153), Wait(3), Show(154), Wait(3),
            ],
            Self::LargeImpact => &[
                Show(183), Sound(50), BurstBloom, Crater, Wait(15), Show(184), Wait(15),
            ],
            Self::RocketImpact => &[
                Show(183), Sound(49), BurstBloom, Crater, Wait(3), Show(184), Wait(3),
            ],
            Self::SaboteurDeath => &[
                Show(203), Sound(51), BurstBloom, Crater, Wait(7), Show(204), Wait(3),
                Show(205), Wait(3), Show(206), Wait(3), Show(207), Wait(3),
            ],
            Self::Sabotage => &[
                WaitUpTo(60), Show(203), Sound(41), BurstBloom, Crater, Wait(7), Show(204),
                Wait(3), Show(205), Wait(3), Show(206), Wait(3), Show(207), Wait(3),
            ],
            Self::TankDeath => &[
                Show(198), Sound(51), BurstBloom, Crater, Wait(7), Show(199), Wait(3),
                Show(200), Wait(3), Show(201), Wait(3), Show(202), Wait(3),
            ],
            Self::Gas => &[
                Show(208), Sound(39), Wait(15), Show(209), Wait(15), Show(210), Wait(15),
                Show(211), Wait(15), Show(212), Wait(15),
            ],
            Self::SandBurst => &[
                Show(156), Sound(40), BurstBloom, Wait(7), Show(157), Wait(3), Show(158),
                Wait(3), Show(157), Wait(3), Crater,
            ],
            Self::TankFlames => &[
                Show(183), Sound(41), BurstBloom, Crater, Wait(3), Show(203), Wait(3), Rise,
                Show(168), Wait(15), Show(169), Wait(15), Show(170), Wait(15), Show(168),
                Wait(15), Show(169), Wait(15), Show(170), Wait(15), Show(168), Wait(15),
                Show(169), Wait(15), Show(170), Wait(15), Show(168), Wait(15), Show(169),
                Wait(15), Show(170), Wait(15), Show(168), Wait(15), Show(169), Wait(15),
                Show(170), Wait(15),
            ],
            Self::WheeledDeath => &[
                Show(151), Sound(49), BurstBloom, Crater, Wait(7), Show(152), Wait(7),
            ],
            Self::DeathHand => &[
                WaitUpTo(60), Show(188), Sound(51), BurstBloom, Crater, Wait(7), Show(189),
                Wait(3), Show(190), Wait(3), Show(191), Wait(3), Show(192), Wait(3),
            ],
            Self::Unused => &[
                Show(213), Wait(15), Show(214), Wait(15), Show(215), Wait(15), Show(216),
                Wait(15), Show(217), Wait(30),
            ],
            Self::Swallow => &[
                Show(218), Wait(15), Show(219), Wait(15), Show(220), Wait(15), Show(221),
                Wait(15), Show(222), Wait(30),
            ],
            Self::StructureDeath => &[
                WaitUpTo(60), Show(188), Sound(51), Wait(7), Show(189), BurstBloom, Shake,
                Wait(3), Show(190), Wait(3), Show(191), Wait(3), Show(192), Wait(3),
            ],
            Self::Smoke => &[
                Show(183), Sound(49), Rise, Wait(3), Show(184), Wait(3), Show(180), Wait(15),
                Show(181), Wait(15), Show(182), Wait(15), Show(181), Wait(15), Show(180),
                Wait(15), Show(181), Wait(15), Show(182), Wait(15), Show(181), Wait(15),
                Show(180), Wait(15), Show(181), Wait(15), Show(182), Wait(15), Show(181),
                Wait(15), Show(180), Wait(15), Show(181), Wait(15), Show(182), Wait(15),
                Show(181), Wait(15), Show(180), Wait(15), Show(181), Wait(15), Show(182),
                Wait(15), Show(181), Wait(15), Show(180), Wait(15), Show(181), Wait(15),
                Show(182), Wait(15), Show(181), Wait(15),
            ],
            Self::OrnithopterCrash => &[
                Show(203), Sound(49), BurstBloom, Wreck(0), Wait(3), Show(204), Show(207),
                Wait(3),
            ],
            Self::CarryallCrash => &[
                Show(203), Sound(49), BurstBloom, Wreck(4), Wait(3), Show(204), Show(207),
                Wait(3),
            ],
            Self::MiniRocketImpact => &[
                Show(183), Sound(54), BurstBloom, Wait(3), Show(184), Wait(3),
            ],
            Self::BloomTremor => &[
                Show(156), Sound(40), Shake, Wait(7), Shake, Show(157), Wait(3), Shake,
                Show(158), Wait(3), Shake, Show(157), Wait(3), Shake, Crater,
            ],
        }
    }
}
