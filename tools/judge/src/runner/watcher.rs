//! The process that starts one program, or a program and its interactor, and sees them to the end.

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::process::{Process, SAMPLE_EVERY};
use super::relay::Relay;
use super::{Failure, Launch, Run, Talk};

pub const FLAG: &str = "--watch";
/// How the name of a job's folder starts, and the files in it.
pub const FOLDER: &str = "boj-run-";
pub const STDIN: &str = "stdin";
pub const STDOUT: &str = "stdout";
pub const STDERR: &str = "stderr";
pub const INTERACTOR_STDERR: &str = "interactor-stderr";

/// Less work than this in a second is waiting, and not a busy machine.
const LEAST_WORK: Duration = Duration::from_millis(20);

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: Launch,
    pub interactor: Option<Launch>,
    pub folder: PathBuf,
    /// The process that waits for the result.
    pub asker: u32,
}

/// If this process was started as a watcher, does that work, prints the result and exits.
pub fn watch_if_asked() {
    if env::args_os().nth(1).is_some_and(|first| first == FLAG) {
        let job = serde_json::from_str(&env::args().nth(2).unwrap_or_default());
        let run = job.map_err(Into::into).and_then(|job| watch(&job));
        let reply = run.map_err(|error| format!("{error:#}"));
        std::process::exit(
            serde_json::to_writer(std::io::stdout(), &reply)
                .is_err()
                .into(),
        );
    }
}

fn watch(job: &Job) -> Result<Run> {
    let (file, empty) = (|name: &str| job.folder.join(name), job.folder.join("empty"));
    fs::create_dir(&empty)?;
    let files = file(STDIN).exists().then(|| [STDIN, STDOUT].map(file));
    let mut program = Process::start(&job.program, &empty, files, file(STDERR))?;
    let mut partner: Option<(Process, Relay)> = None;
    if let Some(launch) = &job.interactor {
        let mut interactor = Process::start(launch, &empty, None, file(INTERACTOR_STDERR))?;
        let relay = Relay::between(&mut program, &mut interactor);
        partner = Some((interactor, relay));
    }

    let started = Instant::now();
    // A moment about a second ago, and the processor time used until then.
    let (mut mark, mut is_waiting) = ((started, Duration::ZERO), false);
    loop {
        give_up_if_orphaned(job)?;
        let (mut worked, mut relayed) = (program.run.time, 0);
        if let Some((interactor, relay)) = &mut partner {
            let [from_program, from_interactor] = relay.bytes();
            interactor.check(from_interactor)?;
            (worked, relayed) = (worked + interactor.run.time, from_program);
            // The one that closed its output first gets to finish its exit.
            match relay.interactor_ended_first() {
                Some(true) if interactor.has_failed() => program.kill(),
                Some(false) if program.has_failed() => interactor.kill(),
                _ => {}
            }
        }
        program.check(relayed)?;
        let both = [
            Some(&mut program),
            partner.as_mut().map(|(interactor, _)| interactor),
        ];
        let Some(running) = both.into_iter().flatten().find(|one| !one.has_ended) else {
            break;
        };
        if mark.0.elapsed() >= Duration::from_secs(1) {
            (is_waiting, mark) = (worked - mark.1 < LEAST_WORK, (Instant::now(), worked));
        }
        if is_waiting && started.elapsed() > running.limits.clock {
            running.run.failure = Some(Failure::Waiting(running.limits.clock));
        }
        thread::park_timeout(SAMPLE_EVERY);
    }
    let talk = partner.map(|(mut interactor, relay)| {
        let last_lines = relay.last_lines();
        let interactor_ended_first = relay.interactor_ended_first() == Some(true);
        let interactor = std::mem::take(&mut interactor.run);
        Box::new(Talk {
            interactor,
            interactor_ended_first,
            interactor_was_silent: relay.bytes()[1] == 0,
            last_lines,
        })
    });
    Ok(Run {
        talk,
        ..std::mem::take(&mut program.run)
    })
}

/// On Windows, Ctrl-C ends the watcher and the program too.
fn give_up_if_orphaned(job: &Job) -> Result<()> {
    #[cfg(unix)]
    if std::os::unix::process::parent_id() != job.asker {
        if job
            .folder
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(FOLDER))
        {
            fs::remove_dir_all(&job.folder)?;
        }
        anyhow::bail!("the tool has ended");
    }
    Ok(())
}
