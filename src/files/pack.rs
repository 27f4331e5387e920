//! A game's files as a zip archive, which a packed game carries.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::Files;
use super::folder::LARGEST_FILE;
use crate::diagnostic::Diagnostic;

/// The executable's section that has it,
pub const SECTION: &str = "HOTCEL_GAME";
/// or in a browser, its file.
pub const WEB_FILE: &str = "game.zip";
const FORMAT: &str = "hotcel pack 2";
const PACKED_ALREADY: [&str; 9] = ["png", "jpg", "jpeg", "gif", "webp", "ogg", "mp3", "flac", "zip"];

/// The same files give the same bytes, on any system.
pub fn zip_up<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let mut paths = Vec::new();
    for (path, bytes) in files {
        paths.push(path);
        let is_packed = PACKED_ALREADY.contains(&super::extension(path).as_str());
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        writer.start_file(
            path,
            SimpleFileOptions::DEFAULT.compression_method(method).system(zip::System::Unix),
        )?;
        writer.write_all(bytes)?;
    }
    writer.set_comment(comment(paths))?;
    Ok(writer.finish()?.into_inner())
}

/// With a checksum of the paths, since a zip's own cover only what is in each file.
fn comment<'a>(paths: impl IntoIterator<Item = &'a str>) -> String {
    format!("{FORMAT} {:08x}", crc32fast::hash(Vec::from_iter(paths).join("\0").as_bytes()))
}

/// The game that the running player carries, if it carries one.
pub fn embedded() -> Option<Result<Files, Diagnostic>> {
    #[cfg(web)]
    let archive = &std::fs::read(WEB_FILE).ok()?;
    #[cfg(not(web))]
    let archive = libsui::find_section(SECTION).ok()??;
    let damaged = |why| {
        Diagnostic::general(format!("this game's file is damaged: {why}")).with_hint("download it again")
    };
    Some(unzip(archive).map_err(damaged))
}

pub fn unzip(archive: &[u8]) -> Result<Files, Box<dyn std::error::Error>> {
    let mut archive = ZipArchive::new(Cursor::new(archive))?;
    if !archive.comment().starts_with(FORMAT.as_bytes()) {
        return Err(format!("its format is not `{FORMAT}`").into());
    }
    let mut files = Files::default();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index)?;
        let mut bytes = Vec::new();
        if (&mut file).take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
            return Err("a file in it is too large".into());
        }
        files.insert(&String::from_utf8_lossy(file.name_raw()), bytes);
    }
    if archive.comment() != comment(files.iter().map(|(path, _)| path)).as_bytes() {
        return Err("its list of files has changed".into());
    }
    Ok(files)
}
