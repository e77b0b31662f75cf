//! Writes a site over an earlier one, and leaves alone whatever else is in the folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

use super::HOME_LINK;
use crate::model::Digest;
use crate::support::files::write_whole;

/// Lists what a report wrote. A file that has been edited since counts as the user's.
const MANIFEST: &str = ".dune-verify-report.json";
const SUBFOLDERS: [&str; 2] = ["claims", "cases"];

/// Each file's path within the site, and its text.
pub type Site = BTreeMap<String, String>;
type Listing = BTreeSet<(String, String)>;

pub fn write(site: &Site, folder: &Path) -> Result<()> {
    let digest_of = |name: &str| fs::read(folder.join(name)).ok().map(|bytes| digest(&bytes));
    let mut earlier = listed(folder).unwrap_or_else(|| recognised(folder));
    earlier.retain(|(name, digest)| is_inside(name) && digest_of(name).as_ref() == Some(digest));
    let current: Listing =
        site.iter().map(|(name, text)| (name.clone(), digest(text.as_bytes()))).collect();
    let both = &earlier | &current;
    for name in site.keys().filter(|name| folder.join(name).symlink_metadata().is_ok()) {
        ensure!(
            digest_of(name).is_some_and(|digest| both.contains(&(name.clone(), digest))),
            "{} is not as a report wrote it, and would be overwritten; move it, or give --html another folder",
            folder.join(name).display()
        );
    }
    let list = |files: &Listing| write_whole(&folder.join(MANIFEST), &serde_json::to_vec(files)?);
    // If the run is cut short, the next still knows the files of both.
    list(&both)?;
    site.iter().try_for_each(|(name, text)| write_whole(&folder.join(name), text.as_bytes()))?;
    for (name, _) in earlier.iter().filter(|(name, _)| !site.contains_key(name)) {
        let path = folder.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            removed => removed.with_context(|| format!("can't remove {}", path.display()))?,
        }
    }
    list(&current)
}

fn digest(bytes: &[u8]) -> String {
    Digest::of(bytes).to_string()
}

fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

fn listed(folder: &Path) -> Option<Listing> {
    serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()
}

/// The files of a report that has no manifest, as an earlier release wrote it: our pages, and what they link to.
fn recognised(folder: &Path) -> Listing {
    let within = |inner: &'static str| {
        let entries = fs::read_dir(folder.join(inner)).into_iter().flatten().flatten();
        entries.filter_map(move |entry| Some(format!("{inner}/{}", entry.file_name().to_str()?)))
    };
    let top = ["index.html", "placement.html", "style.css", "filter.js"].map(str::to_owned);
    let names = top.into_iter().chain(SUBFOLDERS.into_iter().flat_map(within));
    let files = Vec::from_iter(
        names.filter_map(|name| Some((fs::read_to_string(folder.join(&name)).ok()?, name))),
    );
    let mark = format!("index.html\">{HOME_LINK}</a></nav>");
    let is_ours = |text: &str, name: &str| name.ends_with(".html") && text.contains(&mark);
    let pages = Vec::from_iter(files.iter().filter(|(text, name)| is_ours(text, name)));
    let is_linked = |name: &str| {
        !name.ends_with(".html")
            && pages.iter().any(|(page, _)| page.contains(&format!("{name}\"")))
    };
    let ours = files.iter().filter(|(text, name)| is_ours(text, name) || is_linked(name));
    ours.map(|(text, name)| (name.clone(), digest(text.as_bytes()))).collect()
}
