//! A mission as one page that needs no other file. Maud escapes all that it is given.

mod data;

use anyhow::Result;
use dune_core::campaign::Failure;
use dune_engine::{Terrain, UnitKind};
use indicatif::HumanCount;
use maud::{Markup, PreEscaped, html};

use self::data::{Data, css, symbol};
use super::MissionReport;
use crate::report::colours::{Colour, of_ground, of_house};
use crate::report::failure::FailureReport;
use crate::report::page;

pub const GENERATOR: &str = "dune-verify play";
/// Each builds on those before it.
const SCRIPTS: [&str; 5] = [
    include_str!("film.js"),
    include_str!("map.js"),
    include_str!("plots.js"),
    include_str!("panels.js"),
    include_str!("player.js"),
];
const MOST_FIELDS: usize = 12;
const GROUNDS: [Terrain; 9] = [
    Terrain::Sand,
    Terrain::Dune,
    Terrain::Rock,
    Terrain::Mountain,
    Terrain::Spice,
    Terrain::ThickSpice,
    Terrain::Bloom,
    Terrain::Slab,
    Terrain::Wall,
];
const SHAPES: [(&str, &str); 5] =
    [("foot", "●"), ("wheels", "◆"), ("tracks", "■"), ("worker", "⬢"), ("aircraft", "▲")];

pub fn of(report: &MissionReport) -> Result<String> {
    let data = serde_json::to_string(&Data::of(report))?;
    let body = html! {
        header {
            p #name { (report.name) }
            h1 { (report.outcome()) }
            p { @if let Some(score) = report.played.world.final_score() { (score) " " } (report.verdict()) }
        }
        main {
            @if let Some(failure) = &report.failure { (difference(report, failure)) }
            (screen(report))
            (panels())
            (plots(report))
        }
        footer.quiet {
            (report.setting(&format!("seed {}", report.seed)))
            @for remark in report.remarks() { " " (remark) }
            " A tick is 1/60 of a second, and a place is a tile's [column, row]."
        }
        p #status.unseen role="status" {}
        script #data type="application/json" { (PreEscaped(data)) }
        script { (PreEscaped(SCRIPTS.concat())) }
    };
    let title = format!("{} · dune-verify", report.name);
    Ok(page::alone(GENERATOR, &title, include_str!("page.css"), &body))
}

fn difference(report: &MissionReport, failure: &Failure) -> Markup {
    let values = &failure.difference.values;
    html! {
        section #difference {
            h2 { "The first difference" }
            p { a #jump href="#" { "Go to tick " (HumanCount(report.differing_tick().into())) } ". The map marks what differs, and shows the engine's game." }
            div.wide tabindex="0" role="group" aria-label="The fields that differ" {
                table {
                    tr { th { "Field" } @for side in report.sides.columns() { th { (side) } } }
                    @for it in values.iter().take(MOST_FIELDS) { tr { th { (it.field) } td { (it.left) } td { (it.right) } } }
                }
            }
            @if values.len() > MOST_FIELDS { p { "And " (values.len() - MOST_FIELDS) " more, which the replay lists." } }
            pre { (FailureReport { failure, sides: &report.sides }.where_saved()) }
        }
    }
}

fn swatch(colour: Colour, name: &str) -> Markup {
    html! { li { span.swatch style={ "background:" (css(colour)) } {} (name) } }
}

fn screen(report: &MissionReport) -> Markup {
    html! {
        section #screen {
            canvas #map tabindex="0" role="img" aria-label="The map" aria-describedby="keys" {}
            div.controls {
                button #play { "Play" }
                div.track {
                    input #time type="range" min="0" value="0" aria-label="Time" autocomplete="off";
                    div #timeline aria-hidden="true" {}
                }
                span #clock {}
            }
            div.controls {
                button #earlier { "Previous event" }
                button #later { "Next event" }
                select #speed aria-label="Speed" {
                    @for times in [1, 4, 16, 64] { option value=(times) selected[times == 16] { (times) "×" } }
                }
                button #closer aria-label="Zoom in" { "+" }
                button #farther aria-label="Zoom out" { "−" }
                label { input #fog type="checkbox"; " Fog" }
            }
            details {
                summary { "Legend and keys" }
                ul.legend aria-label="Legend" {
                    @for (house, _) in report.houses() { (swatch(of_house(house), house.name())) }
                    @for ground in GROUNDS { (swatch(of_ground(ground), ground.name())) }
                    @for (shape, sign) in SHAPES {
                        @for &kind in UnitKind::ALL.iter().filter(|&&it| symbol(it).0 == shape) {
                            li { (sign) b { (symbol(kind).1) } " " (kind) }
                        }
                    }
                    li { "· shot" }
                }
                p #keys.quiet {
                    "On the map, drag or use the arrows to move, + and − to zoom, Enter to select what is in the middle, "
                    "Space to play, and , and . to go a tick back or on."
                }
            }
        }
    }
}

fn panels() -> Markup {
    html! {
        section #selected {
            h2 { "Selected" }
            form #find.controls {
                select #sort aria-label="What to find" { option { "unit" } option { "structure" } }
                input #number type="number" min="0" max="255" required aria-label="Its number";
                button { "Find" }
                label { input #follow type="checkbox"; " Follow" }
            }
            p #details {}
            ol #life.events aria-label="Its history" {}
        }
        section #happened {
            h2 {
                "Events "
                select #which aria-label="Which events" autocomplete="off" {
                    option value="main" { "the main ones" }
                    option value="destroyed" { "all losses" }
                    option value="all" { "all" }
                }
            }
            ol #events.events aria-label="Events" {}
        }
    }
}

fn plots(report: &MissionReport) -> Markup {
    html! {
        section #plots {
            @for (id, title) in [("credits", "Credits"), ("forces", "Units on the map")] {
                figure id=(id) {
                    figcaption { h2 { (title) } ul.legend {} }
                    svg role="img" aria-label={ (title) " of each house over time" } {}
                }
            }
            table {
                caption { "At the end. Built and lost are units + structures." }
                tr { th { "House" } th { "Income" } th { "Built" } th { "Lost" } }
                @for (house, it) in report.houses() {
                    tr {
                        th { (house) }
                        td { (HumanCount(it.income)) }
                        td { (it.units_built) " + " (it.structures_built) }
                        td { (it.units_lost) " + " (it.structures_lost) }
                    }
                }
            }
        }
    }
}
