//! Errors and reload notices, drawn over the game at the window's own resolution.

use crate::diagnostic::{self, Diagnostic};
use crate::geom::Color;
use crate::scene::text::built_in::GLYPH_SIZE;
use crate::scene::text::{Ink, Setting, Typesetter};
use crate::scene::{Batch, Quad, Scene};

const VEIL: Color = Color([16, 14, 24, 232]);
const PLAIN: Color = Color([226, 228, 236, 255]);
const DIM: Color = Color([140, 150, 176, 255]);
const RED: Color = Color([255, 112, 112, 255]);
const YELLOW: Color = Color([255, 210, 110, 255]);
const GREEN: Color = Color([130, 226, 160, 255]);

/// The text grows with the window, as long as this many characters fit across and down.
const ROOM: [f32; 2] = [64.0, 24.0];
const LINE_HEIGHT: f32 = GLYPH_SIZE[1];
const MARGIN: f32 = 6.0;

/// What there is to tell.
#[derive(Default)]
pub struct Messages<'a> {
    /// The errors that have paused the game. They cover it.
    pub paused_by: &'a [Diagnostic],
    /// The errors that keep a save from applying. The game stays in view.
    pub refused: Vec<Diagnostic>,
    /// What `hotcel check` would say.
    pub findings: &'a [Diagnostic],
    pub notice: Option<&'a str>,
    /// Whether saving a fix would do anything.
    pub is_live: bool,
}

pub fn compose(messages: &Messages, window: [u32; 2]) -> Scene {
    let mut page = Page::new(window);
    let errors = [&messages.refused, messages.paused_by].concat();
    if !errors.is_empty() {
        let advice = match (messages.is_live, messages.paused_by.is_empty()) {
            (false, _) => "The game has stopped.",
            (true, true) => "This save was not applied. Fix it and save again.",
            (true, false) => "Paused. Save a fix to go on. F5 restarts the level, Shift+F5 the game.",
        };
        let mut lines = page.wrapped(advice, GREEN);
        lines.push((String::new(), PLAIN));
        lines.extend(
            diagnostic::render(&errors)
                .trim_end()
                .lines()
                .flat_map(|line| page.wrapped(line, color_of(line))),
        );
        let covers_game = !messages.paused_by.is_empty();
        lines.truncate(if covers_game { page.rows } else { page.rows * 2 / 3 });
        page.panel(&lines, 0.0, covers_game.then_some(page.size[1]));
    } else {
        let findings = messages
            .findings
            .iter()
            .take(3)
            .map(|finding| (one_line(finding), if finding.is_error() { RED } else { YELLOW }));
        let all = findings.chain(messages.notice.map(|notice| (notice.to_owned(), GREEN)));
        let lines: Vec<_> = all.flat_map(|(text, color)| page.wrapped(&text, color)).collect();
        if !lines.is_empty() {
            page.panel(&lines, page.size[1] - page.height_of(&lines), None);
        }
    }
    let mut scene = Scene::blank(window);
    scene.batches.push(Batch { quads: page.quads, ..Batch::default() });
    scene
}

fn one_line(finding: &Diagnostic) -> String {
    let line =
        finding.location.place().map_or(String::new(), |place| format!(":{}", place.line_and_column().0));
    let hint = finding.hint.as_ref().map_or(String::new(), |hint| format!("; {hint}"));
    format!("{}{line}: {}{hint}", finding.location.path().unwrap_or_default(), finding.message)
}

fn color_of(line: &str) -> Color {
    match line.trim_start() {
        line if line.starts_with("error") || line.starts_with('|') && line.contains('^') => RED,
        line if line.starts_with("warning") || line.starts_with("= help") => YELLOW,
        line if line.starts_with(['|', '-', ':']) => DIM,
        _ => PLAIN,
    }
}

struct Page {
    size: [f32; 2],
    scale: f32,
    columns: usize,
    rows: usize,
    quads: Vec<Quad>,
}

impl Page {
    fn new(window: [u32; 2]) -> Self {
        let size = window.map(|side| side as f32);
        let fitting = (size[0] / GLYPH_SIZE[0] / ROOM[0]).min(size[1] / LINE_HEIGHT / ROOM[1]);
        let scale = fitting.floor().clamp(1.0, (size[0] / 640.0).ceil().max(1.0));
        let [columns, rows] = [(0, GLYPH_SIZE[0]), (1, LINE_HEIGHT)]
            .map(|(axis, step)| ((size[axis] / scale - MARGIN * 2.0) / step) as usize);
        Self { size, scale, columns: columns.max(8), rows: rows.max(2), quads: Vec::new() }
    }

    /// Breaks at a space where there is one.
    fn wrapped(&self, text: &str, color: Color) -> Vec<(String, Color)> {
        let mut rest: Vec<char> = text.chars().take(self.columns * self.rows).collect();
        let mut lines = Vec::new();
        while rest.len() > self.columns {
            let space = rest[..=self.columns].iter().rposition(|&character| character == ' ');
            let end = space.filter(|&space| space > self.columns / 2).unwrap_or(self.columns);
            lines.push((rest.splice(..end, [' '; 3]).collect(), color));
        }
        lines.push((rest.into_iter().collect(), color));
        lines
    }

    fn height_of(&self, lines: &[(String, Color)]) -> f32 {
        (lines.len() as f32 * LINE_HEIGHT + MARGIN * 2.0) * self.scale
    }

    fn panel(&mut self, lines: &[(String, Color)], top: f32, height: Option<f32>) {
        self.quads.push(Quad::solid(
            [0.0, top],
            [self.size[0], height.unwrap_or(self.height_of(lines))],
            VEIL,
        ));
        let mut typesetter = Typesetter::default();
        for (row, (text, color)) in lines.iter().enumerate() {
            let at = [MARGIN * self.scale, top + (MARGIN + row as f32 * LINE_HEIGHT) * self.scale];
            typesetter.lay_out(text, Setting { scale: self.scale, ..Setting::PLAIN });
            typesetter.print(at, Ink::plain(*color), &mut self.quads);
        }
    }
}
