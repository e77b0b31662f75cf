//! Forming a team, joining and leaving it, and how it takes an attack on a member.
//!
//! There are at most 16 teams, and none is ever disbanded. A team recruits the nearest unit of its
//! house that moves in its way and that a scenario placed, but never a saboteur. With none free it
//! takes one from a team that has no more than its fewest.
//!
//! A staging team lets a member that is attacked go hunting. Any other turns on the attacker if its
//! own target is an unarmed unit.

use std::ops::RangeInclusive;

use crate::basics::{House, Order, Refusal, Role, Tactic, TeamMovement, UnitKind, nearest};
use crate::state::{Ref, TacticNumber, Team, TeamId, Unit, UnitId, World, variable};

impl World {
    pub(crate) fn create_team(
        &mut self,
        owner: House,
        tactic: Tactic,
        movement: TeamMovement,
        size: RangeInclusive<u16>,
    ) -> Option<TeamId> {
        let id = TeamId::all().find(|&id| self.teams[id].slot.is_none())?;
        let (fewest, most) = size.into_inner();
        self.teams[id] = Team {
            slot: Some(id.0),
            owner,
            tactic: tactic.into(),
            first_tactic: tactic,
            movement,
            fewest,
            most,
            ..Team::default()
        };
        self.restart_team_script(id);
        Some(id)
    }

    /// Starts the script of another tactic. Only the low byte of the number picks the script.
    pub(crate) fn set_tactic(&mut self, id: TeamId, tactic: TacticNumber) {
        if std::mem::replace(&mut self.teams[id].tactic, tactic) != tactic {
            self.restart_team_script(id);
        }
    }

    fn restart_team_script(&mut self, id: TeamId) {
        match self.program(Role::Teams).entries.get(usize::from(self.teams[id].tactic.0 as u8)) {
            Some(&entry) => self.teams[id].script.start_at(entry),
            None => self.refuse(Refusal::ScriptOutOfBounds),
        }
    }

    pub(super) fn members(&self, id: TeamId) -> Vec<UnitId> {
        let own =
            self.units_obeying(self.teams[id].owner).filter(|(_, unit)| unit.team == Some(id));
        own.map(|(member, _)| member).collect()
    }

    pub(crate) fn join_team(&mut self, id: UnitId, team: TeamId) {
        self.units[id].team = Some(team);
        self.teams[team].members = self.teams[team].members.wrapping_add(1);
    }

    pub(crate) fn leave_team(&mut self, id: UnitId) {
        if let Some(team) = self.units[id].team {
            self.units[id].team = None;
            self.teams[team].members = self.teams[team].members.wrapping_sub(1);
        }
    }

    /// Takes in the nearest unit of its sort that a scenario placed, and returns the places left.
    ///
    /// With none free it takes one from a team that has *no more* than its fewest, which may be itself.
    pub(crate) fn recruit(&mut self, id: TeamId) -> u16 {
        let team = self.teams[id];
        let suits = |unit: &Unit| {
            unit.flags.from_scenario
                && unit.kind != UnitKind::Saboteur
                && unit.kind.info().movement as u8 == team.movement as u8
        };
        let nearest_in = |is_source: &dyn Fn(Option<&Team>) -> bool| {
            let own = self.units_obeying(team.owner);
            let fit = own.filter(|(_, unit)| {
                suits(unit) && is_source(unit.team.map(|other| &self.teams[other]))
            });
            nearest(fit.map(|(recruit, unit)| (recruit, unit.position.distance(team.position))))
        };
        let found = nearest_in(&|other| other.is_none())
            .or_else(|| nearest_in(&|other| other.is_some_and(|it| it.members <= it.fewest)));
        let Some(recruit) = found.filter(|_| team.members < team.most) else { return 0 };
        self.leave_team(recruit);
        self.join_team(recruit, id);
        team.most.wrapping_sub(self.teams[id].members)
    }

    /// A staging team lets the victim go hunting. Any other turns from an unarmed unit to the culprit.
    pub(crate) fn provoke_team(&mut self, id: TeamId, victim: UnitId, culprit: UnitId) {
        if self.teams[id].tactic == Tactic::Staging.into() {
            self.leave_team(victim);
            self.give_order(victim, Order::Hunt);
        } else if let Some(Ref::Unit(quarry)) = self.teams[id].target
            && self.units[quarry].kind.info().weapon.is_none()
        {
            self.teams[id].target = Some(Ref::Unit(culprit));
        }
    }

    /// For a unit that the player has sighted. The game is off by one: it alerts the team after
    /// the unit's own, and the first team for a unit that has none.
    pub(crate) fn alert_team(&mut self, sighted: UnitId) {
        match TeamId::all().nth(self.units[sighted].team.map_or(0, |team| usize::from(team.0) + 1))
        {
            Some(team) => self.teams[team].script.variables[variable::ALERT] = 1,
            None => self.refuse(Refusal::TeamPastPool),
        }
    }

    pub(crate) fn untarget_in_teams(&mut self, gone: Ref) {
        for id in TeamId::all() {
            if self.teams[id].target == Some(gone) {
                self.teams[id].target = None;
            }
        }
    }
}
