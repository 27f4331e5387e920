//! A game's files as a zip archive in a section of the executable that plays them.

use std::error::Error;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Files, Role};
use crate::diagnostic::Diagnostic;

const SECTION: &str = "HOTCEL_GAME";

/// A copy of the `player` executable that carries `files`. The same input gives the same bytes.
pub fn embed(player: &[u8], files: &Files) -> Result<Vec<u8>, Box<dyn Error>> {
    let archive = zip_up(files)?;
    let mut packed = Vec::new();
    if libsui::utils::is_elf(player) {
        libsui::Elf::new(player).append(SECTION, &archive, &mut packed)?;
    } else if libsui::utils::is_pe(player) {
        let executable = libsui::PortableExecutable::from(player)?;
        executable.write_resource(SECTION, archive)?.build(&mut packed)?;
    } else {
        let executable = libsui::Macho::from(player.to_vec())?;
        executable.write_section(SECTION, archive)?.build_and_sign(&mut packed)?;
    }
    Ok(packed)
}

/// The game that the running executable carries, if it carries one.
pub fn embedded() -> Option<Result<Files, Diagnostic>> {
    let archive = libsui::find_section(SECTION).ok()??;
    Some(unzip(archive).map_err(|error| {
        Diagnostic::general(format!("this game's file is damaged: {error}")).with_hint("download it again")
    }))
}

fn zip_up(files: &Files) -> zip::result::ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files.iter() {
        let method = match Role::of(path) {
            Some(Role::Image) => CompressionMethod::Stored,
            _ => CompressionMethod::Deflated,
        };
        writer.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

fn unzip(archive: &[u8]) -> zip::result::ZipResult<Files> {
    let mut archive = ZipArchive::new(Cursor::new(archive))?;
    let mut files = Files::default();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        files.insert(&String::from_utf8_lossy(file.name_raw()), bytes);
    }
    Ok(files)
}
