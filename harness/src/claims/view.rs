//! An outcome as expressions see it: `after.units[0].hitpoints`.

use std::sync::Arc;

use dune_core::cases::{State, field, field_named, is_table, table_record};
use dune_engine::observe::{Field, Part};
use dune_engine::{Action, House, Item, Message, StructureKind, Terrain, Tile};
use rhai::{Array, Dynamic, EvalAltResult};

use super::answered::AnsweredCase;
use super::sorts::{derived, field_value, list};
use super::unfinished::Unfinished;
use super::values::{Evaluated, from_json, unknown_field};

pub const HISTORY: &str = "history";
/// What a moment has besides the parts of the state.
const MOMENT: [&str; 19] = [
    "rounds",
    "stopped",
    "prices",
    "reply",
    "skipped",
    "messages",
    "events",
    "offers",
    "pick",
    "player",
    "houses",
    "structures",
    "units",
    "shots",
    "teams",
    "explosions",
    "table",
    "tiles",
    HISTORY,
];

#[derive(Clone)]
pub struct View {
    answered: Arc<AnsweredCase>,
    /// Reading what one of these spoils is an error.
    unfinished: Arc<[Unfinished]>,
    step: usize,
    focus: Focus,
}

#[derive(Clone, Copy)]
enum Focus {
    Steps,
    Moment,
    Houses,
    /// The structures or the units, by their numbers in actions.
    Pool(Part),
    Tiles,
    History,
    Table,
    Prices,
    /// The records of a part, by the names or numbers that `run --all` prints.
    Part(Part),
    Record(Part, u16),
    /// A unit's number that none has been given.
    NoUnit(i64),
}

impl View {
    pub fn table(answered: &Arc<AnsweredCase>) -> Dynamic {
        Self::of(answered, &[]).on(Focus::Table)
    }

    pub fn of(answered: &Arc<AnsweredCase>, unfinished: &[Unfinished]) -> Self {
        let (step, unfinished) = (answered.last_step(), unfinished.into());
        Self { answered: answered.clone(), unfinished, step, focus: Focus::Steps }
    }

    pub fn moment(&self, step: usize) -> Dynamic {
        Dynamic::from(Self { step, focus: Focus::Moment, ..self.clone() })
    }

    fn check_unspoilt(&self, name: &str) -> Evaluated<()> {
        let spoiler = self.unfinished.iter().find(|it| it.spoils(self.step, name));
        spoiler.map_or(Ok(()), |it| Err(it.cause.to_string().into()))
    }

    fn state(&self) -> &State {
        self.answered.state(self.step)
    }

    fn on(&self, focus: Focus) -> Dynamic {
        Dynamic::from(Self { focus, ..self.clone() })
    }

    fn record(&self, part: Part, index: u16) -> Dynamic {
        self.on(Focus::Record(part, index))
    }

    fn records(&self, part: Part, indexes: impl Iterator<Item = u16>) -> Dynamic {
        indexes.map(|index| self.record(part, index)).collect()
    }

    pub fn field(&self, name: &str) -> Evaluated {
        match self.focus {
            Focus::Moment => self.of_moment(name),
            Focus::Record(part, index) => self.of_record(part, index, name),
            Focus::Part(part) => self.record_named(part, name),
            Focus::Houses => {
                let house = House::NAMES.iter().position(|&known| known == name);
                let house = house.ok_or_else(|| unknown_field(name, House::NAMES.to_vec()))?;
                Ok(self.record(Part::House, house as u16))
            }
            Focus::Table => {
                let (part, index) = table_record(item_named(name)?);
                Ok(self.record(part, index))
            }
            Focus::Prices => {
                let item = item_named(name)?;
                let events = self.answered.outcome.steps[self.step].events.iter();
                let line = events.filter_map(|event| event.menu_line()).rfind(|it| it.0 == item);
                let (_, price, _) = line.ok_or_else(|| {
                    format!("action {} opened no menu with a {} on it", self.step, item.name())
                })?;
                Ok(i64::from(price).into())
            }
            Focus::NoUnit(_) if name == "used" => Ok(false.into()),
            Focus::NoUnit(number) => Err(no_such("unit", number)),
            Focus::Pool(_) | Focus::Tiles | Focus::History if name == "len" => {
                self.count().map(Dynamic::from)
            }
            Focus::Tiles => self.tiles_of(name),
            Focus::Steps | Focus::Pool(_) | Focus::History => {
                Err(format!("pick one by number first, as in `[0].{name}`").into())
            }
        }
    }

