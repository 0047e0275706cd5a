//! Reads text that is pasted at a prompt.

use std::io::{self, BufRead, IsTerminal};

use anstream::{eprint, eprintln};
use anyhow::{bail, ensure, Result};
use judge::text;

const CTRL_C: u8 = 0x03;
const END_KEYS: [u8; 2] = [0x04, 0x1A];
/// On Windows std hides the key from us, and we only see an empty read.
pub const KEY_THAT_ENDS: &str = if cfg!(windows) {
    "Ctrl-Z on an empty line"
} else {
    "Ctrl-D"
};
const BACKSPACES: [u8; 2] = [0x08, 0x7F];

/// Prompts for each of `names` in turn, and returns the texts.
pub fn ask<const N: usize>(names: [&str; N]) -> Result<[Vec<u8>; N]> {
    ensure!(
        io::stdin().is_terminal(),
        "no terminal to paste into; use --in FILE --out FILE"
    );
    #[cfg(unix)]
    let _mode = unix::KeyByKey::start()?;
    let mut texts: [Vec<u8>; N] = std::array::from_fn(|_| Vec::new());
    let mut strays: &[u8] = &[];
    for (name, text) in names.iter().zip(&mut texts) {
        eprintln!("Paste the {name}, then press {KEY_THAT_ENDS}:");
        let pasted = read_to_end_key(strays)?;
        // From habit, people press Enter after the key. If their last line has no end, they also
        // press the key twice. Neither belongs to the next text.
        strays = if pasted.ends_with(b"\n") {
            b"\r\n"
        } else {
            b"\x04\r\n"
        };
        *text = text::decode(&pasted);
    }
    Ok(texts)
}

/// Each of `strays` is passed over once, in their order, if it comes before any text.
fn read_to_end_key(mut strays: &[u8]) -> Result<Vec<u8>> {
    let mut stdin = io::stdin().lock();
    let mut pasted: Vec<u8> = Vec::new();
    while let Some(&byte) = stdin.fill_buf()?.first() {
        stdin.consume(1);
        if let Some(stray) = strays.iter().position(|&stray| stray == byte) {
            strays = &strays[stray + 1..];
            continue;
        }
        strays = &[];
        match byte {
            CTRL_C => bail!("stopped; nothing added"),
            _ if END_KEYS.contains(&byte) => break,
            _ if BACKSPACES.contains(&byte) => erase_last_character(&mut pasted),
            _ => pasted.push(byte),
        }
    }
    Ok(pasted)
}

/// As in a terminal, a line that has been ended cannot be changed.
fn erase_last_character(pasted: &mut Vec<u8>) {
    let Some(start) = pasted
        .iter()
        .rposition(|&byte| text::starts_character(byte))
    else {
        return;
    };
    if pasted[start] != b'\n' {
        pasted.truncate(start);
        eprint!("\x08 \x08");
    }
}

#[cfg(unix)]
mod unix {
    use std::io::{self, stdin};

    use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

    /// While this value lives, the terminal passes on every key. In its usual mode it would cut a
    /// line at 4096 bytes.
    pub struct KeyByKey(Termios);

    impl KeyByKey {
        pub fn start() -> io::Result<KeyByKey> {
            let old = termios::tcgetattr(stdin())?;
            let mut new = old.clone();
            new.local_modes -= LocalModes::ICANON | LocalModes::ISIG | LocalModes::ECHOCTL;
            new.special_codes[SpecialCodeIndex::VMIN] = 1;
            new.special_codes[SpecialCodeIndex::VTIME] = 0;
            termios::tcsetattr(stdin(), OptionalActions::Now, &new)?;
            Ok(KeyByKey(old))
        }
    }

    impl Drop for KeyByKey {
        fn drop(&mut self) {
            let _ = termios::tcsetattr(stdin(), OptionalActions::Now, &self.0);
        }
    }
}
