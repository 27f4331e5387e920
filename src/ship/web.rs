//! The files of a page that plays a game.

use std::collections::BTreeMap;

use crate::content::{Content, png_of};
use crate::files::pack::WEB_FILE;

const ICON_SIDE: u32 = 64;

pub type Site = BTreeMap<&'static str, Vec<u8>>;

/// `player` is the WebAssembly, and then its script.
pub fn site([module, script]: [Vec<u8>; 2], archive: Vec<u8>, content: &Content) -> Site {
    let icon = content.icon(ICON_SIDE).unwrap_or_else(|| crate::content::Image::new(1, 1));
    let page = format!(
        include_str!("index.html"),
        title = html_escape::encode_text(&content.settings.title),
        id = html_escape::encode_double_quoted_attribute(&content.settings.id),
        bytes = module.len() + archive.len(),
    );
    Site::from([
        ("index.html", page.into_bytes()),
        ("icon.png", png_of(&icon)),
        ("licenses.txt", super::notices().into()),
        ("page.js", include_bytes!("page.js").into()),
        ("player.js", script),
        ("player.wasm", module),
        (WEB_FILE, archive),
    ])
}
