//! All that is on the water at dawn, from the furthest to the nearest.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Sprite};
use paperwick_api::id::{ClipId, FighterId, ShapeId};
use paperwick_api::profile::Quality;
use paperwick_api::time::TICK;
use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_content::figure::{Attitude, Dress, Ease, Rig};
use paperwick_content::look::{Carried, Cast, Float};
use paperwick_query::world::rig_of;
use paperwick_state::fighter::Fighter;

use super::Sunrise;
use crate::figure::{Posed, writing};

/// A float that is smaller than this is lost in the haze, and one twice this size is whole.
const SMALLEST: f32 = 0.04;
/// On low quality, one that is smaller than this has no reflection.
const SMALLEST_MIRRORED: f32 = 0.45;
/// How tall a reflection is beside its float, and how far below the feet it begins.
const MIRROR: (f32, f32) = (0.72, 16.0);
/// No float reaches further to one side than this, at its own size.
const REACH: f32 = 330.0;

enum Afloat<'a> {
    Lantern(ShapeId, f32),
    Float(&'a Float, u32),
    Players,
}

/// A float or a player, ready to be drawn.
struct Standing<'a> {
    rig: &'a Rig,
    attitude: Attitude,
    placement: Affine2,
    /// The y of the deck that it is reflected in.
    deck: f32,
    is_guttered: bool,
    seed: u32,
    fighter: Option<&'a Fighter>,
}

impl<'a> Sunrise<'a> {
    pub(super) fn draw_fleet(&self, list: &mut DrawList) {
        let (dawn, content, fight) = (self.dawn, self.scene.content, &self.scene.run.fight);
        let carried = |at| dawn.tide.carry(at, self.seconds - dawn.tide.tableau);
        let is_played =
            |float: &Float| fight.people().any(|it| content.kinds[it.kind].look(it.tier).rig == float.rig);
        let mut afloat = Vec::new();
        for shoal in &dawn.lanterns {
            let lantern = |(shape, at)| Some((carried(at)?, Afloat::Lantern(shape, shoal.scale)));
            afloat.extend(shoal.each().filter_map(lantern));
        }
        for (seed, float) in (0..).zip(&dawn.fleet).filter(|(_, float)| !is_played(float)) {
            afloat.extend(carried(float.at).map(|place| (place, Afloat::Float(float, seed))));
        }
        let (_, _, mooring) = dawn.shore.raft;
        afloat.extend(dawn.tide.carry(mooring, self.cast_off()).map(|place| (place, Afloat::Players)));

        let (moved, zoom) = dawn.camera_at(self.seconds);
        let half = (VIEW.x / 2.0 + self.scene.viewpoint.margin.x) / zoom;
        afloat.retain(|(it, _)| it.scale > SMALLEST && (it.at.x - moved.x).abs() < half + REACH * it.scale);
        afloat.sort_by(|a, b| a.0.at.y.total_cmp(&b.0.at.y));
        for (place, what) in afloat {
            let (command, point) = (list.commands.len(), list.points.len());
            match what {
                Afloat::Lantern(shape, scale) => {
                    list.sprite(Sprite::new(
                        shape,
                        self.rocked(place) * Affine2::from_scale(Vec2::splat(scale)),
                    ));
                }
                Afloat::Float(float, seed) => self.float(float, place, seed, list),
                Afloat::Players => self.players(place, list),
            }
            if place.scale < 2.0 * SMALLEST {
                list.fade_from(command, point, place.scale / SMALLEST - 1.0);
            }
        }
    }

    /// The seconds' worth of tide that the players' raft has had. It gathers way slowly.
    fn cast_off(&self) -> f32 {
        const GATHERING: f32 = 3.0;
        let free = self.adrift.unwrap_or(0.0);
        free * free / (free + GATHERING)
    }

    /// One swell runs under everything, so neighbours rise together.
    fn rocked(&self, Carried { at, scale }: Carried) -> Affine2 {
        let swell = self.seconds * 1.4 + at.x * 0.012 + at.y * 0.05;
        let heave = vec2(0.0, libm::sinf(swell) * 2.5 * scale);
        Affine2::from_scale_angle_translation(Vec2::splat(scale), libm::cosf(swell) * 0.018, at + heave)
    }

    fn float(&self, float: &Float, place: Carried, seed: u32, list: &mut DrawList) {
        let (rig, deck) = (&self.scene.content.figures.rigs[float.rig], self.rocked(place));
        let rest = self.rest(rig, seed);
        let attitude =
            float.acts.map_or(rest, |(clip, from)| self.act(rig, clip, &rest, self.seconds - from));
        let standing = Standing {
            rig,
            attitude,
            placement: deck * self.facing(float.at),
            deck: deck.translation.y,
            is_guttered: float.guttered,
            seed,
            fighter: None,
        };
        self.crew(&[standing], float.raft, deck, list);
    }

