//! Tells an INI file of another program from a faulty one of OpenDUNE's.

use dune_core::support::text::nearest;
use dune_engine::House;
use dune_engine::scenario::SECTIONS;

/// What a file that looks like a scenario really is, if it is none. `text` is in capitals.
pub fn identify(text: &str) -> Option<&'static str> {
    let lines = Vec::from_iter(text.split(['\r', '\n']).map(str::trim));
    let sections = Vec::from_iter(
        lines.iter().filter_map(|line| Some(line.strip_prefix('[')?.split_once(']')?.0)),
    );
    let has_key = |key: &str| {
        lines.iter().any(|line| line.split_once('=').is_some_and(|it| it.0.trim_end() == key))
    };
    let has_house =
        sections.iter().any(|name| House::NAMES.iter().any(|it| it.eq_ignore_ascii_case(name)));
    let has_players = sections
        .iter()
        .any(|name| name.strip_prefix("PLAYER").is_some_and(|n| n.parse::<u8>().is_ok()));
    let has_seed = has_key("SEED");
    if (has_key("SIZEX") && has_key("SIZEY") && !has_seed) || (has_players && !has_house) {
        Some("a Dune Legacy map")
    } else if !has_seed
        && !has_key("BRAIN")
        && sections.iter().any(|name| nearest(name, SECTIONS.iter().copied()).is_none())
    {
        Some("another program's map or settings (it has no `Seed` and no `Brain`)")
    } else {
        None
    }
}
