//! The handles that the workbench shows on a fighter, and what dragging each does to the content.

mod boxes;
mod joints;
mod phases;

use std::fmt::Display;

use paperwick_api::handles::{Candidate, Change, Drag, Handle, Handles, Layer, Outline, Reach};
use paperwick_api::id::ContentId;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::table::Table;
use paperwick_query::boxes::hurt_box;
use paperwick_query::modules::Modules;
use paperwick_query::scene::Scene;
use paperwick_state::State;
use paperwick_state::fighter::Fighter;

use crate::frame_data::moves_of;

pub fn handles(state: &State, content: &Content, modules: &Modules, reach: &Reach) -> Handles {
    let Some(run) = &state.run else { return Handles::default() };
    let scene =
        Scene { run, content, modules, settings: &state.profile.settings, viewpoint: &reach.viewpoint };
    let to_view = scene.to_view();
    let fighter = reach.fighter.and_then(|id| run.fight.fighter(id)).unwrap_or(run.fight.hero());
    let facing = Affine2::from_cols(vec2(fighter.facing.sign(), 0.0), Vec2::Y, scene.feet(fighter));
    let candidate = |fighter: &Fighter| {
        let (body, lag) = (hurt_box(fighter, content), scene.feet(fighter) - fighter.position);
        let body = [body.min, body.max].map(|corner| to_view.transform_point2(corner + lag));
        Candidate { id: fighter.id, kind: content.kinds.name(fighter.kind), body }
    };
    let active_move = fighter.active_move();
    let named = content.moves.entries().iter().find(|entry| Some(entry.name) == reach.action);
    let action = named.map(|entry| entry.id).or(active_move.map(|active_move| active_move.of));
    let age = active_move.filter(|it| Some(it.of) == action).map(|it| it.age.0 as f32);

    let shown = Handles {
        fighters: run.fight.fighters.iter().map(candidate).collect(),
        fighter: Some(fighter.id),
        placement: reach.placement.unwrap_or(to_view * facing),
        actions: moves_of(fighter.kind, content).into_iter().map(|id| content.moves.name(id)).collect(),
        action: action.map(|id| content.moves.name(id)),
        ..Handles::default()
    };
    // A drag on a fighter that has since fallen must not go on with another's values.
    let drag = reach.drag.as_ref().filter(|_| reach.fighter.is_none_or(|id| id == fighter.id));
    let mut sheet = Sheet { content, drag, shown };
    boxes::body(&mut sheet, fighter.kind, action);
    let posed = match action {
        Some(id) => Some((content.moves[id].clip, age.map_or(1.0, |age| content.moves[id].clip_time(age)))),
        None => run.animations.of(fighter.id).map(|animation| (animation.clip, animation.time)),
    };
    if let Some((clip, time)) = posed.filter(|&(clip, _)| content.figures.clips.contains(clip)) {
        joints::show(&mut sheet, fighter, clip, time, reach.key);
    }
    if let Some(id) = action {
        boxes::hit(&mut sheet, id);
        phases::show(&mut sheet, id, age);
    }
    sheet.shown
}

/// The answer as it is put together. Its places are given from the feet of a fighter that faces right.
struct Sheet<'a> {
    content: &'a Content,
    drag: Option<&'a Drag>,
    shown: Handles,
}

impl Sheet<'_> {
    /// Adds a handle, and gives where it is being dragged to, if it is.
    fn handle(&mut self, layer: Layer, name: &str, at: Vec2) -> Option<Vec2> {
        let placement = self.shown.placement;
        let to = self.handle_in_view(layer, name, placement.transform_point2(at))?;
        Some(placement.inverse().transform_point2(to))
    }

    fn handle_in_view(&mut self, layer: Layer, name: &str, at: Vec2) -> Option<Vec2> {
        self.shown.handles.push(Handle { name: name.into(), layer, at });
        self.drag.filter(|drag| drag.handle == name).map(|drag| drag.to)
    }

    fn line(&mut self, layer: Layer, points: &[Vec2]) {
        let points = points.iter().map(|&point| self.shown.placement.transform_point2(point)).collect();
        self.shown.outlines.push(Outline { layer, points, filled: false, label: String::new() });
    }

    fn change(&mut self, place: &Place, path: &[&str], value: impl Display) {
        let path = place.entry.iter().cloned().chain(path.iter().map(|&key| key.into())).collect();
        self.shown.changes.push(Change { file: place.file.clone(), path, value: value.to_string() });
    }
}

/// Where one piece of content is written.
struct Place {
    file: String,
    entry: Option<String>,
}

impl Place {
    /// Of what shares its file with others.
    fn of_entry<I: ContentId, T>(table: &Table<I, T>, id: I) -> Self {
        Self { entry: Some(table.name(id).to_string()), ..Self::of_file(table, id) }
    }

    fn of_file<I: ContentId, T>(table: &Table<I, T>, id: I) -> Self {
        let entry = table.entries().iter().find(|entry| entry.id == id);
        Self { file: entry.map(|entry| entry.file.clone()).unwrap_or_default(), entry: None }
    }
}

/// To the nearest pixel, and never minus zero.
fn whole(value: f32) -> f32 {
    value.round() + 0.0
}
