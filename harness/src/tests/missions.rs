//! The bundled missions, the stand-in scripts and the random player, in the engine.

use std::collections::BTreeSet;

use dune_core::cases::field;
use dune_core::rules::{Commander, RandomPlayer, Silent, Start, conduct_in_engine};
use dune_engine::mission::{BUNDLED, Bundled};
use dune_engine::observe::{Field, Part};
use dune_engine::{Action, Ending, House, Item, World};

/// Notes every type that comes on the map, looking every few ticks.
struct Census<'a> {
    player: &'a mut dyn Commander,
    waiting: u32,
    seen: &'a mut BTreeSet<Item>,
}

impl Commander for Census<'_> {
    fn decide(&mut self, world: &World) -> Action {
        self.seen.extend(world.units().map(|it| Item::from(it.kind)));
        self.seen
            .extend(world.structures().flat_map(|it| [Some(it.kind.into()), it.holds]).flatten());
        if self.waiting == 0 {
            match self.player.decide(world) {
                Action::Play { ticks, .. } => self.waiting = ticks,
                order => return order,
            }
        }
        let ticks = self.waiting.min(20);
        self.waiting -= ticks;
        Action::play(ticks)
    }
}

fn play(bundled: &Bundled, player: &mut dyn Commander) -> World {
    let start = Start::bundled(bundled);
    conduct_in_engine(start.case(), Start::DEFAULT_TICKS, player).unwrap().1
}

#[test]
fn the_bundled_missions_use_every_type_and_the_random_player_wins_by_each_flag() {
    let mut seen = BTreeSet::new();
    let mut ending = |bundled| {
        play(
            bundled,
            &mut Census {
                player: &mut RandomPlayer::new(Start::DEFAULT_SEED),
                waiting: 0,
                seen: &mut seen,
            },
        )
        .ending()
    };
    let [conquest, quota, _, time_out] = [0, 1, 2, 3].map(|n| ending(&BUNDLED[n]));
    assert_eq!([conquest, quota, time_out], [Some(Ending::Won); 3]);
    // Walls and slabs become ground as they are laid, so no census meets them.
    let is_laid = |item: &Item| {
        let mut rows = BUNDLED.iter().flat_map(|it| it.text.lines());
        rows.any(|row| row.starts_with("GEN") && row.ends_with(item.ini_name()))
    };
    assert_eq!(Vec::from_iter(Item::all().filter(|it| !seen.contains(it) && !is_laid(it))), []);
}

#[test]
fn an_idle_player_is_overrun_and_the_accounts_match_the_games_tallies() {
    let mut world = play(&BUNDLED[0], &mut Silent);
    assert_eq!(world.ending(), Some(Ending::Lost));
    let mut changes = Vec::new();
    world.collect_changes(&mut changes);
    let tally = |(part, number): (Part, u8)| {
        changes
            .iter()
            .find(|it| it.field == Field::new(part, 0, number))
            .map_or(0, |it| it.value as u64)
    };
    let [own, enemy] = [House::Atreides, House::Harkonnen].map(|house| world.accounts(house));
    assert!(
        own.income > 700 && enemy.income > 700 && enemy.units_built > 0 && enemy.units_lost > 0
    );
    assert_eq!(
        [own.income, enemy.income, own.structures_lost.into()],
        [
            field!(Game, harvested_allied),
            field!(Game, harvested_enemy),
            field!(Game, destroyed_allied)
        ]
        .map(tally)
    );
}
