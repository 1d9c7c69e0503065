//! Each thing that a dummy can be told to do, by every kind that there is.

use paperwick_api::time::Ticks;

use super::*;

fn shipped() -> impl Iterator<Item = paperwick_api::staging::Billing> {
    CONTENT.roster().into_iter().filter(|billing| !["fencer", "dummy"].contains(&billing.kind.as_str()))
}

#[test]
fn every_kind_stands_blocks_and_parries_when_told_to() {
    for kind in shipped().map(|billing| billing.kind) {
        let met = [Conduct::Stand, Conduct::Block, Conduct::Parry].map(|conduct| {
            let mut drill = Drill::practice("heron", &kind);
            drill.fight.fighters[1].position.x = drill.fight.hero().position.x + 140.0;
            drill.tell(conduct).wait(6).tap(Action::Attack).wait(30);
            assert_eq!(drill.foes_moves(), [], "{kind}");
            [
                drill.count(|event| matches!(event, Event::Damage { .. })),
                drill.count(|event| matches!(event, Event::Block { .. })),
                drill.parries(),
            ]
        });
        // Standing still, these two are still behind a shield and under the water.
        let standing = match kind.as_str() {
            "shutter" => [0, 1, 0],
            "eel" => [0, 0, 0],
            _ => [1, 0, 0],
        };
        assert_eq!(met, [standing, [0, 1, 0], [0, 0, 1]], "{kind}");
    }
}

#[test]
fn every_attack_of_every_kind_can_be_repeated_and_reaches_a_player_who_stands_still() {
    let mut harmless = Vec::new();
    for billing in shipped() {
        for attack in billing.attacks {
            let mut drill = Drill::practice("heron", &billing.kind);
            let times =
                |drill: &Drill| drill.foes_moves().iter().filter(|(_, name)| *name == *attack).count();
            drill.tell(Conduct::Repeat(attack));
            while times(&drill) < 2 {
                assert!(drill.wait(40).fight.tick.0 < 1200, "{} does not repeat {attack}", billing.kind);
            }
            assert_eq!(drill.foes_moves()[0].1, *attack);
            harmless.extend((drill.hurts() == 0).then_some(attack));
        }
    }
    assert!(harmless.is_empty(), "{harmless:?}");
}

#[test]
fn a_parrying_dummy_sends_back_a_rocket() {
    let mut drill = Drill::practice("cricket", "tatter");
    drill.tell(Conduct::Parry).hold(Action::Mechanic, 12).wait(40);
    assert_eq!(drill.parries(), 1);
}

/// Drives the dummy two steps towards the player, and through two attacks.
fn recorded(kind: &str) -> Drill {
    let mut drill = Drill::practice("heron", kind);
    drill.input.invincible = true;
    drill.tell(Conduct::Record).wait(30);
    drill.hold(Action::Left, 25).tap(Action::Attack).wait(90).tap(Action::Heavy).wait(90);
    drill
}

#[test]
fn a_dummy_plays_back_just_what_the_player_made_it_do() {
    for kind in ["effigy", "heron"] {
        let mut drill = recorded(kind);
        assert_eq!(drill.count(|event| matches!(event, Event::Move { id: FighterId(0), .. })), 0);
        let (made, ended_at) = (drill.foes_moves(), drill.dummy().position);
        assert!(made.len() >= 2 && made[0].1 != made[1].1, "{made:?}");
        assert!(drill.hurts() > 0, "so that hit-stop falls in the tape");

        drill.tell(Conduct::Playback).stage(Staging::Reset).events.clear();
        let played = |drill: &Drill| drill.fight.staged.dummy.as_ref().unwrap().tape.played;
        drill.until(|drill| !played(drill).is_zero());
        drill.until(|drill| played(drill).is_zero());
        let again = drill.foes_moves();
        let delayed = made.iter().map(|(tick, name)| (tick + again[0].0 - made[0].0, name.clone()));
        assert_eq!(again, delayed.collect::<Vec<_>>());
        assert_eq!(drill.dummy().position, ended_at);
        drill.until(|drill| drill.foes_moves().len() == 2 * made.len());
    }
}

#[test]
fn a_tape_is_turned_round_when_the_player_is_on_the_other_side() {
    let mut drill = recorded("heron");
    drill.tell(Conduct::Playback).stage(Staging::Reset);
    let from = drill.dummy().position.x;
    drill.fight.fighters[0].position.x = from + 400.0;
    drill.wait(CONTENT.practice.dummy.rest.0 + 25);
    assert!(drill.dummy().position.x > from + 80.0);
}

