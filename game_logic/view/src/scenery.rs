//! The arena's layers, each under its own share of the camera's motion.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{Command, DrawList, Finish, Glare, Reflection};
use paperwick_api::profile::Quality;
use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_content::look::{
    Company, Daylight, Edge, Guest, Layer, LayerFrame, Lighting, Part, Scenery, Water,
};
use paperwick_query::scene::Scene;
use paperwick_query::sky;

use super::camera::Framing;
use super::{camera, crease, guests};
use crate::effects;

/// Draws all of the world but the fight itself.
pub struct Painter<'a> {
    scene: &'a Scene<'a>,
    scenery: &'a Scenery,
    framing: Framing,
    shadowplay: f32,
    /// By the lamps that still burn.
    lamplight: Lighting,
    guests: Vec<Guest<'a>>,
    hour: Option<f32>,
}

impl<'a> Painter<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let content = scene.content;
        let own = &content.look.sceneries[content.arenas[scene.run.fight.arena].scenery];
        let scenery = crate::tableau::scenery(scene).unwrap_or(own);
        Self {
            scene,
            scenery,
            framing: camera::framing(scene),
            shadowplay: scene.shadowplay(),
            lamplight: Lighting::in_gloom(scene.run.fight.gloom, content.look.picture.gloom),
            guests: guests::gather(scene, scenery),
            hour: sky::hour(&scene.run.fight, scene.viewpoint.blend),
        }
    }

    /// For a place that the fight is not in.
    pub fn elsewhere(scene: &'a Scene<'a>, scenery: &'a Scenery, framing: Framing, hour: f32) -> Self {
        let lamplight = Lighting::PLAIN;
        Self { scene, scenery, framing, shadowplay: 0.0, lamplight, guests: Vec::new(), hour: Some(hour) }
    }

    pub fn draw_behind(&self, list: &mut DrawList) {
        let (picture, settings) = (&self.scene.content.look.picture, self.scene.settings);
        let dimmed = if settings.assists.high_contrast { picture.high_contrast } else { 1.0 };
        // The sky stays as it is until the cloth has hidden it, so that nothing shows through both.
        if self.shadowplay < 1.0 {
            self.layers(&self.scenery.sky, Lighting { brightness: dimmed, ..self.lamplight }, list);
        }
        if self.shadowplay > 0.0 {
            self.lit_layers(
                &picture.cloth,
                Lighting { opacity: self.shadowplay, ..Lighting::PLAIN },
                &[],
                list,
            );
        }
        let behind = &self.scenery.behind;
        let (far, near) = behind.split_at(behind.iter().take_while(|layer| layer.parallax < 1.0).count());
        self.layers(far, Lighting { brightness: dimmed, ..self.lighting() }, list);
        if settings.picture_quality != Quality::High {
            list.commands.push(Command::Distance);
        }
        self.layers(near, self.lighting(), list);
    }

    pub fn draw_in_front(&self, list: &mut DrawList) {
        // Nothing may pass before the fighters of someone who finds them hard to pick out.
        let is_shown = |layer: &&Layer| !self.scene.settings.assists.high_contrast || layer.parallax == 1.0;
        self.layers(self.scenery.in_front.iter().filter(is_shown), self.lighting(), list);
    }

    pub fn finish(&self, glare: Glare, list: &mut DrawList) {
        // The cloth is bright all over, and would bloom into the puppets.
        let bloom = (self.scenery.bloom + glare.bloom) * (1.0 - 0.8 * self.shadowplay);
        list.finish(Finish {
            quality: self.scene.settings.picture_quality,
            glare: Glare { bloom, ..glare },
            dusk: self.scenery.dusk,
            weave: self.shadowplay,
            fold: crease::fold(self.scene),
            flashes: effects::flash_limit(self.scene),
        });
    }

    fn lighting(&self) -> Lighting {
        Lighting { shadowplay: self.shadowplay, ..self.lamplight }
    }

    fn layers(&self, layers: impl IntoIterator<Item = &'a Layer>, lighting: Lighting, list: &mut DrawList) {
        self.lit_layers(layers, lighting, &self.scenery.light, list);
    }

    fn lit_layers(
        &self,
        layers: impl IntoIterator<Item = &'a Layer>,
        lighting: Lighting,
        daylight: &[Daylight],
        list: &mut DrawList,
    ) {
        let Scene { run, content, settings, viewpoint, .. } = *self.scene;
        let (arena, seconds) = (&content.arenas[run.fight.arena], effects::seconds(self.scene));
        for layer in layers.into_iter().filter(|layer| layer.quality <= settings.picture_quality) {
            let Some(turn) = layer.turn(self.hour, daylight) else { continue };
            let to_view = self.to_view(layer, arena.width) * turn.placement();
            let lighting = Lighting { opacity: lighting.opacity * turn.opacity, cast: turn.cast, ..lighting };
            let [min, max] =
                <[Vec2; 2]>::from(viewpoint.corners()).map(|at| to_view.inverse().transform_point2(at));
            let stage = LayerFrame { arena, seconds, to_view, min, max, lighting, cut_out: layer.cut_out };
            let company =
                Company { guests: &self.guests, to_layer: to_view.inverse() * self.framing.to_view() };
            list.camera(to_view);
            for part in &layer.parts {
                match part {
                    Part::Shading(stops) => shade(stops, &stage, list),
                    Part::Sky(sky) => shade(&sky.stops(self.hour.unwrap_or(f32::MIN)), &stage, list),
                    Part::Props(props) => props.draw(&stage, list),
                    Part::Fireworks(fireworks) => fireworks.draw(&stage, list),
                    Part::Water(water) => reflect(water, &stage.undimmed(), list),
                    Part::Sheets(sheets) => sheets.draw(&stage, &company, list),
                    Part::Ripples(ripples) => ripples.draw(&stage, &company, list),
                }
            }
        }
    }

    /// A zoom is a step towards the fighters, so it too shows less in what is further off.
    fn to_view(&self, &Layer { parallax, edge, .. }: &Layer, arena_width: f32) -> Affine2 {
        let moved = self.framing.centre - vec2(arena_width, VIEW.y) / 2.0;
        let centre = vec2(0.0, VIEW.y / 2.0) + moved * parallax;
        let zoom = match self.framing.zoom {
            closer @ 1.0.. => 1.0 + (closer - 1.0) * parallax,
            // True perspective, or the foreground would shrink to nothing.
            further => 1.0 / (1.0 + (1.0 / further - 1.0) * parallax),
        };
        let (mut shift, (top, bottom)) = (VIEW / 2.0 - centre * zoom, self.scene.viewpoint.corners());
        match edge {
            Some(Edge::Top(y)) => shift.y = shift.y.min(top.y - y * zoom),
            Some(Edge::Bottom(y)) => shift.y = shift.y.max(bottom.y - y * zoom),
            None => {}
        }
        Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, shift)
    }
}

