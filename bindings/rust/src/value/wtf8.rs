//! WTF-8 is UTF-8 that may also encode lone surrogates.

pub(super) fn from_utf16(units: &[u16]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded.map_err(|error| error.unpaired_surrogate()) {
            Ok(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            Err(lone) => bytes.extend([0xed, 0x80 | ((lone >> 6) & 0x3f) as u8, 0x80 | (lone & 0x3f) as u8]),
        }
    }
    bytes
}

/// The bytes come from the library's decoder, and so are well formed.
pub(super) fn to_utf16(mut bytes: &[u8]) -> Vec<u16> {
    let mut units = Vec::with_capacity(bytes.len());
    while let Some(chunk) = bytes.utf8_chunks().next() {
        units.extend(chunk.valid().encode_utf16());
        let [_, middle, last, rest @ ..] = &bytes[chunk.valid().len()..] else { break };
        units.push(0xd000 | (u16::from(middle & 0x3f) << 6) | u16::from(last & 0x3f));
        bytes = rest;
    }
    units
}
