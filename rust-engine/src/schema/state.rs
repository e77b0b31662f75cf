//! The fields of the changing state. A constant stands for a field that nothing here writes: it is
//! compared all the same, and must stay as it is.

use super::encoding::{Or, Product};
use super::record::record;
use crate::basics::Mode;
use crate::state::{
    Explosion, HouseState, Interface, Link, Listing, Marks, Screen, Square, Structure, StructureId,
    Team, TeamId, Unit, UnitId, World, variable,
};

record!(game(mut w: World) {
    since 1 {
        clock = w.clock, settable;
        enhanced => w.mode == Mode::Enhanced => |on| w.mode = if on { Mode::Enhanced } else { Mode::Original };
        player = w.player;
        mission_index => w.mission - 1 => |n| w.mission = n.saturating_add(1);
        scenario_number = w.scenario_number;
        speed = w.speed;
        map_size = w.map_size;
        camera = w.camera;
        lenient = w.lenient;
        allowance = w.allowance, noticed;
        next_upkeep = w.timers.upkeep.0, settable;
        score = w.tally.score, noticed;
        killed_allied = w.tally.killed[0], settable;
        killed_enemy = w.tally.killed[1], settable;
        destroyed_allied = w.tally.destroyed[0], settable;
        destroyed_enemy = w.tally.destroyed[1], settable;
        harvested_allied = w.tally.harvested[0];
        harvested_enemy = w.tally.harvested[1];
        battle_music = w.battle_music, settable;
        team_alerted => w.teams[TeamId(0)].script.variables[variable::ALERT];
        missile_countdown => w.interface.as_ref().map_or(0, |it| it.missile_countdown) => |n| w.interface.iter_mut().for_each(|it| it.missile_countdown = n);
    }
    since 2 {
        last_starport = w.last_starport;
    }
    since 3 {
        second_clock = w.second_clock, settable;
    }
});

// Each slot is given as 1 more, so that 0 is none.
record!(interface(mut i: Interface) {
    since 3 {
        cursor = i.cursor;
        selected => i.selected.map_or(0, |id| id.0 + 1) => |n| i.selected = n.checked_sub(1).map(UnitId);
        ordered => i.ordered.map_or(0, |id| id.0 + 1) => |n| i.ordered = n.checked_sub(1).map(UnitId);
        order => Or::<0xFFFF, _>(i.order) => |new| i.order = new.0;
        placing => i.placing.map_or(0, |(id, _)| id.0 + 1) => |n| i.placing = n.checked_sub(1).map(|n| (StructureId(n), 0));
        placing_kind => Or::<0xFFFF, _>(i.placing.map(|(_, kind)| kind)) => |new| i.placing = i.placing.map(|(id, _)| id).zip(new.0);
        earlier_selection = i.earlier_selection;
        missile => i.missile.map_or(0, |id| id.0 + 1) => |n| i.missile = n.checked_sub(1).map(UnitId);
        shown_credits = i.counter.shown;
        hints_off = i.hints_off;
        hints_shown = i.hints_shown;
        ending => Or::<0, _>(i.ending) => |new| i.ending = new.0, noticed;
    }
});

record!(screen(s: Screen) {
    since 4 {
        music => s.music;
        sounds => s.sounds;
        auto_scroll => s.auto_scroll;
        clock_stopped => s.is_clock_stopped;
        pointer_x => s.devices.pointer[0];
        pointer_y => s.devices.pointer[1];
        pointer_picture => s.view.pointer;
        map_pointer_picture => s.view.map_pointer;
        ignores_drag => s.view.ignores_drag;
        fade_due => s.view.is_fade_due;
        site => s.view.site as i16;
        outline_width => s.view.outline_size[0];
        outline_height => s.view.outline_size[1];
        caption => s.view.caption;
        buttons => s.buttons.iter().map(|it| 2_u16 << it.control as u8).sum::<u16>();
        battle_tune => s.sound.is_battle_tune;
        mentat_visits => s.mentat_visits;
        left => s.has_left, noticed;
    }
});

