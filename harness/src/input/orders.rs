//! Who gives the player's orders.

use std::path::Path;

use anyhow::{Result, ensure};
use dune_core::campaign::Replayed;
use dune_core::rules::{Commander, Player};
use dune_engine::{Action, World};

use super::orders_file::{OrdersFile, TimedOrder};
use super::typed::TypedFile;
use super::written_orders::WrittenOrders;

/// As a user names them.
#[derive(Clone)]
pub enum Source {
    Player(Player),
    File(OrdersFile),
}

/// In one mission.
pub enum Orders {
    Player(Player, Box<dyn Commander + Send>),
    File(WrittenOrders),
    Replay(Replayed),
}

impl Source {
    /// `word` is a player's name, or a file from `folder` on.
    pub fn named(word: &Path, folder: &Path) -> Result<Self> {
        if let Some(player) = word.to_str().and_then(|it| it.parse().ok()) {
            return Ok(Self::Player(player));
        }
        let (path, players) = (folder.join(word), Player::ALL.map(Player::name).join(", "));
        ensure!(path.exists(), "there is no file {}. The players are: {players}", path.display());
        Ok(Self::File(OrdersFile::parse(&TypedFile::read(&path)?)?))
    }

    pub fn is_one_pass(&self) -> bool {
        matches!(self, Self::File(file) if file.is_one_pass)
    }

    pub fn start(&self, seed: u64) -> Orders {
        match self {
            &Self::Player(player) => Orders::Player(player, player.start(seed)),
            Self::File(file) => Orders::File(WrittenOrders::new(file.clone())),
        }
    }
}

impl Orders {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Player(player, _) => player.name(),
            Self::File(_) => "file",
            Self::Replay(_) => "replay",
        }
    }

    pub fn written(&self) -> Option<&WrittenOrders> {
        if let Self::File(written) = self { Some(written) } else { None }
    }

    pub fn commander(&mut self) -> &mut dyn Commander {
        match self {
            Self::Player(_, commander) => &mut **commander,
            Self::File(written) => written,
            Self::Replay(replayed) => replayed,
        }
    }
}

/// Passes on another's orders, and keeps each with its tick.
pub struct Noted<'a> {
    pub commander: &'a mut dyn Commander,
    pub given: Vec<TimedOrder>,
}

impl Commander for Noted<'_> {
    fn decide(&mut self, world: &World) -> Action {
        let action = self.commander.decide(world);
        if action.needs_main_loop() && !matches!(action, Action::Play { .. }) {
            self.given.push(TimedOrder {
                tick: Some(world.clock()),
                when: None,
                order: action.clone(),
            });
        }
        action
    }

    fn hear(&mut self, took: bool, world: &World) {
        self.commander.hear(took, world);
    }

    fn is_done(&self) -> bool {
        self.commander.is_done()
    }
}