    fn players(&self, place: Carried, list: &mut DrawList) {
        let (content, shore, tide) = (self.scene.content, &self.dawn.shore, &self.dawn.tide);
        let ((shape, size, mooring), (leaves, lands, height)) = (shore.raft, shore.leap);
        let deck = self.rocked(place);
        let moored = (mooring.y - tide.towards.y) / tide.full_size;
        let people = (0..).zip(self.scene.run.fight.people().zip(&shore.places));
        let stand = |(nth, (fighter, &(ashore, aboard))): (u32, (&'a Fighter, &(Vec2, Vec2)))| {
            let (rig, lag) = (&content.figures.rigs[rig_of(fighter, content)], nth as f32 * shore.lag);
            let mut attitude = self.act(rig, shore.watches, &self.rest(rig, nth), self.seconds - lag);
            let boarding = self.seconds - shore.boards.1 - lag;
            if boarding > 0.0 {
                attitude = self.act(rig, shore.boards.0, &attitude, boarding);
            }
            let share = Ease::Even.of((boarding - leaves) / (lands - leaves));
            let mut placement = if share < 1.0 { Affine2::from_scale(Vec2::splat(moored)) } else { deck };
            let feet = ashore.lerp(deck.transform_point2((aboard - mooring) / moored), share);
            placement.translation = feet - Vec2::Y * height * 4.0 * share * (1.0 - share);
            let (placement, fighter) = (placement * self.facing(mooring), Some(fighter));
            Standing { rig, attitude, placement, deck: feet.y, is_guttered: false, seed: nth, fighter }
        };
        self.crew(&Vec::from_iter(people.map(stand)), (shape, size), deck, list);
    }

    /// Turns a figure the way that the tide goes from `at`.
    fn facing(&self, at: Vec2) -> Affine2 {
        Affine2::from_scale(vec2((self.dawn.tide.towards.x - at.x).signum(), 1.0))
    }

    fn rest(&self, rig: &Rig, seed: u32) -> Attitude {
        let figures = &self.scene.content.figures;
        // Half as fast as in a fight, and none in step.
        let breaths =
            self.seconds / (2.0 * figures.manner.motion.breath.0 as f32 * TICK) + seed as f32 * 0.37;
        figures.rest(rig, 0, breaths.fract())
    }

    fn act(&self, rig: &Rig, clip: ClipId, rest: &Attitude, seconds: f32) -> Attitude {
        self.scene.content.figures.clips[rig.own(clip)].sample(rest, seconds)
    }

    /// A raft and those on it, over their reflections.
    fn crew(&self, crew: &[Standing], (raft, size): (ShapeId, f32), deck: Affine2, list: &mut DrawList) {
        let (figures, tide) = (&self.scene.content.figures, &self.dawn.tide);
        let scale = deck.y_axis.length();
        let haze = tide.haze.faded((1.0 - scale).max(0.0).powi(3));
        let is_low = self.scene.settings.picture_quality == Quality::Low;
        let dressed =
            Vec::from_iter(crew.iter().map(|it| (it, it.rig.pose(&it.attitude), self.dress(it, haze))));
        for (it, pose, (dress, _)) in dressed.iter().filter(|_| !is_low || scale >= SMALLEST_MIRRORED) {
            let ripple = libm::sinf(self.seconds * 1.9 + it.seed as f32) * 0.05;
            let surface = Affine2::from_translation(vec2(it.placement.translation.x, it.deck));
            let flip = Affine2::from_cols(Vec2::X, vec2(ripple, -MIRROR.0), vec2(0.0, MIRROR.1 * scale));
            let Rgba { r, g, b, a } = tide.mirror;
            let tint = Rgba::new(dress.tint.r * r, dress.tint.g * g, dress.tint.b * b, a);
            let image = Dress { tint, wash: Rgba::CLEAR, rim: Rgba::CLEAR, candle: 0.0, ..*dress };
            figures.draw(it.rig, pose, surface * flip * surface.inverse() * it.placement, &image, list);
        }
        if !is_low {
            self.wake(deck, size, list);
        }
        list.sprite(Sprite {
            wash: haze,
            ..Sprite::new(raft, deck * Affine2::from_scale(Vec2::splat(size)))
        });
        for &(it, pose, (dress, halo)) in &dressed {
            let heart = it.placement.transform_point2(pose.candle);
            let radius = figures.manner.halo.radius * it.placement.y_axis.length();
            figures.draw(it.rig, &pose, it.placement, &dress, list);
            if let Some(fighter) = it.fighter {
                let posed = Posed { rig: it.rig, pose, placement: it.placement };
                writing::draw(self.scene, fighter, &posed, &dress, list);
            }
            if !is_low {
                list.sprite(figures.manner.glow(heart, Vec2::splat(radius), halo));
            }
        }
    }

    /// And the colour of its halo.
    fn dress(&self, standing: &Standing, haze: Rgba) -> (Dress<'static>, Rgba) {
        let paper =
            self.dawn.sweep.paper(standing.is_guttered, standing.placement.translation.x, self.seconds);
        let washed = paper.wash.a + haze.a * (1.0 - paper.wash.a);
        let dress = Dress {
            tint: paper.cast.mix(Cast::NONE, haze.a).on(Rgba::WHITE),
            wash: Rgba { a: washed, ..paper.wash.mix(haze, haze.a / washed.max(f32::EPSILON)) },
            rim: paper.rim.faded(1.0 - haze.a),
            candle: paper.candle,
            seconds: self.seconds,
            wearer: FighterId(standing.seed),
            ..Dress::default()
        };
        (dress, paper.halo)
    }

    fn wake(&self, deck: Affine2, size: f32, list: &mut DrawList) {
        const RINGS: [f32; 2] = [0.0, 0.5];
        let (shape, tint) = self.dawn.tide.wake;
        for offset in RINGS {
            let age = (self.seconds * 0.25 + offset + size).fract();
            let spread = Vec2::splat(size * (2.4 + 2.2 * age));
            let ring =
                deck * Affine2::from_scale_angle_translation(spread, 0.0, vec2(-30.0 * age, 10.0 * size));
            let tint = tint.faded((age * 5.0).min(1.0) * (1.0 - age));
            list.sprite(Sprite { tint, glow: 1.0, ..Sprite::new(shape, ring) });
        }
    }
}