    pub fn numbered(&self, number: i64) -> Evaluated {
        match self.focus {
            Focus::Steps => {
                let step = usize::try_from(number).ok().map(|it| self.answered.step_after(it));
                let step = step.filter(|&it| it <= self.answered.last_step());
                step.map(|step| self.moment(step)).ok_or_else(|| no_such("step", number))
            }
            Focus::Pool(Part::Unit) => {
                let slot = self.answered.unit_slot(self.step, in_pool(Part::Unit, number)?);
                Ok(self.on(slot.map_or(Focus::NoUnit(number), |it| Focus::Record(Part::Unit, it))))
            }
            Focus::Pool(part) => Ok(self.record(part, in_pool(part, number)?)),
            Focus::History => {
                let item = usize::try_from(number)
                    .ok()
                    .and_then(|n| self.items().ok()?.into_iter().nth(n));
                item.ok_or_else(|| no_such("event", number))
            }
            Focus::Part(part) => self.record_named(part, &number.to_string()),
            _ => Err("this has fields by name, not by number".into()),
        }
    }

    /// The structures or units that are in the game, shots aside, or all tiles, or the events so far.
    pub fn items(&self) -> Evaluated<Array> {
        let state = self.state();
        let each = |part, indexes: &mut dyn Iterator<Item = u16>| {
            indexes.map(|it| self.record(part, it)).collect()
        };
        Ok(match self.focus {
            Focus::Pool(Part::Structure) => {
                each(Part::Structure, &mut state.slots(Part::StructureOrder))
            }
            Focus::Pool(_) => each(
                Part::Unit,
                &mut state.slots(Part::UnitOrder).filter(|&it| !state.is_projectile(it)),
            ),
            Focus::Tiles => each(Part::Tile, &mut Tile::all().map(Tile::index)),
            Focus::History => {
                let so_far = self.answered.history.iter().take_while(|it| it.0 <= self.step);
                so_far
                    .map(|it| from_json(&serde_json::to_value(&it.1).unwrap_or_default()))
                    .collect()
            }
            _ => {
                return Err(
                    "this works on a list, and on `.units`, `.structures`, `.tiles` and `.history`"
                        .into(),
                );
            }
        })
    }

    pub fn count(&self) -> Evaluated<i64> {
        Ok(self.items()?.len() as i64)
    }

    /// How many tiles have a terrain. Thick spice is spice too.
    fn tiles_of(&self, name: &str) -> Evaluated {
        let name = name.replace('_', "-");
        let wanted = Terrain::ALL.iter().find(|it| it.name() == name);
        let &wanted = wanted.ok_or_else(|| unknown_field(&name, Terrain::NAMES.to_vec()))?;
        let is_wanted = |it| it == wanted || (wanted, it) == (Terrain::Spice, Terrain::ThickSpice);
        Ok((Tile::all().filter(|&tile| is_wanted(self.state().ground(tile))).count() as i64).into())
    }

    pub fn tile(&self, x: i64, y: i64) -> Evaluated {
        if !matches!(self.focus, Focus::Moment) {
            return Err("`tile` follows a moment, as in `after.tile(30, 30)`".into());
        }
        self.check_unspoilt("tile")?;
        let tile = Tile::try_from(vec![x, y])?;
        Ok(self.record(Part::Tile, tile.index()))
    }

