//! An action and its reply, in words.

use dune_core::cases::{State, field, pace, subjects};
use dune_core::rules::Obstacle;
use dune_core::support::text::plain;
use dune_engine::clock::Phase;
use dune_engine::internal::Verb;
use dune_engine::observe::Part;
use dune_engine::{Action, Item, Speed, StructureKind, Target};

use super::changes::show_value;

const MOST_STRUCTURES: usize = 79;

/// An action as it was typed, without the punctuation.
pub fn sentence(action: &Action) -> String {
    let fields = toml_edit::ser::to_document(action).unwrap_or_default();
    let bare = |value: &toml_edit::Item| {
        value.to_string().replace(['"', '{', '}'], "").replace(" =", "").trim().to_owned()
    };
    let given: Vec<_> = fields
        .iter()
        .skip(1)
        .filter(|(key, _)| !["text", "bytes"].contains(key))
        .map(|(key, value)| format!("{key} {}", plain(&bare(value))))
        .collect();
    format!("{}: {}", Verb::from(action), given.join(", ")).trim_end_matches([':', ' ']).to_owned()
}

/// What an action's reply means, if it means anything. `before` is the state that it acted on,
/// and `listed` has the slots of the case's units.
pub fn reply_in_words(
    action: &Action,
    reply: Option<i32>,
    before: &State,
    listed: &[u16],
) -> Option<String> {
    let Some(number) = reply else {
        return Some("Skipped: what it names is not on the map, or can't do this.".to_owned());
    };
    let builder = || match subjects(action)[..] {
        [Target::Structure(slot), ..] => before.structure_kind(slot.into()),
        _ => None,
    };
    let either = |yes: &str, no: &str| (if number == 0 { no } else { yes }).to_owned();
    Some(match Verb::from(action) {
        Verb::Input | Verb::Pass => format!("It took {number} idle calls."),
        Verb::CheckSite if number < 0 => format!("Allowed, with {} tiles lacking a slab.", -number),
        Verb::CheckSite => either("Allowed.", "Refused."),
        Verb::Place | Verb::PlaceReady => either("Placed.", "Not placed."),
        Verb::Offers => {
            let names =
                Vec::from_iter(before.offers(builder()?, number).into_iter().map(Item::name));
            if names.is_empty() {
                "It offers nothing.".to_owned()
            } else {
                format!("It offers: {}.", names.join(", "))
            }
        }
        Verb::PickNext => {
            format!("It picks {}.", Item::made_by(builder()?, number).map_or("nothing", Item::name))
        }
        Verb::Build if builder() == Some(StructureKind::Starport) => {
            "This is no purchase, and nothing is paid. `order-buy` buys at a starport.".to_owned()
        }
        Verb::Click => either("The click takes.", "The click does not do what it is for."),
        Verb::Look
        | Verb::Select
        | Verb::Order
        | Verb::OrderBuild
        | Verb::OrderPlace
        | Verb::OrderHold
        | Verb::OrderRepair
        | Verb::OrderUpgrade
        | Verb::OrderBuy
        | Verb::OrderPalace => {
            either("Every click takes.", "A click does not take, so the player gives up.")
        }
        Verb::Build => either("Ordered.", "Not ordered."),
        Verb::Repair | Verb::Upgrade => either("Switched.", "Nothing changes."),
        Verb::Deploy => either("It comes out.", "Nothing comes out."),
        Verb::Harvest => either("It harvests on.", "It stops."),
        Verb::Refine => either("Refined.", "Nothing to refine."),
        Verb::Fire | Verb::Launch => either("It fires.", "It holds fire."),
        Verb::TurretFire => {
            either(&format!("It fires, and asks for a pause of {number}."), "It holds fire.")
        }
        Verb::Damage => either("Destroyed.", "Not destroyed."),
        Verb::ReadIni => (number < 0).then(|| "Not found.".to_owned())?,
        Verb::DrawByte | Verb::DrawRange => format!("It draws {number}."),
        Verb::Advance | Verb::Play => time_passed(action, number.unsigned_abs(), before)?,
        Verb::Drive if pace(action)?.0 == number.unsigned_abs() => {
            format!("{}. That is all the time given.", duration(number.unsigned_abs()))
        }
        Verb::Drive => format!("{}, until it is there or gone.", duration(number.unsigned_abs())),
        Verb::Unfold
            if number == 0 && before.slots(Part::StructureOrder).count() >= MOST_STRUCTURES =>
        {
            format!("It can't unfold: {}.", Obstacle::NO_SLOT_FOR_A_STRUCTURE)
        }
        Verb::Unfold => either("It unfolds.", "There is no room for a yard."),
        Verb::Call => format!("It answers {}.", native_answer(action, number, listed)?),
        Verb::Save => format!("It writes {number} bytes."),
        Verb::Begin
        | Verb::Load
        | Verb::Cancel
        | Verb::Hold
        | Verb::Status
        | Verb::Enter
        | Verb::Aim
        | Verb::Explode
        | Verb::Die
        | Verb::Destroy
        | Verb::ReadTables
        | Verb::GenerateTerrain
        | Verb::LoadScenario
        | Verb::LoadProfile => return None,
    })
}

fn duration(ticks: u32) -> String {
    format!("{ticks} ticks pass: {:.1} s", f64::from(ticks) / 60.0)
}

fn native_answer(action: &Action, number: i32, listed: &[u16]) -> Option<String> {
    let Action::Call { native, .. } = action else { return None };
    let (part, target) = field!(Unit, target);
    Some(if native.answers_with_reference() {
        show_value(&part.descriptions()[usize::from(target)], number, listed)
    } else {
        (number as i16).to_string()
    })
}

fn time_passed(action: &Action, passed: u32, before: &State) -> Option<String> {
    let (Action::Advance { ticks, ref phases, until, .. }
    | Action::Play { ticks, ref phases, until, .. }) = *action
    else {
        return None;
    };
    let mut told = duration(passed);
    if phases.contains(&Phase::Structures) {
        let speed = Speed::from_number(before.get(field!(Game, speed), 0))?;
        told += &format!(", or {} structure ticks", passed.div_ceil(speed.scale_delay(30).into()));
    }
    let ran_out = until.is_some() && passed == ticks;
    Some(
        told + if ran_out { ". That is all the time given: `until` did not stop it." } else { "." },
    )
}
