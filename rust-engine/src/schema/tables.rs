//! The fields of the tables: every figure that the engine holds.

use super::encoding::Or;
use super::record::record;
use crate::basics::{
    Direction, Heading, House, MapSize, Order, PictureGroup, StructureKind, Terrain, UnitKind,
    UnitSet,
};
use crate::tables::animations::AnimationStep;
use crate::tables::explosions::{ExplosionStep, RISE};
use crate::tables::{Figures, Layout, Movement, StructureType, UnitType};

/// A unit or structure type: the figures that a mod can replace, and the rest.
pub(crate) struct TypeRow<Info: 'static, Kind> {
    pub figures: Figures,
    pub info: &'static Info,
    pub kind: Kind,
}

impl TypeRow<StructureType, StructureKind> {
    pub fn structure(kind: StructureKind, figures: Figures) -> Self {
        Self { figures, info: kind.info(), kind }
    }
}

impl TypeRow<UnitType, UnitKind> {
    pub fn unit(kind: UnitKind, figures: Figures) -> Self {
        Self { figures, info: kind.info(), kind }
    }
}

/// Each structure type has 16 of these, one for each entry of its lists of tiles.
pub(crate) struct LayoutRow {
    pub layout: Layout,
    pub entry: usize,
}

/// A record that starts with the first figures that unit and structure types share.
macro_rules! type_record {
    ($module:ident($row:ident: $kind:ty) { $($own:tt)+ }) => {
        record!($module(mut $row: $kind) {
            since 1 {
                cost = $row.figures.cost;
                build_time = $row.figures.build_time;
                hitpoints = $row.figures.hitpoints;
                sight = $row.figures.sight;
                first_mission = $row.figures.first_mission;
                build_priority = $row.figures.build_priority;
                target_priority = $row.figures.target_priority;
                sort_priority = $row.figures.sort_priority;
                requires => $row.info.requires;
                upgrade_needed => $row.info.upgrade_needed;
                houses => $row.info.houses;
                text_id => $row.info.text_id;
            }
            $($own)+
        });
    };
}

type_record!(structure(t: TypeRow<StructureType, StructureKind>) {
    since 1 {
        survivor_chance => t.info.survivor_chance;
        storage => t.info.storage;
        power_use => t.info.power_use;
        width => t.info.layout.width;
        height => t.info.layout.height;
        aim_x => t.info.layout.aim_point().0;
        aim_y => t.info.layout.aim_point().1;
        picture => t.info.picture;
        animated => t.info.animations.is_some();
        products => UnitSet::of(t.info.products);
        upgrade_mission_0 => t.info.upgrade_missions[0];
        upgrade_mission_1 => t.info.upgrade_missions[1];
        upgrade_mission_2 => t.info.upgrade_missions[2];
        factory => t.info.factory;
        needs_bare_rock => t.info.needs_bare_rock;
        has_dock => t.info.has_dock;
    }
    since 3 {
        admits => t.info.admits;
        can_be_stormed => t.info.can_be_stormed;
        idle_animation => Or::<255, _>(t.info.animations.map(|numbers| numbers[0]));
        busy_animation => Or::<255, _>(t.info.animations.map(|numbers| numbers[1]));
        ready_animation => Or::<255, _>(t.info.animations.map(|numbers| numbers[2]));
        short_text_id => t.kind.short_text_id();
        hint_id => t.kind.hint_id();
    }
});

type_record!(unit(t: TypeRow<UnitType, UnitKind>) {
    since 1 {
        range = t.figures.range;
        damage = t.figures.damage;
        fire_delay = t.figures.fire_delay;
        speed = t.figures.speed;
        short_text_id => t.info.short_text_id;
        first_slot => t.info.slots.0;
        last_slot => t.info.slots.1;
        movement => t.info.movement;
        size => t.info.size;
        turn_speed => t.info.turn_speed;
        player_order => t.info.player_order;
        computer_order => Or::<255, _>(t.info.computer_order);
        blast => Or::<0xFFFF, _>(t.info.blast);
        weapon => Or::<255, _>(t.info.weapon);
        sound => t.info.sound;
        has_turret => t.info.has_turret;
        dies_silently => t.info.dies_silently;
        explodes_on_arrival => t.info.explodes_on_arrival;
        ignores_sonic => t.info.ignores_sonic;
        stays_on_map => t.info.stays_on_map;
        fires_twice => t.info.fires_twice;
        bursts_on_sand => t.info.bursts_on_sand;
        ignores_gas => t.info.ignores_gas;
        scatters => t.info.scatters;
        crewed => t.info.crewed;
    }
    since 3 {
        survivor_chance => t.info.survivor_chance;
        pace_of_frames => t.info.pace_of_frames;
        can_be_lifted => t.info.can_be_lifted;
        thinks_off_screen => t.info.thinks_off_screen;
        targets_aircraft => t.info.targets_aircraft;
        is_a_target => t.info.is_a_target;
        explodes_on_death => t.info.explodes_on_death;
        wobbles => t.info.wobbles;
        crushes => t.info.crushes;
        is_one_man => t.info.is_one_man;
        on_ground => t.info.movement != Movement::Air;
        button_0 => t.kind.buttons()[0];
        button_1 => t.kind.buttons()[1];
        button_2 => t.kind.buttons()[2];
    }
});

