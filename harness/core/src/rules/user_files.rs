//! A user's own files, a mod's profile, a scenario or scripts, and the cases that are made from them.

use dune_engine::ini::IniText;
use dune_engine::save::Save;
use dune_engine::{Action, GameData, Mode, Setup, World};
use serde::{Deserialize, Serialize};

use super::generate::{InScenario, Scene};
use super::missions::screen;
use crate::cases::{Case, Digest, Mod, Roster, apply_mod};
use crate::rules::Rule;

/// What generated cases are made to fit.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct UserFiles {
    /// With a profile, these are the only figures that a case replaces.
    pub figures: Option<Mod>,
    pub scenario: Option<Scenario>,
    /// A game that someone has played, which is then the only case.
    pub replay: Option<Box<Case>>,
    /// Their scripts and picture numbers. A worker is sent these once, and apart.
    #[serde(skip)]
    pub data: Option<GameData>,
}

/// A scenario's file, or a saved game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scenario {
    pub text: IniText,
    /// From the file's name. Without one, cases try every mission.
    pub number: Option<u8>,
}

impl UserFiles {
    pub fn is_given(&self) -> bool {
        self.figures.is_some()
            || self.scenario.is_some()
            || self.replay.is_some()
            || self.data.is_some()
    }

    pub fn data_hash(&self) -> Option<String> {
        self.data.as_ref().map(|data| data.hash().to_owned())
    }

    /// Gives a world the mod's figures, except where it states its own.
    pub fn apply_mod(&self, world: &mut Setup) {
        self.figures.iter().for_each(|figures| apply_mod(figures, world));
    }

    /// One case of a seeded campaign.
    pub fn case(&self, rule: &Rule, seed: u64, index: u64) -> Case {
        if let Some(replay) = &self.replay {
            return *replay.clone();
        }
        let number =
            Digest::of_all([Digest::of(rule.name.as_bytes()), Digest(seed), Digest(index)]);
        let scenario = self.scenario.as_ref().zip(rule.in_scenario);
        let figures = self.figures.clone().or(scenario.map(|_| Mod::new()));
        Scene::case(number.0, figures.as_ref(), |scene| {
            scene.world.data.clone_from(&self.data);
            match scenario {
                Some((scenario, add_actions)) => _ = scenario.load_and_act(scene, add_actions),
                None => rule.generator.0(scene),
            }
        })
    }

    /// Why a rule can't start from the scenario, if there is one.
    pub fn obstacle(&self, rule: &Rule) -> Option<&'static str> {
        if self.replay.is_some() {
            return (rule.name != screen::RULE.name).then_some("takes no mouse or keys");
        }
        let scenario = self.scenario.as_ref()?;
        let Some(add_actions) = rule.in_scenario else {
            return Some("makes a world of its own, or reads none");
        };
        let mut acts = false;
        Scene::case(0, Some(&Mod::new()), |scene| {
            // The last mission drops the most units.
            scene.world.mission = Some(9);
            acts = scenario.load_and_act(scene, add_actions).is_some();
        });
        (!acts).then_some("finds nothing to act on in this scenario")
    }
}

impl Scenario {
    /// The campaign's first and last missions have one scenario, the eighth two and the rest three.
    pub fn mission(&self) -> Option<u8> {
        match self.number? {
            number @ 1..22 => Some((number + 4) / 3),
            number => (number == 22).then_some(9),
        }
    }

    /// The case that only loads it.
    pub fn case(&self, mode: Mode, mission: u8, figures: &Mod, unprepared: bool) -> Case {
        Case { world: self.world(mode, mission, figures), actions: vec![self.load(unprepared)] }
    }

    pub fn is_save(&self) -> bool {
        Save::is_one(self.text.bytes())
    }

    pub(super) fn load(&self, unprepared: bool) -> Action {
        match self.is_save() {
            true => Action::Load { bytes: self.text.bytes().to_vec() },
            false => Action::LoadScenario { unprepared, text: self.text.clone() },
        }
    }

    /// The world to load it into.
    pub(super) fn world(&self, mode: Mode, mission: u8, figures: &Mod) -> Setup {
        let mut world = Setup::default();
        (world.mode, world.mission) = (Some(mode), Some(mission));
        (world.scenario_number, world.figures) = (self.number, figures.clone());
        world
    }

    fn load_and_act(&self, scene: &mut Scene, add_actions: InScenario) -> Option<()> {
        scene.world.mission = self.mission().or(scene.world.mission);
        scene.world.scenario_number = self.number.or(scene.world.scenario_number);
        let load = self.load(false);
        let mut world = World::new(&scene.world).ok()?;
        let loaded = world.apply(&load);
        scene.act(load);
        loaded.ok()?;
        let roster = Roster::of_world(&mut world);
        if scene.rival == roster.player {
            scene.rival = scene.player();
        }
        scene.world.player = Some(roster.player);
        add_actions(scene, &roster)
    }
}
