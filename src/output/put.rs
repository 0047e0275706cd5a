//! Values as bytes, without `fmt`.

/// What [`Io::put`](crate::Io::put) can write: integers, `char`, strings and byte strings.
///
/// A lone `u8` is an integer. For a cell of a map, write `char::from(cell)`.
pub trait Put {
    /// Appends the value's text.
    fn put_into(&self, bytes: &mut Vec<u8>);
}

impl<T: Put + ?Sized> Put for &T {
    #[inline(always)]
    fn put_into(&self, bytes: &mut Vec<u8>) {
        (**self).put_into(bytes);
    }
}

impl Put for [u8] {
    #[inline]
    fn put_into(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self);
    }
}

impl<const N: usize> Put for [u8; N] {
    fn put_into(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self);
    }
}

impl Put for Vec<u8> {
    fn put_into(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self);
    }
}

impl Put for str {
    #[inline]
    fn put_into(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self.as_bytes());
    }
}

impl Put for String {
    fn put_into(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self.as_bytes());
    }
}

impl Put for char {
    #[inline]
    fn put_into(&self, bytes: &mut Vec<u8>) {
        match self.is_ascii() {
            true => bytes.push(*self as u8),
            false => self.encode_utf8(&mut [0; 4]).put_into(bytes),
        }
    }
}

macro_rules! integers {
    ($write:ident as $wide:ty: $($unsigned:ty, $signed:ty;)*) => {$(
        impl Put for $unsigned {
            #[inline(always)]
            fn put_into(&self, bytes: &mut Vec<u8>) {
                $write(*self as $wide, bytes);
            }
        }

        impl Put for $signed {
            #[inline(always)]
            fn put_into(&self, bytes: &mut Vec<u8>) {
                if *self < 0 {
                    bytes.push(b'-');
                }
                self.unsigned_abs().put_into(bytes);
            }
        }
    )*};
}

integers!(put_u64 as u64: u8, i8; u16, i16; u32, i32; u64, i64; usize, isize;);
integers!(put_u128 as u128: u128, i128;);

/// Numbers are written in groups of eight digits.
const GROUP: u64 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

fn put_u128(number: u128, bytes: &mut Vec<u8>) {
    match u64::try_from(number) {
        Ok(small) => put_u64(small, bytes),
        Err(_) => {
            put_u128(number / u128::from(GROUP), bytes);
            put_group((number % u128::from(GROUP)) as u64, bytes);
        }
    }
}

#[inline(always)]
fn put_u64(number: u64, bytes: &mut Vec<u8>) {
    if number < GROUP {
        return put_first_group(number, bytes);
    }
    let high = number / GROUP;
    if high < GROUP {
        put_first_group(high, bytes);
        return put_group(number % GROUP, bytes);
    }
    put_first_group(high / GROUP, bytes);
    let [middle, last] =
        [high % GROUP, number % GROUP].map(|group| u128::from(digits_of(group) + ASCII_ZEROS));
    bytes.extend_from_slice(&(middle | last << 64).to_le_bytes());
}

/// Without leading zeros. Writing eight bytes and taking some back needs no branch.
#[inline(always)]
fn put_first_group(group: u64, bytes: &mut Vec<u8>) {
    const LAST_DIGIT_STAYS: u64 = 1 << 56;
    let digits = digits_of(group);
    let zeros = (digits | LAST_DIGIT_STAYS).trailing_zeros() / 8;
    bytes.extend_from_slice(&((digits + ASCII_ZEROS) >> (8 * zeros)).to_le_bytes());
    bytes.truncate(bytes.len() - zeros as usize);
}

#[inline(always)]
fn put_group(group: u64, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(&(digits_of(group) + ASCII_ZEROS).to_le_bytes());
}

/// The eight digits of a group, a byte each, the first in the lowest byte.
///
/// The group is halved three times, with all parts side by side in one word. Multiplying and
/// shifting divides every part at once: by 100 as 10486 / 2^20, and by 10 as 103 / 2^10.
#[inline(always)]
fn digits_of(group: u64) -> u64 {
    let fours = (group / 10_000) | ((group % 10_000) << 32);
    let first_twos = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = first_twos | ((fours - 100 * first_twos) << 16);
    let first_ones = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    first_ones | ((twos - 10 * first_ones) << 8)
}