fn shade(stops: &[(f32, Rgba)], stage: &LayerFrame, list: &mut DrawList) {
    let (Some(&(top, first)), Some(&(bottom, last))) = (stops.first(), stops.last()) else { return };
    let mut band = |(top, upper): (f32, Rgba), (bottom, lower): (f32, Rgba)| {
        if top < bottom {
            let (min, max) = (vec2(stage.min.x - 1.0, top), vec2(stage.max.x + 1.0, bottom));
            list.rectangle(min, max, stage.airy(upper), stage.airy(lower));
        }
    };
    if first.a == 1.0 {
        band((stage.min.y - 1.0, first), (top, first));
    }
    stops.windows(2).for_each(|pair| band(pair[0], pair[1]));
    if last.a == 1.0 {
        band((bottom, last), (stage.max.y + 1.0, last));
    }
}

fn reflect(water: &Water, stage: &LayerFrame, list: &mut DrawList) {
    let in_view =
        |(first, second)| [first, second].map(|y| stage.to_view.transform_point2(vec2(0.0, y)).y).into();
    let tint = stage.airy(water.tint);
    if tint.a > 0.0 {
        list.commands.push(Command::Reflection(Reflection {
            water: in_view(water.down),
            mirrored: in_view(water.mirrors),
            tint,
            ripple: water.ripple,
            scroll: stage.min.x,
            seconds: stage.seconds,
        }));
    }
}
