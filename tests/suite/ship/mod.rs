mod notices;
mod pack;
mod web;
mod windows;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::support::folder::{Finished, Folder, ROOT};

/// Gives a folder's `hotcel` the players that `.ci/run` has built.
pub fn with_players(folder: Folder) -> Folder {
    fs::create_dir_all(folder.join(".data")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(Path::new(ROOT).join("target/players"), folder.join(".data/hotcel-players"))
        .unwrap();
    folder
}

struct PlayThrough {
    game: PathBuf,
    recording: Vec<u8>,
    /// The line with its last digest, as it is here.
    ending: String,
}

/// The longest of each sample's tests.
static PLAY_THROUGHS: LazyLock<Vec<PlayThrough>> = LazyLock::new(|| {
    let play_through = |game: PathBuf| {
        let folder = Folder::empty();
        Finished::of(folder.command("test --record all").arg(&game)).with_status(0);
        let recordings =
            fs::read_dir(folder.join("all")).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
        let recording = recordings.max_by_key(Vec::len).unwrap();
        folder.write("a.replay", &recording);
        let ending = Finished::of(folder.command("--headless --replay a.replay").arg(&game))
            .with_status(0)
            .err
            .trim()
            .to_owned();
        assert!(ending.starts_with("replayed"), "{ending}");
        PlayThrough { game, recording, ending }
    };
    crate::project::games().into_iter().map(play_through).collect()
});

/// It shows a red square, says what it is given, and counts its runs.
const PROBE: &str = r#"
    --- game.toml
    title = 'Fish & <b>Chïps</b>'
    id = 'probe'
    version = '2.5.1'
    icon = 'strip'
    size = [160, 100]
    script = 'main'
    input.fire = ['space', 'mouse:left', 'pad:south']
    --- assets/a.toml
    entities.square = { sprite = 'dot', x = 80, y = 48, color = '#f00' }
    entities.turned = { sprite = 'strip', x = 20, y = 20, angle = 90, alpha = 0.5 }
    --- levels/one.toml
    background = '#123'
    spawn = [{ kind = 'square' }, { kind = 'turned' }]
    --- scripts/main.lua
    return {
      init = function()
        local runs = (save.read('runs') or { 0 })[1] + 1
        save.write('runs', { runs })
        print('run ' .. runs)
      end,
      update = function() if input.pressed('fire') then print('fired by ' .. input.any_pressed()) end end,
      draw_ui = function() draw.text('Hello', 4, 80) end,
    }
"#;
