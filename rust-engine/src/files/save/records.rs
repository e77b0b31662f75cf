//! The layout of each record of a save.

use super::VERSION;
use super::tape::{Record, Tape};
use crate::basics::{House, MapSize, Position, StructureKind, Tile, UnitKind};
use crate::state::{
    Credits, HouseState, Interface, Link, Marks, Object, Owner, PICTURE_ROOM, Reinforcement, SLOTS,
    Script, Settings, Square, Structure, StructureId, Tally, Team, TeamId, Unit, UnitId,
};

/// The scenario and the interface.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Info {
    pub tally: Tally,
    /// Its `started` is the ticks since then.
    pub settings: Settings,
    pub map_size: MapSize,
    pub pictures: [[u8; PICTURE_ROOM]; 3],
    pub reinforcements: [Reinforcement; SLOTS],
    pub allowance: Credits,
    pub interface: Interface,
    pub scenario_number: u8,
    pub mission_index: u8,
    pub stock: [i16; UnitKind::ALL.len()],
    pub last_starport: StructureId,
}

impl Record for Info {
    const BYTES: usize = 330;

    fn lay_out(&mut self, tape: &mut Tape) {
        let Self { tally, settings, interface, .. } = self;
        tape.plain([&mut { VERSION }]);
        tape.plain([&mut tally.score]);
        tape.plain([&mut settings.win_flags, &mut settings.lose_flags]);
        tape.plain([&mut settings.seed]);
        tape.field(2, "map scale", &mut self.map_size);
        tape.plain([&mut settings.time_out]);
        tape.plain(self.pictures.as_flattened_mut());
        tape.plain(
            [&mut tally.killed, &mut tally.destroyed, &mut tally.harvested].into_iter().flatten(),
        );
        for it in &mut self.reinforcements {
            tape.plain([&mut it.unit]);
            let is_known = it.unit == u16::MAX || usize::from(it.unit) < UnitId::COUNT;
            tape.require(is_known, "reinforcement's unit", it.unit.into());
            tape.field(2, "reinforcement's place", &mut it.arrival);
            tape.plain([&mut it.time_left, &mut it.period]);
            tape.field(2, "reinforcement's flag for repeating", &mut it.repeats);
        }
        tape.plain([&mut self.allowance]);
        tape.plain([&mut settings.minimap, &mut settings.cursor]);
        let is_on_grid = settings.cursor == u16::MAX || usize::from(settings.cursor) < Tile::COUNT;
        tape.require(is_on_grid, "selected tile", settings.cursor.into());
        settings.selection = settings.cursor;
        tape.field(1, "sort of selection", &mut interface.cursor);
        let (mut placed, kind) = interface.placing.unzip();
        let mut kind = kind.and_then(StructureKind::from_number);
        tape.optional(1, "type being placed", &mut kind);
        tape.plain([&mut interface.earlier_selection]);
        tape.optional(2, "structure being placed", &mut placed);
        tape.require(
            placed.is_some() == kind.is_some(),
            "structure being placed",
            placed.map_or(0xFFFF, |id| id.0.into()),
        );
        interface.placing = placed.zip(kind.map(|it| it as u16));
        tape.optional(2, "selected unit", &mut interface.selected);
        tape.optional(2, "unit being aimed", &mut interface.ordered);
        tape.optional(2, "order being aimed", &mut interface.order);
        tape.plain([&mut settings.regions]);
        tape.field(2, "scenario", &mut self.scenario_number);
        tape.field(2, "mission, from 0,", &mut self.mission_index);
        tape.require(self.mission_index < 9, "mission, from 0,", self.mission_index.into());
        tape.plain([&mut interface.hints_shown, &mut interface.later_hints, &mut settings.started]);
        // Of the two, this one counts.
        tape.plain([&mut self.allowance]);
        tape.plain(&mut self.stock);
        tape.plain([&mut interface.missile_countdown]);
        // The game picks what to announce by it.
        let seconds = interface.missile_countdown;
        tape.require(
            seconds <= Interface::SECONDS_TO_AIM,
            "Death Hand's countdown",
            seconds.into(),
        );
        tape.optional(2, "Death Hand", &mut interface.missile);
        tape.field(2, "starport", &mut self.last_starport);
    }
}

