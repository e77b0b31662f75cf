//! The claims that come with the program, and choosing among them and the user's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use dune_core::support::text::suggest;

use super::claim::Claim;
use crate::input::typed::TypedFile;

pub fn ledger() -> Result<Vec<Claim>> {
    let files = dune_fixtures::files("claims").filter(|(path, _)| is_toml(path));
    let parse = |(path, bytes): (&Path, &[u8])| {
        Claim::parse(TypedFile::new(&Path::new("fixtures/claims").join(path), bytes.into())?, None)
    };
    let mut claims = files.map(parse).collect::<Result<Vec<_>>>()?;
    claims.sort_by_cached_key(|claim| (claim.game, claim.mechanic.clone(), claim.id.clone()));
    Ok(claims)
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Each word is a file, the id of a claim in the ledger, or `claim/statement`. None is the ledger.
pub fn select(words: &[PathBuf]) -> Result<Vec<Claim>> {
    if words.is_empty() {
        return ledger();
    }
    let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    let mut chosen: Vec<Claim> = Vec::new();
    for word in words {
        let claim = match is_toml(word) || word.is_file() {
            true => Claim::parse(TypedFile::read(word)?, Some(word.clone()))?,
            false => from_ledger(&word.to_string_lossy())?,
        };
        match chosen.iter_mut().find(|other| other.id == claim.id) {
            None => chosen.push(claim),
            Some(other) => {
                let (id, files) = (&claim.id, [&other.file.name, &claim.file.name]);
                ensure!(
                    real(&other.path) == real(&claim.path),
                    "{} and {} are both called `{id}`",
                    files[0],
                    files[1]
                );
                for statement in claim.statements {
                    if other.statements.iter().all(|known| known.id != statement.id) {
                        other.statements.push(statement);
                    }
                }
            }
        }
    }
    Ok(chosen)
}

fn from_ledger(word: &str) -> Result<Claim> {
    let (id, statement) = word.split_once('/').map_or((word, None), |(id, rest)| (id, Some(rest)));
    let mut claims = ledger()?;
    let Some(place) = claims.iter().position(|claim| claim.id == id) else {
        let advice = suggest(id, claims.iter().map(|claim| claim.id.as_str()));
        ensure!(
            !Path::new(word).is_dir(),
            "{word} is a folder; name its files, as in {word}/*.toml"
        );
        bail!("`{word}` is neither a file nor a claim of the ledger. {advice}");
    };
    let mut claim = claims.swap_remove(place);
    if let Some(wanted) = statement {
        let advice =
            suggest(wanted, claim.statements.iter().map(|statement| statement.id.as_str()));
        claim.statements.retain(|statement| statement.id == wanted);
        ensure!(!claim.statements.is_empty(), "`{id}` has no statement `{wanted}`. {advice}");
    }
    Ok(claim)
}
