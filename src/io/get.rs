//! Values from tokens.

use std::any::type_name;
use std::str::FromStr;

use super::reader::{is_gap, Reader};
use super::refusal::{refuse, shown};
use super::Io;

/// What [`Io::read`] can read: numbers, `char`, a token as a `String` or a `Vec<u8>`, arrays of
/// them, and tuples of up to six.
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

fn character(reader: &mut Reader) -> char {
    let token = reader.token();
    let only = token.and_then(|token| token.parse().ok());
    only.unwrap_or_else(|| refuse("one character", &shown(token)))
}

#[inline(always)]
pub fn number<T: FromStr>(token: Option<&str>) -> T {
    let name = type_name::<T>();
    // std reads a float that is too large as infinity.
    let is_too_large = |token: &str| match name {
        "f32" => token.parse().is_ok_and(f32::is_infinite),
        "f64" => token.parse().is_ok_and(f64::is_infinite),
        _ => false,
    };
    match token.map(|token| (token, token.parse())) {
        Some((token, Ok(value))) if !is_too_large(token) || token.contains(['i', 'I']) => value,
        _ => refuse(&format!("a number that fits {name}"), &shown(token)),
    }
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

/// The fast path: up to 18 digits between two gaps, and where they end.
#[inline(always)]
fn plain_integer<T: TryFrom<i64>>(bytes: &[u8]) -> Option<(T, usize)> {
    let mut end = bytes.iter().position(|&byte| !is_gap(byte))?;
    let is_negative = bytes[end] == b'-';
    end += usize::from(is_negative);
    let (start, mut value) = (end, 0i64);
    while let digit @ b'0'..=b'9' = *bytes.get(end)? {
        value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
        end += 1;
    }
    // No unsigned type takes `-0`.
    if !is_gap(bytes[end]) || end - start > 18 || value < i64::from(is_negative) {
        return None;
    }
    let value = if is_negative { -value } else { value };
    Some((value.try_into().ok()?, end))
}
