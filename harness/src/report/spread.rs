//! What many values come to: figures and a histogram for numbers, and shares for anything else.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::words::{cut_short, in_words};

const MOST_BINS: i128 = 10;
/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

#[derive(Serialize)]
pub struct Spread {
    pub count: usize,
    #[serde(flatten)]
    pub shape: Shape,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Shape {
    Numbers(Numbers),
    /// A truth counts as 1 or 0 in `min`, `max` and `mean`. Other values have none of the three.
    Shares {
        min: Option<u8>,
        max: Option<u8>,
        mean: Option<f64>,
        shares: Vec<Share>,
    },
}

#[derive(Serialize)]
pub struct Numbers {
    pub min: i64,
    pub median: f64,
    pub mean: f64,
    pub max: i64,
    pub histogram: Vec<Bin>,
}

/// Both ends are included.
#[derive(Debug, PartialEq, Serialize)]
pub struct Bin {
    pub from: i64,
    pub to: i64,
    pub count: usize,
}

#[derive(Serialize)]
pub struct Share {
    pub value: Value,
    pub count: usize,
    pub percent: f64,
    /// In percentage points. None for a single combination.
    pub margin: Option<f64>,
}

/// One line of a chart.
pub struct Bar {
    pub label: String,
    pub count: usize,
    pub figure: String,
}

impl Spread {
    /// The two modes mostly repeat each other, so a margin goes by the `combinations` and not by the cases.
    pub fn of(values: &[&Value], combinations: usize) -> Self {
        let numbers: Option<Vec<_>> = values.iter().map(|value| value.as_i64()).collect();
        let shape = match numbers.and_then(Numbers::of) {
            Some(numbers) => Shape::Numbers(numbers),
            None => shares(values, combinations),
        };
        Self { count: values.len(), shape }
    }

    /// Shares past the first `most` are put together.
    pub fn bars(&self, most: usize) -> Vec<Bar> {
        match &self.shape {
            Shape::Numbers(numbers) => {
                Vec::from_iter(numbers.histogram.iter().map(|&Bin { from, to, count }| {
                    let label =
                        if from == to { from.to_string() } else { format!("{from} to {to}") };
                    Bar { label, count, figure: count.to_string() }
                }))
            }
            Shape::Shares { shares, .. } => {
                let (shown, rest) = shares.split_at(most.min(shares.len()));
                let count = rest.iter().map(|share| share.count).sum();
                let others = (count > 0).then(|| Bar {
                    label: format!("{} more", rest.len()),
                    figure: format!("{:.1}%", 100.0 * count as f64 / self.count as f64),
                    count,
                });
                shown.iter().map(Share::bar).chain(others).collect()
            }
        }
    }

    /// In one line, without the count.
    pub fn in_brief(&self) -> String {
        match &self.shape {
            Shape::Numbers(numbers) => {
                let named = Numbers::HEADINGS.iter().zip(numbers.figures());
                Vec::from_iter(named.map(|(name, figure)| format!("{name} {figure}"))).join(", ")
            }
            Shape::Shares { .. } if self.count == 0 => "no value".to_owned(),
            Shape::Shares { .. } => {
                let told = |bar: Bar| format!("{} {}", bar.label, bar.figure);
                Vec::from_iter(self.bars(4).into_iter().map(told)).join(", ")
            }
        }
    }
}

impl Numbers {
    pub const HEADINGS: [&str; 4] = ["least", "median", "mean", "most"];

    fn of(mut numbers: Vec<i64>) -> Option<Self> {
        numbers.sort_unstable();
        let (&min, &max, count) = (numbers.first()?, numbers.last()?, numbers.len());
        let mean = |part: &[i64]| {
            part.iter().map(|&n| i128::from(n)).sum::<i128>() as f64 / part.len() as f64
        };
        let median = mean(&numbers[(count - 1) / 2..=count / 2]);
        Some(Self { min, median, mean: mean(&numbers), max, histogram: histogram(&numbers) })
    }

    pub fn figures(&self) -> [String; 4] {
        let short = |number: f64| format!("{number:.1}").trim_end_matches(".0").to_owned();
        [self.min.to_string(), short(self.median), short(self.mean), self.max.to_string()]
    }
}

/// A bin for each value if there are few, or else bins of one round width.
fn histogram(sorted: &[i64]) -> Vec<Bin> {
    let runs = || sorted.chunk_by(|one, other| one == other);
    if runs().count() <= MOST_BINS as usize {
        return runs().map(|run| Bin { from: run[0], to: run[0], count: run.len() }).collect();
    }
    let [min, max] = [sorted[0], sorted[sorted.len() - 1]].map(i128::from);
    let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    let fits = |width: &i128| max.div_euclid(*width) - min.div_euclid(*width) < MOST_BINS;
    let width = widths.find(fits).expect("the widths have no end");
    let bin = |n: i128| {
        let [from, to] = [n * width, (n + 1) * width - 1]
            .map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let count =
            sorted.partition_point(|&it| it <= to) - sorted.partition_point(|&it| it < from);
        Bin { from, to, count }
    };
    (min.div_euclid(width)..=max.div_euclid(width)).map(bin).collect()
}

/// The commonest first.
fn shares(values: &[&Value], combinations: usize) -> Shape {
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| counts.entry(value.to_string()).or_insert((value, 0)).1 += 1);
    let mut shares = Vec::from_iter(counts.into_values().map(|(value, count)| {
        let part = count as f64 / values.len() as f64;
        let margin = (combinations > 1).then(|| 100.0 * margin(part, combinations as f64));
        Share { value: value.clone(), count, percent: 100.0 * part, margin }
    }));
    shares.sort_by_key(|share| std::cmp::Reverse(share.count));
    let truths: Option<Vec<_>> = values.iter().map(|it| it.as_bool().map(u8::from)).collect();
    let truths = truths.unwrap_or_default().into_iter();
    let (min, max) = (truths.clone().min(), truths.clone().max());
    let mean = min.map(|_| truths.map(f64::from).sum::<f64>() / values.len() as f64);
    Shape::Shares { min, max, mean, shares }
}

/// To the farther end of Wilson's interval, which unlike the usual one is not empty at 0% and 100%.
fn margin(part: f64, trials: f64) -> f64 {
    let pull = Z * Z / trials;
    let centre = (part + pull / 2.0) / (1.0 + pull);
    let radius = Z * ((part * (1.0 - part) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
    (centre - part).abs() + radius
}

impl Share {
    fn bar(&self) -> Bar {
        let margin = self.margin.map(|margin| format!(" ± {margin:.1}")).unwrap_or_default();
        let figure = format!("{:.1}%{margin}", self.percent);
        Bar { label: cut_short(&in_words(&self.value), 40), count: self.count, figure }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_in_one_bin() {
        let mut random = fastrand::Rng::with_seed(17);
        for bits in 0..64 {
            let numbers = Vec::from_iter((0..50).map(|_| random.i64(..) >> bits));
            let Numbers { histogram, .. } = Numbers::of(numbers.clone()).unwrap();
            assert!(
                histogram.len() <= 10 && histogram.windows(2).all(|two| two[0].to < two[1].from)
            );
            assert_eq!(histogram.iter().map(|bin| bin.count).sum::<usize>(), numbers.len());
        }
    }

    #[test]
    fn margins_are_wilsons() {
        // The intervals are 40.4% to 59.6% for 50 of 100, and 0 to 27.8% for none of 10.
        assert_eq!(
            [margin(0.5, 100.0), margin(0.0, 10.0)].map(|it| (it * 1000.0).round()),
            [96.0, 278.0]
        );
    }
}
