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

/// A judge's data is UTF-8. This holds the start of a character that a read has cut.
#[cfg(cargo_ps_bundle)]
pub struct Decoder(Vec<u8>);

#[cfg(cargo_ps_bundle)]
impl Decoder {
    pub fn new() -> Decoder {
        Decoder(Vec::new())
    }

    pub fn decode(&mut self, bytes: &[u8]) -> String {
        String::from_utf8([&std::mem::take(&mut self.0), bytes].concat()).unwrap_or_else(|bad| {
            let (error, mut all) = (bad.utf8_error(), bad.into_bytes());
            if error.error_len().is_none() && !bytes.is_empty() {
                self.0 = all.split_off(error.valid_up_to());
            }
            String::from_utf8_lossy(&all).into()
        })
    }
}
