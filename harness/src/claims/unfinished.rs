//! Finds where a case did not get what it asked for, so that no number after that is taken for a measurement.

use dune_core::cases::field;
use dune_engine::Action;
use dune_engine::clock::Until;
use dune_engine::internal::Gesture;

use super::answered::AnsweredCase;

#[derive(Clone, Copy)]
pub struct Unfinished {
    pub step: usize,
    /// Whether the state is as the statement meant it to be, and only the reply is misleading.
    only_reply: bool,
    pub reason: &'static str,
    caveat: &'static str,
}

const RAN_OUT: &str =
    "A `repeat` ran out before its `stop_when` was true, so what it waited for had not happened.";
const NOT_TAKEN: &str = "An order did not take, so what follows it happened without it.";
const TIME_UP: &str = "A wait used all of its ticks, so what it waited for had not happened.";
const GONE: &str =
    "A unit was gone before its `drive` arrived, so the reply is no time of arrival.";
const NOT_STARTED: &str =
    "A wait for a structure found nothing under way. A hint can stop an order: see `hints_off`.";

impl AnsweredCase {
    /// Within a `repeat` that came to its stop, earlier rounds may well fail.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        let whole = |step, reason, caveat| Unfinished { step, only_reply: false, reason, caveat };
        let is_retried = |step| {
            self.stops.iter().any(|it| it.was_met && (it.first_step..=it.step).contains(&step))
        };
        let of_action = |(step, action): (usize, &Action)| {
            let reply = self.outcome.steps[step].reply.filter(|_| !is_retried(step))? as u32;
            let is_order = Gesture::of(action).is_some()
                || matches!(
                    action,
                    Action::Click { .. } | Action::Build { .. } | Action::PlaceReady { .. }
                );
            Some(match *action {
                _ if is_order && reply == 0 => whole(step, "an order did not take", NOT_TAKEN),
                Action::Drive { ticks, .. } if reply == ticks.unwrap_or(Action::DRIVING_TIME) => {
                    let late = whole(step, "the `drive` did not arrive in its time", TIME_UP);
                    Unfinished { only_reply: ticks.is_some(), ..late }
                }
                Action::Drive { unit, .. } if self.loses_unit(step, unit) => {
                    let gone = whole(step, "the unit was gone before its `drive` arrived", GONE);
                    Unfinished { only_reply: true, ..gone }
                }
                Action::Advance { ticks: ticks @ 1.., until: Some(until), .. }
                | Action::Play { ticks: ticks @ 1.., until: Some(until), .. } => match until {
                    _ if reply == ticks => {
                        whole(step, "its ticks ran out before its `until` was met", TIME_UP)
                    }
                    Until::Built(_) if reply == 0 => {
                        let idle = whole(step, "nothing was under way to wait for", NOT_STARTED);
                        Unfinished { only_reply: true, ..idle }
                    }
                    _ => return None,
                },
                _ => return None,
            })
        };
        let ran_out =
            self.stops.iter().filter(|it| !it.was_met && !is_retried(it.step)).map(|it| {
                whole(it.step, "a `repeat` ran out before its `stop_when` was true", RAN_OUT)
            });
        (1..).zip(&self.case.actions).filter_map(of_action).chain(ran_out).collect()
    }

    fn loses_unit(&self, step: usize, number: u8) -> bool {
        let slot = self.unit_slot(step - 1, number.into());
        slot.is_some_and(|slot| self.state(step).get(field!(Unit, used), slot) == 0)
    }
}

impl Unfinished {
    /// A reply tells whether an order took, but looks the same whether or not a wait was long enough.
    pub fn caveat(&self, is_reply_read: bool) -> Option<&'static str> {
        let is_misleading = match self.caveat {
            NOT_TAKEN | RAN_OUT => !is_reply_read,
            _ => is_reply_read || !self.only_reply,
        };
        is_misleading.then_some(self.caveat)
    }

    /// Whether it spoils what an expression reads of the moment after a step.
    pub fn spoils(&self, step: usize, name: &str) -> bool {
        match name {
            "stopped" | "skipped" => false,
            _ if self.only_reply => name == "reply" && step == self.step,
            _ => step >= self.step,
        }
    }
}
