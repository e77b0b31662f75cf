//! A click on the map or the radar.
//!
//! While aiming, it gives the order or the missile its target. While placing, it places the
//! structure, which stays in hand if it may not stand there. Otherwise a click on the radar moves
//! the view, and one on the map selects.
//!
//! For selecting and attacking, a click beside a unit counts as on it, unless it is on a structure
//! or a bloom. Enhanced mode drops a click that comes within two ticks of the last.

use crate::basics::{Order, Refusal, StructureKind, Terrain, Tile};
use crate::state::{Cursor, Event, Message, Ref, StructureId, World};

const BLINKS_OF_A_TARGET: u8 = 8;
const PLACING_SOUND: i16 = 20;
const REFUSING_SOUND: i16 = 47;
/// A vehicle answers an order with either.
const ACKNOWLEDGEMENTS: [i16; 2] = [20, 17];

impl World {
    /// Enhanced mode drops a click that comes within two ticks of the last one that it took.
    pub(crate) fn takes_click(&mut self) -> bool {
        let (now, is_enhanced) = (self.clock, self.enhanced());
        let is_too_soon = is_enhanced && self.ui().last_click.wrapping_add(2) >= now;
        if is_enhanced && !is_too_soon {
            self.ui().last_click = now;
        }
        !is_too_soon
    }

    /// A structure in hand goes where the selection is, which has followed the pointer.
    pub(crate) fn act_on_tile(&mut self, tile: Tile, on_radar: bool) {
        let (cursor, site) = (self.ui().cursor, Tile::from_index(self.selection()));
        match (cursor, self.ui().missile, self.ui().placing) {
            (Cursor::Target, Some(missile), _) => self.launch_death_hand(missile, tile),
            (Cursor::Target, None, _) => self.aim_order(tile),
            (Cursor::Place, _, Some((id, kind))) => self.place_from_hand(id, kind, site),
            _ if on_radar => self.centre_view(tile),
            _ => {
                let tile = self.snap(tile);
                if self.map[tile].occupied() && !self.is_under_fog(tile) {
                    self.select_tile(tile.index());
                    self.ui().selected.into_iter().for_each(|id| self.show_status(id));
                }
            }
        }
    }

    pub(crate) fn centre_view(&mut self, tile: Tile) {
        let span = self.map_size.span();
        let corner = |middle: u8, view: u8| {
            middle.saturating_sub(view / 2).clamp(span.start, span.end - view)
        };
        self.camera = Tile::new(corner(tile.x(), 15), corner(tile.y(), 10)).index();
    }

    /// A click beside a unit counts as on it, unless it is on a structure or a bloom.
    fn snap(&self, tile: Tile) -> Tile {
        const AROUND: [i16; 9] = [0, -1, 1, -64, 64, -65, -63, 65, 63];
        let is_exact = self.map[tile].structure().is_some() || self.terrain(tile) == Terrain::Bloom;
        let unit = AROUND.into_iter().find_map(|step| self.map[tile.step(step)?].unit());
        unit.filter(|_| !is_exact).map_or(tile, |id| self.units[id].position.tile())
    }

    fn aim_order(&mut self, tile: Tile) {
        let (Some(id), Some(order)) = (self.ui().ordered, self.ui().order) else {
            return self.refuse(Refusal::MissileLost);
        };
        self.forget_plans(id);
        let snapped = self.snap(tile);
        self.give_order(id, order);
        match order {
            Order::Move => self.set_destination(id, Ref::Tile(tile)),
            Order::Harvest => self.units[id].move_target = Some(Ref::Tile(tile)),
            _ => {
                self.set_target(id, Ref::Tile(snapped));
                if let Some(Ref::Unit(target)) = self.units[id].target {
                    self.units[target].blink = BLINKS_OF_A_TARGET;
                }
            }
        }
        if self.has_voices() {
            let answer = if self.is_on_foot(id) {
                order.sound()
            } else {
                ACKNOWLEDGEMENTS[usize::from(self.bytes.byte() % 2)]
            };
            self.events.push(Event::interface_sound(answer));
        }
        (self.ui().ordered, self.ui().order) = (None, None);
        self.set_cursor(Cursor::Unit);
    }

    /// A structure that may not stand there stays in hand.
    fn place_from_hand(&mut self, id: StructureId, product: u16, at: Tile) {
        let Some(kind) = StructureKind::from_number(product) else {
            return self.refuse(Refusal::ProductPastTable);
        };
        if !self.place(id, at) {
            self.events.push(Event::interface_sound(REFUSING_SOUND));
            if matches!(kind, StructureKind::Slab | StructureKind::LargeSlab) {
                return self.tell(self.player, Message::CannotPour);
            }
            self.hint(Message::PlacingRules.id());
            return self.events.push(Event::cannot_place(kind));
        }
        self.events.push(Event::interface_sound(PLACING_SOUND));
        let placed = self.structures[id];
        if placed.kind == StructureKind::Palace {
            self.houses[placed.owner].palace = placed.position;
        }
        if kind == StructureKind::Refinery {
            self.supply_refinery(StructureId(placed.stated_slot()));
        }
        self.set_cursor(Cursor::Structure);
        let yard = self.ui().earlier_selection;
        self.structure_on(yard).into_iter().for_each(|yard| self.keep_product_on_offer(yard));
        self.ui().placing = None;
        self.on_screen(|it| it.view.site = 0);
        self.hint(kind.hint_id().into());

        self.update_radar(self.player);
        let house = &self.houses[self.player];
        if house.power_made < house.power_used && house.owned.contains(StructureKind::Outpost) {
            self.tell(self.player, Message::NoPowerForRadar);
        }
    }

    fn keep_product_on_offer(&mut self, id: StructureId) {
        let is_offered =
            self.offers(id).bits.wrapping_shr(self.structures[id].product.into()) & 1 == 1;
        if !is_offered && self.prepare_menu(id).is_some() {
            self.choose_first_offer(id);
        }
    }
}
