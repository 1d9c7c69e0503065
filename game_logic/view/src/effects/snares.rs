//! The net over a snared fighter.

use paperwick_api::{Affine2, vec2};
use paperwick_content::effect::{Canvas, Pose};
use paperwick_query::scene::Scene;
use paperwick_state::fighter::{Act, Stun};

/// The height of the body that the net is drawn to fit.
const AS_DRAWN: f32 = 140.0;

pub(super) fn draw(scene: &Scene, canvas: &mut Canvas) {
    let props = &scene.content.effects.props;
    for fighter in &scene.run.fight.fighters {
        let Act::Stun { why: Stun::Snared, age, length } = fighter.act else { continue };
        let (size, torn) =
            (scene.content.kinds[fighter.kind].body.height / AS_DRAWN, age.fraction_of(length));
        // It is stretched wider and thinner as it gives.
        let scale = vec2(fighter.facing.sign() * (1.0 + 0.3 * torn), 1.0) * size;
        let place = Affine2::from_scale_angle_translation(scale, 0.0, scene.feet(fighter));
        let pose =
            Pose { place, seconds: super::seconds(scene), opacity: 1.0 - 0.5 * torn, colors: props.sent };
        props.snare.draw(&pose, canvas);
    }
}
