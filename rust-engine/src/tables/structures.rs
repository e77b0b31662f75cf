//! The built-in figures of every structure type, in the order of [`StructureKind`](crate::StructureKind).

use super::layout::Layout;
use super::{Figures, StructureType};
use crate::basics::House::{Atreides, Harkonnen};
use crate::basics::{HouseSet, StructureKind as S, StructureSet, UnitKind as U, UnitSet};

pub(super) const STRUCTURES: [StructureType; 19] = [
    // Slab
    StructureType {
        figures: Figures {
            cost: 5,
            build_time: 16,
            hitpoints: 20,
            sight: 1,
            first_mission: 1,
            target_priority: 5,
            sort_priority: 2,
            ..Figures::ZERO
        },
        text_id: 233,
        layout: Layout::new(1, 1),
        picture: 8,
        needs_bare_rock: true,
        animations: Some([2, 2, 2]),
        ..StructureType::PLAIN
    },
    // LargeSlab
    StructureType {
        figures: Figures {
            cost: 20,
            build_time: 16,
            hitpoints: 20,
            sight: 1,
            first_mission: 4,
            target_priority: 10,
            sort_priority: 4,
            ..Figures::ZERO
        },
        upgrade_needed: 1,
        text_id: 235,
        layout: Layout::new(2, 2),
        picture: 8,
        needs_bare_rock: true,
        animations: Some([2, 2, 2]),
        ..StructureType::PLAIN
    },
    // Palace
    StructureType {
        figures: Figures {
            cost: 999,
            build_time: 130,
            hitpoints: 1000,
            sight: 5,
            first_mission: 8,
            target_priority: 400,
            sort_priority: 5,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Starport]),
        text_id: 237,
        survivor_chance: 128,
        power_use: 80,
        layout: Layout::new(3, 3),
        picture: 11,
        animations: Some([4, 4, 4]),
        ..StructureType::PLAIN
    },
    // LightFactory
    StructureType {
        figures: Figures {
            cost: 400,
            build_time: 96,
            hitpoints: 350,
            sight: 3,
            first_mission: 3,
            target_priority: 200,
            sort_priority: 14,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Refinery, S::Windtrap]),
        text_id: 239,
        survivor_chance: 64,
        power_use: 20,
        layout: Layout::new(2, 2),
        picture: 12,
        products: &[U::Trike, U::Quad],
        upgrade_missions: [3, 0, 0],
        factory: true,
        can_be_stormed: true,
        animations: Some([14, 15, 16]),
        ..StructureType::PLAIN
    },
    // HeavyFactory
    StructureType {
        figures: Figures {
            cost: 600,
            build_time: 144,
            hitpoints: 200,
            sight: 3,
            first_mission: 4,
            target_priority: 600,
            sort_priority: 28,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Windtrap, S::LightFactory]),
        text_id: 241,
        survivor_chance: 64,
        power_use: 35,
        layout: Layout::new(3, 2),
        picture: 13,
        products: &[
            U::SiegeTank,
            U::Launcher,
            U::Harvester,
            U::Tank,
            U::Devastator,
            U::Deviator,
            U::Mcv,
            U::SonicTank,
        ],
        upgrade_missions: [4, 5, 6],
        factory: true,
        can_be_stormed: true,
        animations: Some([11, 12, 13]),
        ..StructureType::PLAIN
    },
    // HighTech
    StructureType {
        figures: Figures {
            cost: 500,
            build_time: 120,
            hitpoints: 400,
            sight: 3,
            first_mission: 5,
            target_priority: 200,
            sort_priority: 30,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Windtrap, S::LightFactory]),
        text_id: 243,
        survivor_chance: 64,
        power_use: 35,
        layout: Layout::new(3, 2),
        picture: 14,
        products: &[U::Carryall, U::Ornithopter],
        upgrade_missions: [7, 0, 0],
        factory: true,
        can_be_stormed: true,
        animations: Some([8, 9, 10]),
        ..StructureType::PLAIN
    },
    // Ix
    StructureType {
        figures: Figures {
            cost: 500,
            build_time: 120,
            hitpoints: 400,
            sight: 3,
            first_mission: 7,
            target_priority: 100,
            sort_priority: 34,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Refinery, S::Starport, S::Windtrap]),
        text_id: 245,
        survivor_chance: 192,
        power_use: 40,
        layout: Layout::new(2, 2),
        picture: 15,
        animations: Some([20, 20, 20]),
        ..StructureType::PLAIN
    },
    // Wor
    StructureType {
        figures: Figures {
            cost: 400,
            build_time: 104,
            hitpoints: 400,
            sight: 3,
            first_mission: 5,
            target_priority: 175,
            sort_priority: 20,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Barracks, S::Windtrap]),
        houses: HouseSet::all_but(&[Atreides]),
        text_id: 247,
        survivor_chance: 128,
        power_use: 20,
        layout: Layout::new(2, 2),
        picture: 16,
        products: &[U::Trooper, U::Troopers],
        upgrade_missions: [6, 0, 0],
        factory: true,
        animations: Some([21, 21, 21]),
        ..StructureType::PLAIN
    },
    // Yard
    StructureType {
        figures: Figures {
            cost: 400,
            build_time: 80,
            hitpoints: 400,
            sight: 3,
            first_mission: 99,
            target_priority: 300,
            ..Figures::ZERO
        },
        requires: StructureSet::FULL,
        text_id: 249,
        survivor_chance: 64,
        layout: Layout::new(2, 2),
        picture: 17,
        upgrade_missions: [4, 6, 0],
        factory: true,
        needs_bare_rock: true,
        can_be_stormed: true,
        animations: Some([22, 22, 22]),
        ..StructureType::PLAIN
    },
    // Windtrap
    StructureType {
        figures: Figures {
            cost: 300,
            build_time: 48,
            hitpoints: 200,
            sight: 2,
            first_mission: 1,
            target_priority: 300,
            sort_priority: 6,
            ..Figures::ZERO
        },
        text_id: 251,
        survivor_chance: 64,
        power_use: -100,
        layout: Layout::new(2, 2),
        picture: 19,
        can_be_stormed: true,
        animations: Some([26, 26, 26]),
        ..StructureType::PLAIN
    },
    // Barracks
    StructureType {
        figures: Figures {
            cost: 300,
            build_time: 72,
            hitpoints: 300,
            sight: 2,
            first_mission: 2,
            target_priority: 100,
            sort_priority: 18,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Windtrap]),
        houses: HouseSet::all_but(&[Harkonnen]),
        text_id: 253,
        survivor_chance: 128,
        power_use: 10,
        layout: Layout::new(2, 2),
        picture: 18,
        products: &[U::Soldier, U::Infantry],
        upgrade_missions: [2, 0, 0],
        factory: true,
        animations: Some([28, 28, 28]),
        ..StructureType::PLAIN
    },
    // Starport
    StructureType {
        figures: Figures {
            cost: 500,
            build_time: 120,
            hitpoints: 500,
            sight: 6,
            first_mission: 6,
            target_priority: 250,
            sort_priority: 32,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Refinery, S::Windtrap]),
        text_id: 255,
        survivor_chance: 128,
        power_use: 50,
        layout: Layout::new(3, 3),
        picture: 20,
        factory: true,
        has_dock: true,
        can_be_stormed: true,
        animations: Some([5, 6, 7]),
        ..StructureType::PLAIN
    },
    // Refinery
    StructureType {
        figures: Figures {
            cost: 400,
            build_time: 80,
            hitpoints: 450,
            sight: 4,
            first_mission: 1,
            target_priority: 300,
            sort_priority: 8,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Windtrap]),
        text_id: 257,
        survivor_chance: 128,
        storage: 1005,
        power_use: 30,
        layout: Layout::new(3, 2),
        picture: 21,
        has_dock: true,
        can_be_stormed: true,
        admits: UnitSet::of(&[U::Harvester]),
        animations: Some([17, 18, 19]),
        ..StructureType::PLAIN
    },
    // RepairFacility
    StructureType {
        figures: Figures {
            cost: 700,
            build_time: 80,
            hitpoints: 200,
            sight: 3,
            first_mission: 5,
            target_priority: 600,
            sort_priority: 24,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Windtrap, S::LightFactory]),
        text_id: 259,
        survivor_chance: 128,
        power_use: 20,
        layout: Layout::new(3, 2),
        picture: 22,
        can_be_stormed: true,
        admits: UnitSet::of(&[
            U::Launcher,
            U::Deviator,
            U::Tank,
            U::SiegeTank,
            U::Devastator,
            U::SonicTank,
            U::Trike,
            U::RaiderTrike,
            U::Quad,
            U::Harvester,
        ]),
        animations: Some([23, 24, 25]),
        ..StructureType::PLAIN
    },
    // Wall
    StructureType {
        figures: Figures {
            cost: 50,
            build_time: 40,
            hitpoints: 50,
            sight: 1,
            first_mission: 4,
            target_priority: 30,
            sort_priority: 16,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Windtrap]),
        text_id: 261,
        layout: Layout::new(1, 1),
        picture: 6,
        ..StructureType::PLAIN
    },
    // Turret
    StructureType {
        figures: Figures {
            cost: 125,
            build_time: 64,
            hitpoints: 200,
            sight: 2,
            first_mission: 5,
            build_priority: 75,
            target_priority: 150,
            sort_priority: 22,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Windtrap]),
        text_id: 263,
        survivor_chance: 64,
        power_use: 10,
        layout: Layout::new(1, 1),
        picture: 23,
        can_be_stormed: true,
        ..StructureType::PLAIN
    },
    // RocketTurret
    StructureType {
        figures: Figures {
            cost: 250,
            build_time: 96,
            hitpoints: 200,
            sight: 5,
            build_priority: 100,
            target_priority: 75,
            sort_priority: 26,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Outpost, S::Windtrap]),
        upgrade_needed: 2,
        text_id: 265,
        survivor_chance: 64,
        power_use: 25,
        layout: Layout::new(1, 1),
        picture: 24,
        can_be_stormed: true,
        ..StructureType::PLAIN
    },
    // Silo
    StructureType {
        figures: Figures {
            cost: 150,
            build_time: 48,
            hitpoints: 150,
            sight: 2,
            first_mission: 2,
            target_priority: 150,
            sort_priority: 12,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Refinery, S::Windtrap]),
        text_id: 267,
        storage: 1000,
        power_use: 5,
        layout: Layout::new(2, 2),
        picture: 25,
        can_be_stormed: true,
        animations: Some([27, 27, 27]),
        ..StructureType::PLAIN
    },
    // Outpost
    StructureType {
        figures: Figures {
            cost: 400,
            build_time: 80,
            hitpoints: 500,
            sight: 10,
            first_mission: 2,
            target_priority: 275,
            sort_priority: 10,
            ..Figures::ZERO
        },
        requires: StructureSet::of(&[S::Windtrap]),
        text_id: 269,
        survivor_chance: 128,
        power_use: 30,
        layout: Layout::new(2, 2),
        picture: 26,
        animations: Some([3, 3, 3]),
        ..StructureType::PLAIN
    },
];
