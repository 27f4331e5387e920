//! Deflates the texts that are built in, tells the linker what each system needs, and builds LuaJIT.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// `src/ship/page.js` lays miniquad's imports over emscripten's, so some are undefined here, and all keep their names.
const FOR_THE_WEB: &str = "-sERROR_ON_UNDEFINED_SYMBOLS=0 -sAUTO_JS_LIBRARIES=0 -sALLOW_MEMORY_GROWTH=1 -sMODULARIZE=1 \
    -sEXPORT_NAME=createPlayer -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain,FS,IDBFS,ENV -sSTACK_SIZE=4MB -lidbfs.js -O1";

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rustc-check-cfg=cfg(web)");
    let (target, out) = (env::var("TARGET").unwrap(), PathBuf::from(env::var_os("OUT_DIR").unwrap()));
    deflate("src/script/lua", &out.join("engine.deflate"));
    deflate("src/ship/notices.txt", &out.join("notices.deflate"));
    if target.ends_with("emscripten") {
        println!("cargo:rustc-cfg=web");
        return FOR_THE_WEB.split(' ').for_each(|argument| println!("cargo:rustc-link-arg={argument}"));
    } else if target.ends_with("linux-gnu") {
        // So that a game needs nothing but the C library.
        println!("cargo:rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
    } else if target.contains("windows") {
        // The stack that other systems give, which `limits.nesting` counts on.
        println!(
            "cargo:rustc-link-arg={}8388608",
            if target.ends_with("msvc") { "/STACK:" } else { "-Wl,--stack," }
        );
    }
    // This script runs again whenever the engine's Lua changes.
    let linking = out.join("luajit.txt");
    if !linking.exists() {
        fs::write(&linking, build_luajit()).unwrap();
    }
    print!("{}", fs::read_to_string(linking).unwrap());
}

/// For `files::built_in`: each file's path and its text, with a NUL after each.
fn deflate(source: &str, to: &Path) {
    println!("cargo:rerun-if-changed={source}");
    let mut packer =
        flate2::write::DeflateEncoder::new(fs::File::create(to).unwrap(), flate2::Compression::best());
    let entries = walkdir::WalkDir::new(source).sort_by_file_name().into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(source).unwrap().to_string_lossy().replace('\\', "/");
        write!(packer, "{path}\0{}\0", fs::read_to_string(file.path()).unwrap_or_default()).unwrap();
    }
    packer.finish().unwrap();
}

/// Returns what to tell Cargo.
fn build_luajit() -> String {
    // Without CHECKHOOK, compiled loops never notice a hook, so an endless loop could not be
    // stopped. It is set here because `cargo install` ignores `.cargo/config.toml`.
    // SAFETY: a build script has one thread.
    unsafe {
        env::set_var("TARGET_CFLAGS", "-DLUAJIT_ENABLE_CHECKHOOK");
        env::set_var("CL", "/DLUAJIT_ENABLE_CHECKHOOK");
    }
    let luajit = luajit_src::Build::new().debug(false).build();
    // mlua is linked after this crate, so the linker must keep symbols not yet asked for.
    let libraries =
        luajit.libs().iter().map(|name| format!("cargo:rustc-link-lib=static:+whole-archive={name}\n"));
    format!("cargo:rustc-link-search=native={}\n{}", luajit.lib_dir().display(), String::from_iter(libraries))
}
