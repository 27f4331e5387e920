//! A desktop's player, with the game in a section of its own, so that signing it or changing its icon does no harm.

use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{VersionInfo, VersionStringTable};
use image::codecs::ico::{IcoEncoder, IcoFrame};

use super::Failure;
use crate::content::Content;
use crate::files::pack::SECTION;

const ICON_SIDES: [u32; 5] = [256, 64, 48, 32, 16];
/// American English, in UTF-16.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };

pub fn executable(player: &[u8], archive: Vec<u8>, content: &Content) -> Result<Vec<u8>, Failure> {
    let mut packed = Vec::new();
    if libsui::utils::is_elf(player) {
        libsui::Elf::new(player).append(SECTION, &archive, &mut packed)?;
    } else if libsui::utils::is_pe(player) {
        libsui::PortableExecutable::from(player)?.write_resource(SECTION, archive)?.build(&mut packed)?;
        return dressed_for_windows(packed, content);
    } else {
        libsui::Macho::from(player.to_vec())?.write_section(SECTION, archive)?.build_and_sign(&mut packed)?;
    }
    Ok(packed)
}

/// With the game's name, version and icon, and no console window.
fn dressed_for_windows(executable: Vec<u8>, content: &Content) -> Result<Vec<u8>, Failure> {
    let (mut image, settings) = (editpe::Image::parse(executable)?, &content.settings);
    let mut resources = image.resource_directory().cloned().unwrap_or_default();

    let mut numbers =
        settings.version.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse::<u16>().ok());
    let [major, minor] =
        [(); 2].map(|()| [16, 0].map(|shift| u32::from(numbers.next().unwrap_or(0)) << shift).iter().sum());
    let (title, version) = (&settings.title, &settings.version);
    let strings = [
        ("FileDescription", title),
        ("FileVersion", version),
        ("ProductName", title),
        ("ProductVersion", version),
    ];
    resources.set_version_info(&VersionInfo {
        info: FixedFileInfo {
            file_version: VersionU32 { major, minor },
            product_version: VersionU32 { major, minor },
            ..Default::default()
        },
        strings: vec![VersionStringTable {
            key: "040904b0".into(),
            strings: strings
                .into_iter()
                .map(|(key, text)| (key.to_owned(), text.replace('\0', "")))
                .collect(),
        }],
        vars: vec![LANGUAGE],
    })?;

    let icons = ICON_SIDES.iter().filter_map(|&side| {
        Some(IcoFrame::as_png(&content.icon(side)?, side, side, image::ExtendedColorType::Rgba8))
    });
    let icons = icons.collect::<Result<Vec<_>, _>>()?;
    if !icons.is_empty() {
        let mut file = Vec::new();
        IcoEncoder::new(&mut file).encode_images(&icons)?;
        resources.set_main_icon(file)?;
    }
    image.set_resource_directory(resources)?;
    image.set_subsystem(editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}
