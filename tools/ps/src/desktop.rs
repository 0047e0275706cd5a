//! The clipboard and the browser.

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

/// The clipboard as HTML, if it has that, and as plain text.
pub fn paste() -> Result<(Option<String>, String)> {
    ensure_clipboard()?;
    let mut clipboard = arboard::Clipboard::new()?;
    let html = clipboard.get().html().ok();
    match clipboard.get_text() {
        Err(error) if html.is_none() => Err(error.into()),
        text => Ok((html, text.unwrap_or_default())),
    }
}

/// Through a process of its own, which can keep the text available after we have ended.
pub fn copy(text: &str) -> Result<()> {
    ensure_clipboard()?;
    let mut command = Command::new(env::current_exe()?);
    command.arg("hold-clipboard").stderr(Stdio::null());
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut holder = isolate(&mut command).spawn()?;
    holder
        .stdin
        .take()
        .context("no pipe")?
        .write_all(text.as_bytes())?;
    let mut reply = String::new();
    BufReader::new(holder.stdout.take().context("no pipe")?).read_line(&mut reply)?;
    ensure!(reply.trim_end() == COPIED, "{}", reply.trim_end());
    Ok(())
}

/// The other end of [`copy`]. Ends when something else is copied, or the display is gone.
pub fn hold_clipboard() -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let copied = arboard::Clipboard::new().and_then(|mut clipboard| {
        clipboard.set_text(&text)?;
        Ok(clipboard)
    });
    match copied {
        Ok(mut clipboard) => {
            println!("{COPIED}");
            while CLIPBOARD_NEEDS_OWNER && clipboard.get_text().is_ok_and(|now| now == text) {
                std::thread::sleep(Duration::from_secs(2));
            }
        }
        Err(error) => println!("{error}"),
    }
    Ok(())
}

/// With `$BROWSER` if that is set, else with the system's default.
pub fn browse(address: &str) -> Result<()> {
    let launchers = match env::var("BROWSER") {
        Ok(line) if !line.is_empty() => {
            let mut browser = command::from_words(&command::split(&line, &env::current_dir()?)?);
            browser.arg(address);
            vec![browser]
        }
        // Under WSL, these include the browser of Windows.
        _ if has_desktop() || is_set("WSL_DISTRO_NAME") => open::commands(address),
        _ => bail!("no display"),
    };
    for mut launcher in launchers {
        launcher
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if let Ok(mut child) = isolate(&mut launcher).spawn() {
            // One that is still running is the browser itself.
            let status = child.wait_timeout(Duration::from_secs(1))?;
            if status.is_none_or(|status| status.success()) {
                return Ok(());
            }
        }
    }
    bail!("none would start")
}
