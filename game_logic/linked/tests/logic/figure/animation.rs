//! Fighters in motion.

use paperwick_api::draw::{Command, DrawList, RibbonPoint, Viewpoint};
use paperwick_api::id::RigId;
use paperwick_api::output::Output;
use paperwick_api::profile::Settings;
use paperwick_content::Content;
use paperwick_content::figure::Bone;
use paperwick_content::scenario::Scenario;
use paperwick_content::schema::Phase;
use paperwick_linked::MODULES;
use paperwick_query::cues;
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_session::{run, scenario};
use paperwick_state::Run;
use paperwick_view::figure;
use paperwick_view::figure::{Posed, Tell};

use super::CONTENT;

/// A scenario, played a tick at a time.
struct Stage {
    scenario: Scenario,
    run: Run,
    report: Report,
}

impl Stage {
    fn of(fields: &str) -> Self {
        let text = format!("({fields}, ticks: 1000, expect: [(event: \"end\")])");
        let scenario = Scenario::parse("test.ron", text.as_bytes(), &CONTENT).unwrap();
        Self {
            run: scenario::stage(&scenario, &CONTENT, &MODULES).unwrap(),
            scenario,
            report: Report::default(),
        }
    }

    fn step(&mut self) {
        let mut input = scenario::input_at(&self.scenario, self.run.fight.tick, &CONTENT);
        run::let_bot_play(&mut self.run, &CONTENT, &MODULES, &mut input);
        run::step(&mut self.run, &CONTENT, &MODULES, &input, &mut self.report, &mut Output::default());
    }

    fn look<T>(&self, content: &Content, blend: f32, look: impl FnOnce(&Scene) -> T) -> T {
        let viewpoint = &Viewpoint { blend, ..Viewpoint::default() };
        look(&Scene { run: &self.run, content, modules: &MODULES, settings: &Settings::default(), viewpoint })
    }

    fn posed<T>(&self, index: usize, blend: f32, read: impl FnOnce(Posed) -> T) -> T {
        self.look(&CONTENT, blend, |scene| read(figure::posed(scene, &self.run.fight.fighters[index])))
    }

    fn picture(&self, content: &Content) -> DrawList {
        let mut list = DrawList::default();
        self.look(content, 0.5, |scene| {
            figure::draw_fighters(scene, &mut list, |_| {});
            figure::draw_tells(scene, &mut list);
        });
        list
    }
}

#[test]
fn a_running_foot_stays_where_it_lands_and_each_footfall_is_heard() {
    let mut stage = Stage::of("hero: (x: 200), inputs: [(tick: 0, press: [right], hold: 200)]");
    (0..20).for_each(|_| stage.step());
    let (mut standing, mut landings, mut heard, mut planted) = ([None::<f32>; 2], 0_usize, 0, 0);
    for tick in 0..170 {
        stage.step();
        heard += stage.report.moments.iter().filter(|moment| moment.cue == cues::STEP).count();
        for (foot, bone) in [Bone::NearFoot, Bone::FarFoot].into_iter().enumerate() {
            let place = stage.posed(0, 1.0, |posed| {
                let lift = -posed.pose[bone].translation.y - posed.rig.skeleton.ankle;
                (lift < 0.01).then_some(posed.joint(bone).x)
            });
            match (standing[foot], place) {
                (Some(before), Some(now)) => {
                    assert!((now - before).abs() < 0.1, "it slid from {before} to {now}");
                    planted += 1;
                }
                (None, Some(_)) if tick > 0 => landings += 1,
                _ => {}
            }
            standing[foot] = place;
        }
    }
    assert!(planted > 60 && landings >= 8, "{planted} ticks planted, {landings} landings");
    assert!(heard.abs_diff(landings) <= 1, "{heard} heard of {landings}");
}

#[test]
fn a_lunging_foot_is_either_planted_or_off_the_deck() {
    for action in ["attack", "heavy", "dash"] {
        let mut stage = Stage::of(&format!("hero: (x: 600), inputs: [(tick: 2, press: [{action}])]"));
        let (mut standing, mut skidded) = ([None::<f32>; 2], 0.0);
        for _ in 0..70 {
            stage.step();
            for (foot, bone) in [Bone::NearFoot, Bone::FarFoot].into_iter().enumerate() {
                let place = stage.posed(0, 1.0, |posed| {
                    let lift = -posed.pose[bone].translation.y - posed.rig.skeleton.ankle;
                    (lift < 1.0).then_some(posed.joint(bone).x)
                });
                skidded += standing[foot].zip(place).map_or(0.0, |(before, now)| (now - before).abs());
                standing[foot] = place;
            }
        }
        let lunged = stage.run.fight.hero().position.x - 600.0;
        assert!(lunged > 10.0 && skidded < 20.0, "{action} skids {skidded} in {lunged}");
    }
}

#[test]
fn the_ring_of_a_thrown_cinder_closes_on_the_hand_that_throws_it() {
    let mut stage = Stage::of(
        r#"hero: (x: 400), enemies: [(kind: "effigy", x: 900)], inputs: [(tick: 0, who: 1, perform: "effigy_cinder")]"#,
    );
    (0..24).for_each(|_| stage.step());
    let mut list = DrawList::default();
    stage.look(&CONTENT, 1.0, |scene| figure::draw_tells(scene, &mut list));
    let (hand, widest) =
        (stage.posed(1, 1.0, |posed| posed.joint(Bone::Shield)), CONTENT.figures.manner.tell.widest);
    let is_near = |point: &RibbonPoint| matches!(point, RibbonPoint::Along { at, .. } if at.distance(hand) < widest / 2.0);
    assert!(!list.points.is_empty() && list.points.iter().all(is_near));
}