    fn of_moment(&self, name: &str) -> Evaluated {
        self.check_unspoilt(name)?;
        let step = &self.answered.outcome.steps[self.step];
        let action = self.step.checked_sub(1).map(|n| &self.answered.case.actions[n]);
        let reply = || {
            self.answered.ask_if_skipped(self.step);
            step.reply.ok_or_else(|| {
                format!("action {} was skipped: what it names is gone, or can't do it", self.step)
            })
        };
        let get = |field, index| self.state().get(field, index);
        let builder = |slot: u8| self.state().structure_kind(slot.into()).unwrap_or_default();
        let stop = || {
            let latest = self.answered.stops.iter().rfind(|stop| stop.step <= self.step);
            latest.ok_or_else(|| format!("`{name}` follows a `repeat` that has a `stop_when`"))
        };
        Ok(match (name, action) {
            ("rounds", _) => stop()?.rounds.into(),
            ("stopped", _) => stop()?.was_met.into(),
            ("prices", _) => self.on(Focus::Prices),
            ("reply", _) => i64::from(reply()?).into(),
            ("skipped", _) => self.answered.ask_if_skipped(self.step).into(),
            ("messages", _) => derived(
                name,
                list(step.events.iter().filter_map(|it| it.message()).map(Message::name)),
            ),
            ("events", _) => step.events.iter().map(|event| numbers(event.code())).collect(),
            ("offers", Some(&Action::Offers { structure })) => {
                let offers = self.state().offers(builder(structure), reply()?);
                derived(name, list(offers.into_iter().map(Item::name)))
            }
            ("pick", Some(&Action::PickNext { structure })) => derived(
                name,
                Item::made_by(builder(structure), reply()?).map_or("none", Item::name),
            ),
            ("table", Some(action)) if lists_tables(action) => self.on(Focus::Table),
            ("offers", _) => return Err("`offers` follows an `offers` action".into()),
            ("pick", _) => return Err("`pick` follows a `pick-next` action".into()),
            ("table", _) => {
                return Err("`.table` follows a `read-tables` or `load-profile` action".into());
            }
            ("player", _) => self.record(Part::House, get(field!(Game, player), 0) as u16),
            ("houses", _) => self.on(Focus::Houses),
            ("structures", _) => self.on(Focus::Pool(Part::Structure)),
            ("units", _) => self.on(Focus::Pool(Part::Unit)),
            ("tiles", _) => self.on(Focus::Tiles),
            (HISTORY, _) if self.answered.case.world.main_loop => self.on(Focus::History),
            (HISTORY, _) => {
                return Err("`history` needs a `scenario`, or `world.main_loop = true`".into());
            }
            ("teams", _) => {
                self.records(Part::Team, (0..).take_while(|&it| get(field!(Team, used), it) == 1))
            }
            ("shots", _) => self.records(Part::Unit, self.state().shots()),
            ("explosions", _) => self.records(Part::Explosion, self.state().explosions()),
            _ => return self.as_printed(name),
        })
    }

    /// A field by the name that `run --all` prints, or the start of that name, in which `_` may stand for `-`.
    fn as_printed(&self, name: &str) -> Evaluated {
        let printed = name.replace('_', "-");
        if let Some(&part) = Part::ALL.iter().find(|part| part.name() == printed) {
            let is_single = field_named(&format!("{part}.{}", part.fields()[0])).is_some();
            return Ok(if is_single { self.record(part, 0) } else { self.on(Focus::Part(part)) });
        }
        let known = MOMENT.iter().chain(Part::NAMES).copied();
        self.value_of(field_named(name).ok_or_else(|| unknown_field(name, known))?)
    }

    fn record_named(&self, part: Part, record: &str) -> Evaluated {
        let first = format!("{part}.{}.{}", record.replace('_', "-"), part.fields()[0]);
        let field = field_named(&first).ok_or_else(|| format!("there is no {part} `{record}`"))?;
        Ok(self.record(part, field.index()))
    }

