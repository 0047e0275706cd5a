//! Finds the spaces and line ends of plain ASCII ahead of time, many bytes at once.

/// One byte for each bit of a word.
const WINDOW: usize = 64;
/// What is looked at in one go: enough to repay the call, and little enough to stay in the cache.
const MOST_WINDOWS: usize = 32;

/// Replaces `found` by the offsets of all separators from `from` on, as far as it looks. It stops
/// before anything but visible ASCII, spaces and line ends.
pub(super) fn find(text: &[u8], from: usize, found: &mut Vec<u32>) {
    found.clear();
    let windows = text[from..].chunks_exact(WINDOW).take(MOST_WINDOWS);
    for (window, start) in windows.zip((from as u32..).step_by(WINDOW)) {
        let (mut flags, mut is_plain) = ([0; WINDOW], true);
        for (flag, &byte) in flags.iter_mut().zip(window) {
            let separates = (byte == b' ') | (byte == b'\n');
            *flag = u8::from(separates);
            is_plain &= separates | (byte as i8 > 0x20);
        }
        if !is_plain {
            return;
        }
        // Multiplying by this gathers the lowest bit of every byte in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let gather = |bits: u64, word: u64| bits << 8 | word.wrapping_mul(GATHER) >> 56;
        let mut bits = words(&flags).rev().fold(0, gather);
        // Four at a time, with the extra ones taken back, is easier to predict than one.
        let total = found.len() + bits.count_ones() as usize;
        while bits != 0 {
            let mut four = [start; 4];
            for offset in &mut four {
                *offset += bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            found.extend_from_slice(&four);
        }
        found.truncate(total);
    }
}

/// How many leading bytes are in `0x21..=0x7F`, tested eight at a time.
pub(super) fn visible_ascii_prefix(bytes: &[u8]) -> usize {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let mut length = 0;
    for word in words(bytes) {
        // A byte below 0x21 borrows its top bit; one above 0x7F has it already.
        let stops = (word.wrapping_sub(0x21 * EACH_BYTE) | word) & (0x80 * EACH_BYTE);
        if stops != 0 {
            return length + stops.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    let rest = bytes[length..].iter();
    length + rest.take_while(|byte| matches!(byte, 0x21..=0x7F)).count()
}

#[inline(always)]
fn words(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u64> + '_ {
    let word = |chunk: &[u8]| u64::from_le_bytes(chunk.try_into().expect("chunks have 8 bytes"));
    bytes.chunks_exact(8).map(word)
}
