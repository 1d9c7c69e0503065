//! The ranges that shapes and scenery must keep to.

use std::collections::BTreeMap;

use kurbo::Shape as _;
use paperwick_api::shape::{Coat, Path, Shape};
use paperwick_base::loader::Checker;

use super::{Fireworks, Layer, Part, Picture, Place, Props, Ripples, Scenery, Sheets, Sky};

const SMALLEST_STEP: f32 = 8.0;
const MOST_PROPS: f32 = 500.0;
const HOURS_IN_ORDER: &str = "hours go from the earliest on";
const SOUND_CAST: &str = "each part of a cast must be from 0 to 8";

/// Checks the values of a list, and keeps count so that a fault is reported at the entry that has it.
struct Nth<'a, 'b> {
    checker: &'a mut Checker<'b>,
    /// How many times each name has been passed.
    passed: BTreeMap<&'static str, usize>,
    /// The way to the current entry.
    entry: String,
}

impl<'a, 'b> Nth<'a, 'b> {
    fn new(checker: &'a mut Checker<'b>) -> Self {
        Self { checker, passed: BTreeMap::new(), entry: String::new() }
    }

    /// Moves on to the next entry, which opens with `name`.
    fn enter(&mut self, name: &'static str) {
        let passed = self.passed.entry(name).or_default();
        *passed += 1;
        self.entry = format!("{name}.").repeat(*passed);
    }

    fn require(&mut self, holds: bool, field: &str, cause: impl std::fmt::Display) {
        if !holds {
            self.checker.require(false, format!("{}{field}", self.entry).trim_end_matches('.'), cause);
        }
    }

    fn within(&mut self, field: &str, value: f32, low: f32, high: f32) {
        self.require(
            (low..=high).contains(&value),
            field,
            format_args!("{field} must be from {low} to {high}, but is {value}"),
        );
    }

    fn rising(&mut self, field: &str, (first, second): (f32, f32)) {
        self.require(
            second - first >= 1.0,
            field,
            format_args!("{field} must give the smaller number first, and span 1 or more"),
        );
    }

