//! From dusk to dawn: the forks, the bosses, the almanac, and what a night carries along.

use paperwick_api::event::FlowCause;
use paperwick_api::setup::Guest;

use super::*;
use crate::bout::{begin, played};

fn to_dawn(setup: &MatchSetup) -> (Bout<'static>, Vec<Vec<Card>>) {
    let mut bout = Bout::with_waves(&SHIPPED, setup);
    let dealt = bout.drift(|night| night.voyage.stop == Stop::Dawn);
    (bout, dealt)
}

#[test]
fn three_stretches_of_forks_lead_past_three_bosses_to_a_dawn_that_ends_the_night_completed() {
    let (mut bout, dealt) = to_dawn(&a_night(5));
    let legs = bout.find(|_, event| {
        if let Event::Leg { stretch, leg, kind } = event { Some((stretch, leg, kind)) } else { None }
    });
    let bosses = Vec::from_iter(legs.iter().filter(|it| &it.2 == "boss").map(|it| (it.0, it.1)));
    assert_eq!((legs.len(), bosses), (21, vec![(1, 7), (2, 7), (3, 7)]));
    let forks = dealt.iter().filter_map(|cards| {
        if let [Card::Channel(a), Card::Channel(b)] = cards[..] { Some((a, b)) } else { None }
    });
    assert_eq!(forks.clone().count(), 18);
    assert!(forks.skip(2).all(|(a, b)| a.fight != b.fight && a.prize != b.prize));
    assert_eq!(bout.count(|event| *event == Event::Dawn), 1);
    assert_eq!(bout.cards(), [Card::Sea, Card::Onward]);
    assert_eq!(bout.night().hour, 1.0);
    assert!(!bout.take(0).fight.over, "the raft is seen to cast off");
    bout.until(|bout| bout.fight.over);
    assert!(matches!(
        bout.events.last().unwrap().1,
        Event::End { completed: Some(true), winner: Some(0), .. }
    ));
}

#[test]
fn a_night_that_stays_on_grows_harder_and_is_still_completed_when_it_falls() {
    let (mut bout, _) = to_dawn(&a_night(5));
    bout.take(1).drift(|night| night.voyage.leg == 21 && night.voyage.stop == Stop::Fight);
    let damage = |bout: &Bout| paperwick_query::modes::order(&bout.fight, &SHIPPED).damage;
    let at_first = damage(&bout);
    bout.drift(|night| night.voyage.leg == 30 && night.voyage.stop == Stop::Fight);
    assert!(damage(&bout) > 1.5 * at_first);
    bout.fight.fighters[0].health.now = 0.0;
    bout.until(|bout| bout.fight.over);
    assert_eq!((bout.count(|event| *event == Event::Dawn), bout.night().voyage.log.len()), (1, 21));
    assert!(matches!(bout.events.last().unwrap().1, Event::End { completed: Some(true), .. }));
}

#[test]
fn seeds_give_different_rivers_and_a_date_gives_one_to_everybody() {
    let dealt = |setup: MatchSetup| Bout::with_waves(&SHIPPED, &setup).drift(|night| night.voyage.leg == 6);
    assert_ne!(dealt(a_night(1)), dealt(a_night(2)));
    let on = |date: &str, seed, undone: bool| {
        let undone = river().deeds.iter().map(|deed| deed.name).filter(|_| undone).collect();
        dealt(MatchSetup {
            night: NightSetup { date: date.parse().ok(), undone, ..NightSetup::default() },
            ..a_night(seed)
        })
    };
    assert_eq!(on("2027-03-01", 1, false), on("2027-03-01", 2, true));
    assert_ne!(on("2027-03-01", 1, false), on("2027-03-02", 1, false));
}

#[test]
fn a_night_that_is_taken_up_at_any_stop_is_dealt_the_same_cards_and_loses_nothing() {
    let mut bout = Bout::with_waves(&SHIPPED, &a_night(9));
    while bout.night().voyage.leg < 9 {
        if bout.stop() == Stop::Fight {
            bout.be_spared();
        }
        let cards = bout.cards();
        if bout.night().covering.is_none() {
            let saved = serde_json::to_string(&bout.night().voyage).unwrap();
            let mut again = from(&a_night(1234), |voyage| *voyage = serde_json::from_str(&saved).unwrap());
            assert_eq!(again.cards(), cards);
            let kept = |it: &Bout| {
                (it.hero().marks.lines.clone(), it.hero().marks.barred, it.hero().health, it.fight.score)
            };
            assert_eq!(kept(&again), kept(&bout));
        }
        bout.take(0);
    }
}

#[test]
fn a_float_sets_out_with_one_art_and_cannot_cast_the_rest() {
    let mut bout = Bout::with_waves(&SHIPPED, &a_night(1));
    assert_eq!(bout.cards(), [Art::Kitestring, Art::PowderMoth, Art::IndigoTide].map(Card::Art));
    bout.take(1).take(0);
    bout.fight.fighters[0].flow.level = 100.0;
    for art in [Action::Crease, Action::Kitestring, Action::PowderMoth] {
        bout.tap(art).wait(12);
    }
    assert_eq!(
        bout.find(|_, event| if let Event::Art { kind, .. } = event { Some(kind) } else { None }),
        [Art::PowderMoth]
    );
}

