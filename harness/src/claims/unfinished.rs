//! Finds where a case did not get what it asked for, so that no number after that is taken for a measurement.

use dune_core::cases::field;
use dune_engine::Action;
use dune_engine::clock::Until;
use dune_engine::internal::Gesture;

use super::answered::AnsweredCase;

#[derive(Clone, Copy)]
pub struct Unfinished {
    pub step: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, strum::Display)]
pub enum Cause {
    #[strum(to_string = "a `repeat` ran out before its `stop_when` was true")]
    RoundsRanOut,
    #[strum(to_string = "an order did not take")]
    OrderNotTaken,
    #[strum(to_string = "its ticks ran out before its `until` was met")]
    TicksRanOut,
    #[strum(to_string = "the `drive` did not arrive in its time")]
    DriveLate { gives_ticks: bool },
    #[strum(to_string = "the unit was gone before its `drive` arrived")]
    UnitGone,
    #[strum(to_string = "nothing was under way to wait for")]
    NothingUnderWay,
}

impl AnsweredCase {
    /// Within a `repeat` that came to its stop, earlier rounds may well fail.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        let is_retried = |step| {
            self.stops.iter().any(|it| it.was_met && (it.first_step..=it.step).contains(&step))
        };
        let actions = (self.opening + 1..=self.last_step())
            .filter_map(|step| Some((step, self.cause_at(step)?)));
        let stops = self.stops.iter().filter(|it| !it.was_met);
        let all = actions.chain(stops.map(|it| (it.step, Cause::RoundsRanOut)));
        all.filter(|it| !is_retried(it.0)).map(|(step, cause)| Unfinished { step, cause }).collect()
    }

    fn cause_at(&self, step: usize) -> Option<Cause> {
        let (action, reply) =
            (&self.case.actions[step - 1], self.outcome.steps[step].reply? as u32);
        match *action {
            Action::Drive { ticks, .. } if reply == ticks.unwrap_or(Action::DRIVING_TIME) => {
                Some(Cause::DriveLate { gives_ticks: ticks.is_some() })
            }
            Action::Drive { unit, .. } => {
                let slot = self.unit_slot(step - 1, unit.into())?;
                (self.state(step).get(field!(Unit, used), slot) == 0).then_some(Cause::UnitGone)
            }
            Action::Advance { ticks: ticks @ 1.., until: Some(until), .. }
            | Action::Play { ticks: ticks @ 1.., until: Some(until), .. } => match until {
                _ if reply == ticks => Some(Cause::TicksRanOut),
                Until::Built(_) if reply == 0 => Some(Cause::NothingUnderWay),
                _ => None,
            },
            Action::Click { .. } | Action::Build { .. } | Action::PlaceReady { .. } => {
                (reply == 0).then_some(Cause::OrderNotTaken)
            }
            _ => (reply == 0 && Gesture::of(action).is_some()).then_some(Cause::OrderNotTaken),
        }
    }
}

impl Unfinished {
    /// Whether the state is as the statement meant it to be, and only the reply is misleading.
    fn spoils_only_reply(&self) -> bool {
        use Cause::*;
        matches!(self.cause, DriveLate { gives_ticks: true } | UnitGone | NothingUnderWay)
    }

    /// A reply tells whether an order took, but looks the same whether or not a wait was long enough.
    pub fn caveat(&self, is_reply_read: bool) -> Option<&'static str> {
        Some(match self.cause {
            Cause::RoundsRanOut | Cause::OrderNotTaken if is_reply_read => return None,
            _ if self.spoils_only_reply() && !is_reply_read => return None,
            Cause::RoundsRanOut => {
                "A `repeat` ran out before its `stop_when` was true, so what it waited for had not happened."
            }
            Cause::OrderNotTaken => {
                "An order did not take, so what follows it happened without it."
            }
            Cause::TicksRanOut | Cause::DriveLate { .. } => {
                "A wait used all of its ticks, so what it waited for had not happened."
            }
            Cause::UnitGone => {
                "A unit was gone before its `drive` arrived, so the reply is no time of arrival."
            }
            Cause::NothingUnderWay => {
                "A wait for a structure found nothing under way. A hint can stop an order: see `hints_off`."
            }
        })
    }

    /// Whether it spoils what an expression reads of the moment after a step.
    pub fn spoils(&self, step: usize, name: &str) -> bool {
        match name {
            "stopped" | "skipped" => false,
            _ if self.spoils_only_reply() => name == "reply" && step == self.step,
            _ => step >= self.step,
        }
    }
}
