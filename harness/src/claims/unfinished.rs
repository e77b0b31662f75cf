//! Finds where a case did not get what it asked for, so that no number after that is taken for a measurement.

use dune_engine::Action;
use dune_engine::internal::Gesture;

use super::answered::AnsweredCase;

#[derive(Clone, Copy)]
pub struct Unfinished {
    pub step: usize,
    /// Whether the state is as the statement meant it to be, and only the reply is misleading.
    pub only_reply: bool,
    pub reason: &'static str,
    pub caveat: Option<&'static str>,
}

const RAN_OUT: &str =
    "A `repeat` ran out before its `stop_when` was true, so what it waited for had not happened.";
const NOT_TAKEN: &str = "An order did not take, so what follows it happened without it.";
const TIME_UP: &str = "A wait used all of its ticks, so what it waited for had not happened.";

impl AnsweredCase {
    /// Within a `repeat` that came to its stop, earlier rounds may well fail.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        let whole = |step, reason, caveat| Unfinished {
            step,
            only_reply: false,
            reason,
            caveat: Some(caveat),
        };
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
                    let never_there =
                        whole(step, "the `drive` did not arrive in its time", TIME_UP);
                    Unfinished {
                        only_reply: ticks.is_some(),
                        caveat: never_there.caveat.filter(|_| ticks.is_none()),
                        ..never_there
                    }
                }
                Action::Advance { ticks, until: Some(_), .. }
                | Action::Play { ticks, until: Some(_), .. }
                    if reply == ticks && ticks > 0 =>
                {
                    whole(step, "its ticks ran out before its `until` was met", TIME_UP)
                }
                _ => return None,
            })
        };
        let ran_out =
            self.stops.iter().filter(|it| !it.was_met && !is_retried(it.step)).map(|it| {
                whole(it.step, "a `repeat` ran out before its `stop_when` was true", RAN_OUT)
            });
        (1..).zip(&self.case.actions).filter_map(of_action).chain(ran_out).collect()
    }
}

impl Unfinished {
    /// Whether it spoils what an expression reads of the moment after a step.
    pub fn spoils(&self, step: usize, name: &str) -> bool {
        match name {
            "stopped" | "skipped" => false,
            _ if self.only_reply => name == "reply" && step == self.step,
            _ => step >= self.step,
        }
    }
}
