//! What the generators of the main loop's rules share.

use crate::rules::prelude::*;

pub fn any_click(d: &Dice, at: Target) -> Click<Target> {
    let (order, unit) =
        (d.pick(&[Order::Attack, Order::Move, Order::Guard, d.pick(Order::ALL)]), d.pick(U::ALL));
    let item = d.pick(&[Item::Unit(unit), d.pick(S::ALL).into()]);
    d.pick(&[
        Click::Map(at),
        Click::Map(at),
        Click::Look(at),
        Click::Aim(at),
        Click::Order(order),
        Click::ShiftOrder(order),
        Click::Name,
        Click::Cancel,
        Click::Repair,
        Click::Production,
        Click::Place,
        Click::Launch,
        Click::Menu,
        Click::Upgrade,
        Click::Build(item),
        Click::Buy(unit, d.between(0, 4) as u8),
    ])
}

impl Scene {
    /// Gives the world the main loop, and in a share of the cases running scripts.
    pub(super) fn main_loop(&mut self, percent_with_scripts: usize) {
        (self.world.main_loop, self.world.hints_off) = (true, self.dice.percent(60));
        self.keep_view_on_grid();
        if self.dice.percent(percent_with_scripts) {
            self.world.scripts = self.world.playing_scripts();
        }
    }

    /// Takes the action that loads a user's scenario or save, and gives the main loop's way to do that.
    pub fn take_start(&mut self) -> Option<Action> {
        self.actions.pop().map(|load| match load {
            Action::LoadScenario { text, .. } => Action::Begin { text },
            other => other,
        })
    }

    /// With any options and sound devices. The world must have the main loop.
    pub fn in_real_time(&mut self) {
        let (d, world) = (&self.dice, &mut self.world);
        (world.real_time, world.screen, world.hints_off) = (true, d.percent(75), d.percent(30));
        (world.music_off, world.sounds_off, world.auto_scroll) =
            (d.percent(20), d.percent(20), d.percent(50));
        (world.no_voices, world.midi, world.speed) =
            (d.percent(25), d.percent(50), d.maybe(50, || d.pick(dune_engine::Speed::ALL)));
        // The screen is drawn before any click can move the view back on to the grid.
        world.camera = Tile::new(world.camera.x(), world.camera.y().min(53));
    }

    /// No click can move the view below these rows, and scrolling from there is refused. A rare world keeps such a view.
    pub fn keep_view_on_grid(&mut self) {
        let camera = self.world.camera;
        if !self.dice.one_in(20) {
            self.world.camera = Tile::new(camera.x(), camera.y().min(54));
        }
    }

    /// Plays about so many ticks, in frames that are long enough to keep their number small.
    pub(super) fn pass(&mut self, ticks: u16) {
        let frame = self.dice.between(1, 1 + ticks / 25).max(ticks / 60);
        self.act(play(ticks, (frame > 1).then_some(frame), &[]));
    }

    /// Moves the scene away from the edge, as the radar can't be clicked outside the area in play.
    pub(super) fn keep_in_play(&mut self) {
        let span = self.world.map_size().span();
        let inside = |along: u8| along.clamp(span.start + 3, span.end - 6);
        if self.dice.percent(90) {
            self.centre = Tile::new(inside(self.centre.x()), inside(self.centre.y()));
        }
    }

    /// Enough money for most things, and room to keep it.
    pub(super) fn fund_player(&mut self) {
        self.credits(self.player(), &[5, 300, 999]);
        self.world.allowance = self.dice.pick(&[0, 5000, 5000, u16::MAX]);
    }
}
