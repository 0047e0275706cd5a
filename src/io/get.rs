//! Values from tokens, without a macro.

use super::{refusal::parsed, tokens::token, Io};

/// What [`Io::read`] can read: integers, floats, `String`, `char`, and tuples of up to six of them.
pub trait Get {
    /// Reads one, or ends in bad input.
    fn get_from(io: &mut Io) -> Self;
}

macro_rules! values {
    ($quick:expr; $($type:ty)*) => {$(
        impl Get for $type {
            #[inline(always)]
            fn get_from(io: &mut Io) -> Self {
                $quick(&mut *io).unwrap_or_else(|| parsed(token(io)))
            }
        }
    )*};
}

values!(plain_integer; u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
values!(|_| None; f32 f64 char String);

macro_rules! tuples {
    ($($($part:ident)*;)*) => {$(
        impl<$($part: Get),*> Get for ($($part,)*) {
            fn get_from(io: &mut Io) -> Self {
                ($($part::get_from(io),)*)
            }
        }
    )*};
}

tuples!(A B; A B C; A B C D; A B C D E; A B C D E F;);

/// Reads up to 18 digits that have arrived. Anything else is left for std to read or refuse.
#[inline(always)]
fn plain_integer<T: TryFrom<i64>>(io: &mut Io) -> Option<T> {
    let (bytes, mut end) = (io.text.as_bytes(), io.cursor);
    while *bytes.get(end)? <= b' ' {
        end += 1;
    }
    let sign = 1 - 2 * i64::from(bytes[end] == b'-');
    end += usize::from(sign < 0);
    let (start, mut value) = (end, 0i64);
    while let digit @ b'0'..=b'9' = *bytes.get(end)? {
        value = value.wrapping_mul(10).wrapping_add(digit as i64 - 48);
        end += 1;
    }
    // No unsigned type takes `-0`.
    if bytes[end] > b' ' || end - start > 18 || value + sign < 0 {
        return None;
    }
    let value = T::try_from(sign * value).ok()?;
    io.cursor = end;
    Some(value)
}
