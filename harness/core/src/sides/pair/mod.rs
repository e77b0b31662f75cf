//! Judges a subject by an oracle: whether they differ on a case, and where and how.

mod batches;

use anyhow::Result;

pub use batches::digest_each;

use super::answer::{Answer, Halt, NoAnswer, Stop, usable};
use super::engine::Engine;
use super::observer::{Moment, Observer};
use super::outcomes::{answer_like, saved_answer};
use super::side::{Followed, Side};
use super::stepper::Stepper;
use crate::cases::{
    Case, Difference, Picture, Place, SavedAnswer, State, Step, Symptom, has_frames,
};

pub struct Pair<'a> {
    pub subject: &'a mut dyn Side,
    pub oracle: &'a mut dyn Side,
}

/// What comparing two sides on a case came to.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// They agree after every action and frame.
    Same,
    /// The game leaves the case undefined from some point. They agree until then.
    Undefined,
    /// They differ, or one of them failed.
    Different(Difference),
}

impl Verdict {
    /// None unless they differ.
    pub fn difference(self) -> Option<Difference> {
        if let Self::Different(difference) = self { Some(difference) } else { None }
    }
}

fn field_of_death(answers: &[Answer<Step>; 2]) -> &'static str {
    match answers {
        [Err(NoAnswer::Died(_)), Err(NoAnswer::Died(_))] => Symptom::SHARED_CRASH,
        _ => Symptom::NO_ANSWER,
    }
}

fn symptom_of(case: &Case, function: String, answers: &[Answer<Step>; 2]) -> Symptom {
    let fields = match answers {
        [Ok(one), Ok(other)] => Difference::fields_of([one, other]),
        _ => vec![field_of_death(answers).to_owned()],
    };
    Symptom { mode: case.world.mode(), fields, function }
}