#[test]
fn hit_stop_holds_the_striker_still_and_shivers_the_struck() {
    let mut stage = Stage::of(
        r#"hero: (x: 1000), enemies: [(kind: "tatter", x: 1100)], inputs: [(tick: 5, press: [attack])]"#,
    );
    let mut seen = Vec::new();
    for _ in 0..30 {
        stage.step();
        if stage.run.fight.held {
            let (tip, victim) =
                (|posed: Posed| posed.place(posed.pose.tip), |posed: Posed| posed.joint(Bone::Head));
            seen.extend([0.2, 0.9].map(|blend| (stage.posed(0, blend, tip), stage.posed(1, blend, victim))));
        }
    }
    assert!(seen.len() >= 8 && seen.iter().all(|(tip, _)| *tip == seen[0].0), "{seen:?}");
    assert!(seen[0].1.distance(seen[2].1) > 2.0, "{seen:?}");
}

#[test]
fn each_frame_of_a_chain_begins_where_the_last_one_ended() {
    let presses = [10, 24, 38].map(|tick| format!("(tick: {tick}, press: [attack])")).join(", ");
    let mut stage =
        Stage::of(&format!("hero: (x: 1000), inputs: [{presses}, (tick: 80, press: [right], hold: 20)]"));
    let tip = |posed: Posed| posed.place(posed.pose.tip);
    let mut travelled = 0.0;
    stage.step();
    for tick in 1..130 {
        let before = stage.posed(0, 1.0, tip);
        stage.step();
        let gap = before.distance(stage.posed(0, 0.0, tip));
        assert!(gap < 0.5, "the blade jumps {gap} at tick {tick}");
        travelled += before.distance(stage.posed(0, 1.0, tip));
    }
    assert!(travelled > 1500.0, "the chain was swung");
}

/// The tell on each tick of an enemy's move, with the move's phase.
fn tells(kind: &str, action: &str) -> Vec<(Phase, Option<(Tell, f32)>)> {
    let mut stage = Stage::of(&format!(
        r#"hero: (x: 400), enemies: [(kind: "{kind}", x: 900)], inputs: [(tick: 0, who: 1, perform: "{action}")]"#
    ));
    let ticks = std::iter::from_fn(|| {
        stage.step();
        let enemy = &stage.run.fight.fighters[1];
        let active_move = enemy.active_move()?;
        Some((CONTENT.moves[active_move.of].phase(active_move.age), figure::tell(&CONTENT, enemy, 0.0)))
    });
    ticks.collect()
}

#[test]
fn a_ring_closes_on_the_very_tick_that_the_blow_turns_active() {
    let ticks = tells("tatter", "tatter_chop");
    let active = ticks.iter().position(|&(phase, _)| phase == Phase::Active).unwrap();
    assert_eq!([ticks[0].1, ticks[active].1], [Some((Tell::Ring, 0.0)), Some((Tell::Ring, 1.0))]);
    assert!(ticks[..active].iter().all(|(_, tell)| matches!(tell, Some((Tell::Ring, ..1.0)))));
    assert!(ticks[active + 1..].iter().all(|(_, tell)| tell.is_none()));
}

#[test]
fn an_unblockable_a_blink_and_a_feint_never_open_with_a_ring() {
    let opening = |kind, action| tells(kind, action)[5].1.map(|(tell, _)| tell);
    assert_eq!(opening("drum", "drum_slam"), Some(Tell::Burst));
    assert_eq!(opening("wisp", "wisp_blink"), Some(Tell::Gutter));
    assert_eq!(opening("tatter", "tatter_feint"), None);
}

fn assert_is_finite(list: &DrawList) {
    for command in &list.commands {
        assert!(!matches!(command, Command::Sprite(sprite) if !sprite.transform.is_finite()), "{command:?}");
    }
    for point in &list.points {
        let is_finite = match *point {
            RibbonPoint::Along { at, width, .. } => at.is_finite() && width >= 0.0,
            RibbonPoint::Across { edges, .. } => edges.iter().all(|edge| edge.is_finite()),
        };
        assert!(is_finite, "{point:?}");
    }
}

#[test]
fn through_whole_fights_every_fighter_has_a_carriage_and_keeps_its_cloth_about_it() {
    for (wave, bot) in [(8, "expert"), (15, "novice"), (11, "masher")] {
        let mut stage = Stage::of(&format!("wave: {wave}, seed: {wave}, bot: {bot}, invincible: true"));
        for tick in 0..1200 {
            stage.step();
            let (fighters, animations) = (&stage.run.fight.fighters, &stage.run.animations.each);
            assert!(
                fighters.iter().map(|fighter| fighter.id).eq(animations.iter().map(|animation| animation.id))
            );
            for (fighter, animation) in fighters.iter().zip(animations).filter(|(fighter, _)| !fighter.held) {
                assert!(animation.knots.iter().all(|knot| knot[1].distance(fighter.position) < 420.0));
            }
            if tick % 3 == 0 {
                assert_is_finite(&stage.picture(&CONTENT));
            }
        }
    }
}

#[test]
fn a_rig_that_is_edited_under_a_fight_is_drawn_at_once() {
    let mut stage = Stage::of("hero: (x: 1000)");
    stage.step();
    let mut edited = CONTENT.clone();
    edited.figures.rigs[RigId::named("heron")].parts.extend_from_within(..);
    let (before, after) = (stage.picture(&CONTENT), stage.picture(&edited));
    assert!(after.commands.len() > before.commands.len() * 3 / 2);
    assert_is_finite(&after);
}
