//! What can be seen of the mechanics, and of the cold wick.

use paperwick_api::draw::{Command, DrawList, Sprite, Viewpoint};
use paperwick_api::id::ShapeId;
use paperwick_api::input::Action::Mechanic;
use paperwick_api::profile::Settings;
use paperwick_api::vec2;
use paperwick_linked::MODULES;
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_state::Run;
use paperwick_view::figure;

use super::play;
use crate::bout::{Bout, CONTENT, assert_near};

fn look<T>(bout: &Bout, look: impl FnOnce(&Scene) -> T) -> T {
    let mut run = Run { fight: bout.fight.clone(), ..Run::default() };
    (0..10).for_each(|_| figure::step(&mut run.animations, &run.fight, &CONTENT, &mut Report::default()));
    let viewpoint = &Viewpoint { blend: 1.0, ..Viewpoint::default() };
    look(&Scene {
        run: &run,
        content: &CONTENT,
        modules: &MODULES,
        settings: &Settings::default(),
        viewpoint,
    })
}

fn picture(bout: &Bout) -> DrawList {
    let mut list = DrawList::default();
    look(bout, |scene| figure::draw_fighters(scene, &mut list, |_| {}));
    list
}

fn sprites(bout: &Bout, shape: &str) -> Vec<Sprite> {
    let of_shape = |command| match command {
        Command::Sprite(sprite) if sprite.shape == ShapeId::named(shape) => Some(sprite),
        _ => None,
    };
    picture(bout).commands.into_iter().filter_map(of_shape).collect()
}

#[test]
fn the_rocket_on_the_string_and_the_line_of_sight_both_point_along_the_aim() {
    for aim in [vec2(0.6, -0.8), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
        let mut bout = play("cricket");
        bout.hold_to_full().input.players[0].aim_along(aim);
        bout.wait(1);
        let rocket = look(&bout, |scene| {
            let posed = figure::posed(scene, &scene.run.fight.fighters[0]);
            posed.place(posed.pose.tip) - posed.place(posed.pose.hilt)
        });
        assert_near(rocket.normalize().dot(aim), 1.0, 0.001);
        let motes = sprites(&bout, "spark");
        let sight = motes[motes.len() - 1].transform.translation - motes[0].transform.translation;
        assert_near(sight.normalize().dot(aim), 1.0, 0.001);
    }
}

#[test]
fn a_thrown_hook_is_drawn_at_the_end_of_its_line_and_not_in_the_hand() {
    let mut bout = play("magpie").against("dummy", 450.0);
    bout.tap(Mechanic).until(|bout| bout.hero().aiming.line.is_some_and(|line| line.hook.x > 2300.0));
    let hooks = sprites(&bout, "magpie_hook");
    assert!(!hooks.is_empty() && hooks.iter().all(|hook| hook.transform.translation.x > 2200.0));
}

#[test]
fn a_doused_candle_gives_no_light_and_the_guttered_look_about_for_it() {
    let mut bout = play("minnow").against("tatter", 400.0);
    let seen = |bout: &Bout| {
        let searches = look(bout, |scene| scene.run.animations.each[1].clip == figure::clips::SEARCH);
        (picture(bout).lights.iter().filter(|light| light.color.a > 0.0).count(), searches)
    };
    assert_eq!(seen(&bout), (2, false));
    assert_eq!(seen(bout.tap(Mechanic).wait(30)), (1, true));
}

#[test]
fn under_the_cold_wick_each_of_the_five_burns_cold_in_paper_of_its_own() {
    for kind in ["heron", "minnow", "cricket", "catfish", "magpie"] {
        let mut bout = play(kind);
        for cold in [false, true] {
            bout.fight.fighters[0].cold_lit = cold;
            let light = picture(&bout).lights[0].color;
            assert_eq!(light.b > light.r, cold, "{kind}");
            assert_eq!(sprites(&bout, &format!("cold_{kind}_head")).is_empty(), !cold, "{kind}");
        }
    }
}

#[test]
fn a_mechanic_whose_move_cannot_work_it_is_reported_on_its_own_line() {
    let mut files = crate::shipped::SHIPPED_FILES.clone();
    let file = files.iter_mut().find(|file| file.path == "fighters/cricket.ron").unwrap();
    let text = String::from_utf8(file.bytes.clone()).unwrap();
    let line = text.lines().position(|line| line.contains("\"cricket_draw\"")).unwrap() + 1;
    file.bytes = text.replace("\"cricket_draw\"", "\"cricket_1\"").into_bytes();
    let problems = paperwick_linked::load_content(&files).unwrap_err();
    assert_eq!((problems[0].line, problems[0].cause.as_str()), (line, "this move needs `charge`"));
}
