//! The solution reaches the judge as it was written, whatever this machine has.

use crate::sandbox::{std_program, Sandbox, SUM};

#[test]
fn a_feature_is_off_in_the_solutions_own_file() {
    let source = std_program(&format!("#[cfg(feature = \"local\")] panic!(); {SUM}"));
    let sandbox = Sandbox::with_problem(&source);
    sandbox.replace(
        "Cargo.toml",
        "[features]",
        "[features]\ndefault = [\"local\"]\nlocal = []",
    );
    sandbox.ps(&["submit", "1"]).expect(0, &["AC "]);
    assert!(sandbox.read("target/submit/p1.rs").starts_with(&source));
}

#[test]
fn the_judges_compile_decides_whether_a_file_is_included() {
    let sandbox = Sandbox::with_problem("");
    sandbox.write("src/bin/input.txt", "1 2");
    let absolute = sandbox.root.join("src/bin/input.txt");
    for (body, code, phrase) in [
        (
            "#[cfg(debug_assertions)] let _ = include_str!(\"input.txt\");",
            0,
            "AC ",
        ),
        (
            "let _ = include_str!(\"input.txt\");",
            1,
            "hint: `include_str!` at src/bin/p1.rs:5",
        ),
        (
            &format!("let _ = include_str!({absolute:?});"),
            1,
            "input.txt, which the judge does not have",
        ),
    ] {
        sandbox.write("src/bin/p1.rs", std_program(&format!("{body} {SUM}")));
        sandbox.ps(&["test", "1"]).expect(code, &[phrase]);
    }
}

#[test]
fn an_arm_that_only_another_system_calls_stays() {
    let source = r#"fn main() {
        #[cfg(unix)] print!("{}", boj::system!(unix));
        #[cfg(not(unix))] print!("{}", boj::system!(other));
    }"#;
    let sandbox = Sandbox::with_problem(source);
    sandbox.add_to_library(r#"#[macro_export] macro_rules! system { (unix) => { "first arm" }; (other) => { "second arm" }; }"#);
    let code = sandbox.compile("1").0;
    assert!(code.contains("first arm") && code.contains("second arm"));
}
