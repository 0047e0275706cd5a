//! Carries bytes between a solution and its interactor, and remembers how the talk ended.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::process::Process;

const KEPT_LINES: usize = 12;
const KEPT_COLUMNS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

struct Line {
    speaker: Speaker,
    text: Vec<u8>,
    has_ended: bool,
}

#[derive(Default)]
struct Conversation {
    last_lines: VecDeque<Line>,
    bytes_from_solution: u64,
    bytes_from_interactor: u64,
    /// This is noted before the other side can learn of the end, so it tells cause from effect.
    first_to_end: Option<Speaker>,
}

impl Conversation {
    fn hear(&mut self, speaker: Speaker, bytes: &[u8]) {
        match speaker {
            Speaker::Solution => self.bytes_from_solution += bytes.len() as u64,
            Speaker::Interactor => self.bytes_from_interactor += bytes.len() as u64,
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = self.open_line_of(speaker);
            line.text.extend_from_slice(piece);
            line.text.truncate(KEPT_COLUMNS);
            line.has_ended = piece.ends_with(b"\n");
        }
    }

    /// The last line if `speaker` is still writing it, or else a new one.
    fn open_line_of(&mut self, speaker: Speaker) -> &mut Line {
        let last = self.last_lines.back();
        if !last.is_some_and(|line| line.speaker == speaker && !line.has_ended) {
            if self.last_lines.len() == KEPT_LINES {
                self.last_lines.pop_front();
            }
            self.last_lines.push_back(Line {
                speaker,
                text: Vec::new(),
                has_ended: false,
            });
        }
        self.last_lines.back_mut().expect("there is a line now")
    }
}

pub struct Relay {
    conversation: Arc<Mutex<Conversation>>,
    carriers: Vec<JoinHandle<()>>,
}

impl Relay {
    /// Both processes must have pipes for stdin and stdout.
    pub fn between(solution: &mut Process, interactor: &mut Process) -> Relay {
        let mut relay = Relay {
            conversation: Arc::default(),
            carriers: Vec::new(),
        };
        relay.carry(Speaker::Solution, solution, interactor);
        relay.carry(Speaker::Interactor, interactor, solution);
        relay
    }

    fn carry(&mut self, speaker: Speaker, from: &mut Process, to: &mut Process) {
        let mut from = from.stdout_pipe.take().expect("stdout is a pipe");
        let mut to = to.stdin_pipe.take().expect("stdin is a pipe");
        let conversation = Arc::clone(&self.conversation);
        self.carriers.push(thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                lock(&conversation).hear(speaker, &buffer[..length]);
                // The speaker is not to blame if the listener has gone.
                let _ = to.write_all(&buffer[..length]);
            }
            lock(&conversation).first_to_end.get_or_insert(speaker);
        }));
    }

    pub fn bytes_from(&self, speaker: Speaker) -> u64 {
        let conversation = lock(&self.conversation);
        match speaker {
            Speaker::Solution => conversation.bytes_from_solution,
            Speaker::Interactor => conversation.bytes_from_interactor,
        }
    }

    /// Who closed their output first, or `None` while both are talking.
    pub fn first_to_end(&self) -> Option<Speaker> {
        lock(&self.conversation).first_to_end
    }

    /// Called when both have ended. A child of theirs may still hold a pipe, so this waits for
    /// the last bytes only for a while.
    pub fn last_lines(&self) -> String {
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.carriers.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(100));
        }
        let mut text = String::new();
        for line in &lock(&self.conversation).last_lines {
            let name = match line.speaker {
                Speaker::Solution => "solution",
                Speaker::Interactor => "interactor",
            };
            let said = String::from_utf8_lossy(&line.text);
            text += &format!("{name:>10}: {}\n", said.trim_end());
        }
        text
    }
}

fn lock(conversation: &Mutex<Conversation>) -> MutexGuard<'_, Conversation> {
    conversation.lock().expect("no carrier panics")
}
