//! A case that comes with the program, as an example or a regression.

use super::rule::Rule;
use crate::cases::CaseFile;

pub struct Shipped {
    /// Its file's name, without the ending.
    pub name: String,
    pub text: String,
    pub file: CaseFile,
}

impl Shipped {
    pub fn belongs_to(&self, rule: &Rule) -> bool {
        self.file.belongs_to(rule.name)
    }
}
