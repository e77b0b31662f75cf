//! An action as the numbers and texts that the game's own functions take.

use super::{Action, Argument, MOST_ARGUMENTS, Target};
use crate::basics::{House, Item, Role};
use crate::interface::Click;
use crate::time::clock::{Phase, Span, Until};

impl Action {
    /// What it gives to the game, in the order in which the adapter takes it.
    #[doc(hidden)]
    pub fn operands(&self) -> Vec<Operand<'_>> {
        use Operand::{Number, Text};
        let unit = |number| Operand::Object(Target::Unit(number));
        let structure = |number| Operand::Object(Target::Structure(number));
        let tile = |at| Operand::Object(Target::Tile(at));
        let or_minus_one = |given: Option<i32>| Number(given.unwrap_or(-1));
        let or_player = |house: Option<House>| or_minus_one(house.map(|house| house as i32));
        match *self {
            Self::CheckSite { kind, at } => vec![Number(kind as i32), tile(at)],
            Self::Place { kind, house, at } => {
                vec![Number(kind as i32), or_player(house), tile(at)]
            }
            Self::PlaceReady { structure: n, at } => vec![structure(n), tile(at)],
            Self::Offers { structure: n }
            | Self::PickNext { structure: n }
            | Self::Cancel { structure: n }
            | Self::Deploy { structure: n }
            | Self::Refine { structure: n }
            | Self::Destroy { structure: n } => vec![structure(n)],
            Self::Build { structure: n, item, menu } => {
                let is_structure = matches!(item, Item::Structure(_));
                vec![
                    structure(n),
                    Number(is_structure.into()),
                    Number(item.number().into()),
                    Number(menu.into()),
                ]
            }
            Self::Hold { structure: n, on } => vec![structure(n), Number(on.into())],
            Self::Repair { structure: n, on } | Self::Upgrade { structure: n, on } => {
                vec![structure(n), or_minus_one(on.map(i32::from))]
            }
            Self::Harvest { unit: n }
            | Self::Status { unit: n }
            | Self::Die { unit: n }
            | Self::Unfold { unit: n } => {
                vec![unit(n)]
            }
            Self::Enter { unit: n, structure: other } => vec![unit(n), structure(other)],
            Self::Aim { unit: n, target } => vec![unit(n), Operand::Target(Some(target))],
            Self::Fire { unit: n, target } => vec![unit(n), Operand::Target(target)],
            Self::TurretFire { structure: n, target } => {
                vec![structure(n), Operand::Target(Some(target))]
            }
            Self::Launch { kind, house, from, damage, target } => {
                let target = Operand::Target(Some(target));
                vec![
                    Number(kind as i32),
                    or_player(house),
                    tile(from),
                    Number(damage.into()),
                    target,
                ]
            }
            Self::Explode { kind, at, offset, damage, by } => {
                let [dx, dy] = offset.map(|along| Number(along.into()));
                let by = Operand::Target(by.map(Target::Unit));
                vec![Number(kind as i32), tile(at), dx, dy, Number(damage.into()), by]
            }
            Self::Damage { target, damage } => {
                vec![Operand::Target(Some(target)), Number(damage.into())]
            }
            Self::Advance { .. } | Self::Play { .. } => {
                let Span { ticks, frame, phases, until, paused } = self.span();
                let (condition, watched) = match until {
                    None => (0, Number(0)),
                    Some(Until::Impact) => (1, Number(0)),
                    Some(Until::Built(n)) => (2, structure(n)),
                };
                vec![
                    Number(ticks as i32),
                    Number(frame.into()),
                    Number(phases.into()),
                    Number(condition),
                    watched,
                    Number(paused.into()),
                ]
            }
            // The game takes its input as it idles.
            Self::DrawByte {} | Self::ReadTables {} | Self::Input { .. } | Self::Pass { .. } => {
                Vec::new()
            }
            // What these give depends on the world's scripts.
            Self::Save {} | Self::Load { .. } => Vec::new(),
            Self::DrawRange { min, max } => vec![Number(min.into()), Number(max.into())],
            Self::GenerateTerrain { seed } => vec![Number(seed as i32)],
            Self::ReadIni { ref section, ref key, ref text } => {
                let key = key.as_ref().map_or(Number(-1), |key| Text(key.as_bytes()));
                vec![Text(section.as_bytes()), key, Text(text.bytes())]
            }
            Self::LoadScenario { unprepared, ref text } => {
                vec![Number(unprepared.into()), Text(text.bytes())]
            }
            Self::Click { on } => {
                let (place, numbers) = match on {
                    Click::Map(at) | Click::Look(at) | Click::Aim(at) => (Some(at), [0; 2]),
                    Click::Order(order) | Click::ShiftOrder(order) => (None, [order as u8, 0]),
                    Click::Build(item) => {
                        (None, [item.number(), matches!(item, Item::Structure(_)).into()])
                    }
                    Click::Buy(kind, count) => (None, [kind as u8, count]),
                    _ => (None, [0; 2]),
                };
                vec![
                    Number(on.number()),
                    Operand::Target(place),
                    Number(numbers[0].into()),
                    Number(numbers[1].into()),
                ]
            }
            // The game is given an order's clicks. These only say what it names.
            Self::Look { at: target } | Self::Select { target } => vec![Operand::Object(target)],
            Self::Order { unit: n, target, .. } => vec![unit(n), Operand::Target(target)],
            Self::OrderPlace { structure: n, at } => vec![structure(n), tile(at)],
            Self::OrderPalace { structure: n, target } => {
                vec![structure(n), Operand::Target(target)]
            }
            Self::OrderBuild { structure: n, .. }
            | Self::OrderHold { structure: n }
            | Self::OrderRepair { structure: n }
            | Self::OrderUpgrade { structure: n }
            | Self::OrderBuy { structure: n, .. } => vec![structure(n)],
            Self::LoadProfile { ref text } | Self::Begin { ref text } => vec![Text(text.bytes())],
            Self::Drive { unit: n, to, .. } => {
                let Span { ticks, phases, .. } = self.span();
                vec![unit(n), tile(to), Number(ticks as i32), Number(phases.into())]
            }
            Self::Call { unit: of_unit, structure: of_structure, team, native, ref with } => {
                let (role, caller) = match (of_unit, of_structure) {
                    (Some(n), _) => (Role::Units, unit(n)),
                    (_, Some(n)) => (Role::Structures, structure(n)),
                    _ => (Role::Teams, or_minus_one(team.map(i32::from))),
                };
                let arguments = (0..MOST_ARGUMENTS)
                    .map(|n| with.get(n).and_then(Argument::operand).unwrap_or(Number(-1)));
                [Number(role as i32), caller, or_minus_one(native.number(role).map(i32::from))]
                    .into_iter()
                    .chain(arguments)
                    .collect()
            }
        }
    }

    /// The loops that it runs, in their order.
    #[doc(hidden)]
    pub fn phases(&self) -> Vec<Phase> {
        let bits = self.span().phases;
        Phase::FRAME.iter().copied().filter(|&phase| bits >> phase as u8 & 1 == 1).collect()
    }

    /// The time that it lets pass.
    pub(super) fn span(&self) -> Span {
        let (ticks, frame, phases, until, paused) = match *self {
            Self::Advance { ticks, frame, ref phases, until } => {
                (ticks, frame, Phase::bits(phases, Phase::FRAME), until, false)
            }
            Self::Play { ticks, frame, ref phases, until, paused } => {
                (ticks, frame, Phase::bits(phases, Phase::FRAME), until, paused)
            }
            Self::Drive { ticks, ref phases, .. } => (
                ticks.unwrap_or(Self::DRIVING_TIME),
                None,
                Phase::bits(phases, &[Phase::Units]),
                None,
                false,
            ),
            _ => (0, None, 0, None, false),
        };
        Span { ticks, frame: frame.unwrap_or(1).max(1), phases, until, paused }
    }
}

/// One thing that an action gives to the game.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    /// A quantity, a flag, or the number of a name. What is left out is -1.
    Number(i32),
    /// A unit, structure or tile, where the action takes only that sort.
    Object(Target),
    /// Any of the three, or nothing.
    Target(Option<Target>),
    /// The bytes of a file or a name.
    Text(&'a [u8]),
}
