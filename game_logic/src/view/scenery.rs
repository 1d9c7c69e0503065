//! The arena's layers, each under its own share of the camera's motion.

use super::Scene;
use super::camera::{self, Framing};
use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Reflection};
use paperwick_api::time::TICK;
use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_content::look::{Layer, Part, Scenery, Stage, Water};

pub struct Painter<'a> {
    scene: &'a Scene<'a>,
    pub scenery: &'a Scenery,
    framing: Framing,
    shadowplay: f32,
}

impl<'a> Painter<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let content = scene.content;
        let scenery = &content.look.sceneries[content.arenas[scene.run.fight.arena].scenery];
        Self { scene, scenery, framing: camera::framing(scene), shadowplay: scene.shadowplay() }
    }

    pub fn draw_behind(&self, list: &mut DrawList) {
        // The sky stays as it is until the cloth has hidden it, so that nothing shows through both.
        if self.shadowplay < 1.0 {
            self.layers(&self.scenery.sky, 0.0, 1.0, list);
        }
        if self.shadowplay > 0.0 {
            self.layers(&self.scene.content.look.picture.cloth, 0.0, self.shadowplay, list);
        }
        self.layers(&self.scenery.behind, self.shadowplay, 1.0, list);
    }

    pub fn draw_in_front(&self, list: &mut DrawList) {
        self.layers(&self.scenery.in_front, self.shadowplay, 1.0, list);
    }

    fn layers(&self, layers: &[Layer], shadowplay: f32, opacity: f32, list: &mut DrawList) {
        let Scene { run, content, settings, viewpoint } = *self.scene;
        let arena = &content.arenas[run.fight.arena];
        let is_cloth = std::ptr::eq(layers, content.look.picture.cloth.as_slice());
        for layer in layers.iter().filter(|layer| layer.quality <= settings.picture_quality) {
            let to_view = self.to_view(layer.parallax, arena.width);
            let (from_view, (min, max)) = (to_view.inverse(), viewpoint.corners());
            // What is stood on must stay clear, and puppets are dark against their cloth.
            let is_dimmed = settings.assists.high_contrast && layer.parallax != 1.0 && !is_cloth;
            let stage = Stage {
                arena,
                seconds: self.scene.age(run.show.clock, false) * TICK,
                to_view,
                min: from_view.transform_point2(min),
                max: from_view.transform_point2(max),
                shadowplay,
                cut_out: layer.cut_out,
                brightness: if is_dimmed { content.look.picture.high_contrast } else { 1.0 },
                opacity,
            };
            list.camera(to_view);
            for part in &layer.parts {
                match part {
                    Part::Shading(stops) => shade(stops, &stage, list),
                    Part::Props(props) => props.draw(&stage, list),
                    Part::Fireworks(fireworks) => fireworks.draw(&stage, list),
                    Part::Water(water) => reflect(water, &stage, list),
                }
            }
        }
    }

    /// A zoom is a step towards the fighters, so it too shows less in what is further off.
    fn to_view(&self, parallax: f32, arena_width: f32) -> Affine2 {
        let moved = self.framing.centre - vec2(arena_width, VIEW.y) / 2.0;
        let centre = vec2(0.0, VIEW.y / 2.0) + moved * parallax;
        let zoom = 1.0 + (self.framing.zoom - 1.0) * parallax;
        Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, VIEW / 2.0 - centre * zoom)
    }
}

fn shade(stops: &[(f32, Rgba)], stage: &Stage, list: &mut DrawList) {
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

fn reflect(water: &Water, stage: &Stage, list: &mut DrawList) {
    let in_view =
        |(first, second)| [first, second].map(|y| stage.to_view.transform_point2(vec2(0.0, y)).y).into();
    let tint = water.tint.faded(stage.airy(Rgba::WHITE).a);
    if tint.a > 0.0 {
        list.commands.push(paperwick_api::draw::Command::Reflection(Reflection {
            water: in_view(water.down),
            mirrored: in_view(water.mirrors),
            tint,
            ripple: water.ripple,
            scroll: stage.min.x,
            seconds: stage.seconds,
        }));
    }
}
