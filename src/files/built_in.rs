//! Texts that `build.rs` has deflated into the program, which makes a player a third of a megabyte smaller.

use std::collections::BTreeMap;

/// By path, inside the folder that they came from.
pub fn inflate(deflated: &[u8]) -> BTreeMap<&'static str, &'static str> {
    let all = std::io::read_to_string(flate2::bufread::DeflateDecoder::new(deflated));
    let mut parts = all.expect("the build wrote it").leak().split('\0');
    let mut texts = BTreeMap::new();
    texts.extend(std::iter::from_fn(|| parts.next().zip(parts.next())));
    texts
}
