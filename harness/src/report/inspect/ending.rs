//! How a scenario's mission is won and lost, in words. `docs/missions.md` has the flags.

use std::fmt;

use dune_engine::StructureKind;
use serde::Serialize;

use crate::model::{Roster, State, field};

const CONQUEST: i32 = 1;
const SURVIVAL: i32 = 2;
const QUOTA: i32 = 4;
const TIME_OUT: i32 = 8;

/// What the game looks at.
#[derive(Clone, Copy)]
struct Standing {
    has_conquered: bool,
    survives: bool,
    has_quota: bool,
}

#[derive(Serialize)]
pub struct Ending {
    won: Vec<String>,
    lost: Vec<String>,
    /// Each with the key that it is about.
    #[serde(skip)]
    pub warnings: Vec<(&'static str, String)>,
}

/// The game's `WinFlags` and `LoseFlags`, by what they really decide.
struct Flags {
    ends: i32,
    wins: i32,
}

impl Flags {
    fn is_won(&self, now: Standing) -> bool {
        let asks = |flags| self.wins & flags != 0;
        let by_arms = (now.has_conquered || !asks(CONQUEST)) && (now.survives || !asks(SURVIVAL));
        (asks(CONQUEST | SURVIVAL) && by_arms) || (asks(QUOTA) && now.has_quota)
    }

    /// The flags that end the mission then.
    fn met(&self, now: Standing) -> i32 {
        let flag = |is_met: bool, flag| if is_met { flag } else { 0 };
        self.ends
            & (flag(now.has_conquered, CONQUEST)
                | flag(!now.survives, SURVIVAL)
                | flag(now.has_quota, QUOTA)
                | TIME_OUT)
    }
}

impl Ending {
    pub fn of(state: &State) -> Self {
        let roster = Roster::of(state);
        let flags = Flags {
            ends: state.get(field!(Scenario, win_flags), 0),
            wins: state.get(field!(Scenario, lose_flags), 0),
        };
        let [credits, quota] = [field!(House, credits), field!(House, quota)]
            .map(|it| state.get(it, roster.player as u16));
        let has_any = |players: bool| {
            let counts =
                |kind| !matches!(kind, StructureKind::Turret | StructureKind::RocketTurret);
            roster
                .structures
                .iter()
                .any(|it| counts(it.kind) && (it.owner == roster.player) == players)
        };
        let start = Standing {
            has_conquered: !has_any(false),
            survives: has_any(true),
            has_quota: credits >= quota,
        };
        let mut ending =
            Self { won: Vec::new(), lost: Vec::new(), warnings: warnings(&flags, start, quota) };

        let usual =
            Standing { has_conquered: start.has_conquered, survives: true, has_quota: quota == 0 };
        let ends = [
            (
                CONQUEST,
                "no other house has a structure, turrets aside".to_owned(),
                Standing { has_conquered: true, ..usual },
            ),
            (
                SURVIVAL,
                "the player has no structure, turrets aside".to_owned(),
                Standing { survives: false, ..usual },
            ),
            (
                QUOTA,
                format!("the player has {quota} credits"),
                Standing { has_quota: true, ..usual },
            ),
            (TIME_OUT, "two minutes have passed".to_owned(), usual),
        ];
        for (_, when, then) in ends.into_iter().filter(|(flag, ..)| flags.ends & flag != 0) {
            if flags.is_won(then) {
                ending.won.push(when);
                continue;
            }
            // What would turn that loss into a win, unless it had ended the mission already.
            let rescues = [
                (
                    QUOTA,
                    format!("the player has {quota} credits"),
                    Standing { has_quota: true, ..then },
                ),
                (
                    CONQUEST,
                    "no other house has a structure".to_owned(),
                    Standing { has_conquered: true, ..then },
                ),
            ];
            let rescues = rescues
                .into_iter()
                .filter(|&(flag, _, it)| flags.ends & flag == 0 && flags.is_won(it));
            ending.won.extend(rescues.map(|(_, and, _)| format!("{when}, if by then {and}")));
            ending.lost.push(when);
        }
        ending
    }
}

fn warnings(flags: &Flags, start: Standing, quota: i32) -> Vec<(&'static str, String)> {
    if flags.ends & (CONQUEST | SURVIVAL | QUOTA | TIME_OUT) == 0 {
        let text =
            "the mission can't end: `WinFlags` has none of 1 (conquest), 2 (defeat) and 4 (quota)";
        return vec![("WinFlags", text.to_owned())];
    }
    let causes = [
        (TIME_OUT, "`WinFlags` has 8, and the game never loads the time-out"),
        (
            QUOTA,
            match quota {
                0 => "`WinFlags` has 4, and the player's quota is 0",
                _ => {
                    "`WinFlags` has 4, and the player starts with the quota, unless that is spent by then"
                }
            },
        ),
        (CONQUEST, "`WinFlags` has 1, and no other house has a structure that counts"),
        (
            SURVIVAL,
            "`WinFlags` has 2, and the player has no structure that counts, unless one is built by then",
        ),
    ];
    let result = if flags.is_won(start) { "won" } else { "lost" };
    let early = causes.into_iter().find(|(flag, _)| flags.met(start) & flag != 0);
    let early = early.map(|(_, cause)| {
        ("WinFlags", format!("the mission ends by itself, {result} at two minutes: {cause}"))
    });
    let hopeless = (flags.wins & (CONQUEST | SURVIVAL | QUOTA) == 0).then(|| {
        let text = "the mission can't be won: `LoseFlags`, which says what counts as a win, has none of 1, 2 and 4";
        ("LoseFlags", text.to_owned())
    });
    let only_defeat = flags.ends & (CONQUEST | QUOTA | TIME_OUT) == 0
        && flags.wins & (SURVIVAL | QUOTA) == SURVIVAL;
    let only_defeat = only_defeat.then(|| {
        (
            "WinFlags",
            "the mission can't be won: by `WinFlags` it ends only when the player has no structure"
                .to_owned(),
        )
    });
    [early, hopeless, only_defeat].into_iter().flatten().collect()
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (result, conditions) in [("won", &self.won), ("lost", &self.lost)] {
            match &conditions[..] {
                [] => writeln!(f, "It is never {result}."),
                _ => writeln!(f, "It is {result} when {}.", conditions.join("; or when ")),
            }?;
        }
        Ok(())
    }
}
