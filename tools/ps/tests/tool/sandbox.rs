use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use judge::facts::{COMPILE_ARGS, PROGRAM, SOURCE_FILE};
use tempfile::TempDir;
use toml_edit::DocumentMut;

use crate::short_cuts;

/// The root of the real workspace.
pub const OURS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Lets Cargo use the crates that it has built for these tests. Only a package that differs from ours
/// in its name or its source may be built there, or it would replace ours.
pub fn in_our_build_folder(cargo: &mut Command) -> &mut Command {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    cargo
        .env("CARGO_BUILD_BUILD_DIR", folder)
        .env_remove("RUSTC")
}

pub fn read_ours(path: &str) -> String {
    fs::read_to_string(Path::new(OURS).join(path)).unwrap()
}

/// Reads two numbers as `a` and `b` with std alone, which bundles and compiles quickest.
pub fn std_program(body: &str) -> String {
    format!(
        "fn main() {{\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
         let mut numbers = text.split_whitespace().map(|n| n.parse::<i64>().unwrap());\n    \
         let (a, b) = (numbers.next().unwrap(), numbers.next().unwrap());\n    {body}\n}}\n"
    )
}

/// The same on the library. `body` starts on line 3.
pub fn io_program(body: &str) -> String {
    format!("fn solve(io: &mut boj::Io) {{\nproconio::input! {{ from io.source(), a: i64, b: i64 }}\n{body}\n}}\nfn main() {{ boj::run(solve); }}")
}

pub const SUM: &str = r#"println!("{}", a + b);"#;

pub struct Sandbox {
    pub root: PathBuf,
    _parent: TempDir,
}

