//! A port as a side. A request holds only the oracle's state, so many are sent before any is answered.
//! The side returns the oracle's step at once, and checks the port's as its answers come.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use dune_engine::{Action, Setup};

use super::connection::{Connection, Request, Terms};
use super::lines::Said;
use super::patience::Patience;
use super::{named, numbered};
use crate::cases::{Place, Step, function_of};
use crate::sides::answer::{Answer, Halt, NoAnswer, Stop};
use crate::sides::following::{Judge, Question, Shadow, with_slots};
use crate::sides::scope::Scope;
use crate::sides::side::{Followed, Follower, Side};

/// How many steps may wait to be checked, and how many are sent at a time.
const MOST_PENDING: usize = 1024;
const STEPS_TO_A_WRITE: usize = 96;

enum Pending {
    /// A step that the port is not asked.
    Told(Step),
    Asked(Box<Asked>),
    EndOfCase,
}

struct Asked {
    request: Request,
    question: Question,
    action: Action,
    place: Place,
}

enum News {
    Named(named::News),
    Numbered(Box<numbered::News>),
}

/// The earliest case that is pending.
#[derive(Default)]
struct Checking {
    judge: Judge,
    followed: Followed,
    /// Whether it has differed or has been declined, so that its other answers don't count.
    is_settled: bool,
}

pub struct PortSide {
    scope: Arc<Scope>,
    terms: Arc<Terms>,
    patience: Arc<Patience>,
    connection: Option<Connection>,
    shadow: Shadow,
    place: Place,
    news: Option<News>,
    pending: VecDeque<Pending>,
    /// How many of those the running process has been sent, and how many end a case.
    sent: usize,
    ends: usize,
    checking: Checking,
    checked: VecDeque<Followed>,
}

impl PortSide {
    pub fn new(scope: Arc<Scope>, terms: Arc<Terms>, patience: Arc<Patience>) -> Self {
        let (connection, place, news, pending, sent, ends, checking, checked) = Default::default();
        let shadow = Shadow::unobserved();
        Self {
            scope,
            terms,
            patience,
            connection,
            shadow,
            place,
            news,
            pending,
            sent,
            ends,
            checking,
            checked,
        }
    }

    fn note(&mut self, oracle: &Step) {
        match (&mut self.news, &self.terms.numbering) {
            (Some(News::Named(news)), _) => news.note(oracle),
            (Some(News::Numbered(news)), Some(numbering)) => news.note(oracle, numbering),
            _ => {}
        }
    }

    /// Runs an action in the shadow, and makes its request if the port is to be asked.
    fn ask(&mut self, action: &Action) -> Answer<(Question, Option<Request>)> {
        let Self { scope, shadow, news, terms, .. } = self;
        Ok(match (news, &terms.numbering) {
            (Some(News::Named(news)), _) => {
                let (question, asked) =
                    shadow.act(scope, action, |world| with_slots(action, world))?;
                let request = asked.map(|it| Request::Named(news.request(it, &question)));
                (question, request)
            }
            (Some(News::Numbered(news)), Some(numbering)) => {
                let (question, call) = shadow.act(scope, action, |world| {
                    news.note_unobserved(world, numbering);
                    numbered::Call::of(action, world)
                })?;
                let seeds =
                    numbering.entries_of(question.generators[0]).filter(|_| !terms.wants_draws);
                let request = call.map(|it| Request::Numbered(news.request(it, seeds)));
                (question, request)
            }
            _ => shadow.act(scope, action, |_| None)?,
        })
    }

    fn add(&mut self, step: Pending) {
        self.pending.push_back(step);
        if self.pending.len() - self.sent >= STEPS_TO_A_WRITE {
            self.send();
        }
        while self.pending.len() > MOST_PENDING {
            self.check_next();
        }
    }

    fn send(&mut self) {
        let Some(connection) = &mut self.connection else { return };
        let requests = self.pending.range(self.sent..).filter_map(|step| match step {
            Pending::Asked(asked) => Some((&asked.request, &asked.question)),
            _ => None,
        });
        connection.send(&self.terms, requests);
        self.sent = self.pending.len();
    }

