//! Diagnostics as text, the same for the terminal and the window.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Location, Place, Severity};

/// More than this would only scroll the first ones away.
const MOST_SHOWN: usize = 100;
/// Lines shown on each side of an error in a running script.
const CONTEXT_LINES: usize = 2;

pub fn render(diagnostics: &[Diagnostic]) -> String {
    render_with(&Renderer::plain(), diagnostics)
}

pub fn render_in_color(diagnostics: &[Diagnostic]) -> String {
    render_with(&Renderer::styled(), diagnostics)
}

fn render_with(renderer: &Renderer, diagnostics: &[Diagnostic]) -> String {
    let shown = diagnostics.iter().take(MOST_SHOWN);
    let mut text: String = shown.map(|fault| render_one(renderer, fault) + "\n\n").collect();
    if diagnostics.len() > MOST_SHOWN {
        text += &format!("... and {} more\n", diagnostics.len() - MOST_SHOWN);
    }
    text
}

fn render_one(renderer: &Renderer, fault: &Diagnostic) -> String {
    let level = match fault.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = annotate_snippets::Group::with_title(level.primary_title(&fault.message));
    match &fault.location {
        Location::Nowhere => {}
        Location::File(path) => group = group.element(Origin::path(path)),
        Location::Text(place) => {
            let mut shown = snippet(place).annotation(AnnotationKind::Primary.span(first_line(place)));
            if !fault.notes.is_empty() {
                shown = shown.annotation(AnnotationKind::Visible.span(surroundings(place)));
            }
            group = group.element(shown);
        }
    }
    if let Some((place, label)) = &fault.related {
        let annotation = AnnotationKind::Context.span(first_line(place)).label(label);
        group = group.element(snippet(place).annotation(annotation));
    }
    let hints = fault.hint.iter().map(|hint| Level::HELP.message(hint));
    let notes = fault.notes.iter().map(|note| Level::NOTE.message(note));
    renderer.render(&[group.elements(hints.chain(notes))])
}

fn snippet(place: &Place) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    Snippet::source(&place.source.text).path(&place.source.path)
}

fn first_line(place: &Place) -> std::ops::Range<usize> {
    place.span.start..place.span.start + place.text().lines().next().map_or(0, str::len)
}

fn surroundings(place: &Place) -> std::ops::Range<usize> {
    let (line, _) = place.line_and_column();
    let first = Place::line(&place.source, line.saturating_sub(CONTEXT_LINES).max(1));
    let last = Place::line(&place.source, line + CONTEXT_LINES);
    first.span.start..last.span.end
}
