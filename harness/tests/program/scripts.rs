//! Scripts, driving and the game's data files, as a user meets them.

use crate::sandbox::Sandbox;
use dune_engine::{PictureGroup, Pictures, Program, Role};

fn emc(role: Role, line: &str) -> Vec<u8> {
    Program::assemble(role, &[line]).unwrap().to_emc()
}

fn icon_map() -> Vec<u8> {
    Pictures::new(&[(PictureGroup::SandCraters, vec![70, 9])].into()).to_icon_map()
}

fn case(world: &str, action: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("format = 1\nactions = [{{ {action} }}]\n{world}"));
    sandbox
}

#[test]
fn an_emc_files_listing_runs_in_a_case() {
    let file = emc(Role::Units, "on tank: set_order(order.stop)");
    let listed = Sandbox::new().write("UNIT.EMC", file).run("inspect UNIT.EMC");
    listed.expect(0, "on tank:\n").expect(0, "call set_order");
    let world = format!(
        "world.units = [{{ kind = 'tank', at = [5, 5] }}]\nworld.scripts.units = '''\n{}'''",
        listed.results
    );
    case(&world, "do = 'play', ticks = 1").run("run a.toml").expect(0, "order guard → stop");
}

#[test]
fn an_emc_file_of_any_name_is_known_by_its_number_of_scripts() {
    for &role in Role::ALL {
        let ran = Sandbox::new().write("mine", emc(role, "")).run("inspect mine --format json");
        assert_eq!((ran.status, ran.json()["role"].as_str()), (0, Some(role.name())));
    }
}

#[test]
fn an_icon_maps_numbers_run_in_a_case() {
    let listed = Sandbox::new().write("icon.map", icon_map()).run("inspect icon.map");
    listed.expect(0, "world.pictures.sand-craters = [70, 9]\n");
    case(&listed.results, "do = 'draw-byte'").run("run a.toml").expect(0, "It draws");
}

#[test]
fn a_damaged_data_file_is_named_with_what_is_wrong() {
    let whole = emc(Role::Units, "");
    for (name, bytes, expected) in [
        ("UNIT.EMC", &whole[..30], "UNIT.EMC as scripts: it is cut short"),
        ("UNIT.EMC", b"[BASIC]\n", "it is no EMC file"),
        ("ICON.MAP", b"", "ICON.MAP as picture numbers: it ends after 0 bytes"),
        ("ICON.MAP", &icon_map()[..200], "outside its pictures"),
    ] {
        Sandbox::new().write(name, bytes).run(&format!("inspect {name}")).expect(2, expected);
    }
    let ran = Sandbox::new().write("UNIT.EMC", whole).run("inspect UNIT.EMC --png a.png");
    ran.expect(2, "--png is for a scenario");
}

#[test]
fn deploying_a_unit_unfolds_it() {
    let ran = case("world.units = [{ kind = 'mcv', at = [30, 30] }]", "do = 'deploy', unit = 0")
        .run("run a.toml");
    ran.expect(0, "yard (structure 0): new at [30, 30]").expect(0, "mcv (unit 0): gone");
}

#[test]
fn waiting_for_an_idle_unit_suggests_the_action_that_drives_it() {
    let world =
        "world.units = [{ kind = 'tank', at = [20, 30], move_target = { tile = [30, 30] } }]";
    let waited = case(world, "do = 'advance', ticks = 3600").run("run a.toml");
    let suggested = waited.results.split(['{', '}']).nth(1).expect(&waited.text);
    case(world, suggested).run("run a.toml").expect(0, "now at [30, 30]");
}

/// The frames' steps, or only their events, would not fit if they were kept.
#[test]
#[cfg(target_os = "linux")]
fn a_long_play_fits_in_little_memory() {
    let world = "world.units = [{ kind = 'tank', at = [5, 5] }]\n\
        world.scripts.units = 'on tank: again: var2 = var2 + 1; show_text(\"\", var2, 0, 0); goto again'";
    let sandbox = case(world, "do = 'play', ticks = 750000, frame = 5, phases = ['units']");
    sandbox.run_case_within(16_000, "a.toml").expect(0, "750000 ticks pass");
}