record!(tile(mut t: Square) {
    since 1 {
        ground = t.ground;
        base = t.base;
        overlay = t.overlay;
        owner = t.owner;
        occupant = t.occupant;
        unveiled => t.marks.contains(Marks::UNVEILED) => |on| t.marks.set(Marks::UNVEILED, on);
        has_unit => t.marks.contains(Marks::UNIT) => |on| t.marks.set(Marks::UNIT, on);
        has_structure => t.marks.contains(Marks::STRUCTURE) => |on| t.marks.set(Marks::STRUCTURE, on);
        has_animation => t.marks.contains(Marks::ANIMATION) => |on| t.marks.set(Marks::ANIMATION, on);
        has_explosion => t.marks.contains(Marks::EXPLOSION) => |on| t.marks.set(Marks::EXPLOSION, on);
    }
});

record!(house(mut h: HouseState) {
    since 1 {
        present = h.present;
        human = h.human;
        was_attacked = h.was_attacked;
        ai_active = h.ai_active;
        radar = h.radar, noticed;
        credits = h.credits, amount;
        storage = h.storage, noticed;
        quota = h.quota, settable;
        power_made = h.power_made, noticed;
        power_used = h.power_used, noticed;
        windtraps = h.windtraps;
        owned = h.owned;
        units = h.units;
        unit_cap = h.unit_cap;
        enemies_seen = h.enemies_seen, settable;
        allies_seen = h.allies_seen, settable;
        harvesters_due = h.harvesters_due;
        palace_x = h.palace.x, settable;
        palace_y = h.palace.y, settable;
        unit_alarm = h.unit_alarm, settable;
        worm_alarm = h.worm_alarm, settable;
        base_alarm = h.base_alarm, settable;
        starport_time = h.delivery_wait, settable;
        starport_link => Or::<0xFFFF, _>(h.last_order().map(|id| id.0)) => |new| h.ordered = new.0.filter(|&n| h.present || n > 0).map(UnitId);
    }
    since 1 in (h.lost) {
        lost_kind_0 = h.lost[0].kind, noticed;
        lost_at_0 = h.lost[0].at;
        lost_kind_1 = h.lost[1].kind;
        lost_at_1 = h.lost[1].at;
        lost_kind_2 = h.lost[2].kind;
        lost_at_2 = h.lost[2].at;
        lost_kind_3 = h.lost[3].kind;
        lost_at_3 = h.lost[3].at;
        lost_kind_4 = h.lost[4].kind;
        lost_at_4 = h.lost[4].at;
    }
});

/// A record that ends, for now, with its script's registers and stack. A field of a later version
/// goes into a second block.
macro_rules! scripted_record {
    ($module:ident(mut $it:ident: $kind:ty) { $($earlier:tt)+ } $({ $($later:tt)+ })?) => {
        record!($module(mut $it: $kind) {
            $($earlier)+
            since 3 {
                script_counter => $it.script.counter.unwrap_or(0) => |n| $it.script.counter = $it.script.counter.and(Some(n));
                script_result = $it.script.result;
                script_frame = $it.script.frame_pointer;
                script_top = $it.script.stack_pointer;
                script_nested => false;
            }
            since 3 in ($it.script.stack) {
                stack_0 = $it.script.stack[0];
                stack_1 = $it.script.stack[1];
                stack_2 = $it.script.stack[2];
                stack_3 = $it.script.stack[3];
                stack_4 = $it.script.stack[4];
                stack_5 = $it.script.stack[5];
                stack_6 = $it.script.stack[6];
                stack_7 = $it.script.stack[7];
                stack_8 = $it.script.stack[8];
                stack_9 = $it.script.stack[9];
                stack_10 = $it.script.stack[10];
                stack_11 = $it.script.stack[11];
                stack_12 = $it.script.stack[12];
                stack_13 = $it.script.stack[13];
                stack_14 = $it.script.stack[14];
            }
            $($($later)+)?
        });
    };
}

