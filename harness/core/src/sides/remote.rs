//! A side in a worker process, which is replaced when it dies.

use anyhow::{Result, anyhow, bail};
use dune_engine::{Action, GameData, Setup};
use opendune_ffi::Family;
use opendune_ffi::worker::{Death, Worker as Process};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::answer::{Answer, MissingFunction, NoAnswer, usable};
use super::request::{GameRequest, Request};
use super::side::{Side, Summing, Worker};
use crate::cases::{Case, Picture, Step, Symptom, join_frame, lack_in_action, lack_in_world};
use crate::rules::{Batch, BatchDigests, BatchResult, Rule};

const MOST_RESTARTS: usize = 5;

pub struct Remote {
    /// What messages call it.
    name: String,
    pub(super) family: Family,
    start: Box<dyn Fn() -> Result<Process> + Send>,
    worker: Option<Process>,
    /// The case under way, with which a new worker can catch up.
    so_far: Case,
    /// The user's files that the worker has been sent.
    sent_data: Option<GameData>,
    /// Is told which of a build's breakpoints each batch has passed.
    pub on_hits: Option<Box<HitsListener>>,
}

type HitsListener = dyn Fn(&'static Rule, Vec<u64>) + Send;

impl Remote {
    /// The worker starts when it is first needed.
    pub fn new(name: String, start: impl Fn() -> Result<Process> + Send + 'static) -> Self {
        Self {
            name,
            family: Family::default(),
            start: Box::new(start),
            worker: None,
            so_far: Case::default(),
            sent_data: None,
            on_hits: None,
        }
    }

    /// Makes each worker answer a request first.
    pub fn greeting_with(self, request: GameRequest) -> Self {
        let (start, request) = (self.start, Request::Game(request));
        let greet = move || {
            let mut worker = start()?;
            worker
                .ask::<()>(&request)
                .map_err(|death| anyhow!("the worker {death} as it started"))
                .map(|()| worker)
        };
        Self { start: Box::new(greet), ..self }
    }

    /// The breakpoints passed since the last call. A worker that died took its hits with it.
    pub fn take_hits(&mut self) -> Vec<u64> {
        let has_any = self.on_hits.is_some() && self.worker.is_some();
        let request = has_any.then_some(Request::Game(GameRequest::TakeHits));
        request.and_then(|it| self.ask(&it).ok()).unwrap_or_default()
    }

    /// A worker that is killed from outside is replaced, and asked again.
    pub fn ask<Reply: DeserializeOwned>(&mut self, request: &Request) -> Answer<Reply> {
        let own_data = request.clone().data_places().into_iter().find_map(Option::take);
        let data = own_data.or_else(|| self.so_far.world.data.clone());
        for _ in 0..MOST_RESTARTS {
            let (is_new, mut first) = (self.worker.is_none(), Vec::new());
            if let Some(data) = data.as_ref().filter(|_| is_new || self.sent_data != data) {
                let folder = data.folder.as_deref().cloned();
                first.push(Request::UseData(data.hash().to_owned(), data.files().clone(), folder));
            }
            if is_new && matches!(request, Request::Act(_) | Request::ActWhole(_)) {
                first.push(Request::Digest(vec![self.so_far.clone()]));
            }
            self.sent_data.clone_from(&data);
            let worker = self.worker.take().map_or_else(&self.start, Ok);
            let mut worker = worker.map_err(NoAnswer::Unusable)?;
            let caught_up = first.iter().try_for_each(|it| worker.ask::<IgnoredAny>(it).map(drop));
            match caught_up.and_then(|()| worker.ask(request)) {
                Ok(reply) => {
                    self.worker = Some(worker);
                    return Ok(reply);
                }
                Err(Death::Killed) => {}
                Err(death @ Death::Unsuitable(_)) => {
                    return Err(NoAnswer::Unusable(anyhow!("{} {death}", self.name)));
                }
                Err(Death::Lacks(name)) => {
                    return Err(NoAnswer::Unusable(MissingFunction(name).into()));
                }
                Err(death) => return Err(NoAnswer::Died(death)),
            }
        }
        Err(NoAnswer::Unusable(anyhow!(
            "the worker process keeps being killed; is the machine out of memory?"
        )))
    }

    /// Frames of one action are joined up again, so that a long run takes no more room than a short one.
    fn note(&mut self, action: &Action) {
        if !self.so_far.actions.last_mut().is_some_and(|last| join_frame(last, action)) {
            self.so_far.actions.push(action.clone());
        }
    }

    fn check(&self, lack: Option<String>) -> Answer<()> {
        lack.map_or(Ok(()), |it| Err(NoAnswer::Lacking(format!("{} has no {it}", self.family))))
    }

    fn give(&mut self, action: &Action, request: fn(Action) -> Request) -> Answer<Step> {
        self.check(lack_in_action(self.family, action))?;
        let step = self.ask(&request(action.clone()));
        self.note(action);
        step
    }

    /// For requests that the worker is expected to survive.
    pub fn demand<Reply: DeserializeOwned>(&mut self, request: &Request) -> Result<Reply> {
        match usable(self.ask(request))? {
            Ok(reply) => Ok(reply),
            Err(why) => bail!("{} {why}; `verify` will find the case", self.name),
        }
    }
}

impl Side for Remote {
    fn set_up(&mut self, world: &Setup) -> Answer<Step> {
        self.check(lack_in_world(self.family, world))?;
        self.so_far = Case { world: world.clone(), actions: Vec::new() };
        self.ask(&Request::SetUp(world.clone().into()))
    }

    fn act(&mut self, action: &Action) -> Answer<Step> {
        self.give(action, Request::Act)
    }

    fn as_summing(&mut self) -> Option<&mut dyn Summing> {
        Some(self)
    }

    fn as_worker(&mut self) -> Option<&mut dyn Worker> {
        Some(self)
    }
}

impl Summing for Remote {
    fn act_whole(&mut self, action: &Action) -> Answer<Step> {
        self.give(action, Request::ActWhole)
    }

    fn has_frames(&self) -> bool {
        true
    }
}

impl Worker for Remote {
    fn family(&self) -> Family {
        self.family
    }

    fn try_against_engine(&mut self, case: &Case) -> Answer<Option<Symptom>> {
        self.ask(&Request::Try(case.clone().into()))
    }

    fn compare_with_engine(&mut self, batch: &Batch) -> Answer<BatchResult> {
        self.ask(&Request::CompareBatch(batch.clone()))
    }

    fn digest(&mut self, batch: &Batch) -> Answer<BatchDigests> {
        // What ran since the last batch was of that one's rule, and is noted already.
        self.take_hits();
        let digests = self.ask(&Request::DigestBatch(batch.clone()));
        let hits = self.take_hits();
        self.on_hits.iter().for_each(|listener| listener(batch.rule, hits.clone()));
        digests
    }

    fn picture(&mut self) -> Answer<Picture> {
        let (pixels, palette) = self.ask(&Request::Game(GameRequest::Picture))?;
        Ok(Picture { pixels, palette })
    }
}
