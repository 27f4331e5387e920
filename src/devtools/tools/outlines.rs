//! Draws what cannot be seen over the game: boxes, contacts, solids, paths and trails.

use super::widgets::Widgets;
use crate::devtools::page::{BLUE, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::game::Game;
use crate::geom::{Color, Rect};
use crate::scene::{Scene, Viewport};
use crate::script::Profile;
use crate::timeline::Mark;
use crate::world::World;

/// So that an entity with no size can be picked.
const SLACK: f64 = 3.0;
const MOST_OUTLINES: usize = 20_000;
const ROUTES_KEPT: usize = 32;

/// From a layer of the scene to the page.
pub struct Lens<'a> {
    pub scene: &'a Scene,
    pub viewport: Viewport,
    pub scale: f64,
}

impl Lens<'_> {
    /// With no layer, of the level itself.
    fn point(&self, point: [f64; 2], layer: Option<u64>) -> [f64; 2] {
        let (batches, Viewport { origin, scale, .. }) = (&self.scene.batches, self.viewport);
        let batch = batches.get(layer.map_or(batches.len().saturating_sub(2), |layer| layer as usize));
        let view = batch.map(|batch| batch.views[1]).unwrap_or_default();
        [0, 1].map(|axis| {
            (origin[axis] + (point[axis] - f64::from(view.corner[axis])) * f64::from(view.zoom) * scale)
                / self.scale
        })
    }

    fn area(&self, area: Rect, layer: Option<u64>) -> Rect {
        Rect::around(
            &[[area.x, area.y], [area.right(), area.bottom()]].map(|corner| self.point(corner, layer)),
        )
        .unwrap_or(area)
    }

    fn mark(&self, mark: &Mark) -> Rect {
        let [x, y, w, h] = mark.area.map(f64::from);
        self.area(Rect { x, y, w, h }, Some(mark.layer))
    }

    /// The smallest entity at a point, so that a backdrop hides nothing.
    pub fn under(&self, marks: &[Mark], point: [f64; 2]) -> Option<u64> {
        let near =
            marks.iter().rev().filter(|mark| self.mark(mark).is_within(SLACK, &Rect::new(point, [0.0; 2])));
        near.min_by(|a, b| (a.area[2] * a.area[3]).total_cmp(&(b.area[2] * b.area[3]))).map(|mark| mark.id)
    }
}

#[derive(Default)]
pub struct Toggles {
    boxes: bool,
    contacts: bool,
    solids: bool,
    paths: bool,
    routes: Vec<Vec<[f64; 2]>>,
}

impl Toggles {
    pub fn show(&mut self, ui: &mut Widgets, at: &mut [f64; 2]) {
        let Self { boxes, contacts, solids, paths, .. } = self;
        for (label, is_on) in [("boxes", boxes), ("contacts", contacts), ("solids", solids), ("paths", paths)]
        {
            *is_on ^= ui.button(at, label, *is_on);
        }
    }

    /// Of an earlier tick, which has no `game`, only the boxes are known.
    pub fn outline(
        &mut self,
        page: &mut Page,
        lens: &Lens,
        marks: &[Mark],
        game: Option<&Game>,
        profile: &Profile,
    ) {
        self.routes.extend_from_slice(&profile.routes);
        self.routes.drain(..self.routes.len().saturating_sub(ROUTES_KEPT));
        marks
            .iter()
            .filter(|_| self.boxes)
            .for_each(|mark| page.canvas.rect(lens.mark(mark), Some(1.0), GREEN));
        let Some(world) = game.map(Game::world) else { return };
        if self.solids {
            solids(page, lens, &world, marks);
        }
        if self.contacts {
            contacts(page, lens, &world, marks);
        }
        for route in self.routes.iter().filter(|_| self.paths) {
            polyline(page, route.iter().map(|point| lens.point(*point, None)), PLAIN);
        }
    }
}

fn solids(page: &mut Page, lens: &Lens, world: &World, marks: &[Mark]) {
    let mut parts = Vec::new();
    world.find_tile(world.camera.view([1.0; 2]), |tile, shape, area| {
        parts.extend(tile.solid.then_some((tile.one_way, shape.slope, area)));
        parts.len() == MOST_OUTLINES
    });
    for (is_one_way, slope, area) in parts {
        let area = lens.area(area, None);
        let [left, right] = slope.unwrap_or([1.0; 2]).map(|share| area.bottom() - area.h * share);
        let corners = [
            [area.x, left],
            [area.right(), right],
            [area.right(), area.bottom()],
            [area.x, area.bottom()],
            [area.x, left],
        ];
        polyline(page, corners.into_iter().take(if is_one_way { 2 } else { 5 }), BLUE);
    }
    let is_solid = |mark: &&Mark| {
        world.entities.with_id(mark.id).is_some_and(|slot| world.entities.columns.solid[slot as usize] != 0)
    };
    marks.iter().filter(is_solid).for_each(|mark| page.canvas.rect(lens.mark(mark), Some(1.0), BLUE));
}

fn contacts(page: &mut Page, lens: &Lens, world: &World, marks: &[Mark]) {
    let area_of = |slot| {
        let (area, is_round) = world.entities.columns.is_live(slot).then(|| world.contact_area(slot))??;
        Some((lens.area(area, Some(world.entities.columns.layer[slot as usize].into())), is_round))
    };
    for (area, is_round) in marks.iter().filter_map(|mark| area_of(world.entities.with_id(mark.id)?)) {
        match is_round {
            true => page.canvas.circle(area.centre(), area.w / 2.0, Some(1.0), RED),
            false => page.canvas.rect(area, Some(1.0), RED),
        }
    }
    for pair in world.contacts().take(MOST_OUTLINES) {
        let areas = pair.into_iter().filter_map(area_of).map(|(area, _)| area);
        areas.clone().for_each(|area| page.fill(area, RED.faded(0.25)));
        polyline(page, areas.map(|area| area.centre()), RED);
    }
}

/// The selected entity's box and its trails.
pub fn follow(page: &mut Page, lens: &Lens, marks: &[Mark], selected: Option<u64>, trails: &[Vec<Mark>; 2]) {
    for (trail, color) in trails.iter().zip([DIM, YELLOW]) {
        let centres = trail.iter().map(|mark| lens.mark(mark).centre());
        polyline(page, centres.clone(), color);
        centres.for_each(|centre| page.canvas.circle(centre, 2.0, None, color));
    }
    marks
        .iter()
        .filter(|mark| Some(mark.id) == selected)
        .for_each(|mark| page.canvas.rect(lens.mark(mark), Some(2.0), YELLOW));
}

fn polyline(page: &mut Page, points: impl Iterator<Item = [f64; 2]> + Clone, color: Color) {
    points.clone().zip(points.skip(1)).for_each(|(from, to)| page.canvas.line(from, to, 1.0, color));
}
