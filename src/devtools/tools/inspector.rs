//! The selected entity's fields. Each change is a command, so it is in the journal, and can then be written to its file.

use std::collections::BTreeMap;

use super::Wish;
use super::console::Console;
use super::widgets::Widgets;
use crate::content::fields::{Field, STORED};
use crate::content::{POSITION, Placement, SIZE, rewrite};
use crate::devtools::page::{BLUE, DIM, LETTER, LINE, MARGIN, PLAIN, YELLOW};
use crate::diagnostic::Place;
use crate::game::{Command, Game};
use crate::geom::Rect;
use crate::world::{Slot, World};

const WIDTH: f64 = 42.0 * LETTER + MARGIN * 2.0;
const NAME_WIDTH: f64 = 16.0 * LETTER;

/// A file's new text.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub path: String,
    /// What the file must still have.
    pub old: String,
    pub new: String,
    /// How the commands begin that it takes the place of.
    pub replaces: String,
}

#[derive(Default)]
pub struct Inspector {
    pub selected: Option<u64>,
    /// What has been set and not yet written, as it was given.
    changed: BTreeMap<String, String>,
    drag: Option<Drag>,
    first_row: usize,
}

struct Drag {
    name: String,
    from: f64,
    /// Once the pointer has moved.
    value: Option<f64>,
}

impl Inspector {
    pub fn select(&mut self, id: Option<u64>) {
        if id != self.selected {
            *self = Self { selected: id, ..Self::default() };
        }
    }

    pub fn command(&mut self, line: String) -> Wish {
        if let Some((name, value)) = line
            .trim()
            .strip_prefix("it.")
            .and_then(|rest| rest.split_once('='))
            .filter(|(_, value)| !value.starts_with('='))
        {
            self.changed.insert(name.trim().into(), value.trim().into());
        }
        Wish::Command(Command { line, subject: self.selected })
    }

    pub fn show(
        &mut self,
        ui: &mut Widgets,
        (game, is_past): (&Game, bool),
        bottom: f64,
        console: &mut Console,
        wishes: &mut Vec<Wish>,
    ) {
        let (slot, left) = (game.slot_of(self.selected).filter(|_| !is_past), ui.page.size[0] - WIDTH);
        let absence = match self.selected {
            _ if is_past => "No fields in the past: F6 F6 goes there.",
            Some(_) => "It is gone.",
            None => "Click an entity.",
        };
        let headings = slot.map_or(vec![absence.into()], |slot| headings(&game.world(), slot));
        let [own, stored] = slot.map(|slot| game.scripts().fields_of(slot)).unwrap_or_default();
        let engines = STORED.iter().filter_map(|field| Some((field.name, stored.get(field.name)?, PLAIN)));
        let rows: Vec<_> =
            own.iter().map(|(name, value)| (name.as_str(), value, BLUE)).chain(engines).collect();
        let room = (((bottom - MARGIN * 2.0) / LINE) as usize).saturating_sub(headings.len()).min(rows.len());
        let area = Rect::new([left, 0.0], [WIDTH, (headings.len() + room) as f64 * LINE + MARGIN * 2.0]);
        ui.panel(area);
        self.first_row =
            self.first_row.saturating_add_signed((-ui.pointer.wheel * 3.0) as isize).min(rows.len() - room);

        let mut at = [left + MARGIN, MARGIN];
        for (index, heading) in headings.iter().enumerate() {
            ui.page.clipped(heading, at, WIDTH - MARGIN * 2.0, if index == 0 { YELLOW } else { DIM });
            at[1] += LINE;
        }
        for &(name, value, color) in &rows[self.first_row..][..room] {
            let given = self.changed.get(name).cloned();
            let row = Rect::new(
                at,
                [WIDTH - MARGIN * 2.0 - if given.is_some() { 6.0 * LETTER } else { 0.0 }, LINE],
            );
            ui.page.clipped(name, at, NAME_WIDTH - LETTER, color);
            ui.page.clipped(
                value,
                [at[0] + NAME_WIDTH, at[1]],
                row.w - NAME_WIDTH,
                if row.contains(ui.pointer.at) { YELLOW } else { PLAIN },
            );
            if let Some((given, slot)) =
                given.zip(slot).filter(|_| ui.button(&mut [row.right(), at[1]], "write", true))
            {
                let rewritten = [&given, value].map(|value| rewritten(&game.world(), slot, name, value));
                wishes.extend(rewritten.into_iter().reduce(Result::or).map(Wish::Rewrite));
                self.changed.remove(name);
            } else if ui.is_pressed(row) {
                match (value.parse::<bool>(), value.parse::<f64>()) {
                    (Ok(flag), _) => wishes.push(self.command(assignment(name, !flag))),
                    (_, Ok(from)) if from.is_finite() => {
                        self.drag = Some(Drag { name: name.into(), from, value: None })
                    }
                    _ => console.begin(&assignment(name, if value.starts_with('"') { value } else { "" })),
                }
            }
            at[1] += LINE;
        }
        self.follow_drag(ui, console, wishes);
    }