    fn near(&mut self, field: &str, path: &Path) {
        let bounds = path.curves().bounding_box();
        let reach =
            [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(f64::abs).into_iter().fold(0.0, f64::max);
        let cause = format_args!("a path must stay within {} of the shape's origin", Shape::REACH);
        self.require(reach <= f64::from(Shape::REACH), field, cause);
    }
}

pub fn shape(shape: &Shape, checker: &mut Checker) {
    checker.within("detail", shape.detail, 0.05, 8.0);
    checker.require((1..=200).contains(&shape.coats.len()), "coats", "a shape has from 1 to 200 coats");
    let (mut coats, mut has_paper) = (Nth::new(checker), false);
    for coat in &shape.coats {
        match coat {
            Coat::Paper { path, ribs, ragged, frame, .. } => {
                has_paper = true;
                coats.enter("Paper");
                coats.near("path", path);
                coats.within("ragged", *ragged, 0.0, 100.0);
                coats.within("frame", *frame, 0.0, 100.0);
                ribs.inspect(|ribs| coats.within("gap", ribs.gap, 1.0, Shape::REACH));
            }
            Coat::Print { path, pattern, .. } => {
                coats.enter("Print");
                coats.require(has_paper, "", "a Print needs a Paper before it");
                path.iter().for_each(|path| coats.near("path", path));
                if let Some(pattern) = pattern {
                    coats.near("tile", &pattern.tile);
                    coats.within("step", pattern.step.min_element(), 1.0, Shape::REACH);
                    coats.within("line", pattern.line, 0.0, 100.0);
                }
            }
            Coat::Fill { path, blur, ragged, grain, .. } => {
                coats.enter("Fill");
                coats.near("path", path);
                coats.within("blur", *blur, 0.0, 500.0);
                coats.within("ragged", *ragged, 0.0, 100.0);
                coats.within("grain", *grain, 0.0, 1.0);
            }
            Coat::Line { path, width, blur, .. } => {
                coats.enter("Line");
                coats.near("path", path);
                coats.within("width", *width, 0.05, 500.0);
                coats.within("blur", *blur, 0.0, 500.0);
            }
            Coat::Picture { at, size, .. } => {
                coats.enter("Picture");
                coats.within("at", at.abs().max((*at + *size).abs()).max_element(), 0.0, Shape::REACH);
                coats.within("size", size.min_element(), 0.1, Shape::REACH);
            }
            Coat::Glow { at, radius, .. } => {
                coats.enter("Glow");
                coats.within("at", at.abs().max_element(), 0.0, Shape::REACH);
                coats.within("radius", *radius, 0.1, Shape::REACH);
            }
        }
    }
}

pub fn scenery(scenery: &Scenery, checker: &mut Checker) {
    checker.within("bloom", scenery.bloom, 0.0, 4.0);
    checker.within("dusk", scenery.dusk, 0.0, 1.0);
    checker.require(scenery.light.is_sorted_by(|a, b| a.hour < b.hour), "light", HOURS_IN_ORDER);
    checker.require(
        scenery.light.iter().all(|it| it.far.is_sound() && it.near.is_sound()),
        "light",
        SOUND_CAST,
    );
    layers(scenery.layers(), checker);
}

pub fn picture(picture: &Picture, checker: &mut Checker) {
    checker.within("high_contrast", picture.high_contrast, 0.0, 1.0);
    let (narrowest, widest) = picture.crease.width;
    checker.within("crease.width", narrowest, 60.0, widest / 2.0);
    checker.within("crease.slant", picture.crease.slant, -1.0, 1.0);
    checker.within("crease.parted", picture.crease.parted, 0.0, 100.0);
    checker.within("gloom.brightness", picture.gloom.brightness, 0.0, 1.0);
    checker.within("gloom.lit", picture.gloom.lit, 0.0, 4.0);
    layers(picture.cloth.iter(), checker);
}

fn layers<'a>(layers: impl Iterator<Item = &'a Layer>, checker: &mut Checker) {
    let mut parts = Nth::new(checker);
    for layer in layers {
        parts.enter("parallax");
        parts.require((0.0..=3.0).contains(&layer.parallax), "", "parallax must be from 0 to 3");
        turns(layer, &mut parts);
        for part in &layer.parts {
            match part {
                Part::Shading(stops) => {
                    parts.enter("Shading");
                    let is_in_order = stops.len() >= 2 && stops.is_sorted_by(|a, b| a.0 <= b.0);
                    parts.require(is_in_order, "", "shading needs two colours or more, from the top down");
                }
                Part::Sky(colors) => sky(colors, &mut parts),
                Part::Props(set) => props(set, layer, &mut parts),
                Part::Fireworks(display) => fireworks(display, &mut parts),
                Part::Sheets(row) => sheets(row, layer, &mut parts),
                Part::Ripples(rings) => ripples(rings, layer, &mut parts),
                Part::Water(water) => {
                    parts.enter("Water");
                    parts.rising("down", water.down);
                    parts.require(
                        water.mirrors.0 > water.mirrors.1,
                        "mirrors",
                        "mirrors must give the lower y first",
                    );
                    parts.within("ripple", water.ripple, 0.0, 100.0);
                }
            }
        }
    }
}

fn turns(layer: &Layer, parts: &mut Nth) {
    parts.require(layer.turns.is_sorted_by(|a, b| a.hour < b.hour), "turns", HOURS_IN_ORDER);
    parts.require(layer.turns.iter().all(|turn| turn.cast.is_sound()), "turns", SOUND_CAST);
    let is_sound = layer.turns.iter().all(|turn| (0.0..=1.0).contains(&turn.opacity));
    parts.require(is_sound, "turns", "opacity must be from 0 to 1");
}

fn sky(Sky { down, hours }: &Sky, parts: &mut Nth) {
    parts.enter("Sky");
    parts.require(
        down.len() >= 2 && down.is_sorted(),
        "down",
        "a sky needs two heights or more, from the top down",
    );
    parts.require(!hours.is_empty(), "hours", "a sky needs at least one hour");
    parts.require(hours.is_sorted_by(|a, b| a.0 < b.0), "hours", HOURS_IN_ORDER);
    for (hour, colors) in hours {
        let (has, needs) = (colors.len(), down.len());
        parts.require(
            has == needs,
            "hours",
            format_args!("hour {hour} has {has} colours for {needs} heights"),
        );
    }
}

