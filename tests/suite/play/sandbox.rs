//! One test for each way out.

use crate::support::{assert_has, with_init};

#[test]
fn there_are_no_files_processes_or_native_code() {
    let names = "io, ffi, jit, dofile, loadfile, newproxy, module, gcinfo, os.execute, os.getenv, os.remove, os.rename, os.exit, os.tmpname, \
                 package.loadlib, package.loaders, package.searchpath, package.loaded.io, package.preload.ffi, string.dump, ('').dump, table.foreach, \
                 debug.getupvalue, debug.getregistry, debug.sethook, debug.getmetatable, debug.getlocal, debug.getinfo(1).func";
    assert_eq!(with_init(&format!("print({names})")).run(0), vec!["nil"; names.split(',').count()].join(" "));
}

#[test]
fn require_reaches_only_the_scripts_folder() {
    for name in [
        "ffi",
        "jit",
        "jit.util",
        "io",
        "string.buffer",
        "table.clear",
        "host",
        "native",
        "slot",
        "../game",
        "/etc/passwd",
        "..\\\\game",
        "",
    ] {
        assert_has(&with_init(&format!("require('{name}')")).faults_after(0), &["main.lua:2", "not found"]);
    }
}

#[test]
fn bytecode_is_not_loaded() {
    let mut play = with_init(
        r"local code = '\27LJ\2\2\11\0\0\1\0\0\0\1\75\0\1\0\0'
          print(loadstring(code))
          print(load(code, 'x', 'b'))
          local sent
          print(load(function() if not sent then sent = true return code end end))",
    );
    assert_eq!(play.run(0).matches("nil attempt to load chunk with wrong mode").count(), 3);
}

#[test]
fn the_engines_globals_cannot_be_reached_or_changed() {
    let mut play = with_init(
        "print(getfenv(0) == _G, getfenv(print) == _G, getfenv(world.spawn) == _G, getfenv(2) == _G, getfenv(pcall) == _G)
         print(load('return io, ffi')())
         print((pcall(setfenv, world.spawn, {})), (pcall(setfenv, 0, {})), (pcall(setfenv, 3, {})))
         string.format, table.sort, math.sqrt, type, next = nil
         local e = world.spawn('thing', { x = 3, y = 4 })
         print(e, e:distance_to(world.spawn('thing')))",
    );
    assert_eq!(play.run(0), "true true true true true|nil nil|false false false|thing #1 5");
}

#[test]
fn an_entitys_table_shows_only_the_games_own_fields() {
    let mut play = with_init(
        "local e = world.spawn('thing', { own = 1 })
         for key, value in pairs(e) do print(key, value) end
         print(next(e, 'own'), next(world.spawn('thing')), #e)
         local seen = 0
         local spy = setmetatable({}, { __index = function() seen = seen + 1 end })
         pcall(e.remove, spy) pcall(e.overlaps, e, spy) pcall(e.after, spy, 1, print) pcall(world.spawn, 'thing', spy)
         print(seen, world.spawn('thing', e).id)",
    );
    assert_eq!(play.run(0), "own 1|nil nil 0|0 4");
}

#[test]
fn tampering_with_an_entity_is_an_error_and_moves_nothing() {
    let copy = "local copy = {} for k, v in pairs(e) do copy[k] = v end setmetatable(copy, getmetatable(e))";
    let cases = [
        ("rawset(e, 'x', 1)", "would cut `x` off"),
        ("setmetatable(e, {})", "protected metatable"),
        (&format!("{copy} copy.x = 1"), "a copy of an entity"),
        (&format!("{copy} e.teleport(copy, 1, 1)"), "must be an entity"),
        ("getmetatable(e).__newindex(e, 'x', 1)", "a copy of an entity"),
    ];
    for (code, expected) in cases {
        let mut play = with_init(&format!("local e = world.spawn('thing') {code}"));
        assert_has(&play.faults_after(0), &["main.lua:2", expected]);
        assert_eq!(play.game.world().entities.columns.x, [0.0]);
    }
}
