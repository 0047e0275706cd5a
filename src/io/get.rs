//! Values from tokens.

use std::any::type_name;
use std::str::FromStr;

use super::refusal::{refuse, shown};
use super::Io;

/// What [`Io::read`] can read: numbers, `char`, a token as a `&str`, a `String` or a `Vec<u8>`,
/// arrays of them, and tuples of up to six.
///
/// A `&str` can be copied, and many of them are faster than `String`s. A word that repeats takes no more
/// memory, but thousands of different ones keep the input around them until the program ends.
#[cfg_attr(
    not(cargo_ps_bundle),
    diagnostic::on_unimplemented(
        note = "name the type that you want to get, such as `&str` for `Text`"
    )
)]
pub trait Get {
    /// Reads one, or ends in bad input.
    fn get_from(io: &mut Io) -> Self;
}

macro_rules! values {
    ($($type:ty),* => $of_token:expr) => {$(
        impl Get for $type {
            #[inline(always)]
            fn get_from(io: &mut Io) -> Self {
                $of_token(io.reader.token()).into()
            }
        }
    )*};
}

values!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, char => parsed::<Self>);
values!(String, Vec<u8> => any_token);

impl Get for &str {
    #[inline(always)]
    fn get_from(io: &mut Io) -> Self {
        let length = any_token(io.reader.token()).len();
        io.reader.keep_token(length)
    }
}

macro_rules! get_tuples {
    ($($($part:ident)*;)*) => {$(
        impl<$($part: Get),*> Get for ($($part,)*) {
            #[inline]
            fn get_from(io: &mut Io) -> Self {
                ($($part::get_from(io),)*)
            }
        }
    )*};
}

get_tuples!(A B; A B C; A B C D; A B C D E; A B C D E F;);

impl<T: Get, const N: usize> Get for [T; N] {
    fn get_from(io: &mut Io) -> Self {
        std::array::from_fn(|_| T::get_from(io))
    }
}

pub fn any_token(token: Option<&str>) -> &str {
    token.unwrap_or_else(|| refuse("a token", &shown(None)))
}

#[inline(always)]
pub fn parsed<T: FromStr>(token: Option<&str>) -> T {
    match token.map(str::parse) {
        #[cfg(not(cargo_ps_bundle))]
        Some(Ok(_)) if is_too_large_float::<T>(token.unwrap_or_default()) => {
            refuse_value(type_name::<T>(), token)
        }
        Some(Ok(value)) => value,
        _ => refuse_value(type_name::<T>(), token),
    }
}

fn refuse_value(name: &str, token: Option<&str>) -> ! {
    if name == "char" {
        refuse("one character", &shown(token));
    }
    refuse(&format!("a number that fits {name}"), &shown(token))
}

/// std reads a float that is too large as infinity, without an error. `T` is known here only by
/// its name: comparing types would need `T: 'static`, which a solver's generic reader lacks.
#[cfg(not(cargo_ps_bundle))]
fn is_too_large_float<T>(token: &str) -> bool {
    // Without an exponent, fewer digits always fit. The words `inf` and `Infinity` do mean infinity.
    let may_be_large = || token.len() > 38 || token.bytes().any(|byte| byte | 0x20 == b'e');
    match type_name::<T>() {
        "f32" => may_be_large() && token.parse().is_ok_and(f32::is_infinite),
        "f64" => may_be_large() && token.parse().is_ok_and(f64::is_infinite),
        _ => false,
    }
}
