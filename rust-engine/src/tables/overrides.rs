//! A mod's replacements for the built-in figures.

use super::Figures;
use crate::basics::sparse;

sparse! {
    /// Replacements for some of a type's [`Figures`]. The last four are for units only.
    #[derive(Default)]
    FigureOverrides {
        ;
        /// [`Figures::cost`].
        cost: Option<u16>,
        /// [`Figures::build_time`].
        build_time: Option<u16>,
        /// [`Figures::hitpoints`].
        hitpoints: Option<u16>,
        /// [`Figures::sight`].
        sight: Option<u8>,
        /// [`Figures::first_mission`].
        first_mission: Option<u16>,
        /// [`Figures::build_priority`].
        build_priority: Option<u16>,
        /// [`Figures::target_priority`].
        target_priority: Option<u16>,
        /// [`Figures::sort_priority`].
        sort_priority: Option<u8>,
        /// [`Figures::range`].
        range: Option<u16>,
        /// [`Figures::damage`].
        damage: Option<u16>,
        /// [`Figures::fire_delay`].
        fire_delay: Option<u16>,
        /// [`Figures::speed`].
        speed: Option<u16>,
    }
}

impl FigureOverrides {
    /// These replacements, and the other's for every figure that has none here.
    pub fn or(&self, other: &Self) -> Self {
        macro_rules! each {
            ($($figure:ident)+) => { Self { $($figure: self.$figure.or(other.$figure)),+ } };
        }
        each!(cost build_time hitpoints sight first_mission build_priority target_priority
            sort_priority range damage fire_delay speed)
    }

    pub(crate) fn over(&self, old: Figures) -> Figures {
        Figures {
            cost: self.cost.unwrap_or(old.cost),
            build_time: self.build_time.unwrap_or(old.build_time),
            hitpoints: self.hitpoints.unwrap_or(old.hitpoints),
            sight: self.sight.map_or(old.sight, u16::from),
            first_mission: self.first_mission.unwrap_or(old.first_mission),
            build_priority: self.build_priority.unwrap_or(old.build_priority),
            target_priority: self.target_priority.unwrap_or(old.target_priority),
            sort_priority: self.sort_priority.unwrap_or(old.sort_priority),
            range: self.range.unwrap_or(old.range),
            damage: self.damage.unwrap_or(old.damage),
            fire_delay: self.fire_delay.unwrap_or(old.fire_delay),
            speed: self.speed.unwrap_or(old.speed),
        }
    }
}
