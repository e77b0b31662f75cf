//! Reads `expected.txt`.

use std::collections::BTreeSet;

fn rows(section: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let heading = format!("[{section}]");
    let lines = include_str!("expected.txt").lines().skip_while(move |line| *line != heading);
    let lines = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" =")).map(|(member, fields)| (member, fields.trim()))
}

/// C expressions for the variables and records that are looked at.
pub fn variables() -> Vec<&'static str> {
    rows("variables").map(|(variable, _)| variable).collect()
}

/// The fields that must report a member. None if the file does not mention it.
pub fn fields_of(member: &str, is_lowest_bit: bool) -> Option<BTreeSet<String>> {
    let row = rows("variables").find(|&(name, _)| name == member);
    match row.and_then(|(_, fields)| fields.split_once(" | ")) {
        Some((low, high)) => Some([if is_lowest_bit { low } else { high }.to_owned()].into()),
        None => look_up("variables", member, ""),
    }
}

fn look_up(section: &str, member: &str, prefix: &str) -> Option<BTreeSet<String>> {
    let own_row = |name: &str, index: &str| {
        let (_, fields) = rows(section).find(|&(member, _)| member == name)?;
        let fields = fields.split_whitespace().map(|field| field.replace('#', index));
        Some(fields.map(|field| format!("{prefix}{field}")).collect())
    };
    let arrays_row = || {
        let (array, rest) = member.split_once('[')?;
        let (index, rest) = rest.split_once(']')?;
        own_row(&format!("{array}[#]{rest}"), index)
    };
    let in_section = |(outer, fields): (&str, &str)| {
        let (section, more) = fields.strip_prefix('[')?.split_once(']')?;
        let inner = member.strip_prefix(outer)?.strip_prefix('.')?;
        look_up(section, inner, &format!("{prefix}{}", more.trim()))
    };
    own_row(member, "").or_else(arrays_row).or_else(|| rows(section).find_map(in_section))
}