/// A record that starts with the first fields that units and structures share. A later one goes
/// at the end of each.
macro_rules! object_record {
    ($module:ident(mut $it:ident: $kind:ty) { $($own:tt)+ } $($later:tt)?) => {
        scripted_record!($module(mut $it: $kind) {
            since 1 {
                slot => $it.slot.unwrap_or(0) => |n| $it.slot = (n > 0).then_some(n);
                kind = $it.kind, noticed;
                owner = $it.owner, noticed;
                x = $it.position.x;
                y = $it.position.y;
                hitpoints = $it.hitpoints, amount;
                link => Or::<255, _>($it.link.map(Link::slot)) => |new| $it.link = new.0.map(|slot| $it.link_to(slot));
                seen_by = $it.seen_by;
            }
            since 1 in ($it.flags) {
                used => $it.flags.used => |on| ($it.flags.used, $it.slot) = (on, $it.slot.or(on.then_some(0)));
                alive = $it.flags.alive;
                off_map = $it.flags.off_map;
                is_unit = $it.flags.is_unit;
                smoking = $it.flags.smoking, noticed;
                second_shot_due = $it.flags.second_shot_due;
                flicker = $it.flags.flicker;
                big = $it.flags.big;
                wobbling = $it.flags.wobbling;
                loaded = $it.flags.loaded;
                from_scenario = $it.flags.from_scenario;
                decays = $it.flags.decays, noticed;
                highlighted = $it.flags.highlighted;
                redraw = $it.flags.redraw;
                repairing = $it.flags.repairing, noticed;
                on_hold = $it.flags.on_hold, noticed;
                upgrading = $it.flags.upgrading, noticed;
            }
            since 1 {
                script_loaded => $it.script.counter.is_some() => |on| $it.script.counter = on.then_some(0);
                script_delay = $it.script.delay, settable;
            }
            since 1 in ($it.script.variables) {
                script_task = $it.script.variables[variable::TASK];
                script_eaten = $it.script.variables[variable::FATE], settable;
                script_aim => $it.script.aim() => |new| $it.script.set(variable::AIM, new);
                script_player = $it.script.variables[variable::PLAYER];
                booking => $it.script.booking() => |new| $it.script.set(variable::BOOKING, new);
            }
            $($own)+
        } $($later)?);
    };
}

object_record!(structure(mut s: Structure) {
    since 1 {
        builder = s.builder;
        picture_offset = s.picture_offset;
        product => Product(s.product) => |new| s.product = new.0;
        upgrade_level = s.upgrade_level, noticed;
        upgrade_left = s.upgrade_left;
        countdown = s.countdown, noticed;
        owed = s.owed, settable;
        activity = s.activity, noticed;
        powered_hitpoints = s.powered_hitpoints, settable;
    }
});

