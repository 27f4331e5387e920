//! Errors and reload notices, drawn over the game at the window's own resolution.

use super::page::{DIM, GREEN, LETTER, LINE, MARGIN, PLAIN, Page, RED, VEIL, YELLOW, wrapped};
use crate::diagnostic::{self, Diagnostic};
use crate::geom::{Color, Rect};
use crate::scene::Scene;

/// The text grows with the window, as long as this many characters fit across and down.
const ROOM: [f64; 2] = [64.0, 24.0];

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
    /// Whether the reader is a player, and where the report of the error is.
    pub is_packed: bool,
    pub report: Option<&'a str>,
}

/// Notices keep clear of so many pixels at the `bottom`.
pub fn show(messages: &Messages, bottom: f64, overlay: &mut Scene) {
    let [width, height] = overlay.size.map(f64::from);
    let fitting = (width / LETTER / ROOM[0]).min(height / LINE / ROOM[1]);
    let mut page = Page::new(overlay.size, fitting.floor().clamp(1.0, (width / 640.0).ceil().max(1.0)));
    let [columns, rows] =
        [(0, LETTER), (1, LINE)].map(|(axis, step)| ((page.size[axis] - MARGIN * 2.0) / step) as usize);
    let (columns, rows) = (columns.max(8), rows.max(2));
    let lines_of = |text: &str, color| wrapped(text, columns).into_iter().map(move |line| (line, color));
    let errors = [&messages.refused, messages.paused_by].concat();
    if let Some(error) = messages.paused_by.first().filter(|_| messages.is_packed) {
        let report = messages.report.map_or(String::new(), |place| {
            format!("Its maker can find the cause from the report in {place}. Nothing has been sent.")
        });
        let parts = [
            ("Sorry: the game has stopped because of an error.", PLAIN),
            ("", PLAIN),
            (&report, PLAIN),
            ("", PLAIN),
            (&error.message, DIM),
        ];
        let (lines, height): (Vec<_>, _) =
            (parts.into_iter().flat_map(|(text, color)| lines_of(text, color)).collect(), page.size[1]);
        panel(&mut page, &lines, 0.0, height);
    } else if !errors.is_empty() {
        let advice = match (messages.is_live, messages.paused_by.is_empty()) {
            (false, _) => "The game has stopped.",
            (true, true) => "This save was not applied. Fix it and save again.",
            (true, false) => "Paused. Save a fix to go on. F5 restarts the level, Shift+F5 the game.",
        };
        let mut lines: Vec<_> = lines_of(advice, GREEN).collect();
        lines.push((String::new(), PLAIN));
        lines.extend(
            diagnostic::render(&errors).trim_end().lines().flat_map(|line| lines_of(line, color_of(line))),
        );
        let covers_game = !messages.paused_by.is_empty();
        lines.truncate(if covers_game { rows } else { rows * 2 / 3 });
        let height = if covers_game { page.size[1] } else { height_of(&lines) };
        panel(&mut page, &lines, 0.0, height);
    } else {
        let findings = messages
            .findings
            .iter()
            .take(3)
            .map(|finding| (one_line(finding), if finding.is_error() { RED } else { YELLOW }));
        let all = findings.chain(messages.notice.map(|notice| (notice.to_owned(), GREEN)));
        let lines: Vec<_> = all.flat_map(|(text, color)| lines_of(&text, color)).collect();
        if !lines.is_empty() {
            let top = page.size[1] - bottom / page.scale - height_of(&lines);
            panel(&mut page, &lines, top, height_of(&lines));
        }
    }
    page.add_to(overlay);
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

fn height_of(lines: &[(String, Color)]) -> f64 {
    lines.len() as f64 * LINE + MARGIN * 2.0
}

fn panel(page: &mut Page, lines: &[(String, Color)], top: f64, height: f64) {
    page.fill(Rect::new([0.0, top], [page.size[0], height]), VEIL);
    for (row, (text, color)) in lines.iter().enumerate() {
        page.text(text, [MARGIN, top + MARGIN + row as f64 * LINE], *color);
    }
}
