//! The result of `diff` for a terminal.

use std::fmt::Write;

use dune_core::support::text::plain;

use super::DiffReport;

impl DiffReport<'_> {
    pub fn to_text(&self) -> String {
        let (mut text, rows) = (self.campaign.table(), self.edit_rows());
        let [place_width, name_width] =
            [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        text += if rows.is_empty() { "" } else { "\nChanged:\n" };
        rows.iter().for_each(|[place, name, evidence]| {
            _ = writeln!(text, "  {:place_width$}  {name:name_width$}  {evidence}", plain(place))
        });
        self.remarks().iter().for_each(|remark| _ = writeln!(text, "{}", plain(remark)));
        for cause in &self.causes {
            let _ = writeln!(text, "\n{}\n", self.headline(cause));
            text += &self.campaign.of_failure(&cause.failure).to_text();
            Self::also(cause).iter().for_each(|also| _ = writeln!(text, "{also}"));
        }
        text + "\n" + plain(&self.last_line()).as_ref()
    }
}
