//! Turns each read into text, with U+FFFD for bytes that are not. An empty read is the last.

/// A person's file may be UTF-16, which its byte-order mark then says.
#[cfg(not(cargo_ps_bundle))]
pub struct Decoder(encoding_rs::Decoder);

#[cfg(not(cargo_ps_bundle))]
impl Decoder {
    pub fn new() -> Decoder {
        Decoder(encoding_rs::UTF_8.new_decoder())
    }

    pub fn decode(&mut self, bytes: &[u8]) -> String {
        let room = self.0.max_utf8_buffer_length(bytes.len());
        let mut text = String::with_capacity(room.expect("a read is short"));
        let _ = self.0.decode_to_string(bytes, &mut text, bytes.is_empty());
        text
    }
}

/// A judge's data is UTF-8.
#[cfg(cargo_ps_bundle)]
pub struct Decoder {
    /// The first bytes of a character that the last read has cut.
    unfinished: Vec<u8>,
}

#[cfg(cargo_ps_bundle)]
impl Decoder {
    pub fn new() -> Decoder {
        Decoder {
            unfinished: Vec::new(),
        }
    }

    pub fn decode(&mut self, bytes: &[u8]) -> String {
        let mut all = std::mem::take(&mut self.unfinished);
        all.extend_from_slice(bytes);
        let failure = match String::from_utf8(all) {
            Ok(text) => return text,
            Err(failure) => failure,
        };
        let error = failure.utf8_error();
        let mut all = failure.into_bytes();
        let ends_inside_character = error.error_len().is_none();
        if ends_inside_character && !bytes.is_empty() {
            self.unfinished = all.split_off(error.valid_up_to());
        }
        String::from_utf8_lossy(&all).into()
    }
}
