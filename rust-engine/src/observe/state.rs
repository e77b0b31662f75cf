//! The fields of the changing state. A constant stands for a field that only driving, teams,
//! selection or deliveries write: it is compared all the same, and must stay as it is.

use super::record;
use crate::state::{Explosion, HouseState, Ref, Square, Structure, Unit};
use crate::world::Listing;
use crate::{Mode, World};

/// What the game holds for "none" in a byte, or 0 in a slot that it has never used.
fn byte_or_none(value: Option<u8>, slot: Option<u8>) -> u8 {
    value.unwrap_or(if slot.is_some() { 255 } else { 0 })
}

fn reference(target: Option<Ref>) -> u16 {
    match target {
        None => 0,
        Some(Ref::Unit(id)) => 0x4000 + u16::from(id.0),
        Some(Ref::Structure(id)) => 0x8000 + u16::from(id.0),
        Some(Ref::Tile(tile)) => 0xC081 + u16::from(tile.y()) * 256 + u16::from(tile.x()) * 2,
    }
}

record!(GAME, fn game(w: &World) {
    clock: w.clock, enhanced: w.mode == Mode::Enhanced, player: w.player,
    mission_index: w.mission - 1, scenario_number: w.scenario_number, speed: w.speed,
    map_size: w.map_size, camera: w.camera, lenient: w.lenient, allowance: w.allowance.0,
    next_upkeep: w.timers.upkeep.0, score: w.tally.score,
    killed_allied: w.tally.killed[0], killed_enemy: w.tally.killed[1],
    destroyed_allied: w.tally.destroyed[0], destroyed_enemy: w.tally.destroyed[1],
    harvested_allied: w.tally.harvested[0], harvested_enemy: w.tally.harvested[1],
    battle_music: w.battle_music, team_alerted: w.team_alerted, missile_countdown: 0,
});

record!(TILE, fn tile(t: &Square) {
    ground: t.ground, base: t.base, overlay: t.overlay, owner: t.owner, occupant: t.occupant,
    unveiled: t.has(Square::UNVEILED), has_unit: t.has(Square::UNIT),
    has_structure: t.has(Square::STRUCTURE), has_animation: t.has(Square::ANIMATION),
    has_explosion: t.has(Square::EXPLOSION),
});

record!(HOUSE, fn house(h: &HouseState) {
    present: h.present, human: h.human, was_attacked: h.was_attacked, ai_active: h.ai_active,
    radar: h.radar, credits: h.credits.0, storage: h.storage.0, quota: h.quota,
    power_made: h.power_made, power_used: h.power_used, windtraps: h.windtraps, owned: h.owned,
    units: h.units, unit_cap: h.unit_cap, enemies_seen: h.enemies_seen, allies_seen: h.allies_seen,
    harvesters_due: h.harvesters_due, palace_x: h.palace.x, palace_y: h.palace.y,
    unit_alarm: h.unit_alarm, worm_alarm: h.worm_alarm, base_alarm: h.base_alarm,
    starport_time: 0, starport_link: if h.present { u16::MAX } else { 0 },
    lost_kind_0: h.lost[0].kind, lost_at_0: h.lost[0].at.index(),
    lost_kind_1: h.lost[1].kind, lost_at_1: h.lost[1].at.index(),
    lost_kind_2: h.lost[2].kind, lost_at_2: h.lost[2].at.index(),
    lost_kind_3: h.lost[3].kind, lost_at_3: h.lost[3].at.index(),
    lost_kind_4: h.lost[4].kind, lost_at_4: h.lost[4].at.index(),
});

/// A record that starts with the fields that units and structures share.
macro_rules! object_record {
    ($names:ident, fn $function:ident($o:ident: $kind:ty) { $($own:tt)+ }) => {
        record!($names, fn $function($o: $kind) {
            slot: $o.slot.unwrap_or(0), kind: $o.kind, owner: $o.owner, x: $o.position.x,
            y: $o.position.y, hitpoints: $o.hitpoints, link: byte_or_none($o.link, $o.slot),
            seen_by: $o.seen_by, used: $o.flags.used, alive: $o.flags.alive,
            off_map: $o.flags.off_map, is_unit: $o.flags.is_unit, smoking: $o.flags.smoking,
            second_shot_due: $o.flags.second_shot_due, flicker: $o.flags.flicker, big: $o.flags.big,
            wobbling: 0, loaded: $o.flags.loaded, from_scenario: $o.flags.from_scenario,
            decays: $o.flags.decays, highlighted: 0, redraw: $o.flags.redraw,
            repairing: $o.flags.repairing, on_hold: $o.flags.on_hold, upgrading: $o.flags.upgrading,
            script_loaded: $o.script.loaded, script_delay: $o.script.delay,
            script_task: $o.script.task, script_eaten: if $o.script.eaten { u16::MAX } else { 0 },
            script_aim: reference($o.script.aim), script_player: $o.script.player,
            booking: reference($o.script.booking), $($own)+
        });
    };
}

object_record!(STRUCTURE, fn structure(s: &Structure) {
    builder: s.builder, picture_offset: s.picture_offset, product: s.product,
    upgrade_level: s.upgrade_level, upgrade_left: s.upgrade_left, countdown: s.countdown,
    owed: s.owed, activity: s.activity.code(), powered_hitpoints: s.powered_hitpoints,
});

object_record!(UNIT, fn unit(u: &Unit) {
    order: u.order, next_order: byte_or_none(u.next_order.map(|order| order as u8), u.slot),
    target: reference(u.target), move_target: reference(u.move_target), origin: reference(u.origin),
    destination_x: u.destination.x, destination_y: u.destination.y, distance_left: u.distance_left,
    reload: u.reload, load: u.load, deviation: u.deviation, deviated_to: u.deviated_to,
    last_x: u.trail[0].x, last_y: u.trail[0].y, earlier_x: u.trail[1].x, earlier_y: u.trail[1].y,
    facing: u.hull.facing.0, facing_goal: u.hull.goal.0, turn_rate: u.hull.rate,
    turret_facing: u.turret.facing.0, turret_goal: u.turret.goal.0, turret_rate: u.turret.rate,
    stride: u.stride, pace: u.pace, progress: u.progress, throttle: u.throttle, frame: u.frame,
    frame_timer: u.frame_timer, wobble: 0, blink: 0, team: 0, route: byte_or_none(None, u.slot),
});

record!(EXPLOSION, fn explosion(e: &Explosion) {
    shown: e.blast.is_some(), kind: e.blast.unwrap_or_default(), x: e.position.x, y: e.position.y,
});

record!(CATALOGUE, fn listing(l: &Listing) { offered: l.offered, stock: l.stock });
