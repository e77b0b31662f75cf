//! What each action calls in the game, and the names of the numbers that it passes.

use dune_engine::internal::{Operand, Verb};
use dune_engine::{Action, Role};

/// Stands for a frame that runs more than one of the loops.
pub const SEVERAL_LOOPS: &str = "GameLoop_Main";

/// The game's loops, in the order of `Phase`.
const LOOPS: [&str; 7] = [
    "GameLoop_Unit",
    "GameLoop_Structure",
    "GameLoop_House",
    "GameLoop_Team",
    "Explosion_Tick",
    "Animation_Tick",
    "Unit_Sort",
];

/// The tables of natives, by role.
const NATIVES: [&str; Role::ALL.len()] =
    ["g_scriptFunctionsUnit", "g_scriptFunctionsStructure", "g_scriptFunctionsTeam"];

pub struct Signature {
    pub function: &'static str,
    /// In the order of [`Action::operands`].
    pub operands: &'static [&'static str],
    /// Whether it returns anything.
    pub has_reply: bool,
}

impl Signature {
    /// None for what only comes in pieces, and for input in real time.
    pub fn of(verb: Verb) -> Option<Self> {
        const TIME: &[&str] = &["ticks", "frame", "phases", "until", "built", "paused"];
        let (function, operands, has_reply): (_, &[_], _) = match verb {
            Verb::CheckSite => ("Structure_IsValidBuildLocation", &["kind", "at"], true),
            Verb::Place => ("Structure_Create", &["kind", "house", "at"], true),
            Verb::PlaceReady => ("Structure_Place", &["structure", "at"], true),
            Verb::Offers => ("Structure_GetBuildable", &["structure"], true),
            Verb::PickNext => ("Structure_AI_PickNextToBuild", &["structure"], true),
            Verb::Build => {
                ("Structure_BuildObject", &["structure", "of_yard", "item", "menu"], true)
            }
            Verb::Cancel => ("Structure_BuildObject", &["structure"], true),
            Verb::Hold => ("onHold", &["structure", "on"], false),
            Verb::Repair => ("Structure_SetRepairingState", &["structure", "on"], true),
            Verb::Upgrade => ("Structure_SetUpgradingState", &["structure", "on"], true),
            Verb::Deploy => ("Script_Structure_Unknown0C5A", &["structure"], true),
            Verb::Harvest => ("Script_Unit_Harvest", &["unit"], true),
            Verb::Status => ("Unit_DisplayStatusText", &["unit"], false),
            Verb::Enter => ("Unit_EnterStructure", &["unit", "structure"], false),
            Verb::Refine => ("Script_Structure_RefineSpice", &["structure"], true),
            Verb::Aim => ("Script_Unit_SetTarget", &["unit", "target"], false),
            Verb::Fire => ("Script_Unit_Fire", &["unit", "target"], true),
            Verb::TurretFire => ("Script_Structure_Fire", &["structure", "target"], true),
            Verb::Launch => {
                ("Unit_CreateBullet", &["kind", "house", "from", "damage", "target"], true)
            }
            Verb::Explode => {
                ("Map_MakeExplosion", &["kind", "at", "dx", "dy", "damage", "by"], false)
            }
            Verb::Damage => ("Unit_Damage", &["target", "damage"], true),
            Verb::Die => ("Script_Unit_Die", &["unit"], false),
            Verb::Destroy => ("Script_Structure_Destroy", &["structure"], false),
            Verb::Advance | Verb::Play => (SEVERAL_LOOPS, TIME, true),
            Verb::DrawByte => ("Tools_Random_256", &[], true),
            Verb::DrawRange => ("Tools_RandomLCG_Range", &["min", "max"], true),
            Verb::ReadTables => ("g_table_*", &[], false),
            Verb::GenerateTerrain => ("Map_CreateLandscape", &["seed"], false),
            Verb::ReadIni => ("Ini_GetString", &["section", "key", "text"], true),
            Verb::LoadScenario => ("Scenario_Load", &["unprepared", "text"], false),
            Verb::LoadProfile => ("ReadProfileIni", &["text"], false),
            Verb::Drive => ("Script_Unit_CalculateRoute", &["unit", "to", "ticks", "phases"], true),
            Verb::Unfold => ("Script_Unit_MCVDeploy", &["unit"], true),
            Verb::Call => {
                ("", &["role", "caller", "native", "first", "second", "third", "fourth"], true)
            }
            Verb::Begin => ("Game_LoadScenario", &["text"], false),
            Verb::Click => ("GUI_Widget_*_Click", &["on", "at", "what", "more"], true),
            Verb::Save => ("SaveGame_SaveFile", &["description"], true),
            Verb::Load => ("SaveGame_LoadFile", &["bytes"], false),
            _ => return None,
        };
        Some(Self { function, operands, has_reply })
    }
}

/// The C function through which an action, or a piece of one, enters the game.
pub fn function_of(action: &Action) -> String {
    use dune_engine::Target::Structure;
    match (action, &action.phases()[..], &action.operands()[..]) {
        (Action::Advance { .. } | Action::Play { .. }, &[phase], _) => LOOPS[phase as usize].into(),
        (Action::Damage { target: Structure(_), .. }, ..) => "Structure_Damage".into(),
        (Action::Call { .. }, _, &[Operand::Number(role), _, Operand::Number(number), ..]) => {
            format!("{}[{number}]", NATIVES[role as usize])
        }
        _ => Signature::of(action.into()).map_or(SEVERAL_LOOPS, |it| it.function).into(),
    }
}

/// Whether a function lets time pass, and so may reach any other.
pub fn is_loop(function: &str) -> bool {
    let driving = Signature::of(Verb::Drive).map(|it| it.function);
    function == SEVERAL_LOOPS || LOOPS.contains(&function) || driving == Some(function)
}