fn props(props: &Props, layer: &Layer, parts: &mut Nth) {
    parts.enter("Props");
    parts.require(!props.shapes.is_empty(), "shapes", "props need at least one shape");
    parts.within("scale", props.scale.0, 0.01, props.scale.1);
    parts.within("period", props.period, 0.4, 1000.0);
    parts.within("lit", props.lit, 0.0, 4.0);
    for (field, share) in [("glow", props.glow), ("twinkle", props.twinkle), ("flicker", props.flicker)] {
        parts.within(field, share, 0.0, 1.0);
    }
    place(&props.place, layer, parts);
}

fn sheets(sheets: &Sheets, layer: &Layer, parts: &mut Nth) {
    parts.enter("Sheets");
    parts.require(!sheets.shapes.is_empty(), "shapes", "sheets need at least one shape");
    parts.within("size", sheets.size.min_element(), SMALLEST_STEP, Shape::REACH);
    parts.within("length", sheets.length.0, 0.1, sheets.length.1);
    parts.within("scale", sheets.scale, 0.1, 10.0);
    parts.within("lit", sheets.lit, 0.0, 4.0);
    parts.within("period", sheets.period, 0.4, 1000.0);
    // Swung any further, a sheet would be drawn inside out.
    let furthest = sheets.size.y * sheets.scale * sheets.length.0 / 2.0;
    parts.within("sway", sheets.sway, 0.0, furthest);
    parts.within("draught", sheets.draught, 0.0, furthest);
    if let Some(shadows) = sheets.shadows {
        parts.within("shadows.depth", shadows.depth, 0.0, 1.0);
        parts.within("shadows.scale", shadows.scale, 0.5, 3.0);
        parts.within("shadows.thrown", shadows.thrown, 0.0, 200.0);
    }
    place(&sheets.place, layer, parts);
}

fn ripples(ripples: &Ripples, layer: &Layer, parts: &mut Nth) {
    parts.enter("Ripples");
    parts.require(layer.parallax == 1.0, "", "ripples need a layer of parallax 1");
    parts.within("rings", ripples.rings as f32, 1.0, 8.0);
    parts.within("spread", ripples.spread, 0.0, 200.0);
    parts.within("period", ripples.period, 0.4, 1000.0);
    parts.within("lit", ripples.lit, 0.0, 4.0);
}

fn place(place: &Place, layer: &Layer, parts: &mut Nth) {
    match *place {
        Place::At(_) | Place::PlatformEnds => {}
        Place::Along { count, .. } => parts.within("count", count as f32, 0.0, MOST_PROPS),
        Place::Scatter { count, across, down, endless, .. } => {
            parts.within("count", count as f32, 0.0, MOST_PROPS);
            parts.rising("across", across);
            parts.rising("down", down);
            parts.require(
                !endless || across.1 - across.0 >= 400.0,
                "across",
                "an endless scatter must be 400 or more across",
            );
        }
        Place::Row { every, .. }
        | Place::Ground { every }
        | Place::Platforms { every }
        | Place::Posts { every, .. } => {
            parts.within("every", every, SMALLEST_STEP, Shape::REACH);
        }
        Place::Spans { length, down } => {
            parts.within("length", length, SMALLEST_STEP, Shape::REACH);
            parts.rising("down", down);
        }
        Place::Walls { every } => {
            let is_sound = every.to_array().iter().all(|&step| step == 0.0 || step >= SMALLEST_STEP);
            parts.require(is_sound, "every", format_args!("each step must be 0, or {SMALLEST_STEP} or more"));
        }
    }
    let is_free =
        matches!(place, Place::At(_) | Place::Along { .. } | Place::Row { .. } | Place::Scatter { .. });
    parts.require(
        is_free || layer.parallax == 1.0,
        "place",
        "what is built on the arena needs a layer of parallax 1",
    );
}

fn fireworks(fireworks: &Fireworks, parts: &mut Nth) {
    parts.enter("Fireworks");
    // Any quicker and they would count against the limit on flashes.
    parts.within("every", fireworks.every, 0.5, 1000.0);
    parts.within("lasts", fireworks.lasts, 1.0, 10.0);
    parts.within("sparks", fireworks.sparks as f32, 0.0, MOST_PROPS);
    parts.require(!fireworks.colors.is_empty(), "colors", "fireworks need at least one colour");
}
