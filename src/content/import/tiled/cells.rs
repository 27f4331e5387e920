//! Decodes a tile layer's cells.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;

use crate::content::import::document::{Data, Item};
use crate::content::import::draft::spend;
use crate::content::maps::MOST_CELLS;
use crate::diagnostic::Diagnostic;

/// A rectangle of global tile ids, with their flags.
pub struct Chunk<'a> {
    pub first: [i32; 2],
    pub size: [usize; 2],
    pub ids: Cow<'a, [u32]>,
}

pub fn chunks<'a>(layer: Item<'a>, allowance: &mut usize) -> Result<Vec<Chunk<'a>>, Diagnostic> {
    let is_empty = |part: &Item| {
        part.get("data").text().trim().is_empty()
            && !matches!(part.get("data").data, Data::Numbers(_) | Data::List(_))
    };
    let parts = layer.get("chunks").items().chain(Some(layer).filter(|layer| !is_empty(layer)));
    let chunks = parts.map(|part| {
        let size = part.wholes(["width", "height"], 0..=MOST_CELLS as u32)?.map(|side| side as usize);
        let (count, data) = (spend(allowance, size, part)?, part.get("data"));
        let ids: Cow<[u32]> = match (data.data, layer.get("encoding").text()) {
            (Data::Numbers(ids), _) => ids[..].into(),
            (Data::List(items), _) if items.is_empty() => Vec::new().into(),
            (Data::Text(text), "base64") => unpack(text, layer.get("compression"), count)
                .map_err(|why| data.error(format!("these cells are damaged: {why}")))?
                .into(),
            (Data::Text(text), "csv" | "") => numbers(text, count)
                .ok_or_else(|| data.error("these cells are not whole numbers and commas"))?
                .into(),
            (Data::Text(_), other) => {
                return Err(layer.get("encoding").place().unknown("encoding", other, ["csv", "base64"]));
            }
            _ => return Err(data.error("these cells are not whole numbers")),
        };
        if ids.len() != count {
            let found = if ids.len() > count { "more".into() } else { ids.len().to_string() };
            return Err(
                data.error(format!("this should have {} x {} cells, and has {found}", size[0], size[1]))
            );
        }
        Ok(Chunk { first: part.pair(["x", "y"], 0.0)?.map(|cell| cell.clamp(-1e9, 1e9) as i32), size, ids })
    });
    chunks.collect()
}

/// Splitting and parsing the text takes three times as long.
fn numbers(text: &str, count: usize) -> Option<Vec<u32>> {
    let (mut ids, mut id) = (Vec::with_capacity(count.min(text.len())), None);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' => id = Some(id.unwrap_or(0u32).checked_mul(10)?.checked_add((byte - b'0').into())?),
            b',' => ids.push(id.take()?),
            _ if byte.is_ascii_whitespace() => {}
            _ => return None,
        }
    }
    ids.extend(id);
    Some(ids)
}

fn unpack(text: &str, compression: Item, count: usize) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
    let digits: String = text.split_ascii_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(digits)?;
    let reader: Box<dyn Read> = match compression.text() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("`{other}` is not zlib, gzip or zstd").into()),
    };
    // One cell more than there should be tells of a bomb, without unpacking it.
    let mut bytes = Vec::new();
    reader.take(count as u64 * 4 + 4).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