object_record!(unit(mut u: Unit) {
    since 1 {
        order = u.order, noticed;
        next_order => Or::<255, _>(u.next_order) => |new| u.next_order = new.0;
        target = u.target, noticed;
        move_target = u.move_target;
        origin = u.origin;
        destination_x = u.destination.x;
        destination_y = u.destination.y;
        distance_left = u.distance_left, settable;
        reload = u.reload, noticed;
        load = u.load, amount, settable;
        deviation = u.deviation, noticed;
        deviated_to = u.deviated_to;
    }
    since 1 in (u.trail) {
        last_x = u.trail[0].x, settable;
        last_y = u.trail[0].y, settable;
        earlier_x = u.trail[1].x;
        earlier_y = u.trail[1].y;
    }
    since 1 in (u.hull) {
        facing = u.hull.facing;
        facing_goal = u.hull.goal, settable;
        turn_rate = u.hull.rate, settable;
    }
    since 1 in (u.turret) {
        turret_facing = u.turret.facing, settable;
        turret_goal = u.turret.goal, settable;
        turret_rate = u.turret.rate, settable;
    }
    since 1 {
        stride = u.stride, settable;
        pace = u.pace, settable;
        progress = u.progress, settable;
        throttle = u.throttle, settable;
        frame = u.frame, settable;
        frame_timer = u.frame_timer, settable;
        wobble = u.wobble;
        blink = u.blink, settable;
        team => u.team.map_or(0, |team| team.0 + 1) => |n| u.team = n.checked_sub(1).map(TeamId), noticed;
        route => Or::<255, _>(u.route.0[0]) => |new| u.route.0[0] = new.0;
    }
    since 3 in (u.route) {
        route_1 => Or::<255, _>(u.route.0[1]) => |new| u.route.0[1] = new.0;
        route_2 => Or::<255, _>(u.route.0[2]) => |new| u.route.0[2] = new.0;
        route_3 => Or::<255, _>(u.route.0[3]) => |new| u.route.0[3] = new.0;
        route_4 => Or::<255, _>(u.route.0[4]) => |new| u.route.0[4] = new.0;
        route_5 => Or::<255, _>(u.route.0[5]) => |new| u.route.0[5] = new.0;
        route_6 => Or::<255, _>(u.route.0[6]) => |new| u.route.0[6] = new.0;
        route_7 => Or::<255, _>(u.route.0[7]) => |new| u.route.0[7] = new.0;
        route_8 => Or::<255, _>(u.route.0[8]) => |new| u.route.0[8] = new.0;
        route_9 => Or::<255, _>(u.route.0[9]) => |new| u.route.0[9] = new.0;
        route_10 => Or::<255, _>(u.route.0[10]) => |new| u.route.0[10] = new.0;
        route_11 => Or::<255, _>(u.route.0[11]) => |new| u.route.0[11] = new.0;
        route_12 => Or::<255, _>(u.route.0[12]) => |new| u.route.0[12] = new.0;
        route_13 => Or::<255, _>(u.route.0[13]) => |new| u.route.0[13] = new.0;
    }
});

scripted_record!(team(mut t: Team) {
    since 1 {
        slot => t.slot.unwrap_or(0) => |n| t.slot = Some(n);
        used => t.slot.is_some() => |on| t.slot = t.slot.filter(|_| on);
        owner = t.owner;
        tactic = t.tactic, noticed;
        first_tactic = t.first_tactic;
        movement = t.movement;
        fewest = t.fewest;
        most = t.most;
        members = t.members, noticed;
        x = t.position.x, settable;
        y = t.position.y, settable;
        target = t.target, noticed;
        target_tile = t.target_tile, settable;
        script_loaded => t.script.counter.is_some() => |on| t.script.counter = on.then_some(0);
        script_delay = t.script.delay, settable;
    }
    since 3 {
        variable_0 = t.script.variables[0];
        variable_1 = t.script.variables[1];
        variable_2 = t.script.variables[2];
        variable_3 = t.script.variables[3];
        variable_4 = t.script.variables[4];
    }
});

// One place in a pool's order: 1 more than the slot of what stands there, or 0 past the end.
record!(pool_order(place: Option<usize>) {
    since 1 {
        slot => place.map_or(0, |slot| slot + 1);
    }
});

record!(explosion(mut e: Explosion) {
    since 1 {
        shown => e.blast.is_some() => |on| e.blast = on.then(Default::default);
        kind => e.blast.unwrap_or_default() => |new| e.blast = e.blast.and(Some(new));
        x = e.position.x;
        y = e.position.y;
    }
    since 3 {
        step = e.step;
        due = e.due;
        picture = e.picture;
    }
});

record!(listing(mut l: Listing) {
    since 1 {
        offered = l.offered;
        stock = l.stock;
    }
});