fn position(tape: &mut Tape, Position { x, y }: &mut Position) {
    tape.plain([x, y]);
}

impl Record for (House, HouseState) {
    const BYTES: usize = 66;

    fn lay_out(&mut self, tape: &mut Tape) {
        let (house, it) = self;
        tape.field(2, "house", house);
        tape.plain([&mut it.harvesters_due]);
        tape.flags(
            2,
            [
                &mut it.present,
                &mut it.human,
                &mut it.was_attacked,
                &mut it.ai_active,
                &mut it.radar,
            ],
        );
        tape.require(it.present, "flag for being used", 0);
        tape.plain([&mut it.units, &mut it.unit_cap, &mut it.enemies_seen, &mut it.allies_seen]);
        tape.plain([&mut it.owned]);
        tape.plain([&mut it.credits, &mut it.storage]);
        tape.plain([&mut it.power_made, &mut it.power_used, &mut it.windtraps, &mut it.quota]);
        position(tape, &mut it.palace);
        tape.unused(2);
        tape.plain([
            &mut it.unit_alarm,
            &mut it.worm_alarm,
            &mut it.base_alarm,
            &mut it.delivery_wait,
        ]);
        tape.optional(2, "starport's order", &mut it.ordered);
        for lost in &mut it.lost {
            tape.field(2, "type to rebuild", &mut lost.kind);
            tape.field(2, "tile to rebuild on", &mut lost.at);
        }
    }
}

/// One that has stopped is written as if at word 0, and so runs from there after a load.
fn script(tape: &mut Tape, it: &mut Script) {
    tape.plain([&mut it.delay]);
    tape.field(4, "script's counter", it.counter.get_or_insert(0));
    tape.unused(4);
    tape.plain([&mut it.result]);
    tape.plain([&mut it.frame_pointer, &mut it.stack_pointer]);
    tape.plain(it.variables.iter_mut().chain(&mut it.stack));
    let mut nesting = 0_u8;
    tape.plain([&mut nesting]);
    tape.require(nesting == 0, "script's flag for a subroutine", nesting.into());
}

/// All but the slot and the type, which come first.
fn object(tape: &mut Tape, it: &mut Object, holds_structure: bool) {
    if holds_structure {
        let mut held = it.link.map(Link::as_structure);
        tape.optional(1, "link", &mut held);
        it.link = held.map(Link::Structure);
    } else {
        let mut held = it.linked_unit();
        tape.optional(1, "link", &mut held);
        it.link = held.map(Link::Unit);
    }
    let f = &mut it.flags;
    #[rustfmt::skip]
    tape.flags(4, [
        &mut f.used, &mut f.alive, &mut f.off_map, &mut f.smoking, &mut f.second_shot_due,
        &mut f.flicker, &mut f.big, &mut f.wobbling, &mut f.loaded, &mut f.from_scenario,
        &mut f.decays, &mut f.highlighted, &mut f.redraw, &mut f.repairing, &mut f.on_hold,
        &mut false, &mut f.is_unit, &mut f.upgrading,
    ]);
    tape.field(1, "house", &mut it.owner);
    tape.plain([&mut it.seen_by]);
    position(tape, &mut it.position);
    tape.plain([&mut it.hitpoints]);
    script(tape, &mut it.script);
}

fn slot(tape: &mut Tape, slot: &mut Option<u8>, count: usize) {
    let mut number = u16::from(slot.unwrap_or(0));
    tape.plain([&mut number]);
    tape.require(usize::from(number) < count, &format!("slot in a pool of {count}"), number.into());
    *slot = Some(number as u8);
}

impl Record for Unit {
    const BYTES: usize = 128;