pub struct Said {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Said {
    pub fn by(command: &mut Command) -> Said {
        let output = command.output().unwrap();
        Said {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn expect(self, code: i32, phrases: &[&str]) -> Said {
        let all = format!("{}{}", self.stdout, self.stderr).replace('\\', "/");
        assert_eq!(self.code, Some(code), "{all}");
        for phrase in phrases {
            assert!(all.contains(phrase), "no {phrase:?} in:\n{all}");
        }
        self
    }

    #[track_caller]
    pub fn without(self, phrase: &str) -> Said {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(!all.contains(phrase), "{phrase:?} in:\n{all}");
        self
    }
}

impl Sandbox {
    pub fn empty() -> Sandbox {
        let parent = tempfile::tempdir().unwrap();
        let root = parent.path().canonicalize().unwrap().join("백준 풀이");
        fs::create_dir(&root).unwrap();
        Sandbox {
            root,
            _parent: parent,
        }
    }

    /// Our package with its library, and without what only its tests and the tool need.
    pub fn new() -> Sandbox {
        let sandbox = Sandbox::with_copies(&["Cargo.lock", "src"]);
        let mut manifest: DocumentMut = read_ours("Cargo.toml").parse().unwrap();
        manifest.remove("test");
        manifest.remove("bench");
        manifest["dev-dependencies"].as_table_mut().unwrap().clear();
        manifest["workspace"]["members"]
            .as_array_mut()
            .unwrap()
            .clear();
        sandbox.write("Cargo.toml", manifest.to_string());
        sandbox
    }

    /// Our whole workspace, which Cargo takes much longer to resolve.
    pub fn with_tools() -> Sandbox {
        Sandbox::with_copies(&[
            "Cargo.toml",
            "Cargo.lock",
            "docs",
            "src",
            "tests/samples.rs",
            "tools",
        ])
    }

    /// The solutions are left out, since they are the solver's to change.
    fn with_copies(paths: &[&str]) -> Sandbox {
        let sandbox = Sandbox::empty();
        for path in paths {
            sandbox.copy_ours(path, path);
        }
        let _ = fs::remove_dir_all(sandbox.root.join("src/bin"));
        sandbox.write(
            "template.rs",
            "fn main() { boj::run(|io| { let n: u8 = io.read(); io.put_line(n) }) }",
        );
        sandbox
    }

    pub fn copy_ours(&self, from: &str, to: &str) {
        let to = self.root.join(to);
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        copy(&Path::new(OURS).join(from), &to, false);
    }

    /// Spares each checked build the compiling of proconio and itertools.
    fn borrow_built_crates(&self) {
        static BUILT: OnceLock<PathBuf> = OnceLock::new();
        let built = BUILT.get_or_init(|| {
            let lender = Sandbox::with_problem("use boj as _; fn main() {}").with_empty_library();
            let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lender");
            let mut tool = lender.command(env!("CARGO_BIN_EXE_boj-ps"), &["run", "1"]);
            Said::by(tool.env("CARGO_TARGET_DIR", &target)).expect(0, &[]);
            target.join("checked")
        });
        let own = self.root.join("target/checked");
        for part in [".fingerprint", "build", "deps"] {
            if !own.join(part).exists() {
                fs::create_dir_all(own.join(part)).unwrap();
                let names = judge::folder::visible_entries(&built.join(part)).unwrap();
                for name in names.iter().filter(|name| !name.contains("boj-")) {
                    copy(
                        &built.join(part).join(name),
                        &own.join(part).join(name),
                        true,
                    );
                }
            }
        }
    }

    /// With problem 1 solved by `source`, and the sample `1 2` → `3`.
    pub fn with_problem(source: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write("src/bin/p1.rs", source);
        sandbox.write("samples/p1/1.in", "1 2\n");
        sandbox.write("samples/p1/1.out", "3\n");
        sandbox
    }

    /// The checked build of any solution that names a crate compiles the library, which takes over a second.
    pub fn with_empty_library(self) -> Sandbox {
        self.write("src/lib.rs", "");
        self
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let content = self.read(path);
        assert!(content.contains(old), "no {old:?} in {path}");
        self.write(path, content.replacen(old, new, 1));
    }

    /// Beside any that the solver has added.
    pub fn depend_on(&self, lines: &str) {
        let name = |line: &str| line.split([' ', '.']).next().map(str::to_owned);
        let manifest = self.read("Cargo.toml");
        let (package, rest) = manifest.split_once("[dev-dependencies]").unwrap();
        let others = package
            .split_inclusive('\n')
            .filter(|old| lines.lines().all(|new| name(new) != name(old)));
        self.write(
            "Cargo.toml",
            String::from_iter(others) + "[dev-dependencies]" + rest,
        );
        self.replace(
            "Cargo.toml",
            "[dependencies]",
            &format!("[dependencies]\n{lines}"),
        );
    }

    /// Makes the solutions, and the library with them, of edition 2024.
    pub fn use_edition_2024(&self) {
        self.replace(
            "Cargo.toml",
            "edition.workspace = true",
            "edition = \"2024\"",
        );
    }

    fn edition(&self) -> u16 {
        if self.read("Cargo.toml").contains("edition = \"2024\"") {
            2024
        } else {
            2021
        }
    }

    /// Commits all files, and returns the repository's address.
    pub fn publish(&self) -> String {
        for line in [
            "init",
            "add .",
            "-c user.name=test -c user.email= -c commit.gpgsign=false commit -m test",
        ] {
            Said::by(self.command("git", &[]).args(line.split(' '))).expect(0, &[]);
        }
        format!("file://{}", self.root.display())
    }

    pub fn add_to_library(&self, code: &str) {
        self.write("src/lib.rs", self.read("src/lib.rs") + code);
    }

    /// No test may reach the real clipboard or a real browser.
    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(&self.root)
            .stdin(Stdio::null());
        for name in [
            "CARGO_BIN_EXE_boj-ps",
            "CARGO_TARGET_DIR",
            "CLICOLOR_FORCE",
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "BOJ_EXTRA_SAMPLES",
        ] {
            command.env_remove(name);
        }
        command.env("BOJ_HELPER_SECONDS", "2");
        command.envs(&*short_cuts::VARIABLES);
        command.env("BROWSER", "no-such-browser");
        command.env("XDG_CACHE_HOME", self.root.with_file_name("cache"));
        // For programs that signal to their test.
        command.env("SANDBOX", &self.root);
        // Only there does the clipboard belong to `$DISPLAY`.
        command.envs((!cfg!(target_os = "linux")).then_some(("BOJ_NO_CLIPBOARD", "1")));
        command
    }

    pub fn tool(&self, args: &[&str]) -> Command {
        if ["test", "watch", "run", "stress", "submit"].contains(&args[0]) {
            self.borrow_built_crates();
        }
        self.command(env!("CARGO_BIN_EXE_boj-ps"), args)
    }

    pub fn ps(&self, args: &[&str]) -> Said {
        Said::by(&mut self.tool(args))
    }

    /// Bundles without the fallback, and compiles the result with bare rustc, which must have
    /// no warning about the inlined code. Returns the bundle and its executable.
    #[track_caller]
    pub fn compile(&self, problem: &str) -> (String, PathBuf) {
        self.compile_with(problem, &[])
    }

    #[track_caller]
    pub fn compile_with(&self, problem: &str, flags: &[&str]) -> (String, PathBuf) {
        let said = self.ps(&["bundle", problem, "-o", "-"]).expect(0, &[]);
        let code = said.without("unused code stays in").stdout;
        let folder = self
            .root
            .join("target/bare")
            .join(problem.replace('/', "-"));
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(SOURCE_FILE), &code).unwrap();
        let chosen = short_cuts::VARIABLES.get("BOJ_RUSTC");
        let line = chosen.map_or("rustc", |line| line.to_str().unwrap());
        let words = judge::command::split(line, &folder).unwrap();
        let mut rustc = self.command(&words[0], &[]);
        rustc.current_dir(&folder).args(&words[1..]);
        rustc.arg(format!("--edition={}", self.edition()));
        rustc.args(["--error-format=short", "-Cstrip=debuginfo"]);
        let messages = Said::by(rustc.args(COMPILE_ARGS).args(flags))
            .expect(0, &[])
            .stderr;
        let own = Vec::from_iter(code.lines().take_while(|line| *line != "mod __bundled {"));
        let after = code.lines().count() - code.rsplit("\n}\n}\n").next().unwrap().lines().count();
        for warning in messages
            .lines()
            .filter_map(|line| line.strip_prefix("Main.rs:"))
        {
            let line: usize = warning.split(':').next().unwrap().parse().unwrap();
            // A variable that the solution reads with `input!` is blamed on the macro's line.
            let variable = warning
                .split_once("unused variable: `")
                .and_then(|(_, rest)| rest.split('`').next());
            let is_own = variable
                .is_some_and(|name| own.iter().any(|line| line.contains(&format!("{name}: "))));
            assert!(line <= own.len() || line > after || is_own, "{warning}");
        }
        (code, folder.join(PROGRAM))
    }

    /// What the bundle of problem 1 prints.
    #[track_caller]
    pub fn output_of(&self, source: &str, input: &str) -> String {
        if !source.is_empty() {
            self.write("src/bin/p1.rs", source);
        }
        self.feed(&self.compile("1").1, input).expect(0, &[]).stdout
    }

    pub fn feed(&self, program: &Path, input: impl AsRef<[u8]>) -> Said {
        self.write("input", input);
        let input = fs::File::open(self.root.join("input")).unwrap();
        Said::by(Command::new(program).stdin(input))
    }
}

/// Cargo compares the times of what it has built.
fn copy(from: &Path, to: &Path, keeps_time: bool) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        if keeps_time {
            let time = from.metadata().unwrap().modified().unwrap();
            fs::File::options()
                .write(true)
                .open(to)
                .unwrap()
                .set_modified(time)
                .unwrap();
        }
    } else if !from.ends_with("target") {
        fs::create_dir_all(to).unwrap();
        for name in judge::folder::visible_entries(from).unwrap() {
            copy(&from.join(&name), &to.join(&name), keeps_time);
        }
    }
}