#[test]
fn a_mashed_button_takes_no_card_as_it_is_dealt_and_waiting_changes_nothing() {
    let mut bout = from(&a_night(1), |voyage| (voyage.crew[0].health, voyage.crew[0].flow) = (0.4, 50.0));
    for _ in 1..river().times.deaf.0 {
        bout.tap(Action::Jump);
    }
    bout.wait(1200);
    assert_eq!(
        (bout.stop(), bout.hero().health.share(), bout.hero().flow.level),
        (Stop::Prize(0), 0.4, 50.0)
    );
}

#[test]
fn two_players_each_choose_their_own_prize_and_meet_a_larger_crowd() {
    let setup =
        MatchSetup { guests: vec![Guest { fighter: name("cricket"), ..Guest::default() }], ..a_night(1) };
    let mut bout = Bout::with_waves(&SHIPPED, &setup);
    assert_eq!(bout.take_as(1, 2).stop(), Stop::Prize(0), "it is not the second player's turn");
    bout.take_as(0, 0).take_as(1, 2).take_as(1, 0);
    let arts = Vec::from_iter(bout.night().voyage.crew.iter().map(|hand| hand.arts.clone()));
    assert_eq!((arts, bout.stop()), (vec![vec![Art::Kitestring], vec![Art::IndigoTide]], Stop::Fight));
    let count = |setup| paperwick_query::modes::order(&in_a_fight(setup, "rabble").fight, &SHIPPED).count;
    assert!(count(&setup) > count(&a_night(1)));
}

#[test]
fn only_a_parry_or_a_dodge_lifts_flow_past_the_ceiling() {
    let bout = played(&SHIPPED, BotKind::Expert, &a_night(3), 12_000);
    let lifts = bout.find(|_, event| match event {
        Event::Flow { cause, before, after, .. } if after > before.max(river().flow_ceiling) => Some(cause),
        _ => None,
    });
    assert!(lifts.contains(&FlowCause::Parry));
    assert!(lifts.iter().all(|it| matches!(it, FlowCause::Parry | FlowCause::Dodge)));
    let first = bout.find(|tick, event| match event {
        Event::Flow { after, .. } if after > river().flow_ceiling => Some(tick),
        _ => None,
    })[0];
    let kills =
        bout.find(|tick, event| (tick <= first && matches!(event, Event::Finisher { .. })).then_some(()));
    assert!(kills.len() as u32 >= river().ceiling_combo);
    let mut bout = in_a_fight(&a_night(1), "rabble").with_flow(70.0).against("tatter", 90.0).weakened(1.0);
    bout.tap(Action::Attack).wait(20);
    assert_eq!((bout.fight.tally.kills, bout.hero().flow.level), (1, river().flow_ceiling));
}

#[test]
fn a_set_up_that_cannot_be_played_is_refused_with_its_cause() {
    let refusal = |setup: MatchSetup| begin(&setup, &SHIPPED).unwrap_err();
    let vowing = |vow| NightSetup { vows: vec![name(vow)], ..NightSetup::default() };
    assert!(
        refusal(MatchSetup { night: vowing("dry"), ..a_night(1) })
            .contains("no vow named \"dry\"; the content has: ")
    );
    assert!(
        refusal(MatchSetup { night: vowing("wet_paper"), ..MatchSetup::default() })
            .contains("only the night")
    );
    assert!(
        refusal(written("heron", &names_of(|it| it.sort == LineSort::Common)[..6])).contains("room for 5")
    );
    assert!(begin(&a_night(1), &crate::bout::CONTENT).unwrap_err().contains("no night.ron"));
    let mut voyage = Bout::with_waves(&SHIPPED, &a_night(1)).night().voyage.clone();
    voyage.crew[0].ribs.push(name("from_a_mod"));
    let night = NightSetup { resume: Some(Box::new(voyage)), ..NightSetup::default() };
    assert!(refusal(MatchSetup { night, ..a_night(1) }).contains("needs \"from_a_mod\""));
}

#[test]
fn the_masher_never_sees_dawn_or_the_top_rank() {
    for (fighter, seed) in crate::shipped::FIVE.into_iter().zip(1..) {
        let setup = MatchSetup { fighter: name(fighter), ..a_night(seed) };
        let bout = played(&SHIPPED, BotKind::Masher, &setup, 60_000);
        assert!(bout.fight.over && !bout.night().voyage.has_dawned());
        let top = SHIPPED.rules.ranks.last().unwrap().from;
        assert_eq!(bout.count(|event| matches!(*event, Event::Flow { after, .. } if after >= top)), 0);
    }
}
