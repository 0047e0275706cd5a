//! How a reader refuses its input.

/// A proconio reader can neither return an error nor ask its source for the line. So it unwinds
/// with this. Dropped at the end of that, by the runtime if nothing catches it, it ends the program.
pub struct Refusal(pub String);

impl Drop for Refusal {
    fn drop(&mut self) {
        eprintln!("bad input: {}", self.0);
        std::process::exit(2);
    }
}

pub fn refuse(expected: &str, found: &str) -> ! {
    let text = format!("expected {expected}, found {found}");
    std::panic::resume_unwind(Box::new(Refusal(text)))
}

/// Blames the character `offset` characters into the last token.
pub fn refuse_at(offset: usize, expected: &str, found: &str) -> ! {
    let text = format!("expected {expected}, found {found}");
    std::panic::resume_unwind(Box::new((offset, Refusal(text))))
}

/// What was found where a token is wrong, or missing.
pub fn shown(token: Option<&str>) -> String {
    #[cfg(not(cargo_ps_bundle))]
    if let Some(start) = token.and_then(super::local::shortened) {
        return start;
    }
    token.map_or("the end of the input".into(), |text| format!("{text:?}"))
}

/// The token as a `T`, or else a refusal.
#[inline(always)]
pub fn parsed<T: std::str::FromStr>(token: Option<&str>) -> T {
    let name = std::any::type_name::<T>();
    // std reads a float that is too large as infinity. Few tokens need a second look.
    let fits = |text: &&str| match name {
        "f32" | "f64" if text.len() < 39 && !text.contains(['e', 'E']) => true,
        "f32" => !text.parse().is_ok_and(f32::is_infinite),
        _ => name != "f64" || !text.parse().is_ok_and(f64::is_infinite),
    };
    if let Some(Ok(value)) = token.filter(fits).map(str::parse) {
        return value;
    }
    #[cfg(not(cargo_ps_bundle))]
    super::local::refuse_if_no_number(name, token);
    refuse(&format!("a number that fits {name}"), &shown(token))
}
