//! Pictures of numbers: one over two others, and credits over time.

use std::collections::{BTreeMap, BTreeSet};

use dune_core::cases::{State, Step, field};
use maud::{Markup, html};

use super::figure;
use crate::claims::answered::AnsweredCase;
use crate::claims::expression::Expression;

const MOST_COLUMNS: usize = 64;
const MARGIN: i64 = 40;
const SHADES: usize = 5;
const FEWEST_CHANGES: usize = 4;

/// None if the cases don't lie on a grid that can be read.
pub fn field(plot: &[Expression], points: &BTreeMap<[i64; 2], i64>) -> Option<Markup> {
    let sorted = |numbers: BTreeSet<i64>| Vec::from_iter(numbers);
    let [columns, rows] = [0, 1].map(|axis| sorted(points.keys().map(|at| at[axis]).collect()));
    let values = sorted(points.values().copied().collect());
    let longest = Some(columns.len().max(rows.len())).filter(|n| (1..=MOST_COLUMNS).contains(n))?;
    let (side, labelled) = (360 / longest as i64, longest <= 14);
    let place = |among: &[i64], value: i64| among.partition_point(|&other| other < value);
    let corner = |among: &[i64], value: i64| MARGIN + side * place(among, value) as i64;
    let shade = |value: i64| place(&values, value) * (SHADES - 1) / (values.len() - 1).max(1);
    let is_ticked = |&(n, _): &(usize, &i64)| labelled || n % 7 == 0;
    let bottom = MARGIN + side * rows.len() as i64;
    // A shade stands for a run of the values.
    let runs = Vec::from_iter(values.chunk_by(|&one, &other| shade(one) == shade(other)));
    let drawing = html! {
        @for (&[x, y], &value) in points {
            @let (left, top) = (corner(&columns, x), corner(&rows, y));
            @let class = format!("shade-{}", shade(value));
            rect class=(class) x=(left) y=(top) width=(side - 1) height=(side - 1) {
                title { (x) ", " (y) ": " (value) }
            }
            @if labelled {
                text class={ "on-" (class) } x=(left + side / 2) y=(top + side / 2) { (value) }
            }
        }
        @for (_, &x) in columns.iter().enumerate().filter(is_ticked) {
            text x=(corner(&columns, x) + side / 2) y=(MARGIN - 10) { (x) }
        }
        @for (_, &y) in rows.iter().enumerate().filter(is_ticked) {
            text x=(MARGIN / 2) y=(corner(&rows, y) + side / 2) { (y) }
        }
        @for (n, run) in (0..).zip(&runs) {
            @let (left, top) = (MARGIN + 124 * (n % 3), bottom + 12 + 22 * (n / 3));
            rect class={ "key shade-" (shade(run[0])) } x=(left) y=(top) width="16" height="16" {}
            text.from-left x=(left + 22) y=(top + 8) { (run[0]) @if let [_, .., last] = run { " to " (last) } }
        }
    };
    let [x, y, value] = plot else { return None };
    let caption = format!(
        "The value of “{}”, by “{}” across and “{}” down, in the first case of each.",
        value.text, x.text, y.text
    );
    Some(figure(
        [MARGIN + 370, bottom + 12 + 22 * runs.len().div_ceil(3) as i64],
        &caption,
        &drawing,
    ))
}

/// The credits of the house that they change most often for, if they change often enough.
pub fn credits(run: &AnsweredCase) -> Option<Markup> {
    let mut state = State::default();
    let note = |step: &Step| {
        state.apply(step);
        let credits = [0, 1, 2, 3, 4, 5].map(|house| state.get(field!(House, credits), house));
        (i64::from(state.get(field!(Game, clock), 0)), credits)
    };
    let moments: Vec<_> = run.outcome.steps.iter().map(note).collect();
    let start = moments.first()?.0;
    let timed = moments.last()?.0 > start;
    let series = |house: usize| -> Vec<[i64; 2]> {
        let sample = |(step, (clock, credits)): (i64, &(i64, [i32; 6]))| {
            [if timed { clock - start } else { step }, credits[house].into()]
        };
        (0..).zip(&moments).map(sample).collect()
    };
    let changes =
        |samples: &Vec<[i64; 2]>| samples.windows(2).filter(|two| two[0][1] != two[1][1]).count();
    let samples =
        (0..6).map(series).max_by_key(changes).filter(|it| changes(it) >= FEWEST_CHANGES)?;
    let amounts = || samples.iter().map(|sample| sample[1]);
    let (least, most, end) = (amounts().min()?, amounts().max()?, samples.last()?[0].max(1));
    let scaled = |&[time, amount]: &[i64; 2]| {
        [50 + 330 * time / end, 170 - 150 * (amount - least) / (most - least)]
    };
    let drawing = html! {
        polyline.axis points="50,10 50,170 390,170" {}
        polyline.trace points=(polyline(&samples.iter().map(scaled).collect::<Vec<_>>())) {}
        text x="24" y="20" { (most) }
        text x="24" y="168" { (least) }
        text x="50" y="184" { "0" }
        text x="380" y="184" { (end) }
    };
    let unit = if timed { "ticks" } else { "actions" };
    Some(figure([410, 196], &format!("Credits over the {unit} of one case."), &drawing))
}

pub fn polyline(points: &[[i64; 2]]) -> String {
    points.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}
