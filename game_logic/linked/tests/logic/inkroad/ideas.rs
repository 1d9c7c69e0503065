//! The idea that each battle has.

use std::mem::discriminant;

use paperwick_api::time::Ticks;
use paperwick_content::inkroad::Variation;
use paperwick_query::modes::inkroad::{ideas, slate};
use paperwick_state::inkroad::Veil;

use super::*;

fn variation(bout: &Bout) -> Variation {
    ideas::variation(&bout.road().journey, bout.content).unwrap()
}

/// Writes a foe's word, and gives its cut as a multiple of the usual one.
fn cut(bout: &mut Bout, id: u32, slips: bool) -> f32 {
    let (word, before) = (bout.word_for(Purpose::Attack(FighterId(id))).word, bout.damage_to(id).len());
    let index = bout.fight.index_of(FighterId(id)).unwrap();
    let health = &mut bout.fight.fighters[index].health;
    (health.now, health.most) = (1000.0, 1000.0);
    bout.types(&word[..1]).types(if slips { "#" } else { "" }).types(&word[1..]);
    bout.until(|bout| bout.damage_to(id).len() > before);
    (bout.damage_to(id)[before] / (4.0 * (word.len() + 1) as f32) * 100.0).round() / 100.0
}

#[test]
fn every_battle_says_what_is_its_own_and_no_two_have_the_same_idea() {
    let mut seen = Vec::new();
    for (plan, stretch) in SHIPPED.inkroad.road.iter().zip(0..) {
        for (plan, leg) in plan.legs.iter().zip(0..) {
            let LegPlan::Battle { title, idea, .. } = plan else { continue };
            assert!(
                ideas::briefing(&Journey { stretch, leg, ..Journey::default() }, &SHIPPED).is_some(),
                "{title}"
            );
            for idea in idea.iter().map(|idea| discriminant(&idea.does)) {
                assert!(!seen.contains(&idea), "{title}");
                seen.push(idea);
            }
        }
    }
    assert_eq!(seen.len(), 12);
}

#[test]
fn on_the_quay_a_word_with_no_slip_cuts_deeper() {
    let mut bout = underway(&SHIPPED, "The Quay", 1);
    assert_eq!([cut(&mut bout, 1, true), cut(&mut bout, 1, false)], [1.0, 2.0]);
    assert_eq!(bout.heard("ink_clean"), 1);
}

#[test]
fn among_the_first_boats_a_cut_fills_the_meter() {
    for (title, fills) in [("The First Boats", true), ("The Quay", false)] {
        let mut bout = underway(&SHIPPED, title, 1);
        bout.writes(FIRST);
        assert_eq!(bout.road().meter > 0.0, fills);
    }
}

#[test]
fn midstream_a_word_washes_off_once_begun_and_a_slip_brings_back_its_next_letter() {
    let mut bout = underway(&SHIPPED, "Midstream", 1);
    let shown = |bout: &Bout| {
        let offer = bout.road().slate.offer(FIRST).unwrap();
        (0..offer.letters()).filter(|&index| slate::shows(offer, index, &SHIPPED)).count()
    };
    let word = bout.word_for(FIRST).word;
    assert_eq!([shown(&bout), shown(bout.types(&word[..1])), shown(bout.types("#"))], [word.len(), 1, 2]);
}

#[test]
fn at_the_toll_only_the_first_in_the_queue_takes_a_full_cut() {
    let mut bout = underway(&SHIPPED, "The Toll Barge", 2);
    assert_eq!(variation(&bout), Variation::Queue(cut(&mut bout, 2, false)));
    assert_eq!((cut(&mut bout, 1, false), bout.heard("ink_refused")), (1.0, 1));
}

#[test]
fn on_the_rag_floor_words_are_scraps_and_the_next_comes_at_once() {
    let mut bout = underway(&SHIPPED, "The Rag Floor", 1);
    assert_eq!(bout.writes(FIRST).letters(), 2);
    assert_eq!(bout.wait(1).road().slate.offer(FIRST).map(Offer::letters), Some(2));
}

#[test]
fn at_the_vats_all_mend_but_the_one_that_was_cut_last() {
    let mut bout = underway(&SHIPPED, "The Vats", 2);
    cut(&mut bout, 1, false);
    cut(&mut bout, 2, false);
    let before = [1, 2].map(|id| bout.enemy(id).health.now);
    bout.wait(30);
    assert!(bout.enemy(1).health.now > before[0] && bout.enemy(2).health.now == before[1]);
}

