//! Values from tokens.

use std::any::type_name;
use std::cell::Cell;
use std::str::FromStr;

use super::reader::{is_gap, Reader};
use super::refusal::{refuse, shown};
use super::Io;

/// What [`Io::read`] can read: numbers, `char`, a token as a `&str`, a `String` or a `Vec<u8>`,
/// arrays of them, and tuples of up to six.
///
/// A `&str` can be copied, and many of them are faster than `String`s. Their memory is never given
/// back.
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
    ($($type:ty),* => $read:expr) => {$(
        impl Get for $type {
            #[inline(always)]
            fn get_from(io: &mut Io) -> Self {
                $read(&mut io.reader)
            }
        }
    )*};
}

values!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => integer);
values!(f32, f64 => |reader: &mut Reader| number(reader.token()));
values!(String, Vec<u8> => |reader: &mut Reader| any_token(reader.token()).into());
values!(&str => |reader: &mut Reader| lasting(any_token(reader.token())));
values!(char => character);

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

/// Copies a token to memory that lasts until the program ends. Tokens share large blocks of it.
pub fn lasting(token: &str) -> &'static str {
    const BLOCK_BYTES: usize = 1 << 16;
    thread_local!(static FREE_ROOM: Cell<&'static mut [u8]> = Cell::default());
    let mut room = FREE_ROOM.take();
    if room.len() < token.len() {
        room = vec![0; token.len().max(BLOCK_BYTES)].leak();
    }
    let (copy, rest) = room.split_at_mut(token.len());
    FREE_ROOM.set(rest);
    copy.copy_from_slice(token.as_bytes());
    std::str::from_utf8(copy).expect("it is a copy of text")
}

fn character(reader: &mut Reader) -> char {
    let token = reader.token();
    let only = token.and_then(|token| token.parse().ok());
    only.unwrap_or_else(|| refuse("one character", &shown(token)))
}

#[inline(always)]
pub fn number<T: FromStr>(token: Option<&str>) -> T {
    if let Some(text) = token {
        match text.parse() {
            Ok(value) if !is_too_large_float::<T>(text) => return value,
            _ => {}
        }
    }
    refuse_number(type_name::<T>(), token)
}

fn refuse_number(type_name: &str, token: Option<&str>) -> ! {
    refuse(&format!("a number that fits {type_name}"), &shown(token))
}

/// std reads a float that is too large as infinity, without an error. `T` is known here only by
/// its name: comparing types would need `T: 'static`, which a solver's generic reader lacks.
#[inline(always)]
fn is_too_large_float<T>(token: &str) -> bool {
    let is_infinite = match type_name::<T>() {
        "f32" => token.parse().is_ok_and(f32::is_infinite),
        "f64" => token.parse().is_ok_and(f64::is_infinite),
        _ => false,
    };
    // The words `inf` and `Infinity` do mean infinity.
    is_infinite && !token.contains(['i', 'I'])
}

#[inline(always)]
fn integer<T: FromStr + TryFrom<i64>>(reader: &mut Reader) -> T {
    match plain_integer(reader.rest_as_bytes()) {
        Some((value, length)) => {
            reader.skip(length);
            value
        }
        None => number(reader.token()),
    }
}

/// Reads up to 18 digits between two gaps, and returns their value and where they end. Any other
/// token is left to std. Finding and parsing a token in one pass saves 7 to 12% on 15552.
#[inline(always)]
fn plain_integer<T: TryFrom<i64>>(bytes: &[u8]) -> Option<(T, usize)> {
    const MOST_DIGITS: usize = 18;
    let sign = bytes.iter().position(|&byte| !is_gap(byte))?;
    let is_negative = bytes[sign] == b'-';
    let start = sign + usize::from(is_negative);
    let mut end = start;
    let mut value: i64 = 0;
    while let digit @ b'0'..=b'9' = *bytes.get(end)? {
        value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
        end += 1;
    }
    if !is_gap(bytes[end]) || end - start > MOST_DIGITS {
        return None;
    }
    // A lone `-` is no number, and no unsigned type takes `-0`.
    let least = i64::from(is_negative);
    if value < least {
        return None;
    }
    let value = if is_negative { -value } else { value };
    Some((value.try_into().ok()?, end))
}
