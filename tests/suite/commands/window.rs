//! The game in a real window.

use hotcel::content::Image;
use x11rb::protocol::xproto::ConnectionExt;

use crate::support::folder::{Folder, eventually};
use crate::support::window::Window;
use crate::support::{BLACK, BLUE, GREEN, RED, png, wav};

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn real_keys_and_the_mouse_reach_the_game() {
    let keys = [
        ("Left", "left"),
        ("a", "a"),
        ("7", "7"),
        ("Return", "enter"),
        ("Control_L", "ctrl"),
        ("Prior", "page_up"),
        ("F2", "f2"),
        ("grave", "grave"),
    ];
    let actions: String = keys.iter().map(|(_, name)| format!("'{name}' = ['{name}']\n")).collect();
    let names: String = keys.iter().map(|(_, name)| format!("'{name}', ")).collect();
    let game = Folder::new(&format!(
        "--- game.toml\nsize = [320, 200]\nscript = 'main'\n[input]\n{actions}click = ['mouse:right']\n--- scripts/main.lua\n\
         return {{ update = function()\nif game.tick == 1 then print('ready') end\nfor _, action in ipairs({{ {names} 'click' }}) do\n\
         if input.pressed(action) then print('pressed ' .. action, input.mouse()) end\nif input.released(action) then print('released ' .. action) end\nend end }}"
    ));
    let mut window = Window::open(&game, "");
    window.run.wait_for("ready");
    for (key, name) in keys {
        window.xdotool(&format!("key --delay 0 {key}"));
        window.run.wait_for(&format!("released {name}\n"));
        window.run.wait_for_count(&format!("pressed {name}\t"), 1);
    }
    window.xdotool(&format!("mousemove --window {} 40 80 click 3", window.id));
    window.run.wait_for("pressed click\t10\t20\n");

    window.xdotool("keydown a");
    window.run.wait_for("pressed a");
    let (connection, _) = x11rb::connect(Some(&window.display)).unwrap();
    connection
        .set_input_focus(x11rb::protocol::xproto::InputFocus::NONE, x11rb::NONE, x11rb::CURRENT_TIME)
        .unwrap()
        .check()
        .unwrap();
    window.run.wait_for("released a");
    window.xdotool(&format!("keyup a windowfocus --sync {} key a", window.id));
    window.run.wait_for("pressed a");
}

const SQUARE: &str = "
    --- game.toml
    size = [160, 100]
    script = 'main'
    --- assets/a.toml
    entities.a = { sprite = 'dot', x = 80, y = 80, color = '#f00' }
    --- levels/one.toml
    spawn = [{ kind = 'a', name = 'a' }]
    --- scripts/main.lua
    return {
      init = function() print('game begins') end,
      draw = function() draw.rect(0, 0, 4, 4, '#0f0') end,
    }";
/// In the window, which is eight times the size.
const ENTITY: [u32; 2] = [660, 660];

