//! Pictures of a spread: its bars, and its range for each value of a varied name.

use maud::{Markup, html};

use super::figure;
use crate::claims::measure::Column;
use crate::report::spread::{Bar, Numbers, Shape};
use crate::report::words::{cut_short, in_words};

const WIDTH: i64 = 400;
const ROW: i64 = 22;
/// Where the labels end, and how far the drawing reaches from there.
const LEFT: i64 = 110;
const REACH: i64 = 185;
const MOST_RANGES: usize = 16;

pub fn chart(bars: &[Bar], caption: &str) -> Markup {
    let longest = bars.iter().map(|bar| bar.count as i64).max().unwrap_or(1).max(1);
    let drawing = html! {
        @for (n, bar) in (0..).zip(bars) {
            @let length = bar.count as i64 * REACH / longest;
            (label(n, &bar.label))
            rect.bar x=(LEFT) y=(n * ROW + 2) width=(length) height=(ROW - 4) {}
            text.from-left x=(LEFT + length + 6) y=(n * ROW + ROW / 2) { (bar.figure) }
        }
    };
    figure([WIDTH, ROW * bars.len() as i64], caption, &drawing)
}

/// None unless all are numbers, and few enough to read.
pub fn ranges(Column { name, groups: rows, .. }: &Column, by: &str) -> Option<Markup> {
    let all = rows.iter().map(|(_, spread)| match &spread.shape {
        Shape::Numbers(numbers) => Some(numbers),
        Shape::Shares { .. } => None,
    });
    let all: Vec<&Numbers> =
        all.collect::<Option<Vec<_>>>().filter(|all| all.len() <= MOST_RANGES)?;
    let (least, most) =
        (all.iter().map(|it| it.min).min()? as f64, all.iter().map(|it| it.max).max()? as f64);
    let x =
        |value: f64| LEFT + 6 + ((value - least) / (most - least).max(1.0) * REACH as f64) as i64;
    let drawing = html! {
        @for (n, ((value, _), numbers)) in (0..).zip(rows.iter().zip(&all)) {
            @let y = n * ROW + ROW / 2;
            (label(n, &in_words(value)))
            line.trace x1=(x(numbers.min as f64)) x2=(x(numbers.max as f64)) y1=(y) y2=(y) {}
            circle.bar cx=(x(numbers.median)) cy=(y) r="5" {}
            text.from-left x=(LEFT + REACH + 20) y=(y) { (numbers.figures()[1]) }
        }
    };
    let caption = format!(
        "{name} by {by}. A line runs from the least to the most, and a dot marks the median."
    );
    Some(figure([WIDTH, ROW * rows.len() as i64], &caption, &drawing))
}

fn label(row: i64, words: &str) -> Markup {
    html! { text.from-right x=(LEFT - 6) y=(row * ROW + ROW / 2) { (cut_short(words, 15)) } }
}
