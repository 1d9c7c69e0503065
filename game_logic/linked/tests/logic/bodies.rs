//! What becomes of a body.

use paperwick_api::event::Event;
use paperwick_api::input::Action::*;
use paperwick_api::vec2;
use paperwick_content::figure::extent;
use paperwick_linked::MODULES;
use paperwick_state::Run;
use paperwick_state::random::{Random, Stream};

use crate::bout::{Bout, assert_near};

/// Has the picture follow the bout's latest tick, and adds its events to the bout's.
pub fn follow(bout: &mut Bout, run: &mut Run) {
    let known = bout.report.events.len();
    std::mem::swap(&mut run.fight, &mut bout.fight);
    (MODULES.view.follow)(run, bout.content, &mut bout.report);
    std::mem::swap(&mut run.fight, &mut bout.fight);
    bout.events.extend(bout.report.events[known..].iter().map(|&event| (bout.fight.tick.0 - 1, event)));
}

/// A Tatter that whatever `strike` does has just killed.
fn killed(seed: u64, strike: impl Fn(&mut Bout)) -> (Bout<'static>, Run) {
    let mut bout = Bout::heron().at(2000.0, 600.0).against("tatter", 110.0).weakened(1.0);
    bout.fight.random = Random::new(seed, Stream::Fight);
    strike(&mut bout);
    bout.until(|bout| bout.fight.tally.kills == 1);
    let mut run = Run::default();
    follow(&mut bout, &mut run);
    (bout, run)
}

fn halved(strike: impl Fn(&mut Bout)) -> (Bout<'static>, Run) {
    (0..100)
        .map(|seed| killed(seed, &strike))
        .find(|(_, run)| run.vfx.bodies[0].finisher == paperwick_api::id::FinisherId::named("halved"))
        .unwrap()
}

#[test]
fn the_cut_follows_the_blade_and_each_half_is_the_real_paper_on_its_side() {
    let (mut bout, mut falling) = halved(|bout| _ = bout.tap(Attack));
    let (_, sliding) = halved(|bout| _ = bout.hold(Right).wait(6).tap(Down));
    let cut = falling.vfx.bodies[0].cut;
    assert!(cut.normal.x.abs() > 0.6, "a falling cut is steep: {cut:?}");
    assert!(cut.normal.angle_to(sliding.vfx.bodies[0].cut.normal).abs() > 0.1);

    while falling.vfx.bodies[0].pieces.iter().any(|piece| piece.stiff.is_none()) {
        follow(bout.wait(1), &mut falling);
    }
    for (piece, side) in falling.vfx.bodies[0].pieces.iter().zip([cut.normal, -cut.normal]) {
        let stiff = piece.stiff.unwrap();
        let outline = stiff.hull.map(|point| point + stiff.middle - cut.through);
        assert_near(extent(&outline, -side), 0.0, 0.01);
        assert!(extent(&outline, side) > 8.0);
    }
}

#[test]
fn a_body_rests_on_the_highest_platform_no_more_than_16_pixels_above_it() {
    let rests_on =
        |x: f32, y: f32| {
            let (mut bout, mut run) = killed(1, |bout| _ = bout.tap(Heavy));
            run.vfx.bodies[0].pieces[0].position = vec2(x, y);
            (0..300).for_each(|_| follow(bout.wait(1), &mut run));
            let rests = bout.find(|_, event| {
                if let Event::Rest { y, surface_y, .. } = event { Some((y, surface_y)) } else { None }
            });
            let [(y, surface_y)] = rests[..] else { panic!("{rests:?}") };
            assert_eq!(y, surface_y);
            y
        };
    // The yard's platform spans 400 to 800 at y = 450, over ground at 600.
    assert_eq!(
        [rests_on(600.0, 100.0), rests_on(600.0, 466.0), rests_on(600.0, 467.0), rests_on(900.0, 100.0)],
        [450.0, 450.0, 600.0, 600.0]
    );
}
