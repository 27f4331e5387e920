//! The Windows build, under Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::{PLAY_THROUGHS, PROBE, with_players};
use crate::support::folder::{Finished, Folder, ROOT, Running};
use crate::support::window::Window;
use crate::support::{RED, assert_has};

/// Wine 8 lacks this library, which Rust's own imports.
const RANDOM_BYTES: &str = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let (prefix, folder) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine"), Folder::empty());
    Finished::of(in_prefix(&mut folder.program(Path::new("wineboot"), "--init"), &prefix)).with_status(0);
    folder.write("a.def", RANDOM_BYTES);
    let mut compiler = folder.program(Path::new("x86_64-w64-mingw32-gcc"), "-shared a.def -o");
    Finished::of(compiler.arg(prefix.join("drive_c/windows/system32/bcryptprimitives.dll"))).with_status(0);
    prefix
});

fn in_prefix<'a>(command: &'a mut Command, prefix: &Path) -> &'a mut Command {
    let no_downloads = ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    command.env("WINEPREFIX", prefix).envs([("WINEDEBUG", "-all"), ("LC_ALL", "C.UTF-8"), no_downloads])
}

fn wine(folder: &Folder, words: &str) -> Command {
    let mut command = folder.program(Path::new("wine"), words);
    in_prefix(&mut command, &PREFIX);
    command
}

/// Wine's own processes keep the first display that they are given, so these tests take turns.
fn alone() -> impl Sized {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    Finished::of(in_prefix(Command::new("wineserver").arg("--kill"), &PREFIX));
    turn
}

#[test]
#[ignore = "needs Wine, Xvfb and the Windows player"]
fn a_packed_game_has_its_name_version_and_icon_and_plays_after_it_is_signed_and_given_another() {
    let (_turn, game) = (alone(), with_players(Folder::new(PROBE)));
    let [bytes, again] = [(); 2].map(|()| {
        game.hotcel("pack --target windows -o hotcel-probe.exe").with_status(0);
        fs::read(game.join("hotcel-probe.exe")).unwrap()
    });
    assert!(bytes == again);
    let mut image = editpe::Image::parse(bytes).unwrap();
    let mut resources = image.resource_directory().unwrap().clone();
    let version = resources.get_version_info().unwrap().unwrap();
    assert_eq!(
        (&*version.strings[0].strings["ProductName"], version.info.file_version.major),
        ("Fish & <b>Chïps</b>", 2 << 16 | 5)
    );
    assert_eq!(image.subsystem(), editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    assert_eq!(
        image::load_from_memory(resources.get_main_icon().unwrap().unwrap()).unwrap().into_rgba8()[(0, 128)]
            .0,
        RED
    );

    let mut icon = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(32, 32).write_to(&mut icon, image::ImageFormat::Ico).unwrap();
    resources.set_main_icon(icon.into_inner()).unwrap();
    image.set_resource_directory(resources).unwrap();
    game.write("hotcel-probe.exe", [image.data(), &[7; 9000]].concat());
    let mut window = Window::of(&mut wine(&game, "hotcel-probe.exe"));
    window.wait_for_pixel([670, 410], RED);
    window.xdotool("key space");
    window.run.wait_for("fired by space");
    let first =
        window.run.log().lines().find_map(|line| line.strip_prefix("run ")?.parse::<u32>().ok()).unwrap();
    assert_has(
        &Finished::of(&mut wine(&game, "hotcel-probe.exe --headless --ticks 1")).out,
        &[&format!("run {}", first + 1)],
    );
}

#[test]
#[ignore = "needs Wine and the Windows player"]
fn hotcel_itself_makes_checks_tests_reloads_guards_and_packs_a_game() {
    let (_turn, folder) = (alone(), Folder::empty());
    fs::copy(
        Path::new(ROOT).join("target/windows/x86_64-pc-windows-gnu/quick/hotcel.exe"),
        folder.join("hotcel.exe"),
    )
    .unwrap();
    let hotcel =
        |words: &str| Finished::of(&mut wine(&folder, &format!("hotcel.exe {words}"))).with_status(0);
    hotcel("new 'mon jeu à moi'");
    assert_has(&hotcel("check 'mon jeu à moi'").err, &["no faults"]);
    folder.write(
        "mon jeu à moi/tests/a.lua",
        "return { starts = function(t) t:ticks() t:equal(game.tick, 1) end }",
    );
    assert_has(&hotcel("test 'mon jeu à moi'").out, &["0 failed"]);
    hotcel("pack 'mon jeu à moi' -o 'ça y est.exe'");
    Finished::of(&mut wine(&folder, "'ça y est.exe' --headless --ticks 60 --screenshot a.png"))
        .with_status(0);
    assert!(folder.join("a.png").exists());

    let mut run = Running::start(&mut wine(&folder, "hotcel.exe run 'mon jeu à moi' --headless"));
    run.type_line("6 * 7");
    run.wait_for("42");
    folder.write("mon jeu à moi/scripts/hero.lua", "return { update = function()\nwhile true do end end }");
    run.wait_for("reloaded scripts/hero.lua");
    run.wait_for("is it an endless loop?");
    run.type_line("game.quit()");
}

#[test]
#[ignore = "needs Wine and the Windows player"]
fn each_samples_play_through_reaches_the_same_state() {
    let (_turn, folder) = (alone(), with_players(Folder::empty()));
    for sample in PLAY_THROUGHS.iter() {
        Finished::of(folder.command("pack --target windows -o a.exe").arg(&sample.game)).with_status(0);
        folder.write("a.replay", &sample.recording);
        assert_has(
            &Finished::of(&mut wine(&folder, "a.exe --headless --replay a.replay")).with_status(0).err,
            &[&sample.ending],
        );
    }
}
