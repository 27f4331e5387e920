//! Builds LuaJIT with the one option that the watchdog needs.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");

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
