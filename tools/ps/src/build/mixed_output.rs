//! Finds a solution that writes both through its `Io` and by `print!`, whose buffers do not keep
//! each other's order. Only the compiler knows what a name stands for, so it is asked twice.

use bundler::Text;
use judge::rustc::ONLY_CHECK;

use super::{messages, places, Builder, Program};

/// Under this `cfg`, the library's `Io` cannot write.
const MUTE: &str = "cargo_ps_mute";

impl Builder {
    /// The place of the first print, and what to do about it.
    pub fn mixed_output(&self, program: &Program) -> Option<String> {
        let text = Some(&program.bundle.text).filter(|text| text.code.contains(MUTE))?;
        let errors_in = |name: &str, code: &str, cfg: &str| {
            let home = self.workspace.home_of(&program.source).join(name);
            let arguments = [
                ONLY_CHECK,
                messages::AS_JSON,
                "--cap-lints=allow",
                "--cfg",
                cfg,
            ];
            let error = self
                .compile(&home, code, program.edition, &arguments, || {})
                .err()?;
            Some(places::in_own_files(
                &messages::errors(&error.to_string()),
                text,
            ))
        };
        let forbidden = with_prints_forbidden(text)?;
        let errors = errors_in("prints", &forbidden, "unused")?;
        let place = messages::first_place(&errors)?;
        errors_in("mute", &text.code, MUTE)?;
        Some(format!(
            "{place}: `println!` and `print!` do not share the buffer of `Io`, so the order of the \
             output changes. Use `writeln!(io, …)` alone"
        ))
    }
}

/// With each call of std's two macros made an error; `None` if there is none.
fn with_prints_forbidden(text: &Text) -> Option<String> {
    let mut code = text.code.clone();
    for name in ["print", "println"] {
        let definition = format!("macro_rules! {name} ");
        let is_redefined = text
            .lines()
            .any(|(line, origin)| origin.is_some() && line.contains(&definition));
        let call = format!("{name}!");
        let starts = Vec::from_iter(code.rmatch_indices(&call).map(|(start, _)| start));
        for start in starts.into_iter().filter(|_| !is_redefined) {
            if !code[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                code.replace_range(start..start + call.len(), "compile_error!");
            }
        }
    }
    (code != text.code).then_some(code)
}