    /// A number that is clicked and not dragged is typed instead.
    fn follow_drag(&mut self, ui: &Widgets, console: &mut Console, wishes: &mut Vec<Wish>) {
        let Some(Drag { name, from, mut value }) = self.drag.take() else { return };
        let moved = (ui.pointer.at[0] - ui.pointer.pressed_at[0]).round();
        let is_fine = from != 0.0 && from.abs() <= 1.0 || from.abs() < 10.0 && from.fract() != 0.0;
        let now = if is_fine { (from * 100.0 + moved).round() / 100.0 } else { (from + moved).round() };
        if (value.is_some() || moved.abs() > 1.0) && value.replace(now) != Some(now) {
            wishes.push(self.command(assignment(&name, now)));
        }
        if ui.pointer.is_down {
            self.drag = Some(Drag { name, from, value });
        } else if value.is_none() {
            console.begin(&assignment(&name, from));
        }
    }
}

fn assignment(name: &str, value: impl std::fmt::Display) -> String {
    format!("it.{name} = {value}")
}

fn placement(world: &World, slot: Slot) -> Option<&Placement> {
    world.level().placements.get((world.entities.columns.placement[slot as usize] as usize).checked_sub(1)?)
}

fn headings(world: &World, slot: Slot) -> Vec<String> {
    let (kind, line) = (world.kind_name(slot), |place: &Place| {
        format!("{}:{}", place.source.path, place.line_and_column().0)
    });
    vec![
        format!("{kind} #{}", world.entities.columns.id[slot as usize]),
        format!("declared {}", line(&world.content.kind_places[kind])),
        placement(world, slot).map_or("not placed in this level".into(), |placement| {
            format!("placed   {}", line(&placement.written))
        }),
    ]
}

/// A value goes to its placement if that has the key or it is a position, and otherwise to its kind.
fn rewritten(world: &World, slot: Slot, name: &str, value: &str) -> Result<Rewrite, String> {
    let field = STORED.iter().find(|stored| stored.name == name).map(|stored| stored.field);
    let axis = POSITION.iter().position(|position| Some(*position) == field);
    let has_key = |placement: &&Placement| {
        axis.is_some()
            || field.map_or(placement.overrides.vars.contains_key(name), |field: Field| {
                placement.overrides.fields[field].is_some()
            })
    };
    let placement = placement(world, slot).filter(has_key);
    let place =
        placement.map_or(&world.content.kind_places[world.kind_name(slot)], |placement| &placement.written);
    let path = &place.source.path;
    if placement
        .is_some_and(|placement| placement.label.is_some() || axis.is_some() && placement.foot.is_some())
    {
        return Err(format!("`{name}` comes from the map in {path}; change it there"));
    }
    let centred =
        axis.filter(|&axis| placement.is_some_and(|placement| placement.overrides.centre[axis].is_some()));
    let new = match centred.zip(value.parse::<f64>().ok()) {
        Some((axis, start)) => rewrite::set(
            place,
            &[["cx", "cy"][axis]],
            &(start + world.entities.columns.get(slot, SIZE[axis]) / 2.0).to_string(),
        ),
        None if field.is_some() => rewrite::set(place, &[name], value),
        None => rewrite::set(place, &["vars", name], value),
    };
    let new = new.ok_or_else(|| format!("`{name} = {value}` cannot be written into {path}"))?;
    Ok(Rewrite { path: path.clone(), old: place.source.text.clone(), new, replaces: assignment(name, "") })
}