record!(house(h: House) {
    since 1 {
        toughness => h.toughness();
        wear_chance => h.wear_chance();
        decay => h.decay();
    }
    since 3 {
        palace_weapon => h.palace_weapon();
        palace_recharge => h.palace_recharge();
        delivery_time => h.delivery_time();
    }
});

record!(terrain(t: Terrain) {
    since 1 {
        bears_structures => t.bears_structures();
        bare_rock => t.is_bare_rock();
        foot => UnitKind::Soldier.can_stand_on(*t);
        tracked => UnitKind::Tank.can_stand_on(*t);
        harvester => UnitKind::Harvester.can_stand_on(*t);
        wheeled => UnitKind::Trike.can_stand_on(*t);
        air => UnitKind::Carryall.can_stand_on(*t);
        slither => UnitKind::Sandworm.can_stand_on(*t);
    }
    since 3 {
        foot_speed => t.speed(Movement::Foot);
        tracked_speed => t.speed(Movement::Tracked);
        harvester_speed => t.speed(Movement::Harvester);
        wheeled_speed => t.speed(Movement::Wheeled);
        air_speed => t.speed(Movement::Air);
        slither_speed => t.speed(Movement::Slither);
        bumpy => t.is_bumpy();
        sandy => t.is_sand();
        takes_spice => t.is_sand();
        craters => t.craters().map_or(0u8, |group| if group == PictureGroup::SandCraters { 1 } else { 2 });
    }
});

record!(layout(l: LayoutRow) {
    since 1 {
        footprint => l.layout.footprint().get(l.entry).copied().unwrap_or(0);
        ring => l.layout.ring().get(l.entry).copied().unwrap_or(0);
        nearest_edge => l.layout.nearest_edge(Heading(l.entry as u8 % 8 * 32));
    }
});

record!(map(m: MapSize) {
    since 1 {
        left => m.span().start;
        top => m.span().start;
        width => m.span().len();
        height => m.span().len();
    }
});

record!(order(o: Order) {
    since 3 {
        interrupts => o.is_final();
        needs_target => o.needs_target();
        sound => o.sound();
    }
});

/// A step of an explosion or an animation, in the game's numbers. Past the last it is all zeros.
#[derive(Default)]
pub(crate) struct StepRow(u8, u16);

impl From<&ExplosionStep> for StepRow {
    fn from(step: &ExplosionStep) -> Self {
        match *step {
            ExplosionStep::Show(picture) => Self(1, picture),
            ExplosionStep::Wait(ticks) => Self(2, ticks),
            ExplosionStep::WaitUpTo(ticks) => Self(3, ticks),
            ExplosionStep::Rise => Self(4, -RISE as u16),
            ExplosionStep::Crater => Self(5, 0),
            ExplosionStep::Sound(id) => Self(6, id as u16),
            ExplosionStep::Shake => Self(7, 0),
            ExplosionStep::Wreck(first) => Self(8, first.into()),
            ExplosionStep::BurstBloom => Self(9, 0),
        }
    }
}

impl From<&AnimationStep> for StepRow {
    fn from(step: &AnimationStep) -> Self {
        match *step {
            AnimationStep::Leave => Self(1, 0),
            AnimationStep::Overlay(picture) => Self(2, picture.into()),
            AnimationStep::Wait(ticks) => Self(3, ticks),
            AnimationStep::Restart => Self(4, 0),
            AnimationStep::Sound(id) => Self(5, id as u16),
            AnimationStep::Ground(frame) => Self(6, frame.into()),
            AnimationStep::Back(steps) => Self(7, u16::from(steps).wrapping_neg()),
        }
    }
}

record!(step(s: StepRow) {
    since 3 {
        command => s.0;
        operand => s.1;
    }
});

record!(probe(p: (i16, i16)) {
    since 3 {
        x => p.0;
        y => p.1;
    }
});

record!(side(d: Direction) {
    since 3 {
        step => d.step();
    }
});
