//! Reads text that is pasted at a prompt.

use std::io::{self, BufRead, IsTerminal};

use anstream::{eprint, eprintln};
use anyhow::{bail, ensure, Result};
use judge::text;

const CTRL_C: u8 = 0x03;
const END_KEYS: [u8; 2] = [0x04, 0x1A];
const BACKSPACES: [u8; 2] = [0x08, 0x7F];

/// One text for each name.
pub fn ask<const N: usize>(names: [&str; N]) -> Result<[Vec<u8>; N]> {
    ensure!(
        io::stdin().is_terminal(),
        "no terminal to paste into; use --in FILE --out FILE"
    );
    #[cfg(unix)]
    let _mode = unix::KeyByKey::start()?;
    // There std takes the key away, and only an empty read tells of it.
    let key = if cfg!(windows) {
        "Ctrl-Z on an empty line"
    } else {
        "Ctrl-D"
    };
    let mut texts: [Vec<u8>; N] = std::array::from_fn(|_| Vec::new());
    let mut strays: &[u8] = &[];
    for (name, text) in names.iter().zip(&mut texts) {
        eprintln!("Paste the {name}, then press {key}:");
        let pasted = read_to_end_key(strays)?;
        // From habit, people add Enter to the key, or press it twice in the middle of a line.
        strays = if pasted.ends_with(b"\n") {
            b"\r\n"
        } else {
            b"\x04\r\n"
        };
        *text = text::decode(&pasted);
    }
    Ok(texts)
}

/// At the start, passes over each of `strays` once.
fn read_to_end_key(mut strays: &[u8]) -> Result<Vec<u8>> {
    let (mut stdin, mut pasted) = (io::stdin().lock(), Vec::new());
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
            _ if BACKSPACES.contains(&byte) => {
                let starts_character = |byte: &u8| !matches!(byte, 0x80..=0xBF);
                let last = pasted.iter().rposition(starts_character);
                if let Some(last) = last.filter(|&last| pasted[last] != b'\n') {
                    pasted.truncate(last);
                    eprint!("\x08 \x08");
                }
            }
            _ => pasted.push(byte),
        }
    }
    Ok(pasted)
}

#[cfg(unix)]
mod unix {
    use std::io::{self, stdin};

    use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

    /// While it lives, the terminal passes on every key. By itself it cuts lines at 4096 bytes.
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
