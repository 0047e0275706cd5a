//! The clipboard and the browser.
//!
//! On Linux, copied text is kept by a process of ours, which needs X11 or XWayland, and the browser needs
//! a display or WSL. Other systems keep the text themselves.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};
use judge::command;
use judge::runner::isolate;
use wait_timeout::ChildExt;

const COPIED: &str = "copied";
/// On X11, copied text is gone when the program that copied it ends.
const CLIPBOARD_NEEDS_OWNER: bool = cfg!(all(unix, not(target_os = "macos")));

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn ensure_clipboard() -> Result<()> {
    ensure!(!is_set("BOJ_NO_CLIPBOARD"), "BOJ_NO_CLIPBOARD is set");
    ensure!(has_desktop(), "no display");
    Ok(())
}

/// Whether programs can be expected to open a window.
fn has_desktop() -> bool {
    !CLIPBOARD_NEEDS_OWNER || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// What is on the clipboard.
pub struct Pasted {
    /// A browser offers a copied page as HTML too.
    pub html: Option<String>,
    pub text: String,
}

pub fn paste() -> Result<Pasted> {
    ensure_clipboard()?;
    let mut clipboard = arboard::Clipboard::new()?;
    let html = clipboard.get().html().ok();
    let text = match clipboard.get_text() {
        Ok(text) => text,
        Err(_) if html.is_some() => String::new(),
        Err(error) => return Err(error.into()),
    };
    Ok(Pasted { html, text })
}

/// Copies through a process of its own, which can keep the text available after we have ended.
pub fn copy(text: &str) -> Result<()> {
    ensure_clipboard()?;
    let mut command = Command::new(env::current_exe()?);
    command.arg("hold-clipboard").stderr(Stdio::null());
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut holder = isolate(&mut command).spawn()?;
    let mut to_holder = holder.stdin.take().context("no pipe")?;
    to_holder.write_all(text.as_bytes())?;
    // The holder reads until its stdin is closed.
    drop(to_holder);
    let mut reply = String::new();
    BufReader::new(holder.stdout.take().context("no pipe")?).read_line(&mut reply)?;
    ensure!(reply.trim_end() == COPIED, "{}", reply.trim_end());
    Ok(())
}

/// The process that [`copy`] starts. It prints one line on how the copying went, and ends when
/// something else is copied or the display is gone.
pub fn hold_clipboard() -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut clipboard = match clipboard_with(&text) {
        Ok(clipboard) => clipboard,
        Err(error) => {
            println!("{error}");
            return Ok(());
        }
    };
    println!("{COPIED}");
    while CLIPBOARD_NEEDS_OWNER && clipboard.get_text().is_ok_and(|now| now == text) {
        std::thread::sleep(Duration::from_secs(2));
    }
    Ok(())
}

fn clipboard_with(text: &str) -> Result<arboard::Clipboard> {
    let mut clipboard = arboard::Clipboard::new()?;
    clipboard.set_text(text)?;
    Ok(clipboard)
}

/// Opens the address with `$BROWSER` if that is set, and else with the system's default.
pub fn browse(address: &str) -> Result<()> {
    for mut launcher in launchers_for(address)? {
        launcher.stdin(Stdio::null());
        launcher.stdout(Stdio::null()).stderr(Stdio::null());
        let Ok(mut child) = isolate(&mut launcher).spawn() else {
            continue;
        };
        // A launcher that is still running after a second is the browser itself.
        let status = child.wait_timeout(Duration::from_secs(1))?;
        if status.is_none_or(|status| status.success()) {
            return Ok(());
        }
    }
    bail!("none would start")
}

fn launchers_for(address: &str) -> Result<Vec<Command>> {
    if is_set("BROWSER") {
        let mut browser = command::from_words(&command::chosen_by("BROWSER", "")?);
        browser.arg(address);
        return Ok(vec![browser]);
    }
    // WSL needs no display, since the system's launchers include the browser of Windows.
    ensure!(has_desktop() || is_set("WSL_DISTRO_NAME"), "no display");
    Ok(open::commands(address))
}