    fn lay_out(&mut self, tape: &mut Tape) {
        slot(tape, &mut self.slot, UnitId::COUNT);
        tape.field(1, "type", &mut self.kind);
        object(tape, self, false);
        tape.require(self.flags.is_unit || !self.flags.used, "flag for being a unit", 0);
        tape.unused(2);
        position(tape, &mut self.destination);
        tape.field(2, "origin", &mut self.origin);
        tape.field(1, "order", &mut self.order);
        tape.optional(1, "next order", &mut self.next_order);
        tape.field(1, "delay to fire", &mut self.reload);
        tape.plain([&mut self.distance_left]);
        tape.field(2, "target", &mut self.target);
        tape.field(2, "destination", &mut self.move_target);
        tape.plain([&mut self.load, &mut self.deviation]);
        // The DOS game knows no other. OpenDUNE's own chunk has the true one.
        self.deviated_to = if self.deviation == 0 { House::default() } else { House::Ordos };
        self.trail.iter_mut().for_each(|it| position(tape, it));
        for turn in [&mut self.hull, &mut self.turret] {
            tape.plain([&mut turn.rate]);
            tape.plain([&mut turn.goal, &mut turn.facing]);
        }
        tape.plain([
            &mut self.pace,
            &mut self.progress,
            &mut self.stride,
            &mut self.throttle,
            &mut self.wobble,
        ]);
        tape.plain([&mut self.frame]);
        let mut team = self.team.map_or(0, |it| it.0 + 1);
        tape.plain([&mut self.blink, &mut team]);
        tape.require(usize::from(team) <= TeamId::COUNT, "team", team.into());
        self.team = team.checked_sub(1).map(TeamId);
        tape.plain([&mut self.frame_timer]);
        self.route.0.iter_mut().for_each(|step| tape.optional(1, "route's step", step));
    }
}

/// What OpenDUNE adds to a unit.
#[derive(Clone, Default)]
pub(super) struct Addition {
    pub id: UnitId,
    pub reload: u16,
    pub deviated_to: House,
}

impl Addition {
    pub fn of(unit: &Unit) -> Self {
        Self { id: UnitId(unit.stated_slot()), reload: unit.reload, deviated_to: unit.deviated_to }
    }
}

impl Record for Addition {
    const BYTES: usize = 18;

    fn lay_out(&mut self, tape: &mut Tape) {
        tape.field(2, &format!("slot in a pool of {}", UnitId::COUNT), &mut self.id);
        tape.plain([&mut self.reload]);
        tape.field(1, "house that deviated it", &mut self.deviated_to);
        tape.unused(13);
    }
}

impl Record for Structure {
    const BYTES: usize = 88;

    fn lay_out(&mut self, tape: &mut Tape) {
        slot(tape, &mut self.slot, StructureId::COUNT);
        tape.field(1, "type", &mut self.kind);
        object(tape, &mut self.object, self.kind == StructureKind::Yard);
        // The game would read it as a unit, past its end.
        tape.require(!self.flags.is_unit, "flag for being a unit", 1);
        tape.field(2, "builder's house", &mut self.builder);
        tape.plain([&mut self.picture_offset]);
        tape.unused(1);
        tape.plain([&mut self.product]);
        tape.plain([&mut self.upgrade_level, &mut self.upgrade_left]);
        tape.plain([&mut self.countdown, &mut self.owed]);
        tape.plain([&mut self.activity]);
        tape.plain([&mut self.powered_hitpoints]);
    }
}

/// It lacks the square's `base`.
impl Record for (Tile, Square) {
    const BYTES: usize = 6;

    fn lay_out(&mut self, tape: &mut Tape) {
        let (tile, it) = self;
        tape.field(2, "tile", tile);
        let (mut pictures, mut marks) =
            (it.ground | u16::from(it.overlay) << 9, it.owner.0 | it.marks.bits() << 3);
        tape.plain([&mut pictures]);
        tape.plain([&mut marks, &mut it.occupant]);
        (it.ground, it.overlay) = (pictures % 512, (pictures >> 9) as u8);
        (it.owner, it.marks) = (Owner(marks % 8), Marks::from_bits_truncate(marks >> 3));
    }
}

impl Record for Team {
    const BYTES: usize = 83;

    fn lay_out(&mut self, tape: &mut Tape) {
        slot(tape, &mut self.slot, TeamId::COUNT);
        let mut is_used = true;
        tape.flags(2, [&mut is_used]);
        tape.require(is_used, "flag for being used", 0);
        tape.plain([&mut self.members, &mut self.fewest, &mut self.most]);
        tape.field(2, "movement", &mut self.movement);
        tape.plain([&mut self.tactic]);
        tape.field(2, "first tactic", &mut self.first_tactic);
        tape.field(1, "house", &mut self.owner);
        tape.unused(3);
        position(tape, &mut self.position);
        tape.plain([&mut self.target_tile]);
        tape.field(2, "target", &mut self.target);
        script(tape, &mut self.script);
    }
}
