//! The fields that a setup writes straight into the state, after the rules have created its objects.
//! Every side is given the same list.

use std::collections::BTreeMap;

use super::{HouseSetup, Setup, SetupError, StructureSetup, TeamSetup, UnitSetup};
use crate::basics::{House, Tile};
use crate::schema::{Encode, FieldValue, Part};

/// Fields of one record, each as its number and its value.
type Given = Result<Vec<(u8, i32)>, SetupError>;

/// Lists each field whose value is `Some`, and then those that are given by name.
macro_rules! given {
    ($part:ident, $by_name:expr, { $($name:ident: $value:expr),+ $(,)? }) => {{
        let mut given = Vec::new();
        $(if let Some(value) = $value {
            let number = const { Part::$part.field(stringify!($name)).expect("no such field") };
            given.push((number, Encode::encode(value)));
        })+
        add_named(Part::$part, $by_name, given)
    }};
}

/// A new object's fields are 0 already.
fn unless_zero<T: Encode>(value: T) -> Option<T> {
    (value.encode() != 0).then_some(value)
}

fn add_named(
    part: Part,
    by_name: &BTreeMap<String, FieldValue>,
    mut given: Vec<(u8, i32)>,
) -> Given {
    let settable = || (0..=u8::MAX).zip(part.descriptions()).filter(|(_, field)| field.settable);
    for (name, value) in by_name {
        let error = |reason| SetupError { path: format!("fields.{name}"), reason };
        let (number, field) =
            settable().find(|(_, field)| field.name == name).ok_or_else(|| {
                let names = Vec::from_iter(settable().map(|(_, field)| field.name)).join(", ");
                error(format!(
                    "this is no field that a case can set here. The choices are: {names}."
                ))
            })?;
        given.push((number, field.parse(value).ok_or_else(|| out_of_range(name))?));
    }
    Ok(given)
}

pub(super) fn out_of_range(name: &str) -> SetupError {
    SetupError { path: format!("fields.{name}"), reason: format!("`{name}` can't hold this value") }
}

impl Setup {
    #[doc(hidden)]
    pub fn given_fields(&self) -> Given {
        given!(Game, &self.fields, {
            allowance: unless_zero(self.allowance),
            score: unless_zero(self.scores.score),
            harvested_allied: unless_zero(self.scores.harvested_allied),
            harvested_enemy: unless_zero(self.scores.harvested_enemy),
        })
    }
}

impl HouseSetup {
    #[doc(hidden)]
    pub fn given_fields(&self) -> Given {
        let kind = |slot: usize| self.lost.get(slot).map(|lost| lost.kind);
        let at = |slot: usize| self.lost.get(slot).map(|lost| lost.at);
        given!(House, &self.fields, {
            credits: unless_zero(self.credits),
            unit_cap: self.unit_cap,
            ai_active: self.ai_active,
            radar: unless_zero(self.radar),
            was_attacked: unless_zero(self.was_attacked),
            unit_alarm: unless_zero(self.alarms),
            worm_alarm: unless_zero(self.alarms),
            base_alarm: unless_zero(self.alarms),
            harvesters_due: unless_zero(self.harvesters_due),
            lost_kind_0: kind(0), lost_at_0: at(0),
            lost_kind_1: kind(1), lost_at_1: at(1),
            lost_kind_2: kind(2), lost_at_2: at(2),
            lost_kind_3: kind(3), lost_at_3: at(3),
            lost_kind_4: kind(4), lost_at_4: at(4),
        })
    }
}

impl StructureSetup {
    #[doc(hidden)]
    pub fn given_fields(&self) -> Given {
        given!(Structure, &self.fields, {
            hitpoints: self.hitpoints,
            builder: self.builder,
            activity: unless_zero(self.activity),
            upgrade_level: self.upgrade_level,
            upgrade_left: self.upgrade_left,
            countdown: unless_zero(self.countdown),
            decays: unless_zero(self.decays),
            repairing: unless_zero(self.repairing),
            upgrading: unless_zero(self.upgrading),
            on_hold: unless_zero(self.on_hold),
        })
    }
}

impl UnitSetup {
    #[doc(hidden)]
    pub fn given_fields(&self) -> Given {
        let destination = self.destination.map(Tile::centre);
        given!(Unit, &self.fields, {
            hitpoints: self.hitpoints,
            load: unless_zero(self.load),
            loaded: unless_zero(self.load != 0),
            order: self.order,
            destination_x: destination.map(|to| to.x),
            destination_y: destination.map(|to| to.y),
            reload: unless_zero(self.reload),
            deviation: unless_zero(self.deviation),
            deviated_to: (self.deviation != 0).then(|| self.deviated_to.unwrap_or(House::Ordos)),
            second_shot_due: unless_zero(self.second_shot_due),
            from_scenario: unless_zero(self.from_scenario),
        })
    }
}

impl TeamSetup {
    #[doc(hidden)]
    pub fn given_fields(&self) -> Given {
        add_named(Part::Team, &self.fields, Vec::new())
    }
}
