//! Values as bytes, without `fmt`.

/// What [`Io::put`](crate::Io::put) can write: numbers, `char`, strings, [`AsText`], and tuples of
/// up to six of them.
///
/// A `u8` is a number. For a cell of a map, write `char::from(cell)`. A list is written by
/// [`put_list`](crate::Io::put_list), and so this does not compile:
///
/// ```compile_fail,E0277
/// boj::run(|io| io.put_line(&vec![0, 2, 0]));
/// ```
pub trait Put {
    /// Appends the value's text.
    fn put_into(&self, out: &mut Vec<u8>);
}

impl<T: Put + ?Sized> Put for &T {
    fn put_into(&self, out: &mut Vec<u8>) {
        (**self).put_into(out);
    }
}

/// Bytes that are written as they are, such as a map's row: `io.put_line(AsText(&map[0]))`.
pub struct AsText<T>(pub T);

impl<T: AsRef<[u8]>> Put for AsText<T> {
    fn put_into(&self, out: &mut Vec<u8>) {
        out.extend(self.0.as_ref());
    }
}

impl Put for str {
    fn put_into(&self, out: &mut Vec<u8>) {
        out.extend(self.as_bytes());
    }
}

impl Put for String {
    fn put_into(&self, out: &mut Vec<u8>) {
        out.extend(self.as_bytes());
    }
}

impl Put for char {
    fn put_into(&self, out: &mut Vec<u8>) {
        self.encode_utf8(&mut [0; 4]).put_into(out);
    }
}

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Put for $type {
            fn put_into(&self, out: &mut Vec<u8>) {
                self.to_string().put_into(out);
            }
        }
    )*};
}

floats!(f32 f64);

macro_rules! put_tuples {
    ($($($part:ident.$index:tt)*;)*) => {$(
        impl<A: Put, $($part: Put),*> Put for (A, $($part),*) {
            fn put_into(&self, out: &mut Vec<u8>) {
                self.0.put_into(out);
                $(out.push(b' '); self.$index.put_into(out);)*
            }
        }
    )*};
}

put_tuples!(B.1; B.1 C.2; B.1 C.2 D.3; B.1 C.2 D.3 E.4; B.1 C.2 D.3 E.4 F.5;);

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Put for $type {
            #[inline(always)]
            fn put_into(&self, out: &mut Vec<u8>) {
                // Few numbers lie beyond `i64`, so those may take the slow way.
                match (*self).try_into().ok() {
                    Some(number) => put_digits(number, out),
                    None => self.to_string().put_into(out),
                }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// Writes four digits at a time from a table, which saves 15 to 21% on 15552.
#[inline(always)]
fn put_digits(number: i64, out: &mut Vec<u8>) {
    if number < 0 {
        out.push(b'-');
    }
    // The groups of four digits after the first group, from the right.
    let mut later_quads = [0; 4];
    let mut count = 0;
    let mut rest = number.unsigned_abs();
    while rest > 9999 {
        later_quads[count] = QUADS[(rest % 10000) as usize];
        rest /= 10000;
        count += 1;
    }
    // The first group loses its leading zeros, of which there are at most three. All four bytes are
    // written and the spare ones taken back, since that needs no branch.
    let first = QUADS[rest as usize];
    let zeros = (first ^ u32::from_le_bytes(*b"000\0")).trailing_zeros() as usize / 8;
    out.extend(&(first >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros);
    for quad in later_quads[..count].iter().rev() {
        out.extend(&quad.to_le_bytes());
    }
}

/// The digits of 0000 to 9999, with the first digit in the lowest byte.
static QUADS: [u32; 10000] = {
    let mut all = [u32::from_le_bytes(*b"0000"); 10000];
    let mut n = 1;
    while n < 10000 {
        // The digits of n are those of n / 10 without its leading zero, and then one more.
        let last_digit = b'0' as u32 + n as u32 % 10;
        all[n] = (all[n / 10] >> 8) | (last_digit << 24);
        n += 1;
    }
    all
};
