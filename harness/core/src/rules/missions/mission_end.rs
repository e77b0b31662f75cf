use super::scenarios::Plan;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    name: "mission-end",
    about: "the flags, quota and timing by which a mission is won or lost",
    functions: &["GameLoop_IsLevelFinished", "GameLoop_IsLevelWon", "GUI_DrawCredits"],
    generator: Generator(generate),
    in_scenario: None,
    kinds: &[
        Kind("won", |_, s| s.says(Message::MissionWon)),
        Kind("lost", |_, s| s.says(Message::MissionLost)),
        Kind("goes on", |_, s| s.sets(field!(Game, clock), |clock| clock > 10_000)),
    ],
    sweeps: &[],
    full_run: 500,
};

fn generate(s: &mut Scene) {
    s.main_loop(20);
    let mut plan = Plan::small(s);
    plan.flags = [(); 2].map(|()| s.dice.pick(&[1, 2, 3, 3, 4, 6, 7, s.dice.between(0, 15)]));
    plan.quota =
        s.dice.pick(&[0, s.dice.around(&[plan.credits]), s.dice.between(0, 3000), u16::MAX]);
    s.act(Action::Begin { text: plan.write(s) });
    for ticks in [s.dice.around(&[7200, 6900, 3000]), s.dice.around(&[301, 602, 4300])] {
        for structure in (0..9).filter(|_| s.dice.percent(40)).collect::<Vec<_>>() {
            s.act(Action::Destroy { structure });
        }
        if s.dice.percent(25) {
            s.act(Action::OrderHold { structure: 0 });
        }
        s.pass(ticks);
    }
    s.act(Action::play(s.dice.pick(&[0, 0, 0, 302])));
}
