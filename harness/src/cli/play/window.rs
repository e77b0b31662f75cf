//! Lets a person play in OpenDUNE's own window, and records that.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail, ensure};
use dune_core::cases::Case;
use dune_core::sides::{GameRequest, Live, NoAnswer, Remote, Request};
use dune_core::support::terminal::remark;
use dune_core::support::text::shell_word;

use crate::input::replay_file::file_digests;

/// Returns the replay's file, which is a new one in the folder.
pub fn record(oracle: Option<&Live>, start: Case, name: &str, folder: &Path) -> Result<PathBuf> {
    let live = oracle
        .context("--window plays your own OpenDUNE; name its checkout with --opendune DIR")?;
    // With none, SDL would open a window that nobody can see or close.
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"]
        .iter()
        .any(|it| env::var_os(it).is_some());
    ensure!(has_display, "--window needs a display, and DISPLAY is not set; --screen needs none");
    let files = file_digests(start.world.data.as_ref())?;
    let create = || {
        fs::create_dir_all(folder)?;
        anyhow::Ok(
            tempfile::Builder::new()
                .prefix(&format!("{name}-"))
                .suffix(".replay")
                .tempfile_in(folder)?,
        )
    };
    let file = create().with_context(|| format!("can't write a replay in {}", folder.display()))?;
    let mut game = Remote::opendune(&live.build);
    let open = Request::Game(GameRequest::OpenWindow(start.into(), files, file.path().to_owned()));
    let opened: Result<(), String> =
        game.ask(&open).map_err(|why| anyhow!("OpenDUNE opened no window: it {why}"))?;
    let path = folder.join(file.keep()?.1.file_name().unwrap_or_default());
    let unwritten = |why| anyhow!("can't write {}: {why}", path.display());
    opened.map_err(unwritten)?;
    remark!("Recording to {}. Close the window to end.", shell_word(&path));
    loop {
        match game.ask::<Result<bool, String>>(&Request::Game(GameRequest::PlayInWindow)) {
            Ok(Ok(true)) => {}
            Ok(Ok(false)) => return Ok(path),
            Ok(Err(why)) => return Err(unwritten(why)),
            Err(NoAnswer::Died(death)) => {
                remark!("OpenDUNE {death}. The replay has all until then.");
                return Ok(path);
            }
            Err(why) => bail!(why),
        }
    }
}
