//! The natives of teams.

use super::Machine;
use super::natives::Word;
use crate::state::{TacticNumber, TeamId};
use crate::tables::Native;

impl Machine<'_> {
    pub(super) fn call_for_team(&mut self, id: TeamId, native: Native) -> u16 {
        let team = &self.world.teams[id];
        match native {
            Native::Members => team.members,
            Native::Fewest => team.fewest,
            Native::TeamTarget => team.target.word(),
            Native::Recruit => self.world.recruit(id),
            Native::Spread => self.world.measure_spread(id),
            Native::Gather => {
                let radius = self.argument(0);
                self.world.gather(id, radius)
            }
            Native::FindTeamTarget => self.world.find_team_target(id).word(),
            Native::Attack => self.world.attack_with_team(id).word(),
            Native::SetTactic => {
                let tactic = TacticNumber(self.argument(0));
                self.world.set_tactic(id, tactic).word()
            }
            Native::FirstTactic => {
                let tactic = team.first_tactic.into();
                self.world.set_tactic(id, tactic).word()
            }
            Native::ShowTeamText if team.owner == self.world.player => 0,
            Native::ShowTeamText => self.show_text().word(),
            other => unreachable!("`{other}` is not in the table for teams"),
        }
    }
}
