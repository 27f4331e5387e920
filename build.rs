//! Builds LuaJIT with the one option that the watchdog needs, and tells the linker what each system needs.

/// `src/ship/page.js` lays miniquad's imports over emscripten's, so some are undefined here, and all keep their names.
const FOR_THE_WEB: &str = "-sERROR_ON_UNDEFINED_SYMBOLS=0 -sAUTO_JS_LIBRARIES=0 -sALLOW_MEMORY_GROWTH=1 -sMODULARIZE=1 \
    -sEXPORT_NAME=createPlayer -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain,FS,IDBFS,ENV -sSTACK_SIZE=4MB -lidbfs.js -O1";

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rustc-check-cfg=cfg(web)");
    let target = std::env::var("TARGET").unwrap();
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

    // Without CHECKHOOK, compiled loops never notice a hook, so an endless loop could not be
    // stopped. It is set here because `cargo install` ignores `.cargo/config.toml`.
    // SAFETY: a build script has one thread.
    unsafe {
        std::env::set_var("TARGET_CFLAGS", "-DLUAJIT_ENABLE_CHECKHOOK");
        std::env::set_var("CL", "/DLUAJIT_ENABLE_CHECKHOOK");
    }
    let luajit = luajit_src::Build::new().debug(false).build();

    println!("cargo:rustc-link-search=native={}", luajit.lib_dir().display());
    for library in luajit.libs() {
        // mlua is linked after this crate, so the linker must keep symbols not yet asked for.
        println!("cargo:rustc-link-lib=static:+whole-archive={library}");
    }
}