fn has_error_text(picture: &Image) -> bool {
    picture.pixels().any(|pixel| pixel.0 == [255, 112, 112, 255])
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn saves_are_seen_on_the_screen() {
    let game = Folder::new(SQUARE);
    let window = Window::open(&game, "");
    window.wait_for_pixel(ENTITY, RED);
    game.edit("scripts/main.lua", "#0f0", "#00f");
    window.wait_for_pixel([8, 8], BLUE);
    game.edit("assets/a.toml", "#f00", "#fff");
    game.write("assets/dot.png", png(8, 8, |_, _| GREEN));
    window.wait_for_pixel(ENTITY, GREEN);
    game.write("assets/dot.png", png(2500, 9, |_, _| BLUE));
    window.wait_for_pixel([1200, 660], BLUE);

    game.edit("scripts/main.lua", "return {", "return {{");
    window.wait_until("an error", has_error_text);
    window.wait_for_pixel(ENTITY, BLUE);
    game.edit("scripts/main.lua", "{{", "{");
    window.wait_until("no error", |picture| !has_error_text(picture));
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn a_broken_game_opens_and_f5_restarts() {
    let game = Folder::new(&SQUARE.replace("size =", "sise ="));
    let mut window = Window::open(&game, "");
    window.wait_until("an error", has_error_text);
    game.edit("game.toml", "sise", "size");
    window.wait_for_pixel(ENTITY, RED);
    game.edit(
        "scripts/main.lua",
        "draw = function()",
        "draw = function() world.find('a').visible = game.tick < 0 or world.find('a').id > 1",
    );
    window.wait_for_pixel(ENTITY, BLACK);
    window.xdotool("key F5");
    window.wait_for_pixel(ENTITY, RED);
    window.run.wait_for_count("game begins", 1);
    window.xdotool("key shift+F5");
    window.run.wait_for("restarted the game");
    window.run.wait_for_count("game begins", 2);
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn the_screen_follows_the_windows_size() {
    let game = Folder::new(&SQUARE.replace("draw.rect(0, 0, 4, 4,", "draw.rect(0, 0, camera.w, camera.h,"));
    let window = Window::open(&game, "");
    window.resize(400, 400);
    let covers = |[left, top]: [u32; 2]| {
        move |picture: &Image| {
            let is_inside = |x, y| (left..400 - left).contains(&x) && (top..400 - top).contains(&y);
            picture.width() == 400
                && picture
                    .enumerate_pixels()
                    .all(|(x, y, pixel)| pixel.0 == if is_inside(x, y) { GREEN } else { BLACK })
        }
    };
    window.wait_until("integer scaling", covers([40, 100]));
    game.edit("game.toml", "size", "scaling = 'fit'\nsize");
    window.wait_until("fit scaling", covers([0, 75]));
    game.edit("game.toml", "'fit'", "'expand'");
    window.wait_until("expand scaling", covers([0, 0]));
}

const EVERYTHING: &str = "
    --- assets/a.toml
    sheets.s = { image = 'noise.png', grid = 8 }
    sprites.tile = { sheet = 's', cell = [1, 1], nine_slice = [2, 2, 2, 2] }
    particles.p = { sprite = 'tile', area = 200, count = 30, blend = 'add' }
    tiles.t.sprite = 'tile'
    entities.a.sprite = 'noise'
    --- levels/one.toml
    background = '#203040'
    legend.t.tile = 't'
    maps = [{ grid = 8, rows = \"tttt.t\\ntt.ttt\" }]
    --- scripts/main.lua
    return {
      init = function()
        camera.x, camera.y, camera.zoom = 2.3, -1.5, data.zoom
        for i = 0, 59 do
          world.spawn('a', {
            x = i % 10 * 60 + i / 7, y = 30 + math.floor(i / 10) * 50, angle = i % 3 * 45 * (i % 5), flip_x = i % 2 == 1,
            scale_x = 1 + i % 4 / 2, alpha = 1 - i % 3 / 4, color = i % 5 == 0 and '#ff8040' or '#fff', sprite = i % 7 == 0 and 'wide' or 'noise',
            flash = i % 4 / 4, blend = ({ 'normal', 'add', 'multiply', 'screen', 'normal', 'add' })[i % 6 + 1],
          })
        end
        world.spawn('a', { y = 310, repeat_x = true })
        particles.burst('p', 200, 150)
        world.time_scale = 0
      end,
      draw_ui = function()
        draw.panel('tile', 230, 370, 61, 23) draw.text('AV日', 300, 372, { font = 'blocks', outline = '#f00' })
        draw.clip(30, 335, 540, 60)
        draw.text('Quick brown fox: é ж', 320, 340, { align = 'center', scale = 2, color = '#ffd35c' })
        draw.circle(50, 360, 30, '#ff000080') draw.circle(120, 360, 21, { outline = 3 })
        draw.line(500, 330, 600, 390) draw.line(500, 390, 600, 390, { width = 2 }) draw.rect(160, 380, 50.5, 9.5, { outline = 2 })
      end,
    }";

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn the_window_agrees_with_the_software_rasteriser() {
    for (filter, scale, zoom) in [("nearest", 2, 1.0), ("nearest", 1, 2.0), ("linear", 1, 0.75)] {
        let game = Folder::new(EVERYTHING);
        game.write("assets/zoom.toml", format!("data.zoom = {zoom}"));
        game.write("game.toml", format!("size = [640, 400]\nscript = 'main'\nfilter = '{filter}'"));
        let noise = |x: u32, y: u32| {
            [
                (x * 37) as u8,
                (y * 59) as u8,
                (x * y * 11) as u8,
                [255, 255, 128, 0][(x / 3 + y / 3) as usize % 4],
            ]
        };
        game.write("assets/blocks.ttf", include_bytes!("../play/fonts/blocks.ttf"));
        game.write("assets/noise.png", png(24, 24, noise));
        // Too wide for the first page of the atlas.
        game.write("assets/wide.png", png(2100, 3, noise));
        game.hotcel("--headless --ticks 1 --screenshot shot.png").with_status(0);
        let expected = image::open(game.join("shot.png")).unwrap().into_rgba8();

        let window = Window::open(&game, "");
        window.resize(640 * scale, 400 * scale);
        // Along the edges of turned quads, a few pixels fall the other way.
        window.wait_until(&format!("what the rasteriser draws, {filter}"), |picture| {
            let differs = |(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
                let wanted = expected.get_pixel_checked(x / scale, y / scale).map_or([0; 4], |pixel| pixel.0);
                pixel.0.iter().zip(wanted).any(|(got, wanted)| got.abs_diff(wanted) > 3)
            };
            picture.width() == 640 * scale
                && picture.enumerate_pixels().filter(differs).count() < (250 * scale * scale) as usize
        });
    }
}

#[test]
#[ignore = "needs Xvfb, Mesa, xdotool and libasound"]
fn sound_reaches_the_default_device_or_the_game_says_once_that_it_is_silent() {
    let game = Folder::new(
        "--- scripts/main.lua\nreturn { update = function() if game.tick % 30 == 1 then sound.play('beep') print('beep') end end }",
    );
    game.write("assets/beep.wav", wav(440.0, 0.2));
    game.write("alsa.conf", "");
    let mut silent = Window::open(&game, "");
    (0..3).for_each(|_| silent.run.wait_for("beep"));
    silent.run.wait_for_count("the game will be silent", 1);
    assert!(!silent.run.log().contains("ALSA"), "{}", silent.run.log());

    game.write("alsa.conf", "pcm.default { type file, file heard.raw, format raw, slave.pcm { type null } }");
    let _window = Window::open(&game, "");
    let loudest = || {
        std::fs::read(game.join("heard.raw"))
            .ok()?
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| i16::from_le_bytes(bytes))
            .max()
    };
    assert!(
        eventually(|| loudest().filter(|loudest| (16000..17000).contains(loudest))).is_some(),
        "{:?}",
        loudest()
    );
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn shaders_work_on_entities_layers_and_the_screen_and_a_broken_one_keeps_the_last_good() {
    let game = Folder::new(&format!(
        "{SQUARE}
    --- assets/paint.glsl
    uniform vec3 tint; // uniform float unused;
    vec4 shade(vec2 uv) {{
      return uv.y * size.y < 4.0 ? vec4(tint, pixel(uv).a) : pixel(uv);
    }}
    --- assets/swap.glsl
    vec4 shade(vec2 uv) {{ return pixel(uv).brga; }}
    --- assets/b.toml
    shaders.paint.tint = '#00f'"
    ));
    let (top, bottom) = ([660, 650], [660, 700]);
    game.edit("assets/a.toml", "color = '#f00'", "shader = 'paint'");
    let mut window = Window::open(&game, "");
    window.wait_for_pixel(top, BLUE);
    window.wait_for_pixel(bottom, crate::support::WHITE);

    game.edit(
        "scripts/main.lua",
        "draw = function()",
        "draw = function() world.find('a'):set_uniforms({ tint = { 1, 0, 0 } })",
    );
    window.wait_for_pixel(top, RED);
    game.edit("game.toml", "script", "layers = [{ name = 'main', shader = 'swap' }]\nscript");
    window.wait_for_pixel(top, GREEN);
    window.wait_for_pixel([8, 8], GREEN);
    game.edit("scripts/main.lua", "draw = function()", "draw = function() shaders.on_screen('swap')");
    window.wait_for_pixel(top, BLUE);
    window.wait_for_pixel([8, 8], BLUE);

    game.edit("assets/paint.glsl", "pixel(uv);", "pixle(uv);");
    window.run.wait_for("assets/paint.glsl:3");
    window.wait_until("an error", has_error_text);
    window.wait_for_pixel(top, BLUE);
    game.edit("assets/paint.glsl", "pixle(uv);", "vec4(1.0, 0.0, 0.0, 1.0);");
    window.wait_for_pixel(bottom, BLUE);
    window.wait_until("no error", |picture| !has_error_text(picture));
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn the_ui_can_be_finer_than_the_world() {
    let game = Folder::new(&SQUARE.replace("script = 'main'", "script = 'main'\n    ui.resolution = 4"));
    game.edit(
        "scripts/main.lua",
        "draw = ",
        "draw_ui = function() draw.rect(0.25, 0, 0.25, 1, '#00f') end, draw = ",
    );
    let window = Window::open(&game, "");
    window.wait_for_pixel(ENTITY, RED);
    let picture = window.picture();
    assert_eq!([1, 2, 3, 4].map(|x| picture[(x, 3)].0), [GREEN, BLUE, BLUE, GREEN]);
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn real_typing_and_the_wheel_reach_the_game() {
    let game = Folder::new(
        "--- scripts/main.lua\nlocal text = ''\nreturn { update = function()\nif game.tick == 1 then print('ready') end\n\
         text = text .. input.typed()\nif input.wheel() ~= 0 then print(text, input.wheel()) end end }",
    );
    let mut window = Window::open(&game, "");
    window.run.wait_for("ready");
    window.xdotool(&format!(
        "mousemove --window {} 40 80 key shift+h i Left BackSpace ctrl+c exclam click 5",
        window.id
    ));
    window.run.wait_for("Hi!\t-1\t0\n");
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn a_drag_that_leaves_the_window_ends_and_the_wheel_tilts_to_the_right() {
    let game = Folder::new(
        "--- game.toml\nsize = [320, 200]\nscript = 'main'\ninput.grab = ['mouse:left']\n--- scripts/main.lua\n\
         return { update = function()\nif game.tick == 1 then print('ready') end\nif input.pressed('grab') then print('grabbed') end\n\
         if input.released('grab') then print('let go') end\nif select(2, input.wheel()) ~= 0 then print(input.wheel()) end end }",
    );
    let mut window = Window::open(&game, "");
    window.run.wait_for("ready");
    window.xdotool(&format!("mousemove --window {} 40 80 click 7 mousedown 1", window.id));
    window.run.wait_for_count("0\t1\n", 1);
    window.run.wait_for("grabbed");
    window.xdotool("sleep 0.3 mousemove 1399 999 sleep 0.3 mouseup 1");
    window.run.wait_for("let go");
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn a_game_that_is_paused_or_hidden_goes_on_ticking_and_shows_each_change() {
    let game = Folder::new(
        "--- game.toml\nsize = [320, 200]\nscript = 'main'\ninput.go = ['space']\n--- scripts/main.lua\nlocal color = '#f00'\n\
         return { update = function()\nworld.time_scale = 0\nif input.pressed('go') then color = '#00f' end\n\
         if game.tick % 60 == 0 then print('second') end end,\ndraw_ui = function() draw.rect(0, 0, 99, 99, color) end }",
    );
    let mut window = Window::open(&game, "");
    window.run.wait_for("second");
    window.wait_for_pixel([20, 20], RED);
    window.xdotool("key space");
    window.wait_for_pixel([20, 20], BLUE);
    window.xdotool(&format!("windowunmap --sync {}", window.id));
    (0..3).for_each(|_| window.run.wait_for("second"));
    window.xdotool(&format!("windowmap --sync {}", window.id));
    window.wait_for_pixel([20, 20], BLUE);
}