#[test]
fn a_full_tape_plays_back_by_itself_and_an_empty_one_does_not() {
    let conduct = |drill: &Drill| drill.fight.staged.dummy.as_ref().unwrap().conduct;
    let mut drill = Drill::fencer();
    assert_eq!(conduct(drill.tell(Conduct::Record).wait(50).tell(Conduct::Playback)), Conduct::Stand);
    drill.tell(Conduct::Record).tap(Action::Jump);
    let took = drill.until(|drill| conduct(drill) == Conduct::Playback);
    assert_eq!(Ticks(took + 1), CONTENT.practice.dummy.longest_tape);
}

#[test]
fn a_dummy_told_to_fight_does_so_as_itself_and_gives_its_token_back_when_told_to_stop() {
    let mut drill = Drill::fencer();
    drill.tell(Conduct::Fight).until(|drill| drill.hurts() == 1);
    drill.wait(5).until(|drill| drill.dummy().token().is_some());
    drill.tell(Conduct::Stand).wait(200);
    let tokens = |taken| drill.count(|event| matches!(*event, Event::Token { held, .. } if held == taken));
    assert_eq!((tokens(true), tokens(false)), (2, 2));
}

#[test]
fn nobody_stays_dead_in_practice() {
    for kind in ["tatter", "heron", "effigy"] {
        let mut drill = Drill::practice("heron", kind);
        let dummy = &mut drill.stage(Staging::Mend(false)).fight.fighters[1];
        (dummy.health.now, dummy.phase) = (1.0, 3);
        drill.hold(Action::Right, 30).tap(Action::Attack);
        let standing = |drill: &Drill| drill.fight.fighters.iter().filter(|it| it.is_in_play()).count();
        drill.until(|drill| standing(drill) == 1);
        drill.until(|drill| standing(drill) == 2);
        assert_eq!((drill.dummy().health.share(), drill.fight.fighters.len()), (1.0, 2), "{kind}");
    }
    let mut drill = Drill::fencer();
    drill.fight.fighters[0].health.now = 1.0;
    drill.tell(Conduct::Repeat(name("jab"))).until(|drill| !drill.fight.hero().is_standing());
    drill.until(|drill| drill.fight.hero().is_standing());
    assert_eq!(drill.fight.hero().health.share(), 1.0);
    assert!(!drill.wait(200).fight.over);
}

#[test]
fn a_dummy_that_mends_outlasts_any_chain() {
    let mut drill = Drill::fencer();
    drill.fight.fighters[1].health.most = 15.0;
    (0..8).for_each(|_| _ = drill.tap(Action::Attack).wait(12));
    assert!(drill.count(|event| matches!(event, Event::Damage { .. })) > 2);
    assert_eq!(drill.dummy().id, FighterId(1));
}

#[test]
fn a_dummy_with_several_tapes_plays_them_in_no_set_order() {
    let mut drill = Drill::practice("heron", "heron");
    drill.input.invincible = true;
    for button in [Action::Attack, Action::Heavy] {
        drill.stage(Staging::ShelveTape).tell(Conduct::Record).tap(button).wait(60);
    }
    drill.tell(Conduct::Playback).events.clear();
    let moves = drill.wait(2400).foes_moves();
    let pairs = std::collections::BTreeSet::from_iter(moves.windows(2).map(|pair| (&pair[0].1, &pair[1].1)));
    assert_eq!(pairs.len(), 4, "{moves:?}");
}

#[test]
fn a_reversal_comes_on_the_first_tick_after_a_hit_or_a_block() {
    use paperwick_api::staging::Reversal;
    for (kind, attack) in [("heron", "wading_heavy"), ("tatter", "tatter_chop")] {
        let named = Reversal::Attack(paperwick_api::Name::from(attack).unwrap());
        for (conduct, reversal) in
            [(Conduct::Stand, named), (Conduct::Block, named), (Conduct::Stand, Reversal::Tape)]
        {
            let mut drill = Drill::practice("heron", kind);
            drill.input.invincible = true;
            drill.tell(Conduct::Record).tap(Action::Attack).wait(90).tell(conduct).stage(Staging::Reset);
            drill.fight.fighters[1].position.x = drill.fight.hero().position.x + 140.0;
            drill.stage(Staging::Reversal(Some(reversal))).wait(30).events.clear();
            assert_eq!(drill.wait(30).foes_moves(), []);
            let is_stunned =
                |drill: &Drill| matches!(drill.dummy().act, paperwick_state::fighter::Act::Stun { .. });
            drill.tap(Action::Attack).until(is_stunned);
            drill.until(|drill| !is_stunned(drill));
            // A tape begins with a press, which one of the Guttered turns into a move a tick later.
            let moves = drill.wait(u32::from(reversal == Reversal::Tape)).foes_moves();
            assert!(
                moves.len() == 1 && (reversal == Reversal::Tape || moves[0].1 == attack),
                "{kind} {conduct:?} {moves:?}"
            );
        }
    }
}
