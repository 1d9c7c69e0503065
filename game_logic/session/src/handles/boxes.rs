//! Handles on a fighter's body and on a move's hit box.

use paperwick_api::handles::Layer;
use paperwick_api::id::{KindId, MoveId};
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::Area;

use super::{Place, Sheet, whole};

fn outline(sheet: &mut Sheet, layer: Layer, min: Vec2, max: Vec2) {
    sheet.line(layer, &[min, vec2(max.x, min.y), max, vec2(min.x, max.y), min]);
}

pub(super) fn body(sheet: &mut Sheet, kind: KindId, action: Option<MoveId>) {
    let content = sheet.content;
    let (body, place) = (&content.kinds[kind].body, Place::of_file(&content.kinds, kind));
    let low = body.low.filter(|_| action.is_some_and(|id| content.moves[id].motion.low));
    let (field, height) = low.map_or(("height", body.height), |low| ("low", low));
    let half = body.width / 2.0;
    outline(sheet, Layer::Body, vec2(-half, -height), vec2(half, 0.0));
    // At its back, where no hit box is in the way.
    if let Some(to) = sheet.handle(Layer::Body, "body width", vec2(-half, -height / 2.0)) {
        sheet.change(&place, &["body", "width"], whole(to.x * -2.0).max(1.0));
    }
    if let Some(to) = sheet.handle(Layer::Body, "body height", vec2(-half, -height)) {
        sheet.change(&place, &["body", field], whole(-to.y).max(1.0));
    }
}

pub(super) fn hit(sheet: &mut Sheet, action: MoveId) {
    let moves = &sheet.content.moves;
    let Some(Area { x, y, width, height }) = moves[action].hit.as_ref().map(|hit| hit.area) else { return };
    let (min, max) = (vec2(x, y), vec2(x + width, y + height));
    let middle = (min + max) / 2.0;
    outline(sheet, Layer::Hit, min, max);
    let mut changes = Vec::new();
    if let Some(to) = sheet.handle(Layer::Hit, "hit box", middle) {
        changes = vec![("x", whole(to.x - width / 2.0)), ("y", whole(to.y - height / 2.0))];
    }
    // Each side moves alone, and stops a pixel short of the opposite one.
    if let Some(to) = sheet.handle(Layer::Hit, "hit box reach", vec2(max.x, middle.y)) {
        changes = vec![("width", whole(to.x - x).max(1.0))];
    }
    if let Some(to) = sheet.handle(Layer::Hit, "hit box bottom", vec2(middle.x, max.y)) {
        changes = vec![("height", whole(to.y - y).max(1.0))];
    }
    if let Some(to) = sheet.handle(Layer::Hit, "hit box back", vec2(min.x, middle.y)) {
        let width = whole(max.x - to.x).max(1.0);
        changes = vec![("x", max.x - width), ("width", width)];
    }
    if let Some(to) = sheet.handle(Layer::Hit, "hit box top", vec2(middle.x, min.y)) {
        let height = whole(max.y - to.y).max(1.0);
        changes = vec![("y", max.y - height), ("height", height)];
    }
    for (field, value) in changes {
        sheet.change(&Place::of_entry(moves, action), &["hit", "area", field], value);
    }
}
