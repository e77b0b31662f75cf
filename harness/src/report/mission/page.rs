//! A mission as one page that needs no other file. Maud escapes all that it is given.

use anyhow::Result;
use dune_core::support::text::plain_page;
use dune_engine::{House, Order, StructureKind, Terrain, UnitKind};
use indicatif::HumanCount;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use super::MissionReport;
use super::film::Still;
use crate::report::colours::{Colour, of_ground, of_house};
use crate::report::page::POLICY;

pub const GENERATOR: &str = "dune-verify play";
const LEGEND: [Terrain; 9] = [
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

fn css([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// What `player.js` is given. It holds only numbers and our own names, so nothing in it can end the script.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Film {
    stills: Vec<Still>,
    difference: Option<u32>,
    span: [u8; 2],
    houses: &'static [&'static str],
    units: &'static [&'static str],
    structures: &'static [&'static str],
    orders: &'static [&'static str],
    terrains: &'static [&'static str],
    shots: Vec<bool>,
    flying: Vec<bool>,
    plotted: Vec<u8>,
    house_colours: Vec<String>,
    ground_colours: Vec<String>,
}

pub fn of(report: &MissionReport, stills: Vec<Still>) -> Result<String> {
    let span = report.played.world.map_size().span();
    let data = serde_json::to_string(&Film {
        stills,
        difference: report.failure.as_ref().map(|_| report.frames()),
        span: [span.start, span.end],
        houses: House::NAMES,
        units: UnitKind::NAMES,
        structures: StructureKind::NAMES,
        orders: Order::NAMES,
        terrains: Terrain::NAMES,
        shots: UnitKind::ALL.iter().map(|kind| kind.is_projectile()).collect(),
        flying: UnitKind::ALL.iter().map(|kind| kind.flies()).collect(),
        plotted: report.houses().iter().map(|&(house, _)| house as u8).collect(),
        house_colours: House::ALL.iter().map(|&house| css(of_house(house))).collect(),
        ground_colours: Terrain::ALL.iter().map(|&ground| css(of_ground(ground))).collect(),
    })?;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(GENERATOR);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (report.name) " · dune-verify" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (report.name) }
                    p { strong { (report.outcome()) } " " (report.verdict()) }
                    p.quiet { (report.setting()) @for remark in report.remarks() { " " (remark) } }
                }
                main { (screen(report)) (sidebar(report)) }
                script #film type="application/json" { (PreEscaped(data)) }
                script { (PreEscaped(include_str!("player.js"))) }
            }
        }
    };
    Ok(plain_page(&page.into_string()))
}

fn swatch(colour: Colour, name: &str) -> Markup {
    html! { li { span.swatch style={ "background:" (css(colour)) } {} (name) } }
}

fn screen(report: &MissionReport) -> Markup {
    html! {
        section {
            canvas #map width="992" height="992" role="img" aria-label="The map" {}
            div.controls {
                button #play { "Play" }
                div.track {
                    input #time type="range" min="0" value="0" aria-label="Time";
                    @if report.failure.is_some() { span #mark title="The first difference" { "▲" } }
                }
                output #clock for="time" {}
                select #speed aria-label="Speed" {
                    @for times in [1, 4, 16, 64] { option value=(times) selected[times == 16] { (times) "×" } }
                }
                label { input #fog type="checkbox"; " Fog" }
            }
            ul.legend aria-label="Legend" {
                @for (house, _) in report.houses() { (swatch(of_house(house), house.name())) }
                @for ground in LEGEND { (swatch(of_ground(ground), ground.name())) }
                li { "■ structure" } li { "● unit" } li { "▲ aircraft" } li { "· shot" }
            }
        }
    }
}

fn sidebar(report: &MissionReport) -> Markup {
    html! {
        aside {
            @if let Some(failure) = report.of_failure(&report.failure) {
                h2 { "The first difference" }
                pre #difference { (failure.table()) }
                button #jump { "Go to frame " (HumanCount(u64::from(report.frames()) + 1)) }
            }
            h2 { "Selected" }
            p #details aria-live="polite" { "Click a unit or a structure." }
            h2 { "Credits" }
            canvas #credits .plot width="800" height="280" role="img" aria-label="Each house's credits over time" {}
            h2 { "Forces, in units" }
            canvas #forces .plot width="800" height="280" role="img" aria-label="Each house's units over time" {}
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
