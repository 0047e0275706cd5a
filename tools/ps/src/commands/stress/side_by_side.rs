//! Builds helpers on a thread each, since compiling them is most of the wait.

use std::thread::{self, Scope, ScopedJoinHandle};

use anyhow::Result;
use judge::compilers::Compilers;
use judge::helper::Helper;

use super::choice::Chosen;
use crate::build::STACK_BYTES;

pub type Building<'scope, T> = ScopedJoinHandle<'scope, Result<T>>;

/// The thread may bundle a helper in Rust, which takes a large stack.
pub fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    build: impl FnOnce() -> Result<T> + Send + 'scope,
) -> Building<'scope, T> {
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    thread
        .spawn_scoped(scope, build)
        .expect("the system starts a thread")
}

pub fn start_building<'scope>(
    scope: &'scope Scope<'scope, '_>,
    programs: impl IntoIterator<Item = &'scope Chosen>,
    compilers: &'scope Compilers<'_>,
) -> Vec<Building<'scope, Helper>> {
    let start_one = |chosen: &'scope Chosen| start(scope, move || chosen.build(compilers));
    programs.into_iter().map(start_one).collect()
}

pub fn finished(threads: Vec<Building<'_, Helper>>) -> Vec<Result<Helper>> {
    let threads = threads.into_iter();
    threads
        .map(|thread| thread.join().expect("no panic"))
        .collect()
}
