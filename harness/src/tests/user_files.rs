use dune_core::cases::{CaseFile, Mod, field};
use dune_core::rules::{Rule, Scenario, UserFiles};
use dune_core::sides::{Engine, outcome};
use dune_engine::ini::{IniText, Severity};
use dune_engine::profile::Profile;
use dune_engine::{Action, Item, Mode, Refusal, Setup, StructureKind, UnitKind, World};

use crate::input::case_file::read_case;
use crate::input::shipped;
use crate::input::typed::TypedFile;

fn example() -> IniText {
    let example = shipped::examples().unwrap().into_iter().find(|case| case.name == "scenario");
    let Action::LoadScenario { text, .. } = example.unwrap().file.actions.remove(0) else {
        panic!("the example starts by loading")
    };
    text
}

fn with_scenario(text: IniText) -> UserFiles {
    UserFiles {
        figures: None,
        scenario: Some(Scenario { text, number: None }),
        data: None,
        replay: None,
    }
}

#[test]
fn every_byte_survives_in_a_saved_case() {
    let scenario = Scenario { text: Vec::from_iter(0..=u8::MAX).into(), number: None };
    let case = scenario.case(Mode::Original, 1, &Mod::new(), false);
    let saved = CaseFile::new(None, &case).to_toml();
    assert!(saved.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{saved}");
    let typed = TypedFile::new("saved.toml".as_ref(), saved.into_bytes()).unwrap();
    assert_eq!(read_case(&typed, None).unwrap().case(), case);
}

#[test]
fn a_damaged_scenario_is_refused_exactly_when_an_error_names_a_refusal() {
    let (clean, mut random) = (example(), fastrand::Rng::with_seed(1));
    let mut refused = 0;
    for _ in 0..1200 {
        let mut bytes = clean.bytes().to_vec();
        for _ in 0..8 {
            let at = random.usize(..bytes.len());
            bytes.insert(at, random.choice(*b"0919-,;=[C \r\n\xFF").unwrap());
        }
        let text = IniText::from(bytes);
        let mut world = World::new(&Setup::default()).unwrap();
        let errs = world.review_scenario(&text).iter().any(|note| {
            let is_named = |refusal| note.text.contains(&format!("(`{refusal}`, "));
            note.severity == Severity::Error && Refusal::ALL.iter().any(is_named)
        });
        assert_eq!(world.apply(&Action::LoadScenario { unprepared: false, text }).is_err(), errs);
        refused += usize::from(errs);
    }
    assert!((50..1000).contains(&refused), "{refused}");
}

#[test]
fn a_mods_figures_are_the_only_ones_in_a_generated_case() {
    let figures = Profile::read(&b"[combat]\nTank=9,99,8,25\n".to_vec().into()).figures;
    assert_eq!(figures[&UnitKind::Tank.into()].range, Some(9));
    let user_files = UserFiles { figures: Some(figures.clone()), ..UserFiles::default() };
    for index in 0..50 {
        assert_eq!(user_files.case(Rule::named("fire").unwrap(), 1, index).world.figures, figures);
    }
}

#[test]
fn cases_act_on_the_scenarios_own_objects() {
    let (user_files, rule) = (with_scenario(example()), Rule::named("construction").unwrap());
    for index in 0..20 {
        let case = user_files.case(rule, 1, index);
        let Action::Build { structure: 0, item, .. } = case.actions[1] else { panic!("{case:?}") };
        assert!(Item::made_by(StructureKind::Yard, item.number()) == Some(item));
        assert!(outcome(&mut Engine::default(), &case).unwrap().steps[2].reply.is_some());
    }
    assert_eq!(user_files.obstacle(rule), None);
    assert!(user_files.obstacle(Rule::named("harvest").unwrap()).is_some(), "it has no harvester");
}

#[test]
fn a_case_goes_on_while_a_reinforcement_arrives() {
    let soon = String::from_utf8_lossy(example().bytes()).replace("Enemybase,5+", "Enemybase,0");
    let (user_files, rule) =
        (with_scenario(soon.into_bytes().into()), Rule::named("power").unwrap());
    let mut arrivals = 0;
    for index in 0..10 {
        let outcome = outcome(&mut Engine::default(), &user_files.case(rule, 1, index)).unwrap();
        let wait = outcome.steps.last().unwrap();
        assert!(wait.reply > Some(0), "{:?}", wait.reply);
        arrivals += usize::from(wait.sets(field!(Reinforcement, unit), |_| true));
    }
    assert!(arrivals > 5, "{arrivals}");
}

#[test]
fn a_scenarios_number_gives_its_mission() {
    let mission = |number| Scenario { text: IniText::default(), number: Some(number) }.mission();
    let missions = [0, 1, 2, 4, 5, 19, 20, 21, 22, 23].map(|number| mission(number).unwrap_or(0));
    assert_eq!(missions, [0, 1, 2, 2, 3, 7, 8, 8, 9, 0]);
}
