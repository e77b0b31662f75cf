//! Every rule.

use dune_engine::{Action as A, Activity, Blast, Message as M, Order, UnitKind as U};

use super::{Kind, Rule, sweeps};
use crate::generate::{
    Generator, base, combat, foundations, ini, money, profile, scenario, sequence,
};
use crate::outcome::{Step, field};

fn succeeds(step: &Step) -> bool {
    step.replies(1)
}

fn unit_dies(step: &Step) -> bool {
    step.sets(field!(Unit, order), |order| order == Order::Die as i32)
}

fn collapses(step: &Step) -> bool {
    step.alters(field!(Structure, script_task))
}

fn shows(step: &Step, blast: Blast) -> bool {
    step.sets(field!(Explosion, kind), |kind| kind == blast as i32)
}

fn creates(step: &Step, kind: U) -> bool {
    step.sets(field!(Unit, kind), |made| made == kind as i32)
}

fn waits(action: &A) -> bool {
    matches!(action, A::Advance { .. })
}

pub static RULES: &[Rule] = &[
    Rule {
        name: "placement",
        about: "where a structure may stand, and what placing it does",
        functions: &[
            "Structure_IsValidBuildLocation",
            "Structure_Place",
            "Structure_Create",
            "Structure_ConnectWall",
        ],
        generator: Generator(base::placement),
        kinds: &[
            Kind("valid", |a, s| matches!(a, A::CheckSite { .. }) && succeeds(s)),
            Kind("short of slabs", |a, s| matches!(a, A::CheckSite { .. }) && s.reply < Some(0)),
            Kind("refused", |a, s| matches!(a, A::CheckSite { .. }) && s.replies(0)),
            Kind("slab or wall laid", |_, s| s.alters(field!(Tile, base))),
            Kind("unit removed", |_, s| s.alters(field!(Unit, used))),
        ],
        sweeps: &[sweeps::SITES, sweeps::WALL_SHAPES],
        full_run: 50_000,
    },
    Rule {
        name: "refine",
        about: "a refinery empties a harvester, and sends it out",
        functions: &[
            "Script_Structure_RefineSpice",
            "Script_Structure_Unknown0C5A",
            "Structure_FindFreePosition",
            "Map_SearchSpice",
        ],
        generator: Generator(money::refine),
        kinds: &[
            Kind("refined", |a, s| matches!(a, A::Refine { .. }) && succeeds(s)),
            Kind("nothing to refine", |a, s| matches!(a, A::Refine { .. }) && s.replies(0)),
            Kind("emptied", |_, s| s.sets(field!(Unit, load), |load| load == 0)),
            Kind("tally capped", |_, s| {
                s.sets(field!(Game, harvested_allied), |tally| tally == 65_000)
            }),
            Kind("credits wrapped", |a, s| {
                matches!(a, A::Refine { .. }) && s.sets(field!(House, credits), |left| left < 6)
            }),
            Kind("sent out", |a, s| matches!(a, A::Deploy { .. }) && succeeds(s)),
        ],
        sweeps: &[sweeps::REFINING],
        full_run: 50_000,
    },
    Rule {
        name: "explosion",
        about: "blast damage, deaths, walls, and how victims react",
        functions: &[
            "Map_MakeExplosion",
            "Unit_Damage",
            "Structure_Damage",
            "Structure_Destroy",
            "Structure_HouseUnderAttack",
            "Map_UpdateWall",
            "Map_FillCircleWithSpice",
            "Script_Unit_Die",
        ],
        generator: Generator(combat::explosion),
        kinds: &[
            Kind("unit hurt", |_, s| s.alters(field!(Unit, hitpoints))),
            Kind("unit killed", |_, s| unit_dies(s)),
            Kind("squad thinned", |a, s| {
                matches!(a, A::Explode { .. }) && s.alters(field!(Unit, kind))
            }),
            Kind("retaliation", |_, s| s.sets(field!(Unit, target), |target| target != 0)),
            Kind("structure destroyed", |_, s| collapses(s)),
            Kind("wall broken", |_, s| s.sets(field!(Tile, overlay), |overlay| overlay == 33)),
            Kind("spice spilled", |_, s| unit_dies(s) && s.alters(field!(Tile, base))),
        ],
        sweeps: &[sweeps::BLAST_OFFSETS],
        full_run: 50_000,
    },
    Rule {
        name: "rng",
        about: "both random generators",
        functions: &["Tools_Random_256", "Tools_RandomLCG_Range"],
        generator: Generator(foundations::rng),
        kinds: &[
            Kind("byte", |a, _| matches!(a, A::DrawByte {})),
            Kind("range", |a, _| matches!(a, A::DrawRange { min, max } if min <= max)),
            Kind("reversed range", |a, _| matches!(a, A::DrawRange { min, max } if min > max)),
        ],
        sweeps: &[sweeps::RANDOM_SEEDS],
        full_run: 50_000,
    },
    Rule {
        name: "tables",
        about: "every unit, structure, house and terrain figure that the engine holds",
        functions: &[
            "g_table_unitInfo",
            "g_table_structureInfo",
            "g_table_houseInfo",
            "g_table_landscapeInfo",
        ],
        generator: Generator(foundations::tables),
        kinds: &[Kind("listed", |_, s| s.alters(field!(UnitTable, cost)))],
        sweeps: &[],
        full_run: 1_000,
    },
    Rule {
        name: "construction",
        about: "ordering, cancelling, paying for and finishing things",
        functions: &[
            "Structure_BuildObject",
            "GameLoop_Structure",
            "Structure_CancelBuild",
            "Structure_CheckAvailableConcrete",
            "Tools_AdjustToGameSpeed",
        ],
        generator: Generator(base::construction),
        kinds: &[
            Kind("ordered", |a, s| matches!(a, A::Build { .. }) && succeeds(s)),
            Kind("finished", |_, s| {
                s.sets(field!(Structure, activity), |now| now == Activity::Ready.code())
            }),
            Kind("out of money", |_, s| s.says(M::OutOfMoney)),
            Kind("refunded", |a, s| {
                matches!(a, A::Cancel { .. }) && s.alters(field!(House, credits))
            }),
            Kind("at the cap", |_, s| s.says(M::CannotBuildMore)),
            Kind("placed or sent out", |a, s| {
                matches!(a, A::PlaceReady { .. } | A::Deploy { .. }) && succeeds(s)
            }),
        ],
        sweeps: &[],
        full_run: 30_000,
    },
    Rule {
        name: "rebuild",
        about: "ruins, the five slots, and what the computer builds",
        functions: &[
            "Structure_Remove",
            "Structure_AI_PickNextToBuild",
            "Script_Structure_Destroy",
        ],
        generator: Generator(base::rebuild),
        kinds: &[
            Kind("noted", |a, s| {
                matches!(a, A::Destroy { .. }) && s.alters(field!(House, lost_kind_0))
            }),
            Kind("picked", |a, s| {
                matches!(a, A::PickNext { .. }) && s.reply.is_some_and(|item| item != 0xFFFF)
            }),
            Kind("nothing picked", |a, s| matches!(a, A::PickNext { .. }) && s.replies(0xFFFF)),
            Kind("rebuilt", |a, s| waits(a) && s.alters(field!(Tile, has_structure))),
            Kind("survivor", |a, s| matches!(a, A::Destroy { .. }) && creates(s, U::Soldier)),
        ],
        sweeps: &[],
        full_run: 20_000,
    },
    Rule {
        name: "tech-tree",
        about: "what each yard and factory offers",
        functions: &["Structure_GetBuildable"],
        generator: Generator(base::tech_tree),
        kinds: &[
            Kind("offers", |_, s| s.reply > Some(0)),
            Kind("nothing", |_, s| s.replies(0)),
            Kind("greyed out", |_, s| s.sets(field!(Catalogue, offered), |offered| offered < 0)),
        ],
        sweeps: &[sweeps::YARD_OFFERS, sweeps::FACTORY_OFFERS],
        full_run: 40_000,
    },
    Rule {
        name: "fire",
        about: "range, aim, damage, reloading and turrets",
        functions: &[
            "Script_Unit_Fire",
            "Script_Structure_Fire",
            "Unit_CreateBullet",
            "Unit_SetTarget",
            "Unit_Rotate",
            "Tile_GetDirection",
        ],
        generator: Generator(combat::fire),
        kinds: &[
            Kind("fired", |a, s| matches!(a, A::Fire { .. }) && succeeds(s)),
            Kind("held fire", |a, s| matches!(a, A::Fire { .. }) && s.replies(0)),
            Kind("first of two", |_, s| s.sets(field!(Unit, second_shot_due), |due| due == 1)),
            Kind("mini-rocket", |_, s| creates(s, U::MiniRocket)),
            Kind("turret fired", |a, s| matches!(a, A::TurretFire { .. }) && s.reply > Some(0)),
            Kind("no free projectile", |a, s| matches!(a, A::TurretFire { .. }) && s.replies(0)),
            Kind("swallowed", |_, s| s.alters(field!(Unit, script_eaten))),
        ],
        sweeps: &[sweeps::HEADINGS],
        full_run: 40_000,
    },
    Rule {
        name: "flight",
        about: "projectiles from launch to impact, gas, and aircraft",
        functions: &[
            "GameLoop_Unit",
            "Unit_Move",
            "Unit_MovementTick",
            "Map_DeviateArea",
            "Unit_Deviate",
            "Unit_Deviation_Decrease",
        ],
        generator: Generator(combat::flight),
        kinds: &[
            Kind("impact", |a, s| waits(a) && s.alters(field!(Explosion, shown))),
            Kind("unit hit", |a, s| waits(a) && unit_dies(s)),
            Kind("structure hit", |a, s| waits(a) && s.alters(field!(Structure, hitpoints))),
            Kind("sand burst", |_, s| shows(s, Blast::SandBurst)),
            Kind("death hand", |_, s| shows(s, Blast::DeathHand)),
            Kind("turned by gas", |_, s| {
                shows(s, Blast::Gas) && s.alters(field!(Unit, deviated_to))
            }),
        ],
        sweeps: &[],
        full_run: 10_000,
    },
    Rule {
        name: "harvest",
        about: "gathering spice, thinning it, and the status line",
        functions: &[
            "Script_Unit_Harvest",
            "Unit_DisplayStatusText",
            "Map_ChangeSpiceAmount",
            "Map_FixupSpiceEdges",
        ],
        generator: Generator(money::harvest),
        kinds: &[
            Kind("gathered", |_, s| s.alters(field!(Unit, load))),
            Kind("filled", |_, s| s.sets(field!(Unit, load), |load| load == 100)),
            Kind("thinned", |_, s| s.alters(field!(Tile, ground))),
            Kind("shown harvesting", |_, s| s.says(M::LoadHarvesting)),
            Kind("shown returning", |_, s| s.says(M::LoadReturning)),
            Kind("shown waiting", |_, s| s.says(M::LoadAwaitingPickup)),
        ],
        sweeps: &[],
        full_run: 30_000,
    },
    Rule {
        name: "storage",
        about: "capacity, lost credits and the starting allowance",
        functions: &[
            "GameLoop_House",
            "House_CalculatePowerAndCredit",
            "House_UpdateCreditsStorage",
        ],
        generator: Generator(money::storage),
        kinds: &[
            Kind("spice lost", |_, s| s.says(M::SpiceLost)),
            Kind("storage low", |_, s| s.says(M::LowStorage)),
            Kind("credits low", |_, s| s.says(M::LowCredits)),
            Kind("allowance ended", |_, s| s.alters(field!(Game, allowance))),
            Kind("store destroyed", |_, s| collapses(s) && s.alters(field!(House, credits))),
        ],
        sweeps: &[],
        full_run: 40_000,
    },
    Rule {
        name: "decay",
        about: "structures off concrete wear down",
        functions: &["GameLoop_Structure", "Structure_Damage"],
        generator: Generator(base::decay),
        kinds: &[
            Kind("decayed", |a, s| waits(a) && s.alters(field!(Structure, hitpoints))),
            Kind("spared", |a, s| waits(a) && !s.alters(field!(Structure, hitpoints))),
            Kind("marked", |_, s| s.alters(field!(Structure, decays))),
        ],
        sweeps: &[],
        full_run: 40_000,
    },
    Rule {
        name: "power",
        about: "shortage damage, upkeep, radar and the free harvester",
        functions: &[
            "GameLoop_House",
            "Structure_CalculateHitpointsMax",
            "House_UpdateRadarState",
            "House_EnsureHarvesterAvailable",
            "Unit_CreateWrapper",
        ],
        generator: Generator(money::power),
        kinds: &[
            Kind("shortage", |_, s| s.says(M::LowPower) && s.alters(field!(Structure, hitpoints))),
            Kind("upkeep paid", |a, s| waits(a) && s.alters(field!(House, credits))),
            Kind("radar on", |_, s| s.sets(field!(House, radar), |on| on == 1)),
            Kind("radar off", |_, s| s.sets(field!(House, radar), |on| on == 0)),
            Kind("free harvester", |_, s| s.says(M::HarvesterOnItsWay)),
            Kind("harvester owed", |_, s| s.sets(field!(House, harvesters_due), |due| due == 1)),
        ],
        sweeps: &[],
        full_run: 20_000,
    },
    Rule {
        name: "repair",
        about: "repairing structures, and vehicles in the facility",
        functions: &["GameLoop_Structure", "Structure_SetRepairingState"],
        generator: Generator(base::repair),
        kinds: &[
            Kind("started", |a, s| matches!(a, A::Repair { .. }) && succeeds(s)),
            Kind("mended", |a, s| waits(a) && s.alters(field!(Structure, hitpoints))),
            Kind("ended", |a, s| waits(a) && s.sets(field!(Structure, repairing), |on| on == 0)),
            Kind("vehicle ready", |a, s| {
                waits(a) && s.sets(field!(Structure, activity), |now| now == Activity::Ready.code())
            }),
        ],
        sweeps: &[],
        full_run: 30_000,
    },
    Rule {
        name: "upgrade",
        about: "which upgrades exist, their cost and their pace",
        functions: &["GameLoop_Structure", "Structure_SetUpgradingState", "Structure_IsUpgradable"],
        generator: Generator(base::upgrade),
        kinds: &[
            Kind("started", |_, s| s.says(M::UpgradeStarted)),
            Kind("not available", |a, s| {
                matches!(a, A::Upgrade { on: Some(true), .. }) && s.replies(0)
            }),
            Kind("finished", |_, s| s.alters(field!(Structure, upgrade_level))),
            Kind("stopped", |_, s| s.says(M::UpgradeStopped)),
        ],
        sweeps: &[],
        full_run: 30_000,
    },
    Rule {
        name: "capture",
        about: "entering a structure: docking, damage and the change of owner",
        functions: &[
            "Unit_EnterStructure",
            "Unit_Hide",
            "Unit_HouseUnitCount_Add",
            "Unit_HouseUnitCount_Remove",
        ],
        generator: Generator(combat::capture),
        kinds: &[
            Kind("captured", |a, s| {
                matches!(a, A::Enter { .. }) && s.alters(field!(Structure, owner))
            }),
            Kind("damaged", |a, s| {
                matches!(a, A::Enter { .. }) && s.alters(field!(Structure, hitpoints))
            }),
            Kind("blown up", |_, s| collapses(s)),
            Kind("docked", |a, s| matches!(a, A::Enter { .. }) && s.alters(field!(Unit, off_map))),
        ],
        sweeps: &[],
        full_run: 40_000,
    },
    Rule {
        name: "terrain",
        about: "the map generator",
        functions: &["Map_CreateLandscape", "Map_AddSpiceOnTile"],
        generator: Generator(foundations::terrain),
        kinds: &[
            Kind("mountains", |_, s| {
                s.sets(field!(Tile, ground), |ground| (160..176).contains(&ground))
            }),
            Kind("thick spice", |_, s| s.sets(field!(Tile, ground), |ground| ground >= 192)),
            Kind("no spice", |_, s| !s.sets(field!(Tile, ground), |ground| ground >= 176)),
        ],
        sweeps: &[],
        full_run: 1_500,
    },
    Rule {
        name: "ini",
        about: "the reader of profiles and scenarios",
        functions: &["Ini_GetString", "String_Trim"],
        generator: Generator(ini::ini),
        kinds: &[
            Kind("value", |a, s| {
                matches!(a, A::ReadIni { key: Some(_), .. }) && s.reply >= Some(0)
            }),
            Kind("keys", |a, s| matches!(a, A::ReadIni { key: None, .. }) && !s.changes.is_empty()),
            Kind("key over two lines", |_, s| s.sets(field!(IniAnswer, byte), |byte| byte == 10)),
            Kind("not found", |_, s| s.replies(-1)),
        ],
        sweeps: &[],
        full_run: 30_000,
    },
    Rule {
        name: "profile",
        about: "the figures that a mod's profile replaces when the game starts",
        functions: &["ReadProfileIni", "Unit_StringToType", "Structure_StringToType"],
        generator: Generator(profile::profile),
        kinds: &[
            Kind("structure's cost", |_, s| {
                s.sets(field!(StructureTable, cost), |cost| cost > 999)
            }),
            Kind("unit's cost", |_, s| s.sets(field!(UnitTable, cost), |cost| cost > 999)),
            Kind("damage", |_, s| s.sets(field!(UnitTable, damage), |damage| damage > 300)),
            Kind("sort priority", |_, s| s.sets(field!(UnitTable, sort_priority), |at| at == 255)),
            Kind("shot after it", |a, s| matches!(a, A::Fire { .. }) && succeeds(s)),
        ],
        sweeps: &[],
        full_run: 10_000,
    },
    Rule {
        name: "scenario",
        about: "the world that a scenario file makes, loaded and then ready to begin",
        functions: &[
            "Scenario_Load",
            "Game_Prepare",
            "Ini_GetInteger",
            "Team_Create",
            "Scenario_Load_House",
            "Scenario_Load_Houses",
            "Scenario_Load_Unit",
            "Scenario_Load_Structure",
            "Scenario_Load_Map",
            "Scenario_Load_Reinforcement",
            "Scenario_Load_Team",
            "Scenario_Load_Choam",
            "Scenario_Load_MapParts",
        ],
        generator: Generator(scenario::scenario),
        kinds: &[
            Kind("units", |_, s| s.sets(field!(Unit, from_scenario), |set| set == 1)),
            Kind("walls", |_, s| {
                s.sets(field!(Tile, ground), |ground| (34..108).contains(&ground))
            }),
            Kind("teams", |_, s| s.alters(field!(Team, used))),
            Kind("reinforcements", |_, s| s.alters(field!(Reinforcement, period))),
            Kind("counted down", |a, s| waits(a) && s.alters(field!(Reinforcement, time_left))),
            Kind("starport stock", |_, s| s.sets(field!(Catalogue, stock), |stock| stock > 0)),
            Kind("prepared", |_, s| s.alters(field!(House, palace_x))),
        ],
        sweeps: &[],
        full_run: 1_000,
    },
    Rule {
        name: "sequence",
        about: "up to 50 mixed actions over thousands of ticks",
        functions: &["GameLoop_Unit", "GameLoop_Structure", "GameLoop_House"],
        generator: Generator(sequence::sequence),
        kinds: &[
            Kind("built", |_, s| s.says(M::ReadyToPlace) || s.says(M::AwaitingOrders)),
            Kind("placed", |a, s| {
                matches!(a, A::Place { .. } | A::PlaceReady { .. }) && succeeds(s)
            }),
            Kind("harvested", |a, s| matches!(a, A::Harvest { .. }) && succeeds(s)),
            Kind("refined", |a, s| matches!(a, A::Refine { .. }) && succeeds(s)),
            Kind("shot", |a, s| matches!(a, A::Fire { .. }) && succeeds(s)),
            Kind("destroyed", |_, s| collapses(s)),
        ],
        sweeps: &[],
        full_run: 4_000,
    },
];