#[test]
fn among_the_sheets_neighbours_are_hidden_by_turns_but_not_one_that_is_begun() {
    let mut bout = underway(&SHIPPED, "The Sheets", 2);
    let Variation::Curtain(length) = variation(&bout) else { panic!("there are no sheets") };
    let covered = |bout: &Bout| {
        [1, 2]
            .map(|id| bout.road().slate.offer(Purpose::Attack(FighterId(id))).unwrap().veil == Veil::Covered)
    };
    bout.until(|bout| covered(bout) == [true, false]);
    assert_eq!(covered(bout.wait(length.0)), [false, true]);
    let word = bout.word_for(FIRST).word;
    assert_eq!(covered(bout.types(&word[..1]).wait(length.0)), [false, false]);
}

#[test]
fn in_the_top_loft_there_is_no_guard_and_a_cut_winds_a_timer_back() {
    let mut bout = underway(&SHIPPED, "The Top Loft", 1);
    bout.until(|bout| bout.first_foe().timer < Ticks(200));
    assert!(bout.road().slate.offer(Purpose::Defend).is_none());
    bout.writes(FIRST);
    assert!(bout.first_foe().timer > Ticks(400) && bout.heard("ink_rewind") == 1);
}

#[test]
fn in_the_shallows_timers_stop_and_race_with_the_tide() {
    let mut bout = underway(&SHIPPED, "The Shallows", 1);
    let burnt = |bout: &mut Bout| bout.first_foe().timer - bout.wait(30).first_foe().timer;
    assert_eq!(burnt(&mut bout), Ticks::ZERO);
    bout.until(|bout| bout.heard("ink_tide") == 1);
    assert_eq!(burnt(&mut bout), Ticks(60));
}

#[test]
fn among_the_wrecks_one_that_falls_hurts_its_neighbours_and_may_fell_them_too() {
    let mut bout = underway(&SHIPPED, "The Wrecks", 4);
    bout.fight.fighters[1..3].iter_mut().for_each(|foe| foe.health.now = 1.0);
    bout.writes(FIRST);
    bout.until(|bout| !bout.damage_to(1).is_empty());
    assert_eq!([2, 3].map(|id| bout.damage_to(id).len()), [1, 1]);
    assert!(bout.heard("ink_topple") >= 2);
}

#[test]
fn at_the_old_tree_the_marked_foe_takes_a_deeper_cut_and_passes_the_mark_on() {
    let mut bout = underway(&SHIPPED, "The Old Tree", 2);
    assert_eq!([1, 1, 2].map(|id| cut(&mut bout, id, false)), [3.0, 1.0, 3.0]);
}

#[test]
fn at_the_bar_the_foes_have_no_end_and_any_words_win_it() {
    let mut bout = underway(&SHIPPED, "The Bar", 1);
    let Variation::Through(characters) = variation(&bout) else { panic!("it is an ordinary battle") };
    let Leg::Battle(battle) = &mut bout.road_mut().leg else { panic!("no battle is on") };
    battle.sent = 100;
    bout.until(|bout| bout.battle().foes.len() == 3);
    while bout.battle().won.is_none() {
        bout.road_mut().meter = 0.0;
        bout.writes(Purpose::Gather);
    }
    assert!((characters..characters + 9).contains(&bout.road().journey.keys.characters));
    let stood = bout.enemy(1).position.x;
    assert!(bout.wait(120).enemy(1).position.x > stood + 100.0 && bout.heard("ink_through") == 1);
    bout.until(|bout| bout.fight.fighters.len() == 1);
}

#[test]
fn an_idea_that_makes_no_sense_is_refused_at_its_battle() {
    for (good, bad, cause) in
        [("Tide(420)", "Tide(0)", "from 30 to 3600"), ("Scraps(2)", "Scraps(0)", "a scrap needs a letter")]
    {
        let road = SHIPPED_FILES.iter().find(|file| file.path == "inkroad/road.ron").unwrap();
        let line =
            1 + str::from_utf8(&road.bytes).unwrap().lines().position(|line| line.contains(good)).unwrap();
        let problems = problems_after(&road.path, good, bad);
        assert!(
            problems.starts_with(&format!("inkroad/road.ron:{line}:")) && problems.contains(cause),
            "{problems}"
        );
    }
}