impl Pair<'_> {
    pub fn compare(&mut self, case: &Case) -> Result<Verdict> {
        self.compare_observed(case, &mut ())
    }

    pub fn compare_observed(
        &mut self,
        case: &Case,
        observer: &mut dyn Observer,
    ) -> Result<Verdict> {
        let stop = self.locate(case, observer);
        Ok(match self.finish(stop)?.stop {
            None => Verdict::Same,
            Some(Stop { halt: Halt::Unanswered(_), .. }) => Verdict::Undefined,
            Some(Stop { place, function, halt: Halt::Unequal(answers) }) => {
                Verdict::Different(Difference { function, ..self.describe(case, place, &answers)? })
            }
        })
    }

    /// Quicker than `compare`, for trying many cases.
    pub fn symptom(&mut self, case: &Case) -> Result<Option<Symptom>> {
        if self.subject.as_engine().is_some()
            && let Some(Ok(symptom)) = self.oracle.as_worker().map(|it| it.try_against_engine(case))
        {
            return Ok(symptom);
        }
        let stop = self.locate(case, &mut ());
        Ok(match self.finish(stop)?.stop {
            Some(Stop { function, halt: Halt::Unequal(answers), .. }) => {
                Some(symptom_of(case, function, &answers))
            }
            _ => None,
        })
    }

    /// Drops all that comes after the first action or frame at which a case differs.
    pub fn cut_at(&mut self, case: Case, difference: Difference) -> Result<(Case, Difference)> {
        let cut = difference.cut(&case);
        let found = if cut == case { None } else { self.compare(&cut)?.difference() };
        Ok(found.map_or((case, difference), |found| (cut, found)))
    }

    /// Runs a case, which must then be finished. Where an action was compared by the sum of its
    /// frames, the case is run again to find the frame.
    fn locate(&mut self, case: &Case, observer: &mut dyn Observer) -> Result<Option<Stop>> {
        let stop = self.run(case, usize::MAX, observer);
        if let Some(follower) = self.subject.as_follower() {
            follower.end_case();
            return stop;
        }
        let Some(stop @ Stop { place, .. }) = stop? else { return Ok(None) };
        let was_summed = place.frame.is_none() && place.action_of(case).is_some_and(has_frames);
        let has_frames = |side: &mut dyn Side| side.as_summing().is_none_or(|it| it.has_frames());
        let finer = match was_summed && has_frames(self.subject) && has_frames(self.oracle) {
            true => self.run(case, place.action, &mut ())?,
            false => None,
        };
        Ok(finer.or(Some(stop)))
    }

    /// Waits for a follower's answers to the earliest case that has been located.
    fn finish(&mut self, located: Result<Option<Stop>>) -> Result<Followed> {
        let whole = || Followed { was_tested: true, ..Followed::default() };
        let followed = self.subject.as_follower().map_or_else(whole, |it| it.judge_case());
        Ok(Followed { stop: followed.stop.or(located?), ..followed })
    }

    fn run(
        &mut self,
        case: &Case,
        frames_from: usize,
        observer: &mut dyn Observer,
    ) -> Result<Option<Stop>> {
        let mut stepper = Stepper::pair(self.subject, self.oracle).with_frames_from(frames_from);
        match stepper.run(case, observer) {
            Err(Halt::Unanswered(NoAnswer::Unusable(error))) => Err(error),
            ran => Ok(ran.err().map(|halt| stepper.stop(halt))),
        }
    }

    /// The oracle must have just got there. One that was not drawing plays the case again.
    fn picture_at(&mut self, case: &Case, place: Place) -> Option<Picture> {
        self.oracle.as_worker().filter(|_| case.world.real_time)?;
        if !case.world.screen {
            let mut drawn = case.cut_at(place);
            drawn.world.screen = true;
            Stepper::alone(self.oracle).run(&drawn, &mut ()).ok()?;
        }
        self.oracle.as_worker()?.picture().ok()
    }

    fn describe(
        &mut self,
        case: &Case,
        place: Place,
        answers: &[Answer<Step>; 2],
    ) -> Result<Difference> {
        let picture = answers[1].is_ok().then(|| self.picture_at(case, place)).flatten();
        // Keeping the state all along would slow every case, so it is rebuilt for those that differ.
        let mut before = StateBefore { place, state: State::of(&case.world), actions: 0 };
        let frames_from = if place.frame.is_some() { place.action } else { usize::MAX };
        if answers[1].is_ok() {
            _ = Stepper::alone(self.oracle)
                .with_frames_from(frames_from)
                .run(&case.cut_at(place), &mut before);
        } else {
            _ = Stepper::alone(&mut Engine::default()).run(&case.cut_at(place), &mut before);
        }
        let difference = match answers {
            [Ok(one), Ok(other)] => Difference::of_steps(&before.state, [one, other]),
            _ => Difference::whole(field_of_death(answers), answers.each_ref().map(summary)),
        };
        let mut difference =
            Difference { picture, ..difference.at(case, place, before.state.clock()) };
        // Only OpenDUNE's answer may be saved as the expected one.
        let is_opendune = self.oracle.as_worker().is_none_or(|it| it.family().is_followed());
        if answers[1].is_ok() && self.oracle.as_engine().is_none() && is_opendune {
            difference.oracle_answer = usable(saved_answer(self.oracle, case))?.ok();
        }
        Ok(difference)
    }
}

struct StateBefore {
    place: Place,
    state: State,
    actions: usize,
}

impl Observer for StateBefore {
    fn see_moment(&mut self, moment: &Moment) {
        if moment.place.action == self.place.action && moment.place.frame < self.place.frame {
            self.state.apply(moment.step);
        }
    }

    fn wants_actions(&self) -> bool {
        true
    }

    fn see_action(&mut self, step: &Step) {
        if self.actions < self.place.action {
            self.state.apply(step);
        }
        self.actions += 1;
    }
}

fn summary<T>(answer: &Answer<T>) -> String {
    answer.as_ref().map_or_else(NoAnswer::to_string, |_| "answered".to_owned())
}

/// Compares the engine with the answer of OpenDUNE's that a case was saved with.
pub fn compare_with_saved(case: &Case, saved: SavedAnswer) -> Option<Difference> {
    let own = match answer_like(saved, &mut Engine::default(), case) {
        Ok(own) if own == saved => return None,
        Ok(own) => own.to_string(),
        Err(why) => why.to_string(),
    };
    let difference = Difference::whole("digest", [own, saved.to_string()]);
    Some(Difference { oracle_answer: Some(saved), ..difference })
}
