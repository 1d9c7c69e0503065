//! A labelled sheet of shapes, for whoever draws them.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{Align, DrawList, Face, Sprite, TextStyle};
use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_app::exit::Usage;
use paperwick_content::Content;

const NIGHT: Rgba = Rgba::new(0.13, 0.15, 0.26, 1.0);
/// Beyond this a shape would look softer than it ever does in play.
const LARGEST_SCALE: f32 = 1.5;

/// Every shape with `text` in its name, each with a dot at its origin.
pub fn sheet(content: &Content, text: &str) -> Result<DrawList, Usage> {
    let shapes: Vec<_> = content.shapes.entries().iter().filter(|entry| entry.name.contains(text)).collect();
    if shapes.is_empty() {
        return Err(Usage(format!("--shapes: no shape has \"{text}\" in its name")));
    }
    let columns = (shapes.len() as f32 * VIEW.x / VIEW.y).sqrt().ceil().min(shapes.len() as f32) as usize;
    let cell = VIEW / vec2(columns as f32, shapes.len().div_ceil(columns) as f32);
    let size = (cell.x / 11.0).min(18.0);
    let label =
        TextStyle { align: Align::Centre, ..TextStyle::new(Face::Body, size, Rgba::WHITE.faded(0.7)) };
    let mut list = DrawList::default();
    list.rectangle(-VIEW, VIEW * 2.0, NIGHT, NIGHT);
    for (index, entry) in shapes.iter().enumerate() {
        let centre = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * cell;
        let (min, max) = paperwick_render::bounds(&entry.value);
        let scale = ((cell * 0.94 - vec2(0.0, size * 1.5)) / (max - min)).min_element().min(LARGEST_SCALE);
        let origin = centre - vec2(0.0, size * 0.7) - min.midpoint(max) * scale;
        list.sprite(Sprite::new(
            entry.id,
            Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, origin),
        ));
        let dot = Rgba::new(1.0, 0.2, 0.9, 0.8);
        list.rectangle(origin - 1.0, origin + 1.0, dot, dot);
        list.text(centre + vec2(0.0, cell.y / 2.0 - size * 0.5), label, entry.name);
    }
    Ok(list)
}
