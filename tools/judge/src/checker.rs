//! Lets a checker judge an output. A broken checker accepts all or rejects all, so it also gets
//! outputs whose verdict is known.

use anyhow::{ensure, Context, Result};

use crate::diff::{self, excerpt};
use crate::helper::Helper;
use crate::settings::{Protocol, Settings};
use crate::verdict::{self, Verdict};
use crate::{runner, text};

pub struct Checker {
    pub helper: Helper,
    /// `None` stands for our own rules.
    protocol: Option<Protocol>,
    /// Whether the solver has named the protocol, and with it the order of the files.
    is_order_known: bool,
}

impl Checker {
    pub fn new(helper: Helper, settings: &Settings) -> Checker {
        let mut protocol = settings.checker_protocol;
        if settings.checker_was_found_by_name {
            protocol = protocol.or(Some(Protocol::Testlib));
        }
        Checker {
            helper,
            protocol,
            is_order_known: settings.checker_protocol.is_some(),
        }
    }

    /// An error means that the checker is at fault.
    pub fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Verdict> {
        let verdict = self.ask(input, output, answer)?;
        if !verdict.is_accepted() {
            return self.examine_rejection(verdict, input, output, answer);
        }
        self.ensure_it_rejects_an_empty_output(input, answer)?;
        if !self.is_order_known && !verdict::are_equal(answer, output) {
            self.ensure_order_does_not_matter(input, output, answer)?;
        }
        Ok(verdict)
    }

    fn ensure_it_rejects_an_empty_output(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        ensure!(
            answer.trim_ascii().is_empty() || !self.accepts(input, b"", answer),
            "{} failed: it accepts an empty output. If it takes the answer before the \
             output, as BOJ's checkers do, set checker_protocol = \"boj\" in problem.toml",
            self.helper.name
        );
        Ok(())
    }

    /// A checker in BOJ's order has just judged the answer, and not the output. With the two
    /// exchanged it judges the output, so an output is right only if it passes both ways.
    fn ensure_order_does_not_matter(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<()> {
        if self.accepts(input, answer, output) {
            return Ok(());
        }
        // An answer file that is no valid output explains the rejection, and rules out BOJ's order.
        ensure!(
            !self.accepts(input, answer, answer),
            "{} accepts this output only in one order of its files, and nothing says which it \
             takes. In problem.toml, set checker_protocol = \"boj\" for input, answer, output, \
             or \"testlib\" for input, output, answer",
            self.helper.name
        );
        Ok(())
    }

    fn examine_rejection(
        &self,
        mut verdict: Verdict,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Verdict> {
        let name = &self.helper.name;
        let of_answer = self.ask(input, answer, answer)?;
        if !of_answer.is_accepted() {
            // A checker that says the same about both has not got as far as the output.
            let said = of_answer.details;
            let says_the_same = !said.is_empty() && said == verdict.details;
            ensure!(
                !says_the_same && !verdict::are_equal(answer, output),
                "{name} failed: it rejects the expected answer itself\n{said}"
            );
            verdict.is_doubtful = true;
            verdict.details +=
                &format!("{name} rejects the expected answer too, so it may be broken\n");
        }
        verdict.details += &diff::between(answer, output);
        Ok(verdict)
    }

    fn accepts(&self, input: &[u8], output: &[u8], answer: &[u8]) -> bool {
        let verdict = self.ask(input, output, answer);
        verdict.is_ok_and(|verdict| verdict.is_accepted())
    }

    /// Runs the checker once, and takes its word.
    pub fn ask(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Verdict> {
        let helper = &self.helper;
        let input = ("input", input);
        let command = match self.protocol {
            None => helper.with_files(&[input, ("output", output), ("answer", answer)]),
            Some(Protocol::Boj) => {
                helper.with_files(&[input, ("answer", answer), ("output", output)])
            }
            Some(Protocol::Testlib) => helper.with_files(&[
                input,
                ("output", &text::trimmed(output)),
                ("answer", &text::trimmed(answer)),
            ]),
        }?;
        let run = runner::run(&command.launch, b"");
        let run = run.with_context(|| format!("{} failed", helper.name))?;
        let said = text::normalize(&[&run.stdout[..], &run.stderr].concat());
        helper.ruling(self.protocol, &run, excerpt("checker", &said))
    }
}