    fn value_of(&self, field: Field) -> Evaluated {
        let part = field.part().ok_or("there is no such field")?;
        in_pool(part, field.index().into())?;
        if is_table(field) && !self.answered.case.actions[..self.step].iter().any(lists_tables) {
            return Err("a table's fields follow a `read-tables` or `load-profile` action".into());
        }
        let description = self.state().description(field).ok_or("there is no such field")?;
        Ok(field_value(&description, self.state().value(field)))
    }

    fn of_record(&self, part: Part, index: u16, name: &str) -> Evaluated {
        let state = self.state();
        let named = |name: &str| part.field(name).map(|number| Field::new(part, index, number));
        let raw = |name: &str| named(name).map_or(0, |field| state.value(field));
        let is_object = matches!(part, Part::Structure | Part::Unit);
        if is_object && name != "used" && raw("used") == 0 {
            return Err(format!("that {part} is not in the game then; ask `.used` first").into());
        }
        let slots = |field: &'static str| (0..5).map(move |slot| raw(&format!("{field}_{slot}")));
        let kind_name = |kind: Option<i32>| {
            kind.and_then(StructureKind::from_number).map_or("none", StructureKind::name)
        };
        Ok(match (part, name) {
            (Part::Structure | Part::Unit | Part::Explosion, "at") => {
                numbers([raw("x") / 256, raw("y") / 256])
            }
            (Part::Tile, "at") => numbers([index % 64, index / 64].map(i32::from)),
            (Part::Tile, "terrain") => derived(name, state.ground(Tile::from_index(index)).name()),
            (Part::Tile, "structure") => {
                let slot = (raw("has_structure") != 0).then(|| (raw("occupant") - 1) as u16);
                derived(name, kind_name(slot.map(|slot| state.get(field!(Structure, kind), slot))))
            }
            (Part::House, "lost") => {
                derived(name, list(slots("lost_kind").map(|it| kind_name((it != 0).then_some(it)))))
            }
            (Part::House, "lost_at") => {
                slots("lost_at").map(|at| numbers([at % 64, at / 64])).collect()
            }
            _ => {
                self.value_of(named(name).ok_or_else(|| unknown_field(name, field_names(part)))?)?
            }
        })
    }
}

/// A number as an index, if the part has that many records.
fn in_pool(part: Part, number: i64) -> Evaluated<u16> {
    let slots = match part {
        Part::Structure | Part::StructureOrder => 82,
        Part::Unit | Part::UnitOrder => 102,
        Part::Explosion => 32,
        Part::Team | Part::Reinforcement => 16,
        _ => i64::MAX,
    };
    if (0..slots).contains(&number) { Ok(number as u16) } else { Err(no_such(part.name(), number)) }
}

fn lists_tables(action: &Action) -> bool {
    matches!(action, Action::ReadTables {} | Action::LoadProfile { .. })
}

fn item_named(name: &str) -> Evaluated<Item> {
    let name = name.replace('_', "-");
    let item = Item::all().find(|item| item.name() == name);
    item.ok_or_else(|| unknown_field(&name, Item::all().map(Item::name)))
}

fn no_such(sort: &str, number: i64) -> Box<EvalAltResult> {
    format!("there is no {sort} {number}; they are numbered from 0").into()
}

pub fn field_names(part: Part) -> impl Iterator<Item = &'static str> {
    let worked_out: &[&str] = match part {
        Part::Structure | Part::Unit | Part::Explosion => &["at"],
        Part::Tile => &["at", "terrain", "structure"],
        Part::House => &["lost", "lost_at"],
        _ => &[],
    };
    part.fields().iter().chain(worked_out).copied()
}

fn numbers(items: impl IntoIterator<Item = i32>) -> Dynamic {
    items.into_iter().map(i64::from).collect()
}