    /// The answer to the first pending step. After a fault the process has been ended.
    fn receive(&mut self) -> Result<Said, String> {
        let Some(Pending::Asked(asked)) = self.pending.front() else { unreachable!("it is asked") };
        let verb = asked.question.verb;
        let patience = self.patience.with(verb).inspect_err(|_| self.connection = None)?;
        if self.connection.is_none() {
            (self.connection, self.sent) =
                (Some(Connection::open(&self.terms, self.patience.whole)?), 0);
        }
        if self.sent == 0 {
            self.send();
        }
        let (Some(connection), Some(Pending::Asked(asked))) =
            (&mut self.connection, self.pending.front())
        else {
            unreachable!("both have just been seen to")
        };
        let started = Instant::now();
        let said = connection.receive(&self.terms, &asked.question, patience);
        let wait = started.elapsed();
        said.inspect(|_| self.patience.note_answer(wait)).map_err(|fault| {
            let fault = self.connection.take().map(|it| it.blame(&fault)).unwrap_or(fault);
            if wait >= patience {
                self.patience.note_timeout(verb, &fault);
            }
            fault
        })
    }

    fn check_next(&mut self) {
        // A new process knows nothing of the case that its forerunner failed in.
        let is_lost = self.checking.is_settled && self.connection.is_none();
        let is_asked = matches!(self.pending.front(), Some(Pending::Asked(_)));
        let said = (is_asked && !is_lost).then(|| self.receive());
        self.sent = self.sent.saturating_sub(1);
        match (self.pending.pop_front(), said) {
            (Some(Pending::EndOfCase), _) => {
                let Checking { judge, followed, .. } = mem::take(&mut self.checking);
                self.checked.push_back(Followed { was_tested: judge.was_tested, ..followed });
                self.ends -= 1;
            }
            _ if self.checking.is_settled => {}
            (Some(Pending::Told(step)), _) => self.checking.judge.note(&self.scope, &step),
            (Some(Pending::Asked(asked)), Some(said)) => {
                self.checking.check(&self.scope, *asked, said)
            }
            _ => {}
        }
    }
}

impl Checking {
    fn check(&mut self, scope: &Scope, asked: Asked, said: Result<Said, String>) {
        let Asked { question, action, place, .. } = asked;
        let own = match said {
            Ok(Said::Answer(own)) => Some(Ok(self.judge.merge(scope, &question, own))),
            Ok(Said::Decline { reason, is_for_case }) => {
                scope.used.note_decline(&reason);
                self.followed.declined.get_or_insert(reason);
                self.is_settled = is_for_case;
                None
            }
            Err(fault) => Some(Err(NoAnswer::Failed(fault))),
        };
        self.judge.note(scope, &question.oracle);
        if let Some(own) = own.filter(|own| own.as_ref().ok() != Some(&question.oracle)) {
            let halt = Halt::Unequal([own, Ok(question.oracle)].into());
            self.followed.stop = Some(Stop { place, function: function_of(&action), halt });
            self.is_settled = true;
        }
    }
}

impl Side for PortSide {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        let step = self.shadow.set_up(&self.scope, world)?;
        self.news = Some(match &self.terms.numbering {
            None => News::Named(named::News::of(world)),
            Some(numbering) => News::Numbered(numbered::News::of(world, numbering).into()),
        });
        self.note(&step);
        self.add(Pending::Told(step.clone()));
        Ok(step)
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        let is_settled = self.ends == 0 && self.checking.is_settled;
        if is_settled && self.checking.followed.stop.is_some() {
            return Err(NoAnswer::Failed("has differed already".to_owned()));
        }
        // Nothing more is asked once the port has declined the case, or the oracle has failed.
        if is_settled || self.shadow.followed.is_none() {
            self.news = None;
        }
        let (question, request) = self.ask(action)?;
        let step = question.oracle.clone();
        self.note(&step);
        self.add(match request {
            Some(request) => Pending::Asked(
                Asked { request, question, action: action.clone(), place: self.place }.into(),
            ),
            None => Pending::Told(question.oracle),
        });
        Ok(step)
    }

    fn as_follower(&mut self) -> Option<&mut dyn Follower> {
        Some(self)
    }
}

impl Follower for PortSide {
    fn follow(&mut self, oracle: &Step, place: Place) {
        (self.shadow.followed, self.place) = (Some(oracle.clone()), place);
    }

    fn end_case(&mut self) {
        self.ends += 1;
        self.add(Pending::EndOfCase);
    }

    fn judge_case(&mut self) -> Followed {
        while self.checked.is_empty() && self.ends > 0 {
            self.check_next();
        }
        self.checked.pop_front().unwrap_or_default()
    }
}
