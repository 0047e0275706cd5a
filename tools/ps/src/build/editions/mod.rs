//! Makes the crates of older editions mean the same in a bundle of a newer one.
//!
//! As `cargo fix --edition` does, it has rustc check them in their own edition against the next, and
//! makes the edits that rustc is certain of. Any other finding is a warning for the solver.

mod findings;
mod probe;

use std::path::Path;

use anyhow::Result;
use bundler::Text;
use judge::cache::Kept;
use judge::rustc::{CompileError, ONLY_CHECK};

use super::{messages, Builder};
use findings::Findings;
use probe::{Probe, NEWER};

const EDITIONS: [u16; 4] = [2015, 2018, 2021, 2024];
/// An edit inside another has to wait for the next round.
const MOST_ROUNDS: usize = 4;
const AS_LIBRARY: [&str; 4] = [
    ONLY_CHECK,
    messages::AS_JSON,
    "--crate-type=lib",
    "--cap-lints=allow",
];

/// A bundle's text on its way through the editions.
pub struct Fitted {
    pub text: Text,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
struct Step {
    from: u16,
    to: u16,
}

impl Builder {
    pub(super) fn fitted_to_edition(&self, source: &Path, text: Text) -> Result<Fitted> {
        let mut fitted = Fitted {
            text,
            warnings: Vec::new(),
        };
        for pair in EDITIONS.windows(2) {
            let step = Step {
                from: pair[0],
                to: pair[1],
            };
            if step.to <= self.edition() {
                self.take_step(source, step, &mut fitted)?;
            }
        }
        Ok(fitted)
    }

    fn take_step(&self, source: &Path, step: Step, fitted: &mut Fitted) -> Result<()> {
        for round in 1..=MOST_ROUNDS {
            let probe = Probe::of(&fitted.text, &self.crates.all, step.from);
            if probe.parts.is_empty() {
                break;
            }
            let name = format!("edition-{}-{round}", step.from);
            let said = match self.check(&probe, step, &self.workspace.home_of(source).join(name)) {
                Ok(said) => said,
                Err(error) if error.is::<CompileError>() => {
                    fitted.warnings.push(warning_on_failure(&probe, step));
                    break;
                }
                Err(error) => return Err(error),
            };
            let findings = Findings::new(&probe, &said.value);
            let edits = findings.certain_edits();
            if edits.is_empty() || round == MOST_ROUNDS {
                fitted.warnings.extend(findings.warnings(&fitted.text));
                fitted.text = fitted.text.edited(findings.allowances());
                break;
            }
            fitted.text = fitted.text.edited(edits);
        }
        Ok(())
    }

    fn check(&self, probe: &Probe<'_>, step: Step, home: &Path) -> Result<Kept<String>> {
        let lints = format!("--force-warn=rust-{}-compatibility", step.to);
        let arguments = [&AS_LIBRARY[..], &[&lints]].concat();
        let Some(newer) = &probe.newer else {
            return self.compile_in(step.from, home, &probe.code, &arguments);
        };
        let name = format!("--crate-name={NEWER}");
        let file = format!("--emit=metadata=lib{NEWER}.rmeta");
        let for_newer = [&AS_LIBRARY[..], &[&name, &file]].concat();
        let built = self.compile_in(
            newer.edition,
            &home.with_extension("newer"),
            &newer.code,
            &for_newer,
        )?;
        let import = format!(
            "--extern={NEWER}={}/lib{NEWER}.rmeta",
            built.folder.display()
        );
        let arguments = [&arguments[..], &[&import]].concat();
        self.compile_in(step.from, home, &probe.code, &arguments)
    }
}

fn warning_on_failure(probe: &Probe<'_>, step: Step) -> String {
    let names = Vec::from_iter(probe.parts.iter().map(|part| part.krate.name.as_str()));
    format!(
        "rustc could not check whether {} would do the same in edition {} as in {}",
        names.join(" and "),
        step.to,
        step.from
    )
}
