//! One of the five against another.

use paperwick_api::event::Event;
use paperwick_api::input::Action;
use paperwick_api::input::Action::{Attack, Crease, Heavy, Left, Parry, Right, Shadowplay};
use paperwick_query::cues;
use paperwick_state::fighter::{Fighter, Stun};

use super::{blow, play};
use crate::bout::{Bout, CONTENT, assert_near};

const THE_FIVE: [&str; 5] = ["heron", "minnow", "cricket", "catfish", "magpie"];

fn fencers() -> Bout<'static> {
    Bout::fencer().against_rival("fencer", 120.0)
}

#[test]
fn a_whole_chain_lands_on_another_of_the_five_and_presses_its_posture() {
    let (mut bout, rules) = (fencers(), &CONTENT.rules.versus);
    for hits in 1..=3 {
        bout.tap(Attack).until(|bout| bout.damage_to(1).len() == hits);
    }
    assert_eq!(bout.damage_to(1), ["first", "second", "third"].map(|it| blow(it).damage * rules.damage));
    assert_near(bout.enemy(1).posture.now, 30.0 * rules.posture, 0.01);
}

#[test]
fn two_alike_that_do_the_same_come_off_the_same() {
    for (kind, action) in THE_FIVE.into_iter().flat_map(|kind| [Attack, Heavy].map(|action| (kind, action))) {
        let mut bout = play(kind).with_flow(10.0).against_rival(kind, 300.0);
        bout.fight.fighters[1].flow.level = 10.0;
        bout.input.players[1].press(Left);
        bout.hold(Right).wait(40).rival_taps(action).tap(action).wait(60);
        let outcome = |it: &Fighter| (it.health.now, it.posture.now, it.flow.level, it.timers.mercy);
        assert_eq!(outcome(bout.hero()), outcome(bout.enemy(1)), "{kind} {action:?}");
        assert_near(bout.hero().position.x - 2000.0, 2300.0 - bout.enemy(1).position.x, 0.5);
        assert!(action == Heavy || !bout.damage_to(0).is_empty(), "{kind} never met");
    }
}

#[test]
fn hammering_a_foe_in_a_corner_always_leaves_it_a_moment_to_act() {
    for kind in THE_FIVE {
        let mut bout = play(kind).at(3860.0, 600.0).against_rival("fencer", 110.0);
        let (mut run, mut longest) = (0, 0);
        for _ in 0..500 {
            let victim = &mut bout.fight.fighters[1];
            (victim.health.now, victim.posture.now) = (victim.health.most, 0.0);
            let victim = bout.tap(Attack).enemy(1);
            run = if victim.is_stunned(Stun::Hurt) { run + u8::from(victim.flash) } else { 0 };
            longest = longest.max(run);
        }
        assert!((2..=CONTENT.rules.versus.most_in_a_row).contains(&longest), "{kind} ran to {longest}");
    }
}

#[test]
fn a_finisher_takes_a_share_of_one_of_the_five_and_gives_it_back_its_posture() {
    let mut bout = fencers();
    bout.fight.fighters[1].posture.now = 99.9;
    bout.fight.fighters[1].timers.posture_rest = CONTENT.rules.posture.rest;
    bout.tap(Attack).until(|bout| bout.enemy(1).is_broken());
    bout.tap(Attack).until(|bout| bout.damage_to(1).len() == 2);
    assert_eq!(bout.damage_to(1)[1], 100.0 * CONTENT.rules.versus.finisher_share);
    assert!(bout.enemy(1).is_stunned(Stun::Hurt) && bout.enemy(1).posture.now == 0.0);
}

#[test]
fn no_art_from_either_side_fells_one_of_the_five_at_a_stroke() {
    for art in [Action::Kitestring, Action::PowderMoth, Action::IndigoTide, Crease] {
        let mut bout = fencers();
        bout.fight.fighters[1].flow.level = 100.0;
        bout.rival_taps(art).wait(320);
        assert!(!bout.damage_to(0).is_empty() && bout.hero().is_standing(), "{art:?}");
    }
    let mut bout = fencers();
    bout.rival_taps(Shadowplay).wait(30).rival_taps(Attack).wait(20);
    assert_eq!(bout.damage_to(0), [blow("first").damage * CONTENT.rules.versus.damage]);
}

#[test]
fn two_creases_on_one_tick_both_fold_and_two_shadow_plays_end_each_other() {
    let mut bout = fencers().with_flow(100.0);
    bout.fight.fighters[1].flow.level = 100.0;
    bout.rival_taps(Crease).tap(Crease).wait(200);
    assert_eq!((bout.damage_to(0).len(), bout.damage_to(0)), (1, bout.damage_to(1)));
    assert_eq!(bout.rival_taps(Shadowplay).tap(Shadowplay).wait(30).fight.hazards, []);
}

#[test]
fn a_heavy_blow_has_a_tell_only_when_a_person_must_answer_it() {
    let tells = |mut bout: Bout, action| {
        bout.tap(action).moments.iter().filter(|moment| moment.cue == cues::TELL_PARRY).count()
    };
    for kind in THE_FIVE {
        assert_eq!(tells(play(kind).against_rival("fencer", 300.0), Heavy), 1, "{kind}");
        assert_eq!(tells(play(kind).against_rival("fencer", 300.0), Attack), 0, "{kind}");
        assert_eq!(tells(play(kind).against("dummy", 300.0), Heavy), 0, "{kind}");
    }
}

#[test]
fn what_the_other_side_does_is_not_in_the_tally_or_the_score() {
    let mut bout = fencers();
    bout.rival_taps(Parry).tap(Attack).wait(20).rival_taps(Action::PowderMoth).wait(2);
    assert_eq!(bout.count(|event| matches!(event, Event::Parry { .. } | Event::Art { .. })), 2);
    let tally = &bout.fight.tally;
    assert_eq!((tally.parries, tally.arts, bout.fight.score), (0, [0; 5], 0));
}
