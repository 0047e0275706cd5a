//! Calls git on a bare clone. Nothing is checked out, so no name or link in the clone is ever
//! followed on the disk.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{ensure, Context, Result};

/// How the names start of those variables of git's that say how to reach a server, or where its own
/// programs and settings are. Others may point it at the solver's repository.
const HARMLESS_VARIABLES: [&str; 9] = [
    "GIT_ALLOW_PROTOCOL",
    "GIT_ASKPASS",
    "GIT_CONFIG_",
    "GIT_EXEC_PATH",
    "GIT_HTTP_",
    "GIT_PROXY_",
    "GIT_SSH",
    "GIT_SSL_",
    "GIT_TERMINAL_PROMPT",
];

pub struct Git {
    clone: PathBuf,
}

impl Git {
    pub fn in_folder(folder: &Path) -> Git {
        Git {
            clone: folder.join("git"),
        }
    }

    /// git shows its progress and its errors on our stderr.
    pub fn clone_from(&self, address: &str) -> Result<()> {
        let mut git = command();
        // Without `--no-local`, git would ignore the depth for a plain path.
        git.args(["clone", "--bare", "--depth=1", "--no-local"]);
        if !io::stderr().is_terminal() {
            git.arg("--quiet");
        }
        git.arg("--");
        git.arg(address).arg(&self.clone).stdout(io::stderr());
        ensure!(start(&mut git)?.wait()?.success(), "git could not clone it");
        Ok(())
    }

    /// A folder that does not exist has no names.
    pub fn names_in(&self, folder: &str) -> Result<Vec<String>> {
        let prefix = format!("{folder}/");
        let listing = self.ask(
            &[
                "ls-tree",
                "--full-tree",
                "--name-only",
                "-z",
                "HEAD",
                &prefix,
            ],
            "",
        )?;
        let listing = String::from_utf8_lossy(&listing);
        let names = listing
            .split('\0')
            .filter_map(|path| path.strip_prefix(&prefix));
        Ok(names.map(str::to_owned).collect())
    }

    /// Returns `None` unless `path` is a file, or a link to one inside the clone.
    pub fn content_of(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let arguments = ["cat-file", "--batch=%(objecttype)", "--follow-symlinks"];
        let reply = self.ask(&arguments, &format!("HEAD:{path}\n"))?;
        let content = reply
            .strip_prefix(b"blob\n")
            .and_then(|rest| rest.strip_suffix(b"\n"));
        Ok(content.map(<[u8]>::to_vec))
    }

    fn ask(&self, arguments: &[&str], input: &str) -> Result<Vec<u8>> {
        let mut git = command();
        git.arg("--git-dir").arg(&self.clone).args(arguments);
        git.stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = start(&mut git)?;
        if let Some(mut stdin) = child.stdin.take() {
            // If git has ended already, its own error says more.
            let _ = stdin.write_all(input.as_bytes());
        }
        let output = child.wait_with_output()?;
        ensure!(
            output.status.success(),
            "git cannot read {}, so fetch again. It says: {}",
            self.clone.display(),
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(output.stdout)
    }
}

fn command() -> Command {
    let mut git = Command::new("git");
    for (variable, _) in env::vars_os() {
        let name = variable.to_string_lossy().to_uppercase();
        let is_harmless = HARMLESS_VARIABLES
            .iter()
            .any(|start| name.starts_with(start));
        if name.starts_with("GIT_") && !is_harmless {
            git.env_remove(variable);
        }
    }
    git
}

fn start(git: &mut Command) -> Result<Child> {
    git.spawn().context("cannot run git; install it")
}
