//! The spreads as JSON.

use serde_json::{Value, json};

use super::{Measured, Measurements, Shape, Spread};

impl Measurements<'_> {
    pub fn to_json(&self) -> Value {
        let statements = self.statements.iter().map(|it| it.to_json(self.by.as_deref()));
        json!({"format": 1, "passed": self.passed(), "oracle": self.oracle, "by": self.by,
               "statements": Value::from_iter(statements)})
    }
}

impl Measured<'_> {
    fn to_json(&self, by: Option<&str>) -> Value {
        let named = |spreads: Vec<Spread>| {
            let pairs = self.columns.iter().zip(&spreads);
            Value::from_iter(pairs.map(|(column, it)| (column.name.clone(), spread_json(it))))
        };
        let groups = self
            .grouped(by)
            .into_iter()
            .map(|(value, spreads)| json!({"value": value, "values": named(spreads)}));
        let seed = self.sampling.sample_seed();
        let missing = self.columns.iter().enumerate().filter_map(|(n, column)| {
            Some((&column.name, json!({"count": self.missing(n), "reason": column.gap.as_ref()?})))
        });
        let whole = (0..self.columns.len()).map(|n| self.spread(n)).collect();
        json!({"claim": self.claim.id, "id": self.statement.id, "text": self.statement.text,
               "oracle": self.basis, "cases": self.cases(), "undefined": self.undefined,
               "exhaustive": seed.is_none(), "seed": seed, "varied_seeds": self.sampling.varied_seeds, "missing": Value::from_iter(missing), "caveats": self.caveats,
               "modes_differ": self.modes_differ(), "values": named(whole),
               "groups": Value::from_iter(groups)})
    }
}

fn spread_json(spread: &Spread) -> Value {
    let mut json = match &spread.shape {
        Shape::Numbers(numbers) => json!(numbers),
        Shape::Shares(shares) => {
            // A truth counts as 1 or 0, so its mean is the share in which it is true.
            let truths: Option<Vec<_>> =
                shares.iter().map(|share| share.value.as_bool().map(u8::from)).collect();
            let truths = truths.unwrap_or_default();
            let true_in: usize =
                shares.iter().filter(|it| it.value == true).map(|it| it.count).sum();
            let mean = (!truths.is_empty()).then(|| true_in as f64 / spread.count as f64);
            json!({"min": truths.iter().min(), "max": truths.iter().max(), "mean": mean, "shares": shares})
        }
    };
    json["count"] = spread.count.into();
    json
}
